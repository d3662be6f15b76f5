"""The report's statistics: scores and ranks, significance tests, changes over time and the priority of complaints.

The praise share is positive / (positive + negative). docs/report.md describes each method for users.
"""

from statistics import NormalDist

import polars as pl

from aihe.report.aggregation import (
    IS_MISCELLANEOUS,
    POLAR_COUNT,
    RESTAURANT_INDEX,
    REVIEW_INDEX,
    SUMMARY_KEY,
    TOPIC_INDEX,
    count_reviews,
)

MIN_SAMPLE_SIZE = 5  # opinions on each side of a comparison
# Per restaurant and family of tests. There are two families: standings and changes.
_FAMILYWISE_ERROR_RATE = 0.025

_Z_95 = 1.96
_MIN_PRIOR_WEIGHT = 10  # pseudo-counts of the pooled share in a score
_MAX_PRIOR_WEIGHT = 30
_MAX_POOLED_COUNT = 5  # one restaurant's weight in the pooled share, in opinions
_MIN_SCORE_DIFFERENCE = 0.05  # A smaller difference is not flagged, even if significant.

_DAYS_BY_PERIOD_LENGTH = {"1w": 7, "1mo": 30, "3mo": 91, "6mo": 183, "1y": 365, "2y": 730, "5y": 1826}
# A restaurant's limit on non-empty periods grows with its review count, within this range.
_PERIOD_LIMIT_RANGE = (3, 12)
_REVIEWS_PER_PERIOD = 8
_MAX_CHART_PERIODS = 36  # from the first review to the last, including empty periods

_MIN_COMPLAINT_COUNT = 2
_MIN_COMPLAINT_SHARE = 0.1  # of the topic's praise and complaints
_RATING_GAP_PRIOR_WEIGHT = 5  # pseudo-counts of the topic's rating gap over all restaurants
_MIN_RATING_GAP = 0.05  # stars; complaints with no rating gap are then still ordered by their count


def compute_g_test_z(positive: pl.Expr, negative: pl.Expr, other_positive: pl.Expr, other_negative: pl.Expr) -> pl.Expr:
    """Return the signed square root of the G statistic for a 2x2 table of counts.

    Yates' correction keeps the test close to Fisher's exact test on small counts. The result is above 0 if `positive`
    and `negative` have the higher praise share, and null if either side has fewer than `MIN_SAMPLE_SIZE` opinions.
    """
    size = positive + negative
    other_size = other_positive + other_negative
    pooled_share = (positive + other_positive) / (size + other_size)
    residual = positive - size * pooled_share
    corrected_residual = residual.sign() * (residual.abs() - 0.5).clip(0)
    # The expected count of each cell, and the sign of its residual.
    cells = [
        (size * pooled_share, 1),
        (size * (1 - pooled_share), -1),
        (other_size * pooled_share, -1),
        (other_size * (1 - pooled_share), 1),
    ]
    summands = [
        (expected + sign * corrected_residual) * (1 + sign * corrected_residual / expected).log()
        for expected, sign in cells
    ]
    z = residual.sign() * (2 * pl.sum_horizontal(summands)).fill_nan(0).clip(0).sqrt()
    return pl.when(size >= MIN_SAMPLE_SIZE, other_size >= MIN_SAMPLE_SIZE).then(z)


