# PIPELINE DEFINITION
# Name: cluster
# Description: Group the terms into named topics, which keep the ids of a fetched model, and assign each mention its topic.
# Inputs:
#    aligned: system.Model
#    cache: str [Default: '']
#    clusterer: str [Default: 'glossary']
#    embedded: system.Model
#    extractor: system.Model
#    fetched: system.Model
#    fit_on: str [Default: 'extracted']
#    mentions: system.Dataset
#    merge: bool [Default: False]
#    seed: int [Default: 0.0]
#    splits: system.Dataset
#    topics: int [Default: 0.0]
# Outputs:
#    clusters: system.Model
components:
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
deploymentSpec:
  executors:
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
pipelineInfo:
  name: cluster
root:
  dag:
    outputs:
      artifacts:
        clusters:
          artifactSelectors:
          - outputArtifactKey: clusters
            producerSubtask: cluster
    tasks:
      cluster:
        cachingOptions:
          enableCache: true
        componentRef:
          name: comp-cluster
        inputs:
          artifacts:
            aligned:
              componentInputArtifact: aligned
            embedded:
              componentInputArtifact: embedded
            extractor:
              componentInputArtifact: extractor
            fetched:
              componentInputArtifact: fetched
            mentions:
              componentInputArtifact: mentions
            splits:
              componentInputArtifact: splits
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
        taskInfo:
          name: cluster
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
schemaVersion: 2.1.0
sdkVersion: kfp-2.18.2
