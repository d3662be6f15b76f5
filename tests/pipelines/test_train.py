"""`aihe run` as users run it: the compiled YAML on KFP's local runner, with a tiny encoder."""

import os
import re
import shutil
import signal
import subprocess
import sys

import polars as pl
import pytest
from kfp import dsl

import aihe
from aihe.data import SAMPLE_FILE
from aihe.kubeflow.views import show_scores
from aihe.records import MENTION_SCHEMA, REVIEW_SCHEMA
from aihe.storage.results import RUN_FILES
from tests.helpers.files import assert_same_analysis, list_reused_stages, read_json, write_jsonl
from tests.helpers.in_process import run_in_process
from tests.helpers.site import Site, render_json_ld, render_listing

CACHED_STAGES = {"ingest", "prepare-labels", "preprocess", "train-extractor", "extract", "cluster", "evaluate"}


def read_result_files(directory):
    """Return the content of each file of a result. The model's manifest has the hashes of the model's files."""
    names = [name for name in RUN_FILES if name != "model"]
    return {name: (directory / name).read_bytes() for name in (*names, "model/manifest.json", "manifest.json")}


def test_a_run_writes_the_documented_files(training_run, trained_directory):
    assert training_run.stdout == f"Report: {trained_directory / 'report.html'}\n"
    assert {path.name for path in trained_directory.glob("[!.]*")} == {*RUN_FILES, "manifest.json", "aihe.log"}
    reviews, mentions = (
        pl.read_parquet(trained_directory / f"{name}.parquet", glob=False) for name in ("reviews", "mentions")
    )
    assert (reviews.schema, mentions.schema, reviews.height) == (REVIEW_SCHEMA, MENTION_SCHEMA, 300)
    terms = mentions.drop_nulls("term").join(reviews, on="review_id")
    assert terms.height > 300
    assert all(text[start:end] == term for text, start, end, term in terms["text", "start", "end", "term"].rows())
    assert terms["topic_id"].n_unique() == terms["topic"].n_unique() == 29


def test_the_console_names_the_labels_and_only_the_log_has_the_output_of_kfp(training_run, trained_directory):
    assert "model-labelled" in training_run.stderr and "held out" in training_run.stderr
    assert "INFO" not in training_run.stderr
    assert "Running pipeline" in (trained_directory / "aihe.log").read_text()


def test_scores_are_logged_as_kfp_metrics(trained_directory):
    metrics, confusion = dsl.Metrics(), dsl.ClassificationMetrics()
    show_scores(str(trained_directory), metrics, confusion)
    term_metrics = {"term_precision_fi", "term_recall_fi", "term_f1_en", "term_polarity_f1_en", "term_f1_mean"}
    assert set(metrics.metadata) > term_metrics | {"topic_homogeneity", "topic_completeness", "topic_language_nmi"}
    assert metrics.metadata["term_f1"] == read_json(trained_directory / "metrics.json")["spans"]["all"]["term_f1"] > 0.4
    assert metrics.metadata["calibration_error"] < 0.1
    assert len(confusion.metadata["confusionMatrix"]["rows"]) == 7
    assert "term_f1_mean" in (trained_directory / "aihe.log").read_text()


def test_analyze_reproduces_the_result_of_the_run(run_cli, trained_directory, tmp_path):
    run_cli("analyze", SAMPLE_FILE, "--model", trained_directory / "model", "--out", tmp_path)
    assert_same_analysis(trained_directory, tmp_path)


def test_a_run_can_crawl_its_reviews(training_run, environment, training_options, tmp_path):
    pages = {"/": render_listing(["/a"]), "/a": render_json_ld("Restaurant A", ["The service was great."])}
    with Site(pages) as site:
        options = ["--crawl", site.write_profile(tmp_path), "--crawl-option", "delay=0", *training_options]
        result = run_in_process("--out", tmp_path / "output", *options, **environment)
    assert result.returncode == 0, result.stderr
    reviews = pl.read_parquet(tmp_path / "output/reviews.parquet")
    assert reviews["restaurant", "rating", "text"].rows() == [("Restaurant A", 4, "The service was great.")]
    assert (tmp_path / "output/crawl/reviews.jsonl").is_file()


