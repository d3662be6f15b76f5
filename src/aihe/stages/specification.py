"""The `@stage` decorator, which makes a function a stage and records its resources and images."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property, partial
from typing import Any, Concatenate, Protocol, cast

from aihe.stages.context import StageContext, run_stage
from aihe.stages.options import REQUIRED, OutputArtifact, Parameter, read_parameters


@dataclass(frozen=True)
class Stage[**P, R]:
    """A stage function with its specification. `stage` documents the attributes."""

    function: Callable[Concatenate[StageContext, P], R]
    cpu: str
    memory: str
    supports_gpu: bool
    image_variants: tuple[str, ...]
    artifact_kind: str
    long_running: bool
    enabled_by: str

    @property
    def name(self) -> str:
        return self.function.__name__.replace("_", "-")

    @property
    def summary(self) -> str:
        return self.function.__doc__ or ""

    @cached_property
    def parameters(self) -> dict[str, Parameter]:
        return read_parameters(self.function)

    def __call__(self, *positional: P.args, **keywords: P.kwargs) -> R:
        """Validate the arguments and run the stage. An omitted option has its declared default."""
        defaults = {name: item.default for name, item in self.parameters.items() if item.default is not REQUIRED}
        arguments: Any = defaults | keywords
        if self.enabled_by and not arguments[self.enabled_by]:
            return cast(R, None)
        outputs = (name for name, item in self.parameters.items() if isinstance(item.declaration, OutputArtifact))
        output_uri = next((arguments[name] for name in outputs), "")
        with run_stage(self, output_uri, arguments.get("cache", "")) as context:
            for name, parameter in self.parameters.items():
                parameter.validate(arguments[name])
            return self.function(context, *positional, **arguments)


class _StageDecorator(Protocol):
    def __call__[**P, R](self, function: Callable[Concatenate[StageContext, P], R]) -> Stage[P, R]: ...


def stage(
    *,
    cpu: str = "250m",
    memory: str = "512Mi",
    supports_gpu: bool = False,
    image_variants: tuple[str, ...] = (),
    artifact_kind: str = "",
    long_running: bool = False,
    enabled_by: str = "",
) -> _StageDecorator:
    """Declare a stage. Its name and its image's name come from the function's, and its help from the docstring.

    The function takes a `StageContext`, and then keyword-only options and artifacts as `aihe.stages.options` declares.

    Args:
        cpu: The Kubernetes request for about 100,000 reviews. No limit is set, so a larger job takes what is free.
        memory: The same for memory.
        supports_gpu: Whether the task can get GPUs, and has an image with the suffix `-cuda`.
        image_variants: The suffixes of further images, which hold one method's libraries in place of the usual ones.
        artifact_kind: The `kind` in the output's manifest, if it is not the stage's name.
        long_running: Whether the console explains a cache miss.
        enabled_by: An option whose empty or false value skips the stage, which then returns None.
    """
    return partial(
        Stage,
        cpu=cpu,
        memory=memory,
        supports_gpu=supports_gpu,
        image_variants=image_variants,
        artifact_kind=artifact_kind,
        long_running=long_running,
        enabled_by=enabled_by,
    )
