# PIPELINE DEFINITION
# Name: extract
# Description: Find the opinions in every sentence.
# Inputs:
#    cache: str [Default: '']
#    corpus: system.Dataset
#    extractor: system.Model
# Outputs:
#    mentions: system.Dataset
components:
  comp-extract:
    executorLabel: exec-extract
    inputDefinitions:
      artifacts:
        corpus:
          artifactType:
            schemaTitle: system.Dataset
            schemaVersion: 0.0.1
          description: The output of the preprocess stage.
        extractor:
          artifactType:
            schemaTitle: system.Model
            schemaVersion: 0.0.1
          description: The output of the train-extractor or assemble stage.
      parameters:
        cache:
          defaultValue: ''
          description: The directory or bucket URI that stores finished stages. `aihe
            run` defaults to AIHE_CACHE_DIR, else the user cache directory. Elsewhere
            the default is no cache.
          isOptional: true
          parameterType: STRING
    outputDefinitions:
      artifacts:
        mentions:
          artifactType:
            schemaTitle: system.Dataset
            schemaVersion: 0.0.1
deploymentSpec:
  executors:
    exec-extract:
      container:
        args:
        - --executor_input
        - '{{$}}'
        - --function_to_execute
        - extract
        - --disable_artifact_previews
        command:
        - sh
        - -ec
        - 'program_path=$(mktemp -d)


          printf "%s" "$0" > "$program_path/ephemeral_component.py"

          _KFP_RUNTIME=true python3 -m kfp.dsl.executor_main                         --component_module_path                         "$program_path/ephemeral_component.py"                         "$@"

          '
        - "\nimport kfp\nfrom kfp import dsl\nfrom kfp.dsl import *\nfrom typing import\
          \ *\n\ndef extract(*, corpus: Input[Dataset], extractor: Input[Model], cache:\
          \ str, mentions: Output[Dataset]) -> None:\n    from aihe.stages.mentions\
          \ import extract as run\n\n    run(corpus=corpus.path, extractor=extractor.path,\
          \ cache=cache, out=mentions.path)\n\n"
        image: localhost/aihe-extract:0.1.0
pipelineInfo:
  name: extract
root:
  dag:
    outputs:
      artifacts:
        mentions:
          artifactSelectors:
          - outputArtifactKey: mentions
            producerSubtask: extract
    tasks:
      extract:
        cachingOptions:
          enableCache: true
        componentRef:
          name: comp-extract
        inputs:
          artifacts:
            corpus:
              componentInputArtifact: corpus
            extractor:
              componentInputArtifact: extractor
          parameters:
            cache:
              componentInputParameter: cache
        taskInfo:
          name: extract
  inputDefinitions:
    artifacts:
      corpus:
        artifactType:
          schemaTitle: system.Dataset
          schemaVersion: 0.0.1
        description: The output of the preprocess stage.
      extractor:
        artifactType:
          schemaTitle: system.Model
          schemaVersion: 0.0.1
        description: The output of the train-extractor or assemble stage.
    parameters:
      cache:
        defaultValue: ''
        description: The directory or bucket URI that stores finished stages. `aihe
          run` defaults to AIHE_CACHE_DIR, else the user cache directory. Elsewhere
          the default is no cache.
        isOptional: true
        parameterType: STRING
  outputDefinitions:
    artifacts:
      mentions:
        artifactType:
          schemaTitle: system.Dataset
          schemaVersion: 0.0.1
schemaVersion: 2.1.0
sdkVersion: kfp-2.18.2
