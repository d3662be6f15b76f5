# PIPELINE DEFINITION
# Name: crawl
# Description: Collect reviews from sites and saved pages.
# Inputs:
#    crawl: list [Default: []]
#    crawl_folder: str [Default: '']
#    crawl_options: dict [Default: {}]
# Outputs:
#    crawled: system.Dataset
components:
  comp-crawl:
    executorLabel: exec-crawl
    inputDefinitions:
      parameters:
        crawl:
          defaultValue: []
          description: 'Sources to crawl first: profile names, profile files, directories
            of saved pages or WARC files.'
          isOptional: true
          parameterType: LIST
        crawl_folder:
          defaultValue: ''
          description: The directory that keeps the crawl, so that the next run adds
            to it. `aihe run` defaults to OUT/crawl.
          isOptional: true
          parameterType: STRING
        crawl_options:
          defaultValue: {}
          description: 'Options of `aihe crawl`, as in {"delay": 2}.'
          isOptional: true
          parameterType: STRUCT
    outputDefinitions:
      artifacts:
        crawled:
          artifactType:
            schemaTitle: system.Dataset
            schemaVersion: 0.0.1
deploymentSpec:
  executors:
    exec-crawl:
      container:
        args:
        - --executor_input
        - '{{$}}'
        - --function_to_execute
        - crawl
        - --disable_artifact_previews
        command:
        - sh
        - -ec
        - 'program_path=$(mktemp -d)


          printf "%s" "$0" > "$program_path/ephemeral_component.py"

          _KFP_RUNTIME=true python3 -m kfp.dsl.executor_main                         --component_module_path                         "$program_path/ephemeral_component.py"                         "$@"

          '
        - "\nimport kfp\nfrom kfp import dsl\nfrom kfp.dsl import *\nfrom typing import\
          \ *\n\ndef crawl(*, crawl: list[str], crawl_folder: str, crawl_options:\
          \ dict, crawled: Output[Dataset]) -> None:\n    from aihe.stages.inputs\
          \ import crawl as run\n\n    run(crawl=crawl, crawl_folder=crawl_folder,\
          \ crawl_options=crawl_options, out=crawled.path)\n\n"
        image: localhost/aihe-crawl:0.1.0
pipelineInfo:
  name: crawl
root:
  dag:
    outputs:
      artifacts:
        crawled:
          artifactSelectors:
          - outputArtifactKey: crawled
            producerSubtask: crawl
    tasks:
      crawl:
        cachingOptions:
          enableCache: true
        componentRef:
          name: comp-crawl
        inputs:
          parameters:
            crawl:
              componentInputParameter: crawl
            crawl_folder:
              componentInputParameter: crawl_folder
            crawl_options:
              componentInputParameter: crawl_options
        taskInfo:
          name: crawl
  inputDefinitions:
    parameters:
      crawl:
        defaultValue: []
        description: 'Sources to crawl first: profile names, profile files, directories
          of saved pages or WARC files.'
        isOptional: true
        parameterType: LIST
      crawl_folder:
        defaultValue: ''
        description: The directory that keeps the crawl, so that the next run adds
          to it. `aihe run` defaults to OUT/crawl.
        isOptional: true
        parameterType: STRING
      crawl_options:
        defaultValue: {}
        description: 'Options of `aihe crawl`, as in {"delay": 2}.'
        isOptional: true
        parameterType: STRUCT
  outputDefinitions:
    artifacts:
      crawled:
        artifactType:
          schemaTitle: system.Dataset
          schemaVersion: 0.0.1
schemaVersion: 2.1.0
sdkVersion: kfp-2.18.2
