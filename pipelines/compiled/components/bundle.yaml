# PIPELINE DEFINITION
# Name: bundle
# Description: Join the extractor, the topics and their scores into the directory that `aihe.load` opens.
# Inputs:
#    clusters: system.Model
#    extractor: system.Model
#    scores: system.Dataset
# Outputs:
#    bundled: system.Model
components:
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
          \ *\n\ndef bundle(*, extractor: Input[Model], clusters: Input[Model], scores:\
          \ Input[Dataset], bundled: Output[Model]) -> None:\n    from aihe.stages.results\
          \ import bundle as run\n\n    run(extractor=extractor.path, clusters=clusters.path,\
          \ scores=scores.path, out=bundled.path)\n\n"
        image: localhost/aihe-bundle:0.1.0
pipelineInfo:
  name: bundle
root:
  dag:
    outputs:
      artifacts:
        bundled:
          artifactSelectors:
          - outputArtifactKey: bundled
            producerSubtask: bundle
    tasks:
      bundle:
        cachingOptions:
          enableCache: true
        componentRef:
          name: comp-bundle
        inputs:
          artifacts:
            clusters:
              componentInputArtifact: clusters
            extractor:
              componentInputArtifact: extractor
            scores:
              componentInputArtifact: scores
        taskInfo:
          name: bundle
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
schemaVersion: 2.1.0
sdkVersion: kfp-2.18.2
