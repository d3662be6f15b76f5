"""False-positive and detection rates of the report's flags, on simulated data: python -m benchmarks.report_flags"""

import numpy as np

from benchmarks.common import Row, publish_table
from tests.helpers.reports import LOG_ODDS_BY_EFFECT, compute_detection_rate, compute_flag_rate, simulate_analysis

RESTAURANT_COUNT = 200
REVIEWS_PER_RESTAURANT = (10, 35, 100, 300, 1000)
SEEDS = range(5)


def measure_rates(review_count: int) -> Row:
    """Return the table row for restaurants with `review_count` reviews each, averaged over `SEEDS`."""
    review_counts = [review_count] * RESTAURANT_COUNT
    false_positive_rate = np.mean([compute_flag_rate(simulate_analysis(review_counts, seed)) for seed in SEEDS])
    detection_rates = [
        np.mean([compute_detection_rate(simulate_analysis(review_counts, seed, effect), effect) for seed in SEEDS])
        for effect in LOG_ODDS_BY_EFFECT
    ]
    return [f"{review_count:,}", f"**{false_positive_rate:.1%}**", *(f"{rate:.0%}" for rate in detection_rates)]


def main() -> None:
    header = ["Reviews a restaurant", "Any false flag", *(f"Planted {effect} found" for effect in LOG_ODDS_BY_EFFECT)]
    publish_table("report-flags", [header, *map(measure_rates, REVIEWS_PER_RESTAURANT)])


if __name__ == "__main__":
    main()
