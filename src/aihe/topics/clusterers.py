"""Huber & Spiliopoulou's clusterers, which cluster the embeddings of one-word terms.

The centroids come from k-means, affinity propagation or ABAE. Languages are either clustered together in an aligned
space, or clustered separately and merged with bilingual dictionaries.
"""

import itertools
import math
import warnings
from collections import Counter, defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import numpy as np
import polars as pl
from sklearn.cluster import affinity_propagation
from sklearn.metrics.pairwise import euclidean_distances

from aihe.embeddings.spaces import select_pivot_language
from aihe.embeddings.vectors import WordVectors, normalize_rows
from aihe.errors import AiheError
from aihe.progress import log_info
from aihe.text.corpus import sample_corpus
from aihe.topics.assignment import Topics
from aihe.topics.centroids import Centroids, Vectorizer, Vote
from aihe.topics.clustering import Clustering
from aihe.topics.glossary import Glossary
from aihe.topics.history import TERM_KEY
from aihe.topics.kmeans import fit_kmeans

MAX_WORDS_PER_LANGUAGE = 5000
MAX_AFFINITY_WORDS = 2000  # affinity propagation needs quadratic time and memory
_AFFINITY_DAMPING = 0.9
_MAX_BISECTION_STEPS = 10

Dictionary = Sequence[Sequence[str]]  # pairs of a word and its translation
# Maps (words, vectors, cluster_count, seed, previous) to centroids of shape (clusters, dimension).
CentroidFitter = Callable[[pl.DataFrame, np.ndarray, int, int, Topics | None], np.ndarray]


@dataclass(frozen=True)
class WordClusterer:
    """Clusters the most frequent one-word terms, and assigns every term by a vote of its words."""

    fit_centroids: CentroidFitter
    vote: Vote
    labelled_terms: pl.DataFrame | None = None  # the terms to fit on, instead of the extracted ones
    # If set, each language is clustered separately and merged into the pivot language, which has no dictionary.
    dictionaries: Mapping[str, Dictionary] | None = None

    def __call__(
        self, terms: pl.DataFrame, vectorize: Vectorizer, cluster_count: int, seed: int, previous: Topics | None = None
    ) -> tuple[Vote, Centroids]:
        """Fit up to `cluster_count` centroids to `terms`, per language if `dictionaries` is set."""
        words, vectors = _embed_frequent_words(terms if self.labelled_terms is None else self.labelled_terms, vectorize)

        def fit_subset(mask: np.ndarray) -> np.ndarray:
            distinct_count = len(np.unique(vectors[mask], axis=0))
            subset_cluster_count = min(cluster_count, distinct_count)
            return self.fit_centroids(words.filter(mask), vectors[mask], subset_cluster_count, seed, previous)

        if self.dictionaries is None:
            return self.vote, Centroids.from_vectors(fit_subset(np.ones(words.height, bool)))
        languages = sorted(set(words["language"]))
        pivot = select_pivot_language(languages)
        languages.sort(key=lambda language: language != pivot)
        clusters = {language: fit_subset((words["language"] == language).to_numpy()) for language in languages}
        vocabularies = {language: words.filter(language=language)["lemma"].to_list() for language in languages}
        # If the pivot has a dictionary, the dictionaries translate into a language that is absent from `words`.
        dictionaries = {} if pivot in self.dictionaries else self.dictionaries
        return self.vote, merge_clusters(clusters, vocabularies, dictionaries, vectorize)

    def cluster_terms(
        self,
        terms: pl.DataFrame,
        glossary: Glossary,
        vectorize: Vectorizer,
        cluster_count: int,
        seed: int,
        previous: Topics | None,
    ) -> Clustering:
        """Fit the centroids and assign all of `terms` to them. See `Clusterer`; `glossary` is not used."""
        vote, centroids = self(terms, vectorize, cluster_count, seed, previous)
        return Clustering(vote, centroids, vote.assign_topics(terms, centroids, vectorize))


def create_word_clusterer(name: str, corpora: Mapping[str, Path], vectorize: Vectorizer) -> WordClusterer:
    """Create the clusterer `name`. Only ABAE uses `corpora`, a corpus file per language, and `vectorize`."""
    fitters: dict[str, CentroidFitter] = {
        "kmeans": _fit_kmeans_centroids,
        "affinity": _fit_affinity_centroids,
        "abae": partial(_fit_abae_centroids, corpora, vectorize),
    }
    return WordClusterer(fitters[name], Vote(by_distance=name != "affinity"))


