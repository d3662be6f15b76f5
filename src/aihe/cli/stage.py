"""`aihe stage`: run one stage, with a flag for each parameter of its signature."""

import json
from argparse import ArgumentParser, ArgumentTypeError, BooleanOptionalAction, Namespace
from functools import partial
from typing import Any

from aihe.cli.arguments import parse_language_codes
from aihe.errors import AiheError
from aihe.stages import load_stages
from aihe.stages.options import REQUIRED, Parameter
from aihe.stages.specification import Stage


def configure_stage(parser: ArgumentParser) -> None:
    """Add the arguments and the handler of `aihe stage` to `parser`."""
    subparsers = parser.add_subparsers(required=True, metavar="NAME")
    for name, stage in sorted(load_stages().items()):
        stage_parser = subparsers.add_parser(name, help=stage.summary, description=stage.summary)
        stage_parser.set_defaults(handler=partial(_run_stage, stage))
        for parameter in stage.parameters.values():
            stage_parser.add_argument(f"--{parameter.name.replace('_', '-')}", **_describe_flag(parameter))


def _run_stage(stage: Stage[..., Any], arguments: Namespace) -> str:
    options = {name: value for name in stage.parameters if (value := getattr(arguments, name)) is not None}
    if "languages" in options:
        options["languages"] = parse_language_codes(" ".join(options["languages"]))
    if options.get("out") == "":
        raise AiheError("--out is empty. Pass a directory or bucket URI.")
    try:
        result = stage(**options)
    except ModuleNotFoundError as error:
        raise AiheError(f"The {stage.name} stage needs {error.name}. Use its image, aihe-{stage.name}.") from None
    return "\n".join(result) if isinstance(result, list) else result or options.get("out", "")


def _describe_flag(parameter: Parameter) -> dict[str, Any]:
    """Return the keywords of `add_argument` for `parameter`. The stage validates the values."""
    is_required, text = parameter.default is REQUIRED, parameter.option.help
    if parameter.default and not is_required:
        text += f" (default: {' '.join(parameter.default) if parameter.is_list else parameter.default})"
    keywords: dict[str, Any] = {"required": is_required, "help": text.replace("%", "%%")}
    if parameter.option.choices:
        keywords["metavar"] = "{" + ",".join(parameter.option.choices) + "}"
    if parameter.value_type is bool:
        return keywords | {"action": BooleanOptionalAction}
    if parameter.is_list:
        return keywords | {"nargs": "+", "action": "extend"}
    if parameter.is_mapping:
        return keywords | {"type": _parse_json_object, "metavar": "JSON"}
    return keywords | {"type": parameter.value_type}


def _parse_json_object(text: str) -> dict[str, Any]:
    try:
        return dict(json.loads(text).items())
    except ValueError, AttributeError:
        raise ArgumentTypeError(f"{text!r} is not a JSON object") from None
