"""Models, results and model stores of format version 1, as the released code wrote them."""

import json
import shutil

import polars as pl
import pytest
from polars.testing import assert_frame_equal

import aihe
from tests.helpers.files import FORMAT_1_DIRECTORY, read_json
from tests.helpers.in_process import run_in_process

FIRST_VERSION, SECOND_VERSION = "20270107T181402Z-633654570b90", "20270107T181421Z-071110f34127"


@pytest.fixture
def writable_copy(tmp_path):
    """A copy of the fixtures, which the test may modify."""
    return shutil.copytree(FORMAT_1_DIRECTORY, tmp_path / "format-1")


@pytest.mark.parametrize(
    ("model_path", "result_name"),
    [("result/model", "result"), ("store", "result"), ("monolingual/model", "monolingual")],
)
def test_analyze_reproduces_the_stored_mentions(run_cli, tmp_path, model_path, result_name):
    result_directory = FORMAT_1_DIRECTORY / result_name
    run_cli(
        "analyze", result_directory / "reviews.parquet", "--model", FORMAT_1_DIRECTORY / model_path, "--out", tmp_path
    )
    expected, actual = (pl.read_parquet(path / "mentions.parquet") for path in (result_directory, tmp_path))
    columns = [name for name in expected.columns if name != "confidence"]
    matches = expected.join(actual, on=columns, how="semi", nulls_equal=True)
    # int8 kernels round differently on different processors.
    assert matches.height >= 0.97 * max(expected.height, actual.height) > 20


@pytest.mark.parametrize("result_name", ["result", "monolingual"])
def test_report_opens_a_result(run_cli, tmp_path, result_name):
    run_cli("report", FORMAT_1_DIRECTORY / result_name, "--restaurant", "invented-01", "--out", tmp_path / "page.html")
    assert '<meta name="generator" content="aihe report">' in (tmp_path / "page.html").read_text()


def test_compare_opens_results(run_cli, trained_directory):
    runs = [FORMAT_1_DIRECTORY / name for name in ("result", "result", "monolingual")]
    same, monolingual, current = json.loads(run_cli("compare", *runs, trained_directory, "--json"))
    assert same["same_test_data"] and same["topics"]["kept"] == 1
    assert same["paired"]["term_f1"]["before"] == pytest.approx(0.5831, abs=1e-4)
    assert monolingual["parameters"]["topics"] == {"before": 12, "after": 6}
    assert current["parameters"]["topics"] == {"before": 12, "after": 0}


def test_a_store_lists_and_rolls_back_its_versions(run_cli, writable_copy):
    rows = [line.split() for line in run_cli("models", "list", writable_copy / "store").splitlines()[1:]]
    assert [row[:2] for row in rows] == [[FIRST_VERSION, "58.3"], [SECOND_VERSION, "58.3"]]
    assert run_cli("models", "rollback", writable_copy / "store") == f"Current: {FIRST_VERSION}\n"
    assert aihe.load(writable_copy / "store").topics.topics[0].name == "Renamed topic"


def test_retraining_continues_a_store(writable_copy, training_run, environment, training_options):
    options = ["--previous", writable_copy / "store", "--publish", "--tolerance=100", "--out", writable_copy / "next"]
    result = run_in_process(*options, *training_options, **environment)
    assert result.returncode == 0, result.stderr
    run_record = read_json(writable_copy / "next/run.json")
    assert run_record["lineage"] == read_json(writable_copy / "result/run.json")["lineage"]
    assert run_record["verdict"]["passed"] and run_record["verdict"]["topics"]["kept"] > 0.7
    assert read_json(writable_copy / "store/current")["earlier"] == [FIRST_VERSION, SECOND_VERSION]
    assert "Renamed topic" in (writable_copy / "next/summary.csv").read_text()


def test_retraining_replaces_a_monolingual_result_in_place(writable_copy, environment, short_run_options):
    directory = writable_copy / "monolingual"
    reviews = shutil.copy(directory / "reviews.parquet", writable_copy)
    options = ["--extractor=perceptron", "--previous", directory / "model", "--tolerance=100", "--out", directory]
    result = run_in_process(reviews, *short_run_options, *options, **environment)
    assert result.returncode == 0, result.stderr
    original_lineage = read_json(FORMAT_1_DIRECTORY / "monolingual/run.json")["lineage"]
    assert read_json(directory / "run.json")["lineage"] == original_lineage
    assert_frame_equal(pl.read_parquet(directory / "reviews.parquet"), pl.read_parquet(reviews))
