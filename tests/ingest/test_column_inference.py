"""Mapping columns to review fields."""

from datetime import date

import polars as pl
import pytest

from aihe.progress import set_listener
from tests.helpers.review_files import read_column, read_sources, write_fixture

REVIEWER = "REVIEWER-1"
REVIEW_DATE = date(2024, 2, 1)
TIMESTAMP = "2024-02-01T10:00:00Z"
LATER_TIMESTAMP = "2025-06-30T10:00:00Z"


@pytest.mark.parametrize(
    ("columns", "field", "expected"),
    [
        ({"name": [REVIEWER, REVIEWER, "REVIEWER-2", "REVIEWER-2"]}, "restaurant", [None] * 4),
        ({"name": list("ABAB"), "business_id": list("1122")}, "restaurant", [None] * 4),
        ({"name": list("AABB"), "business_id": list("1122")}, "restaurant", list("AABB")),
        ({"name": list("AABB"), "reviewer": list("1234")}, "restaurant", list("AABB")),
        ({"restaurant": list("AABB"), "rating": [4.3, 4.3, 4, 4]}, "rating", [None] * 4),
        ({"restaurant": list("AABB"), "stars": [4.5, 4.5, 4, 4], "rating": [1, 2, 3, 3]}, "rating", [1, 2, 3, 3]),
        ({"rating": [4.5, 4.5, 4.5, 4.5]}, "rating", [4.5] * 4),
        ({"note": ["call back"] * 4}, "rating", [None] * 4),
        ({"timestamp": [LATER_TIMESTAMP] * 4}, "date", [None] * 4),
        ({"timestamp": [TIMESTAMP] * 3 + [LATER_TIMESTAMP]}, "date", [REVIEW_DATE] * 3 + [date(2025, 6, 30)]),
    ],
)
def test_ambiguous_columns_are_resolved_by_their_values(columns, field, expected):
    assert read_column(pl.DataFrame({"text": list("abcd"), **columns}), field) == expected


def test_selected_and_skipped_columns_are_logged():
    messages = []
    set_listener(lambda event: messages.append(event.text))
    try:
        read_sources(pl.DataFrame({"Arvostelu": ["Good"], "rating": [5], "name": [REVIEWER], "author": [REVIEWER]}))
    finally:
        set_listener(None)
    assert messages[0] == "frame: text from 'Arvostelu', rating"
    assert messages[1].endswith("pass --restaurant-column 'name'.")


def test_overrides_take_precedence_and_other_columns_are_dropped(tmp_path):
    path = write_fixture(tmp_path, "name,text,Arvio,Paikka\nsomeone,reply,Hyvä,Kulma\n")
    reviews, _ = read_sources(path, text="arvio", restaurant="Paikka")
    assert reviews.rows() == [("reviews.csv:2", "Kulma", "Kulma", None, None, "Hyvä")]
