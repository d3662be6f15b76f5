"""The default model's memory and training time, on an idle machine: python -m benchmarks.speed memory|runs

`memory` uses the model of `benchmarks.accuracy starter`.
"""

import tempfile
from pathlib import Path

from aihe.data import SAMPLE_FILE
from benchmarks.common import RUNS_DIRECTORY, publish_table, run_aihe, select_benchmark
from benchmarks.reviews import load_reviews, pad_reviews

MODEL_DIRECTORY = RUNS_DIRECTORY / "starter" / "model"
REVIEW_COUNT = 70_000


def measure_memory(scratch_directory: Path) -> None:
    """Publish the peak memory of `aihe analyze`, with its files in `scratch_directory`."""
    reviews = pad_reviews(load_reviews().head(REVIEW_COUNT // 3), REVIEW_COUNT)
    reviews_path = scratch_directory / "reviews.jsonl"
    reviews.write_ndjson(reviews_path)
    usage = run_aihe("analyze", reviews_path, "--model", MODEL_DIRECTORY, "--out", scratch_directory / "out")
    text_megabytes = reviews["text"].str.len_bytes().to_numpy().sum() / 1e6
    row = [f"{reviews.height:,}", f"{text_megabytes:.1f} MB", f"**{usage.peak_megabytes:,.0f} MB**"]
    publish_table("memory", [["Reviews", "Text", "Peak memory of `aihe analyze`"], row])


def measure_run_times(scratch_directory: Path) -> None:
    """Publish the time of `aihe run` as its cache, in `scratch_directory`, goes from empty to complete."""
    other_reviews_path = scratch_directory / "other.jsonl"
    other_reviews_path.write_bytes(b"\n".join(SAMPLE_FILE.read_bytes().splitlines()[1:]))
    review_paths_by_title = {
        "The demo, with nothing to reuse": [],
        "Other reviews, same extractor": [other_reviews_path],
        "The demo again": [],
    }
    cache_directory = str(scratch_directory / "cache")
    rows = [["`aihe run`", "Time"]]
    for title, review_paths in review_paths_by_title.items():
        usage = run_aihe("run", *review_paths, "--out", scratch_directory / "out", AIHE_CACHE_DIR=cache_directory)
        minutes, seconds = divmod(round(usage.seconds), 60)
        rows.append([title, f"{minutes}:{seconds:02}"])
    publish_table("runs", rows)


def main() -> None:
    benchmark = select_benchmark({"memory": measure_memory, "runs": measure_run_times}, __doc__)
    with tempfile.TemporaryDirectory() as scratch_directory:
        benchmark(Path(scratch_directory))


if __name__ == "__main__":
    main()
