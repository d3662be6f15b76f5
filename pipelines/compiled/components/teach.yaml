# PIPELINE DEFINITION
# Name: teach
# Description: Label the reviews' sentences with a teacher's probabilities, for a student to learn from.
# Inputs:
#    cache: str [Default: '']
#    corpus: system.Dataset
#    extractor: system.Model
#    sentences: int [Default: 40000.0]
#    splits: system.Dataset
# Outputs:
#    lessons: system.Dataset
components:
  comp-teach:
    executorLabel: exec-teach
    inputDefinitions:
      artifacts:
        corpus:
          artifactType:
            schemaTitle: system.Dataset
            schemaVersion: 0.0.1
          description: The output of the preprocess stage.
        extractor:
          artifactType:
            schemaTitle: system.Model
            schemaVersion: 0.0.1
          description: The output of the train-extractor or assemble stage.
        splits:
          artifactType:
            schemaTitle: system.Dataset
            schemaVersion: 0.0.1
          description: The output of the prepare-labels stage.
      parameters:
        cache:
          defaultValue: ''
          description: The directory or bucket URI that stores finished stages. `aihe
            run` defaults to AIHE_CACHE_DIR, else the user cache directory. Elsewhere
            the default is no cache.
          isOptional: true
          parameterType: STRING
        sentences:
          defaultValue: 40000.0
          description: The maximum number of review sentences that the teacher labels.
          isOptional: true
          parameterType: NUMBER_INTEGER
    outputDefinitions:
      artifacts:
        lessons:
          artifactType:
            schemaTitle: system.Dataset
            schemaVersion: 0.0.1
deploymentSpec:
  executors:
    exec-teach:
      container:
        args:
        - --executor_input
        - '{{$}}'
        - --function_to_execute
        - teach
        - --disable_artifact_previews
        command:
        - sh
        - -ec
        - 'program_path=$(mktemp -d)


          printf "%s" "$0" > "$program_path/ephemeral_component.py"

          _KFP_RUNTIME=true python3 -m kfp.dsl.executor_main                         --component_module_path                         "$program_path/ephemeral_component.py"                         "$@"

          '
        - "\nimport kfp\nfrom kfp import dsl\nfrom kfp.dsl import *\nfrom typing import\
          \ *\n\ndef teach(\n    *,\n    corpus: Input[Dataset],\n    splits: Input[Dataset],\n\
          \    extractor: Input[Model],\n    sentences: int,\n    cache: str,\n  \
          \  lessons: Output[Dataset],\n) -> None:\n    from aihe.stages.transformer\
          \ import teach as run\n\n    run(\n        corpus=corpus.path,\n       \
          \ splits=splits.path,\n        extractor=extractor.path,\n        sentences=sentences,\n\
          \        cache=cache,\n        out=lessons.path,\n    )\n\n"
        image: localhost/aihe-teach:0.1.0
pipelineInfo:
  name: teach
root:
  dag:
    outputs:
      artifacts:
        lessons:
          artifactSelectors:
          - outputArtifactKey: lessons
            producerSubtask: teach
    tasks:
      teach:
        cachingOptions:
          enableCache: true
        componentRef:
          name: comp-teach
        inputs:
          artifacts:
            corpus:
              componentInputArtifact: corpus
            extractor:
              componentInputArtifact: extractor
            splits:
              componentInputArtifact: splits
          parameters:
            cache:
              componentInputParameter: cache
            sentences:
              componentInputParameter: sentences
        taskInfo:
          name: teach
  inputDefinitions:
    artifacts:
      corpus:
        artifactType:
          schemaTitle: system.Dataset
          schemaVersion: 0.0.1
        description: The output of the preprocess stage.
      extractor:
        artifactType:
          schemaTitle: system.Model
          schemaVersion: 0.0.1
        description: The output of the train-extractor or assemble stage.
      splits:
        artifactType:
          schemaTitle: system.Dataset
          schemaVersion: 0.0.1
        description: The output of the prepare-labels stage.
    parameters:
      cache:
        defaultValue: ''
        description: The directory or bucket URI that stores finished stages. `aihe
          run` defaults to AIHE_CACHE_DIR, else the user cache directory. Elsewhere
          the default is no cache.
        isOptional: true
        parameterType: STRING
      sentences:
        defaultValue: 40000.0
        description: The maximum number of review sentences that the teacher labels.
        isOptional: true
        parameterType: NUMBER_INTEGER
  outputDefinitions:
    artifacts:
      lessons:
        artifactType:
          schemaTitle: system.Dataset
          schemaVersion: 0.0.1
schemaVersion: 2.1.0
sdkVersion: kfp-2.18.2
