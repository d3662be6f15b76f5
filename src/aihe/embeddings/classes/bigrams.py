"""Bigram counts of a corpus, and the likelihood terms that Brown and Clark clustering compute from them."""

import itertools
from array import array
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numba import njit
from scipy.sparse import csr_array

from aihe.text.corpus import read_corpus

# A compressed sparse matrix, in a form that numba accepts: offsets (rows + 1,), indices (cells,) and counts (cells,).
SparseCounts = tuple[np.ndarray, ...]

# Words below the frequency cutoff are rare. The cutoff falls within this range to reach the target vocabulary size.
_MIN_CUTOFF, _MAX_CUTOFF = 2, 5
_TARGET_VOCABULARY_SIZE = 20_000
_NLOGN_TABLE = np.arange(2**14) * np.log(np.arange(2**14).clip(1))


@dataclass(frozen=True)
class Bigrams:
    """The vocabulary of a corpus, with its unigram and bigram counts."""

    words: list[str]  # In lower case, in descending order of frequency.
    word_counts: np.ndarray  # (words,)
    # (words + 2, words + 2): how often the column follows the row. The last two indices stand for all rare words and
    # for the sentence boundary.
    pair_counts: csr_array

    @classmethod
    def from_corpus(cls, corpus: Path) -> Bigrams:
        """Count the words and bigrams of the file `corpus`."""
        word_ids: dict[str, int] = defaultdict(itertools.count(1).__next__)  # 0 is the sentence boundary.
        stream = array("i", [0])
        for sentence in read_corpus(corpus):
            stream.extend([*(word_ids[word.lower()] for word in sentence), 0])
        tokens, words = np.asarray(stream), list(word_ids)
        counts = np.bincount(tokens)[1:]
        order = np.argsort(-counts, kind="stable")
        cutoff = np.clip(counts[order[:_TARGET_VOCABULARY_SIZE][-1:]].sum(), _MIN_CUTOFF, _MAX_CUTOFF)
        frequent = order[counts[order] >= cutoff]
        size = len(frequent)
        ranks = np.full(len(words) + 1, size, np.int32)  # By word id.
        ranks[frequent + 1] = np.arange(size)
        ranks[0] = size + 1
        tokens = ranks[tokens]
        pair_counts = csr_array((np.ones(len(tokens) - 1, np.int32), (tokens[:-1], tokens[1:])), (size + 2, size + 2))
        return cls([words[index] for index in frequent], counts[frequent], pair_counts)

    def build_contexts(self) -> tuple[SparseCounts, ...]:
        """Return the counts of each word's successors, and of its predecessors."""
        return tuple((side.indptr, side.indices, side.data) for side in (self.pair_counts, self.pair_counts.tocsc()))


@njit
def nlogn(n: int) -> float:
    """Return `n` log `n`, which is 0 for 0."""
    return _NLOGN_TABLE[n] if n < len(_NLOGN_TABLE) else n * np.log(n)


@njit
def compute_pooling_gain(first: int, second: int) -> float:
    """Return the increase in the sum of n log n when the counts `first` and `second` are pooled.

    It is 0 if either count is 0, which makes sparse counts cheap.
    """
    return nlogn(first + second) - nlogn(first) - nlogn(second)


@njit
def count_neighbour_classes(context: SparseCounts, word: int, word_classes: np.ndarray, class_count: int) -> np.ndarray:
    """Count the neighbours of `word` in `context` by class, (class_count,).

    `word_classes` is (words + 2,); neighbours whose class is -1 are skipped.
    """
    offsets, neighbours, counts = context
    class_counts = np.zeros(class_count, np.int64)
    for index in range(offsets[word], offsets[word + 1]):
        if word_classes[neighbours[index]] >= 0:
            class_counts[word_classes[neighbours[index]]] += counts[index]
    return class_counts
