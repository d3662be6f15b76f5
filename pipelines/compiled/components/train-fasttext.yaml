# PIPELINE DEFINITION
# Name: train-fasttext
# Description: Train domain vectors on one language's reviews and training sentences, and select its general vectors.
# Inputs:
#    cache: str [Default: '']
#    corpus: system.Dataset
#    dictionaries: list [Default: []]
#    encoder: str [Default: '']
#    language: str
#    seed: int [Default: 0.0]
#    splits: system.Dataset
#    vectors: list [Default: []]
# Outputs:
#    embedded: system.Model
components:
  comp-train-fasttext:
    executorLabel: exec-train-fasttext
    inputDefinitions:
      artifacts:
        corpus:
          artifactType:
            schemaTitle: system.Dataset
            schemaVersion: 0.0.1
          description: The output of the preprocess stage.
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
        dictionaries:
          defaultValue: []
          description: Dictionaries into English, as LANGUAGE=FILE. A language with
            none gets a small built-in one.
          isOptional: true
          parameterType: LIST
        encoder:
          defaultValue: ''
          description: 'The pretrained encoder: a Hugging Face name, a directory or
            a bucket URI.'
          isOptional: true
          parameterType: STRING
        language:
          description: An ISO 639-1 code.
          parameterType: STRING
        seed:
          defaultValue: 0.0
          description: The random seed for training and clustering.
          isOptional: true
          parameterType: NUMBER_INTEGER
        vectors:
          defaultValue: []
          description: 'General word vectors, as LANGUAGE=LOCATION: a GloVe or fastText
            file, or a spaCy package. A language with none gets small ones, from the
            encoder if the pipeline has one and else from its own text.'
          isOptional: true
          parameterType: LIST
    outputDefinitions:
      artifacts:
        embedded:
          artifactType:
            schemaTitle: system.Model
            schemaVersion: 0.0.1
deploymentSpec:
  executors:
    exec-train-fasttext:
      container:
        args:
        - --executor_input
        - '{{$}}'
        - --function_to_execute
        - train_fasttext
        - --disable_artifact_previews
        command:
        - sh
        - -ec
        - 'program_path=$(mktemp -d)


          printf "%s" "$0" > "$program_path/ephemeral_component.py"

          _KFP_RUNTIME=true python3 -m kfp.dsl.executor_main                         --component_module_path                         "$program_path/ephemeral_component.py"                         "$@"

          '
        - "\nimport kfp\nfrom kfp import dsl\nfrom kfp.dsl import *\nfrom typing import\
          \ *\n\ndef train_fasttext(\n    *,\n    corpus: Input[Dataset],\n    splits:\
          \ Input[Dataset],\n    language: str,\n    vectors: list[str],\n    dictionaries:\
          \ list[str],\n    encoder: str,\n    seed: int,\n    cache: str,\n    embedded:\
          \ Output[Model],\n) -> None:\n    from aihe.stages.embeddings import train_fasttext\
          \ as run\n\n    run(\n        corpus=corpus.path,\n        splits=splits.path,\n\
          \        language=language,\n        vectors=vectors,\n        dictionaries=dictionaries,\n\
          \        encoder=encoder,\n        seed=seed,\n        cache=cache,\n  \
          \      out=embedded.path,\n    )\n\n"
        image: localhost/aihe-train-fasttext:0.1.0
pipelineInfo:
  name: train-fasttext
root:
  dag:
    outputs:
      artifacts:
        embedded:
          artifactSelectors:
          - outputArtifactKey: embedded
            producerSubtask: train-fasttext
    tasks:
      train-fasttext:
        cachingOptions:
          enableCache: true
        componentRef:
          name: comp-train-fasttext
        inputs:
          artifacts:
            corpus:
              componentInputArtifact: corpus
            splits:
              componentInputArtifact: splits
          parameters:
            cache:
              componentInputParameter: cache
            dictionaries:
              componentInputParameter: dictionaries
            encoder:
              componentInputParameter: encoder
            language:
              componentInputParameter: language
            seed:
              componentInputParameter: seed
            vectors:
              componentInputParameter: vectors
        taskInfo:
          name: train-fasttext
  inputDefinitions:
    artifacts:
      corpus:
        artifactType:
          schemaTitle: system.Dataset
          schemaVersion: 0.0.1
        description: The output of the preprocess stage.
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
      dictionaries:
        defaultValue: []
        description: Dictionaries into English, as LANGUAGE=FILE. A language with
          none gets a small built-in one.
        isOptional: true
        parameterType: LIST
      encoder:
        defaultValue: ''
        description: 'The pretrained encoder: a Hugging Face name, a directory or
          a bucket URI.'
        isOptional: true
        parameterType: STRING
      language:
        description: An ISO 639-1 code.
        parameterType: STRING
      seed:
        defaultValue: 0.0
        description: The random seed for training and clustering.
        isOptional: true
        parameterType: NUMBER_INTEGER
      vectors:
        defaultValue: []
        description: 'General word vectors, as LANGUAGE=LOCATION: a GloVe or fastText
          file, or a spaCy package. A language with none gets small ones, from the
          encoder if the pipeline has one and else from its own text.'
        isOptional: true
        parameterType: LIST
  outputDefinitions:
    artifacts:
      embedded:
        artifactType:
          schemaTitle: system.Model
          schemaVersion: 0.0.1
schemaVersion: 2.1.0
sdkVersion: kfp-2.18.2
