"""Lemmatization, so that the inflected forms of a term are counted together."""

import os
import unicodedata
from functools import lru_cache

import polars as pl
from simplemma import Lemmatizer
from simplemma.strategies import DefaultStrategy
from simplemma.strategies.dictionaries import TrieDictionaryFactory
from simplemma.strategies.dictionaries.dictionary_factory import SUPPORTED_LANGUAGES

from aihe.text.cleaning import strip_markup

# simplemma's default dictionaries take seconds to load, and 400 MB for Finnish alone. Tries are cached on disk.
_TRIE_FACTORY = TrieDictionaryFactory(len(SUPPORTED_LANGUAGES), disk_cache_dir=os.environ.get("AIHE_LEMMA_DIR"))
_LEMMATIZER = Lemmatizer(lemmatization_strategy=DefaultStrategy(dictionary_factory=_TRIE_FACTORY))


def select_display_form() -> pl.Expr:
    """Return an aggregation that selects the display form for a group of mentions with one lemma.

    A lemma can be wrong, so it is used only if it occurs as a term, or if every term contains markup. Otherwise the
    result is the most frequent surface form.
    """
    surface_forms = pl.col("term").str.to_lowercase().str.replace_all(r"\s+", " ")
    forms_without_markup = surface_forms.filter(~surface_forms.str.contains(r"&#?\w+;|<"))
    lemma_occurs = (surface_forms == pl.col("lemma")).any()
    return pl.coalesce(pl.when(~lemma_occurs).then(forms_without_markup.mode().min()), pl.first("lemma"))


@lru_cache(maxsize=100_000)
def lemmatize(term: str, language: str) -> str:
    """Return the lower-case lemma of each word of `term`. In an unsupported `language`, words are only normalized."""
    words = unicodedata.normalize("NFKC", strip_markup(term)).split()
    return " ".join(_lemmatize_word(word, language) for word in words) or term


def _lemmatize_word(word: str, language: str) -> str:
    word = word.replace("İ", "i").lower()
    # An English term inflects only for number: "fried rice" and "dining room" are already lemmas.
    if language not in SUPPORTED_LANGUAGES or (language == "en" and not word.endswith("s")):
        return word
    return _LEMMATIZER.lemmatize(word.capitalize() if language == "de" else word, language).lower()
