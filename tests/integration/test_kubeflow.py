"""`aihe submit`, `schedule` and `compare`, through the real kfp.Client."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from aihe.data import SAMPLE_FILE
from aihe.kubeflow.definition import COMPILED_DIRECTORY
from aihe.storage.locations import parse_location
from tests.helpers.fake_kfp import FakeKfp
from tests.helpers.files import FORMAT_1_DIRECTORY, read_json
from tests.helpers.services import find_free_port

REVIEWS_URI = "minio://aihe/reviews"
STORE_URI = "minio://aihe/models"
CREATE_SCHEDULE = ["schedule", "create", REVIEWS_URI, "--previous", STORE_URI]
CREATE_DAILY_SCHEDULE = [*CREATE_SCHEDULE, "--cron=@daily"]


@pytest.fixture(scope="module")
def checkout(tmp_path_factory):
    """A directory with the output of `make compile REGISTRY=...`."""
    directory = tmp_path_factory.mktemp("checkout")
    options = [directory / "build/pipelines", "--registry=registry.example", "--tag=1", "--cuda"]
    subprocess.run([sys.executable, "-m", "pipelines", *options], check=True)
    return directory


@pytest.fixture
def server(checkout, monkeypatch):
    """The server that commands connect to, from `checkout`. A request that violates the API's spec fails the test."""
    spec_file = Path(os.environ.get("AIHE_DATA_DIR", "../shared/data")).parent / "specs/kfp-v2beta1.swagger.json"
    if not spec_file.is_file():
        pytest.skip(f"Save KFP's kfp_api_single_file.swagger.json as {spec_file}")
    with FakeKfp(read_json(spec_file)) as server:
        monkeypatch.setenv("KF_PIPELINES_ENDPOINT", server.url)
        monkeypatch.chdir(checkout)
        yield server
        server.shutdown()
    assert not server.violations


def parse_schedule_change(output):
    """Return the change in an output such as "Schedule aihe-retrain: created. Its next time is ..."."""
    return output.partition(": ")[2].partition(".")[0]


def test_submit_uploads_a_version_once_and_starts_runs(run_cli, server):
    pod_options = ["--gpus=1", "--node-selector=pool=gpu", "--toleration=nvidia.com/gpu:NoSchedule"]
    options = [REVIEWS_URI, "--text-column=Arvio", "--seed=3", "--service-account=aihe-runner", *pod_options]
    default_run = server.records["run"][run_cli("submit").strip()]
    configured_run = server.records["run"][run_cli("submit", *options).strip()]
    assert len(server.list_records("pipeline_version")) == len(server.list_records("experiment")) == 1
    assert default_run["runtime_config"] == {"parameters": {}}
    assert configured_run["service_account"] == "aihe-runner"
    assert configured_run["runtime_config"]["parameters"] == {
        "reviews": [REVIEWS_URI],
        "columns": {"text": "Arvio"},
        "seed": 3,
        "gpus": "1",
        "node_selector": {"pool": "gpu"},
        "tolerations": [{"key": "nvidia.com/gpu", "effect": "NoSchedule", "operator": "Exists"}],
    }
    run_cli("submit", "--compiled", COMPILED_DIRECTORY)
    run_cli("submit", REVIEWS_URI, "--model", STORE_URI, "--out", "gs://aihe/result")
    assert [pipeline["name"] for pipeline in server.list_records("pipeline")] == ["aihe-train", "aihe-analyze"]
    assert len(server.list_records("pipeline_version")) == 3


def test_a_multi_user_server_gets_the_token_and_the_namespace(run_cli, server, monkeypatch):
    server.multi_user = True
    monkeypatch.setenv("AIHE_KFP_TOKEN", "TOKEN\n")
    for _ in range(2):
        run_cli("submit", "--namespace", "team")
    assert server.tokens == {"Bearer TOKEN"} and "TOKEN" not in str(server.records)
    for kind in ("pipeline", "experiment"):
        assert [record["namespace"] for record in server.list_records(kind)] == ["team"]


