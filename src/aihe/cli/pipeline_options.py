"""The flags of `aihe run`, `submit` and `schedule create`, generated from the stages' declarations.

A flag that the user omits is None, and the pipeline's default applies.
"""

import re
from argparse import ArgumentParser, ArgumentTypeError, BooleanOptionalAction, Namespace
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any, get_args

from aihe.cli.arguments import add_review_arguments, get_column_names
from aihe.crawl.locations import map_source_paths
from aihe.errors import AiheError
from aihe.extractors.registry import EXTRACTOR_PIPELINES, TAGGERS, TRANSFORMERS
from aihe.kubeflow.definition import PipelineDefinition
from aihe.stages import load_options
from aihe.stages.options import REQUIRED, OptionGroup, Parameter, split_language_entry, validate_clustering_options
from aihe.storage.locations import Location, parse_location

_MAX_INTEGER = 2**31 - 1
_TOLERATION_PATTERN = re.compile(r"(?P<key>[^=:]+)(=(?P<value>[^:]*))?(:(?P<effect>(Prefer)?NoSchedule|NoExecute))?")


def add_pipeline_arguments(parser: ArgumentParser, is_local: bool) -> None:
    """Add the flags that select a pipeline and set its parameters. A local run has no flags for pods."""
    add_review_arguments(parser, reviews_required=False, out_required=is_local)
    parser.add_argument(
        "--pipeline",
        choices=["train", "retrain", "analyze", "paper", "study"],
        help="(default: that of the extractor, else retrain with --previous, analyze with --model, or train)",
    )
    compiled = "those in the package, which name local images" if is_local else "build/pipelines"
    parser.add_argument("--compiled", metavar="DIR", help=f"the directory of compiled pipelines (default: {compiled})")
    options = load_options()
    titles = [title for title in get_args(OptionGroup.__value__) if not (is_local and title == "pods")]
    groups = {title: parser.add_argument_group(title) for title in titles}
    # These two select the pipeline, and set `extractors` and `clusterers` in the study and one value elsewhere.
    groups["training"].add_argument(
        "--extractor",
        dest="extractors",
        action="append",
        choices=[*TRANSFORMERS, *TAGGERS],
        help="The method that finds opinions. Repeatable in the study. (default: compact; decnn in paper)",
    )
    groups["paper and study"].add_argument(
        "--clusterer",
        dest="clusterers",
        action="append",
        choices=options["clusterer"].option.choices,
        help=f"{options['clusterer'].option.help} Repeatable in the study.",
    )
    for name, parameter in sorted(options.items()):
        if group := groups.get(parameter.option.group):
            group.add_argument(parameter.flag, dest=name, **_describe_flag(parameter))


def select_pipeline(arguments: Namespace, default: str = "train") -> str:
    """Return the name of the pipeline that `arguments` select."""
    requested, extractors = arguments.pipeline, arguments.extractors or []
    if requested != "study" and max(len(extractors), len(arguments.clusterers or [])) > 1:
        raise AiheError("Pass one --extractor and one --clusterer, or compare several with --pipeline study.")
    takes_taggers = requested in ("paper", "study")
    if requested and any(requested == "analyze" or (name in TAGGERS) != takes_taggers for name in extractors):
        raise AiheError(f"The {requested} pipeline does not take --extractor {' '.join(extractors)}. Omit one of them.")
    if requested == "retrain" and not arguments.previous:
        raise AiheError("The retrain pipeline needs --previous.")
    if requested != "study" and extractors and extractors[0] in EXTRACTOR_PIPELINES:
        return EXTRACTOR_PIPELINES[extractors[0]]
    return requested or ("retrain" if arguments.previous else "analyze" if arguments.model else default)


def collect_parameters(arguments: Namespace) -> dict[str, Any]:
    """Return the pipeline parameters that the user set. Paths become absolute, and a URI with a secret is refused."""
    options = load_options()
    parameters = {name: value for name, value in vars(arguments).items() if name in options and value not in (None, [])}
    if arguments.pipeline != "study":
        for name, list_name in (("tagger", "extractors"), ("clusterer", "clusterers")):
            values = parameters.pop(list_name, None)
            if values and values[0] not in TRANSFORMERS:
                parameters[name] = values[0]
    if column_names := get_column_names(arguments):
        parameters["columns"] = column_names
    for name, value in parameters.items():
        if options[name].is_mapping:
            parameters[name] = dict(value)
        elif options[name].option.string_in_kfp:
            parameters[name] = str(value)
    return parameters | _map_locations(parameters, lambda _, location: location)


