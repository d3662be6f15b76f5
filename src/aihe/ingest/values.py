"""Convert review fields from strings to their types, and record each dropped row and nulled value as a reject."""

import polars as pl

from aihe.ingest.column_inference import MappedTable
from aihe.ingest.dates import parse_dates
from aihe.ingest.io import MAX_REVIEW_CHARACTERS, MAX_VALUE_CHARACTERS
from aihe.ingest.ratings import parse_ratings
from aihe.ingest.tables import NESTED_VALUE
from aihe.progress import log_info
from aihe.records import Reject

REVIEW_FIELDS = ("review_id", "restaurant_id", "restaurant", "date", "rating", "text")
NO_TEXT_REASON = "review with no text"
_METADATA_FIELDS = ["review_id", "restaurant_id", "restaurant", "date", "rating", "author"]
_NULL_STRINGS = ["", "-", "nan", "NaN", "NaT", "None", "null", "NULL", "NA", "N/A", "n/a", "#N/A"]
_DROP_CONDITIONS_BY_REASON = {
    NO_TEXT_REASON: ~pl.col("text").str.contains(r"[^\s\x00]").fill_null(False),
    f"review longer than the limit of {MAX_REVIEW_CHARACTERS:,} characters": (
        pl.col("text").str.len_chars() > MAX_REVIEW_CHARACTERS
    ),
}
_PARSE_FAILURE_REASONS = {
    "date": "date set to null: not a real day, years ahead, or its day and month order is unclear (write YYYY-MM-DD)",
    "rating": "rating set to null: not a number on the file's scale, or that scale is unclear (write 4/5)",
}


def parse_fields(table: MappedTable, source_name: str, position_unit: str, rejects: list[Reject]) -> pl.DataFrame:
    """Parse the fields of `table`, and append its dropped rows and invalid values to `rejects`.

    The result has `REVIEW_FIELDS`, `author`, `position`, and `source_name` and `position_unit` as constant columns.
    """
    reviews = table.fields.with_columns(source_name=pl.lit(source_name), position_unit=pl.lit(position_unit))
    for field in REVIEW_FIELDS:
        is_invalid = pl.col(field) == NESTED_VALUE
        if field != "text":
            is_invalid |= pl.col(field).str.len_chars() > MAX_VALUE_CHARACTERS
        rejects += create_rejects(reviews.filter(is_invalid), f"{field} set to null: not a single short value")
        reviews = reviews.with_columns(pl.when(~is_invalid).then(field).alias(field))
    reviews = reviews.with_columns(
        pl.col(_METADATA_FIELDS).str.strip_chars().replace([*_NULL_STRINGS, NESTED_VALUE], None)
    )

    # Parse before dropping rows: those without text also help to infer the date order and the rating scale.
    ratings = parse_ratings(reviews["rating"])
    dates = parse_dates(reviews["date"], table.month_first)
    reviews = reviews.with_columns(parsed_date=dates, parsed_rating=ratings.values)
    if ratings.scale > 5:
        log_info(f"{source_name}: ratings are rescaled from a maximum of {ratings.scale} to 5")

    for reason, condition in _DROP_CONDITIONS_BY_REASON.items():
        dropped_rows = reviews.filter(condition)
        if dropped_rows.height:
            rejects += create_rejects(dropped_rows, reason)
            reviews = reviews.filter(~condition)
    for field, reason in _PARSE_FAILURE_REASONS.items():
        failed_rows = reviews.filter(pl.col(field).is_not_null(), pl.col(f"parsed_{field}").is_null())
        # Letters are masked, because a misaligned cell can contain a reviewer's name.
        masked_value = pl.col(field).str.head(40).str.replace_all(r"\p{L}", "x")
        rejects += create_rejects(failed_rows, reason, masked_value)
        reviews = reviews.drop(field).rename({f"parsed_{field}": field})
    # Restore integer ids that were exported as floats.
    return reviews.with_columns(pl.col("review_id", "restaurant_id").str.replace(r"^(\d+)\.0$", "$1"))


def create_rejects(rows: pl.DataFrame, reason: str, detail: pl.Expr | None = None) -> list[Reject]:
    """Create a reject with `reason` and `detail` for each of `rows`, which have the columns of `parse_fields`."""
    if rows.is_empty():
        return []
    rows = rows.select("source_name", "position_unit", "position", detail=pl.lit("") if detail is None else detail)
    return [Reject(source, f"{unit} {position}", reason, value) for source, unit, position, value in rows.iter_rows()]
