# PIPELINE DEFINITION
# Name: fetch-model
# Description: Copy a model, so that all later stages see the same version, and return the cache URI for training.
# Inputs:
#    cache: str [Default: '']
#    model: str
#    publish: bool [Default: False]
# Outputs:
#    Output: str
#    fetched: system.Model
components:
  comp-fetch-model:
    executorLabel: exec-fetch-model
    inputDefinitions:
      parameters:
        cache:
          defaultValue: ''
          description: The directory or bucket URI that stores finished stages. `aihe
            run` defaults to AIHE_CACHE_DIR, else the user cache directory. Elsewhere
            the default is no cache.
          isOptional: true
          parameterType: STRING
        model:
          description: A model directory, or a model store for its current model.
          parameterType: STRING
        publish:
          defaultValue: false
          description: Make a new model that passes the gate current in the store,
            which may then start empty. `aihe run` defaults to false, and a cluster
            run to true.
          isOptional: true
          parameterType: BOOLEAN
    outputDefinitions:
      artifacts:
        fetched:
          artifactType:
            schemaTitle: system.Model
            schemaVersion: 0.0.1
      parameters:
        Output:
          parameterType: STRING
deploymentSpec:
  executors:
    exec-fetch-model:
      container:
        args:
        - --executor_input
        - '{{$}}'
        - --function_to_execute
        - fetch_model
        - --disable_artifact_previews
        command:
        - sh
        - -ec
        - 'program_path=$(mktemp -d)


          printf "%s" "$0" > "$program_path/ephemeral_component.py"

          _KFP_RUNTIME=true python3 -m kfp.dsl.executor_main                         --component_module_path                         "$program_path/ephemeral_component.py"                         "$@"

          '
        - "\nimport kfp\nfrom kfp import dsl\nfrom kfp.dsl import *\nfrom typing import\
          \ *\n\ndef fetch_model(*, model: str, publish: bool, cache: str, fetched:\
          \ Output[Model]) -> str:\n    from aihe.stages.promotion import fetch_model\
          \ as run\n\n    return run(model=model, publish=publish, cache=cache, out=fetched.path)\n\
          \n"
        image: localhost/aihe-fetch-model:0.1.0
pipelineInfo:
  name: fetch-model
root:
  dag:
    outputs:
      artifacts:
        fetched:
          artifactSelectors:
          - outputArtifactKey: fetched
            producerSubtask: fetch-model
      parameters:
        Output:
          valueFromParameter:
            outputParameterKey: Output
            producerSubtask: fetch-model
    tasks:
      fetch-model:
        cachingOptions:
          enableCache: true
        componentRef:
          name: comp-fetch-model
        inputs:
          parameters:
            cache:
              componentInputParameter: cache
            model:
              componentInputParameter: model
            publish:
              componentInputParameter: publish
        taskInfo:
          name: fetch-model
  inputDefinitions:
    parameters:
      cache:
        defaultValue: ''
        description: The directory or bucket URI that stores finished stages. `aihe
          run` defaults to AIHE_CACHE_DIR, else the user cache directory. Elsewhere
          the default is no cache.
        isOptional: true
        parameterType: STRING
      model:
        description: A model directory, or a model store for its current model.
        parameterType: STRING
      publish:
        defaultValue: false
        description: Make a new model that passes the gate current in the store, which
          may then start empty. `aihe run` defaults to false, and a cluster run to
          true.
        isOptional: true
        parameterType: BOOLEAN
  outputDefinitions:
    artifacts:
      fetched:
        artifactType:
          schemaTitle: system.Model
          schemaVersion: 0.0.1
    parameters:
      Output:
        parameterType: STRING
schemaVersion: 2.1.0
sdkVersion: kfp-2.18.2