def add_standings(counts: pl.DataFrame, is_single_restaurant: bool) -> pl.DataFrame:
    """Compare each row of `counts`, one per restaurant and topic, with its peers: the topic's other restaurants.

    If `is_single_restaurant`, the peers are that restaurant's other topics. The added columns are `score` with its
    interval `low` to `high`, the peers' share `others`, `rank` out of `ranked`, and the flag `standing`.
    """
    positive, negative = pl.col("positive"), pl.col("negative")
    capped_count = POLAR_COUNT.clip(upper_bound=_MAX_POOLED_COUNT)
    opinion_weight = capped_count / POLAR_COUNT.clip(1)
    peer_count = _sum_over_peers(capped_count)
    table = counts.with_columns(peer_group=pl.lit(0) if is_single_restaurant else pl.col(TOPIC_INDEX))
    table = table.with_columns(
        others=(_sum_over_peers(opinion_weight * positive) / peer_count).round(9).clip(0, 1),
        # Kish's effective sample size of the weighted share `others`.
        peer_size=(peer_count**2 / _sum_over_peers(opinion_weight * capped_count)).fill_nan(0).round(),
        # The prior includes the row itself. Otherwise two restaurants could swap order by shrinking to each other.
        prior_mean=((opinion_weight * positive).sum() / capped_count.sum()).over("peer_group"),
        prior_weight=pl.min_horizontal(_estimate_prior_weight().over("peer_group"), peer_count),
    )

    peer_share, peer_size, prior_weight = pl.col("others"), pl.col("peer_size"), pl.col("prior_weight")
    peer_positive = (peer_share * peer_size).round()
    posterior_size = POLAR_COUNT + prior_weight
    is_rankable = POLAR_COUNT >= MIN_SAMPLE_SIZE
    table = table.with_columns(
        others=pl.when(peer_size >= MIN_SAMPLE_SIZE).then(peer_share),
        z=compute_g_test_z(positive, negative, peer_positive, peer_size - peer_positive),
        score=pl.when(POLAR_COUNT > 0).then((positive + prior_weight * pl.col("prior_mean")) / posterior_size),
        rankable_count=is_rankable.sum().over(TOPIC_INDEX),
    )

    score = pl.col("score")
    low, high = _compute_wilson_interval(score, posterior_size)
    when_ranked = pl.when(is_rankable, pl.col("rankable_count") > 1)
    is_flagged = pl.col("is_significant") & ((score - peer_share).abs() >= _MIN_SCORE_DIFFERENCE)
    standing = pl.when(score > peer_share).then(pl.lit("strength")).otherwise(pl.lit("weakness"))
    return _add_significance(table).select(
        *counts.columns,
        score,
        low=low,
        high=high,
        others=peer_share,
        rank=when_ranked.then(low.round(9)).rank("min", descending=True).over(TOPIC_INDEX),
        ranked=when_ranked.then("rankable_count"),
        standing=pl.when(is_flagged).then(standing),
    )


