"""Reading the compiled pipelines and components."""

from functools import cache

import yaml

from aihe.kubeflow.definition import COMPILED_DIRECTORY

PIPELINE_NAMES = sorted(path.stem for path in COMPILED_DIRECTORY.glob("*.yaml"))


@cache
def load_documents(name):
    """Return the graph of `name`.yaml and, for a pipeline, its Kubernetes settings. Callers must not modify them."""
    return list(yaml.load_all((COMPILED_DIRECTORY / f"{name}.yaml").read_bytes(), yaml.CSafeLoader))


def load_graph(name):
    return load_documents(name)[0]


def load_parameter_definitions(name):
    return load_graph(name)["root"].get("inputDefinitions", {}).get("parameters", {})


def list_container_tasks(graph):
    """Return each task that is not a loop, with its enclosing DAG component and its container spec."""
    return [
        (task, parent, graph["deploymentSpec"]["executors"][label]["container"])
        for parent in (graph["root"], *graph["components"].values())
        for task in parent.get("dag", {}).get("tasks", {}).values()
        if (label := graph["components"][task["componentRef"]["name"]].get("executorLabel"))
    ]
