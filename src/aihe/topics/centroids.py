"""Cluster centroids, and assignment of terms to them by a majority vote of their words."""

import zlib
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

import numpy as np
import polars as pl

from aihe.embeddings.vectors import normalize_rows
from aihe.topics.history import TERM_KEY

# Maps lemmas and the language of each to embeddings of shape (lemmas, dimension).
Vectorizer = Callable[[Sequence[str], Sequence[str]], np.ndarray]
_ANY_LANGUAGE = ""


@dataclass(frozen=True)
class Centroids:
    """The centroids of topics. A topic that was merged from per-language clusters has one centroid per cluster."""

    vectors: np.ndarray  # (centroids, dimension)
    ids: list[int]  # the topic id of each row
    languages: list[str]  # the language of each row; empty for a centroid that all languages share

    @classmethod
    def from_vectors(cls, vectors: np.ndarray) -> Centroids:
        """Create one language-independent centroid per row of `vectors`, with the row index as its id."""
        return cls(vectors, list(range(len(vectors))), [_ANY_LANGUAGE] * len(vectors))

    def remap_ids(self, new_ids: Mapping[int, int]) -> Centroids:
        """Replace each id by its value in `new_ids`, and drop the centroids that have none."""
        rows = [row for row, old_id in enumerate(self.ids) if old_id in new_ids]
        ids = [new_ids[self.ids[row]] for row in rows]
        return Centroids(self.vectors[rows], ids, [self.languages[row] for row in rows])

    def find_nearest(self, vector: np.ndarray, language: str = _ANY_LANGUAGE) -> tuple[int, float]:
        """Return the row of the centroid nearest to `vector`, and its squared distance.

        If `language` has centroids, only those are considered.
        """
        distances = ((self.vectors - vector) ** 2).sum(1)
        if language in self.languages:
            distances[np.array(self.languages) != language] = np.inf
        return int(distances.argmin()), float(distances.min())

    def find_nearest_ids(self, vectors: np.ndarray) -> list[int]:
        """Return the topic id of the nearest language-independent centroid for each row of `vectors`."""
        return [self.ids[self.find_nearest(vector)[0]] for vector in vectors]


@dataclass(frozen=True)
class Vote:
    """Huber & Spiliopoulou's assignment: each word of a term votes for its nearest centroid."""

    by_distance: bool  # whether a tie is broken by the smallest distance, rather than pseudo-randomly

    def assign_topics(self, mentions: pl.DataFrame, centroids: Centroids, vectorize: Vectorizer) -> list[int]:
        """Return the topic id of each row of `mentions`. A word with a zero vector votes only if all are zero."""
        terms = mentions.select(TERM_KEY).rows()
        word_keys = list(dict.fromkeys((language, word) for language, lemma in terms for word in lemma.split()))
        vectors = normalize_rows(vectorize([word for _, word in word_keys], [language for language, _ in word_keys]))
        vector_by_word = dict(zip(word_keys, vectors, strict=True))
        vote_by_word = {key: centroids.find_nearest(vector, language=key[0]) for key, vector in vector_by_word.items()}
        in_vocabulary = {key for key, vector in vector_by_word.items() if vector.any()}
        topic_ids = []
        for language, lemma in terms:
            term_words = [(language, word) for word in lemma.split()]
            voters = [key for key in term_words if key in in_vocabulary] or term_words
            row = self._select_majority_row([vote_by_word[key] for key in voters], lemma)
            topic_ids.append(centroids.ids[row])
        return topic_ids

    def _select_majority_row(self, votes: list[tuple[int, float]], lemma: str) -> int:
        """Return the most frequent centroid row in `votes`, which are pairs of row and distance."""
        counts = Counter(row for row, _ in votes)
        tied_votes = [(row, distance) for row, distance in votes if counts[row] == max(counts.values())]
        if self.by_distance:
            row, _ = min(tied_votes, key=lambda vote: vote[1])
        else:
            # A hash of the lemma replaces a random draw, so that a term always gets the same topic.
            row, _ = tied_votes[zlib.crc32(lemma.encode()) % len(tied_votes)]
        return row
