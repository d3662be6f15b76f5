"""Fit and evaluate a linear map from one language's word vectors to another's. Only RCSLS and scoring load torch."""

from collections import defaultdict

import numpy as np

from aihe.embeddings.dictionaries import WordPairs
from aihe.embeddings.spaces import fit_procrustes
from aihe.embeddings.vectors import WordVectors, normalize_rows
from aihe.errors import AiheError
from aihe.progress import log_info

_MAX_NEIGHBOUR_CANDIDATES = 200_000
_MIN_PAIRS, _MAX_PAIRS = 10, 10_000
_HOLDOUT_STRIDE, _MAX_HELD_OUT_WORDS = 10, 1500


def align_vectors(
    source: WordVectors,
    target: WordVectors,
    pairs: WordPairs,
    spectral: bool = False,
    iterations: int = 25,
    learning_rate: float = 25,
) -> np.ndarray:
    """Fit the map, (source dimension, target dimension), that takes `source` to `target` on the dictionary `pairs`.

    RCSLS refines the Procrustes solution for `iterations` steps, which may be 0. With `spectral` the map's singular
    values may fall below 1.
    """
    index_pairs = _find_index_pairs(source, target, pairs)
    reversed_count = len(_find_index_pairs(source, target, [(second, first) for first, second in pairs]))
    if reversed_count > 1.5 * len(index_pairs) and reversed_count >= _MIN_PAIRS:
        raise AiheError(
            f"The dictionary's columns seem to be reversed: {len(index_pairs):,} of its pairs have vectors, and "
            f"{reversed_count:,} would with the columns swapped. Put the English word second."
        )
    if len(index_pairs) < _MIN_PAIRS:
        raise AiheError(
            f"Only {len(index_pairs)} of the dictionary's {len(pairs):,} pairs have vectors in both languages. "
            f"Pass a dictionary of these two languages with at least {_MIN_PAIRS} pairs, and preferably thousands."
        )
    index_pairs = sorted(index_pairs)[:_MAX_PAIRS]  # Low indices are the most frequent words.
    log_info(f"Aligning on {len(index_pairs):,} of the dictionary's {len(pairs):,} pairs")
    source_indices, target_indices = np.array(index_pairs).T
    sources, targets = normalize_rows(source.matrix[source_indices]), normalize_rows(target.matrix[target_indices])
    mapping = fit_procrustes(sources, targets)
    if not iterations:
        return mapping
    from aihe.embeddings.rcsls import fit_rcsls, move_to_device

    refined_mapping = fit_rcsls(
        move_to_device(mapping),
        move_to_device(sources),
        move_to_device(targets),
        all_sources=move_to_device(normalize_rows(source.matrix[:_MAX_NEIGHBOUR_CANDIDATES])),
        all_targets=move_to_device(normalize_rows(target.matrix[:_MAX_NEIGHBOUR_CANDIDATES])),
        spectral=spectral,
        iterations=iterations,
        learning_rate=learning_rate,
    )
    return refined_mapping.cpu().numpy()


def align_and_score(
    source: WordVectors, target: WordVectors, pairs: WordPairs, method: str, evaluate: bool
) -> tuple[np.ndarray, dict[str, dict[str, float]]]:
    """Return the map of `align_vectors` by `method` (procrustes, orthogonal or spectral), and scores by method.

    With `evaluate` and enough `pairs`, RCSLS is fitted without every tenth source word, and both it and Procrustes
    are scored on those words. Otherwise the scores are empty.
    """
    if method == "procrustes":
        return align_vectors(source, target, pairs, iterations=0), {}
    usable_pairs = (pair for pair in pairs if pair[0] != pair[1] and _find_index_pairs(source, target, [pair]))
    words = list(dict.fromkeys(word for word, _ in usable_pairs))
    held_out = set()
    if evaluate and len(words) >= _HOLDOUT_STRIDE * _MIN_PAIRS:
        held_out = set(words[::_HOLDOUT_STRIDE][:_MAX_HELD_OUT_WORDS])
    training_pairs = [pair for pair in pairs if pair[0] not in held_out]
    mapping = align_vectors(source, target, training_pairs, spectral=method == "spectral")
    if not held_out:
        return mapping, {}
    test_pairs = [pair for pair in pairs if pair[0] in held_out]
    maps = {method: mapping, "procrustes": align_vectors(source, target, training_pairs, iterations=0)}
    scores = {name: compute_precision_at_1(source.apply_mapping(maps[name]), target, test_pairs) for name in maps}
    for name, precision in scores.items():
        log_info(
            f"{name}: P@1 {precision['nearest']:.1%} by nearest neighbour, {precision['csls']:.1%} by CSLS, "
            f"of {len(held_out):,} words"
        )
    return mapping, scores


def compute_precision_at_1(mapped_source: WordVectors, target: WordVectors, pairs: WordPairs) -> dict[str, float]:
    """Return the fraction of words of `mapped_source` whose best match in `target` is a translation in `pairs`.

    The key `nearest` ranks by cosine and `csls` by CSLS. Pairs of identical words and pairs without vectors are
    skipped; `words` counts the source words that remain.
    """
    from aihe.embeddings.rcsls import NEIGHBOUR_COUNT, find_nearest, move_to_device

    translations = defaultdict(set)
    for source_index, target_index in _find_index_pairs(mapped_source, target, [(a, b) for a, b in pairs if a != b]):
        translations[source_index].add(target_index)
    if not translations:
        raise AiheError("No pair of the test dictionary has vectors in both languages. Pass one for these languages.")
    sources = move_to_device(normalize_rows(mapped_source.matrix))
    targets = move_to_device(normalize_rows(target.matrix))
    hubness = find_nearest(targets, sources[:_MAX_NEIGHBOUR_CANDIDATES], NEIGHBOUR_COUNT)[0].mean(1)  # (target words,)
    scores: dict[str, float] = {"words": len(translations)}
    for name, penalties in (("nearest", None), ("csls", hubness / 2)):
        predictions = find_nearest(sources[list(translations)], targets, 1, penalties)[1].flatten().tolist()
        correct_count = sum(index in gold for index, gold in zip(predictions, translations.values(), strict=True))
        scores[name] = correct_count / len(predictions)
    return scores


def _find_index_pairs(source: WordVectors, target: WordVectors, pairs: WordPairs) -> list[tuple[int, int]]:
    """Return the rows in `source` and `target` of the `pairs` that have both vectors."""
    indices = ((source.find_index(first), target.find_index(second)) for first, second in pairs)
    return [(first, second) for first, second in indices if first is not None and second is not None]