def load_pipeline(path: Path, parameters: dict[str, Any]) -> PipelineDefinition:
    """Read the compiled pipeline in `path`, and check that it takes `parameters` and needs no others."""
    pipeline, options = PipelineDefinition.load(path), load_options()
    if unknown_names := parameters.keys() - pipeline.inputs.keys():
        flag = options[name := min(unknown_names)].flag
        flag = flag.replace("--", "--no-") if parameters[name] is False else flag
        raise AiheError(f"The {pipeline.name} pipeline does not take {flag}.")
    if missing_names := pipeline.required_names - parameters.keys():
        raise AiheError(f"The {pipeline.name} pipeline needs --{min(missing_names).replace('_', '-')}.")
    validate_clustering_options(pipeline.defaults | parameters)
    return pipeline


def list_locations(parameters: dict[str, Any]) -> list[tuple[str, Location]]:
    """Return each file, directory or bucket URI in `parameters`, with the name of its parameter."""
    locations: list[tuple[str, Location]] = []
    _map_locations(parameters, lambda name, location: locations.append((name, location)))
    return locations


def _map_locations(parameters: dict[str, Any], transform: Callable[[str, Location], object]) -> dict[str, Any]:
    """Return the parameters that name locations, with each location replaced by the result of `transform`."""
    options = load_options()

    def map_value(name: str, text: str) -> str:
        kind = options[name].option.location
        if kind == "crawl":
            return map_source_paths(text, lambda path: transform(name, parse_location(path)))
        prefix = ""
        if kind == "per_language":
            language, text = split_language_entry(text)
            prefix = f"{language}="
        location = parse_location(text)
        may_be_name = kind == "encoder" or (name == "vectors" and text.isidentifier())  # On the hub, or a package's.
        is_name = may_be_name and location.path and not location.path.exists()
        return prefix + (text if is_name else str(transform(name, location)))

    return {
        name: [map_value(name, text) for text in value] if isinstance(value, list) else map_value(name, value)
        for name, value in parameters.items()
        if options[name].option.location
    }


def _describe_flag(parameter: Parameter) -> dict[str, Any]:
    """Return the keywords of `add_argument` for the type and the constraints of `parameter`."""
    option, text = parameter.option, parameter.option.help
    if parameter.value_type is bool:
        return {"action": BooleanOptionalAction, "help": text.replace("%", "%%")}
    keywords: dict[str, Any] = {"choices": option.choices or None, "metavar": option.metavar}
    if parameter.is_mapping:
        keywords |= {"type": _parse_key_value, "metavar": "KEY=VALUE"}
    elif parameter.name == "tolerations":
        keywords["type"] = _parse_toleration
    elif parameter.value_type is int:
        keywords |= {"type": partial(_parse_integer, option.minimum or 0), "metavar": option.metavar or "N"}
    elif parameter.value_type is float:
        keywords["type"] = _parse_decimal
    if parameter.is_list or parameter.is_mapping:
        keywords["action"] = "append"
        text += " Repeatable."
    elif parameter.default and parameter.default is not REQUIRED:
        text += f" (default: {parameter.default})"
    return keywords | {"help": text.replace("%", "%%")}


def _parse_integer(minimum: int, text: str) -> int:
    if not text.isdecimal() or not minimum <= int(text) <= _MAX_INTEGER:
        raise ArgumentTypeError(f"{text!r} is not a whole number from {minimum} to {_MAX_INTEGER}")
    return int(text)


def _parse_decimal(text: str) -> float:
    if not re.fullmatch(r"\d{0,9}\.?\d{1,9}", text):
        raise ArgumentTypeError(f"{text!r} is not a non-negative decimal number, such as 0.5")
    return float(text)


def _parse_key_value(text: str) -> tuple[str, str]:
    key, separator, value = text.partition("=")
    if not (key and separator):
        raise ArgumentTypeError(f"{text!r} is not KEY=VALUE")
    return key, value


def _parse_toleration(text: str) -> dict[str, str]:
    """Parse the notation of `kubectl taint`."""
    match = _TOLERATION_PATTERN.fullmatch(text)
    if not match:
        raise ArgumentTypeError(f"{text!r} is not a toleration such as nvidia.com/gpu=present:NoSchedule")
    fields = {name: value for name, value in match.groupdict().items() if value is not None}
    return fields | {"operator": "Equal" if "value" in fields else "Exists"}
