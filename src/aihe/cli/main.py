"""Parse the command line and dispatch. Only the module of the selected command is imported."""

import gc
import signal
import sys
from argparse import ArgumentParser
from collections.abc import Sequence
from pkgutil import resolve_name

from aihe import __version__
from aihe.errors import AiheError
from aihe.text.loading import skip_nltk_classifiers

# Each command's summary, and the function in this package that adds its arguments and sets its `handler`.
_COMMANDS = {
    "run": ("train a model, find topics and write a report", "run:configure_run"),
    "analyze": ("apply a trained model to reviews", "results:configure_analyze"),
    "evaluate": ("score a model on labelled files", "models:configure_evaluate"),
    "report": ("write one restaurant's page, with no other restaurant's reviews or name", "results:configure_report"),
    "crawl": ("collect reviews from a site, saved pages or a web archive", "data:configure_crawl"),
    "compare": ("show how training runs differ from the first one", "results:configure_compare"),
    "submit": ("upload a pipeline to Kubeflow and start a run", "cluster:configure_submit"),
    "schedule": ("retrain regularly on Kubeflow", "cluster:configure_schedule"),
    "models": ("list, publish and roll back the versions in a model store", "models:configure_models"),
    "stage": ("run one stage of a pipeline; `aihe stage NAME --help` lists its options", "stage:configure_stage"),
    "data": ("download public data sets", "data:configure_data"),
}


def main(argv: Sequence[str] | None = None) -> int:
    """Run the command in `argv`, or in `sys.argv`, and return the exit status."""
    argv = sys.argv[1:] if argv is None else argv
    gc.set_threshold(50_000)  # At the default threshold, collections repeatedly traverse all imported modules.
    skip_nltk_classifiers()
    try:
        arguments = _build_parser(argv[0] if argv else "").parse_args(argv)
        signal.signal(signal.SIGTERM, signal.default_int_handler)  # Clean up as after Ctrl-C.
        from aihe.cli.console import show_progress

        with show_progress():
            output, stream, status = arguments.handler(arguments), sys.stdout, 0
    except AiheError as error:
        output, stream, status = f"aihe: {error}", sys.stderr, 1
    except KeyboardInterrupt:
        output, stream, status = "aihe: interrupted.", sys.stderr, 130
    from aihe.cli.console import remove_control_characters

    print(remove_control_characters(output), file=stream)
    return status


def _build_parser(selected_command: str) -> ArgumentParser:
    parser = ArgumentParser(prog="aihe", description="Find what restaurant reviews praise and complain about.")
    parser.add_argument("--version", action="version", version=f"aihe {__version__}")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    for name, (summary, configure) in _COMMANDS.items():
        command_parser = commands.add_parser(name, help=summary, description=f"{summary[0].upper()}{summary[1:]}.")
        if name == selected_command:
            resolve_name(f"aihe.cli.{configure}")(command_parser)
    return parser
