"""Resolve restaurant and review identities across all sources, and drop the duplicates of overlapping exports.

The functions take the concatenated results of `aihe.ingest.values.parse_fields`.
"""

import html
import re
import unicodedata
from collections.abc import Sequence

import polars as pl

from aihe.ingest.values import create_rejects
from aihe.records import Reject
from aihe.text.cleaning import TRANSLATION_MARK, find_original_span

_APOSTROPHE_PATTERN = re.compile("[`\u00b4\u02bc\u2018\u2019\u2032]")
# Only on Latin and Greek letters. In other scripts, a combining mark forms a different letter.
_ACCENT_PATTERN = re.compile("(?<=[a-z\u03b1-\u03c9])[\u0300-\u036f]+")
# Two reviewers do not write identical texts of this length, excluding whitespace.
_MIN_LONG_TEXT_CHARACTERS = 80
# Exports differ in whitespace and HTML escaping.
_TEXT_REPLACEMENTS = {
    **dict.fromkeys([" ", "\n", "\r", "\t", "\u00a0", "&nbsp;", "\\r", "\\n", "<br>", "<br/>", "<br />"], ""),
    **{"&amp;": "&", "&quot;": '"', "&#39;": "'", "&#x27;": "'"},
}
_METADATA_COLUMNS = ("restaurant_key", "date", "rating")
_CONTENT_COLUMNS = ("text_hash", *_METADATA_COLUMNS)
_HASH_BATCH_SIZE = 20_000


def normalize_restaurant_name(name: str) -> str:
    """Return a key for the restaurant `name` that ignores case, spacing, accents, apostrophe style and final dots."""
    decomposed = unicodedata.normalize("NFKD", _APOSTROPHE_PATTERN.sub("'", name)).casefold()
    return " ".join(_ACCENT_PATTERN.sub("", decomposed).split()).rstrip(".")


def resolve_restaurants(reviews: pl.DataFrame) -> pl.DataFrame:
    """Assign each restaurant in `reviews` a single name and a unique id."""
    display_names = {
        name: " ".join(unicodedata.normalize("NFC", html.unescape(name) if ";" in name else name).split())
        for name in reviews["restaurant"].drop_nulls().unique()
    }
    name_keys = {name: normalize_restaurant_name(display_name) for name, display_name in display_names.items()}
    restaurant_id = pl.col("restaurant_id")
    restaurant = pl.col("restaurant")
    name_key = pl.col("name_key")
    reviews = reviews.with_columns(
        restaurant.replace(display_names),
        # A Google Business Profile export has the restaurant id only as a part of each review id.
        restaurant_id.fill_null(pl.col("review_id").str.extract(r"/locations/(\d+)/reviews/")),
        name_key=restaurant.replace(name_keys),
    )

    # Two sources may both number their restaurants from 1, so add a suffix to a local id that has different names.
    reviews = reviews.with_columns(source_name_key=name_key.drop_nulls().first().over("source_name", "restaurant_id"))
    name_rank = pl.when(~_is_global_id(restaurant_id)).then(
        pl.col("source_name_key").rank("dense").over("restaurant_id")
    )
    reviews = reviews.with_columns(restaurant_id=_append_rank(restaurant_id, name_rank))

    # Later pages of an export may omit the name, and another export may omit the id.
    known_ids = restaurant_id.drop_nulls()
    unambiguous_id = pl.when(known_ids.n_unique() == 1).then(known_ids.first()).over(name_key)
    reviews = reviews.with_columns(restaurant_id.fill_null(pl.when(name_key.is_not_null()).then(unambiguous_id)))
    modal_name = restaurant.drop_nulls().mode().max()
    reviews = reviews.with_columns(
        restaurant=modal_name.over(restaurant_id, pl.when(restaurant_id.is_null()).then(name_key))
    )
    return reviews.with_columns(restaurant_id.fill_null(restaurant)).drop("source_name_key", "name_key")


def drop_duplicates(reviews: pl.DataFrame, rejects: list[Reject]) -> pl.DataFrame:
    """Retain the copy with the fewest null fields of each review in `reviews`, and append the others to `rejects`."""
    has_multiple_sources = reviews["source_name"].n_unique() > 1
    if not has_multiple_sources and reviews["review_id"].drop_nulls().is_unique().all():
        return reviews

    review_id = pl.col("review_id")
    text_hash = pl.col("text_hash")
    candidates = reviews.with_row_index("row_index").with_columns(*_hash_texts(reviews["text"])).drop("text")
    # An `id` column whose values are shared by many texts identifies restaurants or authors, not reviews.
    ids_identify_reviews = 10 * review_id.n_unique() >= 9 * pl.struct(review_id, text_hash).n_unique()
    candidates = candidates.with_columns(
        pl.when(ids_identify_reviews.over("source_name")).then(review_id),
        pl.col("author").str.to_lowercase(),
        restaurant_key=pl.coalesce("restaurant", "restaurant_id"),
        previous_hash=text_hash.shift(1).over("source_name"),
        next_hash=text_hash.shift(-1).over("source_name"),
    )
    candidates = candidates.filter(text_hash.is_duplicated() | (review_id.is_not_null() & review_id.is_duplicated()))
    # The rules mark all copies but the first, so sort the most complete copy first.
    null_count = pl.sum_horizontal(pl.col("review_id", *_METADATA_COLUMNS).is_null())
    candidates = candidates.sort(null_count, "row_index")

    # The only rule that applies within a source: the row has an id, and equals an earlier row in every field.
    rules = [review_id.is_not_null() & ~pl.struct("review_id", "restaurant_id", *_CONTENT_COLUMNS).is_first_distinct()]
    if has_multiple_sources:
        rules += _list_cross_source_rules()
    is_duplicate = pl.repeat(False, candidates.height, eager=True)
    for rule in rules:
        is_duplicate |= candidates.select(rule.fill_null(False)).to_series()
    duplicates = candidates.filter(is_duplicate).sort("row_index")
    rejects += create_rejects(duplicates, "repeat of a review that is read already")
    return reviews.filter(~pl.int_range(pl.len()).is_in(duplicates["row_index"].cast(pl.Int64).implode()))


