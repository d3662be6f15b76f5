# PIPELINE DEFINITION
# Name: aihe-paper-perceptron
# Description: The paper pipeline with Agerri & Rigau's perceptron on word classes. It needs no torch and no GPU.
# Inputs:
#    cache: str [Default: '']
#    clusterer: str [Default: 'glossary']
#    columns: dict [Default: {}]
#    crawl: list [Default: []]
#    crawl_folder: str [Default: '']
#    crawl_options: dict [Default: {}]
#    dictionaries: list [Default: []]
#    epochs: int [Default: 0.0]
#    fit_on: str [Default: 'extracted']
#    labels: list [Default: []]
#    languages: list [Default: []]
#    lexicons: list [Default: []]
#    merge: bool [Default: False]
#    out: str [Default: '']
#    previous: str [Default: '']
#    publish: bool [Default: True]
#    reviews: list [Default: []]
#    seed: int [Default: 0.0]
#    starter: bool [Default: True]
#    tagger: str [Default: 'perceptron']
#    test: list [Default: []]
#    tolerance: float [Default: 1.0]
#    topics: int [Default: 0.0]
#    vectors: list [Default: []]
# Outputs:
#    confusion: system.ClassificationMetrics
#    metrics: system.Metrics
#    model: system.Model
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
  comp-assemble:
    executorLabel: exec-assemble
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
        trained:
          artifactType:
            schemaTitle: system.Model
            schemaVersion: 0.0.1
          description: The output of the train-tagger stage.
          isArtifactList: true
    outputDefinitions:
      artifacts:
        extractor:
          artifactType:
            schemaTitle: system.Model
            schemaVersion: 0.0.1
  comp-bundle:
    executorLabel: exec-bundle
    inputDefinitions:
      artifacts:
        clusters:
          artifactType:
            schemaTitle: system.Model
            schemaVersion: 0.0.1
          description: The output of the cluster stage.
        extractor:
          artifactType:
            schemaTitle: system.Model
            schemaVersion: 0.0.1
          description: The output of the train-extractor or assemble stage.
        scores:
          artifactType:
            schemaTitle: system.Dataset
            schemaVersion: 0.0.1
          description: The output of the evaluate stage.
    outputDefinitions:
      artifacts:
        bundled:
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
  comp-cluster:
    executorLabel: exec-cluster
    inputDefinitions:
      artifacts:
        aligned:
          artifactType:
            schemaTitle: system.Model
            schemaVersion: 0.0.1
          description: The output of the align stage.
          isOptional: true
        embedded:
          artifactType:
            schemaTitle: system.Model
            schemaVersion: 0.0.1
          description: The output of the train-fasttext stage.
          isArtifactList: true
          isOptional: true
        extractor:
          artifactType:
            schemaTitle: system.Model
            schemaVersion: 0.0.1
          description: The output of the train-extractor or assemble stage.
        fetched:
          artifactType:
            schemaTitle: system.Model
            schemaVersion: 0.0.1
          description: The output of the fetch-model stage.
          isOptional: true
        mentions:
          artifactType:
            schemaTitle: system.Dataset
            schemaVersion: 0.0.1
          description: The output of the extract stage.
        splits:
          artifactType:
            schemaTitle: system.Dataset
            schemaVersion: 0.0.1
          description: The output of the prepare-labels stage.
          isOptional: true
      parameters:
        cache:
          defaultValue: ''
          description: The directory or bucket URI that stores finished stages. `aihe
            run` defaults to AIHE_CACHE_DIR, else the user cache directory. Elsewhere
            the default is no cache.
          isOptional: true
          parameterType: STRING
        clusterer:
          defaultValue: glossary
          description: 'What groups the terms: kmeans, affinity or abae on word vectors,
            or glossary.'
          isOptional: true
          parameterType: STRING
        fit_on:
          defaultValue: extracted
          description: 'The terms that the clusters are fitted on: the most frequent
            extracted ones, or the labelled ones.'
          isOptional: true
          parameterType: STRING
        merge:
          defaultValue: false
          description: Cluster each language alone and merge by dictionary, in place
            of clustering the aligned vectors together.
          isOptional: true
          parameterType: BOOLEAN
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
        clusters:
          artifactType:
            schemaTitle: system.Model
            schemaVersion: 0.0.1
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
  comp-evaluate:
    executorLabel: exec-evaluate
    inputDefinitions:
      artifacts:
        clusters:
          artifactType:
            schemaTitle: system.Model
            schemaVersion: 0.0.1
          description: The output of the cluster stage.
        extractor:
          artifactType:
            schemaTitle: system.Model
            schemaVersion: 0.0.1
          description: The output of the train-extractor or assemble stage.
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
    outputDefinitions:
      artifacts:
        confusion:
          artifactType:
            schemaTitle: system.ClassificationMetrics
            schemaVersion: 0.0.1
        metrics:
          artifactType:
            schemaTitle: system.Metrics
            schemaVersion: 0.0.1
        scores:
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
  comp-fetch-model:
    executorLabel: exec-fetch-model
    inputDefinitions:
      parameters:
        cache:
          defaultValue: ''
          description: The directory or bucket URI that stores finished stages. `aihe
            run` defaults to AIHE_CACHE_DIR, else the user cache directory. Elsewhere
            the default is no cache.
          isOptional: true
          parameterType: STRING
        model:
          description: A model directory, or a model store for its current model.
          parameterType: STRING
        publish:
          defaultValue: false
          description: Make a new model that passes the gate current in the store,
            which may then start empty. `aihe run` defaults to false, and a cluster
            run to true.
          isOptional: true
          parameterType: BOOLEAN
    outputDefinitions:
      artifacts:
        fetched:
          artifactType:
            schemaTitle: system.Model
            schemaVersion: 0.0.1
      parameters:
        Output:
          parameterType: STRING
  comp-for-loop-1:
    dag:
      outputs:
        artifacts:
          pipelinechannel--train-fasttext-embedded:
            artifactSelectors:
            - outputArtifactKey: embedded
              producerSubtask: train-fasttext
          pipelinechannel--train-tagger-trained:
            artifactSelectors:
            - outputArtifactKey: trained
              producerSubtask: train-tagger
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
        train-tagger:
          cachingOptions: {}
          componentRef:
            name: comp-train-tagger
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
              cache:
                componentInputParameter: pipelinechannel--cache
              epochs:
                componentInputParameter: pipelinechannel--epochs
              seed:
                componentInputParameter: pipelinechannel--seed
              tagger:
                componentInputParameter: pipelinechannel--tagger
          retryPolicy:
            backoffDuration: 30s
            backoffFactor: 2.0
            backoffMaxDuration: 31536000s
            maxRetryCount: 2
            policy: POLICY_ALWAYS
          taskInfo:
            name: train-tagger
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
        pipelinechannel--lexicons:
          parameterType: LIST
        pipelinechannel--seed:
          parameterType: NUMBER_INTEGER
        pipelinechannel--tagger:
          parameterType: STRING
        pipelinechannel--vectors:
          parameterType: LIST
    outputDefinitions:
      artifacts:
        pipelinechannel--train-fasttext-embedded:
          artifactType:
            schemaTitle: system.Model
            schemaVersion: 0.0.1
          isArtifactList: true
        pipelinechannel--train-tagger-trained:
          artifactType:
            schemaTitle: system.Model
            schemaVersion: 0.0.1
          isArtifactList: true
  comp-gate:
    executorLabel: exec-gate
    inputDefinitions:
      artifacts:
        bundled:
          artifactType:
            schemaTitle: system.Model
            schemaVersion: 0.0.1
          description: The output of the bundle stage.
        fetched:
          artifactType:
            schemaTitle: system.Model
            schemaVersion: 0.0.1
          description: The output of the fetch-model stage.
        splits:
          artifactType:
            schemaTitle: system.Dataset
            schemaVersion: 0.0.1
          description: The output of the prepare-labels stage.
      parameters:
        languages:
          defaultValue: []
          description: The languages that the run is limited to (ISO 639-1 codes).
            Empty for all.
          isOptional: true
          parameterType: LIST
        tolerance:
          defaultValue: 1.0
          description: The points of F1 that a new model may lose and still pass.
          isOptional: true
          parameterType: NUMBER_DOUBLE
    outputDefinitions:
      artifacts:
        changes:
          artifactType:
            schemaTitle: system.Metrics
            schemaVersion: 0.0.1
        summary:
          artifactType:
            schemaTitle: system.Markdown
            schemaVersion: 0.0.1
        verdict:
          artifactType:
            schemaTitle: system.Dataset
            schemaVersion: 0.0.1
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
  comp-publish:
    executorLabel: exec-publish
    inputDefinitions:
      artifacts:
        bundled:
          artifactType:
            schemaTitle: system.Model
            schemaVersion: 0.0.1
          description: The output of the bundle stage.
        fetched:
          artifactType:
            schemaTitle: system.Model
            schemaVersion: 0.0.1
          description: The output of the fetch-model stage.
        verdict:
          artifactType:
            schemaTitle: system.Dataset
            schemaVersion: 0.0.1
          description: The output of the gate stage.
      parameters:
        publish:
          defaultValue: true
          description: Make a new model that passes the gate current in the store,
            which may then start empty. `aihe run` defaults to false, and a cluster
            run to true.
          isOptional: true
          parameterType: BOOLEAN
  comp-report:
    executorLabel: exec-report
    inputDefinitions:
      artifacts:
        clusters:
          artifactType:
            schemaTitle: system.Model
            schemaVersion: 0.0.1
          description: The output of the cluster stage.
        corpus:
          artifactType:
            schemaTitle: system.Dataset
            schemaVersion: 0.0.1
          description: The output of the preprocess stage.
        scores:
          artifactType:
            schemaTitle: system.Dataset
            schemaVersion: 0.0.1
          description: The output of the evaluate stage.
        splits:
          artifactType:
            schemaTitle: system.Dataset
            schemaVersion: 0.0.1
          description: The output of the prepare-labels stage.
        verdict:
          artifactType:
            schemaTitle: system.Dataset
            schemaVersion: 0.0.1
          description: The output of the gate stage.
          isOptional: true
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
        image: localhost/aihe-align-perceptron:0.1.0
        resources:
          cpuRequest: 2.0
          memoryRequest: 4.294967296
          resourceCpuRequest: '2'
          resourceMemoryRequest: 4Gi
    exec-assemble:
      container:
        args:
        - --executor_input
        - '{{$}}'
        - --function_to_execute
        - assemble
        - --disable_artifact_previews
        command:
        - sh
        - -ec
        - 'program_path=$(mktemp -d)


          printf "%s" "$0" > "$program_path/ephemeral_component.py"

          _KFP_RUNTIME=true python3 -m kfp.dsl.executor_main                         --component_module_path                         "$program_path/ephemeral_component.py"                         "$@"

          '
        - "\nimport kfp\nfrom kfp import dsl\nfrom kfp.dsl import *\nfrom typing import\
          \ *\n\ndef assemble(\n    *,\n    trained: Input[list[Model]],\n    embedded:\
          \ Input[list[Model]],\n    aligned: Input[Model],\n    splits: Input[Dataset],\n\
          \    extractor: Output[Model],\n) -> None:\n    from aihe.stages.monolingual\
          \ import assemble as run\n\n    run(\n        trained=[artifact.path for\
          \ artifact in trained],\n        embedded=[artifact.path for artifact in\
          \ embedded],\n        aligned=aligned.path,\n        splits=splits.path,\n\
          \        out=extractor.path,\n    )\n\n"
        image: localhost/aihe-assemble:0.1.0
        resources:
          cpuRequest: 0.25
          memoryRequest: 0.536870912
          resourceCpuRequest: 250m
          resourceMemoryRequest: 512Mi
    exec-bundle:
      container:
        args:
        - --executor_input
        - '{{$}}'
        - --function_to_execute
        - bundle
        - --disable_artifact_previews
        command:
        - sh
        - -ec
        - 'program_path=$(mktemp -d)


          printf "%s" "$0" > "$program_path/ephemeral_component.py"

          _KFP_RUNTIME=true python3 -m kfp.dsl.executor_main                         --component_module_path                         "$program_path/ephemeral_component.py"                         "$@"

          '
        - "\nimport kfp\nfrom kfp import dsl\nfrom kfp.dsl import *\nfrom typing import\
          \ *\n\ndef bundle(*, extractor: Input[Model], clusters: Input[Model], scores:\
          \ Input[Dataset], bundled: Output[Model]) -> None:\n    from aihe.stages.results\
          \ import bundle as run\n\n    run(extractor=extractor.path, clusters=clusters.path,\
          \ scores=scores.path, out=bundled.path)\n\n"
        image: localhost/aihe-bundle:0.1.0
        resources:
          cpuRequest: 0.25
          memoryRequest: 0.536870912
          resourceCpuRequest: 250m
          resourceMemoryRequest: 512Mi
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
    exec-cluster:
      container:
        args:
        - --executor_input
        - '{{$}}'
        - --function_to_execute
        - cluster
        - --disable_artifact_previews
        command:
        - sh
        - -ec
        - 'program_path=$(mktemp -d)


          printf "%s" "$0" > "$program_path/ephemeral_component.py"

          _KFP_RUNTIME=true python3 -m kfp.dsl.executor_main                         --component_module_path                         "$program_path/ephemeral_component.py"                         "$@"

          '
        - "\nimport kfp\nfrom kfp import dsl\nfrom kfp.dsl import *\nfrom typing import\
          \ *\n\ndef cluster(\n    *,\n    mentions: Input[Dataset],\n    extractor:\
          \ Input[Model],\n    fetched: Input[Model] = None,\n    splits: Input[Dataset]\
          \ = None,\n    aligned: Input[Model] = None,\n    embedded: Input[list[Model]]\
          \ = None,\n    topics: int,\n    seed: int,\n    clusterer: str,\n    fit_on:\
          \ str,\n    merge: bool,\n    cache: str,\n    clusters: Output[Model],\n\
          ) -> None:\n    from aihe.stages.mentions import cluster as run\n\n    run(\n\
          \        mentions=mentions.path,\n        extractor=extractor.path,\n  \
          \      fetched=fetched.path if fetched else \"\",\n        splits=splits.path\
          \ if splits else \"\",\n        aligned=aligned.path if aligned else \"\"\
          ,\n        embedded=[artifact.path for artifact in embedded or ()],\n  \
          \      topics=topics,\n        seed=seed,\n        clusterer=clusterer,\n\
          \        fit_on=fit_on,\n        merge=merge,\n        cache=cache,\n  \
          \      out=clusters.path,\n    )\n\n"
        image: localhost/aihe-cluster:0.1.0
        resources:
          cpuRequest: 2.0
          memoryRequest: 2.147483648
          resourceCpuRequest: '2'
          resourceMemoryRequest: 2Gi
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
    exec-evaluate:
      container:
        args:
        - --executor_input
        - '{{$}}'
        - --function_to_execute
        - evaluate
        - --disable_artifact_previews
        command:
        - sh
        - -ec
        - 'program_path=$(mktemp -d)


          printf "%s" "$0" > "$program_path/ephemeral_component.py"

          _KFP_RUNTIME=true python3 -m kfp.dsl.executor_main                         --component_module_path                         "$program_path/ephemeral_component.py"                         "$@"

          '
        - "\nimport kfp\nfrom kfp import dsl\nfrom kfp.dsl import *\nfrom typing import\
          \ *\n\ndef evaluate(\n    *,\n    splits: Input[Dataset],\n    extractor:\
          \ Input[Model],\n    clusters: Input[Model],\n    cache: str,\n    scores:\
          \ Output[Dataset],\n    metrics: Output[Metrics],\n    confusion: Output[ClassificationMetrics],\n\
          ) -> None:\n    from aihe.kubeflow.views import show_scores\n    from aihe.stages.results\
          \ import evaluate as run\n\n    run(splits=splits.path, extractor=extractor.path,\
          \ clusters=clusters.path, cache=cache, out=scores.path)\n    show_scores(scores.path,\
          \ metrics, confusion)\n\n"
        image: localhost/aihe-evaluate:0.1.0
        resources:
          cpuRequest: 2.0
          memoryRequest: 2.147483648
          resourceCpuRequest: '2'
          resourceMemoryRequest: 2Gi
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
        resources:
          cpuRequest: 2.0
          memoryRequest: 2.147483648
          resourceCpuRequest: '2'
          resourceMemoryRequest: 2Gi
    exec-fetch-model:
      container:
        args:
        - --executor_input
        - '{{$}}'
        - --function_to_execute
        - fetch_model
        - --disable_artifact_previews
        command:
        - sh
        - -ec
        - 'program_path=$(mktemp -d)


          printf "%s" "$0" > "$program_path/ephemeral_component.py"

          _KFP_RUNTIME=true python3 -m kfp.dsl.executor_main                         --component_module_path                         "$program_path/ephemeral_component.py"                         "$@"

          '
        - "\nimport kfp\nfrom kfp import dsl\nfrom kfp.dsl import *\nfrom typing import\
          \ *\n\ndef fetch_model(*, model: str, publish: bool, cache: str, fetched:\
          \ Output[Model]) -> str:\n    from aihe.stages.promotion import fetch_model\
          \ as run\n\n    return run(model=model, publish=publish, cache=cache, out=fetched.path)\n\
          \n"
        image: localhost/aihe-fetch-model:0.1.0
        resources:
          cpuRequest: 0.25
          memoryRequest: 0.536870912
          resourceCpuRequest: 250m
          resourceMemoryRequest: 512Mi
    exec-gate:
      container:
        args:
        - --executor_input
        - '{{$}}'
        - --function_to_execute
        - gate
        - --disable_artifact_previews
        command:
        - sh
        - -ec
        - 'program_path=$(mktemp -d)


          printf "%s" "$0" > "$program_path/ephemeral_component.py"

          _KFP_RUNTIME=true python3 -m kfp.dsl.executor_main                         --component_module_path                         "$program_path/ephemeral_component.py"                         "$@"

          '
        - "\nimport kfp\nfrom kfp import dsl\nfrom kfp.dsl import *\nfrom typing import\
          \ *\n\ndef gate(\n    *,\n    bundled: Input[Model],\n    fetched: Input[Model],\n\
          \    splits: Input[Dataset],\n    tolerance: float,\n    languages: list[str],\n\
          \    verdict: Output[Dataset],\n    changes: Output[Metrics],\n    summary:\
          \ Output[Markdown],\n) -> None:\n    from aihe.kubeflow.views import show_verdict\n\
          \    from aihe.stages.promotion import gate as run\n\n    run(\n       \
          \ bundled=bundled.path,\n        fetched=fetched.path,\n        splits=splits.path,\n\
          \        tolerance=tolerance,\n        languages=languages,\n        out=verdict.path,\n\
          \    )\n    show_verdict(verdict.path, changes, summary)\n\n"
        image: localhost/aihe-gate:0.1.0
        resources:
          cpuRequest: 2.0
          memoryRequest: 2.147483648
          resourceCpuRequest: '2'
          resourceMemoryRequest: 2Gi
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
    exec-publish:
      container:
        args:
        - --executor_input
        - '{{$}}'
        - --function_to_execute
        - publish
        - --disable_artifact_previews
        command:
        - sh
        - -ec
        - 'program_path=$(mktemp -d)


          printf "%s" "$0" > "$program_path/ephemeral_component.py"

          _KFP_RUNTIME=true python3 -m kfp.dsl.executor_main                         --component_module_path                         "$program_path/ephemeral_component.py"                         "$@"

          '
        - "\nimport kfp\nfrom kfp import dsl\nfrom kfp.dsl import *\nfrom typing import\
          \ *\n\ndef publish(*, bundled: Input[Model], verdict: Input[Dataset], fetched:\
          \ Input[Model], publish: bool) -> None:\n    from aihe.stages.promotion\
          \ import publish as run\n\n    run(bundled=bundled.path, verdict=verdict.path,\
          \ fetched=fetched.path, publish=publish)\n\n"
        image: localhost/aihe-publish:0.1.0
        resources:
          cpuRequest: 0.25
          memoryRequest: 0.536870912
          resourceCpuRequest: 250m
          resourceMemoryRequest: 512Mi
    exec-report:
      container:
        args:
        - --executor_input
        - '{{$}}'
        - --function_to_execute
        - report
        - --disable_artifact_previews
        command:
        - sh
        - -ec
        - 'program_path=$(mktemp -d)


          printf "%s" "$0" > "$program_path/ephemeral_component.py"

          _KFP_RUNTIME=true python3 -m kfp.dsl.executor_main                         --component_module_path                         "$program_path/ephemeral_component.py"                         "$@"

          '
        - "\nimport kfp\nfrom kfp import dsl\nfrom kfp.dsl import *\nfrom typing import\
          \ *\n\ndef report(\n    *,\n    corpus: Input[Dataset],\n    splits: Input[Dataset],\n\
          \    clusters: Input[Model],\n    scores: Input[Dataset],\n    verdict:\
          \ Input[Dataset] = None,\n    result: Output[Dataset],\n    page: Output[HTML],\n\
          ) -> None:\n    from aihe.kubeflow.views import show_page\n    from aihe.stages.results\
          \ import report as run\n\n    run(\n        corpus=corpus.path,\n      \
          \  splits=splits.path,\n        clusters=clusters.path,\n        scores=scores.path,\n\
          \        verdict=verdict.path if verdict else \"\",\n        out=result.path,\n\
          \    )\n    show_page(result.path, page)\n\n"
        image: localhost/aihe-report:0.1.0
        resources:
          cpuRequest: 1.0
          memoryRequest: 1.073741824
          resourceCpuRequest: '1'
          resourceMemoryRequest: 1Gi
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
        image: localhost/aihe-train-tagger-perceptron:0.1.0
        resources:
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
  description: The paper pipeline with Agerri & Rigau's perceptron on word classes.
    It needs no torch and no GPU.
  name: aihe-paper-perceptron
