"""The pipelines with an extractor for each language, on small settings."""

import json
import subprocess
import sys

import polars as pl
import pytest

import aihe
from aihe.data import SAMPLE_FILE
from aihe.extractors.registry import TAGGERS
from tests.helpers.files import assert_same_analysis, list_reused_stages, read_json, read_jsonl, write_jsonl
from tests.helpers.in_process import run_in_process
from tests.helpers.marks import needs_voikko


@pytest.fixture(scope="module")
def run_pipeline(short_run_options, environment, workspace):
    """Run with `few_labels` into `workspace`/`name`, and return that directory and the completed process."""

    def run_with_few_labels(name, *options, expected_status=0):
        result = run_in_process(*short_run_options, *options, "--out", workspace / name, **environment)
        assert result.returncode == expected_status, result.stderr
        return workspace / name, result

    return run_with_few_labels


@pytest.fixture(scope="module")
def paper_store(workspace):
    return workspace / "paper-store"


@pytest.fixture(scope="module")
def paper_run(run_pipeline, encoder, paper_store):
    """The directory and the process of a default `paper` run, which publishes the first version in `paper_store`."""
    return run_pipeline("paper", "--pipeline=paper", "--encoder", encoder, "--previous", paper_store, "--publish")


@pytest.fixture(scope="module")
def paper_directory(paper_run):
    return paper_run[0]


def test_the_paper_pipeline_reports_missing_vectors_and_unsupported_languages(paper_run):
    directory, result = paper_run
    assert "No general word vectors were given" in result.stderr
    assert "58 × review in a language that the model lacks" in result.stderr
    mentions = pl.read_parquet(directory / "mentions.parquet", glob=False)
    scores = read_json(directory / "metrics.json")["spans"]
    assert set(mentions["language"]) == set(scores["languages"]) == {"en", "fi"}
    assert not mentions["polarity"].count() and not mentions["topic_id"].null_count()
    assert scores["all"]["term_f1"] > 0 and scores["all"]["term_polarity_f1"] is None
    with pytest.warns(UserWarning, match="finds nothing in reviews in de"):
        assert aihe.load(directory / "model").extract(["Das Essen war leider kalt und teuer."]) == [[]]


def test_a_paper_model_is_served_without_torch(paper_directory, tmp_path):
    script = "import sys; from aihe.cli.main import main; sys.exit(main(sys.argv[1:]) or 'torch' in sys.modules)"
    arguments = ["analyze", SAMPLE_FILE, "--model", paper_directory / "model", "--out", tmp_path]
    subprocess.run([sys.executable, "-c", script, *arguments], check=True)
    assert_same_analysis(paper_directory, tmp_path)


def test_a_paper_model_is_promoted_and_compared(paper_directory, paper_store, run_pipeline, run_cli, encoder):
    options = ["--extractor=decnn", "--encoder", encoder, "--topics=7", "--previous", paper_store, "--publish"]
    directory, result = run_pipeline("seven-topics", *options)
    assert {"train-fasttext", "train-tagger", "align"} <= list_reused_stages(result)
    assert read_json(directory / "run.json")["verdict"]["topics"]["kept"] > 0.5
    assert len(read_json(paper_store / "current")["earlier"]) == 1
    (comparison,) = json.loads(run_cli("compare", paper_directory, directory, "--json"))
    assert comparison["parameters"]["topics"] == {"before": 6, "after": 7}


def test_a_model_that_lost_a_language_is_not_promoted(
    paper_directory, small_label_files, encoder, environment, tmp_path
):
    reviews = write_jsonl(tmp_path / "en.jsonl", [row for row in read_jsonl(SAMPLE_FILE) if row["text"].isascii()])
    training_file, test_file = small_label_files["en"]
    options = ["--labels", training_file, "--test", test_file, "--no-starter", "--epochs=2", "--topics=6"]
    options += ["--extractor=decnn", "--encoder", encoder, "--previous", paper_directory / "model"]
    assert "It lacks fi." in run_in_process(reviews, *options, "--out", tmp_path / "output", **environment).stderr


@needs_voikko
@pytest.mark.parametrize(
    ("extractor", "options", "min_f1"),
    [
        ("perceptron", [], 0.2),
        ("nouns", ["--clusterer=affinity", "--merge"], 0.2),
        ("rules", ["--fit-on=labelled", "--alignment=spectral"], 0.2),
        ("hybrid", [], 0),
        ("abae", ["--clusterer=abae"], 0.2),
    ],
)
def test_the_saved_model_reproduces_the_scores_of_its_run(
    run_pipeline, run_cli, small_label_files, encoder, extractor, options, min_f1
):
    encoder_options = [] if extractor == "perceptron" else ["--encoder", encoder]
    directory, _ = run_pipeline(extractor, "--extractor", extractor, *options, *encoder_options)
    test_files = [test_file for _, test_file in small_label_files.values()]
    scores = json.loads(run_cli("evaluate", *test_files, "--model", directory / "model", "--json"))
    assert scores["spans"] == read_json(directory / "metrics.json")["spans"]
    assert scores["spans"]["all"]["term_f1"] > min_f1
    assert 1 < pl.read_parquet(directory / "mentions.parquet", glob=False)["topic_id"].n_unique() <= 12


@needs_voikko
def test_the_study_scores_every_method(run_pipeline):
    directory, result = run_pipeline("study", "--pipeline=study")
    assert result.stdout == f"Report: {directory / 'study.html'}\n"
    study = read_json(directory / "study.json")
    english, finnish = study["data_sets"]
    assert set(english["scores"]) == {*TAGGERS, "hybrid filter"} and "hybrid, lemmas" in finnish["scores"]
    perceptron_f1 = english["scores"]["perceptron"]["test"]["f1"]
    assert english["perceptron"]["features"]["best"]["f1"] == pytest.approx(perceptron_f1, abs=0.01)
    trials = {(trial["clusterer"], trial["setup"], trial["asked"]) for trial in study["clusterings"]}
    assert {("kmeans", "en", 8), ("kmeans", "aligned", 50), ("affinity", "merged", 6), ("abae", "fi", 6)} <= trials
    assert 'id="sweep"' in (directory / "study.html").read_text()


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--extractor=rules", "--languages=en,de"], "has no parser for de"),
        (["--extractor=decnn", "--languages=de"], "too few labelled sentences for de"),
        (["--extractor=decnn", "--languages=de,en", "--pipeline=study"], "too few labelled sentences for de"),
    ],
)
def test_a_requested_language_that_cannot_be_trained_fails_the_run(run_pipeline, options, message):
    _, result = run_pipeline("unsupported-language", *options, expected_status=1)
    assert message in result.stderr
