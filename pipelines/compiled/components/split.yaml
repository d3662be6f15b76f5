# PIPELINE DEFINITION
# Name: split
# Description: List the shards, of which there are no more than there are reviews.
# Inputs:
#    ingested: system.Dataset
#    shards: int [Default: 4.0]
# Outputs:
#    Output: list
components:
  comp-split:
    executorLabel: exec-split
    inputDefinitions:
      artifacts:
        ingested:
          artifactType:
            schemaTitle: system.Dataset
            schemaVersion: 0.0.1
          description: The output of the ingest stage.
      parameters:
        shards:
          defaultValue: 4.0
          description: The number of shards to divide the reviews into.
          isOptional: true
          parameterType: NUMBER_INTEGER
    outputDefinitions:
      parameters:
        Output:
          parameterType: LIST
deploymentSpec:
  executors:
    exec-split:
      container:
        args:
        - --executor_input
        - '{{$}}'
        - --function_to_execute
        - split
        - --disable_artifact_previews
        command:
        - sh
        - -ec
        - 'program_path=$(mktemp -d)


          printf "%s" "$0" > "$program_path/ephemeral_component.py"

          _KFP_RUNTIME=true python3 -m kfp.dsl.executor_main                         --component_module_path                         "$program_path/ephemeral_component.py"                         "$@"

          '
        - "\nimport kfp\nfrom kfp import dsl\nfrom kfp.dsl import *\nfrom typing import\
          \ *\n\ndef split(*, ingested: Input[Dataset], shards: int) -> list[str]:\n\
          \    from aihe.stages.shards import split as run\n\n    return run(ingested=ingested.path,\
          \ shards=shards)\n\n"
        image: localhost/aihe-split:0.1.0
pipelineInfo:
  name: split
root:
  dag:
    outputs:
      parameters:
        Output:
          valueFromParameter:
            outputParameterKey: Output
            producerSubtask: split
    tasks:
      split:
        cachingOptions:
          enableCache: true
        componentRef:
          name: comp-split
        inputs:
          artifacts:
            ingested:
              componentInputArtifact: ingested
          parameters:
            shards:
              componentInputParameter: shards
        taskInfo:
          name: split
  inputDefinitions:
    artifacts:
      ingested:
        artifactType:
          schemaTitle: system.Dataset
          schemaVersion: 0.0.1
        description: The output of the ingest stage.
    parameters:
      shards:
        defaultValue: 4.0
        description: The number of shards to divide the reviews into.
        isOptional: true
        parameterType: NUMBER_INTEGER
  outputDefinitions:
    parameters:
      Output:
        parameterType: LIST
schemaVersion: 2.1.0
sdkVersion: kfp-2.18.2
