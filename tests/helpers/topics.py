"""Mention tables and a stub encoder for the tests of topics."""

import zlib

import numpy as np
import polars as pl

from aihe.text.lemmas import lemmatize

# A theme is the terms, by language, that belong in one topic.
PIZZA = {"en": ["pizza", "Pizzas", "thin crust pizza"], "fi": ["pizza", "pizzat", "kinkkupizzaa"]}
SUSHI = {"en": ["sushi", "salmon nigiri"], "fi": ["sushia", "nigirit"]}
WINE = {"en": ["wine", "glass of red wine"], "fi": ["viini", "punaviinistä"], "es": ["vinos"]}
STAFF = {"en": ["staff", "waiter"], "fi": ["henkilökunta", "tarjoilijalta"], "ru": ["официанты"]}
THEMES = [PIZZA, SUSHI, WINE, STAFF]


def embed_randomly(lemmas, languages):
    """Return a random vector for each of `lemmas`, seeded by the lemma."""
    return np.array([np.random.default_rng(zlib.crc32(lemma.encode())).normal(size=64) for lemma in lemmas], np.float32)


def create_mentions(terms):
    """Create a mention table from `terms`, which are pairs of language and term."""
    rows = [(language, term, term and lemmatize(term, language), [1.0]) for language, term in terms]
    schema = {
        "language": pl.String,
        "term": pl.String,
        "lemma": pl.String,
        "category_probabilities": pl.List(pl.Float32),
    }
    return pl.DataFrame(rows, schema, orient="row")


def create_theme_mentions(*themes):
    """Create one mention of each term of `themes`."""
    return create_mentions((language, term) for theme in themes for language, terms in theme.items() for term in terms)


def get_topic_id(topics, theme):
    """Return the one topic id that `topics` assigns to all terms of `theme`."""
    (topic_id,) = set(topics.assign(create_theme_mentions(theme), embed_randomly)["topic_id"])
    return topic_id
