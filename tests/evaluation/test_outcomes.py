"""The paired bootstrap, on simulated models."""

import numpy as np
import pytest

from aihe.evaluation.outcomes import compute_f1_differences, list_outcomes, pair_outcomes
from aihe.extractors.protocol import Target
from aihe.records import Opinion, Sentence

OPINION = Opinion((0, 1), "FOOD", None, None)
GOLD = [Sentence(str(number // 3), "en", str(number), (OPINION,)) for number in range(240)]


def compare_models(before, after, gold=GOLD):
    """`before` and `after` have a flag per sentence of `gold`: whether that model extracts its opinion."""

    def create_outcomes(hits):
        return list_outcomes(gold, [[Target((0, 1), [OPINION], 1, None)] if hit else [] for hit in hits])

    return compute_f1_differences(pair_outcomes(create_outcomes(before), create_outcomes(after)))


def test_pairing_detects_a_gain_smaller_than_the_noise_of_each_score():
    before = np.random.default_rng(0).random(240) < 0.6
    after = before | (np.arange(240) % 12 == 0)
    changes = compare_models(before, after)
    assert set(changes) == {"term_f1", "term_category_f1"}  # nothing is labelled for polarity
    assert changes["term_f1"]["before"] == pytest.approx(2 * before.sum() / (240 + before.sum()))
    assert 0 < changes["term_f1"]["low"] < changes["term_f1"]["difference"] < changes["term_f1"]["high"] < 0.06


def test_interval_covers_zero_for_equal_models_with_correlated_sentences():
    rng = np.random.default_rng(1)
    intervals = [compare_models(*np.repeat(rng.random((2, 80)) < 0.7, 3, axis=1))["term_f1"] for _ in range(60)]
    assert sum(not interval["low"] <= 0 <= interval["high"] for interval in intervals) <= 7


def test_interval_is_none_with_too_few_reviews():
    assert compare_models([0] * 9, [1] * 9, GOLD[:9])["term_f1"]["low"] is None
