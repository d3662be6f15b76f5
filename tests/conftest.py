"""Shared fixtures. `training_run`, `trained_directory` and `model` train a model."""

import os
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import settings

import aihe
from aihe.cli.main import main
from aihe.data import SAMPLE_FILE, STARTER_FILES
from tests.helpers.files import read_jsonl, write_jsonl

# The tests run in parallel processes, and their small networks gain nothing from threads.
os.environ["OMP_NUM_THREADS"] = "1"
settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=150)
settings.load_profile("seeded")


def pytest_addoption(parser):
    parser.addoption("--fail-on-skip", action="store_true", help="fail a test that lacks a program or data")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """Keep the tests that share an expensive fixture in one process, and start the longest groups first."""
    items.sort(key=lambda item: ("training_run" not in item.fixturenames, item.path.parent.name != "pipelines"))
    for item in items:
        item.add_marker(pytest.mark.xdist_group("trained" if "training_run" in item.fixturenames else item.path.stem))


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item):
    report = yield
    if report.skipped and item.config.getoption("--fail-on-skip"):
        report.outcome, report.longrepr = "failed", f"--fail-on-skip: {report.longrepr[2]}"
    return report


@pytest.fixture(scope="session")
def workspace(tmp_path_factory):
    # KFP's runner would rewrite "python3" in a path, and Polars would read brackets as a glob pattern.
    return tmp_path_factory.mktemp("runs") / "python3 [ä]"


@pytest.fixture(scope="session")
def environment(workspace):
    """Environment variables with which all runs of the session share one stage cache."""
    return os.environ | {"AIHE_CACHE_DIR": str(workspace / "cache"), "XDG_STATE_HOME": str(workspace / "state")}


@pytest.fixture(scope="session")
def run_subprocess(environment):
    """Run `aihe` in a subprocess, with additional environment `variables`, and return the completed process."""

    def run_aihe(*arguments, **variables):
        command_line = [sys.executable, "-m", "aihe", *map(str, arguments)]
        return subprocess.run(command_line, env=environment | variables, capture_output=True, text=True, timeout=600)

    return run_aihe


@pytest.fixture
def run_cli(capsys):
    """Run `aihe` in this process and return its standard output.

    `fails` is the expected exit status. If it is not 0, the last line of standard error is returned instead.
    """

    def run_main(*arguments, fails=False):
        status = main(list(map(str, arguments)))
        stdout, stderr = capsys.readouterr()
        assert status == fails, stderr
        return stderr.splitlines()[-1] if fails else stdout

    return run_main


@pytest.fixture(scope="session")
def encoder(workspace):
    """The directory of a small, untrained encoder."""
    from tests.helpers.encoder import write_encoder  # It imports torch and transformers, which take seconds.

    return write_encoder(workspace / "encoder")


@pytest.fixture(scope="session")
def training_options(encoder):
    """The flags of `training_run`. Another run with these flags and `environment` reuses its training."""
    return ["--encoder", encoder, "--epochs", 3]


@pytest.fixture(scope="session")
def training_run(run_subprocess, workspace, training_options):
    """The completed process of one `aihe run` on the bundled sample and the starter set."""
    result = run_subprocess("run", "--out", workspace / "first", *training_options)
    assert result.returncode == 0, result.stderr
    return result


@pytest.fixture(scope="session")
def trained_directory(training_run, workspace):
    """The result directory of `training_run`."""
    return workspace / "first"


@pytest.fixture(scope="session")
def model(trained_directory):
    """The model that `training_run` trained."""
    return aihe.load(trained_directory / "model")


@pytest.fixture(scope="session")
def sample_texts():
    return [review["text"] for review in read_jsonl(SAMPLE_FILE)]


@pytest.fixture(scope="session")
def english_labels():
    return next(path for path in STARTER_FILES if path.stem == "en")


@pytest.fixture(scope="session")
def small_label_files(workspace):
    """200 training and 50 test sentences in English and in Finnish, as `{language: (training_file, test_file)}`."""
    directory = workspace / "labels"
    directory.mkdir(parents=True)
    files = {}
    for path in STARTER_FILES:
        if path.stem in ("en", "fi"):
            rows = read_jsonl(path)
            training_file = write_jsonl(directory / f"{path.stem}-labels.jsonl", rows[:200])
            files[path.stem] = training_file, write_jsonl(directory / f"{path.stem}-test.jsonl", rows[200:250])
    return files


@pytest.fixture(scope="session")
def short_run_options(small_label_files):
    """The flags of a short run on `small_label_files`."""
    options = ["--no-starter", "--epochs=2", "--topics=6"]
    for training_file, test_file in small_label_files.values():
        options += ["--labels", training_file, "--test", test_file]
    return options


@pytest.fixture(scope="session")
def semeval():
    """The directory that `aihe data fetch semeval` writes."""
    directory = Path(os.environ.get("AIHE_DATA_DIR", "missing")) / "semeval"
    if not directory.is_dir():
        pytest.skip("AIHE_DATA_DIR has no SemEval files")
    return directory
