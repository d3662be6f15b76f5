"""Token and sentence spans, including in text with markup or a translation."""

import html

import pytest
from hypothesis import given
from hypothesis import strategies as st

from aihe.text.language import detect_language
from aihe.text.sentences import find_sentence_spans
from aihe.text.tokens import find_token_spans
from tests.helpers.strategies import FRAGMENTS, messy_text


def slice_spans(text, spans):
    return [text[start:end] for start, end in spans]


@pytest.mark.parametrize(
    ("text", "tokens"),
    [
        ("good.The", ["good", ".", "The"]),
        ('They didn\'t "cook" the chef’s stew', ["They", "did", "n't", '"', "cook", '"', "the", "chef", "’s", "stew"]),
        ("wood-fired, 12,50€...", ["wood-fired", ",", "12,50", "€", "..."]),
        ("Food-4/5 FOOD:good BBQ:ta", ["Food", "-", "4", "/", "5", "FOOD", ":", "good", "BBQ:ta"]),
        ("<b>fish</b>&nbsp;&amp;amp; chips\\nR&B;", ["fish", "&amp;amp;", "chips", "R", "&", "B", ";"]),
        ("&quot;caf&eacute;&quot; chef&#39;s", ["&quot;", "caf&eacute;", "&quot;", "chef", "&#39;s"]),
        ("L'accueil", ["L'", "accueil"]),
        ("cre\u0300me👍🏽pizza", ["cre\u0300me", "👍🏽", "pizza"]),
    ],
)
def test_text_is_split_into_tokens(text, tokens):
    assert slice_spans(text, find_token_spans(text)) == tokens


@pytest.mark.parametrize(
    ("language", "sentences", "separator"),
    [
        ("en", ["The food was good.", "The service was not!", "Sad"], ""),
        ("en", ["We ate at St. Anne's for $12.50 each.", "it was fine."], " "),
        ("en", ["Great pizza", "Slow service"], "\r\n"),
        ("en", ["great food", "staff was rude"], "\n"),
        ("en", ["Great food", "rude staff"], "<br />"),
        ("en", ["Great food", "rude staff"], "\\r\\n"),
        ("en", ["Great food", "rude staff"], "</p><p class='a'>"),
        ("en", ["&quot;Great food.&quot;", "Rude staff."], "&nbsp;"),
        ("en", ["We had been told to expect a great deal, and we are sorry to say that the lamb\nshank was dry."], ""),
        ("fi", ["Otimme mm. Wieninleikkeen ja 2. kerroksen pöydän.", "Hyvää oli."], "  "),
        ("ru", ["Было вкусно.", "Придём ещё."], ""),
        ("ja", ["美味しい。", "また来ます。"], ""),
    ],
)
def test_text_is_split_into_sentences(language, sentences, separator):
    text = " " + separator.join(sentences) + "\n"
    assert slice_spans(text, find_sentence_spans(text, language)) == sentences


@given(messy_text)
def test_spans_are_ordered_and_cover_every_letter(text):
    for spans in (find_token_spans(text), find_sentence_spans(text, "en")):
        offsets = [offset for span in spans for offset in span]
        assert offsets == sorted(offsets)
        assert all(segment and segment == segment.lstrip() for segment in slice_spans(text, spans))
        assert [*filter(str.isalpha, "".join(slice_spans(text, spans)))] == [*filter(str.isalpha, text)]


@given(st.lists(st.sampled_from([*FRAGMENTS, "&", "<", "ä", "Hyvä"]), max_size=20).map("".join))
def test_escaped_text_is_split_like_plain_text(text):
    escaped = html.escape(text).replace("ä", "&auml;")
    for find_spans in (find_token_spans, lambda text: find_sentence_spans(text, "en")):
        assert [*map(html.unescape, slice_spans(escaped, find_spans(escaped)))] == slice_spans(text, find_spans(text))


@pytest.mark.parametrize(
    "text",
    [
        "(Translated by Google) The soup was good and so was the bread.\n\n(Original)\nKeitto oli hyvää.",
        "Keitto oli hyvää.\n\n(Translated by Google)\nThe soup was good and so was the bread.",
        "(Googlen kääntämä) Keitto oli hyvää.",
    ],
)
def test_only_the_original_of_a_translated_review_is_used(text):
    assert (slice_spans(text, find_sentence_spans(text, "fi")), detect_language(text)) == (["Keitto oli hyvää."], "fi")
