"""Clark clustering (Clark 2003), by the exchange algorithm.

Each word in turn moves to the class that best explains its neighbours, under a class bigram model, and its spelling,
under a character bigram model per class that counts each word type once.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numba import njit

from aihe.embeddings.classes.bigrams import Bigrams, compute_pooling_gain, count_neighbour_classes, nlogn
from aihe.progress import track_progress

SMOOTHING = 10.0  # The weight, in characters, of the whole vocabulary's spelling in each class's spelling model.
_ROUNDS = 10


class _ClassModel(NamedTuple):
    """Class bigram statistics. Two extra classes hold the rare words and the sentence boundary."""

    pair_counts: np.ndarray  # (2, classes + 2, classes + 2): the bigram counts between classes, and their transpose.
    token_counts: np.ndarray  # (classes + 2,)
    member_counts: np.ndarray  # (classes + 2,): word types.


class _SpellingModel(NamedTuple):
    """Character statistics. An n-gram is a character bigram, or the single character that conditions one."""

    offsets: np.ndarray  # (words + 1,): each word's range of `transitions`.
    transitions: np.ndarray  # (transitions, 2): the n-gram indices of a bigram and of its first character.
    priors: np.ndarray  # (n-grams,)
    counts: np.ndarray  # (n-grams, classes)


def compute_clark_classes(bigrams: Bigrams, class_count: int) -> np.ndarray:
    """Return the class of each word of `bigrams`, (words,), out of `class_count` classes."""
    *_, final_classes = generate_exchange_rounds(bigrams, class_count)
    return final_classes


def generate_exchange_rounds(bigrams: Bigrams, class_count: int) -> Iterator[np.ndarray]:
    """Yield the class of each word of `bigrams`, (words,), initially and after every round.

    Initially the most frequent words have a class each, and the rest share the last of the `class_count` classes.
    """
    word_count = len(bigrams.words)
    classes = np.append(np.arange(word_count).clip(max=class_count - 1), [class_count, class_count + 1])
    cells = bigrams.pair_counts.tocoo()
    pair_counts = np.zeros((class_count + 2, class_count + 2), np.int64)
    np.add.at(pair_counts, (classes[cells.row], classes[cells.col]), cells.data)
    model = _ClassModel(np.stack([pair_counts, pair_counts.T]), pair_counts.sum(1), np.bincount(classes))
    spelling = _create_spelling_model(bigrams.words, class_count)
    for word in range(word_count):
        _update_spelling_model(spelling, word, classes[word], 1)
    yield classes[:word_count].copy()

    contexts = bigrams.build_contexts()
    word_statistics = list(zip(bigrams.word_counts, bigrams.pair_counts.diagonal()[:word_count], strict=True))
    for _ in track_progress(range(_ROUNDS), "Clark classes"):
        for word, (token_count, repeat_count) in enumerate(word_statistics):
            old_class = classes[word]
            classes[word] = -1
            neighbours = tuple(count_neighbour_classes(context, word, classes, class_count + 2) for context in contexts)
            _update_class_model(model, old_class, neighbours, token_count, repeat_count, -1)
            _update_spelling_model(spelling, word, old_class, -1)
            scores = _score_spelling(spelling, word)
            _add_context_scores(model, scores, neighbours, token_count, repeat_count)
            classes[word] = scores.argmax()
            _update_class_model(model, classes[word], neighbours, token_count, repeat_count, 1)
            _update_spelling_model(spelling, word, classes[word], 1)
        yield classes[:word_count].copy()


def _create_spelling_model(words: Sequence[str], class_count: int) -> _SpellingModel:
    """Create a model of `words` with zero counts. A space marks both ends of a word."""
    transitions = [(first + second, first) for word in words for first, second in pairwise(f" {word} ")]
    frequencies = Counter(ngram for transition in transitions for ngram in transition)
    indices = {ngram: index for index, ngram in enumerate(frequencies)}
    return _SpellingModel(
        offsets=np.cumsum([0, *(len(word) + 1 for word in words)]),
        transitions=np.array([(indices[bigram], indices[first]) for bigram, first in transitions]),
        priors=np.array([SMOOTHING * frequencies[ngram] / frequencies[ngram[0]] for ngram in frequencies]),
        counts=np.zeros((len(indices), class_count)),
    )


@njit
def _update_spelling_model(spelling: _SpellingModel, word: int, word_class: int, sign: int) -> None:
    """Add `word` to `word_class` if `sign` is 1, or remove it if `sign` is -1."""
    for index in range(spelling.offsets[word], spelling.offsets[word + 1]):
        for ngram in spelling.transitions[index]:
            spelling.counts[ngram, word_class] += sign


@njit
def _score_spelling(spelling: _SpellingModel, word: int) -> np.ndarray:
    """Return the log probability of the spelling of `word` in each class, (classes,).

    Each character is conditioned on the class's other words and on the word's earlier characters.
    """
    offsets, transitions, priors, counts = spelling
    scores = np.zeros(counts.shape[1])
    for index in range(offsets[word], offsets[word + 1]):
        bigram, first = transitions[index, 0], transitions[index, 1]
        numerator, denominator = priors[bigram], priors[first]
        for earlier in range(offsets[word], index):
            numerator += transitions[earlier, 0] == bigram
            denominator += transitions[earlier, 1] == first
        for candidate in range(len(scores)):
            scores[candidate] += np.log(
                (numerator + counts[bigram, candidate]) / (denominator + counts[first, candidate])
            )
    return scores


@njit
def _update_class_model(
    model: _ClassModel,
    word_class: int,
    neighbours: tuple[np.ndarray, ...],  # The word's successors and predecessors by class, each (classes + 2,).
    token_count: int,
    repeat_count: int,  # How often the word follows itself.
    sign: int,
) -> None:
    """Add a word to `word_class` if `sign` is 1, or remove it if `sign` is -1."""
    for side in range(2):
        for other, count in enumerate(neighbours[side]):
            model.pair_counts[side, word_class, other] += sign * count
            model.pair_counts[1 - side, other, word_class] += sign * count
        model.pair_counts[side, word_class, word_class] += sign * repeat_count
    model.token_counts[word_class] += sign * token_count
    model.member_counts[word_class] += sign


@njit
def _add_context_scores(
    model: _ClassModel, scores: np.ndarray, neighbours: tuple[np.ndarray, ...], token_count: int, repeat_count: int
) -> None:
    """Add to `scores`, (classes,), the log likelihood gain of putting a word in each class, up to a constant."""
    for side in range(2):
        for other, count in enumerate(neighbours[side]):
            if count:
                for candidate in range(len(scores)):
                    if candidate != other:
                        old = model.pair_counts[1 - side, other, candidate]
                        scores[candidate] += nlogn(old + count) - nlogn(old)
    for candidate in range(len(scores)):
        old = model.pair_counts[0, candidate, candidate]
        count = neighbours[0][candidate] + neighbours[1][candidate] + repeat_count
        unigram_gain = compute_pooling_gain(model.token_counts[candidate], token_count)
        scores[candidate] += nlogn(old + count) - nlogn(old) - 2 * unigram_gain
        scores[candidate] += np.log(model.member_counts[candidate] + 1)  # The prior favours classes with many words.
