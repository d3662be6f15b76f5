"""Cluster labelled terms with the models of `benchmarks.accuracy`, and with BERTopic: python -m benchmarks.topics"""

import json
import time
from collections.abc import Callable
from functools import partial
from statistics import mean, median
from typing import Any

import polars as pl

import aihe
from aihe.evaluation.scores import build_gold_mentions, score_topics
from aihe.extractors.protocol import Extractor
from aihe.extractors.transformer.config import SMALL_ENCODER
from aihe.labels.splits import read_label_files
from aihe.records import Opinion, Sentence
from aihe.topics.clustering import fit_topics
from benchmarks.accuracy import RUN_TITLES
from benchmarks.common import BENCHMARK_DATA_DIRECTORY, RUNS_DIRECTORY, Row, list_semeval_files, publish_table

TOPIC_COUNT = 29
SEEDS = range(3)
RUN_NAMES = ("accurate", "distilled", "compact", "starter")
PROBE_FILE = BENCHMARK_DATA_DIRECTORY / "probe.jsonl"

type TopicAssigner = Callable[[pl.DataFrame, int], pl.DataFrame]  # From mentions and a seed, it adds `topic_id`.


def _load_probe_mentions(extractor: Extractor) -> pl.DataFrame:
    """Return the probe's terms, with its themes as categories. Translations share a value of `pair`."""
    rows = [json.loads(line) for line in PROBE_FILE.read_bytes().splitlines()]
    sentences = [
        Sentence("", row["language"], row["text"], (Opinion((row["start"], row["end"]), row["theme"], None, None),))
        for row in rows
    ]
    return build_gold_mentions(extractor, sentences).with_columns(pair=pl.Series([row["pair"] for row in rows]))


def _assign_aihe_topics(extractor: Extractor, mentions: pl.DataFrame, seed: int) -> pl.DataFrame:
    return fit_topics(mentions, extractor.embed_terms, TOPIC_COUNT, seed).assign(mentions, extractor.embed_terms)


def _create_bertopic_assigner(use_kmeans: bool) -> TopicAssigner:
    """Return BERTopic on the distinct terms, with its default multilingual encoder, which is also aihe's.

    Without `use_kmeans` it clusters with HDBSCAN and merges down to `TOPIC_COUNT`. Its outliers count as one topic.
    """
    from bertopic import BERTopic
    from sklearn.cluster import KMeans
    from umap import UMAP

    def assign_topics(mentions: pl.DataFrame, seed: int) -> pl.DataFrame:
        terms = mentions["term"].str.to_lowercase()
        distinct_terms = terms.unique().sort().to_list()
        # BERTopic's default reducer, with a seed.
        reducer = UMAP(n_neighbors=15, n_components=5, min_dist=0.0, metric="cosine", random_state=seed)
        options = (
            {"hdbscan_model": KMeans(TOPIC_COUNT, random_state=seed)} if use_kmeans else {"nr_topics": TOPIC_COUNT}
        )
        model = BERTopic("multilingual", embedding_model=SMALL_ENCODER, umap_model=reducer, **options)
        topic_ids, _ = model.fit_transform(distinct_terms)
        return mentions.with_columns(topic_id=terms.replace_strict(distinct_terms, topic_ids))

    return assign_topics


def _score_assigner(assign_topics: TopicAssigner, mentions: pl.DataFrame) -> dict[str, float]:
    """Return the mean of each score over `SEEDS`, and the median time as `seconds`."""
    trials, durations = [], []
    for seed in SEEDS:
        start_time = time.perf_counter()
        assignments = assign_topics(mentions, seed)
        durations.append(time.perf_counter() - start_time)
        scores: dict[str, Any] = score_topics(assignments)
        if "pair" in assignments.columns:
            pairs = assignments.group_by("pair").agg(shares_topic=pl.col("topic_id").n_unique() == 1)
            scores["pair_agreement"] = pairs["shares_topic"].mean()
        trials.append(scores)
    means = {name: mean(trial[name] for trial in trials) for name, score in trials[0].items() if score is not None}
    return means | {"seconds": median(durations)}


def _measure_row(
    title: str, assign_topics: TopicAssigner, semeval_mentions: pl.DataFrame, probe_mentions: pl.DataFrame
) -> Row:
    semeval_scores = _score_assigner(assign_topics, semeval_mentions)
    probe_scores = _score_assigner(assign_topics, probe_mentions)
    return [
        title,
        *(f"{semeval_scores[name]:.3f}" for name in ("homogeneity", "completeness", "language_nmi", "polarity_nmi")),
        f"{probe_scores['homogeneity']:.3f}",
        f"{probe_scores['pair_agreement']:.1%}",
        f"{semeval_scores['seconds']:.1f} s",
    ]


def main() -> None:
    peers = {"BERTopic": _create_bertopic_assigner(False), "BERTopic with k-means": _create_bertopic_assigner(True)}
    gold = read_label_files(list_semeval_files("test"), [])
    semeval_columns = ["Homogeneity", "Completeness", "Language NMI", "Polarity NMI"]
    rows: list[Row] = [["", *semeval_columns, "Probe homogeneity", "Probe pairs together", "Time"]]
    for run_name in RUN_NAMES:
        extractor = aihe.load(RUNS_DIRECTORY / run_name / "model").extractor
        mentions = build_gold_mentions(extractor, gold), _load_probe_mentions(extractor)
        rows.append(_measure_row(RUN_TITLES[run_name], partial(_assign_aihe_topics, extractor), *mentions))
    for title, assign_topics in peers.items():  # BERTopic reads only the terms, so any extractor's tables will do.
        rows.append(_measure_row(title, assign_topics, *mentions))
    publish_table("topics", rows)


if __name__ == "__main__":
    main()
