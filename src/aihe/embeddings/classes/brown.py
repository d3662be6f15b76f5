"""Brown clustering (Brown et al. 1992).

Words enter a window of classes in order of frequency. After each, the two classes whose merge loses the least mutual
information are merged.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numba import njit

from aihe.embeddings.classes.bigrams import Bigrams, compute_pooling_gain, count_neighbour_classes, nlogn
from aihe.progress import track_progress


class _Window(NamedTuple):
    """The statistics of the active classes, each of which occupies a slot."""

    token_counts: np.ndarray  # (slots,); 0 for a free slot.
    pair_counts: np.ndarray  # (2, slots, slots): the bigram counts between classes, and their transpose.
    marginals: np.ndarray  # (slots,): the sum of a class's row and column of bigram counts.
    pooling_gains: np.ndarray  # (slots, slots): plus its transpose, the gain from pooling two rows and two columns.
    merge_losses: np.ndarray  # (slots, slots): the mutual information that each merge would lose.


def compute_brown_paths(bigrams: Bigrams, class_count: int) -> list[str]:
    """Return, for each word of `bigrams`, the bit string that leads to its class in a tree of `class_count` leaves."""
    merges = list(generate_merges(bigrams, class_count))
    internal_node_count = min(class_count, len(bigrams.words)) - 1
    paths = [""] * len(bigrams.words)
    for index, (retained, absorbed) in enumerate(reversed(merges)):
        left, right = ("0", "1") if index < internal_node_count else ("", "")
        paths[retained], paths[absorbed] = paths[retained] + left, paths[retained] + right
    return paths


def generate_merges(bigrams: Bigrams, class_count: int) -> Iterator[tuple[int, int]]:
    """Yield the retained and the absorbed class of each merge, with a window of `class_count`, until one is left.

    A class is identified by the index of its most frequent word in `bigrams`.
    """
    word_count = len(bigrams.words)
    slot_count = min(class_count, word_count) + 1
    window = _Window(
        token_counts=np.zeros(slot_count, np.int64),
        pair_counts=np.zeros((2, slot_count, slot_count), np.int64),
        marginals=np.zeros(slot_count, np.int64),
        pooling_gains=np.zeros((slot_count, slot_count)),
        merge_losses=np.full((slot_count, slot_count), np.inf),
    )
    word_slots = np.full(word_count + 2, -1)
    class_ids = np.zeros(slot_count, int)
    contexts = bigrams.build_contexts()
    for word in track_progress(range(word_count + slot_count - 2), "Brown classes"):
        if word < word_count:
            slot = int(window.token_counts.argmin())
            word_slots[word], class_ids[slot] = slot, word
            window.token_counts[slot] = bigrams.word_counts[word]
            after, before = (count_neighbour_classes(context, word, word_slots, slot_count) for context in contexts)
            _add_counts(window, slot, after, before)
            _update_losses(window, np.union1d(np.flatnonzero(after + before), slot))
        if word >= slot_count - 1:
            best_pair = divmod(int(window.merge_losses.argmin()), slot_count)
            retained, absorbed = sorted(best_pair, key=class_ids.__getitem__)
            yield int(class_ids[retained]), int(class_ids[absorbed])
            word_slots[word_slots == absorbed] = retained
            _merge_slots(window, retained, absorbed)


def _merge_slots(window: _Window, retained: int, absorbed: int) -> None:
    after, before = window.pair_counts[:, absorbed].copy()
    _add_counts(window, absorbed, -after, -before)
    after[retained] += before[retained] + after[absorbed]  # These bigrams are now within one class.
    after[absorbed] = before[absorbed] = 0
    _add_counts(window, retained, after, before)
    window.token_counts[retained] += window.token_counts[absorbed]
    window.token_counts[absorbed] = 0
    window.merge_losses[absorbed] = window.merge_losses[:, absorbed] = np.inf
    _update_losses(window, np.union1d(np.flatnonzero(after + before), retained))


@njit
def _add_counts(window: _Window, slot: int, after: np.ndarray, before: np.ndarray) -> None:
    """Add `after` to the row of `slot` and `before` to its column, both (slots,). The diagonal takes only `after`."""
    pair_counts, gains = window.pair_counts, window.pooling_gains
    for other in range(len(after)):
        for row, column, delta in ((slot, other, after[other]), (other, slot, before[other] if other != slot else 0)):
            if delta:
                old = pair_counts[0, row, column]
                unpooled_gain = nlogn(old + delta) - nlogn(old)
                for side, first, second in ((1, row, column), (0, column, row)):
                    window.marginals[first] += delta
                    for partner in range(len(after)):
                        count = pair_counts[side, second, partner]
                        if count and partner != first:
                            gains[first, partner] += nlogn(old + delta + count) - nlogn(old + count) - unpooled_gain
                pair_counts[0, row, column] = pair_counts[1, column, row] = old + delta


@njit
def _update_losses(window: _Window, changed_slots: np.ndarray) -> None:
    """Recompute the loss of every merge that involves one of `changed_slots`."""
    token_counts, pair_counts, marginals, gains, losses = window
    slot_count = len(token_counts)
    marginal_terms, diagonal = np.zeros(slot_count), np.zeros(slot_count, np.int64)
    for b in range(slot_count):
        marginal_terms[b] = marginals[b] * np.log(max(token_counts[b], 1))
        diagonal[b] = pair_counts[0, b, b]
    for a in changed_slots:
        for b in range(slot_count):
            if token_counts[b] and a != b:
                # `gains` pools the four cells between a and b in pairs, but the merge pools all four into one.
                aa, ab, ba, bb = pair_counts[0, a, a], pair_counts[0, a, b], pair_counts[1, a, b], diagonal[b]
                gain = gains[a, b] + gains[b, a] + compute_pooling_gain(aa + ab, ba + bb)
                gain = gain - compute_pooling_gain(aa, ba) - compute_pooling_gain(ab, bb)
                merged_term = (marginals[a] + marginals[b]) * np.log(token_counts[a] + token_counts[b])
                losses[a, b] = losses[b, a] = merged_term - marginal_terms[a] - marginal_terms[b] - gain
