"""Placeholder terms, which give a topic to opinions about price and to opinions with no target word."""

import polars as pl

from aihe.text.language import UNKNOWN_LANGUAGE

PRICE_KIND = "price/price"  # the glossary kind of the placeholder "price"
# Any other category is its own placeholder, in lower case.
_PLACEHOLDER_BY_CATEGORY = {"DRINKS": "drink", "AMBIENCE": "atmosphere", "RESTAURANT": "experience"}

_CATEGORY = pl.col("category").fill_null("RESTAURANT")
_IS_TARGETLESS = pl.col("lemma").is_null()
_PLACEHOLDER = (  # null for a mention that keeps its term
    pl.when((pl.col("attribute") == "PRICES") | (_IS_TARGETLESS & _CATEGORY.is_in(["PRICE", "PRICES"])))
    .then(pl.lit("price"))
    .when(_IS_TARGETLESS)
    .then(_CATEGORY.replace(_PLACEHOLDER_BY_CATEGORY).str.to_lowercase().str.replace_all("_", " "))
)


def ensure_price_mention(mentions: pl.DataFrame) -> pl.DataFrame:
    """Append one opinion about price if `mentions` has none, so that later ones have a price topic.

    Nothing is appended for an extractor that predicts no categories, since it never finds such an opinion.
    """
    if "attribute" not in mentions.columns or (mentions["attribute"] == "PRICES").any():
        return mentions
    template = mentions.head(1).filter(pl.col("category_probabilities").list.len() > 0)
    return pl.concat([mentions, template.with_columns(attribute=pl.lit("PRICES"))])


def substitute_placeholder_terms(mentions: pl.DataFrame) -> pl.DataFrame:
    """Replace the term, lemma and language of those `mentions` that are about price or have no target word.

    "Overpriced!" and "overpriced pizza" become "price", and "We waited an hour" becomes "service". A placeholder's
    language is `UNKNOWN_LANGUAGE`, so that all languages share it. A table with no opinion labels is not changed.
    """
    if "attribute" not in mentions.columns:
        return mentions
    placeholder = pl.col("placeholder")
    return (
        mentions.with_columns(placeholder=_PLACEHOLDER)
        .with_columns(
            term=pl.coalesce(placeholder, "term"),
            lemma=pl.coalesce(placeholder, "lemma"),
            language=pl.when(placeholder.is_null()).then("language").otherwise(pl.lit(UNKNOWN_LANGUAGE)),
        )
        .drop("placeholder")
    )
