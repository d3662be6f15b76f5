# PIPELINE DEFINITION
# Name: try-clusterers
# Description: Score clusterers of words on all labelled terms, and k-means with 8 to 50 clusters.
# Inputs:
#    aligned: system.Model
#    cache: str [Default: '']
#    clusterers: list [Default: ['kmeans']]
#    embedded: system.Model
#    seed: int [Default: 0.0]
#    splits: system.Dataset
#    topics: int [Default: 0.0]
#    trials: system.Dataset
# Outputs:
#    sweep: system.Dataset
components:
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
deploymentSpec:
  executors:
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
pipelineInfo:
  name: try-clusterers
root:
  dag:
    outputs:
      artifacts:
        sweep:
          artifactSelectors:
          - outputArtifactKey: sweep
            producerSubtask: try-clusterers
    tasks:
      try-clusterers:
        cachingOptions:
          enableCache: true
        componentRef:
          name: comp-try-clusterers
        inputs:
          artifacts:
            aligned:
              componentInputArtifact: aligned
            embedded:
              componentInputArtifact: embedded
            splits:
              componentInputArtifact: splits
            trials:
              componentInputArtifact: trials
          parameters:
            cache:
              componentInputParameter: cache
            clusterers:
              componentInputParameter: clusterers
            seed:
              componentInputParameter: seed
            topics:
              componentInputParameter: topics
        taskInfo:
          name: try-clusterers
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
schemaVersion: 2.1.0
sdkVersion: kfp-2.18.2
