"""Topic stability and the gate's verdicts after retraining on real reviews: python -m benchmarks.retraining

Every run is `aihe run --previous STORE --publish`, on a separate copy of the first run's model store.
"""

import json
import random
import shutil
from pathlib import Path

import polars as pl

from aihe.data import STARTER_FILES
from aihe.data.fetch import get_data_directory
from aihe.storage.artifacts import read_json
from aihe.storage.locations import parse_location
from aihe.storage.model_store import read_pointer
from benchmarks.common import RUNS_DIRECTORY, Row, get_semeval_file, publish_table, run_aihe

WORK_DIRECTORY = RUNS_DIRECTORY / "retraining"
REVIEW_FILES = ("en-opentable-cebab.jsonl", "es-tripadvisor-barcelona.jsonl")


def _write_review_files() -> list[Path]:
    """Write the initial reviews, those with 10% more, and the 20 that a failed crawl might produce."""
    paths = [get_data_directory() / "unlabelled" / name for name in REVIEW_FILES]
    tables = [pl.read_ndjson(path).select("restaurant", "text") for path in paths]
    reviews = pl.concat(tables).sample(fraction=1, shuffle=True, seed=0).with_row_index("id")
    review_counts = {"initial": round(reviews.height / 1.1), "extended": reviews.height, "truncated": 20}
    for name, review_count in review_counts.items():
        reviews.head(review_count).write_ndjson(WORK_DIRECTORY / f"{name}.jsonl")
    return [WORK_DIRECTORY / f"{name}.jsonl" for name in review_counts]


def _write_corrupted_labels() -> Path:
    """Write the starter set with random polarities, which simulates a faulty export."""
    rng = random.Random(0)
    rows = [json.loads(line) for path in STARTER_FILES for line in path.read_bytes().splitlines()]
    for row in rows:
        for opinion in row["opinions"]:
            opinion["polarity"] = rng.choice(["positive", "negative"])
    path = WORK_DIRECTORY / "corrupted.jsonl"
    path.write_text("".join(json.dumps(row) + "\n" for row in rows), encoding="utf-8")
    return path


def _read_term_topics(result_directory: Path) -> pl.DataFrame:
    mentions = pl.read_parquet(result_directory / "mentions.parquet")
    mentions = mentions.drop_nulls("term").filter(pl.col("attribute") != "PRICES")
    return mentions.select("review_id", "start", "end", "topic_id").unique()


def main() -> None:
    shutil.rmtree(WORK_DIRECTORY, ignore_errors=True)
    WORK_DIRECTORY.mkdir(parents=True)
    initial_reviews, extended_reviews, truncated_reviews = _write_review_files()
    initial_store, initial_result = WORK_DIRECTORY / "store", WORK_DIRECTORY / "first"
    run_aihe("run", initial_reviews, "--previous", initial_store, "--publish", "--out", initial_result)
    semeval_flags = ["--labels", get_semeval_file("train"), "--seed=1"]
    corrupted_flags = ["--labels", _write_corrupted_labels(), "--no-starter", "--epochs=3"]
    arguments_by_title: dict[str, list[object]] = {
        "10% more reviews": [extended_reviews],
        "The same, with SemEval's English labels added and seed 1": [extended_reviews, *semeval_flags],
        "Polarities spoiled": [extended_reviews, *corrupted_flags],
        "20 reviews": [truncated_reviews],
    }
    initial_mentions = _read_term_topics(initial_result)
    rows: list[Row] = [["Retrained with", "Old mentions found again", "Of those, same topic id", "Promoted"]]
    for index, (title, arguments) in enumerate(arguments_by_title.items()):
        store = shutil.copytree(initial_store, WORK_DIRECTORY / f"store-{index}")
        result_directory = WORK_DIRECTORY / f"run-{index}"
        run_aihe("run", *arguments, "--previous", store, "--publish", "--out", result_directory)
        matches = initial_mentions.join(_read_term_topics(result_directory), on=["review_id", "start", "end"])
        same_topic_rate = matches.select((pl.col("topic_id") == pl.col("topic_id_right")).mean()).item()
        promoted = "yes" if read_pointer(parse_location(store)).earlier else "no"
        print(*read_json(result_directory / "run.json")["verdict"]["reasons"], sep="\n")
        rows.append([title, f"{matches.height:,} of {initial_mentions.height:,}", f"{same_topic_rate:.1%}", promoted])
    publish_table("retraining", rows)


if __name__ == "__main__":
    main()
