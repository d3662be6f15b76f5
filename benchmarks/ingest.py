"""How reading scales with the number of reviews, on an idle machine: python -m benchmarks.ingest

Each review joins three of the bundled sample's, and has the columns of a scraper's export. Each input is read in a
new process.
"""

import random
import subprocess
import sys
import tempfile
from collections.abc import Callable
from datetime import datetime, timedelta
from pathlib import Path

import polars as pl

from aihe.data import SAMPLE_FILE
from benchmarks.common import ResourceUsage, publish_table

REVIEW_COUNTS = (70_000, 700_000)
# It reports VmHWM, because a child process's `ru_maxrss` starts from its parent's.
READER_SCRIPT = """import re, sys, time
from aihe.ingest.columns import ColumnNames
from aihe.ingest.reviews import read_reviews
start_time = time.perf_counter()
reviews, _ = read_reviews(sys.argv[1:], ColumnNames())
seconds = time.perf_counter() - start_time
print(reviews.height, seconds, re.search(r"VmHWM:\\s*(\\d+)", open("/proc/self/status").read())[1])"""

type Writer = Callable[[pl.DataFrame, Path], object]


def _create_export(review_count: int) -> pl.DataFrame:
    rng, texts = random.Random(0), pl.read_ndjson(SAMPLE_FILE)["text"].to_list()
    restaurant_indices = [rng.randrange(review_count // 50) for _ in range(review_count)]
    timestamps = (datetime(2015, 1, 1) + timedelta(seconds=rng.randrange(300_000_000)) for _ in range(review_count))
    return pl.DataFrame(
        {
            "place_id": [f"place-{index}" for index in restaurant_indices],
            "place_name": [f"Restaurant {index}" for index in restaurant_indices],
            "review_id": [f"{rng.getrandbits(128):032x}" for _ in range(review_count)],
            "reviewer": [f"REVIEWER-{index}" for index in range(review_count)],
            "review_date": [f"{timestamp:%d/%m/%Y %H:%M:%S}" for timestamp in timestamps],
            "rating": [f"{rng.randint(1, 5)}.0 of 5 bubbles" for _ in range(review_count)],
            "text": [" ".join(rng.choices(texts, k=3)) for _ in range(review_count)],
            "owner_answer": "Thank you for your visit.",
        }
    )


def _write_workbook(reviews: pl.DataFrame, path: Path) -> None:
    import openpyxl

    workbook = openpyxl.Workbook(write_only=True)
    sheet = workbook.create_sheet()
    for row in (reviews.columns, *reviews.iter_rows()):
        sheet.append(row)
    workbook.save(path)


def _write_overlapping_files(reviews: pl.DataFrame, directory: Path) -> None:
    directory.mkdir()
    reviews.head(reviews.height * 2 // 3).write_csv(directory / "a.csv")
    reviews.tail(reviews.height * 2 // 3).write_csv(directory / "b.csv")


def _measure_reading(reviews: pl.DataFrame, input_name: str, write_input: Writer) -> ResourceUsage:
    with tempfile.TemporaryDirectory() as directory:
        path = Path(directory, input_name)
        write_input(reviews, path)
        output = subprocess.check_output([sys.executable, "-c", READER_SCRIPT, path], text=True)
    review_count, seconds, peak_kilobytes = output.split()
    if int(review_count) != reviews.height:
        sys.exit(f"Expected {reviews.height} reviews in {input_name}, but read {review_count}.")
    return ResourceUsage(float(seconds), int(peak_kilobytes) * 1024 / 1e6)


def _describe_export(reviews: pl.DataFrame) -> str:
    text_megabytes = reviews["text"].str.len_bytes().to_numpy().sum() / 1e6
    return f"{reviews.height:,} reviews, {text_megabytes:.0f} MB of text"


def main() -> None:
    formats: dict[str, tuple[str, Writer]] = {
        "CSV": ("a.csv", pl.DataFrame.write_csv),
        "JSON Lines": ("a.jsonl", pl.DataFrame.write_ndjson),
        "JSON": ("a.json", pl.DataFrame.write_json),
        "Parquet": ("a.parquet", pl.DataFrame.write_parquet),
        "xlsx": ("a.xlsx", _write_workbook),
        "Two CSV files that share a third of them": ("overlapping", _write_overlapping_files),
    }
    exports = [_create_export(review_count) for review_count in REVIEW_COUNTS]
    rows = [["Format", *map(_describe_export, exports), "Ratio of times"]]
    for title, (input_name, write_input) in formats.items():
        usages = [_measure_reading(reviews, input_name, write_input) for reviews in exports]
        cells = [f"{usage.seconds:.1f} s, {usage.peak_megabytes:,.0f} MB" for usage in usages]
        rows.append([title, *cells, f"{usages[-1].seconds / usages[0].seconds:.1f}"])
    publish_table("ingest", rows)


if __name__ == "__main__":
    main()