def test_stages_are_reused_by_content(environment, trained_directory, workspace, training_options):
    output_directory = workspace / "repeated"
    result = run_in_process("--out", output_directory, *training_options, **environment)
    assert list_reused_stages(result) == CACHED_STAGES
    assert "held out" in result.stderr and "Not reused" not in result.stderr
    assert read_result_files(output_directory) == read_result_files(trained_directory)
    for text in ("The service was great.", "?!"):
        reviews = write_jsonl(workspace / "new.jsonl", [{"text": text}, {"text": ""}])
        result = run_in_process(reviews, "--out", output_directory, *training_options, **environment)
        assert result.returncode == 0, result.stderr
        assert list_reused_stages(result) == {"prepare-labels", "train-extractor"}
        assert "extract\n  Not reused: the closest cached result differs in reviews.\n" in result.stderr
        assert "1 × review with no text" in result.stderr
        assert pl.read_parquet(output_directory / "reviews.parquet", glob=False)["text"].to_list() == [text]


@pytest.mark.parametrize(
    ("flags", "file_name", "content", "message"),
    [
        ([], "invalid.csv", "a,b\n1,2\n", "has no text column"),
        (["--labels"], "invalid.xml", "<Reviews>\n<a>", "line 2"),
    ],
    ids=["reviews", "labels"],
)
def test_a_failed_stage_ends_the_run_with_its_cause(
    run_subprocess, training_options, tmp_path, flags, file_name, content, message
):
    (tmp_path / file_name).write_text(content)
    result = run_subprocess("run", *flags, tmp_path / file_name, "--out", tmp_path / "output", *training_options)
    assert result.returncode == 1
    assert re.search(f"{file_name}.*{message}", result.stderr.splitlines()[-1])
    assert "Traceback" not in result.stderr and "train-extractor" not in result.stderr
    assert [path.name for path in (tmp_path / "output").glob("[!.]*")] == ["aihe.log"]


def test_a_killed_run_leaves_the_previous_result(run_cli, environment, trained_directory, workspace, training_options):
    directory = shutil.copytree(trained_directory, workspace / "killed")
    cache_entries = set((workspace / "cache").glob("train-extractor-*"))
    command_line = [sys.executable, "-m", "aihe", "run", "--out", directory, "--seed=5", *map(str, training_options)]
    with subprocess.Popen(
        command_line, env=environment, stderr=subprocess.PIPE, text=True, start_new_session=True
    ) as process:
        assert any("steps on" in line for line in process.stderr)  # The training loop has started.
        os.killpg(process.pid, signal.SIGKILL)
    assert read_result_files(directory) == read_result_files(trained_directory)
    assert set((workspace / "cache").glob("train-extractor-*")) == cache_entries
    run_cli("analyze", SAMPLE_FILE, "--model", directory / "model", "--out", directory)
    assert not (directory / ".aihe-partial").exists()


def test_the_distilled_pipeline_trains_a_teacher_that_the_accurate_pipeline_reuses(
    short_run_options, encoder, tmp_path
):
    teacher_encoder = shutil.copytree(encoder, tmp_path / "teacher")
    reviews = tmp_path / "reviews.txt"
    reviews.write_text("The pizza was great.\n\nThe service was slow. Overpriced!\n")

    def run_pipeline(extractor, *options):
        arguments = [reviews, *short_run_options, f"--extractor={extractor}", *options, "--out", tmp_path / extractor]
        result = run_in_process(*arguments, AIHE_CACHE_DIR=str(tmp_path / "cache"))
        assert result.returncode == 0, result.stderr
        model = aihe.load(tmp_path / extractor / "model")
        assert model.analyze(reviews).mentions.equals(pl.read_parquet(tmp_path / extractor / "mentions.parquet"))
        assert model.parameters["transformer"] == extractor
        return result, model.metrics["spans"]["languages"]

    teacher_options = ["--teacher", teacher_encoder, "--teacher-epochs=12", "--sentences=2"]
    result, scores = run_pipeline("distilled", "--encoder", encoder, *teacher_options, "--epochs=1")
    assert "Labelling 2 sentences of the reviews and 9," in result.stderr
    assert scores["fi"]["term_f1"] > 0.4  # The reviews contain no Finnish.

    result, scores = run_pipeline("accurate", "--encoder", teacher_encoder, "--term-encoder", encoder, "--epochs=12")
    assert "train-extractor" in list_reused_stages(result)
    assert scores["fi"]["term_f1"] > 0.4
