"""The `analyze` and `merge` stages, on the format-1 model."""

import polars as pl
import pytest

from aihe.stages.inputs import ingest
from aihe.stages.promotion import fetch_model
from aihe.stages.shards import analyze
from tests.helpers.files import FORMAT_1_MODEL, write_jsonl

TEXTS = ["The pizza was great.", "The service was very slow.", "The staff was friendly and the soup was hot."]


@pytest.fixture(scope="module")
def artifacts(tmp_path_factory):
    """A directory with `ingested`, `fetched`, all three shards, and the last shard of other reviews."""
    root = tmp_path_factory.mktemp("shards")
    fetched = str(root / "fetched")
    fetch_model(model=str(FORMAT_1_MODEL), out=fetched)
    for name, texts in (("ingested", TEXTS), ("other-ingested", TEXTS[::-1])):
        reviews = write_jsonl(root / f"{name}.jsonl", [{"text": text} for text in texts])
        ingest(reviews=[str(reviews)], out=str(root / name))
    for number in (1, 2, 3):
        analyze(ingested=str(root / "ingested"), fetched=fetched, shard=f"{number}/3", out=str(root / str(number)))
    analyze(ingested=str(root / "other-ingested"), fetched=fetched, shard="3/3", out=str(root / "other-3"))
    return root


def list_input_flags(artifacts):
    return ["--ingested", artifacts / "ingested", "--fetched", artifacts / "fetched"]


def test_merge_restores_the_order_of_the_shards(run_cli, artifacts, tmp_path):
    parts = [artifacts / name for name in ("3", "1", "2")]
    run_cli("stage", "merge", *list_input_flags(artifacts), "--parts", *parts, "--out", tmp_path)
    assert pl.read_parquet(tmp_path / "reviews.parquet")["text"].to_list() == TEXTS


@pytest.mark.parametrize("part_names", ["1", "1 2", "1 3", "1 2 2", "1 2 3 3", "1 2 other-3"])
def test_merge_rejects_a_missing_repeated_or_unrelated_shard(run_cli, artifacts, tmp_path, part_names):
    parts = [artifacts / name for name in part_names.split()]
    message = run_cli("stage", "merge", *list_input_flags(artifacts), "--parts", *parts, "--out", tmp_path, fails=True)
    assert "all the shards of these reviews and this model, each once" in message
    assert not any(tmp_path.iterdir())


@pytest.mark.parametrize("shard", ["0/2", "3/2", "2"])
def test_an_invalid_shard_is_rejected(run_cli, artifacts, tmp_path, shard):
    message = run_cli("stage", "analyze", *list_input_flags(artifacts), "--shard", shard, "--out", tmp_path, fails=True)
    assert f"Invalid shard '{shard}'" in message
