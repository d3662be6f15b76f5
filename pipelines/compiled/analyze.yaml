# PIPELINE DEFINITION
# Name: aihe-analyze
# Description: Apply a model to reviews, divided among pods.
# Inputs:
#    columns: dict [Default: {}]
#    languages: list [Default: []]
#    model: str
#    out: str [Default: '']
#    reviews: list [Default: []]
#    shards: int [Default: 4.0]
# Outputs:
#    page: system.HTML
#    result: system.Dataset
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
  comp-for-loop-1:
    dag:
      outputs:
        artifacts:
          pipelinechannel--analyze-part:
            artifactSelectors:
            - outputArtifactKey: part
              producerSubtask: analyze
      tasks:
        analyze:
          cachingOptions: {}
          componentRef:
            name: comp-analyze
          inputs:
            artifacts:
              fetched:
                componentInputArtifact: pipelinechannel--fetch-model-fetched
              ingested:
                componentInputArtifact: pipelinechannel--ingest-ingested
            parameters:
              languages:
                componentInputParameter: pipelinechannel--languages
              shard:
                componentInputParameter: pipelinechannel--split-Output-loop-item
          retryPolicy:
            backoffDuration: 30s
            backoffFactor: 2.0
            backoffMaxDuration: 31536000s
            maxRetryCount: 2
            policy: POLICY_ALWAYS
          taskInfo:
            name: analyze
    inputDefinitions:
      artifacts:
        pipelinechannel--fetch-model-fetched:
          artifactType:
            schemaTitle: system.Model
            schemaVersion: 0.0.1
        pipelinechannel--ingest-ingested:
          artifactType:
            schemaTitle: system.Dataset
            schemaVersion: 0.0.1
      parameters:
        pipelinechannel--languages:
          parameterType: LIST
        pipelinechannel--split-Output:
          parameterType: LIST
        pipelinechannel--split-Output-loop-item:
          parameterType: STRING
    outputDefinitions:
      artifacts:
        pipelinechannel--analyze-part:
          artifactType:
            schemaTitle: system.Dataset
            schemaVersion: 0.0.1
          isArtifactList: true
  comp-ingest:
    executorLabel: exec-ingest
    inputDefinitions:
      artifacts:
        crawled:
          artifactType:
            schemaTitle: system.Dataset
            schemaVersion: 0.0.1
          description: The output of the crawl stage.
          isOptional: true
      parameters:
        cache:
          defaultValue: ''
          description: The directory or bucket URI that stores finished stages. `aihe
            run` defaults to AIHE_CACHE_DIR, else the user cache directory. Elsewhere
            the default is no cache.
          isOptional: true
          parameterType: STRING
        columns:
          defaultValue: {}
          description: 'The names of the text, restaurant, date and rating columns,
            if they are unusual: {"text": "Arvio"}.'
          isOptional: true
          parameterType: STRUCT
        reviews:
          defaultValue: []
          description: Review files or directories, as paths or bucket URIs. With
            none and no crawl, an invented sample.
          isOptional: true
          parameterType: LIST
    outputDefinitions:
      artifacts:
        ingested:
          artifactType:
            schemaTitle: system.Dataset
            schemaVersion: 0.0.1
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
        resources:
          cpuRequest: 2.0
          memoryRequest: 2.147483648
          resourceCpuRequest: '2'
          resourceMemoryRequest: 2Gi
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
        resources:
          cpuRequest: 0.25
          memoryRequest: 0.536870912
          resourceCpuRequest: 250m
          resourceMemoryRequest: 512Mi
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
        resources:
          cpuRequest: 0.25
          memoryRequest: 0.536870912
          resourceCpuRequest: 250m
          resourceMemoryRequest: 512Mi
    exec-ingest:
      container:
        args:
        - --executor_input
        - '{{$}}'
        - --function_to_execute
        - ingest
        - --disable_artifact_previews
        command:
        - sh
        - -ec
        - 'program_path=$(mktemp -d)


          printf "%s" "$0" > "$program_path/ephemeral_component.py"

          _KFP_RUNTIME=true python3 -m kfp.dsl.executor_main                         --component_module_path                         "$program_path/ephemeral_component.py"                         "$@"

          '
        - "\nimport kfp\nfrom kfp import dsl\nfrom kfp.dsl import *\nfrom typing import\
          \ *\n\ndef ingest(\n    *, reviews: list[str], crawled: Input[Dataset] =\
          \ None, columns: dict, cache: str, ingested: Output[Dataset]\n) -> None:\n\
          \    from aihe.stages.inputs import ingest as run\n\n    run(reviews=reviews,\
          \ crawled=crawled.path if crawled else \"\", columns=columns, cache=cache,\
          \ out=ingested.path)\n\n"
        image: localhost/aihe-ingest:0.1.0
        resources:
          cpuRequest: 1.0
          memoryRequest: 1.073741824
          resourceCpuRequest: '1'
          resourceMemoryRequest: 1Gi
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
        resources:
          cpuRequest: 1.0
          memoryRequest: 1.073741824
          resourceCpuRequest: '1'
          resourceMemoryRequest: 1Gi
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
        resources:
          cpuRequest: 0.25
          memoryRequest: 0.536870912
          resourceCpuRequest: 250m
          resourceMemoryRequest: 512Mi
