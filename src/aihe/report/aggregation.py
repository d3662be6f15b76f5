"""Review counts by restaurant, topic, term and dish.

A review counts once per group, and once per polarity that it expresses there. Terms and dishes are grouped by lemma.
"""

from collections.abc import Sequence

import polars as pl

from aihe.records import POLARITIES
from aihe.text.lemmas import select_display_form
from aihe.topics.glossary import load_bundled_entries
from aihe.topics.naming import MISCELLANEOUS_NAMES

RESTAURANT_COLUMNS = ["restaurant_id", "restaurant"]
TOPIC_COLUMNS = ["topic_id", "topic"]
# Row indices into the tables of reviews, restaurants and topics. Unlike ids and names, they are never null.
REVIEW_INDEX = "review_index"
RESTAURANT_INDEX = "restaurant_index"
TOPIC_INDEX = "topic_index"
SUMMARY_KEY = [RESTAURANT_INDEX, TOPIC_INDEX]

POLAR_COUNT = pl.col("positive") + pl.col("negative")
IS_MISCELLANEOUS = pl.col("topic").str.replace(r" \d+$", "").is_in(list(MISCELLANEOUS_NAMES.values()))

_MAX_TERMS = 12  # per topic and language
_MAX_DISHES = 6  # per restaurant and verdict
_MIN_DISH_REVIEWS = 2
# For terms that are not in the glossary. Below this, most are names of people and locations.
_MIN_DISH_CONFIDENCE = 0.85
_NOUN_CAPITALIZING_LANGUAGES = ("de", "lb")
_NON_DISH_GROUPS = ("general", "offer", "service", "people", "mood", "premises", "outside", "place", "price")


def build_opinion_tables(
    mentions: pl.DataFrame, reviews: pl.DataFrame, hidden_topic_ids: Sequence[int]
) -> tuple[pl.DataFrame, pl.DataFrame]:
    """Return the opinions and their topics, without `hidden_topic_ids`.

    Opinions are the `mentions` with the three indices, and the rating and period from `reviews`. Topics are sorted by
    descending review count, with the miscellaneous ones last.
    """
    review_columns = reviews.select("review_id", REVIEW_INDEX, RESTAURANT_INDEX, "rating", "period")
    opinions = (
        mentions.filter(~pl.col("topic_id").is_in(hidden_topic_ids).fill_null(False))
        .with_columns(pl.col("topic").fill_null(MISCELLANEOUS_NAMES["en"]))  # A model may have no topics.
        .drop(RESTAURANT_COLUMNS)
        .join(review_columns, on="review_id", maintain_order="left")
        .drop("review_id")
    )
    topics = count_reviews(opinions, TOPIC_COLUMNS).sort(IS_MISCELLANEOUS, -pl.col("reviews"), *TOPIC_COLUMNS)
    topics = topics.with_row_index(TOPIC_INDEX)
    topic_indices = topics.select(TOPIC_INDEX, *TOPIC_COLUMNS)
    return opinions.join(topic_indices, on=TOPIC_COLUMNS, nulls_equal=True, maintain_order="left"), topics


def count_reviews(opinions: pl.DataFrame, keys: Sequence[str]) -> pl.DataFrame:
    """Group `opinions` by the columns `keys`, and count the distinct reviews in total and for each polarity."""
    has_polarity = [(pl.col("polarity") == polarity).any().alias(polarity) for polarity in POLARITIES]
    return (
        opinions.group_by(*keys, REVIEW_INDEX)
        .agg(has_polarity)
        .group_by(keys)
        .agg(pl.len().cast(pl.Int64).alias("reviews"), pl.col(POLARITIES).sum().cast(pl.Int64))
    )


def count_terms(opinions: pl.DataFrame) -> pl.DataFrame:
    """Return the review counts of the most frequent terms in `opinions`, for each topic and language."""
    keys = [TOPIC_INDEX, "language"]
    counts = count_reviews(opinions.drop_nulls("lemma"), [*keys, "lemma"])
    top_terms = _select_top_lemmas(counts, keys, pl.col("reviews"), _MAX_TERMS)
    return _add_display_forms(top_terms, opinions, ["language", "lemma"], "term")


