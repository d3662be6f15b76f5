# PIPELINE DEFINITION
# Name: assemble
# Description: Join each language's tagger and vectors into one extractor.
# Inputs:
#    aligned: system.Model
#    embedded: system.Model
#    splits: system.Dataset
#    trained: system.Model
# Outputs:
#    extractor: system.Model
components:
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
deploymentSpec:
  executors:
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
pipelineInfo:
  name: assemble
root:
  dag:
    outputs:
      artifacts:
        extractor:
          artifactSelectors:
          - outputArtifactKey: extractor
            producerSubtask: assemble
    tasks:
      assemble:
        cachingOptions:
          enableCache: true
        componentRef:
          name: comp-assemble
        inputs:
          artifacts:
            aligned:
              componentInputArtifact: aligned
            embedded:
              componentInputArtifact: embedded
            splits:
              componentInputArtifact: splits
            trained:
              componentInputArtifact: trained
        taskInfo:
          name: assemble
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
schemaVersion: 2.1.0
sdkVersion: kfp-2.18.2
