"""`ReportTables`: all numbers of the report, in tables that refer to restaurants and topics by row index."""

from dataclasses import dataclass, fields, replace

import polars as pl

from aihe.report.aggregation import (
    IS_MISCELLANEOUS,
    RESTAURANT_COLUMNS,
    RESTAURANT_INDEX,
    REVIEW_INDEX,
    SUMMARY_KEY,
    TOPIC_COLUMNS,
    TOPIC_INDEX,
    build_opinion_tables,
    count_dishes,
    count_reviews,
)
from aihe.report.statistics import add_periods, add_priorities, add_standings, count_periods, find_changes

# The tables that users get, as worksheets and as properties of `Analysis`.
PUBLIC_TABLE_NAMES = ("summary", "restaurants", "topics", "dishes", "periods", "changes")


@dataclass(frozen=True)
class ReportTables:
    """The indexed reviews and opinions, and the public tables that docs/report.md describes."""

    reviews: pl.DataFrame
    opinions: pl.DataFrame
    topics: pl.DataFrame
    restaurants: pl.DataFrame
    summary: pl.DataFrame
    dishes: pl.DataFrame
    periods: pl.DataFrame
    changes: pl.DataFrame

    @classmethod
    def from_mentions(cls, reviews: pl.DataFrame, mentions: pl.DataFrame, hidden_topic_ids: list[int]) -> ReportTables:
        """Aggregate the `mentions` of `reviews`, except those in `hidden_topic_ids`."""
        restaurants = (
            reviews.group_by(RESTAURANT_COLUMNS)
            .agg(reviews=pl.len(), rating=pl.mean("rating"), first_date=pl.min("date"), last_date=pl.max("date"))
            .sort("restaurant", "restaurant_id", nulls_last=True)
            .with_row_index(RESTAURANT_INDEX)
        )
        restaurant_indices = restaurants.select(RESTAURANT_INDEX, *RESTAURANT_COLUMNS)
        reviews = reviews.join(restaurant_indices, on=RESTAURANT_COLUMNS, nulls_equal=True, maintain_order="left")
        reviews = add_periods(reviews.with_row_index(REVIEW_INDEX))
        opinions, topics = build_opinion_tables(mentions, reviews, hidden_topic_ids)

        # Reviews with no restaurant get counts, but no statistics.
        has_restaurant = pl.col(RESTAURANT_INDEX).ne_missing(_find_unnamed_index(restaurants))
        restaurant_opinions = opinions.filter(has_restaurant)
        counts = count_reviews(opinions, SUMMARY_KEY).sort(SUMMARY_KEY)
        is_single_restaurant = restaurants.filter(has_restaurant).height == 1
        summary = add_standings(counts.filter(has_restaurant), is_single_restaurant)
        summary = add_priorities(summary, restaurant_opinions, reviews)
        summary = pl.concat([summary, counts.filter(~has_restaurant)], how="diagonal")
        periods = count_periods(restaurant_opinions, reviews)
        return cls(
            reviews=reviews,
            opinions=opinions,
            topics=topics,
            restaurants=_round_floats(restaurants),
            summary=_round_floats(summary.sort(RESTAURANT_INDEX, -pl.col("reviews"), TOPIC_INDEX)),
            dishes=count_dishes(restaurant_opinions),
            periods=periods,
            changes=find_changes(periods),
        )

    @property
    def unnamed_index(self) -> int | None:
        """The row of `restaurants` that groups the reviews with no restaurant, if other reviews have one."""
        return _find_unnamed_index(self.restaurants)

    @property
    def peer_count(self) -> int:
        """The number of restaurants that each restaurant is compared with."""
        return self.restaurants.filter(pl.col(RESTAURANT_INDEX).ne_missing(self.unnamed_index)).height - 1

    def select_restaurant(self, restaurant_index: int) -> ReportTables:
        """Return the rows of `restaurant_index`. Only the pooled share and the ranked count of its peers remain."""
        tables = {
            field.name: getattr(self, field.name).filter(pl.col(RESTAURANT_INDEX) == restaurant_index)
            for field in fields(self)
            if field.name != "topics"
        }
        topics = (
            tables["summary"]
            .join(self.topics.select(TOPIC_INDEX, *TOPIC_COLUMNS), on=TOPIC_INDEX, maintain_order="left")
            .select(self.topics.columns)
            .sort(IS_MISCELLANEOUS, maintain_order=True)
        )
        return replace(self, topics=topics, **tables)

    def export_table(self, name: str) -> pl.DataFrame:
        """Return the public table `name`, with ids and names instead of row indices."""
        table: pl.DataFrame = getattr(self, name)
        labels = []
        if RESTAURANT_INDEX in table.columns:
            labels += self.restaurants.select(RESTAURANT_COLUMNS)[table[RESTAURANT_INDEX]].get_columns()
        if TOPIC_INDEX in table.columns:
            labels += self.topics.select(TOPIC_COLUMNS)[table[TOPIC_INDEX]].get_columns()
        return table.select(*labels, pl.exclude(*SUMMARY_KEY, *RESTAURANT_COLUMNS, *TOPIC_COLUMNS))


def _find_unnamed_index(restaurants: pl.DataFrame) -> int | None:
    indices = restaurants.filter(pl.all_horizontal(pl.col(RESTAURANT_COLUMNS).is_null()))[RESTAURANT_INDEX]
    return indices[0] if 0 < len(indices) < restaurants.height else None


def _round_floats(table: pl.DataFrame) -> pl.DataFrame:
    return table.with_columns(pl.col(pl.Float64).round(4))
