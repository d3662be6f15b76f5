# PIPELINE DEFINITION
# Name: publish
# Description: Make a model that passed the gate current in the store from which its predecessor was fetched.
# Inputs:
#    bundled: system.Model
#    fetched: system.Model
#    publish: bool [Default: True]
#    verdict: system.Dataset
components:
  comp-publish:
    executorLabel: exec-publish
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
        verdict:
          artifactType:
            schemaTitle: system.Dataset
            schemaVersion: 0.0.1
          description: The output of the gate stage.
      parameters:
        publish:
          defaultValue: true
          description: Make a new model that passes the gate current in the store,
            which may then start empty. `aihe run` defaults to false, and a cluster
            run to true.
          isOptional: true
          parameterType: BOOLEAN
deploymentSpec:
  executors:
    exec-publish:
      container:
        args:
        - --executor_input
        - '{{$}}'
        - --function_to_execute
        - publish
        - --disable_artifact_previews
        command:
        - sh
        - -ec
        - 'program_path=$(mktemp -d)


          printf "%s" "$0" > "$program_path/ephemeral_component.py"

          _KFP_RUNTIME=true python3 -m kfp.dsl.executor_main                         --component_module_path                         "$program_path/ephemeral_component.py"                         "$@"

          '
        - "\nimport kfp\nfrom kfp import dsl\nfrom kfp.dsl import *\nfrom typing import\
          \ *\n\ndef publish(*, bundled: Input[Model], verdict: Input[Dataset], fetched:\
          \ Input[Model], publish: bool) -> None:\n    from aihe.stages.promotion\
          \ import publish as run\n\n    run(bundled=bundled.path, verdict=verdict.path,\
          \ fetched=fetched.path, publish=publish)\n\n"
        image: localhost/aihe-publish:0.1.0
pipelineInfo:
  name: publish
root:
  dag:
    tasks:
      publish:
        cachingOptions:
          enableCache: true
        componentRef:
          name: comp-publish
        inputs:
          artifacts:
            bundled:
              componentInputArtifact: bundled
            fetched:
              componentInputArtifact: fetched
            verdict:
              componentInputArtifact: verdict
          parameters:
            publish:
              componentInputParameter: publish
        taskInfo:
          name: publish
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
      verdict:
        artifactType:
          schemaTitle: system.Dataset
          schemaVersion: 0.0.1
        description: The output of the gate stage.
    parameters:
      publish:
        defaultValue: true
        description: Make a new model that passes the gate current in the store, which
          may then start empty. `aihe run` defaults to false, and a cluster run to
          true.
        isOptional: true
        parameterType: BOOLEAN
schemaVersion: 2.1.0
sdkVersion: kfp-2.18.2
