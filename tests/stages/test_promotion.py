"""The `gate` stage, on the format-1 models."""

import shutil

import pytest
from kfp import dsl

from aihe.kubeflow.views import show_verdict
from aihe.storage.artifacts import write_json, write_manifest
from tests.helpers.files import FORMAT_1_DIRECTORY, FORMAT_1_MODEL, read_json

MONOLINGUAL_MODEL = FORMAT_1_DIRECTORY / "monolingual/model"


@pytest.fixture
def run_gate(run_cli, tmp_path):
    """Compare `candidate` with `current` on `tmp_path`/splits, write `tmp_path`/verdict and return the verdict."""

    def run_stages(current, candidate, *options):
        run_cli("stage", "fetch-model", "--model", current, "--out", tmp_path / "fetched")
        inputs = ["--bundled", candidate, "--fetched", tmp_path / "fetched", "--splits", tmp_path / "splits"]
        run_cli("stage", "gate", *inputs, *options, "--out", tmp_path / "verdict")
        return read_json(tmp_path / "verdict/verdict.json")

    return run_stages


def test_the_training_sentences_of_the_current_model_are_not_scored(run_cli, run_gate, english_labels, tmp_path):
    run_cli("stage", "prepare-labels", "--test", english_labels, "--out", tmp_path / "splits")
    verdict = run_gate(FORMAT_1_MODEL, FORMAT_1_MODEL)
    held_out_count = read_json(FORMAT_1_MODEL / "metrics.json")["spans"]["languages"]["en"]["sentences"]
    assert verdict["scores"]["the test labels"]["sentences"] == held_out_count
    metrics, summary = dsl.Metrics(), dsl.Markdown(uri=str(tmp_path / "summary.md"))
    show_verdict(str(tmp_path / "verdict"), metrics, summary)
    assert metrics.metadata == {"passed": 1, "mentions_kept": 1, "topics_new": 0, "topics_vanished": 0}
    assert "    New topics: none" in (tmp_path / "summary.md").read_text()


def test_a_model_may_lose_a_language_only_if_the_gate_gets_languages(run_cli, run_gate, small_label_files, tmp_path):
    training_file, test_file = small_label_files["en"]
    labels = ["--labels", training_file, "--test", test_file, "--no-starter"]
    run_cli("stage", "prepare-labels", *labels, "--out", tmp_path / "splits")
    candidate = shutil.copytree(MONOLINGUAL_MODEL, tmp_path / "candidate")
    write_json(candidate / "metrics.json", read_json(candidate / "metrics.json") | {"languages": ["en"]})
    # The recorded parameters are provenance, and must not replace the gate's option.
    write_manifest(candidate, "model", parameters={"languages": ["en"]})

    verdict = run_gate(MONOLINGUAL_MODEL, candidate)
    assert not verdict["passed"]
    assert verdict["reasons"] == ["It lacks fi. If that is intended, name its languages in --languages."]
    verdict = run_gate(MONOLINGUAL_MODEL, candidate, "--languages", "en")
    assert verdict["passed"] and not verdict["reasons"]
