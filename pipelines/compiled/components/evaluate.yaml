# PIPELINE DEFINITION
# Name: evaluate
# Description: Score spans, polarity and topics on the test sentences.
# Inputs:
#    cache: str [Default: '']
#    clusters: system.Model
#    extractor: system.Model
#    splits: system.Dataset
# Outputs:
#    confusion: system.ClassificationMetrics
#    metrics: system.Metrics
#    scores: system.Dataset
components:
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
deploymentSpec:
  executors:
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
pipelineInfo:
  name: evaluate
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
        scores:
          artifactSelectors:
          - outputArtifactKey: scores
            producerSubtask: evaluate
    tasks:
      evaluate:
        cachingOptions:
          enableCache: true
        componentRef:
          name: comp-evaluate
        inputs:
          artifacts:
            clusters:
              componentInputArtifact: clusters
            extractor:
              componentInputArtifact: extractor
            splits:
              componentInputArtifact: splits
          parameters:
            cache:
              componentInputParameter: cache
        taskInfo:
          name: evaluate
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
schemaVersion: 2.1.0
sdkVersion: kfp-2.18.2
