import pytest

from aihe.topics.glossary import Glossary, load_bundled_entries


@pytest.mark.parametrize(
    ("language", "lemma", "kind"),
    [
        ("en", "chicken soup with rice", "light/soup"),
        ("en", "wine list", "alcohol/wine"),
        ("fi", "lohikeitto", "light/soup"),
        ("fi", "rieslingiltä", "alcohol/wine"),
        ("es", "sopa de pollo", "light/soup"),
        ("tr", "corbasi", "light/soup"),
        ("it", "pizza bianca", "dough/pizza"),
        ("en", "zorblax", None),
    ],
)
def test_kind_is_that_of_the_head_word(language, lemma, kind):
    assert Glossary(load_bundled_entries()).find_kind(lemma, lemma, language) == kind


def test_exact_match_has_priority_over_the_lemma():
    assert Glossary(load_bundled_entries()).find_kind("Pâtes", "pâte", "fr") == "dough/pasta"


def test_every_language_has_the_same_kinds():
    entries = load_bundled_entries()
    assert {tuple(kinds) for kinds in entries.values()} == {tuple(entries["en"])}
