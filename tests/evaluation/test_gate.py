"""The gate's minimum number of test sentences."""

import pytest

from aihe.evaluation.gate import EvaluatedModel, evaluate_candidate
from aihe.evaluation.outcomes import list_outcomes
from aihe.extractors.protocol import Target
from aihe.records import Opinion, Sentence

SPAN = (0, 5)
SENTENCES = [Sentence(str(n), "en", f"Pizza {n}", (Opinion(SPAN, None, None, None),)) for n in range(60)]


class PerfectExtractor:
    languages = None

    def extract(self, sentences, languages):
        return [[Target.from_span(SPAN)] for _ in sentences]


def create_model(test_sentences, training_sentences=()):
    return EvaluatedModel(
        PerfectExtractor(),
        {sentence.key for sentence in training_sentences},
        list_outcomes(test_sentences, [[Target.from_span(SPAN)] for _ in test_sentences]),
        {"reviews": 10, "opinions": 10, "topics": 3},
    )


def list_failures(candidate, current, test_sentences, has_test_files):
    return evaluate_candidate(candidate, current, test_sentences, has_test_files, None, 0.01)["reasons"]


@pytest.mark.parametrize("leaking_model", ["candidate", "current"])
@pytest.mark.parametrize(
    ("test_size", "held_out_count", "passes"), [(30, 20, True), (30, 19, False), (5, 5, True), (5, 4, False)]
)
def test_gate_requires_20_held_out_sentences_or_all_of_a_smaller_set(leaking_model, test_size, held_out_count, passes):
    test_sentences = SENTENCES[:test_size]
    models = {"candidate": create_model(test_sentences), "current": create_model(test_sentences)}
    models[leaking_model] = create_model(test_sentences, training_sentences=test_sentences[held_out_count:])
    failures = list_failures(models["candidate"], models["current"], test_sentences, has_test_files=False)
    message = f"Only {held_out_count} test sentences are new to both models. Pass files with other text to --test."
    assert failures == ([] if passes else [message])


@pytest.mark.parametrize(
    ("previous_size", "shared_count", "has_test_files", "passes"),
    [(30, 20, False, True), (30, 19, False, False), (30, 0, True, True), (5, 5, False, True), (5, 4, False, False)],
)
def test_gate_requires_20_previous_test_sentences_unless_there_are_test_files(
    previous_size, shared_count, has_test_files, passes
):
    test_sentences = SENTENCES[:shared_count] + SENTENCES[30:]
    current = create_model(SENTENCES[:previous_size])
    failures = list_failures(create_model(test_sentences), current, test_sentences, has_test_files)
    message = (
        "The labels no longer contain the current model's test sentences, so corrupted labels would go undetected. "
        "Keep those labels, or pass --test."
    )
    assert failures == ([] if passes else [message])
