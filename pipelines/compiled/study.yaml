# PIPELINE DEFINITION
# Name: aihe-study
# Description: Compare extractors and clusterers, and write the papers' tables with the measured figures beside theirs.
# Inputs:
#    accelerator: str [Default: 'nvidia.com/gpu']
#    alignment: str [Default: 'orthogonal']
#    cache: str [Default: '']
#    clusterers: list [Default: ['kmeans', 'affinity', 'abae']]
#    columns: dict [Default: {}]
#    crawl: list [Default: []]
#    crawl_folder: str [Default: '']
#    crawl_options: dict [Default: {}]
#    dictionaries: list [Default: []]
#    epochs: int [Default: 0.0]
#    extractors: list [Default: ['decnn', 'hybrid', 'abae', 'nouns', 'rules', 'perceptron']]
#    gpus: str [Default: '0']
#    labels: list [Default: []]
#    languages: list [Default: []]
#    lexicons: list [Default: []]
#    node_selector: dict [Default: {}]
#    out: str [Default: '']
#    reviews: list [Default: []]
#    seed: int [Default: 0.0]
#    starter: bool [Default: True]
#    test: list [Default: []]
#    tolerations: list [Default: []]
#    topics: int [Default: 0.0]
#    vectors: list [Default: []]
# Outputs:
#    page: system.HTML
#    result: system.Dataset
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
  comp-crawl:
    executorLabel: exec-crawl
    inputDefinitions:
      parameters:
        crawl:
          defaultValue: []
          description: 'Sources to crawl first: profile names, profile files, directories
            of saved pages or WARC files.'
          isOptional: true
          parameterType: LIST
        crawl_folder:
          defaultValue: ''
          description: The directory that keeps the crawl, so that the next run adds
            to it. `aihe run` defaults to OUT/crawl.
          isOptional: true
          parameterType: STRING
        crawl_options:
          defaultValue: {}
          description: 'Options of `aihe crawl`, as in {"delay": 2}.'
          isOptional: true
          parameterType: STRUCT
    outputDefinitions:
      artifacts:
        crawled:
          artifactType:
            schemaTitle: system.Dataset
            schemaVersion: 0.0.1
  comp-export:
    executorLabel: exec-export
    inputDefinitions:
      artifacts:
        bundled:
          artifactType:
            schemaTitle: system.Model
            schemaVersion: 0.0.1
          description: The output of the bundle stage.
          isOptional: true
        fetched:
          artifactType:
            schemaTitle: system.Model
            schemaVersion: 0.0.1
          description: The output of the fetch-model stage.
          isOptional: true
        result:
          artifactType:
            schemaTitle: system.Dataset
            schemaVersion: 0.0.1
          description: The output of the report, merge or tabulate stage.
      parameters:
        out:
          description: The directory or bucket URI for the results.
          parameterType: STRING
  comp-for-loop-1:
    dag:
      outputs:
        artifacts:
          pipelinechannel--train-fasttext-embedded:
            artifactSelectors:
            - outputArtifactKey: embedded
              producerSubtask: train-fasttext
          pipelinechannel--try-extractors-trials:
            artifactSelectors:
            - outputArtifactKey: trials
              producerSubtask: try-extractors
      tasks:
        train-fasttext:
          cachingOptions: {}
          componentRef:
            name: comp-train-fasttext
          inputs:
            artifacts:
              corpus:
                componentInputArtifact: pipelinechannel--preprocess-corpus
              splits:
                componentInputArtifact: pipelinechannel--prepare-labels-splits
            parameters:
              cache:
                componentInputParameter: pipelinechannel--cache
              dictionaries:
                componentInputParameter: pipelinechannel--dictionaries
              language:
                componentInputParameter: pipelinechannel--choose-languages-Output-loop-item
              seed:
                componentInputParameter: pipelinechannel--seed
              vectors:
                componentInputParameter: pipelinechannel--vectors
          retryPolicy:
            backoffDuration: 30s
            backoffFactor: 2.0
            backoffMaxDuration: 31536000s
            maxRetryCount: 2
            policy: POLICY_ALWAYS
          taskInfo:
            name: train-fasttext
        try-extractors:
          cachingOptions: {}
          componentRef:
            name: comp-try-extractors
          dependentTasks:
          - train-fasttext
          - word-classes
          inputs:
            artifacts:
              classes:
                taskOutputArtifact:
                  outputArtifactKey: classes
                  producerTask: word-classes
              embedded:
                taskOutputArtifact:
                  outputArtifactKey: embedded
                  producerTask: train-fasttext
              splits:
                componentInputArtifact: pipelinechannel--prepare-labels-splits
            parameters:
              accelerator_count:
                runtimeValue:
                  constant: '{{$.inputs.parameters[''pipelinechannel--gpus'']}}'
              accelerator_type:
                runtimeValue:
                  constant: '{{$.inputs.parameters[''pipelinechannel--accelerator'']}}'
              cache:
                componentInputParameter: pipelinechannel--cache
              epochs:
                componentInputParameter: pipelinechannel--epochs
              extractors:
                componentInputParameter: pipelinechannel--extractors
              gpus:
                componentInputParameter: pipelinechannel--gpus
              pipelinechannel--accelerator:
                componentInputParameter: pipelinechannel--accelerator
              pipelinechannel--gpus:
                componentInputParameter: pipelinechannel--gpus
              seed:
                componentInputParameter: pipelinechannel--seed
          retryPolicy:
            backoffDuration: 30s
            backoffFactor: 2.0
            backoffMaxDuration: 31536000s
            maxRetryCount: 2
            policy: POLICY_ALWAYS
          taskInfo:
            name: try-extractors
        word-classes:
          cachingOptions: {}
          componentRef:
            name: comp-word-classes
          dependentTasks:
          - train-fasttext
          inputs:
            artifacts:
              embedded:
                taskOutputArtifact:
                  outputArtifactKey: embedded
                  producerTask: train-fasttext
            parameters:
              cache:
                componentInputParameter: pipelinechannel--cache
              extractors:
                componentInputParameter: pipelinechannel--extractors
              lexicons:
                componentInputParameter: pipelinechannel--lexicons
              seed:
                componentInputParameter: pipelinechannel--seed
          retryPolicy:
            backoffDuration: 30s
            backoffFactor: 2.0
            backoffMaxDuration: 31536000s
            maxRetryCount: 2
            policy: POLICY_ALWAYS
          taskInfo:
            name: word-classes
    inputDefinitions:
      artifacts:
        pipelinechannel--prepare-labels-splits:
          artifactType:
            schemaTitle: system.Dataset
            schemaVersion: 0.0.1
        pipelinechannel--preprocess-corpus:
          artifactType:
            schemaTitle: system.Dataset
            schemaVersion: 0.0.1
      parameters:
        pipelinechannel--accelerator:
          parameterType: STRING
        pipelinechannel--cache:
          parameterType: STRING
        pipelinechannel--choose-languages-Output:
          parameterType: LIST
        pipelinechannel--choose-languages-Output-loop-item:
          parameterType: STRING
        pipelinechannel--dictionaries:
          parameterType: LIST
        pipelinechannel--epochs:
          parameterType: NUMBER_INTEGER
        pipelinechannel--extractors:
          parameterType: LIST
        pipelinechannel--gpus:
          parameterType: STRING
        pipelinechannel--lexicons:
          parameterType: LIST
        pipelinechannel--node_selector:
          parameterType: STRUCT
        pipelinechannel--seed:
          parameterType: NUMBER_INTEGER
        pipelinechannel--tolerations:
          parameterType: LIST
        pipelinechannel--vectors:
          parameterType: LIST
    outputDefinitions:
      artifacts:
        pipelinechannel--train-fasttext-embedded:
          artifactType:
            schemaTitle: system.Model
            schemaVersion: 0.0.1
          isArtifactList: true
        pipelinechannel--try-extractors-trials:
          artifactType:
            schemaTitle: system.Dataset
            schemaVersion: 0.0.1
          isArtifactList: true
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
  comp-prepare-labels:
    executorLabel: exec-prepare-labels
    inputDefinitions:
      parameters:
        apart:
          defaultValue: false
          description: Also keep each label file as a data set of the study.
          isOptional: true
          parameterType: BOOLEAN
        cache:
          defaultValue: ''
          description: The directory or bucket URI that stores finished stages. `aihe
            run` defaults to AIHE_CACHE_DIR, else the user cache directory. Elsewhere
            the default is no cache.
          isOptional: true
          parameterType: STRING
        labels:
          defaultValue: []
          description: 'Label files to train on: SemEval XML, JSON Lines, CoNLL, or
            a doccano or Label Studio export.'
          isOptional: true
          parameterType: LIST
        starter:
          defaultValue: true
          description: Train on the bundled, model-labelled starter set too.
          isOptional: true
          parameterType: BOOLEAN
        test:
          defaultValue: []
          description: Label files to score on, in place of a split held out from
            the labels.
          isOptional: true
          parameterType: LIST
    outputDefinitions:
      artifacts:
        splits:
          artifactType:
            schemaTitle: system.Dataset
            schemaVersion: 0.0.1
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
  comp-tabulate:
    executorLabel: exec-tabulate
    inputDefinitions:
      artifacts:
        sweep:
          artifactType:
            schemaTitle: system.Dataset
            schemaVersion: 0.0.1
          description: The output of the try-clusterers stage.
        trials:
          artifactType:
            schemaTitle: system.Dataset
            schemaVersion: 0.0.1
          description: The output of the try-extractors stage.
          isArtifactList: true
    outputDefinitions:
      artifacts:
        page:
          artifactType:
            schemaTitle: system.HTML
            schemaVersion: 0.0.1
        result:
          artifactType:
            schemaTitle: system.Dataset
            schemaVersion: 0.0.1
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
  comp-try-clusterers:
    executorLabel: exec-try-clusterers
    inputDefinitions:
      artifacts:
        aligned:
          artifactType:
            schemaTitle: system.Model
            schemaVersion: 0.0.1
          description: The output of the align stage.
        embedded:
          artifactType:
            schemaTitle: system.Model
            schemaVersion: 0.0.1
          description: The output of the train-fasttext stage.
          isArtifactList: true
        splits:
          artifactType:
            schemaTitle: system.Dataset
            schemaVersion: 0.0.1
          description: The output of the prepare-labels stage.
        trials:
          artifactType:
            schemaTitle: system.Dataset
            schemaVersion: 0.0.1
          description: The output of the try-extractors stage.
          isArtifactList: true
      parameters:
        cache:
          defaultValue: ''
          description: The directory or bucket URI that stores finished stages. `aihe
            run` defaults to AIHE_CACHE_DIR, else the user cache directory. Elsewhere
            the default is no cache.
          isOptional: true
          parameterType: STRING
        clusterers:
          defaultValue:
          - kmeans
          description: The clusterers to compare.
          isOptional: true
          parameterType: LIST
        seed:
          defaultValue: 0.0
          description: The random seed for training and clustering.
          isOptional: true
          parameterType: NUMBER_INTEGER
        topics:
          defaultValue: 0.0
          description: The maximum number of topics. By default that of the previous
            model, else 29.
          isOptional: true
          parameterType: NUMBER_INTEGER
    outputDefinitions:
      artifacts:
        sweep:
          artifactType:
            schemaTitle: system.Dataset
            schemaVersion: 0.0.1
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
        resources:
          accelerator:
            resourceCount: '{{$.inputs.parameters[''pipelinechannel--gpus'']}}'
            resourceType: '{{$.inputs.parameters[''pipelinechannel--accelerator'']}}'
          cpuRequest: 2.0
          memoryRequest: 4.294967296
          resourceCpuRequest: '2'
          resourceMemoryRequest: 4Gi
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
        resources:
          cpuRequest: 0.25
          memoryRequest: 0.536870912
          resourceCpuRequest: 250m
          resourceMemoryRequest: 512Mi
    exec-crawl:
      container:
        args:
        - --executor_input
        - '{{$}}'
        - --function_to_execute
        - crawl
        - --disable_artifact_previews
        command:
        - sh
        - -ec
        - 'program_path=$(mktemp -d)


          printf "%s" "$0" > "$program_path/ephemeral_component.py"

          _KFP_RUNTIME=true python3 -m kfp.dsl.executor_main                         --component_module_path                         "$program_path/ephemeral_component.py"                         "$@"

          '
        - "\nimport kfp\nfrom kfp import dsl\nfrom kfp.dsl import *\nfrom typing import\
          \ *\n\ndef crawl(*, crawl: list[str], crawl_folder: str, crawl_options:\
          \ dict, crawled: Output[Dataset]) -> None:\n    from aihe.stages.inputs\
          \ import crawl as run\n\n    run(crawl=crawl, crawl_folder=crawl_folder,\
          \ crawl_options=crawl_options, out=crawled.path)\n\n"
        image: localhost/aihe-crawl:0.1.0
        resources:
          cpuRequest: 0.5
          memoryRequest: 0.536870912
          resourceCpuRequest: 500m
          resourceMemoryRequest: 512Mi
    exec-export:
      container:
        args:
        - --executor_input
        - '{{$}}'
        - --function_to_execute
        - export
        - --disable_artifact_previews
        command:
        - sh
        - -ec
        - 'program_path=$(mktemp -d)


          printf "%s" "$0" > "$program_path/ephemeral_component.py"

          _KFP_RUNTIME=true python3 -m kfp.dsl.executor_main                         --component_module_path                         "$program_path/ephemeral_component.py"                         "$@"

          '
        - "\nimport kfp\nfrom kfp import dsl\nfrom kfp.dsl import *\nfrom typing import\
          \ *\n\ndef export(*, result: Input[Dataset], bundled: Input[Model] = None,\
          \ fetched: Input[Model] = None, out: str) -> None:\n    from aihe.stages.results\
          \ import export as run\n\n    run(result=result.path, bundled=bundled.path\
          \ if bundled else \"\", fetched=fetched.path if fetched else \"\", out=out)\n\
          \n"
        image: localhost/aihe-export:0.1.0
        resources:
          cpuRequest: 0.25
          memoryRequest: 0.536870912
          resourceCpuRequest: 250m
          resourceMemoryRequest: 512Mi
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
        resources:
          cpuRequest: 1.0
          memoryRequest: 1.073741824
          resourceCpuRequest: '1'
          resourceMemoryRequest: 1Gi
    exec-prepare-labels:
      container:
        args:
        - --executor_input
        - '{{$}}'
        - --function_to_execute
        - prepare_labels
        - --disable_artifact_previews
        command:
        - sh
        - -ec
        - 'program_path=$(mktemp -d)


          printf "%s" "$0" > "$program_path/ephemeral_component.py"

          _KFP_RUNTIME=true python3 -m kfp.dsl.executor_main                         --component_module_path                         "$program_path/ephemeral_component.py"                         "$@"

          '
        - "\nimport kfp\nfrom kfp import dsl\nfrom kfp.dsl import *\nfrom typing import\
          \ *\n\ndef prepare_labels(\n    *, labels: list[str], test: list[str], starter:\
          \ bool, cache: str, apart: bool, splits: Output[Dataset]\n) -> None:\n \
          \   from aihe.stages.inputs import prepare_labels as run\n\n    run(labels=labels,\
          \ test=test, starter=starter, cache=cache, apart=apart, out=splits.path)\n\
          \n"
        image: localhost/aihe-prepare-labels:0.1.0
        resources:
          cpuRequest: 0.25
          memoryRequest: 0.536870912
          resourceCpuRequest: 250m
          resourceMemoryRequest: 512Mi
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
        resources:
          cpuRequest: 1.0
          memoryRequest: 1.073741824
          resourceCpuRequest: '1'
          resourceMemoryRequest: 1Gi
    exec-tabulate:
      container:
        args:
        - --executor_input
        - '{{$}}'
        - --function_to_execute
        - tabulate
        - --disable_artifact_previews
        command:
        - sh
        - -ec
        - 'program_path=$(mktemp -d)


          printf "%s" "$0" > "$program_path/ephemeral_component.py"

          _KFP_RUNTIME=true python3 -m kfp.dsl.executor_main                         --component_module_path                         "$program_path/ephemeral_component.py"                         "$@"

          '
        - "\nimport kfp\nfrom kfp import dsl\nfrom kfp.dsl import *\nfrom typing import\
          \ *\n\ndef tabulate(\n    *, trials: Input[list[Dataset]], sweep: Input[Dataset],\
          \ result: Output[Dataset], page: Output[HTML]\n) -> None:\n    from aihe.kubeflow.views\
          \ import show_page\n    from aihe.stages.study import tabulate as run\n\n\
          \    run(trials=[artifact.path for artifact in trials], sweep=sweep.path,\
          \ out=result.path)\n    show_page(result.path, page)\n\n"
        image: localhost/aihe-tabulate:0.1.0
        resources:
          cpuRequest: 0.25
          memoryRequest: 0.536870912
          resourceCpuRequest: 250m
          resourceMemoryRequest: 512Mi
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
        resources:
          cpuRequest: 1.0
          memoryRequest: 2.147483648
          resourceCpuRequest: '1'
          resourceMemoryRequest: 2Gi
    exec-try-clusterers:
      container:
        args:
        - --executor_input
        - '{{$}}'
        - --function_to_execute
        - try_clusterers
        - --disable_artifact_previews
        command:
        - sh
        - -ec
        - 'program_path=$(mktemp -d)


          printf "%s" "$0" > "$program_path/ephemeral_component.py"

          _KFP_RUNTIME=true python3 -m kfp.dsl.executor_main                         --component_module_path                         "$program_path/ephemeral_component.py"                         "$@"

          '
        - "\nimport kfp\nfrom kfp import dsl\nfrom kfp.dsl import *\nfrom typing import\
          \ *\n\ndef try_clusterers(\n    *,\n    trials: Input[list[Dataset]],\n\
          \    embedded: Input[list[Model]],\n    aligned: Input[Model],\n    splits:\
          \ Input[Dataset],\n    clusterers: list[str],\n    topics: int,\n    seed:\
          \ int,\n    cache: str,\n    sweep: Output[Dataset],\n) -> None:\n    from\
          \ aihe.stages.study import try_clusterers as run\n\n    run(\n        trials=[artifact.path\
          \ for artifact in trials],\n        embedded=[artifact.path for artifact\
          \ in embedded],\n        aligned=aligned.path,\n        splits=splits.path,\n\
          \        clusterers=clusterers,\n        topics=topics,\n        seed=seed,\n\
          \        cache=cache,\n        out=sweep.path,\n    )\n\n"
        image: localhost/aihe-try-clusterers:0.1.0
        resources:
          cpuRequest: 2.0
          memoryRequest: 4.294967296
          resourceCpuRequest: '2'
          resourceMemoryRequest: 4Gi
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
        resources:
          accelerator:
            resourceCount: '{{$.inputs.parameters[''pipelinechannel--gpus'']}}'
            resourceType: '{{$.inputs.parameters[''pipelinechannel--accelerator'']}}'
          cpuRequest: 2.0
          memoryRequest: 4.294967296
          resourceCpuRequest: '2'
          resourceMemoryRequest: 4Gi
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
        resources:
          cpuRequest: 1.0
          memoryRequest: 2.147483648
          resourceCpuRequest: '1'
          resourceMemoryRequest: 2Gi
