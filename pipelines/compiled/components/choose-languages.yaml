# PIPELINE DEFINITION
# Name: choose-languages
# Description: List the languages that get an extractor: those of the reviews and of your labels that the method can learn.
# Inputs:
#    corpus: system.Dataset
#    dictionaries: list [Default: []]
#    languages: list [Default: []]
#    lexicons: list [Default: []]
#    splits: system.Dataset
#    tagger: str [Default: 'decnn']
#    vectors: list [Default: []]
# Outputs:
#    Output: list
components:
  comp-choose-languages:
    executorLabel: exec-choose-languages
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
        dictionaries:
          defaultValue: []
          description: Dictionaries into English, as LANGUAGE=FILE. A language with
            none gets a small built-in one.
          isOptional: true
          parameterType: LIST
        languages:
          defaultValue: []
          description: The languages that the run is limited to (ISO 639-1 codes).
            Empty for all.
          isOptional: true
          parameterType: LIST
        lexicons:
          defaultValue: []
          description: Brown, Clark or word2vec classes, as LANGUAGE=FILE, besides
            those trained on the reviews.
          isOptional: true
          parameterType: LIST
        tagger:
          defaultValue: decnn
          description: 'The extractor to train for each language, with its pipeline:
            decnn (paper), hybrid (paper), abae (paper-abae), nouns (paper), rules
            (paper), perceptron (paper-perceptron).'
          isOptional: true
          parameterType: STRING
        vectors:
          defaultValue: []
          description: 'General word vectors, as LANGUAGE=LOCATION: a GloVe or fastText
            file, or a spaCy package. A language with none gets small ones, from the
            encoder if the pipeline has one and else from its own text.'
          isOptional: true
          parameterType: LIST
    outputDefinitions:
      parameters:
        Output:
          parameterType: LIST
deploymentSpec:
  executors:
    exec-choose-languages:
      container:
        args:
        - --executor_input
        - '{{$}}'
        - --function_to_execute
        - choose_languages
        - --disable_artifact_previews
        command:
        - sh
        - -ec
        - 'program_path=$(mktemp -d)


          printf "%s" "$0" > "$program_path/ephemeral_component.py"

          _KFP_RUNTIME=true python3 -m kfp.dsl.executor_main                         --component_module_path                         "$program_path/ephemeral_component.py"                         "$@"

          '
        - "\nimport kfp\nfrom kfp import dsl\nfrom kfp.dsl import *\nfrom typing import\
          \ *\n\ndef choose_languages(\n    *,\n    corpus: Input[Dataset],\n    splits:\
          \ Input[Dataset],\n    tagger: str,\n    languages: list[str],\n    vectors:\
          \ list[str],\n    dictionaries: list[str],\n    lexicons: list[str],\n)\
          \ -> list[str]:\n    from aihe.stages.monolingual import choose_languages\
          \ as run\n\n    return run(\n        corpus=corpus.path,\n        splits=splits.path,\n\
          \        tagger=tagger,\n        languages=languages,\n        vectors=vectors,\n\
          \        dictionaries=dictionaries,\n        lexicons=lexicons,\n    )\n\
          \n"
        image: localhost/aihe-choose-languages:0.1.0
pipelineInfo:
  name: choose-languages
root:
  dag:
    outputs:
      parameters:
        Output:
          valueFromParameter:
            outputParameterKey: Output
            producerSubtask: choose-languages
    tasks:
      choose-languages:
        cachingOptions:
          enableCache: true
        componentRef:
          name: comp-choose-languages
        inputs:
          artifacts:
            corpus:
              componentInputArtifact: corpus
            splits:
              componentInputArtifact: splits
          parameters:
            dictionaries:
              componentInputParameter: dictionaries
            languages:
              componentInputParameter: languages
            lexicons:
              componentInputParameter: lexicons
            tagger:
              componentInputParameter: tagger
            vectors:
              componentInputParameter: vectors
        taskInfo:
          name: choose-languages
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
      dictionaries:
        defaultValue: []
        description: Dictionaries into English, as LANGUAGE=FILE. A language with
          none gets a small built-in one.
        isOptional: true
        parameterType: LIST
      languages:
        defaultValue: []
        description: The languages that the run is limited to (ISO 639-1 codes). Empty
          for all.
        isOptional: true
        parameterType: LIST
      lexicons:
        defaultValue: []
        description: Brown, Clark or word2vec classes, as LANGUAGE=FILE, besides those
          trained on the reviews.
        isOptional: true
        parameterType: LIST
      tagger:
        defaultValue: decnn
        description: 'The extractor to train for each language, with its pipeline:
          decnn (paper), hybrid (paper), abae (paper-abae), nouns (paper), rules (paper),
          perceptron (paper-perceptron).'
        isOptional: true
        parameterType: STRING
      vectors:
        defaultValue: []
        description: 'General word vectors, as LANGUAGE=LOCATION: a GloVe or fastText
          file, or a spaCy package. A language with none gets small ones, from the
          encoder if the pipeline has one and else from its own text.'
        isOptional: true
        parameterType: LIST
  outputDefinitions:
    parameters:
      Output:
        parameterType: LIST
schemaVersion: 2.1.0
sdkVersion: kfp-2.18.2
