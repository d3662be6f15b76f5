# PIPELINE DEFINITION
# Name: gate
# Description: Score a new model beside the fetched one, and decide whether it may replace it.
# Inputs:
#    bundled: system.Model
#    fetched: system.Model
#    languages: list [Default: []]
#    splits: system.Dataset
#    tolerance: float [Default: 1.0]
# Outputs:
#    changes: system.Metrics
#    summary: system.Markdown
#    verdict: system.Dataset
components:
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
deploymentSpec:
  executors:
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
pipelineInfo:
  name: gate
root:
  dag:
    outputs:
      artifacts:
        changes:
          artifactSelectors:
          - outputArtifactKey: changes
            producerSubtask: gate
        summary:
          artifactSelectors:
          - outputArtifactKey: summary
            producerSubtask: gate
        verdict:
          artifactSelectors:
          - outputArtifactKey: verdict
            producerSubtask: gate
    tasks:
      gate:
        cachingOptions:
          enableCache: true
        componentRef:
          name: comp-gate
        inputs:
          artifacts:
            bundled:
              componentInputArtifact: bundled
            fetched:
              componentInputArtifact: fetched
            splits:
              componentInputArtifact: splits
          parameters:
            languages:
              componentInputParameter: languages
            tolerance:
              componentInputParameter: tolerance
        taskInfo:
          name: gate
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
        description: The languages that the run is limited to (ISO 639-1 codes). Empty
          for all.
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
schemaVersion: 2.1.0
sdkVersion: kfp-2.18.2
