"""Per-sentence match counts (outcomes), and the paired bootstrap that compares two models on them.

Outcome tables contain hashes instead of text, so they can be saved with a model.
"""

import json
from collections.abc import Sequence
from typing import Any

import numpy as np
import polars as pl

from aihe.evaluation.spans import COUNT_SUFFIXES, SPAN_MEASURES, count_span_matches
from aihe.extractors.protocol import Target
from aihe.records import Opinion, Sentence, hash_text

_KEY_COLUMNS = ["sentence", "labels"]
_COUNT_COLUMNS = [f"{measure}_{suffix}" for measure in SPAN_MEASURES for suffix in COUNT_SUFFIXES]
_OUTCOME_SCHEMA = pl.Schema(
    dict.fromkeys([*_KEY_COLUMNS, "review", "language"], pl.String) | dict.fromkeys(_COUNT_COLUMNS, pl.Int64)
)
_RESAMPLE_COUNT = 2000
_MIN_BOOTSTRAP_REVIEWS = 10  # with fewer, the intervals are far too narrow


def list_outcomes(gold: Sequence[Sentence], predictions: Sequence[list[Target]]) -> pl.DataFrame:
    """Return one row per sentence of `gold`: its hash, its labels as JSON and the match counts of `predictions`."""
    rows = []
    for sentence, targets in zip(gold, predictions, strict=True):
        labels = json.dumps([sentence.opinions, sentence.lost_targets])
        counts = map(count_span_matches(sentence, targets).get, _COUNT_COLUMNS)
        rows.append([sentence.key, labels, hash_text(sentence.review_id), sentence.language, *counts])
    return pl.DataFrame(rows, _OUTCOME_SCHEMA, orient="row")


def replace_labels(sentence: Sentence, labels: str) -> Sentence:
    """Return `sentence` with the opinions in `labels`, a value of an outcome table's `labels` column."""
    rows, lost_targets = json.loads(labels)
    opinions = tuple(map(Opinion.from_json, rows))
    return Sentence(sentence.review_id, sentence.language, sentence.text, opinions, lost_targets)


def pair_outcomes(before: pl.DataFrame, after: pl.DataFrame) -> pl.DataFrame:
    """Join two outcome tables on sentence and labels, one to one. The columns of `after` get the suffix `_after`."""
    occurrence = pl.int_range(pl.len()).over(_KEY_COLUMNS).alias("occurrence")
    before, after = before.with_columns(occurrence), after.with_columns(occurrence)
    return before.join(after, on=[*_KEY_COLUMNS, "occurrence"], suffix="_after").sort("review", *_KEY_COLUMNS)


def split_by_language(outcomes: pl.DataFrame) -> dict[str, pl.DataFrame]:
    """Partition `outcomes` by language, in alphabetical order. The result is empty unless there are several."""
    if outcomes["language"].n_unique() < 2:
        return {}
    return {language: rows for (language,), rows in sorted(outcomes.partition_by("language", as_dict=True).items())}


def compute_f1_differences(paired_outcomes: pl.DataFrame) -> dict[str, dict[str, Any]]:
    """Compute each F1 of both models in `paired_outcomes`, and the difference with its 95% confidence interval.

    The bootstrap resamples whole reviews, the same ones for both models. With too few reviews the bounds are None.
    """
    columns = [*_COUNT_COLUMNS, *(f"{name}_after" for name in _COUNT_COLUMNS)]
    reviews = paired_outcomes.group_by("review", maintain_order=True).agg(pl.sum(*columns))
    review_count = reviews.height
    if not review_count:
        return {}
    counts = reviews.select(columns).to_numpy().astype(float)  # (reviews, columns)
    rng = np.random.default_rng(0)
    samples = [counts.sum(0)]  # sample 0 is the observed data
    for _ in range(_RESAMPLE_COUNT):
        multiplicities = np.bincount(rng.integers(review_count, size=review_count), minlength=review_count)
        samples.append(multiplicities @ counts)
    totals = np.array(samples).reshape(len(samples), 2, len(SPAN_MEASURES), len(COUNT_SUFFIXES))
    correct, gold, predicted = totals.transpose(3, 2, 1, 0)  # each (measures, 2 models, samples)
    f1_scores = 2 * correct / np.maximum(gold + predicted, 1)

    differences = {}
    for measure, gold_counts, (before, after) in zip(SPAN_MEASURES, gold, f1_scores, strict=True):
        is_predicted = measure == "term" or before[0] or after[0]  # some extractors predict only terms
        if not (gold_counts[0, 0] and is_predicted):
            continue
        low = high = None
        if review_count >= _MIN_BOOTSTRAP_REVIEWS:
            low, high = np.quantile((after - before)[1:], [0.025, 0.975]).tolist()
        differences[f"{measure}_f1"] = {
            "before": float(before[0]),
            "after": float(after[0]),
            "difference": float(after[0] - before[0]),
            "low": low,
            "high": high,
        }
    return differences


def describe_difference(change: dict[str, Any]) -> str:
    """Format `change`, one entry of `compute_f1_differences`, in percentage points."""
    before, after, difference = (100 * change[key] for key in ("before", "after", "difference"))
    return f"{before:.1f} to {after:.1f}, {difference:+.1f} (95% interval: {describe_interval(change)})"


def describe_interval(change: dict[str, Any]) -> str:
    """Format the confidence interval of `change` in percentage points."""
    return "too few reviews" if change["low"] is None else f"{100 * change['low']:+.1f} to {100 * change['high']:+.1f}"
