"""`aihe run`: execute a compiled pipeline on this machine."""

import os
from argparse import ArgumentParser, Namespace
from contextlib import AbstractContextManager
from pathlib import Path
from typing import Any

from platformdirs import user_cache_path, user_log_path

from aihe.cli.pipeline_options import (
    add_pipeline_arguments,
    collect_parameters,
    list_locations,
    load_pipeline,
    select_pipeline,
)
from aihe.errors import AiheError, require_modules, translate_write_errors
from aihe.extractors.registry import TAGGERS
from aihe.kubeflow.definition import COMPILED_DIRECTORY, PipelineDefinition
from aihe.storage.artifacts import read_json, verify_artifact
from aihe.storage.locations import parse_location
from aihe.storage.results import ANALYSIS_FILES, RUN_FILES, STUDY_FILES, replace_atomically, require_disk_space

_RESULT_FILES = {"analyze": ANALYSIS_FILES, "study": STUDY_FILES}  # By pipeline. The others write RUN_FILES.
_DEFAULT_MODEL_MEGABYTES = 160
_MODEL_MEGABYTES = {"train-accurate": 660, "train-distilled": 660}


def configure_run(parser: ArgumentParser) -> None:
    """Add the arguments and the handler of `aihe run` to `parser`."""
    add_pipeline_arguments(parser, is_local=True)
    parser.add_argument("--runner", choices=["local", "docker"], default="local", help="processes, or containers")
    parser.set_defaults(handler=_run_locally)


def _run_locally(arguments: Namespace) -> str:
    from aihe.kubeflow.local import run_pipeline

    name, parameters = select_pipeline(arguments), collect_parameters(arguments)
    output = parse_location(parameters.pop("out"))
    if name != "analyze":
        parameters.setdefault("cache", str(parse_location(os.environ.get("AIHE_CACHE_DIR") or user_cache_path("aihe"))))
    if "crawl" in parameters:
        parameters.setdefault("crawl_folder", str(output / "crawl"))
    if "previous" in parameters:
        parameters.setdefault("publish", False)
    pipeline = load_pipeline(Path(arguments.compiled or COMPILED_DIRECTORY) / f"{name}.yaml", parameters)
    if arguments.runner == "local":
        _require_extras(pipeline.defaults | parameters)
    model_megabytes = _MODEL_MEGABYTES.get(name, _DEFAULT_MODEL_MEGABYTES)
    local_paths = _prepare_local_paths(parameters, model_megabytes)

    result_files = _RESULT_FILES.get(name, RUN_FILES)
    writes_model = "model" in result_files
    is_in_place = parameters.get("previous") == str(output / "model")
    log_path = (output.path or user_log_path("aihe", ensure_exists=True)) / "aihe.log"
    with replace_atomically(output, result_files, is_in_place) as staging_directory:
        require_disk_space(staging_directory, (4 if writes_model else 2) * model_megabytes)
        runner = _create_runner(arguments.runner, pipeline, parameters, local_paths, staging_directory)
        outputs = run_pipeline(pipeline.graph, parameters, runner, staging_directory / "pipeline", log_path)
        result_directory = Path(outputs["result"].path)
        for file_name in verify_artifact(result_directory, "report")["files"]:
            (result_directory / file_name).rename(staging_directory / file_name)
        if writes_model:
            verify_artifact(Path(outputs["model"].path).rename(staging_directory / "model"), "model")
        if is_in_place and not read_json(staging_directory / "run.json")["verdict"]["passed"]:
            raise AiheError(f"The new model does not pass, so {output} stays as it was. Another --out would keep both.")
    return f"Report: {output / result_files[-1]}"


def _require_extras(parameters: dict[str, Any]) -> None:
    """Fail now if a later stage would fail because an extra is not installed."""
    taggers = parameters.get("extractors", [parameters["tagger"]] if "tagger" in parameters else [])
    modules = {module for name in taggers for module in ("fasttext", *TAGGERS[name].required_modules)}
    if "abae" in parameters.get("clusterers", [parameters.get("clusterer")]):
        modules.update(TAGGERS["abae"].required_modules)
    require_modules(*sorted(modules))


def _prepare_local_paths(parameters: dict[str, Any], model_megabytes: int) -> dict[Path, bool]:
    """Return the local paths in `parameters`, each with whether the run writes to it. All exist on return."""
    writable_names = {"cache", "crawl_folder", "previous"} if parameters.get("publish") else {"cache", "crawl_folder"}
    paths: dict[Path, bool] = {}
    for name, location in list_locations(parameters):
        path = location.path
        if not path:
            continue
        if name in writable_names:
            with translate_write_errors(path):
                path.mkdir(parents=True, exist_ok=True)
                require_disk_space(path, model_megabytes)
            paths[path] = True
        elif path.exists():
            # One version of a model store takes its topic names from the store.
            paths.setdefault(path.parents[1] if path.parent.name == "versions" else path, False)
        else:
            hint = " To start a model store there, add --publish." if name == "previous" else ""
            raise AiheError(f"{path} does not exist. Check the path.{hint}")
    return paths


def _create_runner(
    kind: str,
    pipeline: PipelineDefinition,
    parameters: dict[str, Any],
    paths: dict[Path, bool],
    staging_directory: Path,
) -> AbstractContextManager[Any]:
    if kind == "local":
        from aihe.kubeflow.local import open_subprocess_runner

        return open_subprocess_runner(staging_directory / "tmp")
    from aihe.kubeflow.containers import open_docker_runner

    (staging_directory / "pipeline/workspace").mkdir(parents=True)
    uses_buckets = any(location.scheme for _, location in list_locations(parameters))
    return open_docker_runner(pipeline.images, paths, uses_buckets)
