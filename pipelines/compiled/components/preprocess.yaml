# PIPELINE DEFINITION
# Name: preprocess
# Description: Detect each review's language and split it into sentences.
# Inputs:
#    cache: str [Default: '']
#    ingested: system.Dataset
#    languages: list [Default: []]
# Outputs:
#    corpus: system.Dataset
components:
  comp-preprocess:
    executorLabel: exec-preprocess
    inputDefinitions:
      artifacts:
        ingested:
          artifactType:
            schemaTitle: system.Dataset
            schemaVersion: 0.0.1
          description: The output of the ingest stage.
      parameters:
        cache:
          defaultValue: ''
          description: The directory or bucket URI that stores finished stages. `aihe
            run` defaults to AIHE_CACHE_DIR, else the user cache directory. Elsewhere
            the default is no cache.
          isOptional: true
          parameterType: STRING
        languages:
          defaultValue: []
          description: The languages that the run is limited to (ISO 639-1 codes).
            Empty for all.
          isOptional: true
          parameterType: LIST
    outputDefinitions:
      artifacts:
        corpus:
          artifactType:
            schemaTitle: system.Dataset
            schemaVersion: 0.0.1
deploymentSpec:
  executors:
    exec-preprocess:
      container:
        args:
        - --executor_input
        - '{{$}}'
        - --function_to_execute
        - preprocess
        - --disable_artifact_previews
        command:
        - sh
        - -ec
        - 'program_path=$(mktemp -d)


          printf "%s" "$0" > "$program_path/ephemeral_component.py"

          _KFP_RUNTIME=true python3 -m kfp.dsl.executor_main                         --component_module_path                         "$program_path/ephemeral_component.py"                         "$@"

          '
        - "\nimport kfp\nfrom kfp import dsl\nfrom kfp.dsl import *\nfrom typing import\
          \ *\n\ndef preprocess(*, ingested: Input[Dataset], languages: list[str],\
          \ cache: str, corpus: Output[Dataset]) -> None:\n    from aihe.stages.inputs\
          \ import preprocess as run\n\n    run(ingested=ingested.path, languages=languages,\
          \ cache=cache, out=corpus.path)\n\n"
        image: localhost/aihe-preprocess:0.1.0
pipelineInfo:
  name: preprocess
root:
  dag:
    outputs:
      artifacts:
        corpus:
          artifactSelectors:
          - outputArtifactKey: corpus
            producerSubtask: preprocess
    tasks:
      preprocess:
        cachingOptions:
          enableCache: true
        componentRef:
          name: comp-preprocess
        inputs:
          artifacts:
            ingested:
              componentInputArtifact: ingested
          parameters:
            cache:
              componentInputParameter: cache
            languages:
              componentInputParameter: languages
        taskInfo:
          name: preprocess
  inputDefinitions:
    artifacts:
      ingested:
        artifactType:
          schemaTitle: system.Dataset
          schemaVersion: 0.0.1
        description: The output of the ingest stage.
    parameters:
      cache:
        defaultValue: ''
        description: The directory or bucket URI that stores finished stages. `aihe
          run` defaults to AIHE_CACHE_DIR, else the user cache directory. Elsewhere
          the default is no cache.
        isOptional: true
        parameterType: STRING
      languages:
        defaultValue: []
        description: The languages that the run is limited to (ISO 639-1 codes). Empty
          for all.
        isOptional: true
        parameterType: LIST
  outputDefinitions:
    artifacts:
      corpus:
        artifactType:
          schemaTitle: system.Dataset
          schemaVersion: 0.0.1
schemaVersion: 2.1.0
sdkVersion: kfp-2.18.2
