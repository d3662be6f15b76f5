# PIPELINE DEFINITION
# Name: align
# Description: Map each language's general vectors into those of English by RCSLS, on a GPU if there is one.
# Inputs:
#    alignment: str [Default: 'orthogonal']
#    cache: str [Default: '']
#    dictionaries: list [Default: []]
#    embedded: system.Model
#    gpus: str [Default: '0']
# Outputs:
#    aligned: system.Model
components:
  comp-align:
    executorLabel: exec-align
    inputDefinitions:
      artifacts:
        embedded:
          artifactType:
            schemaTitle: system.Model
            schemaVersion: 0.0.1
          description: The output of the train-fasttext stage.
          isArtifactList: true
      parameters:
        alignment:
          defaultValue: orthogonal
          description: 'How vectors are mapped into English: by RCSLS with an orthogonal
            or spectral map, or by Procrustes alone.'
          isOptional: true
          parameterType: STRING
        cache:
          defaultValue: ''
          description: The directory or bucket URI that stores finished stages. `aihe
            run` defaults to AIHE_CACHE_DIR, else the user cache directory. Elsewhere
            the default is no cache.
          isOptional: true
          parameterType: STRING
        dictionaries:
          defaultValue: []
          description: Dictionaries into English, as LANGUAGE=FILE. A language with
            none gets a small built-in one.
          isOptional: true
          parameterType: LIST
        gpus:
          defaultValue: '0'
          description: GPUs for each training task, which uses one. 0 trains on the
            CPU.
          isOptional: true
          parameterType: STRING
    outputDefinitions:
      artifacts:
        aligned:
          artifactType:
            schemaTitle: system.Model
            schemaVersion: 0.0.1
deploymentSpec:
  executors:
    exec-align:
      container:
        args:
        - --executor_input
        - '{{$}}'
        - --function_to_execute
        - align
        - --disable_artifact_previews
        command:
        - sh
        - -ec
        - 'program_path=$(mktemp -d)


          printf "%s" "$0" > "$program_path/ephemeral_component.py"

          _KFP_RUNTIME=true python3 -m kfp.dsl.executor_main                         --component_module_path                         "$program_path/ephemeral_component.py"                         "$@"

          '
        - "\nimport kfp\nfrom kfp import dsl\nfrom kfp.dsl import *\nfrom typing import\
          \ *\n\ndef align(\n    *,\n    embedded: Input[list[Model]],\n    dictionaries:\
          \ list[str],\n    alignment: str,\n    gpus: str,\n    cache: str,\n   \
          \ aligned: Output[Model],\n) -> None:\n    from aihe.stages.embeddings import\
          \ align as run\n\n    run(\n        embedded=[artifact.path for artifact\
          \ in embedded],\n        dictionaries=dictionaries,\n        alignment=alignment,\n\
          \        gpus=int(gpus or 0),\n        cache=cache,\n        out=aligned.path,\n\
          \    )\n\n"
        image: localhost/aihe-align:0.1.0
pipelineInfo:
  name: align
root:
  dag:
    outputs:
      artifacts:
        aligned:
          artifactSelectors:
          - outputArtifactKey: aligned
            producerSubtask: align
    tasks:
      align:
        cachingOptions:
          enableCache: true
        componentRef:
          name: comp-align
        inputs:
          artifacts:
            embedded:
              componentInputArtifact: embedded
          parameters:
            alignment:
              componentInputParameter: alignment
            cache:
              componentInputParameter: cache
            dictionaries:
              componentInputParameter: dictionaries
            gpus:
              componentInputParameter: gpus
        taskInfo:
          name: align
  inputDefinitions:
    artifacts:
      embedded:
        artifactType:
          schemaTitle: system.Model
          schemaVersion: 0.0.1
        description: The output of the train-fasttext stage.
        isArtifactList: true
    parameters:
      alignment:
        defaultValue: orthogonal
        description: 'How vectors are mapped into English: by RCSLS with an orthogonal
          or spectral map, or by Procrustes alone.'
        isOptional: true
        parameterType: STRING
      cache:
        defaultValue: ''
        description: The directory or bucket URI that stores finished stages. `aihe
          run` defaults to AIHE_CACHE_DIR, else the user cache directory. Elsewhere
          the default is no cache.
        isOptional: true
        parameterType: STRING
      dictionaries:
        defaultValue: []
        description: Dictionaries into English, as LANGUAGE=FILE. A language with
          none gets a small built-in one.
        isOptional: true
        parameterType: LIST
      gpus:
        defaultValue: '0'
        description: GPUs for each training task, which uses one. 0 trains on the
          CPU.
        isOptional: true
        parameterType: STRING
  outputDefinitions:
    artifacts:
      aligned:
        artifactType:
          schemaTitle: system.Model
          schemaVersion: 0.0.1
schemaVersion: 2.1.0
sdkVersion: kfp-2.18.2
