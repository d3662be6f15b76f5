"""The `analyze` pipeline, on the format-1 model."""

import polars as pl
from polars.testing import assert_frame_equal

from aihe.data import SAMPLE_FILE
from tests.helpers.files import FORMAT_1_MODEL, assert_same_analysis, read_jsonl, write_jsonl


def test_the_merged_shards_equal_the_result_of_one_process(run_subprocess, run_cli, tmp_path):
    # The Finnish and German reviews come first, so that --languages leaves the last shard empty.
    rows = sorted(read_jsonl(SAMPLE_FILE), key=lambda row: "ä" not in row["text"])
    rows = [*rows[:40], {"text": ""}, *[{"text": "The pizza was really very good."}] * 25]
    options = [write_jsonl(tmp_path / "reviews.jsonl", rows), "--model", FORMAT_1_MODEL, "--languages", "fi,de"]
    sharded, unsharded = tmp_path / "sharded", tmp_path / "unsharded"
    result = run_subprocess("run", *options, "--shards", 3, "--out", sharded)
    assert result.returncode == 0 and "Shard 3/3: 0 opinions" in result.stderr, result.stderr
    run_cli("analyze", *options, "--out", unsharded)
    assert_same_analysis(sharded, unsharded)
    assert_frame_equal(pl.read_parquet(sharded / "rejects.parquet"), pl.read_parquet(unsharded / "rejects.parquet"))
