"""Predictions of the compact model that the pipeline trained."""

import unicodedata
from itertools import pairwise

import pytest
from hypothesis import given

from tests.helpers.strategies import messy_text


def extract_term_spans(model, text):
    return [(mention.start, mention.end) for mention in model.extract([text])[0] if mention.term]


def test_a_long_sentence_is_not_truncated(model):
    text = "the food was great and " * 300 + "the service was slow"
    spans = sorted(set(extract_term_spans(model, text)))
    assert text[slice(*spans[-1])] == "service"
    assert len(spans) > 250
    assert all(previous[1] <= current[0] for previous, current in pairwise(spans))


@pytest.mark.parametrize(
    ("text", "term"),
    [
        ("😀👨‍👩‍👧 the service was great", "service"),
        (" \t\u00a0 The   service   was great  ", "service"),
        ("İİİ ﬁne ß. THE SERVICE WAS GREAT", "SERVICE"),
        (unicodedata.normalize("NFD", "Hyvä, älyttömän ystävällinen henkilökunta"), "henkilo\u0308kunta"),
    ],
)
def test_unicode_and_whitespace_do_not_shift_offsets(model, text, term):
    assert (text.index(term), text.index(term) + len(term)) in extract_term_spans(model, text)


def test_each_occurrence_of_a_term_has_separate_offsets(model):
    assert set(extract_term_spans(model, "The food was great.The food was great.")) == {(4, 8), (23, 27)}


@given(messy_text, messy_text)
def test_every_term_equals_the_review_text_at_its_offsets(model, prefix, suffix):
    text = f"{prefix}\n\nThe service was great.\n\n{suffix}"
    mentions = [mention for mention in model.extract([text])[0] if mention.term]
    assert "service" in [mention.term for mention in mentions]
    for mention in mentions:
        assert text[mention.start : mention.end] == mention.term
        assert mention.sentence_start <= mention.start < mention.end <= mention.sentence_end


def test_predictions_do_not_depend_on_the_other_reviews_of_a_batch(model, sample_texts):
    texts = [text.replace("e", "ee", 1) for text in sample_texts[:60]] + ["Great zorblax salad", "wow " * 500]
    batch_predictions = model.extract(texts)
    assert sum(map(len, batch_predictions)) > 60
    assert batch_predictions == [model.extract([text])[0] for text in texts] == model.extract(texts[::-1])[::-1]
