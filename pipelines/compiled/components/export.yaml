# PIPELINE DEFINITION
# Name: export
# Description: Copy a run's result, with its model if it has one, to a result directory such as `aihe run` writes.
# Inputs:
#    bundled: system.Model
#    fetched: system.Model
#    out: str
#    result: system.Dataset
components:
  comp-export:
    executorLabel: exec-export
    inputDefinitions:
      artifacts:
        bundled:
          artifactType:
            schemaTitle: system.Model
            schemaVersion: 0.0.1
          description: The output of the bundle stage.
          isOptional: true
        fetched:
          artifactType:
            schemaTitle: system.Model
            schemaVersion: 0.0.1
          description: The output of the fetch-model stage.
          isOptional: true
        result:
          artifactType:
            schemaTitle: system.Dataset
            schemaVersion: 0.0.1
          description: The output of the report, merge or tabulate stage.
      parameters:
        out:
          description: The directory or bucket URI for the results.
          parameterType: STRING
deploymentSpec:
  executors:
    exec-export:
      container:
        args:
        - --executor_input
        - '{{$}}'
        - --function_to_execute
        - export
        - --disable_artifact_previews
        command:
        - sh
        - -ec
        - 'program_path=$(mktemp -d)


          printf "%s" "$0" > "$program_path/ephemeral_component.py"

          _KFP_RUNTIME=true python3 -m kfp.dsl.executor_main                         --component_module_path                         "$program_path/ephemeral_component.py"                         "$@"

          '
        - "\nimport kfp\nfrom kfp import dsl\nfrom kfp.dsl import *\nfrom typing import\
          \ *\n\ndef export(*, result: Input[Dataset], bundled: Input[Model] = None,\
          \ fetched: Input[Model] = None, out: str) -> None:\n    from aihe.stages.results\
          \ import export as run\n\n    run(result=result.path, bundled=bundled.path\
          \ if bundled else \"\", fetched=fetched.path if fetched else \"\", out=out)\n\
          \n"
        image: localhost/aihe-export:0.1.0
pipelineInfo:
  name: export
root:
  dag:
    tasks:
      export:
        cachingOptions:
          enableCache: true
        componentRef:
          name: comp-export
        inputs:
          artifacts:
            bundled:
              componentInputArtifact: bundled
            fetched:
              componentInputArtifact: fetched
            result:
              componentInputArtifact: result
          parameters:
            out:
              componentInputParameter: out
        taskInfo:
          name: export
  inputDefinitions:
    artifacts:
      bundled:
        artifactType:
          schemaTitle: system.Model
          schemaVersion: 0.0.1
        description: The output of the bundle stage.
        isOptional: true
      fetched:
        artifactType:
          schemaTitle: system.Model
          schemaVersion: 0.0.1
        description: The output of the fetch-model stage.
        isOptional: true
      result:
        artifactType:
          schemaTitle: system.Dataset
          schemaVersion: 0.0.1
        description: The output of the report, merge or tabulate stage.
    parameters:
      out:
        description: The directory or bucket URI for the results.
        parameterType: STRING
schemaVersion: 2.1.0
sdkVersion: kfp-2.18.2
