"""Review counts and dishes."""

import pytest

from tests.helpers.reports import create_analysis, create_opinion_rows


def test_a_review_counts_once_per_topic_and_polarity():
    opinions = [("pizza", "positive"), ("calzone", "positive"), ("pizza", "negative")]
    rows = [{"restaurant": "Chain", "restaurant_id": "1", "opinions": opinions}]
    rows += create_opinion_rows(1, "Chain", "pizza", "neutral", restaurant_id="2")
    rows += create_opinion_rows(1, None, None, "negative")
    columns = ("restaurant_id", "topic_id", "topic", "reviews", "positive", "negative", "neutral")
    assert create_analysis(rows).summary.select(columns).rows() == [
        ("1", 0, "pizza", 1, 1, 1, 0),
        ("2", 0, "pizza", 1, 0, 0, 1),
        (None, 3, "price", 1, 0, 1, 0),
    ]


def test_generic_words_are_not_dishes():
    rows = create_opinion_rows(9, "A", "food", "positive") + create_opinion_rows(3, "A", "pizza", "positive")
    rows += create_opinion_rows(2, "A", "calzone", "negative") + create_opinion_rows(2, "A", "service", "negative")
    dishes = create_analysis(rows).dishes
    assert dishes.select("dish", "verdict", "reviews").rows() == [("calzone", "criticised", 2), ("pizza", "praised", 3)]


def test_a_dish_can_be_both_praised_and_criticised():
    rows = create_opinion_rows(30, "A", "pizza", "positive") + create_opinion_rows(9, "A", "pizza", "negative")
    rows += create_opinion_rows(1, "A", "calzone", "negative")
    dishes = create_analysis(rows).dishes
    assert dishes.select("dish", "verdict").rows() == [("pizza", "criticised"), ("pizza", "praised")]


@pytest.mark.parametrize(("language", "expected"), [("en", {"zorblax"}), ("de", {"zorblax", "papia"})])
def test_staff_names_are_not_dishes(language, expected):
    rows = create_opinion_rows(9, "A", "service", "positive")
    for term in ("zorblax", "Papia", "shabir"):
        rows += create_opinion_rows(3, "A", term, "positive", language=language)
    assert set(create_analysis(rows).dishes["dish"].str.to_lowercase()) == expected