def find_exemplars(vectors: np.ndarray, cluster_count: int, seed: int) -> np.ndarray:
    """Select at most `cluster_count` rows of `vectors`, which are sorted by frequency, by affinity propagation.

    The algorithm takes no cluster count, so its preference is bisected to get as close to `cluster_count` as possible.
    """
    if len(vectors) > MAX_AFFINITY_WORDS:
        log_info(f"Affinity propagation uses the {MAX_AFFINITY_WORDS:,} most frequent of {len(vectors):,} words.")
        vectors = vectors[:MAX_AFFINITY_WORDS]
    similarities = -euclidean_distances(vectors, squared=True)
    # The cost of one more cluster is the negated preference. At the upper bound there is only one cluster.
    low_cost, high_cost = 0.1, float(-similarities.sum(1).max()) + 1
    best_indices = [int(similarities.sum(1).argmax())]
    for _ in range(_MAX_BISECTION_STEPS):
        if len(best_indices) == cluster_count:
            break
        cost = math.sqrt(low_cost * high_cost)
        with warnings.catch_warnings(action="ignore"):  # a run that does not converge still returns 0 or more exemplars
            # With strong damping, the default convergence_iter of 15 reports convergence before anything has moved.
            indices, _ = affinity_propagation(
                similarities,
                preference=-cost,
                damping=_AFFINITY_DAMPING,
                convergence_iter=40,
                max_iter=300,
                random_state=seed,
            )
        if len(indices) > cluster_count:
            low_cost = cost
        else:
            high_cost = cost
            best_indices = max(best_indices, list(indices), key=len)
    return vectors[best_indices]


def merge_clusters(
    clusters: Mapping[str, np.ndarray],
    vocabularies: Mapping[str, Sequence[str]],
    dictionaries: Mapping[str, Dictionary],
    vectorize: Vectorizer,
) -> Centroids:
    """Merge the centroids of each language in `clusters` into those of the first one, the pivot.

    A cluster gets the id of the pivot cluster that has the most translations of its words, or a new id if there are
    none. `vocabularies` has the words that were clustered, and `dictionaries` translate them into the pivot.
    """
    pivot, *other_languages = clusters

    def find_cluster_rows(language: str, words: Sequence[str]) -> list[int | None]:
        centroids = Centroids.from_vectors(clusters[language])
        vectors = normalize_rows(vectorize(words, [language] * len(words)))
        return [centroids.find_nearest(vector)[0] if vector.any() else None for vector in vectors]

    ids = list(range(len(clusters[pivot])))
    unused_ids = itertools.count(len(ids))
    for language in other_languages:
        vocabulary = set(vocabularies[language])
        pairs = [pair for pair in dictionaries.get(language, ()) if pair[0] in vocabulary]
        source_rows = find_cluster_rows(language, [word for word, _ in pairs])
        pivot_rows = find_cluster_rows(pivot, [translation for _, translation in pairs])
        votes: dict[int | None, Counter[int]] = defaultdict(Counter)
        for source_row, pivot_row in zip(source_rows, pivot_rows, strict=True):
            if pivot_row is not None:
                votes[source_row][pivot_row] += 1
        for row in range(len(clusters[language])):
            ids.append(votes[row].most_common(1)[0][0] if row in votes else next(unused_ids))
    languages = [language for language, vectors in clusters.items() for _ in vectors]
    return Centroids(np.vstack(list(clusters.values())), ids, languages)


def _embed_frequent_words(terms: pl.DataFrame, vectorize: Vectorizer) -> tuple[pl.DataFrame, np.ndarray]:
    """Return the most frequent one-word `terms` that have an embedding, and their unit vectors (words, dimension)."""
    words = terms.filter(~pl.col("lemma").str.contains(" ")).sort("count", *TERM_KEY, descending=[True, False, False])
    words = words.filter(pl.int_range(pl.len()).over("language") < MAX_WORDS_PER_LANGUAGE)
    vectors = normalize_rows(vectorize(words["lemma"].to_list(), words["language"].to_list()))
    nonzero_rows = np.flatnonzero(vectors.any(1))
    if not len(nonzero_rows):
        raise AiheError("No one-word term has a vector. Pass more reviews, or --clusterer glossary.")
    return words[nonzero_rows], vectors[nonzero_rows]


def _fit_kmeans_centroids(
    words: pl.DataFrame, vectors: np.ndarray, cluster_count: int, seed: int, previous: Topics | None
) -> np.ndarray:
    return fit_kmeans(words, vectors, np.ones(len(vectors)), cluster_count, seed, previous)


def _fit_affinity_centroids(
    words: pl.DataFrame, vectors: np.ndarray, cluster_count: int, seed: int, previous: Topics | None
) -> np.ndarray:
    return find_exemplars(vectors, cluster_count, seed)


def _fit_abae_centroids(
    corpora: Mapping[str, Path],
    vectorize: Vectorizer,
    words: pl.DataFrame,
    vectors: np.ndarray,
    cluster_count: int,
    seed: int,
    previous: Topics | None,
) -> np.ndarray:
    """Train one ABAE model on the `corpora` of all languages in `words`, and return its topic vectors."""
    from aihe.extractors.abae.inference import select_content_words
    from aihe.extractors.abae.training import MAX_SENTENCES, fit_abae

    languages = sorted(set(words["language"]))
    # Each word is prefixed with its language, because two languages can share a spelling.
    sentences = [
        [f"{language} {lemma}" for lemma in select_content_words(tokens, language).values()]
        for language in languages
        for tokens in sample_corpus(corpora[language], MAX_SENTENCES // len(languages), seed)
    ]
    vocabulary = sorted({word for sentence in sentences for word in sentence})
    word_languages, lemmas = zip(*(word.split(" ", 1) for word in vocabulary), strict=True)
    return fit_abae(sentences, WordVectors(vocabulary, vectorize(lemmas, word_languages)), cluster_count, seed).topics
