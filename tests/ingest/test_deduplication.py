"""Duplicate reviews, review ids and restaurant identities."""

from datetime import date

import polars as pl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.helpers.review_files import read_column, read_sources, write_fixture

LONG_TEXT = (
    "The salmon soup was hot and rich, the bread came straight from the oven, and nobody hurried us out of the door."
)
REVIEW = {"restaurant": "Kulma", "rating": 5, "text": "Great food!"}
DATED_REVIEW = REVIEW | {"date": "2024-03-01"}
OTHER_REVIEW = REVIEW | {"text": "Slow."}


@pytest.mark.parametrize(
    ("first_rows", "second_rows", "expected_count"),
    [
        ([DATED_REVIEW, DATED_REVIEW], [OTHER_REVIEW], 3),
        ([DATED_REVIEW, DATED_REVIEW], [DATED_REVIEW], 2),
        ([DATED_REVIEW], [DATED_REVIEW, DATED_REVIEW], 2),
        ([DATED_REVIEW], [DATED_REVIEW | {"date": "2024-03-02"}], 2),
        ([DATED_REVIEW], [DATED_REVIEW | {"restaurant": "Toinen"}], 2),
        ([DATED_REVIEW | {"place_id": "a"}], [DATED_REVIEW | {"place_id": "b"}], 2),
        ([DATED_REVIEW | {"id": 1}], [DATED_REVIEW | {"id": 2}], 2),
        ([DATED_REVIEW | {"id": 1}], [DATED_REVIEW], 1),
        ([DATED_REVIEW | {"author": "REVIEWER-1"}], [DATED_REVIEW | {"author": "REVIEWER-2"}], 2),
        ([REVIEW | {"author": "REVIEWER-1"}], [REVIEW | {"author": "REVIEWER-1"}], 1),
        ([REVIEW], [REVIEW], 2),
        ([REVIEW, OTHER_REVIEW], [REVIEW, OTHER_REVIEW], 2),
        ([REVIEW | {"id": "1a" * 12}], [OTHER_REVIEW | {"id": "1a" * 12}], 1),
        ([row | {"id": "1a" * 12} for row in (REVIEW, OTHER_REVIEW)], [{"id": "1a" * 12, "text": "Fine."}], 3),
        ([DATED_REVIEW | {"place_id": "a"}], [DATED_REVIEW], 1),
        ([{"place_id": "a", "text": LONG_TEXT}], [{"place_id": "b", "text": LONG_TEXT}], 2),
        ([REVIEW | {"id": "kulma-guest-review-0001"}], [OTHER_REVIEW | {"id": "kulma-guest-review-0001"}], 2),
        ([REVIEW | {"id": 1}], [OTHER_REVIEW | {"id": 1}], 2),
        ([{"text": LONG_TEXT}], [DATED_REVIEW | {"text": LONG_TEXT.replace(", ", ",<br>")}], 1),
        ([{"text": LONG_TEXT}], [{"text": f"(Translated by Google) Keittoa.\n\n(Original)\n{LONG_TEXT}"}], 1),
    ],
)
def test_overlapping_exports(first_rows, second_rows, expected_count):
    reviews, rejects = read_sources(pl.DataFrame(first_rows), pl.DataFrame(second_rows))
    assert reviews["review_id"].n_unique() == reviews.height == expected_count
    assert len(rejects) == len(first_rows) + len(second_rows) - expected_count


def test_copy_with_the_fewest_nulls_is_retained():
    reviews, _ = read_sources(pl.DataFrame({"text": [LONG_TEXT]}), pl.DataFrame([DATED_REVIEW | {"text": LONG_TEXT}]))
    assert reviews["restaurant", "date"].rows() == [("Kulma", date(2024, 3, 1))]


@settings(max_examples=20)
@given(st.lists(st.tuples(st.sampled_from("ab"), st.integers(1, 3)), min_size=2, max_size=12), st.data())
def test_overlapping_slices_yield_each_review_once(texts_and_days, data):
    rows = [
        {"text": text, "date": f"2024-03-0{day}", "author": f"REVIEWER-{index}"}
        for index, (text, day) in enumerate(texts_and_days)
    ]
    stop = data.draw(st.integers(1, len(rows)))
    start = data.draw(st.integers(0, min(stop, len(rows) - 1)))
    reviews, _ = read_sources(pl.DataFrame(rows[:stop]), pl.DataFrame(rows[start:]))
    assert sorted(reviews.select("text", pl.col("date").dt.day()).rows()) == sorted(texts_and_days)


def test_review_ids_are_unique_and_equal_texts_are_retained(tmp_path):
    first_path = write_fixture(tmp_path, "id,text\n1,Great food!\n2,Great food!\n1#2,Fine\n", "a.csv")
    second_path = write_fixture(tmp_path, "id,text\n1,Other\n2,Great food!\n", "b.csv")
    reviews, rejects = read_sources(first_path, second_path)
    assert reviews["text"].to_list() == ["Great food!", "Great food!", "Fine", "Other"]
    assert reviews["review_id"].n_unique() == 4
    assert [reject[:2] for reject in rejects] == [("b.csv", "line 3")]


def test_spelling_variants_share_a_restaurant_id():
    frame = pl.DataFrame({"text": list("abcd"), "restaurant": ["Café", "CAFÉ.", "Cafe\u0301", "Caf&eacute;"]})
    assert set(read_column(frame, "restaurant_id")) == {"Café"}


def test_colliding_restaurant_ids_get_a_suffix():
    frames = [pl.DataFrame({"text": name, "restaurant": name, "restaurant_id": [1]}) for name in "AB"]
    reviews, _ = read_sources(*frames)
    assert reviews["restaurant_id"].to_list() == ["1", "1#2"]


def test_each_restaurant_id_has_one_name():
    ids = ["1", "1", "1", None, "2", "3"]
    names = ["Old", "New", "New", "Old", "Sää", "Saa"]
    reviews, _ = read_sources(pl.DataFrame({"text": "Good", "restaurant_id": ids, "restaurant": names}))
    assert reviews["restaurant_id", "restaurant"].rows() == [("1", "Old")] * 4 + [("2", "Sää"), ("3", "Saa")]


def test_accents_and_apostrophes_do_not_split_a_restaurant():
    names = ["Bistró", "Bistro", "Bistró", "Luigi\u2019s", "Luigi's", "Luigi's", "かき", "かぎ", None]
    reviews, _ = read_sources(pl.DataFrame({"text": "Good", "restaurant": names}))
    expected = ["Bistró"] * 3 + ["Luigi's"] * 3 + names[6:]
    assert reviews["restaurant"].to_list() == reviews["restaurant_id"].to_list() == expected
