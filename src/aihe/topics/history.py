"""Matching of topics between two models by their shared mentions, so that topic ids survive retraining."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import polars as pl

TERM_KEY = ["language", "lemma"]  # the columns that identify a term
_MIN_OVERLAP = 1 / 3  # two topics match if their overlap is this fraction of the shared mentions of each


@dataclass(frozen=True)
class History:
    """The state that a retrained model inherits. The field names are the keys of history.json."""

    lineage: str  # identical for all models that descend from one initial model, and therefore agree on topic ids
    next_id: int  # the first unused topic id; ids are never reused
    asked: int  # the requested number of topics


def count_shared_mentions(before: pl.DataFrame, after: pl.DataFrame) -> pl.DataFrame:
    """Count the mentions that are in topic `old` of the term table `before` and in topic `new` of `after`.

    The result has the columns `old`, `new` and `count`, and is sorted by descending count.
    """
    shared_terms = before.join(after, on=TERM_KEY).select(
        old="topic_id", new="topic_id_right", count=pl.min_horizontal("count", "count_right")
    )
    overlaps = shared_terms.group_by("old", "new").agg(pl.sum("count"))
    return overlaps.sort("count", "old", "new", descending=[True, False, False])


def match_topics(overlaps: pl.DataFrame) -> dict[int, int]:
    """Map new topic ids to old ones, one to one, greedily in the order of `overlaps` from `count_shared_mentions`."""
    count = pl.col("count")
    larger_total = pl.max_horizontal(count.sum().over("old"), count.sum().over("new"))
    matches: dict[int, int] = {}
    for old_id, new_id, _ in overlaps.filter(count >= _MIN_OVERLAP * larger_total).iter_rows():
        if new_id not in matches and old_id not in matches.values():
            matches[new_id] = old_id
    return matches


def compare_topics(before: pl.DataFrame, after: pl.DataFrame, same_ids: bool) -> dict[str, Any]:
    """Compare the term tables `before` and `after`, which have a `topic` column of names.

    The result lists the `new` and the `vanished` topics, and `kept` is the fraction of shared mentions whose topic is
    unchanged. Topics are matched by id if `same_ids` is set, and otherwise by overlap.
    """
    overlaps = count_shared_mentions(before, after)
    if same_ids:
        matches = {topic_id: topic_id for topic_id in set(before["topic_id"]) & set(after["topic_id"])}
    else:
        matches = match_topics(overlaps)
    unchanged_count = sum(count for old_id, new_id, count in overlaps.iter_rows() if matches.get(new_id) == old_id)
    return {
        "kept": unchanged_count / overlaps["count"].sum() if overlaps.height else None,
        "new": _list_unmatched_topics(after, list(matches)),
        "vanished": _list_unmatched_topics(before, list(matches.values())),
    }


def describe_changes(changes: dict[str, Any]) -> list[str]:
    """Format `changes`, a result of `compare_topics`, as lines of text."""
    if changes["kept"] is None:
        lines = ["No terms are shared."]
    else:
        lines = [f"{changes['kept']:.1%} of the shared mentions stay in their topic."]
    for key in ("new", "vanished"):
        topics = "; ".join(f"{topic['id']} {topic['name']} ({topic['mentions']:,} mentions)" for topic in changes[key])
        lines.append(f"{key.capitalize()} topics: {topics or 'none'}")
    return lines


def _list_unmatched_topics(terms: pl.DataFrame, matched_ids: Sequence[int]) -> list[dict[str, Any]]:
    topics = terms.filter(~pl.col("topic_id").is_in(matched_ids)).group_by(id="topic_id", name="topic")
    return topics.agg(mentions=pl.sum("count")).sort("id").to_dicts()
