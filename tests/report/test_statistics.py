"""Scores, ranks, flags, changes and priorities."""

from datetime import date

import numpy as np
import polars as pl
import pytest
from hypothesis import assume, example, given
from hypothesis import strategies as st
from scipy.stats import chi2_contingency

from aihe.report.statistics import MIN_SAMPLE_SIZE, compute_g_test_z
from tests.helpers.reports import (
    LOG_ODDS_BY_EFFECT,
    compute_detection_rate,
    compute_flag_rate,
    create_analysis,
    create_opinion_rows,
    create_town_rows,
    simulate_analysis,
)

COUNTS = st.integers(0, 30) | st.integers(0, 100_000)


def compute_z(counts):
    """Return z for `counts`: positive, negative, other positive and other negative."""
    table = pl.DataFrame([counts], orient="row")
    return table.select(compute_g_test_z(*map(pl.col, table.columns))).item()


def summarize_pizza_counts(**counts_by_restaurant):
    """Return the summary row of each restaurant, given its (positive, negative) counts."""
    rows = []
    for name, (positive, negative) in counts_by_restaurant.items():
        rows += create_opinion_rows(positive, name, "pizza", "positive")
        rows += create_opinion_rows(negative, name, "pizza", "negative")
    return create_analysis(rows).summary.rows_by_key("restaurant", named=True, unique=True)


@given(st.tuples(COUNTS, COUNTS, COUNTS, COUNTS))
@example((5, 0, 0, 5))  # empty cells
@example((3, 2, 4, 3))  # a residual below Yates' correction of 0.5
def test_g_test_matches_scipy(counts):
    table = np.reshape(counts, (2, 2))
    assume(table.sum(axis=1).min() >= MIN_SAMPLE_SIZE and table.sum(axis=0).min() > 0)
    statistic = chi2_contingency(table, correction=True, lambda_="log-likelihood").statistic
    sign = np.sign(table[0, 0] * table[1, 1] - table[0, 1] * table[1, 0])
    z = compute_z(counts)
    assert z * abs(z) == pytest.approx(sign * statistic, rel=1e-9, abs=1e-8)


@pytest.mark.parametrize(
    ("counts", "expected"), [((9, 0, 7, 0), 0), ((0, 9, 0, 7), 0), ((4, 0, 0, 50), None), ((50, 0, 0, 4), None)]
)
def test_g_test_is_zero_for_one_polarity_and_null_for_small_samples(counts, expected):
    assert compute_z(counts) == expected


def test_small_samples_do_not_outrank_large_ones():
    summary = summarize_pizza_counts(two=(2, 0), five=(5, 0), large=(180, 20), average=(120, 80), poor=(40, 160))
    assert [summary[name]["rank"] for name in ("large", "five", "average", "poor", "two")] == [1, 2, 3, 4, None]
    assert summary["two"]["others"] < summary["two"]["score"] < summary["large"]["low"] < 0.9 < summary["large"]["high"]
    assert summary["large"]["others"] == pytest.approx((2 + 5 + 3 + 1) / 17, abs=1e-4)
    standings = [summary[name]["standing"] for name in ("large", "poor", "five", "two")]
    assert standings == ["strength", "weakness", None, None]


def test_shrinkage_preserves_the_order_of_two_restaurants():
    summary = summarize_pizza_counts(a=(6, 0), b=(0, 10))
    assert (summary["a"]["rank"], summary["b"]["rank"]) == (1, 2)
    assert summary["a"]["score"] > 0.5 > summary["b"]["score"]


def test_one_large_restaurant_does_not_dominate_the_prior():
    summary = summarize_pizza_counts(large=(1800, 200), average=(160, 40), five=(3, 2))
    assert summary["five"]["score"] < summary["average"]["score"] and summary["five"]["rank"] == 3
    summary = summarize_pizza_counts(large=(1800, 200), two=(1, 1), five=(0, 5), **dict.fromkeys("abcd", (30, 20)))
    assert summary["two"]["score"] < summary["a"]["score"]
    assert (summary["a"]["rank"], summary["a"]["standing"]) == (2, None)
    row = summarize_pizza_counts(large=(200, 0), five=(0, 5))["five"]
    assert row["score"] <= 0.25 and row["high"] < 0.6 and row["standing"] == "weakness"


def test_topics_of_a_single_restaurant_are_compared_with_each_other():
    rows = create_opinion_rows(40, "A", "pizza", "positive") + create_opinion_rows(30, "A", "service", "negative")
    summary = create_analysis(rows).summary
    assert summary.select("standing", "others", "rank").rows() == [("strength", 0, None), ("weakness", 1, None)]


def test_reviews_with_no_restaurant_are_not_pooled_or_ranked():
    rows = create_town_rows() + create_opinion_rows(50, None, "pizza", "negative", rating=1)
    summary = create_analysis(rows).summary
    assert summary.head(-1).equals(create_analysis(create_town_rows()).summary)
    assert summary.select("negative", "score", "rank", "standing", "fix").row(-1) == (50, None, None, None, None)


def test_false_positive_rate_is_at_most_five_percent():
    assert compute_flag_rate(simulate_analysis([5, 20, 80, 320] * 100, seed=7)) <= 0.05


@pytest.mark.parametrize("effect", LOG_ODDS_BY_EFFECT)
def test_simulated_effects_are_detected(effect):
    assert compute_detection_rate(simulate_analysis([300] * 100, seed=7, effect=effect), effect) >= 0.9


def test_a_change_has_its_start_date_and_counts():
    changes = create_analysis(create_town_rows()).changes
    assert changes.select("topic", "change", "since").rows() == [("service", "worse", date(2024, 7, 1))]
    counts = changes.select("positive_before", "negative_before", "positive_after", "negative_after")
    assert counts.rows() == [(26, 0, 0, 26)]


@pytest.mark.parametrize(("has_ratings", "expected"), [(True, ["service", "pizza"]), (False, ["pizza", "service"])])
def test_complaints_are_ordered_by_count_and_rating_gap(has_ratings, expected):
    rows = []
    for count, term, polarity, rating in [
        (40, "food", "positive", 5),
        (1, "food", "negative", 1),
        (12, "pizza", "negative", 4),
        (8, "service", "negative", 1),
    ]:
        rows += create_opinion_rows(count, "A", term, polarity, rating=rating if has_ratings else None)
    priorities = create_analysis(rows).summary.drop_nulls("fix").sort("fix")
    assert priorities["topic"].to_list() == expected
    assert priorities["rating_with"].to_list() == ([1, 4] if has_ratings else [None, None])


@pytest.mark.parametrize(
    ("praise_count", "complaint_rating", "peer_complaint_count", "expected"),
    [(20, 2, 0, 1), (20, 5, 0, None), (67, 2, 0, None), (20, 2, 40, None)],
    ids=["listed", "high rating", "rare", "strength"],
)
def test_strengths_and_rare_or_highly_rated_complaints_have_no_priority(
    praise_count, complaint_rating, peer_complaint_count, expected
):
    rows = create_opinion_rows(praise_count, "A", "pizza", "positive", rating=4)
    rows += create_opinion_rows(3, "A", "pizza", "negative", rating=complaint_rating)
    rows += create_opinion_rows(peer_complaint_count, "B", "pizza", "negative")
    assert create_analysis(rows).summary["fix"][0] == expected
