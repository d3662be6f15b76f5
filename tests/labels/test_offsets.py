import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from aihe.labels.reader import read_labels
from tests.helpers.files import write_jsonl
from tests.helpers.label_files import count_utf16_units, summarize_sentences

SEPARATORS = st.sampled_from([" ", " 😀 ", " 👨‍👩‍👧 ", ". ", "\r\n", "\n", " 𝓐𝓑 ", ", "])
WORDS = st.sampled_from(["lohikeitto", "Service", "cre\u0300me", "борщевик"])
SEGMENTS = st.lists(st.tuples(SEPARATORS, WORDS, st.booleans()), max_size=12)
UNIT_COUNTERS = {
    "code points": len,
    "utf-16": count_utf16_units,
    "code points, CRLF as one": lambda text: len(text.replace("\r\n", "\n")),
    "composed and stripped": lambda text: len(unicodedata.normalize("NFC", text).lstrip()),
    "utf-16, CRLF as one": lambda text: count_utf16_units(text.replace("\r\n", "\n")),
}


def build_labelled_text(segments, count_units):
    """Join `segments`, and return the text with (start, end, term) of each labelled word, in `count_units`."""
    text, labels = "", []
    for separator, word, is_labelled in [*segments, (" ", "keitto", True)]:
        text += separator + word
        if is_labelled:
            labels.append((count_units(text) - count_units(word), count_units(text), word))
    return text, labels


def read_terms(path):
    sentences, rejects = read_labels(path)
    assert not rejects
    return [label[0] for _, labels in summarize_sentences(sentences) for label in labels]


@pytest.fixture(scope="module")
def path(tmp_path_factory):
    return tmp_path_factory.mktemp("offsets") / "a.jsonl"


@given(SEGMENTS, st.sampled_from(list(UNIT_COUNTERS)))
def test_labels_with_a_term_resolve_under_every_convention(path, segments, convention):
    text, labels = build_labelled_text(segments, UNIT_COUNTERS[convention])
    result = [{"value": {"start": start, "end": end, "text": term, "labels": ["FOOD"]}} for start, end, term in labels]
    write_jsonl(path, [{"data": {"text": text, "language": "fi"}, "annotations": [{"result": result}]}])
    assert read_terms(path) == [term for _, _, term in labels]


@given(SEGMENTS, st.sampled_from(["code points", "utf-16"]))
def test_labels_without_a_term_resolve_to_whole_words(path, segments, convention):
    text, labels = build_labelled_text(segments, UNIT_COUNTERS[convention])
    write_jsonl(path, [{"text": text, "language": "fi", "label": [[start, end, "FOOD"] for start, end, _ in labels]}])
    assert read_terms(path) == [term for _, _, term in labels]


@given(SEGMENTS)
def test_conll_terms_are_their_tokens(path, segments):
    lines = [
        f"{separator.strip() or '('} O\n{word} {'B' if is_labelled else 'O'}\n"
        for separator, word, is_labelled in segments
    ]
    path.with_suffix(".conll").write_text("".join(lines) + "keitto B\n", encoding="utf-8")
    assert read_terms(path.with_suffix(".conll")) == [word for _, word, is_labelled in segments if is_labelled] + [
        "keitto"
    ]


def test_ambiguous_offsets_follow_the_file_and_then_the_tool_default(path):
    unspaced = {"text": "😀这个寿司很好吃", "label": [[4, 6, "FOOD"]]}
    assert read_terms(write_jsonl(path, [unspaced])) == ["寿司"]
    from_python = [{"text": "😀 good soup", "label": [[7, 11, "FOOD"]]}, unspaced | {"label": [[3, 5, "FOOD"]]}]
    assert read_terms(write_jsonl(path, from_python)) == ["soup", "寿司"]


def test_surrounding_punctuation_is_trimmed_and_a_partial_word_is_preserved(path):
    row = {"text": "Hyvä leipä, 😀 lohikeitto", "label": [[4, 12, "FOOD"], [19, 25, "FOOD"]]}
    assert read_terms(write_jsonl(path, [row])) == ["leipä", "keitto"]
