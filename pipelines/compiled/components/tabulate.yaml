# PIPELINE DEFINITION
# Name: tabulate
# Description: Write the study's tables, with the papers' figures beside the measured ones.
# Inputs:
#    sweep: system.Dataset
#    trials: system.Dataset
# Outputs:
#    page: system.HTML
#    result: system.Dataset
components:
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
deploymentSpec:
  executors:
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
pipelineInfo:
  name: tabulate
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
      tabulate:
        cachingOptions:
          enableCache: true
        componentRef:
          name: comp-tabulate
        inputs:
          artifacts:
            sweep:
              componentInputArtifact: sweep
            trials:
              componentInputArtifact: trials
        taskInfo:
          name: tabulate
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
schemaVersion: 2.1.0
sdkVersion: kfp-2.18.2
