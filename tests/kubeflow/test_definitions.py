"""The compiled YAML, as a cluster gets it."""

import subprocess
import sys
from pathlib import Path

import pytest
from kfp import compiler, components, dsl

import aihe
from aihe.kubeflow.definition import COMPILED_DIRECTORY
from aihe.kubeflow.images import ImageNaming, list_image_names
from aihe.stages import load_options, load_stages
from tests.helpers.compiled import (
    PIPELINE_NAMES,
    list_container_tasks,
    load_documents,
    load_graph,
    load_parameter_definitions,
)

CHANNEL_PREFIX = "pipelinechannel--"  # KFP adds it to a parameter that it passes into a loop or a resource limit.


def find_parameter_references(value):
    """Yield each parameter of an enclosing DAG that `value`, a part of a YAML document, refers to at any depth."""
    if isinstance(value, dict):
        if "componentInputParameter" in value:
            yield value["componentInputParameter"]
        value = list(value.values())
    if isinstance(value, list):
        for item in value:
            yield from find_parameter_references(item)


def test_the_compiled_files_are_up_to_date_and_a_registry_changes_only_the_images(tmp_path):
    options = ["--registry", "registry.example/team", "--tag", "abc123", "--cuda"]
    subprocess.run([sys.executable, "-m", "pipelines", tmp_path, *options], check=True)
    compiled = {path.relative_to(tmp_path): path.read_text() for path in tmp_path.rglob("*.yaml")}
    assert set(compiled) == {path.relative_to(COMPILED_DIRECTORY) for path in COMPILED_DIRECTORY.rglob("*.yaml")}
    assert "registry.example/team/aihe-train-extractor-cuda:abc123" in compiled[Path("train.yaml")]
    for name, text in compiled.items():
        assert "localhost/" not in text
        local_text = text.replace("registry.example/team", "localhost").replace("-cuda:", ":")
        local_text = local_text.replace("abc123", aihe.__version__)
        assert local_text == (COMPILED_DIRECTORY / name).read_text(), "Run `make compile`."


def test_every_stage_has_a_compiled_component():
    assert {path.stem for path in COMPILED_DIRECTORY.glob("components/*")} == load_stages().keys()


def test_the_pipelines_use_exactly_the_images_that_are_built():
    tasks = [task for name in PIPELINE_NAMES for task in list_container_tasks(load_graph(name))]
    expected = set(map(ImageNaming().format_reference, list_image_names()))
    assert {container["image"] for _, _, container in tasks} == expected


def test_every_option_with_a_flag_is_a_parameter_of_some_pipeline():
    parameter_names = {parameter for name in PIPELINE_NAMES for parameter in load_parameter_definitions(name)}
    option_names = {name for name, parameter in load_options().items() if parameter.option.group}
    assert not option_names - parameter_names, "Add the option to a parameter class, or declare it with group=None."


@pytest.mark.parametrize("name", PIPELINE_NAMES)
def test_every_parameter_is_consumed_by_a_task(name):
    graph, kubernetes_settings = load_documents(name)
    tasks = [task for task, _, _ in list_container_tasks(graph)]
    references = find_parameter_references([tasks, kubernetes_settings])
    assert not load_parameter_definitions(name).keys() - {item.removeprefix(CHANNEL_PREFIX) for item in references}


@pytest.mark.parametrize("name", PIPELINE_NAMES)
def test_a_task_gets_a_value_for_every_option_that_its_pipeline_has(name):
    graph, pipeline_parameters = load_graph(name), load_parameter_definitions(name).keys()
    for task, _, _ in list_container_tasks(graph):
        options = graph["components"][task["componentRef"]["name"]]["inputDefinitions"].get("parameters", {})
        omitted = (options.keys() & pipeline_parameters) - task["inputs"].get("parameters", {}).keys()
        assert not omitted, f"The task {task['taskInfo']['name']} would ignore these parameters."


@pytest.mark.parametrize("name", PIPELINE_NAMES)
def test_every_parameter_has_a_description_and_only_models_are_required(name):
    definitions = load_parameter_definitions(name)
    assert all(definition["description"] for definition in definitions.values())
    required_names = [key for key, definition in definitions.items() if "defaultValue" not in definition]
    assert required_names == {"retrain": ["previous"], "analyze": ["model"]}.get(name, [])


