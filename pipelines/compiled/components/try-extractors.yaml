# PIPELINE DEFINITION
# Name: try-extractors
# Description: Train and score extractors on each data set of one language.
# Inputs:
#    cache: str [Default: '']
#    classes: system.Model
#    embedded: system.Model
#    epochs: int [Default: 0.0]
#    extractors: list [Default: ['decnn']]
#    gpus: str [Default: '0']
#    seed: int [Default: 0.0]
#    splits: system.Dataset
# Outputs:
#    trials: system.Dataset
components:
  comp-try-extractors:
    executorLabel: exec-try-extractors
    inputDefinitions:
      artifacts:
        classes:
          artifactType:
            schemaTitle: system.Model
            schemaVersion: 0.0.1
          description: The output of the word-classes stage.
          isOptional: true
        embedded:
          artifactType:
            schemaTitle: system.Model
            schemaVersion: 0.0.1
          description: The output of the train-fasttext stage.
        splits:
          artifactType:
            schemaTitle: system.Dataset
            schemaVersion: 0.0.1
          description: The output of the prepare-labels stage.
      parameters:
        cache:
          defaultValue: ''
          description: The directory or bucket URI that stores finished stages. `aihe
            run` defaults to AIHE_CACHE_DIR, else the user cache directory. Elsewhere
            the default is no cache.
          isOptional: true
          parameterType: STRING
        epochs:
          defaultValue: 0.0
          description: Training epochs. By default the number of labels decides.
          isOptional: true
          parameterType: NUMBER_INTEGER
        extractors:
          defaultValue:
          - decnn
          description: The extractors to compare.
          isOptional: true
          parameterType: LIST
        gpus:
          defaultValue: '0'
          description: GPUs for each training task, which uses one. 0 trains on the
            CPU.
          isOptional: true
          parameterType: STRING
        seed:
          defaultValue: 0.0
          description: The random seed for training and clustering.
          isOptional: true
          parameterType: NUMBER_INTEGER
    outputDefinitions:
      artifacts:
        trials:
          artifactType:
            schemaTitle: system.Dataset
            schemaVersion: 0.0.1
deploymentSpec:
  executors:
    exec-try-extractors:
      container:
        args:
        - --executor_input
        - '{{$}}'
        - --function_to_execute
        - try_extractors
        - --disable_artifact_previews
        command:
        - sh
        - -ec
        - 'program_path=$(mktemp -d)


          printf "%s" "$0" > "$program_path/ephemeral_component.py"

          _KFP_RUNTIME=true python3 -m kfp.dsl.executor_main                         --component_module_path                         "$program_path/ephemeral_component.py"                         "$@"

          '
        - "\nimport kfp\nfrom kfp import dsl\nfrom kfp.dsl import *\nfrom typing import\
          \ *\n\ndef try_extractors(\n    *,\n    embedded: Input[Model],\n    splits:\
          \ Input[Dataset],\n    classes: Input[Model] = None,\n    extractors: list[str],\n\
          \    epochs: int,\n    seed: int,\n    gpus: str,\n    cache: str,\n   \
          \ trials: Output[Dataset],\n) -> None:\n    from aihe.stages.study import\
          \ try_extractors as run\n\n    run(\n        embedded=embedded.path,\n \
          \       splits=splits.path,\n        classes=classes.path if classes else\
          \ \"\",\n        extractors=extractors,\n        epochs=epochs,\n      \
          \  seed=seed,\n        gpus=int(gpus or 0),\n        cache=cache,\n    \
          \    out=trials.path,\n    )\n\n"
        image: localhost/aihe-try-extractors:0.1.0
pipelineInfo:
  name: try-extractors
root:
  dag:
    outputs:
      artifacts:
        trials:
          artifactSelectors:
          - outputArtifactKey: trials
            producerSubtask: try-extractors
    tasks:
      try-extractors:
        cachingOptions:
          enableCache: true
        componentRef:
          name: comp-try-extractors
        inputs:
          artifacts:
            classes:
              componentInputArtifact: classes
            embedded:
              componentInputArtifact: embedded
            splits:
              componentInputArtifact: splits
          parameters:
            cache:
              componentInputParameter: cache
            epochs:
              componentInputParameter: epochs
            extractors:
              componentInputParameter: extractors
            gpus:
              componentInputParameter: gpus
            seed:
              componentInputParameter: seed
        taskInfo:
          name: try-extractors
  inputDefinitions:
    artifacts:
      classes:
        artifactType:
          schemaTitle: system.Model
          schemaVersion: 0.0.1
        description: The output of the word-classes stage.
        isOptional: true
      embedded:
        artifactType:
          schemaTitle: system.Model
          schemaVersion: 0.0.1
        description: The output of the train-fasttext stage.
      splits:
        artifactType:
          schemaTitle: system.Dataset
          schemaVersion: 0.0.1
        description: The output of the prepare-labels stage.
    parameters:
      cache:
        defaultValue: ''
        description: The directory or bucket URI that stores finished stages. `aihe
          run` defaults to AIHE_CACHE_DIR, else the user cache directory. Elsewhere
          the default is no cache.
        isOptional: true
        parameterType: STRING
      epochs:
        defaultValue: 0.0
        description: Training epochs. By default the number of labels decides.
        isOptional: true
        parameterType: NUMBER_INTEGER
      extractors:
        defaultValue:
        - decnn
        description: The extractors to compare.
        isOptional: true
        parameterType: LIST
      gpus:
        defaultValue: '0'
        description: GPUs for each training task, which uses one. 0 trains on the
          CPU.
        isOptional: true
        parameterType: STRING
      seed:
        defaultValue: 0.0
        description: The random seed for training and clustering.
        isOptional: true
        parameterType: NUMBER_INTEGER
  outputDefinitions:
    artifacts:
      trials:
        artifactType:
          schemaTitle: system.Dataset
          schemaVersion: 0.0.1
schemaVersion: 2.1.0
sdkVersion: kfp-2.18.2
