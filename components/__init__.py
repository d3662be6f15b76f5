"""One typed KFP component per stage: a signature and a call into `aihe.stages`, which the stage's image holds.

KFP copies a component's source into the YAML, so a component imports what it needs inside its body. The help text and
the defaults of its parameters come from the stage's declaration.
"""

import inspect
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from kfp import dsl

from aihe.stages import load_stages
from aihe.stages.options import Option, Parameter
from aihe.stages.specification import Stage


@dataclass(frozen=True)
class Component:
    """A component's function and the stage that it calls."""

    function: Callable[..., Any]
    stage: Stage[..., Any]

    def build(self, image: str) -> Any:
        """Return the KFP component that runs in `image`."""
        # With artifact previews, KFP's executor imports torch before it runs any component that has an Output[Model].
        return dsl.component(self.function, base_image=image, install_kfp_package=False, artifact_previews=False)


COMPONENTS: dict[str, Component] = {}  # By stage name.


def component(function: Callable[..., Any]) -> Component:
    """Register `function` as the component of the stage that has its name."""
    stage = load_stages().get(function.__name__.replace("_", "-"))
    if not stage:
        raise TypeError(f"No stage in aihe.stages has the name of the component {function.__name__}.")
    parameters = []
    for parameter in inspect.signature(function).parameters.values():
        declared = stage.parameters.get(parameter.name)
        is_option = declared and isinstance(declared.declaration, Option)
        parameters.append(parameter.replace(default=get_kfp_default(declared)) if declared and is_option else parameter)
    set_kfp_interface(function, parameters, stage.summary, stage.parameters)
    COMPONENTS[stage.name] = Component(function, stage)
    return COMPONENTS[stage.name]


def get_kfp_default(parameter: Parameter) -> Any:
    """Return the default of `parameter` as KFP takes it."""
    if parameter.option.string_in_kfp:
        return str(parameter.default)
    return list(parameter.default) if isinstance(parameter.default, tuple) else parameter.default


def set_kfp_interface(
    function: Callable[..., Any], parameters: list[inspect.Parameter], summary: str, declared: Mapping[str, Parameter]
) -> None:
    """Set the signature and the docstring of `function`, from which KFP reads the defaults and the dashboard's text."""
    function.__signature__ = inspect.signature(function).replace(parameters=parameters)  # type: ignore[attr-defined]
    names = [parameter.name for parameter in parameters if parameter.name in declared]
    function.__doc__ = f"{summary}\n\nArgs:\n" + "".join(
        f"    {name}: {declared[name].option.help}\n" for name in names
    )
