"""The data that report.html embeds for its scripts, including a sample of the sentences behind each count."""

from typing import Any

import polars as pl

from aihe.report.aggregation import (
    IS_MISCELLANEOUS,
    RESTAURANT_INDEX,
    REVIEW_INDEX,
    SUMMARY_KEY,
    TOPIC_INDEX,
    count_reviews,
    count_terms,
)
from aihe.report.card import ModelCard
from aihe.report.statistics import MIN_SAMPLE_SIZE
from aihe.report.tables import PUBLIC_TABLE_NAMES, ReportTables

_MAX_QUOTE_BYTES = 12_000_000  # in total, before compression, which more than halves it
_MAX_QUOTES_PER_COUNT = 100
_CONTEXT_LENGTH = 110  # characters on each side of the term

# Character offsets in the review. A mention with no term has an empty span at the start of its sentence.
_TERM_START = pl.coalesce("start", "sentence_start")
_TERM_END = pl.coalesce("end", "sentence_start")
_QUOTE_START = pl.max_horizontal("sentence_start", _TERM_START - _CONTEXT_LENGTH)
_QUOTE_END = pl.min_horizontal("sentence_end", _QUOTE_START + 2 * _CONTEXT_LENGTH + _TERM_END - _TERM_START)

# A reject that is only a warning: its row was read.
_IS_WARNING = pl.col("reason").str.contains(" set to null: |, kept ")


def build_page_data(tables: ReportTables, card: ModelCard, rejects: pl.DataFrame) -> dict[str, Any]:
    """Return the `data` object of browser/data.js, from the report's `tables`, the model's `card` and the `rejects`."""
    opinions = tables.opinions
    terms = count_terms(opinions)
    names_by_topic_id = {topic.id: topic.names for topic in card.topics}
    topic_ids = tables.topics.select(TOPIC_INDEX, "topic_id").rows()
    has_language_code = pl.col("reason").str.contains("language") & pl.col("detail").str.contains("^[a-z]{2,3}$")
    rejects = rejects.with_columns(language=pl.when(has_language_code).then("detail"))
    topic_languages = count_reviews(opinions, [TOPIC_INDEX, "language"])
    return {
        "model": card.about,
        "hidden_topic_count": len(card.hidden),
        "peer_count": tables.peer_count,
        "unnamed_index": tables.unnamed_index,
        "min_sample_size": MIN_SAMPLE_SIZE,
        "opinion_count": opinions.height,
        "has_sentiment": opinions.is_empty() or opinions["polarity"].is_not_null().any(),
        "topic_names": {index: names_by_topic_id.get(topic_id, {}) for index, topic_id in topic_ids},
        "miscellaneous_indices": tables.topics.filter(IS_MISCELLANEOUS)[TOPIC_INDEX].to_list(),
        "languages": _count_rows(tables.reviews, "language"),
        "skipped_row_count": rejects.filter(~_IS_WARNING).height,
        "rejects": _count_rows(rejects, "reason", "language"),
        "topic_languages": topic_languages.sort(TOPIC_INDEX, -pl.col("reviews"), "language"),
        "terms": terms,
        "quotes": _sample_quotes(tables, terms),
        **{name: getattr(tables, name) for name in PUBLIC_TABLE_NAMES},
    }


def _count_rows(table: pl.DataFrame, *keys: str) -> pl.DataFrame:
    return table.group_by(keys).agg(count=pl.len().cast(pl.Int64)).sort(-pl.col("count"), *keys)


def _sample_quotes(tables: ReportTables, terms: pl.DataFrame) -> pl.DataFrame:
    """Select one quote per count, then more up to `_MAX_QUOTE_BYTES`, each split into `before`, `term` and `after`."""
    opinions, reviews, text = tables.opinions, tables.reviews, pl.col("text")
    encoding_ratios = reviews.select(REVIEW_INDEX, bytes_per_character=text.str.len_bytes() / text.str.len_chars())
    quote_bytes = (
        opinions.select(REVIEW_INDEX, length=_QUOTE_END - _QUOTE_START)
        .join(encoding_ratios, on=REVIEW_INDEX, maintain_order="left")
        .select(pl.col("length") * pl.col("bytes_per_character"))
        .to_series()
    )
    ranking = _rank_opinions(tables, terms)
    is_within_budget = quote_bytes[ranking["index"]].cum_sum() <= _MAX_QUOTE_BYTES
    selected_indices = ranking.filter((pl.col("rank") == 0) | is_within_budget)["index"]

    # Text order puts repeated quotes of a sentence next to each other, where gzip can deduplicate them.
    quotes = opinions[selected_indices.sort()]
    quotes = quotes.join(reviews.select(REVIEW_INDEX, "date", "text"), on=REVIEW_INDEX, maintain_order="left")
    before = text.str.slice(_QUOTE_START, _TERM_START - _QUOTE_START)
    after = text.str.slice(_TERM_END, _QUOTE_END - _TERM_END)
    # At a truncated end, an ellipsis replaces the partial word.
    truncated_before = before.str.replace(r"^(\S{0,20}\s)?", "…")
    truncated_after = after.str.replace(r"(\s\S{0,20})?$", "…")
    return quotes.select(
        pl.col(REVIEW_INDEX, *SUMMARY_KEY, "language", "polarity", "lemma", "date", "rating"),
        before=pl.when(pl.col("sentence_start") < _QUOTE_START).then(truncated_before).otherwise(before),
        term=text.str.slice(_TERM_START, _TERM_END - _TERM_START),
        after=pl.when(pl.col("sentence_end") > _QUOTE_END).then(truncated_after).otherwise(after),
    )


def _rank_opinions(tables: ReportTables, terms: pl.DataFrame) -> pl.DataFrame:
    """Rank the opinions of each displayed count by confidence. Return each one's `index` and best `rank`, from 0."""
    displayed_groups = [
        (SUMMARY_KEY, tables.summary),
        ([TOPIC_INDEX, "language"], tables.opinions),
        ([TOPIC_INDEX, "language", "lemma"], terms),
        ([RESTAURANT_INDEX, "lemma"], tables.dishes),
        ([*SUMMARY_KEY, "period"], tables.periods),
    ]
    opinions = tables.opinions.with_row_index()
    confidence_rank = pl.col("confidence").fill_null(0).rank("ordinal", descending=True)
    rankings = [
        opinions.select("index", "polarity", "confidence", *keys)
        .join(table.select(keys), on=keys, how="semi", maintain_order="left")
        .select("index", rank=confidence_rank.over(*keys, "polarity") - 1)
        .filter(pl.col("rank") < _MAX_QUOTES_PER_COUNT)
        for keys, table in displayed_groups
    ]
    return pl.concat(rankings).group_by("index").agg(pl.min("rank")).sort("rank", "index")
