from collections import Counter

import numpy as np
import pytest
import torch

from aihe.extractors.crf import BEGIN, END, INSIDE, SINGLE, TAG_COUNT, compute_span_probabilities
from aihe.extractors.transformer.model import compute_span_loss


def generate_segmentations(start, word_count):
    """Yield every list of non-overlapping spans over the words from index `start` onwards."""
    if start == word_count:
        yield []
        return
    yield from generate_segmentations(start + 1, word_count)
    for last in range(start, word_count):
        yield from ([(start, last), *rest] for rest in generate_segmentations(last + 1, word_count))


def encode_tags(spans, word_count):
    """Return the one-hot (words, 4) tags of `spans`."""
    tags = np.zeros((word_count, TAG_COUNT))
    for first, last in spans:
        tags[range(first, last + 1), [SINGLE] if first == last else [BEGIN, *[INSIDE] * (last - first - 1), END]] = 1
    return tags


def create_padded_batch(array):
    """Convert a (words, 4) `array` to a (1, words + 2, 4) tensor."""
    return torch.tensor(np.pad(array, ((0, 2), (0, 0))))[None]


@pytest.mark.parametrize("word_count", range(1, 7))
def test_span_probabilities_and_loss_match_brute_force(word_count):
    scores = np.random.default_rng(word_count).normal(0, 2, (word_count, TAG_COUNT))
    segmentations = list(generate_segmentations(0, word_count))
    weights = np.exp([(encode_tags(spans, word_count) * scores).sum() for spans in segmentations])
    probabilities = weights / weights.sum()
    marginals = Counter()
    for spans, probability in zip(segmentations, probabilities, strict=True):
        marginals.update(dict.fromkeys(spans, probability))
    actual = {(first, last): probability for first, last, probability in compute_span_probabilities(scores)}
    assert actual == pytest.approx({span: marginal for span, marginal in marginals.items() if marginal > 0.05})

    targets = create_padded_batch(encode_tags(segmentations[-1], word_count))
    word_mask = torch.arange(word_count + 2)[None] < word_count
    loss = compute_span_loss(create_padded_batch(scores), targets, word_mask)
    assert loss.item() == pytest.approx(-np.log(probabilities[-1]))
