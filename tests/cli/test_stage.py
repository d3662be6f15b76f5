"""`aihe stage`."""

import sys

import polars as pl
import pytest

from aihe.cli.main import main
from aihe.stages import load_stages


@pytest.mark.parametrize("name", load_stages())
def test_help_lists_every_parameter_of_the_stage(name, capsys):
    with pytest.raises(SystemExit, match="0"):
        main(["stage", name, "--help"])
    help_text = capsys.readouterr().out
    assert help_text.startswith(f"usage: aihe stage {name} [-h] --")
    assert all(f"\n  --{parameter.replace('_', '-')}" in help_text for parameter in load_stages()[name].parameters)


def test_a_stage_reads_the_output_directory_of_another(run_cli, tmp_path):
    reviews, ingested, corpus = tmp_path / "reviews.csv", tmp_path / "ingested", tmp_path / "corpus"
    reviews.write_text("Oma\nHyvä pizza ja palvelu.\n")
    for _ in range(2):  # The second run replaces the output of the first.
        run_cli("stage", "ingest", "--reviews", reviews, "--columns", '{"text": "Oma"}', "--out", ingested)
    run_cli("stage", "preprocess", "--ingested", ingested, "--languages", "fi,sv", "--out", corpus)
    assert pl.read_parquet(corpus / "reviews.parquet")["language"].to_list() == ["fi"]
    assert "is a preprocess directory, not a ingest" in run_cli("stage", "split", "--ingested", corpus, fails=True)
    assert run_cli("stage", "split", "--ingested", ingested, "--shards", 9) == "1/1\n"


def test_an_output_directory_with_other_files_is_rejected(run_cli, tmp_path):
    (tmp_path / "reviews.parquet").write_text("user data")
    assert "Choose an empty directory" in run_cli("stage", "ingest", "--out", tmp_path, fails=True)
    assert [path.read_text() for path in tmp_path.iterdir()] == ["user data"]


def test_an_empty_output_uri_is_rejected(run_cli):
    assert "--out is empty" in run_cli("stage", "ingest", "--out=", fails=True)


def test_a_missing_library_names_the_image_of_the_stage(run_cli, tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "aihe.ingest.reviews", None)
    message = run_cli("stage", "ingest", "--out", tmp_path, fails=True)
    assert message.endswith("needs aihe.ingest.reviews. Use its image, aihe-ingest.")
