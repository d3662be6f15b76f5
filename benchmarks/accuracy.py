"""Train with `aihe run`, and score the served int8 models: python -m benchmarks.accuracy [RUN...]

The runs are starter, compact, accurate, distilled, english, 2014 and 2015. The tables show every completed run.
"""

import json
import sys
from pathlib import Path
from typing import Any

from benchmarks.common import (
    FINNISH_TEST_FILE,
    RUNS_DIRECTORY,
    SEMEVAL_LANGUAGES,
    Row,
    get_semeval_file,
    list_semeval_files,
    publish_table,
    run_aihe,
)
from benchmarks.reviews import load_training_reviews

RUN_TITLES = {
    "accurate": "`accurate`",
    "distilled": "`distilled`",
    "compact": "`compact`",
    "english": "`accurate`, English labels only",
    "starter": "`compact`, starter set only",
}
BEST_PUBLISHED_F1_BY_YEAR = {"2014": 92.0, "2015": 80.3}
METRIC_NAMES = ("term_f1", "term_polarity_f1", "polarity_accuracy", "aspect_f1", "targetless_f1")


def read_metrics(run_name: str) -> dict[str, Any]:
    """Return the metrics of the run `run_name`, or an empty dictionary if it has not completed."""
    path = RUNS_DIRECTORY / run_name / "metrics.json"
    return json.loads(path.read_bytes()) if path.exists() else {}


def _prepare_run_arguments(run_name: str) -> list[object]:
    """Return the arguments of `aihe run` for `run_name`, and write the reviews that `distilled` needs."""
    if run_name in BEST_PUBLISHED_F1_BY_YEAR:
        label_file, test_file = (get_semeval_file(split, year=int(run_name)) for split in ("train", "test"))
        label_flags = _format_label_flags([label_file], [test_file])
        return ["--extractor=accurate", "--encoder=FacebookAI/xlm-roberta-base", *label_flags]
    if run_name == "starter":
        extractor, label_files = "compact", []
    elif run_name == "english":
        extractor, label_files = "accurate", [get_semeval_file("train")]
    else:
        extractor, label_files = run_name, list_semeval_files("train")
    test_files = [*list_semeval_files("test"), FINNISH_TEST_FILE]
    arguments: list[object] = [f"--extractor={extractor}", *_format_label_flags(label_files, test_files)]
    if run_name == "distilled":
        reviews_path = RUNS_DIRECTORY / "reviews.parquet"
        load_training_reviews().write_parquet(reviews_path)
        arguments.append(reviews_path)
    return arguments


def _format_label_flags(label_files: list[Path], test_files: list[Path]) -> list[str]:
    flags = ["--no-starter"] if label_files else []
    return flags + [f"--labels={path}" for path in label_files] + [f"--test={path}" for path in test_files]


def _build_language_table(metrics_by_title: dict[str, dict[str, Any]], metric_name: str) -> list[Row]:
    rows: list[Row] = [["", *SEMEVAL_LANGUAGES, "mean of six", "fi"]]
    for title, metrics in metrics_by_title.items():
        scores_by_language = metrics["spans"]["languages"]
        scores = [100 * scores_by_language[language][metric_name] for language in SEMEVAL_LANGUAGES]
        finnish_score = 100 * scores_by_language["fi"][metric_name]
        rows.append([title, *(f"{score:.1f}" for score in [*scores, sum(scores) / len(scores), finnish_score])])
    return rows


def _build_calibration_table(metrics_by_title: dict[str, dict[str, Any]]) -> list[Row]:
    rows: list[Row] = [["", "Term precision", "Term recall", "Calibration error"]]
    for title, metrics in metrics_by_title.items():
        precision, recall = (_format_overall_score(metrics, name) for name in ("term_precision", "term_recall"))
        rows.append([title, precision, recall, f"{metrics['calibration_error']:.3f}"])
    return rows


def _build_year_table() -> list[Row]:
    rows: list[Row] = [["English", "Term F1", "Best published", "Term with polarity, F1"]]
    for year, published_f1 in BEST_PUBLISHED_F1_BY_YEAR.items():
        if metrics := read_metrics(year):
            term_f1, polarity_f1 = (_format_overall_score(metrics, name) for name in ("term_f1", "term_polarity_f1"))
            rows.append([year, term_f1, published_f1, polarity_f1])
    return rows


def _format_overall_score(metrics: dict[str, Any], metric_name: str) -> str:
    return f"{100 * metrics['spans']['all'][metric_name]:.1f}"


def main() -> None:
    if set(sys.argv[1:]) - {*RUN_TITLES, *BEST_PUBLISHED_F1_BY_YEAR}:
        sys.exit(__doc__)
    RUNS_DIRECTORY.mkdir(parents=True, exist_ok=True)
    for run_name in sys.argv[1:]:
        usage = run_aihe("run", "--out", RUNS_DIRECTORY / run_name, *_prepare_run_arguments(run_name))
        print(f"{run_name}: {usage.seconds / 60:.1f} minutes, {usage.peak_megabytes:,.0f} MB")
    metrics_by_title = {title: metrics for name, title in RUN_TITLES.items() if (metrics := read_metrics(name))}
    for metric_name in METRIC_NAMES:
        publish_table(metric_name, _build_language_table(metrics_by_title, metric_name))
    publish_table("confidence", _build_calibration_table(metrics_by_title))
    publish_table("years", _build_year_table())


if __name__ == "__main__":
    main()
