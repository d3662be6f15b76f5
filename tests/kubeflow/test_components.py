"""The components: their interfaces, the arguments that they forward, and their execution as in a pod."""

import json
import os
import subprocess
import sys
from importlib import import_module
from pathlib import Path
from pkgutil import iter_modules
from unittest.mock import Mock

import pytest
from kfp import dsl

import components
from aihe.kubeflow import views
from aihe.stages import load_stages
from aihe.stages.options import REQUIRED, InputArtifact, Option
from tests.helpers.compiled import load_graph, load_parameter_definitions
from tests.helpers.files import FORMAT_1_MODEL

STAGES = load_stages()
KFP_TYPES = {str: "STRING", int: "NUMBER_INTEGER", float: "NUMBER_DOUBLE", bool: "BOOLEAN"}


@pytest.fixture(scope="module", autouse=True)
def register_components():
    for module in iter_modules(components.__path__):
        import_module(f"components.{module.name}")


def select_parameters(stage_name, declaration_type):
    parameters = STAGES[stage_name].parameters
    return {name: item for name, item in parameters.items() if isinstance(item.declaration, declaration_type)}


def get_kfp_type(option):
    if option.is_list:
        return "LIST"
    if option.is_mapping:
        return "STRUCT"
    return "STRING" if option.declaration.string_in_kfp else KFP_TYPES[option.value_type]


def call_component(monkeypatch, stage_name, **arguments):
    """Call the component with a mock in place of its stage, and return the mock and the component's result.

    The path of each output artifact is its name.
    """
    stage_function, run_stage = STAGES[stage_name].function, Mock()
    monkeypatch.setattr(sys.modules[stage_function.__module__], stage_function.__name__, run_stage)
    for name in ("show_scores", "show_page", "show_verdict"):
        monkeypatch.setattr(views, name, Mock())
    outputs = {name: dsl.Artifact(uri=name) for name in list_output_artifacts(stage_name)}
    return run_stage, components.COMPONENTS[stage_name].function(**arguments, **outputs)


def list_output_artifacts(stage_name):
    outputs = components.COMPONENTS[stage_name].build("image").component_spec.outputs or {}
    return [name for name in outputs if name != "Output"]


def create_arguments(stage_name):
    """Return a distinct value for every input of the component, and the values that its stage must receive."""
    arguments = {name: f"value of {name}" for name in select_parameters(stage_name, Option)}
    expected = dict(arguments)
    if "gpus" in arguments:
        arguments["gpus"], expected["gpus"] = "2", 2
    for name, parameter in select_parameters(stage_name, InputArtifact).items():
        if parameter.is_list:
            expected[name] = [f"first path of {name}", f"second path of {name}"]
            arguments[name] = [dsl.Artifact(uri=path) for path in expected[name]]
        else:
            expected[name] = f"path of {name}"
            arguments[name] = dsl.Artifact(uri=expected[name])
    if output_names := list_output_artifacts(stage_name):
        expected["out"] = output_names[0]  # The others are views for the dashboard.
    return arguments, expected


def test_every_stage_has_a_component():
    assert components.COMPONENTS.keys() == STAGES.keys()


@pytest.mark.parametrize("stage_name", STAGES)
def test_a_component_has_exactly_the_options_and_input_artifacts_of_its_stage(stage_name):
    inputs = components.COMPONENTS[stage_name].build("image").pipeline_spec.root.input_definitions
    options, artifacts = select_parameters(stage_name, Option), select_parameters(stage_name, InputArtifact)
    assert set(inputs.parameters) == options.keys()
    assert set(inputs.artifacts) == artifacts.keys()
    for name, artifact in artifacts.items():
        assert inputs.artifacts[name].is_optional == (artifact.default is not REQUIRED), name
        assert inputs.artifacts[name].is_artifact_list == artifact.is_list, name


@pytest.mark.parametrize("stage_name", STAGES)
def test_a_compiled_component_has_the_types_and_defaults_of_its_stage(stage_name):
    # The function in the YAML has no defaults, so it relies on those of these definitions.
    definitions = load_parameter_definitions(f"components/{stage_name}")
    for name, option in select_parameters(stage_name, Option).items():
        assert definitions[name]["parameterType"] == get_kfp_type(option), name
        assert definitions[name].get("defaultValue", REQUIRED) == components.get_kfp_default(option), name


