# PIPELINE DEFINITION
# Name: report
# Description: Write the tables and the report.
# Inputs:
#    clusters: system.Model
#    corpus: system.Dataset
#    scores: system.Dataset
#    splits: system.Dataset
#    verdict: system.Dataset
# Outputs:
#    page: system.HTML
#    result: system.Dataset
components:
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
deploymentSpec:
  executors:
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
pipelineInfo:
  name: report
root:
  dag:
    outputs:
      artifacts:
        page:
          artifactSelectors:
          - outputArtifactKey: page
            producerSubtask: report
        result:
          artifactSelectors:
          - outputArtifactKey: result
            producerSubtask: report
    tasks:
      report:
        cachingOptions:
          enableCache: true
        componentRef:
          name: comp-report
        inputs:
          artifacts:
            clusters:
              componentInputArtifact: clusters
            corpus:
              componentInputArtifact: corpus
            scores:
              componentInputArtifact: scores
            splits:
              componentInputArtifact: splits
            verdict:
              componentInputArtifact: verdict
        taskInfo:
          name: report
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
schemaVersion: 2.1.0
sdkVersion: kfp-2.18.2
