"""Weighted k-means, with a warm start from the previous model so that topics change only when the data does."""

from collections.abc import Container

import numpy as np
import polars as pl
from sklearn.cluster import KMeans
from sklearn.metrics.pairwise import euclidean_distances
from threadpoolctl import threadpool_limits

from aihe.topics.assignment import Topics
from aihe.topics.history import TERM_KEY

# A new centroid replaces an old one if it reduces the inertia by over this many times what the removal adds.
_MIN_REPLACEMENT_GAIN_RATIO = 2


def fit_kmeans(
    terms: pl.DataFrame,
    vectors: np.ndarray,
    weights: np.ndarray,
    cluster_count: int,
    seed: int,
    previous: Topics | None,
) -> np.ndarray:
    """Fit centroids (cluster_count, dimension) to `vectors` (terms, dimension) with sample `weights` (terms,).

    The initialization is k-means++. With `previous`, a second fit starts from the topics that `terms` had there.
    """
    with threadpool_limits(1):  # parallel sums have no fixed order, and one seed must give one result
        model = KMeans(cluster_count, n_init=10, random_state=seed).fit(vectors, sample_weight=weights)
        if previous:
            previous_terms = terms.join(previous.terms, on=TERM_KEY, how="left", maintain_order="left")
            previous_ids = previous_terms["topic_id"].fill_null(-1).to_numpy()
            initial_centroids = _select_initial_centroids(
                vectors, weights, previous_ids, previous.edits.ids, model.cluster_centers_
            )
            model = KMeans(cluster_count, init=initial_centroids, n_init=1, random_state=seed)
            model.fit(vectors, sample_weight=weights)
    return model.cluster_centers_


def _select_initial_centroids(
    vectors: np.ndarray,
    weights: np.ndarray,
    previous_ids: np.ndarray,
    edited_ids: Container[int],
    cold_start_centroids: np.ndarray,
) -> np.ndarray:
    """Select the centroids of the warm start, as many as there are `cold_start_centroids`.

    Each previous topic starts at the weighted mean of its terms in the new vector space; `previous_ids` is -1 for an
    unseen term. Cold-start centroids fill the remaining slots, and greedily replace previous topics that the data no
    longer supports. Topics in `edited_ids` are removed last.
    """
    topic_ids = np.unique(previous_ids[previous_ids >= 0]).tolist()
    if not topic_ids:
        return cold_start_centroids
    masks = [previous_ids == topic_id for topic_id in topic_ids]
    candidates = np.vstack([*(np.average(vectors[mask], 0, weights[mask]) for mask in masks), cold_start_centroids])
    costs = weights[:, None] * euclidean_distances(vectors, candidates, squared=True)  # (terms, candidates)
    cluster_count = len(cold_start_centroids)
    # These three hold indices into `candidates`.
    protected = {index for index, topic_id in enumerate(topic_ids) if topic_id in edited_ids}
    selected = list(range(len(topic_ids)))
    remaining = list(range(len(topic_ids), len(candidates)))

    def compute_inertia(indices: list[int]) -> float:
        return float(costs[:, indices].min(1).sum()) if indices else np.inf

    def compute_removal_cost(index: int) -> tuple[bool, float]:
        return index in protected, compute_inertia([other for other in selected if other != index])

    while len(selected) > cluster_count:
        selected.remove(min(selected, key=compute_removal_cost))
    while remaining:
        inertia_before = compute_inertia(selected)
        added = min(remaining, key=lambda index: compute_inertia([*selected, index]))
        remaining.remove(added)
        selected.append(added)
        if len(selected) > cluster_count:
            inertia_with_added = compute_inertia(selected)
            removed = min(selected, key=compute_removal_cost)
            selected.remove(removed)
            gain = inertia_before - inertia_with_added
            loss = compute_inertia(selected) - inertia_with_added
            if gain <= _MIN_REPLACEMENT_GAIN_RATIO * loss:
                selected = [index for index in [*selected, removed] if index != added]  # undo the replacement
                break
    return candidates[selected].astype(vectors.dtype)
