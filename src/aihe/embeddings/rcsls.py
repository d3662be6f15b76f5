"""RCSLS (Joulin et al. 2018) and nearest-neighbour search in torch. Similarities are computed one block at a time."""

import numpy as np
import torch
from torch import Tensor

from aihe.hardware import select_device
from aihe.progress import track_progress

NEIGHBOUR_COUNT = 10
_MAX_BLOCK_SIMILARITIES = 1 << 24


def move_to_device(matrix: np.ndarray) -> Tensor:
    """Return `matrix` as a float32 tensor, on the GPU if there is one."""
    return torch.as_tensor(matrix, dtype=torch.float32, device=select_device()[0])


def fit_rcsls(
    mapping: Tensor,  # (source dimension, target dimension)
    sources: Tensor,  # (pairs, source dimension)
    targets: Tensor,  # (pairs, target dimension)
    all_sources: Tensor,  # (source words, source dimension)
    all_targets: Tensor,  # (target words, target dimension)
    spectral: bool,
    iterations: int,
    learning_rate: float,
) -> Tensor:
    """Improve `mapping` by projected gradient ascent on the CSLS of the unit vectors `sources` and `targets`.

    Neighbours come from `all_sources` and `all_targets`. The map stays orthogonal, or with `spectral` within the unit
    ball of the spectral norm. A step that does not improve the objective is rejected, and halves `learning_rate`.
    """

    def compute_gradient(mapping: Tensor) -> Tensor:
        target_means = _average_neighbours(sources @ mapping, all_targets)
        source_means = _average_neighbours(targets @ mapping.T, all_sources)
        return (sources.T @ (2 * targets - target_means) - source_means.T @ targets) / len(sources)

    gradient = compute_gradient(mapping)
    for _ in track_progress(range(iterations), "Aligning"):
        candidate = _project_mapping(mapping + learning_rate * gradient, spectral)
        candidate_gradient = compute_gradient(candidate)
        # With the neighbours fixed, the objective is linear in the map: its value is the gradient times the map.
        if (candidate_gradient * candidate).sum() > (gradient * mapping).sum():
            mapping, gradient = candidate, candidate_gradient
        else:
            learning_rate /= 2
    return mapping


def find_nearest(queries: Tensor, keys: Tensor, count: int, penalties: Tensor | None = None) -> tuple[Tensor, Tensor]:
    """Return the scores and indices, both (queries, count), of each query's `count` best keys.

    `queries` is (queries, dimension) and `keys` is (keys, dimension). A score is their dot product minus the key's
    entry in `penalties`, (keys,).
    """
    count = min(count, len(keys))
    scores = keys.new_empty(len(queries), count)
    indices = keys.new_empty(len(queries), count, dtype=torch.long)
    block_size = max(1, _MAX_BLOCK_SIMILARITIES // len(keys))
    for start in range(0, len(queries), block_size):
        block = slice(start, start + block_size)
        similarities = queries[block] @ keys.T
        if penalties is not None:
            similarities -= penalties
        scores[block], indices[block] = similarities.topk(count)
    return scores, indices


def _average_neighbours(queries: Tensor, keys: Tensor) -> Tensor:
    """Return the mean of each query's nearest `keys`, (queries, dimension)."""
    return torch.nn.functional.embedding_bag(find_nearest(queries, keys, NEIGHBOUR_COUNT)[1], keys, mode="mean")


def _project_mapping(mapping: Tensor, spectral: bool) -> Tensor:
    """Return the map nearest to `mapping` whose singular values are 1, or with `spectral` at most 1."""
    left, singular_values, right = torch.linalg.svd(mapping, full_matrices=False)
    return (left * singular_values.clamp(max=1) if spectral else left) @ right
