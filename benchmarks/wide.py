"""Times on 1, 1,000 and 70,000 reviews, on an idle machine: python -m benchmarks.wide extractors|calls|stages

It needs the runs accurate, distilled and starter of `benchmarks.accuracy`.
"""

import tempfile
import time
import timeit
import uuid
from argparse import ArgumentParser
from collections import defaultdict
from collections.abc import Callable
from functools import partial
from pathlib import Path
from statistics import median

import polars as pl

import aihe
from aihe.cli.run import configure_run
from aihe.extractors.registry import TAGGERS, TRANSFORMERS
from aihe.progress import Event, set_listener
from benchmarks.common import RUNS_DIRECTORY, get_semeval_file, publish_table, run_aihe, select_benchmark
from benchmarks.reviews import load_held_out_reviews, pad_reviews

REVIEW_COUNTS = (1, 1_000, 70_000)
REVIEW_COUNT_TITLES = ("1 review", "1,000", "70,000")
SLOW_EXTRACTORS = ("accurate", *(name for name, method in TAGGERS.items() if "spacy" in method.required_modules))
SLOW_EXTRACTOR_REVIEW_COUNT = 4_000  # Their time for the largest input is extrapolated from this size.
SHORT_REVIEW = "Palvelu oli hidasta, mutta lohikeitto loistava."


def measure_extractors(input_paths: dict[int, Path], output_directory: Path) -> None:
    """Publish the time and memory of `aihe analyze` with each extractor, from `input_paths` to `output_directory`."""
    model_directories = {name: _prepare_model(name) for name in (*TRANSFORMERS, *TAGGERS)}
    small_count, medium_count, large_count = REVIEW_COUNTS
    rows = [["`aihe analyze`", *REVIEW_COUNT_TITLES, "Peak memory"]]
    for name, model_directory in model_directories.items():
        max_count = SLOW_EXTRACTOR_REVIEW_COUNT if name in SLOW_EXTRACTORS else large_count
        small, medium, large = (
            run_aihe("analyze", input_paths[count], "--model", model_directory, "--out", output_directory)
            for count in (small_count, medium_count, max_count)
        )
        large_time = _format_duration(large.seconds)
        peak_memory = f"{max(usage.peak_megabytes for usage in (small, medium, large)):,.0f} MB"
        if name in SLOW_EXTRACTORS:
            seconds_per_review = (large.seconds - medium.seconds) / (max_count - medium_count)
            large_time = f"about {(large.seconds + seconds_per_review * (large_count - max_count)) / 60:.0f} min"
            peak_memory += f" at {max_count:,}"
        times = [_format_duration(small.seconds), _format_duration(medium.seconds), large_time]
        rows.append([f"`{name}`", *times, peak_memory])
    publish_table("wide-extractors", rows)


def measure_calls(input_paths: dict[int, Path], output_directory: Path) -> None:
    """Publish the time of the Python API and the other commands, from `input_paths` to `output_directory`."""
    cells_by_title: dict[str, list[str]] = defaultdict(list)

    def time_call[T](title: str, function: Callable[..., T], *arguments: object) -> T:
        start_time = time.perf_counter()
        result = function(*arguments)
        cells_by_title[title].append(_format_duration(time.perf_counter() - start_time))
        return result

    model_directory, page_path = _prepare_model("distilled"), output_directory.with_name("page.html")
    aihe.load(model_directory).extract([SHORT_REVIEW])  # Warm up the imports and the per-process caches.
    for review_count in REVIEW_COUNTS:
        model = aihe.load(model_directory)
        time_call("`model.extract`", model.extract, pl.read_csv(input_paths[review_count])["text"].to_list())
        analysis = time_call("`model.analyze`", model.analyze, input_paths[review_count])
        time_call("`analysis.summary`, the first table", getattr, analysis, "summary")
        time_call("`analysis.save`", analysis.save, output_directory)
        report_flags = ["--restaurant", analysis.reviews["restaurant_id"][0], "--out", page_path]
        time_call("`aihe report`", run_aihe, "report", output_directory, *report_flags)
    rows = [[title, *cells] for title, cells in cells_by_title.items()]
    publish_table("wide-calls", [["With `distilled`", *REVIEW_COUNT_TITLES], *rows])
    _measure_fixed_size_calls()