@pytest.mark.parametrize("stage_name", STAGES)
def test_a_component_forwards_every_argument_by_keyword(monkeypatch, stage_name):
    arguments, expected = create_arguments(stage_name)
    run_stage, result = call_component(monkeypatch, stage_name, **arguments)
    assert expected.keys() == STAGES[stage_name].parameters.keys()
    run_stage.assert_called_once_with(**expected)
    has_result = components.COMPONENTS[stage_name].function.__annotations__["return"] is not None
    assert result is (run_stage.return_value if has_result else None)


@pytest.mark.parametrize("stage_name", STAGES)
def test_an_omitted_artifact_is_forwarded_as_empty(monkeypatch, stage_name):
    arguments, expected = create_arguments(stage_name)
    for name, artifact in select_parameters(stage_name, InputArtifact).items():
        if artifact.default is not REQUIRED:
            del arguments[name]
            expected[name] = [] if artifact.is_list else ""
    run_stage, _ = call_component(monkeypatch, stage_name, **arguments)
    run_stage.assert_called_once_with(**expected)


@pytest.mark.parametrize(("gpus", "expected"), [("", 0), ("0", 0), ("2", 2)])
@pytest.mark.parametrize("stage_name", [name for name, stage in STAGES.items() if stage.supports_gpu])
def test_a_stage_gets_the_gpu_count_as_an_integer(monkeypatch, stage_name, gpus, expected):
    arguments, _ = create_arguments(stage_name)
    run_stage, _ = call_component(monkeypatch, stage_name, **arguments | {"gpus": gpus})
    gpu_count = run_stage.call_args.kwargs["gpus"]
    assert type(gpu_count) is int and gpu_count == expected


def execute_compiled_component(stage_name, directory, parameters=None, **input_paths):
    """Run the command line that a pod gets, with outputs under `directory`, and return the modules that it imported."""
    graph = load_graph(f"components/{stage_name}")
    container = graph["deploymentSpec"]["executors"][f"exec-{stage_name}"]["container"]
    outputs = graph["components"][f"comp-{stage_name}"]["outputDefinitions"]
    definitions = load_parameter_definitions(f"components/{stage_name}")
    defaults = {name: definition.get("defaultValue") for name, definition in definitions.items()}  # As KFP adds them.
    executor_input = {
        "inputs": {
            "parameterValues": defaults | (parameters or {}),
            "artifacts": {name: {"artifacts": [{"uri": str(path)}]} for name, path in input_paths.items()},
        },
        "outputs": {
            "artifacts": {
                name: {"artifacts": [{"uri": str(directory / name), "type": definition["artifactType"]}]}
                for name, definition in outputs["artifacts"].items()
            },
            "parameters": {name: {"outputFile": str(directory / name)} for name in outputs.get("parameters", {})},
            "outputFile": str(directory / f"{stage_name}.json"),
        },
    }
    arguments = [json.dumps(executor_input) if argument == "{{$}}" else argument for argument in container["args"]]
    variables = {"PATH": f"{Path(sys.executable).parent}:{os.environ['PATH']}", "PYTHONPROFILEIMPORTTIME": "1"}
    process = subprocess.run(
        [*container["command"], *arguments],
        env=os.environ | variables | {"TMPDIR": str(directory)},
        capture_output=True,
        text=True,
    )
    assert process.returncode == 0, process.stdout[-2000:] + process.stderr[-2000:]
    return {line.rpartition("|")[2].strip() for line in process.stderr.splitlines() if line.startswith("import time:")}


def test_a_component_with_a_model_output_does_not_import_torch(tmp_path):
    modules = execute_compiled_component("fetch-model", tmp_path, {"model": ""})
    assert "aihe.stages.promotion" in modules
    assert not {name for name in modules if name.partition(".")[0] == "torch"}


def test_the_gate_writes_its_summary_without_a_previous_model(run_cli, tmp_path):
    run_cli("stage", "fetch-model", "--model=", "--out", tmp_path / "fetched")
    inputs = {"bundled": FORMAT_1_MODEL, "fetched": tmp_path / "fetched", "splits": tmp_path / "unused"}
    execute_compiled_component("gate", tmp_path, **inputs)
    assert (tmp_path / "summary").read_text().startswith("# Verdict\n\nNo verdict: `previous` is not set")
