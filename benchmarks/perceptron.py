"""Agerri & Rigau's tables on their eight data sets: python -m benchmarks.perceptron"""

from statistics import mean
from typing import Any, NamedTuple

from aihe.embeddings.classes.lexicon import LEXICON_KINDS
from aihe.evaluation.error_analysis import ERROR_CAUSES, ERROR_TYPES
from aihe.study.page import load_published_perceptron_results
from aihe.study.perceptron import run_perceptron_study
from benchmarks.common import Row, publish_table
from benchmarks.lexicons import create_perceptron_data, prepare_lexicons
from benchmarks.paper_data import load_splits

SEEDS = (0, 1, 2)
FEATURE_SET_TITLES = {
    "local": "Local",
    "brown": "+ Brown",
    "clark": "+ Clark",
    "word2vec": "+ k-means",
    "best": "**Chosen**",
}


class _DataSetResults(NamedTuple):
    """The results for one data set, in the format of `run_perceptron_study`. Cells show the paper's in brackets."""

    name: str
    trials: list[dict[str, Any]]  # One for each of `SEEDS`.
    published: dict[str, Any]

    def list_scores(self, feature_set: str, metric: str = "f1") -> list[float]:
        return [trial["features"][feature_set][metric] for trial in self.trials]

    def format_score(self, feature_set: str, metric: str = "f1") -> str:
        published_score = self.published["features"][feature_set][metric]
        return f"{mean(self.list_scores(feature_set, metric)):.1f} ({published_score:.1f})"

    def format_gain(self, feature_set: str) -> str:
        gain = mean(self.list_scores(feature_set)) - mean(self.list_scores("local"))
        published_gain = self.published["features"][feature_set]["f1"] - self.published["features"]["local"]["f1"]
        return f"{gain:+.1f} ({published_gain:+.1f})"

    def format_baseline(self) -> str:
        return f"{self.trials[0]['baseline']['f1']:.1f} ({self.published['baseline']['f1']:.1f})"

    def format_f1_range(self) -> str:
        scores = self.list_scores("best")
        return f"{min(scores):.1f} to {max(scores):.1f}"

    def format_best_competitor(self) -> str:
        return f"({self.published['rival']['f1']:.1f})" if self.published.get("rival") else ""

    def format_error_count(self, error_type: str) -> str:
        return f"{self.trials[0][error_type]['count']} ({self.published[error_type]['count']})"


def _run_trials(data_set_name: str) -> list[dict[str, Any]]:
    year, language = data_set_name.split("-")
    splits = load_splits(language, int(year))
    data = create_perceptron_data(language, splits, prepare_lexicons(language))
    return [run_perceptron_study(data, splits.test, seed) for seed in SEEDS]


def _build_score_rows(results: list[_DataSetResults]) -> list[Row]:
    rows: list[Row] = [["Remembered targets", *(result.format_baseline() for result in results)]]
    for feature_set, title in FEATURE_SET_TITLES.items():
        rows.append([title, *(result.format_score(feature_set) for result in results)])
    for metric in ("precision", "recall"):
        rows.append([f"its {metric}", *(result.format_score("best", metric) for result in results)])
    rows.append(["its F1 over the seeds", *(result.format_f1_range() for result in results)])
    rows.append(["Best other entry to the task", *(result.format_best_competitor() for result in results)])
    return rows


def _build_gain_rows(results: list[_DataSetResults]) -> list[Row]:
    return [
        [FEATURE_SET_TITLES[feature_set], *(result.format_gain(feature_set) for result in results)]
        for feature_set in (*LEXICON_KINDS, "best")
    ]


def _build_error_rows(results: list[_DataSetResults]) -> list[Row]:
    rows: list[Row] = []
    for error_type in ERROR_TYPES:
        title = error_type.replace("_", " ").capitalize()
        rows.append([f"**{title}**", *(result.format_error_count(error_type) for result in results)])
        for cause in ERROR_CAUSES:
            counts = [result.trials[0][error_type][cause] for result in results]
            if any(counts):
                rows.append([cause.replace("_", " "), *counts])
    return rows


def _build_lexicon_table(results: list[_DataSetResults]) -> list[Row]:
    rows: list[Row] = [
        ["", "Lexicons chosen", "Cross-validated F1, local", "with them", "False positives", "False negatives"]
    ]
    for result in results:
        trial = result.trials[0]
        scores = [f"{trial['features'][feature_set]['cross_validated_f1']:.1f}" for feature_set in ("local", "best")]
        frequent_errors = [
            ", ".join(f"{term} {count}" for term, count in trial[error_type]["most_frequent"].items())
            for error_type in ERROR_TYPES
        ]
        rows.append([result.name, ", ".join(trial["features"]["best"]["lexicons"]), *scores, *frequent_errors])
    return rows


def main() -> None:
    published_results = load_published_perceptron_results()
    results = [_DataSetResults(name, _run_trials(name), published) for name, published in published_results.items()]
    header = ["", *published_results]
    publish_table("perceptron", [header, *_build_score_rows(results)])
    publish_table("perceptron-gains", [header, *_build_gain_rows(results)])
    publish_table("perceptron-errors", [header, *_build_error_rows(results)])
    publish_table("perceptron-choices", _build_lexicon_table(results))


if __name__ == "__main__":
    main()
