"""Huber & Spiliopoulou's clusterings of the labelled terms: python -m benchmarks.clusters"""

import tempfile
from functools import cache
from pathlib import Path
from statistics import mean

import polars as pl

from aihe.embeddings.alignment import align_vectors
from aihe.embeddings.spaces import AlignedSpaces
from aihe.evaluation.scores import list_gold_terms
from aihe.study.clusterers import ALIGNED, MERGED, SWEEP_CLUSTER_COUNTS, ClusteringExperiments
from aihe.study.extractors import extract_terms, train_variants
from aihe.study.page import PUBLISHED_HOMOGENEITY
from benchmarks.common import Row, publish_table
from benchmarks.paper_data import (
    load_general_vectors,
    load_splits,
    load_training_data,
    prepare_corpus,
    read_muse_dictionary,
)

SEEDS = range(3)
TOPIC_COUNT = 29
HEADER = (
    "Terms",
    "k-means, best of 8 to 50",
    "Paper",
    "k-means, 29",
    "Affinity, 29",
    "k-means on extracted, 29",
    "ABAE, 29",
)


def _load_gold_terms(language: str) -> pl.DataFrame:
    """Return all of SemEval's terms, as in the paper, or for Finnish those of the model-written test split."""
    splits = load_splits(language)
    return list_gold_terms(splits.test if language == "fi" else splits.train + splits.validation + splits.test)


@cache
def _extract_corpus_terms(language: str) -> pl.DataFrame:
    data = load_training_data(language)
    with tempfile.TemporaryDirectory() as models_directory:
        ((_, tagger),) = train_variants("decnn", data, Path(models_directory), seed=0, epochs=0)
        return extract_terms(tagger, data, seed=0)


def _create_experiments(other_language: str) -> ClusteringExperiments:
    """Return the experiments on English and `other_language`, whose vectors are aligned with the English ones."""
    languages = ("en", other_language)
    vectors = {language: load_general_vectors(language) for language in languages}
    mapping = align_vectors(vectors[other_language], vectors["en"], read_muse_dictionary(other_language, "0-5000"))
    return ClusteringExperiments(
        gold=pl.concat(map(_load_gold_terms, languages)),
        # The Finnish corpus has no reviews.
        extracted=pl.concat(_extract_corpus_terms(language) for language in languages if language != "fi"),
        corpora={language: prepare_corpus(language) for language in languages},
        dictionaries={other_language: read_muse_dictionary(other_language)},
        vectorize=AlignedSpaces(vectors, {other_language: mapping}).embed_terms,
    )


def _measure_row(
    experiments: ClusteringExperiments, title: str, setup: str, *, is_in_paper: bool, use_reviews: bool
) -> Row:
    """Return the homogeneities of `setup`. `use_reviews` adds the two columns that need a corpus of reviews."""

    def compute_homogeneity(clusterer: str, fit_on: str, cluster_count: int, seeds: range = SEEDS) -> float:
        trials = [experiments.score_trial(clusterer, fit_on, setup, cluster_count, seed) for seed in seeds]
        return mean(trial["homogeneity"] for trial in trials)

    sweep = {count: compute_homogeneity("kmeans", "labelled", count) for count in SWEEP_CLUSTER_COUNTS}
    best_count = max(sweep, key=sweep.__getitem__)
    return [
        title,
        f"{sweep[best_count]:.3f} at {best_count}",
        f"{PUBLISHED_HOMOGENEITY[setup]:.2f}" if is_in_paper else "",
        f"{sweep[TOPIC_COUNT]:.3f}",
        f"{compute_homogeneity('affinity', 'labelled', TOPIC_COUNT):.3f}",
        f"{compute_homogeneity('kmeans', 'extracted', TOPIC_COUNT):.3f}" if use_reviews else "",
        f"{compute_homogeneity('abae', 'labelled', TOPIC_COUNT, seeds=range(1)):.3f}" if use_reviews else "",
    ]


def main() -> None:
    rows: list[Row] = [HEADER]
    for language, name in (("fi", "Finnish"), ("es", "Spanish")):
        experiments = _create_experiments(language)
        if language == "fi":
            rows.append(_measure_row(experiments, "English", "en", is_in_paper=True, use_reviews=True))
        titles = {language: name, ALIGNED: f"English and {name}, aligned", MERGED: f"English and {name}, merged"}
        for setup, title in titles.items():
            use_reviews = language != "fi" and setup != MERGED
            rows.append(_measure_row(experiments, title, setup, is_in_paper=language == "fi", use_reviews=use_reviews))
    publish_table("clusters", rows)


if __name__ == "__main__":
    main()
