"""The report of 70,000 reviews of 2,000 restaurants, on an idle machine: python -m benchmarks.report_size [MODEL]

Real reviews from AIHE_DATA_DIR/unlabelled are analysed once, by default with the model of `benchmarks.accuracy
starter`, and cached. They are then sampled with replacement, and assigned dates and restaurants of unequal size.
"""

import multiprocessing
import re
import shutil
import sys
import tempfile
import time
from datetime import date
from pathlib import Path
from statistics import median

import numpy as np
import polars as pl
from playwright.sync_api import sync_playwright

from aihe.data.fetch import get_data_directory
from aihe.report.analysis import Analysis
from aihe.report.card import MODEL_CARD_FILE, ModelCard
from benchmarks.common import RUNS_DIRECTORY, ResourceUsage, publish_table, run_aihe

REVIEW_COUNT, RESTAURANT_COUNT = 70_000, 2_000
REVIEW_FILE_PATTERNS = ("*-barcelona.jsonl", "en-zomato-*")
ANALYSIS_DIRECTORY = RUNS_DIRECTORY / "report"
REPEAT_COUNT = 3


def _resample_analysis() -> Analysis:
    reviews, mentions, rejects = (
        pl.read_parquet(ANALYSIS_DIRECTORY / f"{name}.parquet") for name in ("reviews", "mentions", "rejects")
    )
    rng = np.random.default_rng(0)
    weights = rng.lognormal(size=RESTAURANT_COUNT)
    # Every restaurant gets one review, and the remaining reviews are distributed by weight.
    sampled_indices = rng.choice(RESTAURANT_COUNT, REVIEW_COUNT - RESTAURANT_COUNT, p=weights / weights.sum())
    restaurant_ids = pl.Series(np.r_[np.arange(RESTAURANT_COUNT), sampled_indices]).cast(pl.String)
    day_offsets = pl.Series(rng.integers(5 * 365, size=REVIEW_COUNT))
    reviews = reviews[rng.integers(reviews.height, size=REVIEW_COUNT)].with_columns(
        source_id="review_id",
        review_id=pl.int_range(REVIEW_COUNT).cast(pl.String),
        restaurant_id=restaurant_ids,
        restaurant="Restaurant " + restaurant_ids,
        date=pl.lit(date(2020, 1, 1)) + pl.duration(days=pl.lit(day_offsets)),
    )
    copied_mentions = reviews.join(mentions, left_on="source_id", right_on="review_id", maintain_order="left_right")
    card = ModelCard.load(ANALYSIS_DIRECTORY / MODEL_CARD_FILE)
    return Analysis(reviews.drop("source_id"), copied_mentions.select(mentions.columns), rejects, card)


def _measure_writing(output_directory: Path) -> tuple[int, ResourceUsage]:
    """Write the result files. Return the number of opinions, and the writing time with this process's peak memory."""
    analysis = _resample_analysis()
    start_time = time.perf_counter()
    analysis.write_files(output_directory)
    seconds = time.perf_counter() - start_time
    peak_kilobytes = re.findall(r"VmHWM:\s*(\d+)", Path("/proc/self/status").read_text())[0]
    return analysis.mentions.height, ResourceUsage(seconds, int(peak_kilobytes) * 1024 / 1e6)


def _measure_navigation(report_path: Path) -> list[float]:
    """Return the median seconds to render the overview, then a searched restaurant, then its chart."""
    trials = []
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        for _ in range(REPEAT_COUNT):
            page = browser.new_page()
            timestamps = [time.perf_counter()]
            page.goto(report_path.as_uri())
            page.wait_for_function("() => document.querySelector('.count-button')")
            timestamps.append(time.perf_counter())
            page.fill("#search", "Restaurant 1")
            page.press("#search", "Enter")
            page.wait_for_function("() => document.querySelector('.card')")
            timestamps.append(time.perf_counter())
            page.wait_for_function("() => document.querySelector('.chart svg')")
            timestamps.append(time.perf_counter())
            trials.append(np.diff(timestamps))
            page.close()
    return [median(durations) for durations in zip(*trials, strict=True)]


def main() -> None:
    if not (ANALYSIS_DIRECTORY / MODEL_CARD_FILE).exists():
        reviews_directory = get_data_directory() / "unlabelled"
        review_files = sorted(path for pattern in REVIEW_FILE_PATTERNS for path in reviews_directory.glob(pattern))
        model = sys.argv[1] if len(sys.argv) > 1 else RUNS_DIRECTORY / "starter" / "model"
        run_aihe("analyze", *review_files, "--model", model, "--out", ANALYSIS_DIRECTORY)
    with tempfile.TemporaryDirectory() as output_directory, multiprocessing.get_context("spawn").Pool(1) as pool:
        opinion_count, usage = pool.apply(_measure_writing, [Path(output_directory)])
        report_path = Path(output_directory, "report.html")
        report_megabytes = report_path.stat().st_size / 1e6
        overview_seconds, restaurant_seconds, chart_seconds = _measure_navigation(report_path)
    rows = [
        [f"{REVIEW_COUNT:,} reviews, {RESTAURANT_COUNT:,} restaurants, {opinion_count:,} opinions", "Measured"],
        ["Writing all result files", f"**{usage.seconds:.1f} s**"],
        ["Peak memory, without the model", f"{usage.peak_megabytes:,.0f} MB"],
        ["`report.html`", f"**{report_megabytes:.1f} MB**"],
        ["From opening to the overview", f"**{overview_seconds:.1f} s**"],
        ["From a search to the restaurant", f"{restaurant_seconds:.1f} s"],
        ["From there to the first chart", f"{chart_seconds:.1f} s"],
    ]
    publish_table("report-size", rows)


if __name__ == "__main__":
    main()
