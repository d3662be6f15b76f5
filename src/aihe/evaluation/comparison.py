"""Comparison of two training runs: parameters, metrics, paired test scores and topics."""

from dataclasses import dataclass
from typing import Any

import polars as pl

from aihe.evaluation.metrics import flatten_metrics
from aihe.evaluation.outcomes import compute_f1_differences, pair_outcomes, split_by_language
from aihe.storage.artifacts import read_json
from aihe.storage.locations import Location
from aihe.storage.results import open_result_files
from aihe.topics.assignment import Topics
from aihe.topics.history import TERM_KEY, compare_topics
from aihe.topics.placeholder_terms import substitute_placeholder_terms

_RUN_FILES = ("run.json", "metrics.json", "outcomes.parquet", "mentions.parquet")
_MERGED_TERM_SCHEMA = pl.Schema({**dict.fromkeys(TERM_KEY, pl.String), "topic_id": pl.Int64})


@dataclass(frozen=True)
class Run:
    """The parts of a training run's result that are compared."""

    name: str
    parameters: dict[str, Any]
    lineage: str  # runs of one lineage agree on topic ids
    metrics: dict[str, float]
    outcomes: pl.DataFrame
    terms: pl.DataFrame  # language, lemma, topic_id, topic, count

    @classmethod
    def load(cls, name: str, location: Location) -> Run:
        """Load the result directory at `location`. `name` identifies the run in the comparison."""
        with open_result_files(location, _RUN_FILES, "a training run of `aihe run`") as files:
            run_file, metrics_file, outcomes_file, mentions_file = files
            metadata = read_json(run_file)
            return cls(
                name=name,
                parameters=metadata["parameters"],
                lineage=metadata["lineage"],
                metrics=flatten_metrics(read_json(metrics_file)),
                outcomes=pl.read_parquet(outcomes_file.read_bytes()),
                terms=_build_term_table(pl.read_parquet(mentions_file.read_bytes()), metadata["merged_terms"]),
            )


def list_merged_terms(topics: Topics) -> list[tuple[Any, ...]]:
    """List the language, lemma and original topic id of each term whose topic the user merged into another.

    A run saves this list, so that a comparison does not report the user's merge as a change of the model.
    """
    is_merged = pl.col("topic_id").is_in(list(topics.edits.merged))
    return topics.terms.filter(is_merged).select(_MERGED_TERM_SCHEMA.names()).rows()


def compare_runs(before: Run, after: Run) -> dict[str, Any]:
    """Describe the changes from the run `before` to the run `after`.

    In the result, `paired` is computed on the test sentences that the runs share, and `figures` has the metrics that
    each run reported on its full test set.
    """
    paired_outcomes = pair_outcomes(before.outcomes, after.outcomes)
    differences = compute_f1_differences(paired_outcomes)
    for language, language_outcomes in split_by_language(paired_outcomes).items():
        if term_difference := compute_f1_differences(language_outcomes).get("term_f1"):
            differences[f"term_f1_{language}"] = term_difference
    sizes = {"before": before.outcomes.height, "after": after.outcomes.height, "shared": paired_outcomes.height}
    same_topic_ids = before.lineage == after.lineage
    return {
        "before": before.name,
        "after": after.name,
        "parameters": _select_changed_values(before.parameters, after.parameters),
        "same_test_data": len(set(sizes.values())) == 1,
        "test_sentences": sizes,
        "paired": differences,
        "figures": _select_changed_values(before.metrics, after.metrics),
        "same_topic_ids": same_topic_ids,
        "topics": compare_topics(before.terms, after.terms, same_topic_ids),
    }


def _build_term_table(mentions: pl.DataFrame, merged_terms: list[list[Any]]) -> pl.DataFrame:
    """Count `mentions` by term and topic, and restore the original topic ids of `merged_terms`."""
    mentions = substitute_placeholder_terms(mentions).select(*TERM_KEY, "topic_id", "topic")
    terms = mentions.drop_nulls().group_by(mentions.columns).agg(count=pl.len().cast(pl.Int64))
    return terms.update(pl.DataFrame(merged_terms, schema=_MERGED_TERM_SCHEMA, orient="row"), on=TERM_KEY)


def _select_changed_values(before: dict[str, Any], after: dict[str, Any]) -> dict[str, dict[str, Any]]:
    """Return both values of each key that differs. Missing, empty and zero values count as equal."""
    pairs = {name: {"before": before.get(name), "after": after.get(name)} for name in before | after}
    return {name: pair for name, pair in pairs.items() if (pair["before"] or 0) != (pair["after"] or 0)}