def assign_review_ids(reviews: pl.DataFrame) -> pl.DataFrame:
    """Make the ids of `reviews` unique. A missing id becomes `source:position`, and equal ids `id`, `id#2` etc."""
    review_id = pl.col("review_id")
    reviews = reviews.with_columns(review_id.fill_null(pl.format("{}:{}", "source_name", "position")))
    occurrence = pl.int_range(1, pl.len() + 1).over("review_id")
    while reviews["review_id"].n_unique() < reviews.height:  # a suffixed id can collide with an existing one
        reviews = reviews.with_columns(review_id=_append_rank(review_id, occurrence))
    return reviews


def _is_global_id(ids: pl.Expr) -> pl.Expr:
    """Detect a site's long random ids, which are stable across exports. Other ids may be per-file counters."""
    return (ids.str.contains(r"^[\w/:=+-]{20,}$") & ids.str.contains(r"\d[A-Za-z].*\d[A-Za-z]")).fill_null(False)


def _append_rank(ids: pl.Expr, rank: pl.Expr) -> pl.Expr:
    return pl.when(rank > 1).then(pl.format("{}#{}", ids, rank)).otherwise(ids)


def _hash_texts(texts: pl.Series) -> pl.DataFrame:
    """Return the columns `text_hash` and `is_long` for `texts`, ignoring translations, whitespace and escaping."""
    frames = []
    for start in range(0, len(texts), _HASH_BATCH_SIZE):
        batch = texts.slice(start, _HASH_BATCH_SIZE)
        translated_indices = batch.str.contains(TRANSLATION_MARK).arg_true()
        if len(translated_indices):
            originals = [text[slice(*find_original_span(text))] for text in batch.gather(translated_indices)]
            batch = batch.scatter(translated_indices, originals)
        normalized = batch.str.replace_many(_TEXT_REPLACEMENTS)
        is_long = normalized.str.len_chars() >= _MIN_LONG_TEXT_CHARACTERS
        frames.append(pl.DataFrame({"text_hash": normalized.hash(), "is_long": is_long}))
    return pl.concat(frames)


def _list_cross_source_rules() -> list[pl.Expr]:
    """List boolean expressions that each mark duplicates of an earlier row from another source."""
    review_id = pl.col("review_id")
    has_author = pl.col("author").is_not_null()
    # If all rows with equal content have an id or all have an author, other rules match the true duplicates.
    is_distinguishable = review_id.is_not_null().all().over(_CONTENT_COLUMNS) | has_author.all().over(_CONTENT_COLUMNS)
    return [
        _is_global_id(review_id) & _occurs_in_other_source(["review_id"]),  # even if the text has been edited
        has_author & _occurs_in_other_source(["author", *_CONTENT_COLUMNS], consistent_columns=["restaurant_id"]),
        pl.col("is_long") & _occurs_in_other_source(_CONTENT_COLUMNS),
        pl.col("is_long") & _occurs_in_other_source(["text_hash"], consistent_columns=_METADATA_COLUMNS),
        pl.col("date").is_not_null()
        & ~is_distinguishable
        & _occurs_in_other_source(_CONTENT_COLUMNS, consistent_columns=["restaurant_id"]),
        # Overlapping exports share sequences of rows, even when they number them differently.
        *(
            (pl.col(neighbor) != pl.col("text_hash"))
            & ~_is_global_id(review_id).all().over(_CONTENT_COLUMNS)
            & _occurs_in_other_source([neighbor, *_CONTENT_COLUMNS], consistent_columns=["author", "restaurant_id"])
            for neighbor in ("previous_hash", "next_hash")
        ),
    ]


def _occurs_in_other_source(key_columns: Sequence[str], consistent_columns: Sequence[str] = ()) -> pl.Expr:
    """Mark the rows whose `key_columns` equal those of an earlier row from another source.

    All rows with that key must also agree on `consistent_columns`, ignoring nulls. The nth occurrence of a key in a
    source matches only the nth in another, so two reviewers with the same text in one source are both retained.
    """
    occurrence = pl.int_range(pl.len()).over("source_name", *key_columns)
    is_repeated = ~pl.struct(*key_columns, occurrence=occurrence).is_first_distinct()
    is_consistent = (
        pl.col(name).min().over(key_columns).eq_missing(pl.col(name).max().over(key_columns))
        for name in consistent_columns
    )
    return pl.all_horizontal(is_repeated, *is_consistent)