root:
  dag:
    outputs:
      artifacts:
        confusion:
          artifactSelectors:
          - outputArtifactKey: confusion
            producerSubtask: evaluate
        metrics:
          artifactSelectors:
          - outputArtifactKey: metrics
            producerSubtask: evaluate
        model:
          artifactSelectors:
          - outputArtifactKey: bundled
            producerSubtask: bundle
        page:
          artifactSelectors:
          - outputArtifactKey: page
            producerSubtask: report
        result:
          artifactSelectors:
          - outputArtifactKey: result
            producerSubtask: report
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
            alignment:
              runtimeValue:
                constant: procrustes
            cache:
              componentInputParameter: cache
            dictionaries:
              componentInputParameter: dictionaries
        retryPolicy:
          backoffDuration: 30s
          backoffFactor: 2.0
          backoffMaxDuration: 31536000s
          maxRetryCount: 2
          policy: POLICY_ALWAYS
        taskInfo:
          name: align
      assemble:
        cachingOptions: {}
        componentRef:
          name: comp-assemble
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
            trained:
              taskOutputArtifact:
                outputArtifactKey: pipelinechannel--train-tagger-trained
                producerTask: for-loop-1
        retryPolicy:
          backoffDuration: 30s
          backoffFactor: 2.0
          backoffMaxDuration: 31536000s
          maxRetryCount: 2
          policy: POLICY_ALWAYS
        taskInfo:
          name: assemble
      bundle:
        cachingOptions: {}
        componentRef:
          name: comp-bundle
        dependentTasks:
        - assemble
        - cluster
        - evaluate
        inputs:
          artifacts:
            clusters:
              taskOutputArtifact:
                outputArtifactKey: clusters
                producerTask: cluster
            extractor:
              taskOutputArtifact:
                outputArtifactKey: extractor
                producerTask: assemble
            scores:
              taskOutputArtifact:
                outputArtifactKey: scores
                producerTask: evaluate
        retryPolicy:
          backoffDuration: 30s
          backoffFactor: 2.0
          backoffMaxDuration: 31536000s
          maxRetryCount: 2
          policy: POLICY_ALWAYS
        taskInfo:
          name: bundle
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
              componentInputParameter: tagger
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
      cluster:
        cachingOptions: {}
        componentRef:
          name: comp-cluster
        dependentTasks:
        - align
        - assemble
        - extract
        - fetch-model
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
            extractor:
              taskOutputArtifact:
                outputArtifactKey: extractor
                producerTask: assemble
            fetched:
              taskOutputArtifact:
                outputArtifactKey: fetched
                producerTask: fetch-model
            mentions:
              taskOutputArtifact:
                outputArtifactKey: mentions
                producerTask: extract
            splits:
              taskOutputArtifact:
                outputArtifactKey: splits
                producerTask: prepare-labels
          parameters:
            cache:
              componentInputParameter: cache
            clusterer:
              componentInputParameter: clusterer
            fit_on:
              componentInputParameter: fit_on
            merge:
              componentInputParameter: merge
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
          name: cluster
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
      evaluate:
        cachingOptions: {}
        componentRef:
          name: comp-evaluate
        dependentTasks:
        - assemble
        - cluster
        - prepare-labels
        inputs:
          artifacts:
            clusters:
              taskOutputArtifact:
                outputArtifactKey: clusters
                producerTask: cluster
            extractor:
              taskOutputArtifact:
                outputArtifactKey: extractor
                producerTask: assemble
            splits:
              taskOutputArtifact:
                outputArtifactKey: splits
                producerTask: prepare-labels
          parameters:
            cache:
              componentInputParameter: cache
        retryPolicy:
          backoffDuration: 30s
          backoffFactor: 2.0
          backoffMaxDuration: 31536000s
          maxRetryCount: 2
          policy: POLICY_ALWAYS
        taskInfo:
          name: evaluate
      export:
        cachingOptions: {}
        componentRef:
          name: comp-export
        dependentTasks:
        - bundle
        - fetch-model
        - report
        inputs:
          artifacts:
            bundled:
              taskOutputArtifact:
                outputArtifactKey: bundled
                producerTask: bundle
            fetched:
              taskOutputArtifact:
                outputArtifactKey: fetched
                producerTask: fetch-model
            result:
              taskOutputArtifact:
                outputArtifactKey: result
                producerTask: report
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
      extract:
        cachingOptions: {}
        componentRef:
          name: comp-extract
        dependentTasks:
        - assemble
        - preprocess
        inputs:
          artifacts:
            corpus:
              taskOutputArtifact:
                outputArtifactKey: corpus
                producerTask: preprocess
            extractor:
              taskOutputArtifact:
                outputArtifactKey: extractor
                producerTask: assemble
          parameters:
            cache:
              componentInputParameter: cache
        retryPolicy:
          backoffDuration: 30s
          backoffFactor: 2.0
          backoffMaxDuration: 31536000s
          maxRetryCount: 2
          policy: POLICY_ALWAYS
        taskInfo:
          name: extract
      fetch-model:
        cachingOptions: {}
        componentRef:
          name: comp-fetch-model
        inputs:
          parameters:
            cache:
              componentInputParameter: cache
            model:
              componentInputParameter: previous
            publish:
              componentInputParameter: publish
        retryPolicy:
          backoffDuration: 30s
          backoffFactor: 2.0
          backoffMaxDuration: 31536000s
          maxRetryCount: 2
          policy: POLICY_ALWAYS
        taskInfo:
          name: fetch-model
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
            pipelinechannel--lexicons:
              componentInputParameter: lexicons
            pipelinechannel--seed:
              componentInputParameter: seed
            pipelinechannel--tagger:
              componentInputParameter: tagger
            pipelinechannel--vectors:
              componentInputParameter: vectors
        parameterIterator:
          itemInput: pipelinechannel--choose-languages-Output-loop-item
          items:
            inputParameter: pipelinechannel--choose-languages-Output
        taskInfo:
          name: for-loop-1
      gate:
        cachingOptions: {}
        componentRef:
          name: comp-gate
        dependentTasks:
        - bundle
        - fetch-model
        - prepare-labels
        inputs:
          artifacts:
            bundled:
              taskOutputArtifact:
                outputArtifactKey: bundled
                producerTask: bundle
            fetched:
              taskOutputArtifact:
                outputArtifactKey: fetched
                producerTask: fetch-model
            splits:
              taskOutputArtifact:
                outputArtifactKey: splits
                producerTask: prepare-labels
          parameters:
            languages:
              componentInputParameter: languages
            tolerance:
              componentInputParameter: tolerance
        retryPolicy:
          backoffDuration: 30s
          backoffFactor: 2.0
          backoffMaxDuration: 31536000s
          maxRetryCount: 2
          policy: POLICY_ALWAYS
        taskInfo:
          name: gate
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
        dependentTasks:
        - fetch-model
        inputs:
          parameters:
            apart:
              runtimeValue:
                constant: false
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
      publish:
        cachingOptions: {}
        componentRef:
          name: comp-publish
        dependentTasks:
        - bundle
        - export
        - fetch-model
        - gate
        inputs:
          artifacts:
            bundled:
              taskOutputArtifact:
                outputArtifactKey: bundled
                producerTask: bundle
            fetched:
              taskOutputArtifact:
                outputArtifactKey: fetched
                producerTask: fetch-model
            verdict:
              taskOutputArtifact:
                outputArtifactKey: verdict
                producerTask: gate
          parameters:
            publish:
              componentInputParameter: publish
        retryPolicy:
          backoffDuration: 30s
          backoffFactor: 2.0
          backoffMaxDuration: 31536000s
          maxRetryCount: 2
          policy: POLICY_ALWAYS
        taskInfo:
          name: publish
      report:
        cachingOptions: {}
        componentRef:
          name: comp-report
        dependentTasks:
        - bundle
        - cluster
        - evaluate
        - gate
        - prepare-labels
        - preprocess
        inputs:
          artifacts:
            clusters:
              taskOutputArtifact:
                outputArtifactKey: clusters
                producerTask: cluster
            corpus:
              taskOutputArtifact:
                outputArtifactKey: corpus
                producerTask: preprocess
            scores:
              taskOutputArtifact:
                outputArtifactKey: scores
                producerTask: evaluate
            splits:
              taskOutputArtifact:
                outputArtifactKey: splits
                producerTask: prepare-labels
            verdict:
              taskOutputArtifact:
                outputArtifactKey: verdict
                producerTask: gate
        retryPolicy:
          backoffDuration: 30s
          backoffFactor: 2.0
          backoffMaxDuration: 31536000s
          maxRetryCount: 2
          policy: POLICY_ALWAYS
        taskInfo:
          name: report
  inputDefinitions:
    parameters:
      cache:
        defaultValue: ''
        description: The directory or bucket URI that stores finished stages. `aihe
          run` defaults to AIHE_CACHE_DIR, else the user cache directory. Elsewhere
          the default is no cache.
        isOptional: true
        parameterType: STRING
      clusterer:
        defaultValue: glossary
        description: 'What groups the terms: kmeans, affinity or abae on word vectors,
          or glossary.'
        isOptional: true
        parameterType: STRING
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
      fit_on:
        defaultValue: extracted
        description: 'The terms that the clusters are fitted on: the most frequent
          extracted ones, or the labelled ones.'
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
      merge:
        defaultValue: false
        description: Cluster each language alone and merge by dictionary, in place
          of clustering the aligned vectors together.
        isOptional: true
        parameterType: BOOLEAN
      out:
        defaultValue: ''
        description: The directory or bucket URI for the results.
        isOptional: true
        parameterType: STRING
      previous:
        defaultValue: ''
        description: A model or model store. The new model keeps its topic ids, and
          the gate compares the two.
        isOptional: true
        parameterType: STRING
      publish:
        defaultValue: true
        description: Make a new model that passes the gate current in the store, which
          may then start empty. `aihe run` defaults to false, and a cluster run to
          true.
        isOptional: true
        parameterType: BOOLEAN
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
      tagger:
        defaultValue: perceptron
        description: 'The extractor to train for each language, with its pipeline:
          decnn (paper), hybrid (paper), abae (paper-abae), nouns (paper), rules (paper),
          perceptron (paper-perceptron).'
        isOptional: true
        parameterType: STRING
      test:
        defaultValue: []
        description: Label files to score on, in place of a split held out from the
          labels.
        isOptional: true
        parameterType: LIST
      tolerance:
        defaultValue: 1.0
        description: The points of F1 that a new model may lose and still pass.
        isOptional: true
        parameterType: NUMBER_DOUBLE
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
      confusion:
        artifactType:
          schemaTitle: system.ClassificationMetrics
          schemaVersion: 0.0.1
      metrics:
        artifactType:
          schemaTitle: system.Metrics
          schemaVersion: 0.0.1
      model:
        artifactType:
          schemaTitle: system.Model
          schemaVersion: 0.0.1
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
        exec-assemble:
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
        exec-bundle:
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
        exec-cluster:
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
        exec-evaluate:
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
        exec-extract:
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
        exec-fetch-model:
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
        exec-gate:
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
        exec-publish:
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
        exec-report:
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
        exec-train-tagger:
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
