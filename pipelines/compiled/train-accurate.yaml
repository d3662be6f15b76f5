# PIPELINE DEFINITION
# Name: aihe-train-accurate
# Description: Train the most accurate extractor, on a large encoder, then find topics in the reviews and report on them.
# Inputs:
#    accelerator: str [Default: 'nvidia.com/gpu']
#    cache: str [Default: '']
#    columns: dict [Default: {}]
#    crawl: list [Default: []]
#    crawl_folder: str [Default: '']
#    crawl_options: dict [Default: {}]
#    encoder: str [Default: 'FacebookAI/xlm-roberta-large']
#    epochs: int [Default: 0.0]
#    gpus: str [Default: '0']
#    labels: list [Default: []]
#    languages: list [Default: []]
#    node_selector: dict [Default: {}]
#    out: str [Default: '']
#    previous: str [Default: '']
#    publish: bool [Default: True]
#    reviews: list [Default: []]
#    seed: int [Default: 0.0]
#    starter: bool [Default: True]
#    term_encoder: str [Default: 'sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2']
#    test: list [Default: []]
#    tolerance: float [Default: 1.0]
#    tolerations: list [Default: []]
#    topics: int [Default: 0.0]
# Outputs:
#    confusion: system.ClassificationMetrics
#    metrics: system.Metrics
#    model: system.Model
#    page: system.HTML
#    result: system.Dataset
components:
  comp-bundle:
    executorLabel: exec-bundle
    inputDefinitions:
      artifacts:
        clusters:
          artifactType:
            schemaTitle: system.Model
            schemaVersion: 0.0.1
          description: What the cluster stage wrote.
        extractor:
          artifactType:
            schemaTitle: system.Model
            schemaVersion: 0.0.1
          description: What the train-extractor or the assemble stage wrote.
        scores:
          artifactType:
            schemaTitle: system.Dataset
            schemaVersion: 0.0.1
          description: What the evaluate stage wrote.
    outputDefinitions:
      artifacts:
        bundled:
          artifactType:
            schemaTitle: system.Model
            schemaVersion: 0.0.1
  comp-cluster:
    executorLabel: exec-cluster
    inputDefinitions:
      artifacts:
        aligned:
          artifactType:
            schemaTitle: system.Model
            schemaVersion: 0.0.1
          description: What the align stage wrote.
          isOptional: true
        embedded:
          artifactType:
            schemaTitle: system.Model
            schemaVersion: 0.0.1
          description: What the train-fasttext stage wrote.
          isArtifactList: true
          isOptional: true
        extractor:
          artifactType:
            schemaTitle: system.Model
            schemaVersion: 0.0.1
          description: What the train-extractor or the assemble stage wrote.
        fetched:
          artifactType:
            schemaTitle: system.Model
            schemaVersion: 0.0.1
          description: What the fetch-model stage wrote.
          isOptional: true
        mentions:
          artifactType:
            schemaTitle: system.Dataset
            schemaVersion: 0.0.1
          description: What the extract stage wrote.
        splits:
          artifactType:
            schemaTitle: system.Dataset
            schemaVersion: 0.0.1
          description: What the prepare-labels stage wrote.
          isOptional: true
      parameters:
        cache:
          defaultValue: ''
          description: A folder or bucket URI in which finished stages are kept by
            content hash. Empty for none.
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
          description: 'The terms that make the clusters: the most frequent extracted
            ones, or the labelled ones.'
          isOptional: true
          parameterType: STRING
        merge:
          defaultValue: false
          description: Whether to cluster each language alone and merge by dictionary,
            and not the aligned vectors together.
          isOptional: true
          parameterType: BOOLEAN
        seed:
          defaultValue: 0.0
          description: The seed for training and clustering.
          isOptional: true
          parameterType: NUMBER_INTEGER
        topics:
          defaultValue: 0.0
          description: The most topics to find. 0 for as many as the previous model
            was asked for, or else 29.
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
          description: 'Sites to crawl first: profile names, profile files, folders
            of saved pages or WARC files.'
          parameterType: LIST
        crawl_folder:
          defaultValue: ''
          description: Where the crawl is kept, so that the next run adds to it. Empty
            to start from nothing.
          isOptional: true
          parameterType: STRING
        crawl_options:
          defaultValue: {}
          description: 'Options of `aihe crawl`, as in {"delay": 2, "contact": "you@example.org"}.'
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
          description: What the cluster stage wrote.
        extractor:
          artifactType:
            schemaTitle: system.Model
            schemaVersion: 0.0.1
          description: What the train-extractor or the assemble stage wrote.
        splits:
          artifactType:
            schemaTitle: system.Dataset
            schemaVersion: 0.0.1
          description: What the prepare-labels stage wrote.
      parameters:
        cache:
          defaultValue: ''
          description: A folder or bucket URI in which finished stages are kept by
            content hash. Empty for none.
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
          description: What the bundle stage wrote.
          isOptional: true
        fetched:
          artifactType:
            schemaTitle: system.Model
            schemaVersion: 0.0.1
          description: What the fetch-model stage wrote.
          isOptional: true
        result:
          artifactType:
            schemaTitle: system.Dataset
            schemaVersion: 0.0.1
          description: What the report stage wrote.
      parameters:
        out:
          description: The folder or bucket URI to write to.
          parameterType: STRING
  comp-extract:
    executorLabel: exec-extract
    inputDefinitions:
      artifacts:
        corpus:
          artifactType:
            schemaTitle: system.Dataset
            schemaVersion: 0.0.1
          description: What the preprocess stage wrote.
        extractor:
          artifactType:
            schemaTitle: system.Model
            schemaVersion: 0.0.1
          description: What the train-extractor or the assemble stage wrote.
      parameters:
        cache:
          defaultValue: ''
          description: A folder or bucket URI in which finished stages are kept by
            content hash. Empty for none.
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
          description: A folder or bucket URI in which finished stages are kept by
            content hash. Empty for none.
          isOptional: true
          parameterType: STRING
        model:
          description: A model folder, or a model store for its current model.
          parameterType: STRING
        publish:
          defaultValue: false
          description: Whether a new model that passes becomes current in the store.
            The store may then start empty.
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
  comp-gate:
    executorLabel: exec-gate
    inputDefinitions:
      artifacts:
        bundled:
          artifactType:
            schemaTitle: system.Model
            schemaVersion: 0.0.1
          description: What the bundle stage wrote.
        fetched:
          artifactType:
            schemaTitle: system.Model
            schemaVersion: 0.0.1
          description: What the fetch-model stage wrote.
        splits:
          artifactType:
            schemaTitle: system.Dataset
            schemaVersion: 0.0.1
          description: What the prepare-labels stage wrote.
      parameters:
        tolerance:
          defaultValue: 1.0
          description: How many points of F1 a new model may lose and still count
            as no worse.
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
          description: What the crawl stage wrote.
          isOptional: true
      parameters:
        cache:
          defaultValue: ''
          description: A folder or bucket URI in which finished stages are kept by
            content hash. Empty for none.
          isOptional: true
          parameterType: STRING
        columns:
          defaultValue: {}
          description: 'The columns of the review files if they have unusual names,
            as in {"text": "Arvio"}. The keys are text, restaurant, date and rating.'
          isOptional: true
          parameterType: STRUCT
        reviews:
          description: Review files or folders, as paths or bucket URIs. With none
            and no crawl, an invented sample.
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
          description: Whether to keep each label file apart too, as a data set of
            the study.
          isOptional: true
          parameterType: BOOLEAN
        cache:
          defaultValue: ''
          description: A folder or bucket URI in which finished stages are kept by
            content hash. Empty for none.
          isOptional: true
          parameterType: STRING
        labels:
          description: Label files to train on.
          parameterType: LIST
        starter:
          defaultValue: true
          description: Whether to train on the bundled, model-labelled starter set
            too.
          isOptional: true
          parameterType: BOOLEAN
        test:
          defaultValue: []
          description: Label files to score on. Empty to score on a split held out
            from the labels.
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
          description: What the ingest stage wrote.
      parameters:
        cache:
          defaultValue: ''
          description: A folder or bucket URI in which finished stages are kept by
            content hash. Empty for none.
          isOptional: true
          parameterType: STRING
        languages:
          defaultValue: []
          description: Keep only reviews in these languages, as ISO 639-1 codes. Empty
            for all.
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
          description: What the bundle stage wrote.
        fetched:
          artifactType:
            schemaTitle: system.Model
            schemaVersion: 0.0.1
          description: What the fetch-model stage wrote.
        verdict:
          artifactType:
            schemaTitle: system.Dataset
            schemaVersion: 0.0.1
          description: What the gate stage wrote.
      parameters:
        publish:
          defaultValue: true
          description: Whether a new model that passes becomes current in the store.
            The store may then start empty.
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
          description: What the cluster stage wrote.
        corpus:
          artifactType:
            schemaTitle: system.Dataset
            schemaVersion: 0.0.1
          description: What the preprocess stage wrote.
        scores:
          artifactType:
            schemaTitle: system.Dataset
            schemaVersion: 0.0.1
          description: What the evaluate stage wrote.
        splits:
          artifactType:
            schemaTitle: system.Dataset
            schemaVersion: 0.0.1
          description: What the prepare-labels stage wrote.
        verdict:
          artifactType:
            schemaTitle: system.Dataset
            schemaVersion: 0.0.1
          description: What the gate stage wrote.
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
  comp-train-extractor:
    executorLabel: exec-train-extractor
    inputDefinitions:
      artifacts:
        lessons:
          artifactType:
            schemaTitle: system.Dataset
            schemaVersion: 0.0.1
          description: What the teach stage wrote.
          isOptional: true
        splits:
          artifactType:
            schemaTitle: system.Dataset
            schemaVersion: 0.0.1
          description: What the prepare-labels stage wrote.
      parameters:
        cache:
          defaultValue: ''
          description: A folder or bucket URI in which finished stages are kept by
            content hash. Empty for none.
          isOptional: true
          parameterType: STRING
        encoder:
          description: 'The pretrained encoder: a Hugging Face name, a folder or a
            bucket URI.'
          parameterType: STRING
        epochs:
          defaultValue: 0.0
          description: Passes over the labels. 0 chooses by their number.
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
          description: The seed for training and clustering.
          isOptional: true
          parameterType: NUMBER_INTEGER
        term_encoder:
          defaultValue: ''
          description: The pretrained encoder that gives terms their vectors. It has
            to be a small one that was trained to give whole phrases a vector.
          isOptional: true
          parameterType: STRING
        transformer:
          defaultValue: compact
          description: 'The extractor to train: compact, accurate or distilled.'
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
          \ *\n\ndef bundle(extractor: Input[Model], clusters: Input[Model], scores:\
          \ Input[Dataset], bundled: Output[Model]) -> None:\n    from aihe.stages.bundle\
          \ import run\n\n    run(extractor.path, clusters.path, scores.path, bundled.path)\n\
          \n"
        image: localhost/aihe-bundle:0.1.0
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
          \ *\n\ndef cluster(\n    mentions: Input[Dataset],\n    extractor: Input[Model],\n\
          \    clusters: Output[Model],\n    fetched: Input[Model] = None,\n    topics:\
          \ int = 0,\n    seed: int = 0,\n    cache: str = \"\",\n    clusterer: str\
          \ = \"glossary\",\n    fit_on: str = \"extracted\",\n    merge: bool = False,\n\
          \    splits: Input[Dataset] = None,\n    aligned: Input[Model] = None,\n\
          \    embedded: Input[list[Model]] = None,\n) -> None:\n    from aihe.stages.cluster\
          \ import run\n\n    previous, labels, maps = (own.path if own else \"\"\
          \ for own in (fetched, splits, aligned))\n    vectors = [own.path for own\
          \ in embedded or ()]\n    options = (topics, seed, cache, clusterer, fit_on,\
          \ merge)\n    run(mentions.path, extractor.path, clusters.path, previous,\
          \ *options, labels, maps, vectors)\n\n"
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
          \ *\n\ndef crawl(crawl: list[str], crawled: Output[Dataset], crawl_folder:\
          \ str = \"\", crawl_options: dict = {}) -> None:\n    from aihe.stages.crawl\
          \ import run\n\n    run(crawled.path, crawl, crawl_folder, crawl_options)\n\
          \n"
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
          \ *\n\ndef evaluate(\n    splits: Input[Dataset],\n    extractor: Input[Model],\n\
          \    clusters: Input[Model],\n    scores: Output[Dataset],\n    metrics:\
          \ Output[Metrics],\n    confusion: Output[ClassificationMetrics],\n    cache:\
          \ str = \"\",\n) -> None:\n    from aihe.kubeflow.views import show_scores\n\
          \    from aihe.stages.evaluate import run\n\n    run(splits.path, extractor.path,\
          \ clusters.path, scores.path, cache)\n    show_scores(scores.path, metrics,\
          \ confusion)\n\n"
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
          \ *\n\ndef export(result: Input[Dataset], out: str, bundled: Input[Model]\
          \ = None, fetched: Input[Model] = None) -> None:\n    from aihe.stages.export\
          \ import run\n\n    run(result.path, out, bundled.path if bundled else \"\
          \", fetched.path if fetched else \"\")\n\n"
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
          \ *\n\ndef extract(corpus: Input[Dataset], extractor: Input[Model], mentions:\
          \ Output[Dataset], cache: str = \"\") -> None:\n    from aihe.stages.extract\
          \ import run\n\n    run(corpus.path, extractor.path, mentions.path, cache)\n\
          \n"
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
          \ *\n\ndef fetch_model(model: str, fetched: Output[Model], publish: bool\
          \ = False, cache: str = \"\") -> str:\n    from aihe.stages.fetch_model\
          \ import run\n\n    return run(model, fetched.path, publish, cache)\n\n"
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
          \ *\n\ndef gate(\n    bundled: Input[Model],\n    fetched: Input[Model],\n\
          \    splits: Input[Dataset],\n    verdict: Output[Dataset],\n    changes:\
          \ Output[Metrics],\n    summary: Output[Markdown],\n    tolerance: float\
          \ = 1.0,\n) -> None:\n    from aihe.kubeflow.views import show_verdict\n\
          \    from aihe.stages.gate import run\n\n    run(bundled.path, fetched.path,\
          \ splits.path, verdict.path, tolerance)\n    show_verdict(verdict.path,\
          \ changes, summary)\n\n"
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
          \ *\n\ndef ingest(\n    reviews: list[str], ingested: Output[Dataset], crawled:\
          \ Input[Dataset] = None, columns: dict = {}, cache: str = \"\"\n) -> None:\n\
          \    from aihe.stages.ingest import run\n\n    run(ingested.path, reviews,\
          \ crawled.path if crawled else \"\", columns, cache)\n\n"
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
          \ *\n\ndef prepare_labels(\n    labels: list[str],\n    splits: Output[Dataset],\n\
          \    test: list[str] = [],\n    starter: bool = True,\n    cache: str =\
          \ \"\",\n    apart: bool = False,\n) -> None:\n    from aihe.stages.prepare_labels\
          \ import run\n\n    run(splits.path, labels, test, starter, cache, apart)\n\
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
          \ *\n\ndef preprocess(ingested: Input[Dataset], corpus: Output[Dataset],\
          \ languages: list[str] = [], cache: str = \"\") -> None:\n    from aihe.stages.preprocess\
          \ import run\n\n    run(ingested.path, corpus.path, languages, cache)\n\n"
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
          \ *\n\ndef publish(bundled: Input[Model], verdict: Input[Dataset], fetched:\
          \ Input[Model], publish: bool = True) -> None:\n    from aihe.stages.publish\
          \ import run\n\n    run(bundled.path, verdict.path, fetched.path, publish)\n\
          \n"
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
          \ *\n\ndef report(\n    corpus: Input[Dataset],\n    splits: Input[Dataset],\n\
          \    clusters: Input[Model],\n    scores: Input[Dataset],\n    result: Output[Dataset],\n\
          \    page: Output[HTML],\n    verdict: Input[Dataset] = None,\n) -> None:\n\
          \    from aihe.kubeflow.views import show_page\n    from aihe.stages.report\
          \ import run\n\n    run(corpus.path, splits.path, clusters.path, scores.path,\
          \ result.path, verdict.path if verdict else \"\")\n    show_page(result.path,\
          \ page)\n\n"
        image: localhost/aihe-report:0.1.0
        resources:
          cpuRequest: 1.0
          memoryRequest: 1.073741824
          resourceCpuRequest: '1'
          resourceMemoryRequest: 1Gi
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
          \ *\n\ndef train_extractor(\n    splits: Input[Dataset],\n    encoder: str,\n\
          \    extractor: Output[Model],\n    epochs: int = 0,\n    seed: int = 0,\n\
          \    gpus: str = \"0\",\n    cache: str = \"\",\n    transformer: str =\
          \ \"compact\",\n    term_encoder: str = \"\",\n    lessons: Input[Dataset]\
          \ = None,\n) -> None:\n    from aihe.stages.train_extractor import run\n\
          \n    taught = lessons.path if lessons else \"\"\n    run(splits.path, extractor.path,\
          \ encoder, epochs, seed, int(gpus or 0), cache, transformer, term_encoder,\
          \ taught)\n\n"
        image: localhost/aihe-train-extractor:0.1.0
        resources:
          accelerator:
            resourceCount: '{{$.inputs.parameters[''pipelinechannel--gpus'']}}'
            resourceType: '{{$.inputs.parameters[''pipelinechannel--accelerator'']}}'
          cpuRequest: 2.0
          memoryRequest: 12.884901888
          resourceCpuRequest: '2'
          resourceMemoryRequest: 12Gi
pipelineInfo:
  description: Train the most accurate extractor, on a large encoder, then find topics
    in the reviews and report on them.
  name: aihe-train-accurate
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
      bundle:
        cachingOptions: {}
        componentRef:
          name: comp-bundle
        dependentTasks:
        - cluster
        - evaluate
        - train-extractor
        inputs:
          artifacts:
            clusters:
              taskOutputArtifact:
                outputArtifactKey: clusters
                producerTask: cluster
            extractor:
              taskOutputArtifact:
                outputArtifactKey: extractor
                producerTask: train-extractor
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
      cluster:
        cachingOptions: {}
        componentRef:
          name: comp-cluster
        dependentTasks:
        - extract
        - fetch-model
        - train-extractor
        inputs:
          artifacts:
            extractor:
              taskOutputArtifact:
                outputArtifactKey: extractor
                producerTask: train-extractor
            fetched:
              taskOutputArtifact:
                outputArtifactKey: fetched
                producerTask: fetch-model
            mentions:
              taskOutputArtifact:
                outputArtifactKey: mentions
                producerTask: extract
          parameters:
            cache:
              componentInputParameter: cache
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
        - cluster
        - prepare-labels
        - train-extractor
        inputs:
          artifacts:
            clusters:
              taskOutputArtifact:
                outputArtifactKey: clusters
                producerTask: cluster
            extractor:
              taskOutputArtifact:
                outputArtifactKey: extractor
                producerTask: train-extractor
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
        - preprocess
        - train-extractor
        inputs:
          artifacts:
            corpus:
              taskOutputArtifact:
                outputArtifactKey: corpus
                producerTask: preprocess
            extractor:
              taskOutputArtifact:
                outputArtifactKey: extractor
                producerTask: train-extractor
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
      train-extractor:
        cachingOptions: {}
        componentRef:
          name: comp-train-extractor
        dependentTasks:
        - fetch-model
        - prepare-labels
        - preprocess
        inputs:
          artifacts:
            splits:
              taskOutputArtifact:
                outputArtifactKey: splits
                producerTask: prepare-labels
          parameters:
            accelerator_count:
              runtimeValue:
                constant: '{{$.inputs.parameters[''pipelinechannel--gpus'']}}'
            accelerator_type:
              runtimeValue:
                constant: '{{$.inputs.parameters[''pipelinechannel--accelerator'']}}'
            cache:
              taskOutputParameter:
                outputParameterKey: Output
                producerTask: fetch-model
            encoder:
              componentInputParameter: encoder
            epochs:
              componentInputParameter: epochs
            gpus:
              componentInputParameter: gpus
            pipelinechannel--accelerator:
              componentInputParameter: accelerator
            pipelinechannel--gpus:
              componentInputParameter: gpus
            seed:
              componentInputParameter: seed
            term_encoder:
              componentInputParameter: term_encoder
            transformer:
              runtimeValue:
                constant: accurate
        retryPolicy:
          backoffDuration: 30s
          backoffFactor: 2.0
          backoffMaxDuration: 31536000s
          maxRetryCount: 2
          policy: POLICY_ALWAYS
        taskInfo:
          name: train-extractor
  inputDefinitions:
    parameters:
      accelerator:
        defaultValue: nvidia.com/gpu
        description: The Kubernetes resource name of those GPUs.
        isOptional: true
        parameterType: STRING
      cache:
        defaultValue: ''
        description: A folder or bucket URI in which finished stages are kept by content
          hash. Empty for none.
        isOptional: true
        parameterType: STRING
      columns:
        defaultValue: {}
        description: 'The columns of the review files if they have unusual names,
          as in {"text": "Arvio"}. The keys are text, restaurant, date and rating.'
        isOptional: true
        parameterType: STRUCT
      crawl:
        defaultValue: []
        description: 'Sites to crawl first: profile names, profile files, folders
          of saved pages or WARC files.'
        isOptional: true
        parameterType: LIST
      crawl_folder:
        defaultValue: ''
        description: Where the crawl is kept, so that the next run adds to it. Empty
          to start from nothing.
        isOptional: true
        parameterType: STRING
      crawl_options:
        defaultValue: {}
        description: 'Options of `aihe crawl`, as in {"delay": 2, "contact": "you@example.org"}.'
        isOptional: true
        parameterType: STRUCT
      encoder:
        defaultValue: FacebookAI/xlm-roberta-large
        description: 'The pretrained encoder: a Hugging Face name, a folder or a bucket
          URI.'
        isOptional: true
        parameterType: STRING
      epochs:
        defaultValue: 0.0
        description: Passes over the labels. 0 chooses by their number.
        isOptional: true
        parameterType: NUMBER_INTEGER
      gpus:
        defaultValue: '0'
        description: GPUs for each training task, which uses one. 0 trains on the
          CPU.
        isOptional: true
        parameterType: STRING
      labels:
        defaultValue: []
        description: Label files to train on.
        isOptional: true
        parameterType: LIST
      languages:
        defaultValue: []
        description: Keep only reviews in these languages, as ISO 639-1 codes. Empty
          for all.
        isOptional: true
        parameterType: LIST
      node_selector:
        defaultValue: {}
        description: 'Node labels for training tasks, as in {"cloud.google.com/gke-accelerator":
          "nvidia-l4"}.'
        isOptional: true
        parameterType: STRUCT
      out:
        defaultValue: ''
        description: The folder or bucket URI to write to.
        isOptional: true
        parameterType: STRING
      previous:
        defaultValue: ''
        description: 'The model whose topic ids are kept and which the new one must
          equal: a model store or folder.'
        isOptional: true
        parameterType: STRING
      publish:
        defaultValue: true
        description: Whether a new model that passes becomes current in the store.
          The store may then start empty.
        isOptional: true
        parameterType: BOOLEAN
      reviews:
        defaultValue: []
        description: Review files or folders, as paths or bucket URIs. With none and
          no crawl, an invented sample.
        isOptional: true
        parameterType: LIST
      seed:
        defaultValue: 0.0
        description: The seed for training and clustering.
        isOptional: true
        parameterType: NUMBER_INTEGER
      starter:
        defaultValue: true
        description: Whether to train on the bundled, model-labelled starter set too.
        isOptional: true
        parameterType: BOOLEAN
      term_encoder:
        defaultValue: sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2
        description: The pretrained encoder that gives terms their vectors. It has
          to be a small one that was trained to give whole phrases a vector.
        isOptional: true
        parameterType: STRING
      test:
        defaultValue: []
        description: Label files to score on. Empty to score on a split held out from
          the labels.
        isOptional: true
        parameterType: LIST
      tolerance:
        defaultValue: 1.0
        description: How many points of F1 a new model may lose and still count as
          no worse.
        isOptional: true
        parameterType: NUMBER_DOUBLE
      tolerations:
        defaultValue: []
        description: 'Tolerations for training tasks, as in [{"key": "nvidia.com/gpu",
          "operator": "Exists"}].'
        isOptional: true
        parameterType: LIST
      topics:
        defaultValue: 0.0
        description: The most topics to find. 0 for as many as the previous model
          was asked for, or else 29.
        isOptional: true
        parameterType: NUMBER_INTEGER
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
        exec-train-extractor:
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
