# PIPELINE DEFINITION
# Name: train-tagger
# Description: Train one language's extractor on its word vectors. decnn and hybrid use a GPU if there is one.
# Inputs:
#    cache: str [Default: '']
#    classes: system.Model
#    embedded: system.Model
#    epochs: int [Default: 0.0]
#    gpus: str [Default: '0']
#    seed: int [Default: 0.0]
#    splits: system.Dataset
#    tagger: str [Default: 'decnn']
# Outputs:
#    trained: system.Model
components:
  comp-train-tagger:
    executorLabel: exec-train-tagger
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
        tagger:
          defaultValue: decnn
          description: 'The extractor to train for each language, with its pipeline:
            decnn (paper), hybrid (paper), abae (paper-abae), nouns (paper), rules
            (paper), perceptron (paper-perceptron).'
          isOptional: true
          parameterType: STRING
    outputDefinitions:
      artifacts:
        trained:
          artifactType:
            schemaTitle: system.Model
            schemaVersion: 0.0.1
deploymentSpec:
  executors:
    exec-train-tagger:
      container:
        args:
        - --executor_input
        - '{{$}}'
        - --function_to_execute
        - train_tagger
        - --disable_artifact_previews
        command:
        - sh
        - -ec
        - 'program_path=$(mktemp -d)


          printf "%s" "$0" > "$program_path/ephemeral_component.py"

          _KFP_RUNTIME=true python3 -m kfp.dsl.executor_main                         --component_module_path                         "$program_path/ephemeral_component.py"                         "$@"

          '
        - "\nimport kfp\nfrom kfp import dsl\nfrom kfp.dsl import *\nfrom typing import\
          \ *\n\ndef train_tagger(\n    *,\n    embedded: Input[Model],\n    splits:\
          \ Input[Dataset],\n    classes: Input[Model] = None,\n    tagger: str,\n\
          \    epochs: int,\n    seed: int,\n    gpus: str,\n    cache: str,\n   \
          \ trained: Output[Model],\n) -> None:\n    from aihe.stages.monolingual\
          \ import train_tagger as run\n\n    run(\n        embedded=embedded.path,\n\
          \        splits=splits.path,\n        classes=classes.path if classes else\
          \ \"\",\n        tagger=tagger,\n        epochs=epochs,\n        seed=seed,\n\
          \        gpus=int(gpus or 0),\n        cache=cache,\n        out=trained.path,\n\
          \    )\n\n"
        image: localhost/aihe-train-tagger:0.1.0
pipelineInfo:
  name: train-tagger
root:
  dag:
    outputs:
      artifacts:
        trained:
          artifactSelectors:
          - outputArtifactKey: trained
            producerSubtask: train-tagger
    tasks:
      train-tagger:
        cachingOptions:
          enableCache: true
        componentRef:
          name: comp-train-tagger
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
            gpus:
              componentInputParameter: gpus
            seed:
              componentInputParameter: seed
            tagger:
              componentInputParameter: tagger
        taskInfo:
          name: train-tagger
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
      tagger:
        defaultValue: decnn
        description: 'The extractor to train for each language, with its pipeline:
          decnn (paper), hybrid (paper), abae (paper-abae), nouns (paper), rules (paper),
          perceptron (paper-perceptron).'
        isOptional: true
        parameterType: STRING
  outputDefinitions:
    artifacts:
      trained:
        artifactType:
          schemaTitle: system.Model
          schemaVersion: 0.0.1
schemaVersion: 2.1.0
sdkVersion: kfp-2.18.2