def test_wait_polls_again_after_a_server_error(run_cli, server):
    server.states, server.errors["GetRun"] = ["RUNNING", "SUCCEEDED"], [503]
    assert run_cli("submit", "--wait").strip() in server.records["run"] and server.states == ["SUCCEEDED"]


@pytest.mark.parametrize(("state", "message"), [("FAILED", "FAILED in ingest"), ("CANCELED", "CANCELED")])
def test_wait_fails_if_the_run_does_not_succeed(run_cli, server, state, message):
    server.states = [state]
    assert f"ended as {message}. Its logs: {server.url}/#/runs/" in run_cli("submit", "--wait", fails=True)


@pytest.mark.parametrize(
    ("operation", "status", "message"),
    [("GetHealthz", 401, "AIHE_KFP_TOKEN"), ("UploadPipeline", 500, "unavailable"), ("CreateRun", 403, "--namespace")],
)
def test_an_api_error_is_reported_in_one_line(run_cli, server, operation, status, message):
    server.errors[operation] = [status]
    error = run_cli("submit", fails=True)
    assert error.startswith(f"aihe: {server.url} answered {status}") and message in error


@pytest.mark.parametrize("subcommand", [["submit"], CREATE_DAILY_SCHEDULE], ids=["submit", "schedule"])
def test_a_rejected_service_account_names_the_missing_setting(run_cli, server, subcommand):
    arguments = [*subcommand, "--service-account=aihe-runner", "--namespace=team"]
    server.multi_user = True
    server.allowed_service_accounts, server.usable_service_accounts = set(), set()
    allowlist_error = run_cli(*arguments, fails=True)
    assert "400" in allowlist_error
    assert "aihe-runner is not in the API server's ALLOWEDSERVICEACCOUNTS" in allowlist_error

    server.allowed_service_accounts = {"aihe-runner"}
    access_error = run_cli(*arguments, fails=True)
    assert "403" in access_error and "AIHE_KFP_TOKEN" not in access_error
    assert "user@example.com lacks the verb `use` on the service account aihe-runner." in access_error
    for error in (allowlist_error, access_error):
        manifest_path = error.split()[-1].removesuffix(".")
        assert (Path(__file__).parents[2] / manifest_path).exists()

    server.usable_service_accounts = {"aihe-runner"}
    run_cli(*arguments)


@pytest.mark.parametrize(
    ("gpus", "options"), [("0", ["--compiled", COMPILED_DIRECTORY]), ("2", [])], ids=["cpu", "cuda"]
)
def test_the_gpu_count_is_sent_as_a_string(run_cli, server, gpus, options):
    run_cli("submit", "--gpus", gpus, *options)
    for expected in ("created", "unchanged"):
        assert parse_schedule_change(run_cli(*CREATE_DAILY_SCHEDULE, "--gpus", gpus, *options)) == expected
    records = server.list_records("run") + server.list_records("recurring_run")
    assert [record["runtime_config"]["parameters"]["gpus"] for record in records] == [gpus, gpus]


def test_another_gpu_count_replaces_a_schedule(run_cli, server):
    changes = [parse_schedule_change(run_cli(*CREATE_DAILY_SCHEDULE, "--gpus", gpus)) for gpus in (2, 0)]
    assert changes == ["created", "replaced"]


def test_invalid_flags_are_rejected_before_any_request(run_cli, server):
    for options, message in [
        ([SAMPLE_FILE], "no pod can reach it"),
        (["--gpus=1", "--compiled", COMPILED_DIRECTORY], "cannot use a GPU"),
        (["--shards=2"], "train pipeline does not take --shards"),
        (["--pipeline=retrain"], "needs --previous"),
        (["--compiled=missing"], "make images push compile"),
    ]:
        assert message in run_cli("submit", *options, fails=True)
    without_reviews = ["schedule", "create", "--cron=@daily", "--previous", STORE_URI]
    assert "invented sample" in run_cli(*without_reviews, fails=True)
    assert "--crawl-folder" in run_cli(*without_reviews, "--crawl=eat.fi", fails=True)
    assert not server.tokens


