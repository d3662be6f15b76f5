"""`aihe report`: one restaurant's page from a complete result, without other restaurants' reviews or names."""

import difflib
import re
from dataclasses import replace

import polars as pl

from aihe.errors import AiheError
from aihe.ingest.deduplication import normalize_restaurant_name
from aihe.records import REJECT_SCHEMA, Topic
from aihe.report.aggregation import RESTAURANT_INDEX
from aihe.report.card import MODEL_CARD_FILE, ModelCard
from aihe.report.page import replace_page, write_report_page
from aihe.report.page_data import build_page_data
from aihe.report.tables import ReportTables
from aihe.storage.locations import Location, parse_location
from aihe.storage.results import open_result_files
from aihe.topics.glossary import load_bundled_entries

_GENERATOR = "aihe report"
_INPUT_FILES = ("reviews.parquet", "mentions.parquet", MODEL_CARD_FILE)
_MAX_LISTED_BRANCHES = 8
_MAX_SUGGESTIONS = 3
# One term of a topic name such as "pizza / pasta (2)".
_NAME_TERM_PATTERN = re.compile(r"[^/()\s][^/()]*(?<!\s)")


def write_restaurant_page(result: Location, name: str, target: Location | None) -> Location:
    """Write the page of the restaurant in `result` whose id or name is `name`, and return its location.

    If `target` is None, the page is written to the working directory, and named after `name`.
    """
    all_tables, card = _load_result(result)
    restaurant_index = _find_restaurant(all_tables.restaurants, name, result)
    if target is None:
        stem = re.sub(r"\W+", "-", name).strip("-")[:60] or "restaurant"
        target = parse_location(f"{stem}.html")
    competitor_names = _list_competitor_names(all_tables.restaurants, restaurant_index)
    card = replace(card, topics=[_redact_topic(topic, competitor_names) for topic in card.topics])
    names_by_topic_id = {topic.id: topic.name for topic in card.topics}
    redacted_name = pl.col("topic_id").replace_strict(names_by_topic_id, default=pl.col("topic"))
    tables = all_tables.select_restaurant(restaurant_index)
    tables = replace(tables, topics=tables.topics.with_columns(topic=redacted_name))
    page_data = build_page_data(tables, card, REJECT_SCHEMA.to_frame()) | {"peer_count": all_tables.peer_count}
    with replace_page(target, _GENERATOR) as path:
        write_report_page(path, page_data, _GENERATOR)
    return target


def _load_result(result: Location) -> tuple[ReportTables, ModelCard]:
    with open_result_files(result, _INPUT_FILES, "`aihe run` or `aihe analyze`") as paths:
        reviews_path, mentions_path, card_path = paths
        reviews = pl.read_parquet(reviews_path.read_bytes())
        mentions = pl.read_parquet(mentions_path.read_bytes())
        card = ModelCard.load(card_path)
        return ReportTables.from_mentions(reviews, mentions, card.hidden), card


def _find_restaurant(restaurants: pl.DataFrame, name: str, result: Location) -> int:
    """Return the index of the restaurant with the id `name`, or else with that name, ignoring case and accents."""
    rows = restaurants.drop_nulls("restaurant_id").rows(named=True)
    if not rows:
        raise AiheError(f"The reviews in {result} name no restaurant. Analyse them again with --restaurant-column.")
    query = normalize_restaurant_name(name)
    matches = [row for row in rows if row["restaurant_id"] == name]
    if not matches:
        matches = [row for row in rows if row["restaurant"] and normalize_restaurant_name(row["restaurant"]) == query]
    if len(matches) == 1:
        return matches[0][RESTAURANT_INDEX]
    if matches:
        branches = [
            f"{row['restaurant_id']} ({row['reviews']:,} {'review' if row['reviews'] == 1 else 'reviews'})"
            for row in matches[:_MAX_LISTED_BRANCHES]
        ]
        if len(matches) > _MAX_LISTED_BRANCHES:
            branches.append("summary.csv lists the rest")
        raise AiheError(
            f"{len(matches)} restaurants are named {name!r}. Pass one id to --restaurant: {'; '.join(branches)}."
        )
    display_names = [row["restaurant"] or row["restaurant_id"] for row in rows]
    name_by_key = {normalize_restaurant_name(display_name): display_name for display_name in display_names}
    similar_keys = [key for key in name_by_key if query in key] or difflib.get_close_matches(query, name_by_key)
    suggestions = " or ".join(repr(name_by_key[key]) for key in similar_keys[:_MAX_SUGGESTIONS])
    hint = f"Did you mean {suggestions}?" if suggestions else "summary.csv lists the restaurants."
    raise AiheError(f"{result} has no restaurant {name!r}. {hint}")


def _list_competitor_names(restaurants: pl.DataFrame, restaurant_index: int) -> set[str]:
    """Return the normalized names of the other restaurants, except glossary words such as "pizza"."""
    names = restaurants.filter(pl.col(RESTAURANT_INDEX) != restaurant_index)["restaurant"].drop_nulls()
    glossary_words = {
        normalize_restaurant_name(word)
        for words_by_kind in load_bundled_entries().values()
        for words in words_by_kind.values()
        for word in words
    }
    return set(map(normalize_restaurant_name, names)) - glossary_words


def _redact_topic(topic: Topic, competitor_names: set[str]) -> Topic:
    """Replace `competitor_names` in the names of `topic`. They can occur there, as topics are named by review terms."""

    def redact_name(name: str) -> str:
        return _NAME_TERM_PATTERN.sub(
            lambda term: "…" if normalize_restaurant_name(term[0]) in competitor_names else term[0], name
        )

    names = {language: redact_name(name) for language, name in topic.names.items()}
    return Topic(topic.id, redact_name(topic.name), names)
