"""Cache keys: the inputs, options, source code and library versions that one stage uses."""

import ast
import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cache
from importlib.metadata import distributions
from pathlib import Path
from typing import Any, Self

from aihe import __version__
from aihe.storage.artifacts import hash_artifact, hash_file, hash_value

_SOURCE_ROOT = Path(__file__).parents[2]
_IMPORT_PATTERN = re.compile(r"^ *from (aihe[\w.]*) import (\([^)]*\)|.*)", re.MULTILINE)
_DATA_SUFFIXES = (".jsonl", ".txt", ".toml")


@dataclass(frozen=True)
class CacheKey:
    """Each part has a name, so that a miss can be explained. A value is a scalar, or `{"sha256": ...}`."""

    stage: str
    inputs: dict[str, Any]
    software: dict[str, Any]

    @classmethod
    def create(cls, stage: str, module: str, inputs: Mapping[str, Any], libraries: Iterable[str] = ()) -> Self:
        """Return the key of `stage`, which is defined in `module`.

        A path in `inputs` stands for its content. `libraries` are the distributions that can change the output.
        """
        software: dict[str, Any] = {"aihe's code": {"sha256": hash_source(stage, module)}}
        for library in libraries:
            software[library] = next((package.version for package in distributions(name=library)), "not installed")
        return cls(stage, {name: _summarize_input(value) for name, value in inputs.items()}, software)

    @property
    def parts(self) -> dict[str, Any]:
        return self.inputs | self.software

    @property
    def digest(self) -> str:
        return hash_value([self.stage, self.parts])

    @property
    def entry_name(self) -> str:
        return f"{self.stage}-{self.digest[:32]}"

    @property
    def checkpoint_name(self) -> str:
        """Only a new release changes it, so that a long training survives the fix of whatever stopped it."""
        return f"{self.stage}-{hash_value([__version__, self.inputs])[:32]}"

    def list_differences(self, cached_parts: Mapping[str, Any]) -> list[str]:
        """Name each part whose value is not that in `cached_parts`, with both values if they are scalars."""
        differences = []
        for name, value in self.parts.items():
            if (cached := cached_parts.get(name)) != value:
                is_scalar = cached is not None and not isinstance(cached, dict) and not isinstance(value, dict)
                differences.append(name.replace("_", " ") + f" ({cached}, now {value})" * is_scalar)
        return differences


@cache
def hash_source(stage: str, module: str) -> str:
    """Return the hash of the code that `stage`, which is defined in `module`, can run."""
    source = read_stage_source(stage, module)
    return hash_value([source, *map(hash_file, list_imported_files(source))])


def read_stage_source(stage: str, module: str) -> str:
    """Return the source of `module` without its other stages."""
    (path,) = _find_module_file(module)
    statements = []
    for statement in ast.parse(path.read_bytes()).body:
        match statement:
            case ast.FunctionDef(name=name, decorator_list=[ast.Call(func=ast.Name(id="stage"))]):
                if name.replace("_", "-") != stage:
                    continue
        statements.append(ast.unparse(statement))
    return "\n".join(statements)


def list_imported_files(source: str) -> list[Path]:
    """Return the files of the aihe modules that `source` imports at any depth, lazy imports included."""
    files: set[Path] = set()
    pending = _find_imported_files(source)
    while pending:
        path = pending.pop()
        if path in files:
            continue
        files.add(path)
        module_source = path.read_text(encoding="utf-8")
        pending += _find_imported_files(module_source)
        if re.search(r"\bimport_module\(", module_source):  # It may load any module of its package.
            pending += path.parent.rglob("*.py")
        if path.parent.name == "data":
            files.update(file for file in path.parent.rglob("*") if file.suffix in _DATA_SUFFIXES)
    return sorted(files)


def _find_imported_files(source: str) -> list[Path]:
    """An imported name may be a submodule."""
    modules = []
    for package, names in _IMPORT_PATTERN.findall(source):
        modules += [package, *(f"{package}.{name}" for name in re.findall(r"\w+", names))]
    return [path for module in modules for path in _find_module_file(module)]


def _find_module_file(module: str) -> list[Path]:
    """The root package is omitted: its only import is `aihe.load`, which no stage calls."""
    path = _SOURCE_ROOT.joinpath(*module.split("."))
    return [file for file in (path.with_suffix(".py"), path / "__init__.py") if module != "aihe" and file.is_file()]


def _summarize_input(value: Any) -> Any:
    return value if isinstance(value, str | int | float) else {"sha256": hash_value(_replace_paths(value))}


def _replace_paths(value: Any) -> Any:
    if isinstance(value, Path):
        return hash_artifact(value) if value.is_dir() else hash_file(value)
    return [_replace_paths(item) for item in value] if isinstance(value, list | tuple) else value
