"""The client of a Kubeflow Pipelines server: pipeline versions, runs and their results."""

import io
import json
import os
import re
import time
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager, redirect_stdout, suppress
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import kfp
import urllib3
from kfp_server_api import ApiException

from aihe.errors import AiheError
from aihe.extractors.registry import EXTRACTOR_PIPELINES
from aihe.progress import log_info
from aihe.storage.artifacts import MANIFEST_FILE, hash_file
from aihe.storage.locations import Location, parse_location

_TOKEN_VARIABLE = "AIHE_KFP_TOKEN"
_DEFAULT_PIPELINE_ROOT = "minio://mlpipeline/v2/artifacts"
_TRAINING_PIPELINES = ("train", "retrain", *dict.fromkeys(EXTRACTOR_PIPELINES.values()))
_FINAL_STATES = ("SUCCEEDED", "FAILED", "CANCELED", "SKIPPED")
_MAX_POLL_SECONDS = 30
_MAX_FAILED_POLLS = 10


class Server(kfp.Client):
    """KFP's client, with the operations that aihe's commands need."""

    def get_kfp_healthz(self, sleep_duration: int = 0) -> Any:
        """Fail at once. The base method logs five tracebacks over 25 seconds, and then hides the cause."""
        return self._healthz_api.healthz_service_get_healthz(_request_timeout=(10, 30))

    def ensure_experiment(self, name: str) -> str:
        """Return the id of the experiment `name`, which is created if it does not exist."""
        return str(self.create_experiment(name).experiment_id)

    def ensure_pipeline_version(self, path: Path) -> dict[str, str]:
        """Return the `pipeline_id` and `version_id` of the YAML in `path`, which is uploaded unless it is there."""
        name, namespace = f"aihe-{path.stem}", self.get_user_namespace() or None
        version_name = f"{name}-{hash_file(path)[:12]}"
        pipelines = iterate_pages(self.list_pipelines, "pipelines", namespace=namespace, filter=_filter_by_name(name))
        pipeline_id = (next(pipelines, None) or self.upload_pipeline(str(path), name, namespace=namespace)).pipeline_id
        versions = iterate_pages(
            self.list_pipeline_versions,
            "pipeline_versions",
            pipeline_id=pipeline_id,
            filter=_filter_by_name(version_name),
        )
        version = next(versions, None) or self.upload_pipeline_version(str(path), version_name, pipeline_id=pipeline_id)
        log_info(f"Pipeline version {version_name}")
        return {"pipeline_id": pipeline_id, "version_id": version.pipeline_version_id}

    def get_run_url(self, run_id: str) -> str:
        return f"{self._get_url_prefix().rstrip('/')}/#/runs/details/{run_id}"

    def wait_for_success(self, run_id: str) -> None:
        """Poll through server outages until the run ends, and raise `AiheError` unless it succeeded.

        The base class's `wait_for_run_completion` never returns from a cancelled run.
        """
        state, interval, failure_count = "", 0.25, 0
        while state not in _FINAL_STATES:
            interval = min(2 * interval, _MAX_POLL_SECONDS)
            time.sleep(interval)
            try:
                run, failure_count = self.get_run(run_id), 0
            except (ApiException, urllib3.exceptions.HTTPError) as error:
                failure_count += 1
                if failure_count > _MAX_FAILED_POLLS or getattr(error, "status", 500) < 429:
                    raise
                continue
            previous_state, state = state, run.state or "PENDING"
            if state != previous_state:
                log_info(state.capitalize())
        if state != "SUCCEEDED":
            tasks = (run.run_details and run.run_details.task_details) or []
            failed_tasks = ", ".join(sorted({task.display_name for task in tasks if task.state == "FAILED"}))
            location = f" in {failed_tasks}" if failed_tasks else ""
            cause = f" {run.error.message}" if run.error else ""
            raise AiheError(f"The run ended as {state}{location}.{cause} Its logs: {self.get_run_url(run_id)}")

    def find_result(self, run_id: str, pipeline_root: str) -> Location:
        """Return the result of a training run. `pipeline_root` applies if the run names none.

        The API exposes no artifact URIs, but KFP stores artifacts at ROOT/PIPELINE/RUN/TASK/.../OUTPUT.
        """
        run = self.get_run(run_id)
        root = (run.runtime_config and run.runtime_config.pipeline_root) or pipeline_root or _DEFAULT_PIPELINE_ROOT
        for pipeline in _TRAINING_PIPELINES:
            task_location = parse_location(root.partition("?")[0]) / f"aihe-{pipeline}" / run.run_id / "report"
            for name in task_location.list_files():
                if name.split("/")[-2:] == ["result", MANIFEST_FILE]:
                    return task_location / name.rpartition("/")[0]
        if run.state != "SUCCEEDED":
            raise AiheError(f"The run {run_id} has no result: its state is {run.state}.")
        raise AiheError(f"The run {run_id} has no training result under {root}. Pass the cluster's --pipeline-root.")


