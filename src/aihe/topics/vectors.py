"""The feature vectors of the glossary clusterer. No feature depends on polarity, so topics ignore sentiment."""

from dataclasses import dataclass

import numpy as np
import polars as pl

from aihe.embeddings.vectors import normalize_rows
from aihe.topics.centroids import Centroids, Vectorizer
from aihe.topics.glossary import Glossary
from aihe.topics.placeholder_terms import PRICE_KIND

_ANCHORS_PER_KIND = 3
_MIN_ANCHOR_SIMILARITY = 0.85  # the cosine above which an unlisted term takes the kind of an anchor
_EMBEDDING_WEIGHT = 0.5
_KIND_WEIGHT = 0.6
_PRICE_KIND_WEIGHT = 30  # large enough to make price a separate topic
_GROUP_WEIGHT = 0.6
_CATEGORY_WEIGHT = 0.8
_UNLISTED_CATEGORY_WEIGHT = 1.5  # for a term with no kind, whose embedding is the least reliable


@dataclass(frozen=True)
class TermSpace:
    """A feature space that concatenates a term's embedding, glossary kind, glossary group and category probabilities.

    A small multilingual encoder does not know that "kana" is chicken, so a term that has a kind gets the mean embedding
    of that kind's anchors, its most frequent English words. Only the other terms are encoded.
    """

    glossary: Glossary
    anchors: np.ndarray  # (kinds, anchors per kind, dimension), unit vectors

    @classmethod
    def from_glossary(cls, glossary: Glossary, vectorize: Vectorizer) -> TermSpace:
        """Create the space by embedding the anchors of each kind in `glossary` with `vectorize`."""
        words_by_kind = glossary.entries["en"]
        anchor_words = [word for words in words_by_kind.values() for word in words[:_ANCHORS_PER_KIND]]
        anchors = normalize_rows(vectorize(anchor_words, ["en"] * len(anchor_words)))
        return cls(glossary, anchors.reshape(len(words_by_kind), _ANCHORS_PER_KIND, -1))

    def assign_topics(self, mentions: pl.DataFrame, centroids: Centroids, vectorize: Vectorizer) -> list[int]:
        """Return the topic id of the nearest of `centroids` for each row of `mentions`."""
        return centroids.find_nearest_ids(self.compute_vectors(mentions, vectorize))

    def compute_vectors(self, mentions: pl.DataFrame, vectorize: Vectorizer) -> np.ndarray:
        """Return the features of `mentions`, of shape (mentions, dimension + kinds + groups + categories)."""
        kinds = list(self.glossary.entries["en"])
        kind_indices = np.array([kinds.index(kind) if kind else -1 for kind in list_kinds(mentions, self.glossary)])
        embeddings = normalize_rows(self.anchors.mean(1))[kind_indices]  # (mentions, dimension)
        unlisted_rows = np.flatnonzero(kind_indices < 0)
        if len(unlisted_rows):
            lemmas = mentions["lemma"].gather(unlisted_rows).to_list()
            languages = mentions["language"].gather(unlisted_rows).to_list()
            embeddings[unlisted_rows] = normalize_rows(vectorize(lemmas, languages))
            for row in unlisted_rows:
                similarities = (self.anchors @ embeddings[row]).max(1)  # (kinds,)
                if similarities.max() > _MIN_ANCHOR_SIMILARITY:
                    kind_indices[row] = similarities.argmax()

        one_hot_kinds = (kind_indices[:, None] == np.arange(len(kinds))).astype(np.float32)  # (mentions, kinds)
        kind_weights = np.array(
            [_PRICE_KIND_WEIGHT if kind == PRICE_KIND else _KIND_WEIGHT for kind in kinds], np.float32
        )
        groups = [kind.partition("/")[0] for kind in kinds]
        kind_to_group = np.array([[group == name for name in dict.fromkeys(groups)] for group in groups], np.float32)
        category_features = np.array(mentions["category_probabilities"].to_list(), np.float32)  # (mentions, categories)
        category_features *= np.where(kind_indices < 0, _UNLISTED_CATEGORY_WEIGHT, _CATEGORY_WEIGHT)[:, None]
        return np.hstack(
            [
                _EMBEDDING_WEIGHT * embeddings,
                kind_weights * one_hot_kinds,
                _GROUP_WEIGHT * one_hot_kinds @ kind_to_group,
                category_features,
            ]
        )


def list_kinds(mentions: pl.DataFrame, glossary: Glossary) -> pl.Series:
    """Return the `kind` column of `mentions` if it exists, and otherwise look each term up in `glossary`."""
    if "kind" in mentions.columns:
        return mentions["kind"]
    rows = mentions.select("term", "lemma", "language").rows()
    kind_by_row = {row: glossary.find_kind(*row) for row in set(rows)}
    return pl.Series([kind_by_row[row] for row in rows], dtype=pl.String)
