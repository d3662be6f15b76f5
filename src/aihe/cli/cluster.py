"""`aihe submit` and `aihe schedule`: runs on a Kubeflow Pipelines server."""

from argparse import ArgumentParser, Namespace
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from aihe.cli.arguments import add_action, add_server_arguments
from aihe.cli.console import format_table
from aihe.cli.pipeline_options import (
    add_pipeline_arguments,
    collect_parameters,
    list_locations,
    load_pipeline,
    select_pipeline,
)
from aihe.errors import AiheError
from aihe.extractors.registry import EXTRACTOR_PIPELINES
from aihe.kubeflow.images import LOCAL_REGISTRY
from aihe.kubeflow.schedules import convert_cron, find_schedules, format_cron, is_paused, list_schedules, set_schedule
from aihe.kubeflow.server import Server, connect_to_server
from aihe.progress import log_info
from aihe.storage.locations import parse_location

# Each action's summary, the client method that performs it, and the resulting state.
_STATE_CHANGES = {
    "pause": ("stop starting runs", Server.disable_recurring_run, "paused"),
    "resume": ("start runs again", Server.enable_recurring_run, "active"),
    "delete": ("remove a schedule", Server.delete_recurring_run, "deleted"),
}


def configure_submit(parser: ArgumentParser) -> None:
    """Add the arguments and the handler of `aihe submit` to `parser`."""
    _add_run_arguments(parser)
    parser.add_argument("--name", help="the run's name (default: the pipeline and the time)")
    parser.add_argument("--wait", action="store_true", help="wait for the run, and fail if it does")
    parser.set_defaults(handler=_submit_run)


def configure_schedule(parser: ArgumentParser) -> None:
    """Add the arguments and the handler of `aihe schedule` to `parser`."""
    actions = parser.add_subparsers(dest="action", required=True, metavar="ACTION")
    create = add_action(actions, "create", "create a schedule, or update the one of that name", _create_schedule)
    create.add_argument("--cron", required=True, help='five fields, as in "0 3 * * 1" for Mondays at 03:00 UTC')
    create.add_argument("--name", help="the schedule's name (default: aihe-retrain, after the pipeline)")
    _add_run_arguments(create)
    add_server_arguments(add_action(actions, "list", "show the schedules", _list_schedules))
    for name, (summary, _, _) in _STATE_CHANGES.items():
        action = add_action(actions, name, summary, _change_schedule_state)
        action.add_argument("name", metavar="NAME")
        add_server_arguments(action)


def _add_run_arguments(parser: ArgumentParser) -> None:
    add_pipeline_arguments(parser, is_local=False)
    parser.add_argument(
        "--service-account", metavar="NAME", help="aihe-runner with the manifests (default: the server's)"
    )
    add_server_arguments(parser)


def _submit_run(arguments: Namespace) -> str:
    path, run_options = _prepare_run(arguments, "train")
    name = arguments.name or f"aihe-{path.stem} {datetime.now(UTC):%Y-%m-%d %H:%M:%S}"
    with connect_to_server(arguments.host, arguments.namespace) as server:
        run_options |= server.ensure_pipeline_version(path)
        run_id = server.run_pipeline(server.ensure_experiment(arguments.experiment), name, **run_options).run_id
        log_info(server.get_run_url(run_id))
        if arguments.wait:
            server.wait_for_success(run_id)
    return str(run_id)


def _prepare_run(arguments: Namespace, default_pipeline: str) -> tuple[Path, dict[str, Any]]:
    """Return the pipeline's file and the client's options for a run, after validating them without the server."""
    path = Path(arguments.compiled or "build/pipelines") / f"{select_pipeline(arguments, default_pipeline)}.yaml"
    parameters = collect_parameters(arguments)
    images = load_pipeline(path, parameters).images
    locations = [location for _, location in list_locations(parameters)]
    if arguments.pipeline_root:
        locations.append(parse_location(arguments.pipeline_root))
    for location in locations:
        if location.path:
            raise AiheError(
                f"{location} is on this machine, where no pod can reach it. Pass a minio://, s3:// or gs:// URI."
            )
    if arguments.gpus and not any("-cuda:" in image for image in images):
        raise AiheError(f"{path} trains with an image that cannot use a GPU. Build and compile with CUDA=1.")
    if images[0].startswith(f"{LOCAL_REGISTRY}/"):
        log_info(f"{path} names local images, which the cluster's nodes must already have.")
    return path, {
        "params": parameters,
        "pipeline_root": arguments.pipeline_root,
        "service_account": arguments.service_account,
    }


def _create_schedule(arguments: Namespace) -> str:
    cron, next_time = convert_cron(arguments.cron)
    path, run_options = _prepare_run(arguments, "retrain")
    if not (arguments.reviews or arguments.crawl):
        raise AiheError("Pass the reviews or a --crawl. Without them each run would read the invented sample.")
    if path.stem in EXTRACTOR_PIPELINES.values() and not arguments.previous:
        raise AiheError(
            "Pass a model store as --previous, so that topic ids are kept and a passing model is published."
        )
    if arguments.crawl and not arguments.crawl_folder:
        raise AiheError("Pass a bucket URI as --crawl-folder, so that each crawl adds to the one before.")
    name = arguments.name or f"aihe-{path.stem}"
    with connect_to_server(arguments.host, arguments.namespace) as server:
        run_options |= server.ensure_pipeline_version(path)
        change = set_schedule(server, arguments.experiment, name, cron, run_options)
    return f"Schedule {name}: {change}. Its next time is {next_time:%a %Y-%m-%d %H:%M} UTC."


def _list_schedules(arguments: Namespace) -> str:
    with connect_to_server(arguments.host, arguments.namespace) as server:
        schedules = list_schedules(server, arguments.experiment)
    rows = [
        [schedule.display_name, format_cron(schedule), "paused" if is_paused(schedule) else "active"]
        for schedule in schedules
    ]
    return format_table(["name", "cron", "state"], rows) if rows else f"No schedules in {arguments.experiment!r}."


def _change_schedule_state(arguments: Namespace) -> str:
    _, change_state, state = _STATE_CHANGES[arguments.action]
    with connect_to_server(arguments.host, arguments.namespace) as server:
        for schedule in find_schedules(server, arguments.experiment, arguments.name):
            change_state(server, schedule.recurring_run_id)
    return f"Schedule {arguments.name}: {state}."
