# PIPELINE DEFINITION
# Name: word-classes
# Description: Train Brown, Clark and word2vec classes on one language's reviews, or on any text.
# Inputs:
#    cache: str [Default: '']
#    count: int [Default: 0.0]
#    embedded: system.Model
#    extractors: list [Default: ['perceptron']]
#    kind: str [Default: '']
#    lexicons: list [Default: []]
#    seed: int [Default: 0.0]
#    text: list [Default: []]
# Outputs:
#    classes: system.Model
components:
  comp-word-classes:
    executorLabel: exec-word-classes
    inputDefinitions:
      artifacts:
        embedded:
          artifactType:
            schemaTitle: system.Model
            schemaVersion: 0.0.1
          description: The output of the train-fasttext stage.
          isOptional: true
      parameters:
        cache:
          defaultValue: ''
          description: The directory or bucket URI that stores finished stages. `aihe
            run` defaults to AIHE_CACHE_DIR, else the user cache directory. Elsewhere
            the default is no cache.
          isOptional: true
          parameterType: STRING
        count:
          defaultValue: 0.0
          description: The number of classes in that lexicon.
          isOptional: true
          parameterType: NUMBER_INTEGER
        extractors:
          defaultValue:
          - perceptron
          description: The extractors to compare.
          isOptional: true
          parameterType: LIST
        kind:
          defaultValue: ''
          description: brown, clark or word2vec, for one lexicon. Empty for several
            of each.
          isOptional: true
          parameterType: STRING
        lexicons:
          defaultValue: []
          description: Brown, Clark or word2vec classes, as LANGUAGE=FILE, besides
            those trained on the reviews.
          isOptional: true
          parameterType: LIST
        seed:
          defaultValue: 0.0
          description: The random seed for training and clustering.
          isOptional: true
          parameterType: NUMBER_INTEGER
        text:
          defaultValue: []
          description: Text files with a sentence or a paragraph on each line.
          isOptional: true
          parameterType: LIST
    outputDefinitions:
      artifacts:
        classes:
          artifactType:
            schemaTitle: system.Model
            schemaVersion: 0.0.1
deploymentSpec:
  executors:
    exec-word-classes:
      container:
        args:
        - --executor_input
        - '{{$}}'
        - --function_to_execute
        - word_classes
        - --disable_artifact_previews
        command:
        - sh
        - -ec
        - 'program_path=$(mktemp -d)


          printf "%s" "$0" > "$program_path/ephemeral_component.py"

          _KFP_RUNTIME=true python3 -m kfp.dsl.executor_main                         --component_module_path                         "$program_path/ephemeral_component.py"                         "$@"

          '
        - "\nimport kfp\nfrom kfp import dsl\nfrom kfp.dsl import *\nfrom typing import\
          \ *\n\ndef word_classes(\n    *,\n    embedded: Input[Model] = None,\n \
          \   text: list[str],\n    kind: str,\n    count: int,\n    lexicons: list[str],\n\
          \    extractors: list[str],\n    seed: int,\n    cache: str,\n    classes:\
          \ Output[Model],\n) -> None:\n    from aihe.stages.embeddings import word_classes\
          \ as run\n\n    run(\n        embedded=embedded.path if embedded else \"\
          \",\n        text=text,\n        kind=kind,\n        count=count,\n    \
          \    lexicons=lexicons,\n        extractors=extractors,\n        seed=seed,\n\
          \        cache=cache,\n        out=classes.path,\n    )\n\n"
        image: localhost/aihe-word-classes:0.1.0
pipelineInfo:
  name: word-classes
root:
  dag:
    outputs:
      artifacts:
        classes:
          artifactSelectors:
          - outputArtifactKey: classes
            producerSubtask: word-classes
    tasks:
      word-classes:
        cachingOptions:
          enableCache: true
        componentRef:
          name: comp-word-classes
        inputs:
          artifacts:
            embedded:
              componentInputArtifact: embedded
          parameters:
            cache:
              componentInputParameter: cache
            count:
              componentInputParameter: count
            extractors:
              componentInputParameter: extractors
            kind:
              componentInputParameter: kind
            lexicons:
              componentInputParameter: lexicons
            seed:
              componentInputParameter: seed
            text:
              componentInputParameter: text
        taskInfo:
          name: word-classes
  inputDefinitions:
    artifacts:
      embedded:
        artifactType:
          schemaTitle: system.Model
          schemaVersion: 0.0.1
        description: The output of the train-fasttext stage.
        isOptional: true
    parameters:
      cache:
        defaultValue: ''
        description: The directory or bucket URI that stores finished stages. `aihe
          run` defaults to AIHE_CACHE_DIR, else the user cache directory. Elsewhere
          the default is no cache.
        isOptional: true
        parameterType: STRING
      count:
        defaultValue: 0.0
        description: The number of classes in that lexicon.
        isOptional: true
        parameterType: NUMBER_INTEGER
      extractors:
        defaultValue:
        - perceptron
        description: The extractors to compare.
        isOptional: true
        parameterType: LIST
      kind:
        defaultValue: ''
        description: brown, clark or word2vec, for one lexicon. Empty for several
          of each.
        isOptional: true
        parameterType: STRING
      lexicons:
        defaultValue: []
        description: Brown, Clark or word2vec classes, as LANGUAGE=FILE, besides those
          trained on the reviews.
        isOptional: true
        parameterType: LIST
      seed:
        defaultValue: 0.0
        description: The random seed for training and clustering.
        isOptional: true
        parameterType: NUMBER_INTEGER
      text:
        defaultValue: []
        description: Text files with a sentence or a paragraph on each line.
        isOptional: true
        parameterType: LIST
  outputDefinitions:
    artifacts:
      classes:
        artifactType:
          schemaTitle: system.Model
          schemaVersion: 0.0.1
schemaVersion: 2.1.0
sdkVersion: kfp-2.18.2
