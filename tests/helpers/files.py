"""Writing input files, and reading what a run wrote."""

import json
import re
from pathlib import Path

import polars as pl
from polars.testing import assert_frame_equal

FORMAT_1_DIRECTORY = Path(__file__).parents[1] / "fixtures/format-1"
FORMAT_1_MODEL = FORMAT_1_DIRECTORY / "result/model"  # For a test that needs any trained model. Do not modify it.


def write_jsonl(path, rows):
    path.write_text("".join(json.dumps(row) + "\n" for row in rows), encoding="utf-8")
    return path


def read_jsonl(path):
    return [json.loads(line) for line in path.read_bytes().splitlines()]


def read_json(path):
    return json.loads(path.read_bytes())


def list_reused_stages(result):
    """Return the names of the stages that the completed process `result` restored from the cache."""
    return set(re.findall(r"^(\S+)\n(?:  .*\n)*?  reused$", result.stderr, re.MULTILINE))


def assert_same_analysis(first, second):
    """Assert that the result directories `first` and `second` have equal tables and reports."""
    for name in ("reviews.parquet", "mentions.parquet"):
        assert_frame_equal(pl.read_parquet(first / name, glob=False), pl.read_parquet(second / name, glob=False))
    for name in ("summary.csv", "summary.xlsx", "model-card.json", "report.html"):
        assert (first / name).read_bytes() == (second / name).read_bytes()
