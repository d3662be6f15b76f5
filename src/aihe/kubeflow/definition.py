"""Reading a compiled pipeline."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self

import yaml

from aihe.errors import AiheError

COMPILED_DIRECTORY = Path(__file__).parent / "compiled"


@dataclass(frozen=True)
class PipelineDefinition:
    """The compiled pipeline in `path`. `graph` is its first YAML document, without the settings for Kubernetes."""

    path: Path
    graph: dict[str, Any]
    inputs: dict[str, dict[str, Any]]  # KFP's definition of each parameter.

    @classmethod
    def load(cls, path: Path) -> Self:
        try:
            graph = next(yaml.load_all(path.read_bytes(), getattr(yaml, "CSafeLoader", yaml.SafeLoader)))
            return cls(path, graph, graph["root"]["inputDefinitions"]["parameters"])
        except FileNotFoundError:
            raise AiheError(
                f"{path} does not exist. Run `make images push compile REGISTRY=...`, or pass --compiled its directory."
            ) from None
        except (OSError, yaml.YAMLError, StopIteration, KeyError, TypeError) as error:
            raise AiheError(f"{path} is not a compiled pipeline. Run `make compile` again.") from error

    @property
    def name(self) -> str:
        return self.path.stem

    @property
    def defaults(self) -> dict[str, Any]:
        return {name: definition.get("defaultValue") for name, definition in self.inputs.items()}

    @property
    def required_names(self) -> set[str]:
        return {name for name, definition in self.inputs.items() if not definition.get("isOptional")}

    @property
    def images(self) -> list[str]:
        return [executor["container"]["image"] for executor in self.graph["deploymentSpec"]["executors"].values()]
