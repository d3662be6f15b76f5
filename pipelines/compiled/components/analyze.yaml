# PIPELINE DEFINITION
# Name: analyze
# Description: Find the opinions and their topics in one shard of the reviews.
# Inputs:
#    fetched: system.Model
#    ingested: system.Dataset
#    languages: list [Default: []]
#    shard: str [Default: '1/1']
# Outputs:
#    part: system.Dataset
components:
  comp-analyze:
    executorLabel: exec-analyze
    inputDefinitions:
      artifacts:
        fetched:
          artifactType:
            schemaTitle: system.Model
            schemaVersion: 0.0.1
          description: The output of the fetch-model stage.
        ingested:
          artifactType:
            schemaTitle: system.Dataset
            schemaVersion: 0.0.1
          description: The output of the ingest stage.
      parameters:
        languages:
          defaultValue: []
          description: The languages that the run is limited to (ISO 639-1 codes).
            Empty for all.
          isOptional: true
          parameterType: LIST
        shard:
          defaultValue: 1/1
          description: The shard's number and the number of shards, as in 2/8.
          isOptional: true
          parameterType: STRING
    outputDefinitions:
      artifacts:
        part:
          artifactType:
            schemaTitle: system.Dataset
            schemaVersion: 0.0.1
deploymentSpec:
  executors:
    exec-analyze:
      container:
        args:
        - --executor_input
        - '{{$}}'
        - --function_to_execute
        - analyze
        - --disable_artifact_previews
        command:
        - sh
        - -ec
        - 'program_path=$(mktemp -d)


          printf "%s" "$0" > "$program_path/ephemeral_component.py"

          _KFP_RUNTIME=true python3 -m kfp.dsl.executor_main                         --component_module_path                         "$program_path/ephemeral_component.py"                         "$@"

          '
        - "\nimport kfp\nfrom kfp import dsl\nfrom kfp.dsl import *\nfrom typing import\
          \ *\n\ndef analyze(\n    *, ingested: Input[Dataset], fetched: Input[Model],\
          \ shard: str, languages: list[str], part: Output[Dataset]\n) -> None:\n\
          \    from aihe.stages.shards import analyze as run\n\n    run(ingested=ingested.path,\
          \ fetched=fetched.path, shard=shard, languages=languages, out=part.path)\n\
          \n"
        image: localhost/aihe-analyze:0.1.0
pipelineInfo:
  name: analyze
root:
  dag:
    outputs:
      artifacts:
        part:
          artifactSelectors:
          - outputArtifactKey: part
            producerSubtask: analyze
    tasks:
      analyze:
        cachingOptions:
          enableCache: true
        componentRef:
          name: comp-analyze
        inputs:
          artifacts:
            fetched:
              componentInputArtifact: fetched
            ingested:
              componentInputArtifact: ingested
          parameters:
            languages:
              componentInputParameter: languages
            shard:
              componentInputParameter: shard
        taskInfo:
          name: analyze
  inputDefinitions:
    artifacts:
      fetched:
        artifactType:
          schemaTitle: system.Model
          schemaVersion: 0.0.1
        description: The output of the fetch-model stage.
      ingested:
        artifactType:
          schemaTitle: system.Dataset
          schemaVersion: 0.0.1
        description: The output of the ingest stage.
    parameters:
      languages:
        defaultValue: []
        description: The languages that the run is limited to (ISO 639-1 codes). Empty
          for all.
        isOptional: true
        parameterType: LIST
      shard:
        defaultValue: 1/1
        description: The shard's number and the number of shards, as in 2/8.
        isOptional: true
        parameterType: STRING
  outputDefinitions:
    artifacts:
      part:
        artifactType:
          schemaTitle: system.Dataset
          schemaVersion: 0.0.1
schemaVersion: 2.1.0
sdkVersion: kfp-2.18.2