pipelineInfo:
  description: Apply a model to reviews, divided among pods.
  name: aihe-analyze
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
      export:
        cachingOptions: {}
        componentRef:
          name: comp-export
        dependentTasks:
        - merge
        inputs:
          artifacts:
            result:
              taskOutputArtifact:
                outputArtifactKey: result
                producerTask: merge
          parameters:
            out:
              componentInputParameter: out
        retryPolicy:
          backoffDuration: 30s
          backoffFactor: 2.0
          backoffMaxDuration: 31536000s
          maxRetryCount: 2
          policy: POLICY_ALWAYS
        taskInfo:
          name: export
      fetch-model:
        cachingOptions: {}
        componentRef:
          name: comp-fetch-model
        inputs:
          parameters:
            model:
              componentInputParameter: model
        retryPolicy:
          backoffDuration: 30s
          backoffFactor: 2.0
          backoffMaxDuration: 31536000s
          maxRetryCount: 2
          policy: POLICY_ALWAYS
        taskInfo:
          name: fetch-model
      for-loop-1:
        componentRef:
          name: comp-for-loop-1
        dependentTasks:
        - fetch-model
        - ingest
        - split
        inputs:
          artifacts:
            pipelinechannel--fetch-model-fetched:
              taskOutputArtifact:
                outputArtifactKey: fetched
                producerTask: fetch-model
            pipelinechannel--ingest-ingested:
              taskOutputArtifact:
                outputArtifactKey: ingested
                producerTask: ingest
          parameters:
            pipelinechannel--languages:
              componentInputParameter: languages
            pipelinechannel--split-Output:
              taskOutputParameter:
                outputParameterKey: Output
                producerTask: split
        parameterIterator:
          itemInput: pipelinechannel--split-Output-loop-item
          items:
            inputParameter: pipelinechannel--split-Output
        taskInfo:
          name: for-loop-1
      ingest:
        cachingOptions: {}
        componentRef:
          name: comp-ingest
        dependentTasks:
        - fetch-model
        inputs:
          parameters:
            columns:
              componentInputParameter: columns
            reviews:
              componentInputParameter: reviews
        retryPolicy:
          backoffDuration: 30s
          backoffFactor: 2.0
          backoffMaxDuration: 31536000s
          maxRetryCount: 2
          policy: POLICY_ALWAYS
        taskInfo:
          name: ingest
      merge:
        cachingOptions: {}
        componentRef:
          name: comp-merge
        dependentTasks:
        - fetch-model
        - for-loop-1
        - ingest
        inputs:
          artifacts:
            fetched:
              taskOutputArtifact:
                outputArtifactKey: fetched
                producerTask: fetch-model
            ingested:
              taskOutputArtifact:
                outputArtifactKey: ingested
                producerTask: ingest
            parts:
              taskOutputArtifact:
                outputArtifactKey: pipelinechannel--analyze-part
                producerTask: for-loop-1
        retryPolicy:
          backoffDuration: 30s
          backoffFactor: 2.0
          backoffMaxDuration: 31536000s
          maxRetryCount: 2
          policy: POLICY_ALWAYS
        taskInfo:
          name: merge
      split:
        cachingOptions: {}
        componentRef:
          name: comp-split
        dependentTasks:
        - ingest
        inputs:
          artifacts:
            ingested:
              taskOutputArtifact:
                outputArtifactKey: ingested
                producerTask: ingest
          parameters:
            shards:
              componentInputParameter: shards
        retryPolicy:
          backoffDuration: 30s
          backoffFactor: 2.0
          backoffMaxDuration: 31536000s
          maxRetryCount: 2
          policy: POLICY_ALWAYS
        taskInfo:
          name: split
  inputDefinitions:
    parameters:
      columns:
        defaultValue: {}
        description: 'The names of the text, restaurant, date and rating columns,
          if they are unusual: {"text": "Arvio"}.'
        isOptional: true
        parameterType: STRUCT
      languages:
        defaultValue: []
        description: The languages that the run is limited to (ISO 639-1 codes). Empty
          for all.
        isOptional: true
        parameterType: LIST
      model:
        description: A model directory, or a model store for its current model.
        parameterType: STRING
      out:
        defaultValue: ''
        description: The directory or bucket URI for the results.
        isOptional: true
        parameterType: STRING
      reviews:
        defaultValue: []
        description: Review files or directories, as paths or bucket URIs. With none
          and no crawl, an invented sample.
        isOptional: true
        parameterType: LIST
      shards:
        defaultValue: 4.0
        description: The number of shards to divide the reviews into.
        isOptional: true
        parameterType: NUMBER_INTEGER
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
---
platforms:
  kubernetes:
    deploymentSpec:
      executors:
        exec-analyze:
          configMapAsEnv:
          - configMapName: aihe-storage
            configMapNameParameter:
              runtimeValue:
                constant: aihe-storage
            keyToEnv:
            - configMapKey: MINIO_ENDPOINT
              envVar: MINIO_ENDPOINT
            - configMapKey: AWS_ENDPOINT_URL
              envVar: AWS_ENDPOINT_URL
            - configMapKey: AWS_REGION
              envVar: AWS_REGION
            - configMapKey: HF_ENDPOINT
              envVar: HF_ENDPOINT
            - configMapKey: AIHE_CACHE_MAX_GB
              envVar: AIHE_CACHE_MAX_GB
            optional: true
          secretAsEnv:
          - keyToEnv:
            - envVar: MINIO_ACCESS_KEY
              secretKey: MINIO_ACCESS_KEY
            - envVar: MINIO_SECRET_KEY
              secretKey: MINIO_SECRET_KEY
            - envVar: AWS_ACCESS_KEY_ID
              secretKey: AWS_ACCESS_KEY_ID
            - envVar: AWS_SECRET_ACCESS_KEY
              secretKey: AWS_SECRET_ACCESS_KEY
            - envVar: HF_TOKEN
              secretKey: HF_TOKEN
            optional: true
            secretName: aihe-storage
            secretNameParameter:
              runtimeValue:
                constant: aihe-storage
        exec-export:
          configMapAsEnv:
          - configMapName: aihe-storage
            configMapNameParameter:
              runtimeValue:
                constant: aihe-storage
            keyToEnv:
            - configMapKey: MINIO_ENDPOINT
              envVar: MINIO_ENDPOINT
            - configMapKey: AWS_ENDPOINT_URL
              envVar: AWS_ENDPOINT_URL
            - configMapKey: AWS_REGION
              envVar: AWS_REGION
            - configMapKey: HF_ENDPOINT
              envVar: HF_ENDPOINT
            - configMapKey: AIHE_CACHE_MAX_GB
              envVar: AIHE_CACHE_MAX_GB
            optional: true
          secretAsEnv:
          - keyToEnv:
            - envVar: MINIO_ACCESS_KEY
              secretKey: MINIO_ACCESS_KEY
            - envVar: MINIO_SECRET_KEY
              secretKey: MINIO_SECRET_KEY
            - envVar: AWS_ACCESS_KEY_ID
              secretKey: AWS_ACCESS_KEY_ID
            - envVar: AWS_SECRET_ACCESS_KEY
              secretKey: AWS_SECRET_ACCESS_KEY
            - envVar: HF_TOKEN
              secretKey: HF_TOKEN
            optional: true
            secretName: aihe-storage
            secretNameParameter:
              runtimeValue:
                constant: aihe-storage
        exec-fetch-model:
          configMapAsEnv:
          - configMapName: aihe-storage
            configMapNameParameter:
              runtimeValue:
                constant: aihe-storage
            keyToEnv:
            - configMapKey: MINIO_ENDPOINT
              envVar: MINIO_ENDPOINT
            - configMapKey: AWS_ENDPOINT_URL
              envVar: AWS_ENDPOINT_URL
            - configMapKey: AWS_REGION
              envVar: AWS_REGION
            - configMapKey: HF_ENDPOINT
              envVar: HF_ENDPOINT
            - configMapKey: AIHE_CACHE_MAX_GB
              envVar: AIHE_CACHE_MAX_GB
            optional: true
          secretAsEnv:
          - keyToEnv:
            - envVar: MINIO_ACCESS_KEY
              secretKey: MINIO_ACCESS_KEY
            - envVar: MINIO_SECRET_KEY
              secretKey: MINIO_SECRET_KEY
            - envVar: AWS_ACCESS_KEY_ID
              secretKey: AWS_ACCESS_KEY_ID
            - envVar: AWS_SECRET_ACCESS_KEY
              secretKey: AWS_SECRET_ACCESS_KEY
            - envVar: HF_TOKEN
              secretKey: HF_TOKEN
            optional: true
            secretName: aihe-storage
            secretNameParameter:
              runtimeValue:
                constant: aihe-storage
        exec-ingest:
          configMapAsEnv:
          - configMapName: aihe-storage
            configMapNameParameter:
              runtimeValue:
                constant: aihe-storage
            keyToEnv:
            - configMapKey: MINIO_ENDPOINT
              envVar: MINIO_ENDPOINT
            - configMapKey: AWS_ENDPOINT_URL
              envVar: AWS_ENDPOINT_URL
            - configMapKey: AWS_REGION
              envVar: AWS_REGION
            - configMapKey: HF_ENDPOINT
              envVar: HF_ENDPOINT
            - configMapKey: AIHE_CACHE_MAX_GB
              envVar: AIHE_CACHE_MAX_GB
            optional: true
          secretAsEnv:
          - keyToEnv:
            - envVar: MINIO_ACCESS_KEY
              secretKey: MINIO_ACCESS_KEY
            - envVar: MINIO_SECRET_KEY
              secretKey: MINIO_SECRET_KEY
            - envVar: AWS_ACCESS_KEY_ID
              secretKey: AWS_ACCESS_KEY_ID
            - envVar: AWS_SECRET_ACCESS_KEY
              secretKey: AWS_SECRET_ACCESS_KEY
            - envVar: HF_TOKEN
              secretKey: HF_TOKEN
            optional: true
            secretName: aihe-storage
            secretNameParameter:
              runtimeValue:
                constant: aihe-storage
        exec-merge:
          configMapAsEnv:
          - configMapName: aihe-storage
            configMapNameParameter:
              runtimeValue:
                constant: aihe-storage
            keyToEnv:
            - configMapKey: MINIO_ENDPOINT
              envVar: MINIO_ENDPOINT
            - configMapKey: AWS_ENDPOINT_URL
              envVar: AWS_ENDPOINT_URL
            - configMapKey: AWS_REGION
              envVar: AWS_REGION
            - configMapKey: HF_ENDPOINT
              envVar: HF_ENDPOINT
            - configMapKey: AIHE_CACHE_MAX_GB
              envVar: AIHE_CACHE_MAX_GB
            optional: true
          secretAsEnv:
          - keyToEnv:
            - envVar: MINIO_ACCESS_KEY
              secretKey: MINIO_ACCESS_KEY
            - envVar: MINIO_SECRET_KEY
              secretKey: MINIO_SECRET_KEY
            - envVar: AWS_ACCESS_KEY_ID
              secretKey: AWS_ACCESS_KEY_ID
            - envVar: AWS_SECRET_ACCESS_KEY
              secretKey: AWS_SECRET_ACCESS_KEY
            - envVar: HF_TOKEN
              secretKey: HF_TOKEN
            optional: true
            secretName: aihe-storage
            secretNameParameter:
              runtimeValue:
                constant: aihe-storage
        exec-split:
          configMapAsEnv:
          - configMapName: aihe-storage
            configMapNameParameter:
              runtimeValue:
                constant: aihe-storage
            keyToEnv:
            - configMapKey: MINIO_ENDPOINT
              envVar: MINIO_ENDPOINT
            - configMapKey: AWS_ENDPOINT_URL
              envVar: AWS_ENDPOINT_URL
            - configMapKey: AWS_REGION
              envVar: AWS_REGION
            - configMapKey: HF_ENDPOINT
              envVar: HF_ENDPOINT
            - configMapKey: AIHE_CACHE_MAX_GB
              envVar: AIHE_CACHE_MAX_GB
            optional: true
          secretAsEnv:
          - keyToEnv:
            - envVar: MINIO_ACCESS_KEY
              secretKey: MINIO_ACCESS_KEY
            - envVar: MINIO_SECRET_KEY
              secretKey: MINIO_SECRET_KEY
            - envVar: AWS_ACCESS_KEY_ID
              secretKey: AWS_ACCESS_KEY_ID
            - envVar: AWS_SECRET_ACCESS_KEY
              secretKey: AWS_SECRET_ACCESS_KEY
            - envVar: HF_TOKEN
              secretKey: HF_TOKEN
            optional: true
            secretName: aihe-storage
            secretNameParameter:
              runtimeValue:
                constant: aihe-storage
