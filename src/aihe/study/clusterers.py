"""Huber & Spiliopoulou's clustering experiments: each language alone, aligned vectors, and merged clusters."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import polars as pl

from aihe.evaluation.scores import score_topics
from aihe.progress import track_progress
from aihe.topics.centroids import Vectorizer
from aihe.topics.clusterers import Dictionary, create_word_clusterer
from aihe.topics.clustering import count_distinct_terms

SWEEP_CLUSTER_COUNTS = range(8, 51, 3)
ALIGNED, MERGED = "aligned", "merged"  # The multilingual setups. A monolingual setup is a language code.


@dataclass(frozen=True)
class ClusteringExperiments:
    """The inputs that all clustering experiments share."""

    gold: pl.DataFrame  # The labelled mentions, on which every clustering is scored.
    extracted: pl.DataFrame  # The terms that an extractor found: language, lemma, count.
    corpora: Mapping[str, Path]  # By language.
    dictionaries: Mapping[str, Dictionary]  # By language.
    vectorize: Vectorizer

    def run_trials(self, clusterers: Sequence[str], cluster_count: int, seed: int) -> list[dict[str, Any]]:
        """Score each of `clusterers` with `cluster_count` clusters, and sweep k-means on the labelled terms."""
        trials = list(self._generate_trials(clusterers, cluster_count))
        return [self.score_trial(*trial, seed) for trial in track_progress(trials, "Clustering")]

    def score_trial(self, name: str, fit_on: str, setup: str, cluster_count: int, seed: int) -> dict[str, Any]:
        """Fit the clusterer `name` and score its topics against the gold categories.

        `fit_on` is "labelled" or "extracted". `setup` is a language code, `ALIGNED` or `MERGED`.
        """
        in_setup = pl.lit(setup in (ALIGNED, MERGED)) | (pl.col("language") == setup)
        gold = self.gold.filter(in_setup)
        terms = self.extracted.filter(in_setup) if fit_on == "extracted" else count_distinct_terms(gold)
        clusterer = create_word_clusterer(name, self.corpora, self.vectorize)
        clusterer = replace(clusterer, dictionaries=self.dictionaries if setup == MERGED else None)
        vote, centroids = clusterer(terms, self.vectorize, cluster_count, seed)
        topic_ids = pl.Series(vote.assign_topics(gold, centroids, self.vectorize))
        trial = {"clusterer": name, "fit_on": fit_on, "setup": setup, "asked": cluster_count}
        return trial | {"clusters": len(set(centroids.ids))} | score_topics(gold.with_columns(topic_id=topic_ids))

    def _generate_trials(self, clusterers: Sequence[str], cluster_count: int) -> Iterator[tuple[str, str, str, int]]:
        """Yield the arguments of `score_trial`, without the seed."""
        languages = sorted(set(self.gold["language"]))
        extracted_languages = set(self.extracted["language"])
        setups = [*languages, ALIGNED, MERGED] if len(languages) > 1 else languages
        for name in dict.fromkeys(clusterers):
            counts = sorted({cluster_count, *SWEEP_CLUSTER_COUNTS}) if name == "kmeans" else [cluster_count]
            for setup in setups:
                for count in counts:
                    yield name, "labelled", setup, count
                required_languages = {setup} if setup in languages else set(languages)
                # ABAE learns its topics from the corpus, so the choice of terms makes no difference.
                if name != "abae" and required_languages <= extracted_languages:
                    yield name, "extracted", setup, cluster_count
