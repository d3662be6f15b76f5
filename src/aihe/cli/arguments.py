"""The arguments that several commands share."""

from argparse import ArgumentParser, Namespace
from collections.abc import Callable
from typing import Any

from aihe.stages.options import COLUMN_FIELDS

type Handler = Callable[[Namespace], str]  # It returns the command's standard output.


def add_action(actions: Any, name: str, summary: str, handler: Handler) -> ArgumentParser:
    """Add the subcommand `name` to `actions`, the result of `add_subparsers`, and return its parser."""
    parser = actions.add_parser(name, help=summary, description=f"{summary[0].upper()}{summary[1:]}.")
    parser.set_defaults(handler=handler)
    return parser


def add_review_arguments(parser: ArgumentParser, reviews_required: bool, out_required: bool) -> None:
    """Add the review files, their columns and languages, and `--out`."""
    formats = "review files or directories, as paths or bucket URIs: CSV, TSV, xlsx, JSON, JSON Lines, Parquet or text"
    if reviews_required:
        parser.add_argument("reviews", nargs="+", metavar="REVIEWS", help=formats)
    else:
        parser.add_argument("reviews", nargs="*", metavar="REVIEWS", help=f"{formats} (default: a bundled sample)")
    parser.add_argument(
        "--out", required=out_required, metavar="DIR", help="the directory or bucket URI for the results"
    )
    parser.add_argument(
        "--languages",
        type=parse_language_codes,
        action="extend",
        metavar="CODES",
        help="keep only reviews in these languages, as in en,fi (default: all)",
    )
    for field in COLUMN_FIELDS:
        parser.add_argument(f"--{field}-column", default="", metavar="NAME", help=f"the column with the {field}")


def parse_language_codes(text: str) -> list[str]:
    """Split `text` at commas and spaces."""
    return text.lower().replace(",", " ").split()


def get_column_names(arguments: Namespace) -> dict[str, str]:
    """Return the columns that the user named, by field."""
    return {field: name for field in COLUMN_FIELDS if (name := getattr(arguments, f"{field}_column"))}


def add_server_arguments(parser: ArgumentParser) -> None:
    """Add the flags that select a Kubeflow Pipelines server."""
    group = parser.add_argument_group("Kubeflow")
    group.add_argument(
        "--host", default="", metavar="URL", help="the server (default: KF_PIPELINES_ENDPOINT); see also AIHE_KFP_TOKEN"
    )
    group.add_argument("--namespace", default="", help="your profile's namespace, on a server with several users")
    group.add_argument("--experiment", default="aihe", metavar="NAME", help="(default: aihe)")
    group.add_argument(
        "--pipeline-root", metavar="URI", help="where runs store their artifacts (default: the server's)"
    )
