"""Turning a graph function into a KFP pipeline, and what each task gets on a cluster.

A graph takes one instance of a parameter class. The class lists the pipeline's parameters as typed fields. Their help
and defaults come from the stages' declarations, unless a field sets another default.
"""

import inspect
from collections.abc import Callable
from contextvars import ContextVar
from typing import Any, get_type_hints

from kfp import dsl, kubernetes

from aihe.kubeflow.images import ImageNaming
from aihe.stages import load_options
from components import Component, get_kfp_default, set_kfp_interface

# Argo counts this from the start of the first attempt and kills a retried pod when it expires. The SDK replaces an
# unset value with one hour, so the deadline is set beyond the duration of any task.
_RETRY_DEADLINE = "365d"
# The name of the ConfigMap and of the Secret in manifests/. A cluster may lack either, or any of their keys.
_SETTINGS_NAME = "aihe-storage"
_CONFIG_KEYS = ("MINIO_ENDPOINT", "AWS_ENDPOINT_URL", "AWS_REGION", "HF_ENDPOINT", "AIHE_CACHE_MAX_GB")
_SECRET_KEYS = ("MINIO_ACCESS_KEY", "MINIO_SECRET_KEY", "AWS_ACCESS_KEY_ID", "AWS_SECRET_ACCESS_KEY", "HF_TOKEN")

_image_naming: ContextVar[ImageNaming] = ContextVar("image_naming")


class GpuParameters:
    gpus: str
    accelerator: str
    node_selector: dict
    tolerations: list


def get_pipeline_name(graph: Callable[[Any], Any]) -> str:
    return graph.__name__.replace("_", "-")


def build_pipeline(graph: Callable[[Any], Any], naming: ImageNaming) -> Any:
    """Return the KFP pipeline of `graph`, whose tasks run in the images that `naming` selects."""
    hints = get_type_hints(graph)
    parameter_class, options = hints["parameters"], load_options()
    fields = get_type_hints(parameter_class)
    if undeclared := fields.keys() - options.keys():
        raise TypeError(f"{parameter_class.__name__}.{min(undeclared)} is not an option of any stage.")
    signature = [
        inspect.Parameter(
            name,
            inspect.Parameter.KEYWORD_ONLY,
            default=getattr(parameter_class, name, get_kfp_default(options[name])),
            annotation=annotation,
        )
        for name, annotation in fields.items()
    ]

    def call_graph(*channels: Any) -> Any:
        parameters = parameter_class()
        vars(parameters).update(zip(fields, channels, strict=True))
        return graph(parameters)

    call_graph.__annotations__["return"] = graph.__annotations__["return"]
    set_kfp_interface(call_graph, signature, graph.__doc__ or "", options)
    with _image_naming.set(naming):
        return dsl.pipeline(call_graph, name=f"aihe-{get_pipeline_name(graph)}")


def create_task(component: Component, image_variant: str = "", **arguments: Any) -> Any:
    """Add a task of `component` to the graph. KFP rejects an unknown keyword, and an argument of None is omitted."""
    image = _image_naming.get().select_image(component.stage, image_variant)
    task = component.build(image)(**{name: value for name, value in arguments.items() if value is not None})
    task.set_cpu_request(component.stage.cpu).set_memory_request(component.stage.memory)
    # Every stage is idempotent. KFP's default policy, OnError, retries neither a non-zero exit nor an eviction.
    task.set_retry(2, backoff_duration="30s", backoff_factor=2, backoff_max_duration=_RETRY_DEADLINE, policy="Always")
    # KFP's cache keys on a file's name and would mistake new data for old. The stages cache by content.
    task.set_caching_options(False)
    kubernetes.use_config_map_as_env(task, _SETTINGS_NAME, {key: key for key in _CONFIG_KEYS}, optional=True)
    kubernetes.use_secret_as_env(task, _SETTINGS_NAME, {key: key for key in _SECRET_KEYS}, optional=True)
    return task


def create_gpu_task(component: Component, parameters: object, image_variant: str = "", **arguments: Any) -> Any:
    """Like `create_task`. If `parameters` include `GpuParameters`, the task gets those GPUs and that placement."""
    if not isinstance(parameters, GpuParameters):
        return create_task(component, image_variant, **arguments)
    task = create_task(component, image_variant, gpus=parameters.gpus, **arguments)
    task.set_accelerator_type(parameters.accelerator).set_accelerator_limit(parameters.gpus)
    task._channel_inputs.append(parameters.accelerator)  # Without this the compiler does not pass it into a loop.
    kubernetes.add_node_selector_json(task, parameters.node_selector)
    kubernetes.add_toleration_json(task, parameters.tolerations)
    return task