@pytest.mark.parametrize("name", PIPELINE_NAMES)
def test_a_loop_declares_every_parameter_that_its_tasks_use(name):
    for component in load_graph(name)["components"].values():
        if "dag" in component:
            references = set(find_parameter_references(component["dag"]["tasks"]))
            assert references <= component["inputDefinitions"]["parameters"].keys()


@pytest.mark.parametrize("name", PIPELINE_NAMES)
def test_every_pod_has_requests_and_credentials_and_only_gpu_stages_have_placement(name):
    graph, kubernetes_settings = load_documents(name)
    pods = kubernetes_settings["platforms"]["kubernetes"]["deploymentSpec"]["executors"]
    for label, executor in graph["deploymentSpec"]["executors"].items():
        container, pod = executor["container"], pods[label]
        assert {"resourceCpuRequest", "resourceMemoryRequest"} <= set(container["resources"])
        assert "pip install" not in str(container) and pod["secretAsEnv"][0]["optional"]
        stage = load_stages()[label.removeprefix("exec-").removesuffix("-2")]
        uses_gpus = stage.supports_gpu and "gpus" in load_parameter_definitions(name)
        assert {"accelerator" in container["resources"], "nodeSelector" in pod, "tolerations" in pod} == {uses_gpus}


@pytest.mark.parametrize("name", ["train", "retrain", "train-accurate", "train-distilled", "paper", "study"])
def test_the_accelerator_limit_resolves_to_string_parameters(name):
    graph, gpus = load_graph(name), load_parameter_definitions(name)["gpus"]
    assert (gpus["parameterType"], gpus["defaultValue"]) == ("STRING", "0")
    gpu_tasks = [entry for entry in list_container_tasks(graph) if "accelerator" in entry[2]["resources"]]
    assert any(parent is not graph["root"] for _, parent, _ in gpu_tasks) == (name in ("paper", "study"))
    assert gpu_tasks
    for task, parent, container in gpu_tasks:
        for field, parameter in (("resourceCount", "gpus"), ("resourceType", "accelerator")):
            channel = CHANNEL_PREFIX + parameter
            assert container["resources"]["accelerator"][field] == f"{{{{$.inputs.parameters['{channel}']}}}}"
            source = task["inputs"]["parameters"][channel]["componentInputParameter"]
            assert parent["inputDefinitions"]["parameters"][source]["parameterType"] == "STRING"


@pytest.mark.parametrize("name", PIPELINE_NAMES)
def test_every_failure_is_retried_and_the_retry_deadline_exceeds_any_training(name):
    for task, _, _ in list_container_tasks(load_graph(name)):
        policy = task["retryPolicy"]
        assert (policy["policy"], policy["maxRetryCount"]) == ("POLICY_ALWAYS", 2)
        # Kubernetes rejects an activeDeadlineSeconds that does not fit in 32 bits.
        assert 30 * 86_400 < int(policy["backoffMaxDuration"].removesuffix("s")) < 2**31


@pytest.mark.parametrize("name", PIPELINE_NAMES)
def test_the_cache_of_kfp_is_disabled(name):
    assert not any(task["cachingOptions"] for task, _, _ in list_container_tasks(load_graph(name)))


@pytest.mark.parametrize("name", [*PIPELINE_NAMES, *(f"components/{stage}" for stage in load_stages())])
def test_artifact_previews_are_disabled(name):
    for _, _, container in list_container_tasks(load_graph(name)):
        assert "--disable_artifact_previews" in container["args"]


def test_compiled_components_load_into_another_pipeline(tmp_path):
    ingest, preprocess = (
        components.load_component_from_file(str(COMPILED_DIRECTORY / f"components/{name}.yaml"))
        for name in ("ingest", "preprocess")
    )

    @dsl.pipeline
    def user_pipeline(path: str):
        preprocess(ingested=ingest(reviews=[path]).output)

    compiler.Compiler().compile(user_pipeline, str(tmp_path / "pipeline.yaml"))
    assert "aihe-preprocess:" in (tmp_path / "pipeline.yaml").read_text()
