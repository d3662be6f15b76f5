"""The pipeline stages: locations and options in, a directory artifact out.

A stage's signature is its specification, from which the command line, the components and the pipelines take each
option's type, default and help. At the top level a stage module imports only what every image holds. It imports other
libraries inside the stage, after the cache lookup.
"""

from functools import cache
from importlib import import_module
from pkgutil import iter_modules
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from aihe.stages.options import Parameter
    from aihe.stages.specification import Stage


@cache
def load_stages() -> dict[str, Stage[..., Any]]:
    """Import every module of this package, and return the stages that they declare, by name."""
    from aihe.stages.specification import Stage

    modules = [import_module(f"{__name__}.{module.name}") for module in iter_modules(__path__)]
    return {value.name: value for module in modules for value in vars(module).values() if isinstance(value, Stage)}


@cache
def load_options() -> dict[str, Parameter]:
    """Return the options of all stages and pipelines by name. A name has one meaning everywhere."""
    from aihe.stages.options import Option, PipelineOptions, read_parameters

    parameters = [parameter for stage in load_stages().values() for parameter in stage.parameters.values()]
    parameters += read_parameters(PipelineOptions).values()
    return {parameter.name: parameter for parameter in parameters if isinstance(parameter.declaration, Option)}