@contextmanager
def connect_to_server(host: str, namespace: str) -> Iterator[Server]:
    """Yield a client for `host`, or for KF_PIPELINES_ENDPOINT. API errors in the block become `AiheError`."""
    host = host or os.environ.get("KF_PIPELINES_ENDPOINT", "")
    if not host:
        raise AiheError("Name the Kubeflow Pipelines server with --host or KF_PIPELINES_ENDPOINT.")
    if "@" in host or "?" in host or urlsplit(host).scheme not in ("http", "https"):
        raise AiheError(f"Write --host as in http://localhost:8080. A token goes in {_TOKEN_VARIABLE}.")
    token = os.environ.get(_TOKEN_VARIABLE, "").strip()
    if not (token.isascii() and token.isprintable()):
        raise AiheError(f"{_TOKEN_VARIABLE} is not one line of ASCII text.")
    try:
        with redirect_stdout(io.StringIO()), warnings.catch_warnings(action="ignore"):  # The client prints links.
            server = Server(host, existing_token=token or None)
            if namespace:
                server._context_setting["namespace"] = namespace  # set_user_namespace would save it to disk.
            yield server
    except ApiException as error:
        raise AiheError(f"{host} answered {error.status} {error.reason}{_explain_api_error(error)}") from None
    except urllib3.exceptions.HTTPError as error:
        cause = type(getattr(error, "reason", None) or error).__name__
        raise AiheError(f"Nothing answers at {host} ({cause}). Check --host, and any port forward.") from None


def iterate_pages(list_page: Callable[..., Any], field: str, **arguments: Any) -> Iterator[Any]:
    """Yield the items in `field` of every page that the client method `list_page` returns."""
    page_token = ""
    while True:
        page = list_page(page_token=page_token, page_size=100, **arguments)
        yield from getattr(page, field) or []
        page_token = page.next_page_token
        if not page_token:
            return


def _filter_by_name(name: str) -> str:
    return json.dumps({"predicates": [{"operation": "EQUALS", "key": "display_name", "stringValue": name}]})


def _explain_api_error(error: ApiException) -> str:
    message = ""
    with suppress(ValueError, TypeError, AttributeError):
        reply = json.loads(error.body)
        message = str(reply.get("message") or reply.get("error_message") or "")
    if match := re.search(r'service account "([^"]+)" is not allowed', message):
        return (
            f": the service account {match[1]} is not in the API server's ALLOWEDSERVICEACCOUNTS. "
            "Add it with manifests/patches/service-accounts.yaml."
        )
    if match := re.search(
        r"User '(.*?)' is not authorized.*Verb:use,.*Resource:serviceaccounts,.*?Name:([\w.-]+)", message
    ):
        return (
            f": the user {match[1]} lacks the verb `use` on the service account {match[2]}. "
            "Grant it to the user and to the scheduled-workflow controller with manifests/multi-user."
        )
    detail = f": {message[:500].rstrip('.')}" if message else ""
    if error.status in (401, 403):
        return f"{detail}. Check {_TOKEN_VARIABLE} and --namespace."
    return f"{detail}." if detail else ". Check that --host is the Kubeflow Pipelines API."
