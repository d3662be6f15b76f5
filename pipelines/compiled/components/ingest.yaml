# PIPELINE DEFINITION
# Name: ingest
# Description: Read review files into one table, with a table of the rejected rows.
# Inputs:
#    cache: str [Default: '']
#    columns: dict [Default: {}]
#    crawled: system.Dataset
#    reviews: list [Default: []]
# Outputs:
#    ingested: system.Dataset
components:
  comp-ingest:
    executorLabel: exec-ingest
    inputDefinitions:
      artifacts:
        crawled:
          artifactType:
            schemaTitle: system.Dataset
            schemaVersion: 0.0.1
          description: The output of the crawl stage.
          isOptional: true
      parameters:
        cache:
          defaultValue: ''
          description: The directory or bucket URI that stores finished stages. `aihe
            run` defaults to AIHE_CACHE_DIR, else the user cache directory. Elsewhere
            the default is no cache.
          isOptional: true
          parameterType: STRING
        columns:
          defaultValue: {}
          description: 'The names of the text, restaurant, date and rating columns,
            if they are unusual: {"text": "Arvio"}.'
          isOptional: true
          parameterType: STRUCT
        reviews:
          defaultValue: []
          description: Review files or directories, as paths or bucket URIs. With
            none and no crawl, an invented sample.
          isOptional: true
          parameterType: LIST
    outputDefinitions:
      artifacts:
        ingested:
          artifactType:
            schemaTitle: system.Dataset
            schemaVersion: 0.0.1
deploymentSpec:
  executors:
    exec-ingest:
      container:
        args:
        - --executor_input
        - '{{$}}'
        - --function_to_execute
        - ingest
        - --disable_artifact_previews
        command:
        - sh
        - -ec
        - 'program_path=$(mktemp -d)


          printf "%s" "$0" > "$program_path/ephemeral_component.py"

          _KFP_RUNTIME=true python3 -m kfp.dsl.executor_main                         --component_module_path                         "$program_path/ephemeral_component.py"                         "$@"

          '
        - "\nimport kfp\nfrom kfp import dsl\nfrom kfp.dsl import *\nfrom typing import\
          \ *\n\ndef ingest(\n    *, reviews: list[str], crawled: Input[Dataset] =\
          \ None, columns: dict, cache: str, ingested: Output[Dataset]\n) -> None:\n\
          \    from aihe.stages.inputs import ingest as run\n\n    run(reviews=reviews,\
          \ crawled=crawled.path if crawled else \"\", columns=columns, cache=cache,\
          \ out=ingested.path)\n\n"
        image: localhost/aihe-ingest:0.1.0
pipelineInfo:
  name: ingest
root:
  dag:
    outputs:
      artifacts:
        ingested:
          artifactSelectors:
          - outputArtifactKey: ingested
            producerSubtask: ingest
    tasks:
      ingest:
        cachingOptions:
          enableCache: true
        componentRef:
          name: comp-ingest
        inputs:
          artifacts:
            crawled:
              componentInputArtifact: crawled
          parameters:
            cache:
              componentInputParameter: cache
            columns:
              componentInputParameter: columns
            reviews:
              componentInputParameter: reviews
        taskInfo:
          name: ingest
  inputDefinitions:
    artifacts:
      crawled:
        artifactType:
          schemaTitle: system.Dataset
          schemaVersion: 0.0.1
        description: The output of the crawl stage.
        isOptional: true
    parameters:
      cache:
        defaultValue: ''
        description: The directory or bucket URI that stores finished stages. `aihe
          run` defaults to AIHE_CACHE_DIR, else the user cache directory. Elsewhere
          the default is no cache.
        isOptional: true
        parameterType: STRING
      columns:
        defaultValue: {}
        description: 'The names of the text, restaurant, date and rating columns,
          if they are unusual: {"text": "Arvio"}.'
        isOptional: true
        parameterType: STRUCT
      reviews:
        defaultValue: []
        description: Review files or directories, as paths or bucket URIs. With none
          and no crawl, an invented sample.
        isOptional: true
        parameterType: LIST
  outputDefinitions:
    artifacts:
      ingested:
        artifactType:
          schemaTitle: system.Dataset
          schemaVersion: 0.0.1
schemaVersion: 2.1.0
sdkVersion: kfp-2.18.2
