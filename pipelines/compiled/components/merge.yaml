# PIPELINE DEFINITION
# Name: merge
# Description: Join the shards into the tables and the report that one process would have written.
# Inputs:
#    fetched: system.Model
#    ingested: system.Dataset
#    parts: system.Dataset
# Outputs:
#    page: system.HTML
#    result: system.Dataset
components:
  comp-merge:
    executorLabel: exec-merge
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
        parts:
          artifactType:
            schemaTitle: system.Dataset
            schemaVersion: 0.0.1
          description: The output of the analyze stage.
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
    exec-merge:
      container:
        args:
        - --executor_input
        - '{{$}}'
        - --function_to_execute
        - merge
        - --disable_artifact_previews
        command:
        - sh
        - -ec
        - 'program_path=$(mktemp -d)


          printf "%s" "$0" > "$program_path/ephemeral_component.py"

          _KFP_RUNTIME=true python3 -m kfp.dsl.executor_main                         --component_module_path                         "$program_path/ephemeral_component.py"                         "$@"

          '
        - "\nimport kfp\nfrom kfp import dsl\nfrom kfp.dsl import *\nfrom typing import\
          \ *\n\ndef merge(\n    *,\n    parts: Input[list[Dataset]],\n    ingested:\
          \ Input[Dataset],\n    fetched: Input[Model],\n    result: Output[Dataset],\n\
          \    page: Output[HTML],\n) -> None:\n    from aihe.kubeflow.views import\
          \ show_page\n    from aihe.stages.shards import merge as run\n\n    run(parts=[artifact.path\
          \ for artifact in parts], ingested=ingested.path, fetched=fetched.path,\
          \ out=result.path)\n    show_page(result.path, page)\n\n"
        image: localhost/aihe-merge:0.1.0
pipelineInfo:
  name: merge
root:
  dag:
    outputs:
      artifacts:
        page:
          artifactSelectors:
          - outputArtifactKey: page
            producerSubtask: merge
        result:
          artifactSelectors:
          - outputArtifactKey: result
            producerSubtask: merge
    tasks:
      merge:
        cachingOptions:
          enableCache: true
        componentRef:
          name: comp-merge
        inputs:
          artifacts:
            fetched:
              componentInputArtifact: fetched
            ingested:
              componentInputArtifact: ingested
            parts:
              componentInputArtifact: parts
        taskInfo:
          name: merge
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
      parts:
        artifactType:
          schemaTitle: system.Dataset
          schemaVersion: 0.0.1
        description: The output of the analyze stage.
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
