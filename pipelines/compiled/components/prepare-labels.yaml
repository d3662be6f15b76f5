# PIPELINE DEFINITION
# Name: prepare-labels
# Description: Read label files and split them into training, validation and test sentences.
# Inputs:
#    apart: bool [Default: False]
#    cache: str [Default: '']
#    labels: list [Default: []]
#    starter: bool [Default: True]
#    test: list [Default: []]
# Outputs:
#    splits: system.Dataset
components:
  comp-prepare-labels:
    executorLabel: exec-prepare-labels
    inputDefinitions:
      parameters:
        apart:
          defaultValue: false
          description: Also keep each label file as a data set of the study.
          isOptional: true
          parameterType: BOOLEAN
        cache:
          defaultValue: ''
          description: The directory or bucket URI that stores finished stages. `aihe
            run` defaults to AIHE_CACHE_DIR, else the user cache directory. Elsewhere
            the default is no cache.
          isOptional: true
          parameterType: STRING
        labels:
          defaultValue: []
          description: 'Label files to train on: SemEval XML, JSON Lines, CoNLL, or
            a doccano or Label Studio export.'
          isOptional: true
          parameterType: LIST
        starter:
          defaultValue: true
          description: Train on the bundled, model-labelled starter set too.
          isOptional: true
          parameterType: BOOLEAN
        test:
          defaultValue: []
          description: Label files to score on, in place of a split held out from
            the labels.
          isOptional: true
          parameterType: LIST
    outputDefinitions:
      artifacts:
        splits:
          artifactType:
            schemaTitle: system.Dataset
            schemaVersion: 0.0.1
deploymentSpec:
  executors:
    exec-prepare-labels:
      container:
        args:
        - --executor_input
        - '{{$}}'
        - --function_to_execute
        - prepare_labels
        - --disable_artifact_previews
        command:
        - sh
        - -ec
        - 'program_path=$(mktemp -d)


          printf "%s" "$0" > "$program_path/ephemeral_component.py"

          _KFP_RUNTIME=true python3 -m kfp.dsl.executor_main                         --component_module_path                         "$program_path/ephemeral_component.py"                         "$@"

          '
        - "\nimport kfp\nfrom kfp import dsl\nfrom kfp.dsl import *\nfrom typing import\
          \ *\n\ndef prepare_labels(\n    *, labels: list[str], test: list[str], starter:\
          \ bool, cache: str, apart: bool, splits: Output[Dataset]\n) -> None:\n \
          \   from aihe.stages.inputs import prepare_labels as run\n\n    run(labels=labels,\
          \ test=test, starter=starter, cache=cache, apart=apart, out=splits.path)\n\
          \n"
        image: localhost/aihe-prepare-labels:0.1.0
pipelineInfo:
  name: prepare-labels
root:
  dag:
    outputs:
      artifacts:
        splits:
          artifactSelectors:
          - outputArtifactKey: splits
            producerSubtask: prepare-labels
    tasks:
      prepare-labels:
        cachingOptions:
          enableCache: true
        componentRef:
          name: comp-prepare-labels
        inputs:
          parameters:
            apart:
              componentInputParameter: apart
            cache:
              componentInputParameter: cache
            labels:
              componentInputParameter: labels
            starter:
              componentInputParameter: starter
            test:
              componentInputParameter: test
        taskInfo:
          name: prepare-labels
  inputDefinitions:
    parameters:
      apart:
        defaultValue: false
        description: Also keep each label file as a data set of the study.
        isOptional: true
        parameterType: BOOLEAN
      cache:
        defaultValue: ''
        description: The directory or bucket URI that stores finished stages. `aihe
          run` defaults to AIHE_CACHE_DIR, else the user cache directory. Elsewhere
          the default is no cache.
        isOptional: true
        parameterType: STRING
      labels:
        defaultValue: []
        description: 'Label files to train on: SemEval XML, JSON Lines, CoNLL, or
          a doccano or Label Studio export.'
        isOptional: true
        parameterType: LIST
      starter:
        defaultValue: true
        description: Train on the bundled, model-labelled starter set too.
        isOptional: true
        parameterType: BOOLEAN
      test:
        defaultValue: []
        description: Label files to score on, in place of a split held out from the
          labels.
        isOptional: true
        parameterType: LIST
  outputDefinitions:
    artifacts:
      splits:
        artifactType:
          schemaTitle: system.Dataset
          schemaVersion: 0.0.1
schemaVersion: 2.1.0
sdkVersion: kfp-2.18.2
