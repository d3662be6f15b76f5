"""Topic fitting: count the distinct terms, cluster them, and give each cluster an id and a name."""

import math
from typing import NamedTuple, Protocol

import numpy as np
import polars as pl

from aihe.storage.artifacts import hash_value
from aihe.text.lemmas import select_display_form
from aihe.topics.assignment import TermAssigner, Topics
from aihe.topics.centroids import Centroids, Vectorizer, Vote
from aihe.topics.edits import Edits
from aihe.topics.glossary import Glossary, load_bundled_entries
from aihe.topics.history import TERM_KEY, History, count_shared_mentions, match_topics
from aihe.topics.kmeans import fit_kmeans
from aihe.topics.naming import name_topics
from aihe.topics.placeholder_terms import ensure_price_mention, substitute_placeholder_terms
from aihe.topics.vectors import TermSpace, list_kinds

DEFAULT_TOPIC_COUNT = 29
_UNLISTED_TERMS_PER_TOPIC = 3


class Clustering(NamedTuple):
    """The result of a `Clusterer`."""

    assigner: TermAssigner
    centroids: Centroids
    labels: list[int]  # the cluster id of each term


class Clusterer(Protocol):
    """A method of clustering terms."""

    def cluster_terms(
        self,
        terms: pl.DataFrame,
        glossary: Glossary,
        vectorize: Vectorizer,
        cluster_count: int,
        seed: int,
        previous: Topics | None,
    ) -> Clustering:
        """Group the distinct `terms` into at most `cluster_count` clusters, optionally starting from `previous`.

        `terms` is the result of `count_distinct_terms`, with a `kind` column from `glossary`.
        """
        ...


class GlossaryClusterer:
    """The default `Clusterer`: k-means in a `TermSpace`, weighted by the square root of each term's count."""

    def cluster_terms(
        self,
        terms: pl.DataFrame,
        glossary: Glossary,
        vectorize: Vectorizer,
        cluster_count: int,
        seed: int,
        previous: Topics | None,
    ) -> Clustering:
        # More clusters than distinct concepts would only separate a term from its translations.
        unlisted_count = terms.filter(pl.col("kind").is_null())["lemma"].n_unique()
        concept_count = terms["kind"].drop_nulls().n_unique() + math.ceil(unlisted_count / _UNLISTED_TERMS_PER_TOPIC)
        space = TermSpace.from_glossary(glossary, vectorize)
        vectors = space.compute_vectors(terms, vectorize)
        weights = np.sqrt(terms["count"].to_numpy())
        centroid_vectors = fit_kmeans(terms, vectors, weights, min(cluster_count, concept_count), seed, previous)
        centroids = Centroids.from_vectors(centroid_vectors)
        return Clustering(space, centroids, centroids.find_nearest_ids(vectors))


DEFAULT_CLUSTERER = GlossaryClusterer()


def fit_topics(
    mentions: pl.DataFrame,
    vectorize: Vectorizer,
    topic_count: int,
    seed: int,
    previous: Topics | None = None,
    clusterer: Clusterer = DEFAULT_CLUSTERER,
) -> Topics:
    """Cluster the terms of `mentions` into at most `topic_count` named topics.

    A `topic_count` of 0 selects the count that was requested for `previous`, or the default. Topics that match one
    of `previous` keep its id, and the others are numbered in descending order of mentions.
    """
    topic_count = topic_count or (previous.history.asked if previous else DEFAULT_TOPIC_COUNT)
    glossary = Glossary(load_bundled_entries())
    terms = count_distinct_terms(substitute_placeholder_terms(ensure_price_mention(mentions)))
    terms = terms.with_columns(kind=list_kinds(terms, glossary))
    if terms.height:
        clustering = clusterer.cluster_terms(terms, glossary, vectorize, topic_count, seed, previous)
    else:
        clustering = Clustering(Vote(by_distance=True), Centroids.from_vectors(np.zeros((0, 0), np.float32)), [])
    term_table = terms.select(*TERM_KEY, "term", "count", topic_id=pl.Series(clustering.labels, dtype=pl.Int64))
    topic_ids, next_id = _allocate_topic_ids(term_table, previous)
    term_table = term_table.with_columns(pl.col("topic_id").replace_strict(topic_ids, return_dtype=pl.Int64))
    lineage = previous.history.lineage if previous else hash_value(term_table.rows())[:16]
    return Topics(
        name_topics(term_table.with_columns(terms["kind"]), glossary.entries) if topic_ids else [],
        term_table,
        clustering.assigner,
        clustering.centroids.remap_ids(topic_ids),
        History(lineage, next_id, topic_count),
        previous.edits if previous else Edits(),
    )


def count_distinct_terms(mentions: pl.DataFrame) -> pl.DataFrame:
    """Aggregate `mentions` by language and lemma.

    The other columns are `term` (the display form), `count` and `category_probabilities` (their mean).
    """
    category_count = (
        len(mentions["category_probabilities"][0]) if mentions.height and "category_probabilities" in mentions else 0
    )
    # Fixed-point sums do not depend on the row order, as floating-point sums do.
    means = [
        (pl.col("category_probabilities").list.get(index) * 1e6).cast(pl.Int64).sum() / pl.len() / 1e6
        for index in range(category_count)
    ]
    category_probabilities = pl.concat_list(means) if means else pl.lit([], pl.List(pl.Float32))
    return (
        mentions.group_by(TERM_KEY)
        .agg(term=select_display_form(), count=pl.len(), category_probabilities=category_probabilities)
        .sort(TERM_KEY)
    )


def _allocate_topic_ids(term_table: pl.DataFrame, previous: Topics | None) -> tuple[dict[int, int], int]:
    """Return the topic id of each cluster in `term_table`, and the first unused id."""
    inherited_ids, next_id = {}, 0
    if previous:
        inherited_ids = match_topics(count_shared_mentions(previous.terms, term_table))
        # After a rollback, a user's edit may refer to a topic that only a later model had.
        next_id = max(previous.history.next_id, max(previous.edits.ids, default=-1) + 1)
    sizes = term_table.group_by("topic_id").agg(pl.sum("count")).sort("count", "topic_id", descending=[True, False])
    new_clusters = [cluster for cluster in sizes["topic_id"] if cluster not in inherited_ids]
    new_ids = {cluster: topic_id for topic_id, cluster in enumerate(new_clusters, start=next_id)}
    return inherited_ids | new_ids, next_id + len(new_ids)