def test_a_host_with_a_closed_port_is_reported(run_cli, server):
    assert "Nothing answers" in run_cli("submit", "--host", f"http://127.0.0.1:{find_free_port()}", fails=True)
    assert not server.tokens


def test_a_schedule_is_created_replaced_paused_resumed_and_deleted(run_cli, server):
    def create_schedule(cron, *options):
        return parse_schedule_change(run_cli(*CREATE_SCHEDULE, "--cron", cron, *options))

    assert "No schedules" in run_cli("schedule", "list")
    for number in range(4):  # These fill two pages of the listing.
        create_schedule("@daily", f"--name=other {number}")
    assert [create_schedule("10 10 * * *", "--seed=1") for _ in range(2)] == ["created", "unchanged"]
    schedule = server.list_records("recurring_run")[4]
    assert schedule["trigger"] == {"cron_schedule": {"cron": "0 10 10 * * *"}}
    assert (schedule["max_concurrency"], schedule["no_catchup"], schedule["status"]) == ("1", True, "ENABLED")

    server.errors["CreateRecurringRun"] = [500]
    run_cli(*CREATE_SCHEDULE, "--cron", "0 4 * * *", fails=True)
    assert server.list_records("recurring_run")[4:] == [schedule]

    run_cli("schedule", "pause", "aihe-retrain")
    assert create_schedule("0 4 * * 7") == "replaced, and paused"
    assert run_cli("schedule", "list").splitlines()[5:] == ["aihe-retrain  0 4 * * 0  paused"]
    run_cli("schedule", "resume", "aihe-retrain")
    assert "paused" not in run_cli("schedule", "list")
    run_cli("schedule", "delete", "aihe-retrain")
    assert "It has: other 0, other 1, other 2, other 3." in run_cli("schedule", "delete", "aihe-retrain", fails=True)


def test_the_paper_pipelines_are_submitted_and_scheduled(run_cli, server):
    options = ["--extractor=hybrid", "--gpus=1", "--vectors=en=gs://aihe/glove.zip"]
    run = server.records["run"][run_cli("submit", REVIEWS_URI, *options, "--dictionary=fi=gs://aihe/fi-en.txt").strip()]
    assert run["runtime_config"]["parameters"] == {
        "reviews": [REVIEWS_URI],
        "tagger": "hybrid",
        "gpus": "1",
        "vectors": ["en=gs://aihe/glove.zip"],
        "dictionaries": ["fi=gs://aihe/fi-en.txt"],
    }
    assert "no pod can reach it" in run_cli("submit", "--pipeline=paper", "--vectors=en=glove.zip", fails=True)
    arguments = ["schedule", "create", REVIEWS_URI, "--extractor=perceptron", "--cron=@daily"]
    assert "--previous" in run_cli(*arguments, fails=True)
    assert run_cli(*arguments, "--previous", STORE_URI).startswith("Schedule aihe-paper-perceptron: created")


def test_compare_finds_a_result_by_its_run_id(run_cli, server, storage_environment):
    result_directory = FORMAT_1_DIRECTORY / "result"
    options_by_root = {"minio://mlpipeline/v2/artifacts": [], "gs://aihe/root": ["--pipeline-root=gs://aihe/root"]}
    run_ids = [run_cli("submit", *options).strip() for options in options_by_root.values()]
    assert "no training result under minio://mlpipeline" in run_cli("compare", *run_ids, fails=True)
    for root, run_id in zip(options_by_root, run_ids, strict=True):
        for path in result_directory.glob("*.*"):
            parse_location(f"{root}/aihe-train/{run_id}/report/0a1b/result/{path.name}").upload(path)
    comparisons = json.loads(run_cli("compare", result_directory, *run_ids, "--json"))
    assert [comparison["same_test_data"] for comparison in comparisons] == [True, True]
    assert "404" in run_cli("compare", result_directory, "00000000-0000-0000-0000-000000000000", fails=True)