def add_periods(reviews: pl.DataFrame) -> pl.DataFrame:
    """Add `period` and `until`, the first and last day of each review's calendar period, to `reviews`.

    Each restaurant gets the shortest period length that its review count and date range allow.
    """
    date = pl.col("date")
    max_periods = (date.count() // _REVIEWS_PER_PERIOD).clip(*_PERIOD_LIMIT_RANGE)
    span_days = (date.max() - date.min()).dt.total_days()
    valid_lengths = []
    for length, days in _DAYS_BY_PERIOD_LENGTH.items():
        period_count = date.dt.truncate(length).drop_nulls().n_unique()
        is_valid = (period_count <= max_periods) & (span_days <= _MAX_CHART_PERIODS * days)
        valid_lengths.append(pl.when(is_valid).then(pl.lit(length)))
    longest_length = list(_DAYS_BY_PERIOD_LENGTH)[-1]
    lengths = reviews.group_by(RESTAURANT_INDEX).agg(length=pl.coalesce(*valid_lengths, pl.lit(longest_length)))
    return (
        reviews.join(lengths, on=RESTAURANT_INDEX, maintain_order="left")
        .with_columns(period=date.dt.truncate(pl.col("length")))
        .with_columns(until=pl.col("period").dt.offset_by(pl.col("length")).dt.offset_by("-1d"))
        .drop("length")
    )


def count_periods(opinions: pl.DataFrame, reviews: pl.DataFrame) -> pl.DataFrame:
    """Return the review counts of `opinions` by restaurant, topic and period, with the periods' ends from `reviews`.

    A restaurant's topic is included if it has `MIN_SAMPLE_SIZE` dated reviews and more than one period.
    """
    keys = [*SUMMARY_KEY, "period"]
    period_ends = reviews.select(RESTAURANT_INDEX, "period", "until").unique()
    return (
        count_reviews(opinions.drop_nulls("period"), keys)
        .filter(pl.len().over(SUMMARY_KEY) > 1, pl.sum("reviews").over(SUMMARY_KEY) >= MIN_SAMPLE_SIZE)
        .join(period_ends, on=[RESTAURANT_INDEX, "period"])
        .select(*keys, "until", pl.exclude(*keys, "until"))
        .sort(keys)
    )


def find_changes(periods: pl.DataFrame) -> pl.DataFrame:
    """Test the start of each of `periods` as a change point.

    For each restaurant and topic, the significant change with the largest |z| is returned.
    """
    split_counts: dict[str, pl.Expr] = {}
    for polarity in ("positive", "negative"):
        count_before = (pl.col(polarity).cum_sum() - pl.col(polarity)).over(SUMMARY_KEY)
        split_counts[f"{polarity}_before"] = count_before
        split_counts[f"{polarity}_after"] = pl.sum(polarity).over(SUMMARY_KEY) - count_before
    z = compute_g_test_z(*map(pl.col, ("positive_after", "negative_after", "positive_before", "negative_before")))
    tests = periods.select(*SUMMARY_KEY, since="period", **split_counts).with_columns(z=z)
    direction = pl.when(pl.col("z") > 0).then(pl.lit("better")).otherwise(pl.lit("worse"))
    return (
        _add_significance(tests)
        .filter("is_significant")
        .sort(RESTAURANT_INDEX, -pl.col("z").abs().round(9), TOPIC_INDEX, "since")
        .unique(SUMMARY_KEY, keep="first", maintain_order=True)
        .select(*SUMMARY_KEY, direction.alias("change"), "since", *split_counts)
    )


def add_priorities(summary: pl.DataFrame, opinions: pl.DataFrame, reviews: pl.DataFrame) -> pl.DataFrame:
    """Add `fix`, the rank of each topic's complaints within its restaurant, to `summary`.

    Complaints in `opinions` are ranked by their count times the rating gap: the difference between the mean rating of
    `reviews` with the complaint and without it. Those means are added as `rating_with` and `rating_without`.
    """
    complaints = opinions.filter(polarity="negative")
    # General verdicts ("Never again") and miscellaneous topics are not actionable.
    is_general = ((pl.col("category") == "RESTAURANT") & (pl.col("attribute") == "GENERAL")).fill_null(False)
    topics = complaints.group_by(TOPIC_INDEX).agg(is_vague=(is_general.mean() > 0.5) | IS_MISCELLANEOUS.first())
    table = _compare_ratings(complaints, reviews).join(topics, on=TOPIC_INDEX).join(summary, on=SUMMARY_KEY)

    # Shrink each gap to its topic's weighted mean gap, or else to that of all topics, or else to 1 star.
    rating_gap, gap_weight = pl.col("rating_without") - pl.col("rating_with"), pl.col("gap_weight")
    weighted_gap = (rating_gap * gap_weight).fill_null(0)
    mean_gap = (weighted_gap.sum() / gap_weight.sum()).fill_nan(None)
    prior_gap = pl.coalesce(mean_gap.over(TOPIC_INDEX), mean_gap, 1)
    shrunk_gap = (weighted_gap + _RATING_GAP_PRIOR_WEIGHT * prior_gap) / (gap_weight + _RATING_GAP_PRIOR_WEIGHT)

    count = pl.col("complaint_count")
    is_frequent = (count >= _MIN_COMPLAINT_COUNT) & (count / POLAR_COUNT >= _MIN_COMPLAINT_SHARE)
    is_harmless = (pl.col("standing") == "strength") | (rating_gap.round(9) < 0)
    is_listed = is_frequent & ~pl.col("is_vague") & ~is_harmless.fill_null(False)
    cost = pl.when(is_listed).then(count * shrunk_gap.clip(_MIN_RATING_GAP)).round(9)
    table = table.sort(SUMMARY_KEY).with_columns(cost=cost)
    fix = pl.col("cost").rank("ordinal", descending=True).over(RESTAURANT_INDEX)
    priorities = table.select(*SUMMARY_KEY, fix.alias("fix"), "rating_with", "rating_without")
    return summary.join(priorities, on=SUMMARY_KEY, how="left")


def _add_significance(tests: pl.DataFrame) -> pl.DataFrame:
    """Add `is_significant`: a two-sided test of `z`, Bonferroni-corrected for its restaurant's number of tests."""
    test_counts = tests.select(pl.col("z").count().over(RESTAURANT_INDEX).clip(1)).to_series()
    critical_z_by_count = {
        count: NormalDist().inv_cdf(1 - _FAMILYWISE_ERROR_RATE / 2 / count) for count in test_counts.unique()
    }
    critical_z = test_counts.replace_strict(critical_z_by_count, default=None, return_dtype=pl.Float64)
    return tests.with_columns(is_significant=(pl.col("z").abs() > critical_z).fill_null(False))


def _sum_over_peers(value: pl.Expr) -> pl.Expr:
    """Sum `value` over the other rows of each row's peer group."""
    return value.sum().over("peer_group") - value


def _estimate_prior_weight() -> pl.Expr:
    """Estimate a beta prior's pseudo-count by the method of moments. It grows as the variance between rows shrinks."""
    positives = pl.col("positive").filter(POLAR_COUNT > 0)
    sizes = POLAR_COUNT.filter(POLAR_COUNT > 0)
    total_size = sizes.sum()
    degrees_of_freedom = sizes.len().cast(pl.Int64) - 1
    share = positives.sum() / total_size
    chi_square = ((positives - sizes * share) ** 2 / sizes).sum() / (share * (1 - share))
    correlation = (chi_square - degrees_of_freedom) / (total_size - (sizes**2).sum() / total_size - degrees_of_freedom)
    weight = 1 / correlation.clip(1e-9) - 1
    return weight.fill_nan(_MIN_PRIOR_WEIGHT).clip(_MIN_PRIOR_WEIGHT, _MAX_PRIOR_WEIGHT).round()


def _compute_wilson_interval(share: pl.Expr, size: pl.Expr) -> tuple[pl.Expr, pl.Expr]:
    """Return the bounds of Wilson's 95% interval for `share` in a sample of `size`."""
    center = size * share + _Z_95**2 / 2
    margin = _Z_95 * (size * share * (1 - share) + _Z_95**2 / 4).sqrt()
    return (center - margin) / (size + _Z_95**2), (center + margin) / (size + _Z_95**2)


def _compare_ratings(complaints: pl.DataFrame, reviews: pl.DataFrame) -> pl.DataFrame:
    """For each restaurant and topic, return the mean rating of `reviews` with and without one of the `complaints`.

    `gap_weight` is the inverse variance of the difference between the two means, up to a constant factor.
    """
    rating = pl.col("rating")
    totals = reviews.group_by(RESTAURANT_INDEX).agg(total_count=rating.count(), total_sum=rating.sum())
    count_with, count_without = pl.col("count_with"), pl.col("total_count") - pl.col("count_with")
    sum_with, sum_without = pl.col("sum_with"), pl.col("total_sum") - pl.col("sum_with")
    return (
        complaints.unique([*SUMMARY_KEY, REVIEW_INDEX])
        .group_by(SUMMARY_KEY)
        .agg(complaint_count=pl.len(), count_with=rating.count(), sum_with=rating.sum())
        .join(totals, on=RESTAURANT_INDEX)
        .with_columns(
            rating_with=pl.when(count_with > 0).then(sum_with / count_with),
            rating_without=pl.when(count_without > 0).then(sum_without / count_without),
            gap_weight=(count_with * count_without.cast(pl.Float64) / pl.col("total_count")).fill_nan(0),
        )
    )