def measure_stages(input_paths: dict[int, Path], output_directory: Path) -> None:
    """Publish the time of each stage of three pipelines on `input_paths`. They write beside `output_directory`."""
    flags_by_pipeline: dict[str, list[object]] = {
        "retrain": ["--previous", _prepare_model("compact"), "--epochs=1"],
        "analyze": ["--model", _prepare_model("distilled"), "--shards=1"],
        "paper-perceptron": ["--extractor=perceptron", "--languages=en", "--epochs=2"],
    }
    rows = [["Pipeline", "Stage", *REVIEW_COUNT_TITLES]]
    omitted_stages = {"prepare-labels", "train-extractor"}  # They do not read the reviews.
    for pipeline, flags in flags_by_pipeline.items():
        result_directory = output_directory.with_name(pipeline)
        runs = [_time_stages(input_paths[count], *flags, "--out", result_directory) for count in REVIEW_COUNTS]
        for stage in runs[-1]:
            if stage not in omitted_stages:
                cells = [_format_duration(run[stage]) if stage in run else "reused" for run in runs]
                rows.append([f"`{pipeline}`", f"`{stage}`", *cells])
        totals = [sum(run.values()) - run.get("train-extractor", 0) for run in runs]
        rows.append([f"`{pipeline}`", "all", *(f"**{_format_duration(total)}**" for total in totals)])
        omitted_stages.update(runs[-1])  # List each stage only once.
        publish_table("wide-stages", rows)


def _measure_fixed_size_calls() -> None:
    names = ("distilled", "compact", "accurate")
    load_times, extract_times, evaluate_times = [], [], []
    for model_directory in map(_prepare_model, names):
        start_time = time.perf_counter()
        model = aihe.load(model_directory)
        load_times.append(time.perf_counter() - start_time)
        extract_times.append(median(timeit.repeat(partial(model.extract, [SHORT_REVIEW]), number=1, repeat=50)))
        evaluate_times.append(run_aihe("evaluate", get_semeval_file("test"), "--model", model_directory).seconds)
    compare_time = run_aihe("compare", RUNS_DIRECTORY / "starter", RUNS_DIRECTORY / "distilled").seconds
    rows = [
        ["", *(f"`{name}`" for name in names)],
        ["`aihe.load`", *map(_format_duration, load_times)],
        ["`model.extract`, one short review", *map(_format_duration, extract_times)],
        ["`aihe evaluate`, SemEval's English test set", *map(_format_duration, evaluate_times)],
        ["`aihe compare`", _format_duration(compare_time), "", ""],
        ["`aihe --help`", _format_duration(run_aihe("--help").seconds), "", ""],
    ]
    publish_table("wide-small", rows)


def _time_stages(*run_arguments: object) -> dict[str, float]:
    """Execute `aihe run` in this process, and return the seconds of each stage that was not a cache hit.

    A stage is timed from the end of the previous one, so its time includes the startup of its process.
    """
    seconds_by_stage: dict[str, float] = defaultdict(float)
    previous_end_time = time.perf_counter()

    def record_event(event: Event) -> None:
        nonlocal previous_end_time
        end_time = time.perf_counter()
        if event.kind == "finish":
            seconds_by_stage[event.text] += end_time - previous_end_time
        if event.kind in ("finish", "reuse"):
            previous_end_time = end_time

    set_listener(record_event)
    parser = ArgumentParser()  # `aihe.cli.main` would replace the listener.
    configure_run(parser)
    arguments = parser.parse_args(list(map(str, run_arguments)))
    arguments.handler(arguments)
    return dict(seconds_by_stage)


def _write_inputs(directory: Path) -> dict[int, Path]:
    """Write review files and return them by review count. Their ids are new, so that no stage hits the cache."""
    reviews = pad_reviews(load_held_out_reviews(), max(REVIEW_COUNTS))
    reviews = reviews.with_columns(id=uuid.uuid4().hex[:8] + pl.row_index().cast(pl.String))
    paths = {count: directory / f"{count}.csv" for count in (*REVIEW_COUNTS, SLOW_EXTRACTOR_REVIEW_COUNT)}
    for count, path in paths.items():
        reviews.head(count).write_csv(path)
    return paths


def _prepare_model(extractor: str) -> Path:
    """Return the model directory of `extractor`. If it is one of `TAGGERS` and has no model, train one."""
    run_directory = RUNS_DIRECTORY / ("starter" if extractor == "compact" else extractor)
    if extractor in TAGGERS and not (run_directory / "model").exists():
        run_aihe("run", f"--extractor={extractor}", "--languages=en", "--epochs=2", "--out", run_directory)
    return run_directory / "model"


def _format_duration(seconds: float) -> str:
    if seconds < 0.1:
        return f"{1000 * seconds:.1f} ms"
    return f"{seconds:.1f} s" if seconds < 20 else f"{seconds:,.0f} s"


def main() -> None:
    benchmarks = {"extractors": measure_extractors, "calls": measure_calls, "stages": measure_stages}
    benchmark = select_benchmark(benchmarks, __doc__)
    with tempfile.TemporaryDirectory() as scratch_directory:
        benchmark(_write_inputs(Path(scratch_directory)), Path(scratch_directory, "out"))


if __name__ == "__main__":
    main()
