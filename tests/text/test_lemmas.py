import unicodedata

import polars as pl

from aihe.text.lemmas import lemmatize, select_display_form


def test_inflections_share_a_lemma():
    assert {lemmatize(term, "fi") for term in ("Lohikeitto", "lohikeittoa", "LOHIKEITOSTA")} == {"lohikeitto"}
    assert lemmatize(unicodedata.normalize("NFD", "leipää"), "fi") == "leipä"
    assert lemmatize("Sushi", "ja") == "sushi"


def test_lemma_and_display_form_contain_no_markup():
    terms = pl.DataFrame({"term": ["Fish &amp; chips"], "lemma": [lemmatize("Fish &amp; chips", "en")]})
    assert terms.group_by("lemma").agg(term=select_display_form()).rows() == [("fish & chip", "fish & chip")]