pipelineInfo:
  description: Compare extractors and clusterers, and write the papers' tables with
    the measured figures beside theirs.
  name: aihe-study
root:
  dag:
    outputs:
      artifacts:
        page:
          artifactSelectors:
          - outputArtifactKey: page
            producerSubtask: tabulate
        result:
          artifactSelectors:
          - outputArtifactKey: result
            producerSubtask: tabulate
    tasks:
      align:
        cachingOptions: {}
        componentRef:
          name: comp-align
        dependentTasks:
        - for-loop-1
        inputs:
          artifacts:
            embedded:
              taskOutputArtifact:
                outputArtifactKey: pipelinechannel--train-fasttext-embedded
                producerTask: for-loop-1
          parameters:
            accelerator_count:
              runtimeValue:
                constant: '{{$.inputs.parameters[''pipelinechannel--gpus'']}}'
            accelerator_type:
              runtimeValue:
                constant: '{{$.inputs.parameters[''pipelinechannel--accelerator'']}}'
            alignment:
              componentInputParameter: alignment
            cache:
              componentInputParameter: cache
            dictionaries:
              componentInputParameter: dictionaries
            gpus:
              componentInputParameter: gpus
            pipelinechannel--accelerator:
              componentInputParameter: accelerator
            pipelinechannel--gpus:
              componentInputParameter: gpus
        retryPolicy:
          backoffDuration: 30s
          backoffFactor: 2.0
          backoffMaxDuration: 31536000s
          maxRetryCount: 2
          policy: POLICY_ALWAYS
        taskInfo:
          name: align
      choose-languages:
        cachingOptions: {}
        componentRef:
          name: comp-choose-languages
        dependentTasks:
        - prepare-labels
        - preprocess
        inputs:
          artifacts:
            corpus:
              taskOutputArtifact:
                outputArtifactKey: corpus
                producerTask: preprocess
            splits:
              taskOutputArtifact:
                outputArtifactKey: splits
                producerTask: prepare-labels
          parameters:
            dictionaries:
              componentInputParameter: dictionaries
            languages:
              componentInputParameter: languages
            lexicons:
              componentInputParameter: lexicons
            tagger:
              runtimeValue:
                constant: decnn
            vectors:
              componentInputParameter: vectors
        retryPolicy:
          backoffDuration: 30s
          backoffFactor: 2.0
          backoffMaxDuration: 31536000s
          maxRetryCount: 2
          policy: POLICY_ALWAYS
        taskInfo:
          name: choose-languages
      crawl:
        cachingOptions: {}
        componentRef:
          name: comp-crawl
        dependentTasks:
        - prepare-labels
        inputs:
          parameters:
            crawl:
              componentInputParameter: crawl
            crawl_folder:
              componentInputParameter: crawl_folder
            crawl_options:
              componentInputParameter: crawl_options
        retryPolicy:
          backoffDuration: 30s
          backoffFactor: 2.0
          backoffMaxDuration: 31536000s
          maxRetryCount: 2
          policy: POLICY_ALWAYS
        taskInfo:
          name: crawl
      export:
        cachingOptions: {}
        componentRef:
          name: comp-export
        dependentTasks:
        - tabulate
        inputs:
          artifacts:
            result:
              taskOutputArtifact:
                outputArtifactKey: result
                producerTask: tabulate
          parameters:
            out:
              componentInputParameter: out
        retryPolicy:
          backoffDuration: 30s
          backoffFactor: 2.0
          backoffMaxDuration: 31536000s
          maxRetryCount: 2
          policy: POLICY_ALWAYS
        taskInfo:
          name: export
      for-loop-1:
        componentRef:
          name: comp-for-loop-1
        dependentTasks:
        - choose-languages
        - prepare-labels
        - preprocess
        inputs:
          artifacts:
            pipelinechannel--prepare-labels-splits:
              taskOutputArtifact:
                outputArtifactKey: splits
                producerTask: prepare-labels
            pipelinechannel--preprocess-corpus:
              taskOutputArtifact:
                outputArtifactKey: corpus
                producerTask: preprocess
          parameters:
            pipelinechannel--accelerator:
              componentInputParameter: accelerator
            pipelinechannel--cache:
              componentInputParameter: cache
            pipelinechannel--choose-languages-Output:
              taskOutputParameter:
                outputParameterKey: Output
                producerTask: choose-languages
            pipelinechannel--dictionaries:
              componentInputParameter: dictionaries
            pipelinechannel--epochs:
              componentInputParameter: epochs
            pipelinechannel--extractors:
              componentInputParameter: extractors
            pipelinechannel--gpus:
              componentInputParameter: gpus
            pipelinechannel--lexicons:
              componentInputParameter: lexicons
            pipelinechannel--node_selector:
              componentInputParameter: node_selector
            pipelinechannel--seed:
              componentInputParameter: seed
            pipelinechannel--tolerations:
              componentInputParameter: tolerations
            pipelinechannel--vectors:
              componentInputParameter: vectors
        parameterIterator:
          itemInput: pipelinechannel--choose-languages-Output-loop-item
          items:
            inputParameter: pipelinechannel--choose-languages-Output
        taskInfo:
          name: for-loop-1
      ingest:
        cachingOptions: {}
        componentRef:
          name: comp-ingest
        dependentTasks:
        - crawl
        inputs:
          artifacts:
            crawled:
              taskOutputArtifact:
                outputArtifactKey: crawled
                producerTask: crawl
          parameters:
            cache:
              componentInputParameter: cache
            columns:
              componentInputParameter: columns
            reviews:
              componentInputParameter: reviews
        retryPolicy:
          backoffDuration: 30s
          backoffFactor: 2.0
          backoffMaxDuration: 31536000s
          maxRetryCount: 2
          policy: POLICY_ALWAYS
        taskInfo:
          name: ingest
      prepare-labels:
        cachingOptions: {}
        componentRef:
          name: comp-prepare-labels
        inputs:
          parameters:
            apart:
              runtimeValue:
                constant: true
            cache:
              componentInputParameter: cache
            labels:
              componentInputParameter: labels
            starter:
              componentInputParameter: starter
            test:
              componentInputParameter: test
        retryPolicy:
          backoffDuration: 30s
          backoffFactor: 2.0
          backoffMaxDuration: 31536000s
          maxRetryCount: 2
          policy: POLICY_ALWAYS
        taskInfo:
          name: prepare-labels
      preprocess:
        cachingOptions: {}
        componentRef:
          name: comp-preprocess
        dependentTasks:
        - ingest
        inputs:
          artifacts:
            ingested:
              taskOutputArtifact:
                outputArtifactKey: ingested
                producerTask: ingest
          parameters:
            cache:
              componentInputParameter: cache
            languages:
              componentInputParameter: languages
        retryPolicy:
          backoffDuration: 30s
          backoffFactor: 2.0
          backoffMaxDuration: 31536000s
          maxRetryCount: 2
          policy: POLICY_ALWAYS
        taskInfo:
          name: preprocess
      tabulate:
        cachingOptions: {}
        componentRef:
          name: comp-tabulate
        dependentTasks:
        - for-loop-1
        - try-clusterers
        inputs:
          artifacts:
            sweep:
              taskOutputArtifact:
                outputArtifactKey: sweep
                producerTask: try-clusterers
            trials:
              taskOutputArtifact:
                outputArtifactKey: pipelinechannel--try-extractors-trials
                producerTask: for-loop-1
        retryPolicy:
          backoffDuration: 30s
          backoffFactor: 2.0
          backoffMaxDuration: 31536000s
          maxRetryCount: 2
          policy: POLICY_ALWAYS
        taskInfo:
          name: tabulate
      try-clusterers:
        cachingOptions: {}
        componentRef:
          name: comp-try-clusterers
        dependentTasks:
        - align
        - for-loop-1
        - prepare-labels
        inputs:
          artifacts:
            aligned:
              taskOutputArtifact:
                outputArtifactKey: aligned
                producerTask: align
            embedded:
              taskOutputArtifact:
                outputArtifactKey: pipelinechannel--train-fasttext-embedded
                producerTask: for-loop-1
            splits:
              taskOutputArtifact:
                outputArtifactKey: splits
                producerTask: prepare-labels
            trials:
              taskOutputArtifact:
                outputArtifactKey: pipelinechannel--try-extractors-trials
                producerTask: for-loop-1
          parameters:
            cache:
              componentInputParameter: cache
            clusterers:
              componentInputParameter: clusterers
            seed:
              componentInputParameter: seed
            topics:
              componentInputParameter: topics
        retryPolicy:
          backoffDuration: 30s
          backoffFactor: 2.0
          backoffMaxDuration: 31536000s
          maxRetryCount: 2
          policy: POLICY_ALWAYS
        taskInfo:
          name: try-clusterers
  inputDefinitions:
    parameters:
      accelerator:
        defaultValue: nvidia.com/gpu
        description: The Kubernetes resource name of the GPUs.
        isOptional: true
        parameterType: STRING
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
      clusterers:
        defaultValue:
        - kmeans
        - affinity
        - abae
        description: The clusterers to compare.
        isOptional: true
        parameterType: LIST
      columns:
        defaultValue: {}
        description: 'The names of the text, restaurant, date and rating columns,
          if they are unusual: {"text": "Arvio"}.'
        isOptional: true
        parameterType: STRUCT
      crawl:
        defaultValue: []
        description: 'Sources to crawl first: profile names, profile files, directories
          of saved pages or WARC files.'
        isOptional: true
        parameterType: LIST
      crawl_folder:
        defaultValue: ''
        description: The directory that keeps the crawl, so that the next run adds
          to it. `aihe run` defaults to OUT/crawl.
        isOptional: true
        parameterType: STRING
      crawl_options:
        defaultValue: {}
        description: 'Options of `aihe crawl`, as in {"delay": 2}.'
        isOptional: true
        parameterType: STRUCT
      dictionaries:
        defaultValue: []
        description: Dictionaries into English, as LANGUAGE=FILE. A language with
          none gets a small built-in one.
        isOptional: true
        parameterType: LIST
      epochs:
        defaultValue: 0.0
        description: Training epochs. By default the number of labels decides.
        isOptional: true
        parameterType: NUMBER_INTEGER
      extractors:
        defaultValue:
        - decnn
        - hybrid
        - abae
        - nouns
        - rules
        - perceptron
        description: The extractors to compare.
        isOptional: true
        parameterType: LIST
      gpus:
        defaultValue: '0'
        description: GPUs for each training task, which uses one. 0 trains on the
          CPU.
        isOptional: true
        parameterType: STRING
      labels:
        defaultValue: []
        description: 'Label files to train on: SemEval XML, JSON Lines, CoNLL, or
          a doccano or Label Studio export.'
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
      node_selector:
        defaultValue: {}
        description: 'Node labels for training tasks, as in {"pool": "gpu"}.'
        isOptional: true
        parameterType: STRUCT
      out:
        defaultValue: ''
        description: The directory or bucket URI for the results.
        isOptional: true
        parameterType: STRING
      reviews:
        defaultValue: []
        description: Review files or directories, as paths or bucket URIs. With none
          and no crawl, an invented sample.
        isOptional: true
        parameterType: LIST
      seed:
        defaultValue: 0.0
        description: The random seed for training and clustering.
        isOptional: true
        parameterType: NUMBER_INTEGER
      starter:
        defaultValue: true
        description: Train on the bundled, model-labelled starter set too.
        isOptional: true
        parameterType: BOOLEAN
      test:
        defaultValue: []
        description: Label files to score on, in place of a split held out from the
          labels.
        isOptional: true
        parameterType: LIST
      tolerations:
        defaultValue: []
        description: 'Tolerations for training tasks, as in [{"key": "nvidia.com/gpu",
          "operator": "Exists"}].'
        isOptional: true
        parameterType: LIST
      topics:
        defaultValue: 0.0
        description: The maximum number of topics. By default that of the previous
          model, else 29.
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
      page:
        artifactType:
          schemaTitle: system.HTML
          schemaVersion: 0.0.1
      result:
        artifactType:
          schemaTitle: system.Dataset
          schemaVersion: 0.0.1
