# PIPELINE DEFINITION
# Name: train-extractor
# Description: Fine-tune a transformer extractor, on a GPU if there is one, and export it in int8.
# Inputs:
#    cache: str [Default: '']
#    encoder: str [Default: '']
#    epochs: int [Default: 0.0]
#    gpus: str [Default: '0']
#    lessons: system.Dataset
#    seed: int [Default: 0.0]
#    splits: system.Dataset
#    term_encoder: str [Default: '']
#    transformer: str [Default: 'compact']
# Outputs:
#    extractor: system.Model
components:
  comp-train-extractor:
    executorLabel: exec-train-extractor
    inputDefinitions:
      artifacts:
        lessons:
          artifactType:
            schemaTitle: system.Dataset
            schemaVersion: 0.0.1
          description: The output of the teach stage.
          isOptional: true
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
        encoder:
          defaultValue: ''
          description: 'The pretrained encoder: a Hugging Face name, a directory or
            a bucket URI.'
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
        term_encoder:
          defaultValue: ''
          description: 'The pretrained encoder that embeds terms for the topics: a
            small one that was trained on whole phrases.'
          isOptional: true
          parameterType: STRING
        transformer:
          defaultValue: compact
          description: The extractor to train.
          isOptional: true
          parameterType: STRING
    outputDefinitions:
      artifacts:
        extractor:
          artifactType:
            schemaTitle: system.Model
            schemaVersion: 0.0.1
deploymentSpec:
  executors:
    exec-train-extractor:
      container:
        args:
        - --executor_input
        - '{{$}}'
        - --function_to_execute
        - train_extractor
        - --disable_artifact_previews
        command:
        - sh
        - -ec
        - 'program_path=$(mktemp -d)


          printf "%s" "$0" > "$program_path/ephemeral_component.py"

          _KFP_RUNTIME=true python3 -m kfp.dsl.executor_main                         --component_module_path                         "$program_path/ephemeral_component.py"                         "$@"

          '
        - "\nimport kfp\nfrom kfp import dsl\nfrom kfp.dsl import *\nfrom typing import\
          \ *\n\ndef train_extractor(\n    *,\n    splits: Input[Dataset],\n    lessons:\
          \ Input[Dataset] = None,\n    transformer: str,\n    encoder: str,\n   \
          \ term_encoder: str,\n    epochs: int,\n    seed: int,\n    gpus: str,\n\
          \    cache: str,\n    extractor: Output[Model],\n) -> None:\n    from aihe.stages.transformer\
          \ import train_extractor as run\n\n    run(\n        splits=splits.path,\n\
          \        lessons=lessons.path if lessons else \"\",\n        transformer=transformer,\n\
          \        encoder=encoder,\n        term_encoder=term_encoder,\n        epochs=epochs,\n\
          \        seed=seed,\n        gpus=int(gpus or 0),\n        cache=cache,\n\
          \        out=extractor.path,\n    )\n\n"
        image: localhost/aihe-train-extractor:0.1.0
pipelineInfo:
  name: train-extractor
root:
  dag:
    outputs:
      artifacts:
        extractor:
          artifactSelectors:
          - outputArtifactKey: extractor
            producerSubtask: train-extractor
    tasks:
      train-extractor:
        cachingOptions:
          enableCache: true
        componentRef:
          name: comp-train-extractor
        inputs:
          artifacts:
            lessons:
              componentInputArtifact: lessons
            splits:
              componentInputArtifact: splits
          parameters:
            cache:
              componentInputParameter: cache
            encoder:
              componentInputParameter: encoder
            epochs:
              componentInputParameter: epochs
            gpus:
              componentInputParameter: gpus
            seed:
              componentInputParameter: seed
            term_encoder:
              componentInputParameter: term_encoder
            transformer:
              componentInputParameter: transformer
        taskInfo:
          name: train-extractor
  inputDefinitions:
    artifacts:
      lessons:
        artifactType:
          schemaTitle: system.Dataset
          schemaVersion: 0.0.1
        description: The output of the teach stage.
        isOptional: true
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
      encoder:
        defaultValue: ''
        description: 'The pretrained encoder: a Hugging Face name, a directory or
          a bucket URI.'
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
      term_encoder:
        defaultValue: ''
        description: 'The pretrained encoder that embeds terms for the topics: a small
          one that was trained on whole phrases.'
        isOptional: true
        parameterType: STRING
      transformer:
        defaultValue: compact
        description: The extractor to train.
        isOptional: true
        parameterType: STRING
  outputDefinitions:
    artifacts:
      extractor:
        artifactType:
          schemaTitle: system.Model
          schemaVersion: 0.0.1
schemaVersion: 2.1.0
sdkVersion: kfp-2.18.2