def count_dishes(opinions: pl.DataFrame) -> pl.DataFrame:
    """Return the review counts of each restaurant's top dishes in `opinions`, for each `verdict`.

    A dish can be both "praised" and "criticised". The "mentioned" dishes have neither praise nor complaints.
    """
    dish_opinions = opinions.join(_find_dish_lemmas(opinions), on="lemma", how="semi")
    counts = count_reviews(dish_opinions, [RESTAURANT_INDEX, "lemma"])
    count_by_verdict = {
        "criticised": pl.col("negative"),
        "mentioned": pl.col("reviews") * (POLAR_COUNT == 0),
        "praised": pl.col("positive"),
    }
    rankings = []
    for verdict, count in count_by_verdict.items():
        ranking = _select_top_lemmas(counts.filter(count >= _MIN_DISH_REVIEWS), [RESTAURANT_INDEX], count, _MAX_DISHES)
        rankings.append(ranking.with_columns(verdict=pl.lit(verdict)))
    dishes = pl.concat(rankings).sort(RESTAURANT_INDEX, maintain_order=True)
    return _add_display_forms(dishes, opinions, ["lemma"], "dish")


def _find_dish_lemmas(opinions: pl.DataFrame) -> pl.DataFrame:
    """Return the lemmas that are mostly classified as food or drink, except generic ones like "food" and "portion".

    A lemma that is not in the glossary may be a waiter's name. Low confidence, capitalization or its topic excludes it.
    """
    is_edible = pl.col("category").is_in(["FOOD", "DRINKS"]).mean() >= 0.5
    is_mid_sentence = pl.col("start") > pl.col("sentence_start")
    is_case_informative = is_mid_sentence & ~pl.col("language").is_in(_NOUN_CAPITALIZING_LANGUAGES)
    is_proper_noun = pl.when(is_case_informative).then(pl.col("term").str.contains(r"^\p{Lu}")).mean() > 0.5
    is_suspect = pl.any_horizontal(
        pl.mean("confidence") < _MIN_DISH_CONFIDENCE, is_proper_noun, pl.mean("is_edible_topic") < 0.5
    )
    lemmas = (
        opinions.drop_nulls("lemma")
        .with_columns(is_edible_topic=is_edible.over(TOPIC_INDEX))
        .group_by("lemma")
        .agg(term=pl.min("term"), is_edible=is_edible, is_likely_dish=is_edible & ~is_suspect.fill_null(False))
    )
    # Only the listed forms are matched. `Glossary` matches more forms, but takes 0.5 s to load per language.
    is_dish_by_word = {
        word: kind.partition("/")[0] not in _NON_DISH_GROUPS
        for words_by_kind in load_bundled_entries().values()
        for kind, words in words_by_kind.items()
        for word in words
    }
    lemma_words = pl.col("lemma").str.split(" ")
    lookup_keys = [
        pl.col("lemma"),
        pl.col("term").str.to_lowercase(),
        lemma_words.list.last(),
        lemma_words.list.first(),
    ]
    glossary_results = [key.replace_strict(is_dish_by_word, default=None) for key in lookup_keys]
    return lemmas.filter(pl.col("is_edible").fill_null(True), pl.coalesce(*glossary_results, "is_likely_dish"))


def _select_top_lemmas(counts: pl.DataFrame, keys: list[str], count: pl.Expr, limit: int) -> pl.DataFrame:
    return counts.sort(*keys, -count, "reviews", "lemma").filter(pl.int_range(pl.len()).over(keys) < limit)


def _add_display_forms(table: pl.DataFrame, opinions: pl.DataFrame, keys: list[str], column: str) -> pl.DataFrame:
    forms = opinions.join(table, on=keys, how="semi").group_by(keys).agg(select_display_form().alias(column))
    return table.join(forms, on=keys, maintain_order="left")