schemaVersion: 2.1.0
sdkVersion: kfp-2.18.2
---
platforms:
  kubernetes:
    deploymentSpec:
      executors:
        exec-align:
          configMapAsEnv:
          - configMapName: aihe-storage
            configMapNameParameter:
              runtimeValue:
                constant: aihe-storage
            keyToEnv:
            - configMapKey: MINIO_ENDPOINT
              envVar: MINIO_ENDPOINT
            - configMapKey: AWS_ENDPOINT_URL
              envVar: AWS_ENDPOINT_URL
            - configMapKey: AWS_REGION
              envVar: AWS_REGION
            - configMapKey: HF_ENDPOINT
              envVar: HF_ENDPOINT
            - configMapKey: AIHE_CACHE_MAX_GB
              envVar: AIHE_CACHE_MAX_GB
            optional: true
          nodeSelector:
            nodeSelectorJson:
              componentInputParameter: node_selector
          secretAsEnv:
          - keyToEnv:
            - envVar: MINIO_ACCESS_KEY
              secretKey: MINIO_ACCESS_KEY
            - envVar: MINIO_SECRET_KEY
              secretKey: MINIO_SECRET_KEY
            - envVar: AWS_ACCESS_KEY_ID
              secretKey: AWS_ACCESS_KEY_ID
            - envVar: AWS_SECRET_ACCESS_KEY
              secretKey: AWS_SECRET_ACCESS_KEY
            - envVar: HF_TOKEN
              secretKey: HF_TOKEN
            optional: true
            secretName: aihe-storage
            secretNameParameter:
              runtimeValue:
                constant: aihe-storage
          tolerations:
          - tolerationJson:
              componentInputParameter: tolerations
        exec-choose-languages:
          configMapAsEnv:
          - configMapName: aihe-storage
            configMapNameParameter:
              runtimeValue:
                constant: aihe-storage
            keyToEnv:
            - configMapKey: MINIO_ENDPOINT
              envVar: MINIO_ENDPOINT
            - configMapKey: AWS_ENDPOINT_URL
              envVar: AWS_ENDPOINT_URL
            - configMapKey: AWS_REGION
              envVar: AWS_REGION
            - configMapKey: HF_ENDPOINT
              envVar: HF_ENDPOINT
            - configMapKey: AIHE_CACHE_MAX_GB
              envVar: AIHE_CACHE_MAX_GB
            optional: true
          secretAsEnv:
          - keyToEnv:
            - envVar: MINIO_ACCESS_KEY
              secretKey: MINIO_ACCESS_KEY
            - envVar: MINIO_SECRET_KEY
              secretKey: MINIO_SECRET_KEY
            - envVar: AWS_ACCESS_KEY_ID
              secretKey: AWS_ACCESS_KEY_ID
            - envVar: AWS_SECRET_ACCESS_KEY
              secretKey: AWS_SECRET_ACCESS_KEY
            - envVar: HF_TOKEN
              secretKey: HF_TOKEN
            optional: true
            secretName: aihe-storage
            secretNameParameter:
              runtimeValue:
                constant: aihe-storage
        exec-crawl:
          configMapAsEnv:
          - configMapName: aihe-storage
            configMapNameParameter:
              runtimeValue:
                constant: aihe-storage
            keyToEnv:
            - configMapKey: MINIO_ENDPOINT
              envVar: MINIO_ENDPOINT
            - configMapKey: AWS_ENDPOINT_URL
              envVar: AWS_ENDPOINT_URL
            - configMapKey: AWS_REGION
              envVar: AWS_REGION
            - configMapKey: HF_ENDPOINT
              envVar: HF_ENDPOINT
            - configMapKey: AIHE_CACHE_MAX_GB
              envVar: AIHE_CACHE_MAX_GB
            optional: true
          secretAsEnv:
          - keyToEnv:
            - envVar: MINIO_ACCESS_KEY
              secretKey: MINIO_ACCESS_KEY
            - envVar: MINIO_SECRET_KEY
              secretKey: MINIO_SECRET_KEY
            - envVar: AWS_ACCESS_KEY_ID
              secretKey: AWS_ACCESS_KEY_ID
            - envVar: AWS_SECRET_ACCESS_KEY
              secretKey: AWS_SECRET_ACCESS_KEY
            - envVar: HF_TOKEN
              secretKey: HF_TOKEN
            optional: true
            secretName: aihe-storage
            secretNameParameter:
              runtimeValue:
                constant: aihe-storage
        exec-export:
          configMapAsEnv:
          - configMapName: aihe-storage
            configMapNameParameter:
              runtimeValue:
                constant: aihe-storage
            keyToEnv:
            - configMapKey: MINIO_ENDPOINT
              envVar: MINIO_ENDPOINT
            - configMapKey: AWS_ENDPOINT_URL
              envVar: AWS_ENDPOINT_URL
            - configMapKey: AWS_REGION
              envVar: AWS_REGION
            - configMapKey: HF_ENDPOINT
              envVar: HF_ENDPOINT
            - configMapKey: AIHE_CACHE_MAX_GB
              envVar: AIHE_CACHE_MAX_GB
            optional: true
          secretAsEnv:
          - keyToEnv:
            - envVar: MINIO_ACCESS_KEY
              secretKey: MINIO_ACCESS_KEY
            - envVar: MINIO_SECRET_KEY
              secretKey: MINIO_SECRET_KEY
            - envVar: AWS_ACCESS_KEY_ID
              secretKey: AWS_ACCESS_KEY_ID
            - envVar: AWS_SECRET_ACCESS_KEY
              secretKey: AWS_SECRET_ACCESS_KEY
            - envVar: HF_TOKEN
              secretKey: HF_TOKEN
            optional: true
            secretName: aihe-storage
            secretNameParameter:
              runtimeValue:
                constant: aihe-storage
        exec-ingest:
          configMapAsEnv:
          - configMapName: aihe-storage
            configMapNameParameter:
              runtimeValue:
                constant: aihe-storage
            keyToEnv:
            - configMapKey: MINIO_ENDPOINT
              envVar: MINIO_ENDPOINT
            - configMapKey: AWS_ENDPOINT_URL
              envVar: AWS_ENDPOINT_URL
            - configMapKey: AWS_REGION
              envVar: AWS_REGION
            - configMapKey: HF_ENDPOINT
              envVar: HF_ENDPOINT
            - configMapKey: AIHE_CACHE_MAX_GB
              envVar: AIHE_CACHE_MAX_GB
            optional: true
          secretAsEnv:
          - keyToEnv:
            - envVar: MINIO_ACCESS_KEY
              secretKey: MINIO_ACCESS_KEY
            - envVar: MINIO_SECRET_KEY
              secretKey: MINIO_SECRET_KEY
            - envVar: AWS_ACCESS_KEY_ID
              secretKey: AWS_ACCESS_KEY_ID
            - envVar: AWS_SECRET_ACCESS_KEY
              secretKey: AWS_SECRET_ACCESS_KEY
            - envVar: HF_TOKEN
              secretKey: HF_TOKEN
            optional: true
            secretName: aihe-storage
            secretNameParameter:
              runtimeValue:
                constant: aihe-storage
        exec-prepare-labels:
          configMapAsEnv:
          - configMapName: aihe-storage
            configMapNameParameter:
              runtimeValue:
                constant: aihe-storage
            keyToEnv:
            - configMapKey: MINIO_ENDPOINT
              envVar: MINIO_ENDPOINT
            - configMapKey: AWS_ENDPOINT_URL
              envVar: AWS_ENDPOINT_URL
            - configMapKey: AWS_REGION
              envVar: AWS_REGION
            - configMapKey: HF_ENDPOINT
              envVar: HF_ENDPOINT
            - configMapKey: AIHE_CACHE_MAX_GB
              envVar: AIHE_CACHE_MAX_GB
            optional: true
          secretAsEnv:
          - keyToEnv:
            - envVar: MINIO_ACCESS_KEY
              secretKey: MINIO_ACCESS_KEY
            - envVar: MINIO_SECRET_KEY
              secretKey: MINIO_SECRET_KEY
            - envVar: AWS_ACCESS_KEY_ID
              secretKey: AWS_ACCESS_KEY_ID
            - envVar: AWS_SECRET_ACCESS_KEY
              secretKey: AWS_SECRET_ACCESS_KEY
            - envVar: HF_TOKEN
              secretKey: HF_TOKEN
            optional: true
            secretName: aihe-storage
            secretNameParameter:
              runtimeValue:
                constant: aihe-storage
        exec-preprocess:
          configMapAsEnv:
          - configMapName: aihe-storage
            configMapNameParameter:
              runtimeValue:
                constant: aihe-storage
            keyToEnv:
            - configMapKey: MINIO_ENDPOINT
              envVar: MINIO_ENDPOINT
            - configMapKey: AWS_ENDPOINT_URL
              envVar: AWS_ENDPOINT_URL
            - configMapKey: AWS_REGION
              envVar: AWS_REGION
            - configMapKey: HF_ENDPOINT
              envVar: HF_ENDPOINT
            - configMapKey: AIHE_CACHE_MAX_GB
              envVar: AIHE_CACHE_MAX_GB
            optional: true
          secretAsEnv:
          - keyToEnv:
            - envVar: MINIO_ACCESS_KEY
              secretKey: MINIO_ACCESS_KEY
            - envVar: MINIO_SECRET_KEY
              secretKey: MINIO_SECRET_KEY
            - envVar: AWS_ACCESS_KEY_ID
              secretKey: AWS_ACCESS_KEY_ID
            - envVar: AWS_SECRET_ACCESS_KEY
              secretKey: AWS_SECRET_ACCESS_KEY
            - envVar: HF_TOKEN
              secretKey: HF_TOKEN
            optional: true
            secretName: aihe-storage
            secretNameParameter:
              runtimeValue:
                constant: aihe-storage
        exec-tabulate:
          configMapAsEnv:
          - configMapName: aihe-storage
            configMapNameParameter:
              runtimeValue:
                constant: aihe-storage
            keyToEnv:
            - configMapKey: MINIO_ENDPOINT
              envVar: MINIO_ENDPOINT
            - configMapKey: AWS_ENDPOINT_URL
              envVar: AWS_ENDPOINT_URL
            - configMapKey: AWS_REGION
              envVar: AWS_REGION
            - configMapKey: HF_ENDPOINT
              envVar: HF_ENDPOINT
            - configMapKey: AIHE_CACHE_MAX_GB
              envVar: AIHE_CACHE_MAX_GB
            optional: true
          secretAsEnv:
          - keyToEnv:
            - envVar: MINIO_ACCESS_KEY
              secretKey: MINIO_ACCESS_KEY
            - envVar: MINIO_SECRET_KEY
              secretKey: MINIO_SECRET_KEY
            - envVar: AWS_ACCESS_KEY_ID
              secretKey: AWS_ACCESS_KEY_ID
            - envVar: AWS_SECRET_ACCESS_KEY
              secretKey: AWS_SECRET_ACCESS_KEY
            - envVar: HF_TOKEN
              secretKey: HF_TOKEN
            optional: true
            secretName: aihe-storage
            secretNameParameter:
              runtimeValue:
                constant: aihe-storage
        exec-train-fasttext:
          configMapAsEnv:
          - configMapName: aihe-storage
            configMapNameParameter:
              runtimeValue:
                constant: aihe-storage
            keyToEnv:
            - configMapKey: MINIO_ENDPOINT
              envVar: MINIO_ENDPOINT
            - configMapKey: AWS_ENDPOINT_URL
              envVar: AWS_ENDPOINT_URL
            - configMapKey: AWS_REGION
              envVar: AWS_REGION
            - configMapKey: HF_ENDPOINT
              envVar: HF_ENDPOINT
            - configMapKey: AIHE_CACHE_MAX_GB
              envVar: AIHE_CACHE_MAX_GB
            optional: true
          secretAsEnv:
          - keyToEnv:
            - envVar: MINIO_ACCESS_KEY
              secretKey: MINIO_ACCESS_KEY
            - envVar: MINIO_SECRET_KEY
              secretKey: MINIO_SECRET_KEY
            - envVar: AWS_ACCESS_KEY_ID
              secretKey: AWS_ACCESS_KEY_ID
            - envVar: AWS_SECRET_ACCESS_KEY
              secretKey: AWS_SECRET_ACCESS_KEY
            - envVar: HF_TOKEN
              secretKey: HF_TOKEN
            optional: true
            secretName: aihe-storage
            secretNameParameter:
              runtimeValue:
                constant: aihe-storage
        exec-try-clusterers:
          configMapAsEnv:
          - configMapName: aihe-storage
            configMapNameParameter:
              runtimeValue:
                constant: aihe-storage
            keyToEnv:
            - configMapKey: MINIO_ENDPOINT
              envVar: MINIO_ENDPOINT
            - configMapKey: AWS_ENDPOINT_URL
              envVar: AWS_ENDPOINT_URL
            - configMapKey: AWS_REGION
              envVar: AWS_REGION
            - configMapKey: HF_ENDPOINT
              envVar: HF_ENDPOINT
            - configMapKey: AIHE_CACHE_MAX_GB
              envVar: AIHE_CACHE_MAX_GB
            optional: true
          secretAsEnv:
          - keyToEnv:
            - envVar: MINIO_ACCESS_KEY
              secretKey: MINIO_ACCESS_KEY
            - envVar: MINIO_SECRET_KEY
              secretKey: MINIO_SECRET_KEY
            - envVar: AWS_ACCESS_KEY_ID
              secretKey: AWS_ACCESS_KEY_ID
            - envVar: AWS_SECRET_ACCESS_KEY
              secretKey: AWS_SECRET_ACCESS_KEY
            - envVar: HF_TOKEN
              secretKey: HF_TOKEN
            optional: true
            secretName: aihe-storage
            secretNameParameter:
              runtimeValue:
                constant: aihe-storage
        exec-try-extractors:
          configMapAsEnv:
          - configMapName: aihe-storage
            configMapNameParameter:
              runtimeValue:
                constant: aihe-storage
            keyToEnv:
            - configMapKey: MINIO_ENDPOINT
              envVar: MINIO_ENDPOINT
            - configMapKey: AWS_ENDPOINT_URL
              envVar: AWS_ENDPOINT_URL
            - configMapKey: AWS_REGION
              envVar: AWS_REGION
            - configMapKey: HF_ENDPOINT
              envVar: HF_ENDPOINT
            - configMapKey: AIHE_CACHE_MAX_GB
              envVar: AIHE_CACHE_MAX_GB
            optional: true
          nodeSelector:
            nodeSelectorJson:
              componentInputParameter: pipelinechannel--node_selector
          secretAsEnv:
          - keyToEnv:
            - envVar: MINIO_ACCESS_KEY
              secretKey: MINIO_ACCESS_KEY
            - envVar: MINIO_SECRET_KEY
              secretKey: MINIO_SECRET_KEY
            - envVar: AWS_ACCESS_KEY_ID
              secretKey: AWS_ACCESS_KEY_ID
            - envVar: AWS_SECRET_ACCESS_KEY
              secretKey: AWS_SECRET_ACCESS_KEY
            - envVar: HF_TOKEN
              secretKey: HF_TOKEN
            optional: true
            secretName: aihe-storage
            secretNameParameter:
              runtimeValue:
                constant: aihe-storage
          tolerations:
          - tolerationJson:
              componentInputParameter: pipelinechannel--tolerations
        exec-word-classes:
          configMapAsEnv:
          - configMapName: aihe-storage
            configMapNameParameter:
              runtimeValue:
                constant: aihe-storage
            keyToEnv:
            - configMapKey: MINIO_ENDPOINT
              envVar: MINIO_ENDPOINT
            - configMapKey: AWS_ENDPOINT_URL
              envVar: AWS_ENDPOINT_URL
            - configMapKey: AWS_REGION
              envVar: AWS_REGION
            - configMapKey: HF_ENDPOINT
              envVar: HF_ENDPOINT
            - configMapKey: AIHE_CACHE_MAX_GB
              envVar: AIHE_CACHE_MAX_GB
            optional: true
          secretAsEnv:
          - keyToEnv:
            - envVar: MINIO_ACCESS_KEY
              secretKey: MINIO_ACCESS_KEY
            - envVar: MINIO_SECRET_KEY
              secretKey: MINIO_SECRET_KEY
            - envVar: AWS_ACCESS_KEY_ID
              secretKey: AWS_ACCESS_KEY_ID
            - envVar: AWS_SECRET_ACCESS_KEY
              secretKey: AWS_SECRET_ACCESS_KEY
            - envVar: HF_TOKEN
              secretKey: HF_TOKEN
            optional: true
            secretName: aihe-storage
            secretNameParameter:
              runtimeValue:
                constant: aihe-storage
