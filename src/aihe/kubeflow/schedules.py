"""Recurring runs, each identified by its name within an experiment, and their cron expressions."""

from datetime import UTC, datetime
from typing import Any

from cronsim import CronSim, CronSimError

from aihe.errors import AiheError
from aihe.kubeflow.server import Server, iterate_pages

_CRON_MACROS = {"@hourly": "0 * * * *", "@daily": "0 0 * * *", "@weekly": "0 0 * * 0", "@monthly": "0 0 1 * *"}
# What a server fills in for a schedule that names no service account.
_DEFAULT_SERVICE_ACCOUNTS = (None, "", "pipeline-runner", "default-editor")


def convert_cron(expression: str) -> tuple[str, datetime]:
    """Return a five-field cron `expression` in KFP's form, and its next time.

    KFP puts seconds first, and reads five fields as if the weekday were omitted.
    """
    fields = _CRON_MACROS.get(expression.strip().lower(), expression).split()
    try:
        if len(fields) != 5:
            raise CronSimError(f"It has {len(fields)} fields")
        cron = CronSim(" ".join(fields), datetime.now(UTC))
        if min(cron.days) < 0 or not all(isinstance(day, int) for day in cron.weekdays):
            raise CronSimError("Kubeflow supports neither L nor #")
        next_time = next(cron)
    except (CronSimError, StopIteration) as error:
        raise AiheError(
            f"--cron {expression!r}: {str(error) or 'It never matches'}. "
            'Pass minute, hour, day, month and weekday, as in "0 3 * * 1" for Mondays at 03:00.'
        ) from None
    if not fields[4].startswith("*"):  # KFP's weekdays end at 6, and cron also has Sunday as 7.
        fields[4] = ",".join(map(str, sorted({day % 7 for day in cron.weekdays if isinstance(day, int)})))
    return " ".join(["0", *fields]), next_time


def format_cron(schedule: Any) -> str:
    """Return the trigger of `schedule` in five fields. One that another client created may have no such form."""
    cron = _get_cron(schedule)
    if not cron:
        return "periodic"
    seconds, *fields = cron.split()
    return " ".join(fields) if seconds == "0" and len(fields) == 5 else f"{cron} (seconds first)"


def list_schedules(server: Server, experiment: str) -> list[Any]:
    """Return the recurring runs of `experiment`, which need not exist."""
    try:
        experiment_id = server.get_experiment(experiment_name=experiment).experiment_id
    except ValueError:
        return []
    return list(iterate_pages(server.list_recurring_runs, "recurring_runs", experiment_id=experiment_id))


def find_schedules(server: Server, experiment: str, name: str) -> list[Any]:
    """Return the recurring runs called `name`, and raise `AiheError` if there is none."""
    schedules = list_schedules(server, experiment)
    if matches := [schedule for schedule in schedules if schedule.display_name == name]:
        return matches
    names = ", ".join(schedule.display_name for schedule in schedules) or "none"
    raise AiheError(f"The experiment {experiment!r} has no schedule {name!r}. It has: {names}.")


def set_schedule(server: Server, experiment: str, name: str, cron: str, run_options: dict[str, Any]) -> str:
    """Leave exactly one schedule called `name`, and describe the change. `run_options` go to KFP's client."""
    existing = [schedule for schedule in list_schedules(server, experiment) if schedule.display_name == name]
    identical = next((schedule for schedule in existing if _is_identical(schedule, cron, run_options)), None)
    was_paused = bool(existing) and all(map(is_paused, existing))
    if not identical:
        server.create_recurring_run(
            server.ensure_experiment(experiment),
            name,
            cron_expression=cron,
            max_concurrency=1,
            no_catchup=True,  # Each missed run would read the same data.
            enabled=not was_paused,
            **run_options,
        )
    for schedule in existing:
        if schedule is not identical:
            server.delete_recurring_run(schedule.recurring_run_id)
    change = "unchanged" if identical else "replaced" if existing else "created"
    return f"{change}, and paused" if was_paused else change


def is_paused(schedule: Any) -> bool:
    """Return whether the recurring run `schedule` starts no runs."""
    return schedule.status != "ENABLED"


def _get_cron(schedule: Any) -> str:
    trigger = schedule.trigger
    return str(trigger.cron_schedule.cron) if trigger and trigger.cron_schedule else ""


def _is_identical(schedule: Any, cron: str, run_options: dict[str, Any]) -> bool:
    version, config = schedule.pipeline_version_reference, schedule.runtime_config
    accounts = [run_options["service_account"]] if run_options["service_account"] else _DEFAULT_SERVICE_ACCOUNTS
    return bool(
        version
        and config
        and version.pipeline_version_id == run_options["version_id"]
        and _get_cron(schedule) == cron
        and (config.parameters or {}) == run_options["params"]
        and (config.pipeline_root or None) == run_options["pipeline_root"]
        and schedule.service_account in accounts
    )
