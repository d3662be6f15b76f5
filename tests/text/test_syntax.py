"""Parsing with spaCy, and the term candidates that are derived from a parse."""

import importlib.util
import subprocess
import sys

import pytest

from aihe import errors
from aihe.errors import AiheError
from aihe.extractors.parsed import find_noun_runs
from aihe.extractors.rules import find_candidates
from aihe.text import syntax
from aihe.text.corpus import tokenize
from tests.helpers.marks import needs_voikko

pytestmark = needs_voikko


def extract_terms(text, language, find_terms):
    (words,) = syntax.parse_sentences([tokenize(text)[1]], language)
    return [" ".join(words[index].text for index in term) for term in find_terms(words)]


@pytest.mark.parametrize(
    ("language", "text", "expected"),
    [
        ("en", "They have an excellent wine list.", ["wine list"]),
        ("en", "The chicken wings were tasty.", ["chicken wings"]),
        ("en", "The waiter should apologize.", ["waiter"]),
        ("en", "Try the sushi.", ["sushi"]),
        ("en", "The food and the service were great.", ["food", "service"]),
        ("en", "My brother parked the car.", []),
        ("fi", "Palvelu oli upea.", ["Palvelu"]),
        ("fi", "Söimme hyvää keittoa.", ["keittoa"]),
        ("fi", "Ravintolan henkilökunta on ystävällistä.", ["Ravintolan henkilökunta"]),
        ("fi", "Veli ajoi auton pihaan.", []),
    ],
)
def test_rules_find_the_expected_candidates(language, text, expected):
    assert extract_terms(text, language, lambda words: find_candidates(words, language)) == expected


def test_consecutive_nouns_are_one_term():
    assert extract_terms("My brother read the wine list 👍", "en", find_noun_runs) == ["brother", "wine list"]


def test_every_word_of_a_long_or_empty_sentence_is_parsed():
    sentences = [[], ["Söimme", "hyvää", "keittoa", "."] * 200, []]
    parses = list(syntax.parse_sentences(sentences, "fi"))
    assert [[word.text for word in words] for words in parses] == sentences
    assert (parses[1][-2].lemma, parses[1][-3].head) == ("keitto", 798)


def test_error_names_the_unsupported_language():
    with pytest.raises(AiheError, match=r"none for 'es'.*--languages en,fi"):
        syntax.require_parser("es")
    assert "pero" in syntax.load_stop_words("es")
    with pytest.raises(AiheError, match="no stop words for 'zu'"):
        syntax.load_stop_words("zu")


@pytest.mark.parametrize(
    ("package", "install_hint"), [("spacy", r"pip install '\.\[paper,syntax\]'"), ("en_core_web_sm", "spacy download")]
)
def test_missing_package_error_has_an_install_hint(monkeypatch, package, install_hint):
    monkeypatch.setattr(errors, "find_spec", lambda name: name != package and importlib.util.find_spec(name))
    with pytest.raises(AiheError, match=f"needs {package}..*{install_hint}"):
        syntax.require_parser("en")


def test_missing_voikko_error_has_an_install_hint(monkeypatch):
    def fail_to_load(language):
        raise OSError("libvoikko.so.1: cannot open shared object file")

    monkeypatch.setattr("libvoikko.Voikko", fail_to_load)
    monkeypatch.setattr(syntax, "_load_pipeline", syntax._load_pipeline.__wrapped__)
    with pytest.raises(AiheError, match="apt-get install libvoikko1 voikko-fi"):
        list(syntax.parse_sentences([["Hyvä"]], "fi"))


def test_require_parser_does_not_import_spacy():
    code = "import sys; from aihe.text import syntax; syntax.require_parser('fi'); print('spacy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout == "False\n"
