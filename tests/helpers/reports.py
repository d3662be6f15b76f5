"""Analyses of hand-written or simulated opinions, built without a model, and readers for report.html's data."""

import base64
import gzip
import json
import re
from datetime import date, timedelta

import numpy as np
import polars as pl

from aihe.records import MENTION_SCHEMA, REVIEW_SCHEMA, Topic, create_rejects_table
from aihe.report.analysis import Analysis
from aihe.report.card import ModelCard

TOPICS = [
    Topic(0, "pizza", {"en": "pizza", "fi": "pitsa"}),
    Topic(1, "service", {"en": "service", "fi": "palvelu"}),
    Topic(2, "food", {"en": "food", "fi": "ruoka"}),
    Topic(3, "price", {"en": "price", "fi": "hinta"}),
]
_TOPIC_ID_BY_TERM = {"pizza": 0, "calzone": 0, "service": 1, "food": 2, "zorblax": 0, "Papia": 0, "shabir": 1, None: 3}
_MODEL_METADATA = {"fingerprint": "0", "settings": {}, "trained_on": "labels", "scored_on": "more", "scores": {}}

# The shift in the log-odds of praise for topic 0, which half of all simulated reviews mention.
LOG_ODDS_BY_EFFECT = {"strength": 2.0, "weakness": -2.0, "change": -3.0}
_SIMULATED_TOPIC_COUNT = 30
_SIMULATED_DAY_COUNT = 730
_AFFECTED_RESTAURANT_STRIDE = 10


def create_opinion_rows(count, restaurant, term, polarity, **fields):
    """Return `count` review rows with one opinion each and the extra `fields`. A `term` of None is about the price."""
    return [{"restaurant": restaurant, "opinions": [(term, polarity)], **fields}] * count


def create_town_rows():
    """Return the review rows of six restaurants.

    Café Aurora has the best pizza, and its service turns negative in July. The other five have identical counts.
    """
    rows = create_opinion_rows(58, "Café Aurora", "pizza", "positive", rating=5)
    rows += create_opinion_rows(2, "Café Aurora", None, "negative", rating=4)
    for week in range(52):
        polarity, rating = ("positive", 5) if week < 26 else ("negative", 2)
        review_date = date(2024, 1, 1) + timedelta(weeks=week)
        rows += create_opinion_rows(1, "Café Aurora", "service", polarity, rating=rating, date=review_date)
    for name in ("Borealis", "Cirrus", "Dune", "Ember", "Fjord"):
        for term in ("pizza", "service"):
            rows += create_opinion_rows(12, name, term, "positive", rating=4)
            rows += create_opinion_rows(8, name, term, "negative", rating=2, language="fi")
    return rows


def create_analysis(rows, topics=TOPICS, hidden=(), rejects=()):
    """Return the `Analysis` of review `rows`, whose "opinions" are (term, polarity) pairs. `hidden` lists topic ids."""
    reviews, mentions = [], []
    for index, row in enumerate(rows):
        review = {"review_id": str(index), "restaurant_id": row["restaurant"], "language": "en"} | row
        text = row.get("text", f"😀 Visit {index} to {row['restaurant']}:")
        for term, polarity in review.pop("opinions"):
            span = {"start": len(text) + 1, "end": len(text) + 1 + len(term)} if term else {}
            text += f" {term or 'it'} was {polarity}"
            topic_id = _TOPIC_ID_BY_TERM[term]
            topic = {"topic_id": topic_id, "topic": topics[topic_id].name}
            category = polarity and ("SERVICE" if term == "service" else "FOOD")
            opinion = {"term": term, "lemma": term, "polarity": polarity, "category": category}
            mentions.append(review | span | topic | opinion | {"sentence_start": 0, "sentence_end": len(text)})
        reviews.append(review | {"text": text})
    return Analysis(
        pl.DataFrame(reviews, schema=REVIEW_SCHEMA),
        pl.DataFrame(mentions, schema=MENTION_SCHEMA),
        create_rejects_table(list(rejects)),
        ModelCard(_MODEL_METADATA, list(topics), list(hidden)),
    )


def simulate_analysis(review_counts, seed, effect=""):
    """Simulate one restaurant for each of `review_counts`. All have the same distribution, apart from `effect`.

    `effect`, a key of `LOG_ODDS_BY_EFFECT`, applies to every tenth restaurant; a "change" starts after one year.
    Each review has a random bias that shifts all of its opinions. Topics differ in frequency and praise share.
    """
    rng = np.random.default_rng(seed)
    restaurant_ids = np.repeat(np.arange(len(review_counts)), review_counts)
    review_count = restaurant_ids.size
    days = rng.integers(_SIMULATED_DAY_COUNT, size=review_count)
    review_biases = rng.normal(size=review_count)
    topic_probabilities = 0.5 / np.arange(1, _SIMULATED_TOPIC_COUNT + 1) ** 0.7
    review_ids, topic_ids = np.nonzero(rng.random((review_count, _SIMULATED_TOPIC_COUNT)) < topic_probabilities)
    topic_log_odds = np.r_[0.8, rng.uniform(-1, 3, _SIMULATED_TOPIC_COUNT - 1)]
    log_odds = topic_log_odds[topic_ids] + review_biases[review_ids]
    if effect:
        is_affected = (restaurant_ids[review_ids] % _AFFECTED_RESTAURANT_STRIDE == 0) & (topic_ids == 0)
        if effect == "change":
            is_affected &= days[review_ids] >= _SIMULATED_DAY_COUNT // 2
        log_odds += LOG_ODDS_BY_EFFECT[effect] * is_affected
    polarities = np.where(rng.logistic(size=log_odds.size) < log_odds, "positive", "negative")

    dates = np.datetime64("2024-01-01") + days
    reviews = {"review_id": np.arange(review_count), "restaurant_id": restaurant_ids, "date": dates}
    mentions = {"review_id": review_ids, "topic_id": topic_ids, "topic": topic_ids, "polarity": polarities}
    return Analysis(
        _create_table(reviews, REVIEW_SCHEMA),
        _create_table(mentions, MENTION_SCHEMA),
        create_rejects_table([]),
        ModelCard(_MODEL_METADATA, [], []),
    )


def compute_flag_rate(analysis):
    """Return the share of the restaurants in `analysis` that have a strength, a weakness or a change."""
    flagged_ids = {*analysis.summary.drop_nulls("standing")["restaurant_id"], *analysis.changes["restaurant_id"]}
    return len(flagged_ids) / analysis.restaurants.height


def compute_detection_rate(analysis, effect):
    """Return the share of the restaurants with the simulated `effect` that are flagged for it in `analysis`."""
    flags = analysis.changes.filter(change="worse") if effect == "change" else analysis.summary.filter(standing=effect)
    is_affected = pl.col("restaurant_id").cast(int) % _AFFECTED_RESTAURANT_STRIDE == 0
    return flags.filter(is_affected, topic_id=0).height / analysis.restaurants.filter(is_affected).height


def unpack_page_data(page):
    """Return the JSON text that is embedded in the HTML file `page`."""
    encoded_data = re.search(r'id="data"[^>]*>([^<]*)', page.read_text("utf-8"))[1]
    return gzip.decompress(base64.b64decode(encoded_data)).decode()


def read_page_table(page, name):
    """Return the table `name` that is embedded in the HTML file `page`."""
    return pl.DataFrame(json.loads(unpack_page_data(page))[name])


def _create_table(columns, schema):
    """Return a table of `schema` with the given `columns`. The other columns are null."""
    table = pl.DataFrame(columns).cast({name: schema[name] for name in columns})
    return pl.concat([schema.to_frame(), table], how="diagonal")
