"""Fitting topics with the glossary clusterer, and refitting them from a previous model."""

from collections import Counter
from dataclasses import replace

import polars as pl
import pytest

from aihe.topics.assignment import Topics
from aihe.topics.clustering import fit_topics
from aihe.topics.edits import Edits
from aihe.topics.history import compare_topics
from tests.helpers.topics import (
    PIZZA,
    STAFF,
    SUSHI,
    THEMES,
    WINE,
    create_mentions,
    create_theme_mentions,
    embed_randomly,
    get_topic_id,
)


def test_each_theme_is_one_topic_across_translations_and_inflections():
    topics = fit_topics(create_theme_mentions(*THEMES), embed_randomly, 29, seed=0)
    topic_ids = [set(topics.assign(create_theme_mentions(theme), embed_randomly)["topic_id"]) for theme in THEMES]
    assert sorted(map(list, topic_ids)) == [[0], [1], [2], [3]]
    assert [topics.topics[0].name, *map(topics.topics[0].names.get, ("fi", "ru"))] == ["pizza", "pizza", "пицца"]
    for language in ("en", "fi"):
        assert len({topic.names[language] for topic in topics.topics}) == 4


def test_saved_topics_assign_an_unseen_term(tmp_path):
    fit_topics(create_theme_mentions(*THEMES), embed_randomly, 4, seed=0).save(tmp_path)
    mentions = create_mentions([("de", "Weißwein"), ("en", "wine")])
    unseen, seen = Topics.load(tmp_path).assign(mentions, embed_randomly)["topic"]
    assert unseen == seen == "wine"


def test_fitting_encodes_each_unlisted_term_once():
    call_counts = Counter()

    def embed_and_count(lemmas, languages):
        call_counts.update(lemmas)
        return embed_randomly(lemmas, languages)

    fit_topics(create_mentions([("en", "zorblax"), ("en", "zorblax"), ("en", "pizza")]), embed_and_count, 2, seed=0)
    assert call_counts["zorblax"] == 1


@pytest.mark.parametrize("topic_count", [2, 29])
def test_price_is_a_separate_topic_and_every_opinion_has_a_topic(topic_count):
    rows = [
        ("en", None, "RESTAURANT", "PRICES"),
        ("fi", None, "DRINKS", "PRICES"),
        ("en", "pizza", "FOOD", "PRICES"),
        ("fi", "hinnat", "RESTAURANT", "GENERAL"),
        ("en", "service", "SERVICE", "GENERAL"),
        ("fi", None, "SERVICE", "GENERAL"),
        ("en", None, "HOTEL_ROOMS", None),
        ("en", None, None, None),
        *[("en", term, "FOOD", "QUALITY") for term in ("pizza", "wine", "sushi") for _ in range(500)],
    ]
    labels = pl.DataFrame([row[2:] for row in rows], ["category", "attribute"], orient="row")
    opinions = create_mentions(row[:2] for row in rows).hstack(labels)
    for training_opinions in (opinions, opinions.drop_nulls("term"), opinions.slice(4)):
        assigned = fit_topics(training_opinions, embed_randomly, topic_count, seed=0).assign(opinions, embed_randomly)
        assert assigned.drop("topic_id", "topic").equals(opinions) and not assigned["topic_id"].has_nulls()
        assert (assigned["topic"] == "price").arg_true().to_list() == [0, 1, 2, 3]
        assert assigned["topic_id"][4] == assigned["topic_id"][5]


def test_price_topic_is_not_renamed_by_a_frequent_term_of_its_kind():
    terms = create_mentions([("en", "happy hour")] * 12 + [("en", "pizza")] * 20)
    opinions = terms.with_columns(category=pl.lit("FOOD"), attribute=pl.Series(["QUALITY"] * 14 + ["PRICES"] * 18))
    assert [topic.name for topic in fit_topics(opinions, embed_randomly, 2, seed=0).topics] == ["price", "pizza"]


def test_topics_do_not_depend_on_the_row_order():
    terms = create_mentions(("en", f"thing{number % 70}") for number in range(100))
    first, second = (fit_topics(rows, embed_randomly, 9, seed=4) for rows in (terms, terms.reverse()))
    assert first.terms.equals(second.terms) and first.topics == second.topics


def test_topics_keep_their_ids_in_a_new_vector_space_and_an_id_is_never_reused():
    first = fit_topics(create_theme_mentions(PIZZA, SUSHI, WINE), embed_randomly, 3, seed=0)
    new_mentions = create_theme_mentions(WINE, WINE, WINE, SUSHI, SUSHI, STAFF)
    second = fit_topics(new_mentions, lambda *terms: embed_randomly(*terms)[:, ::-1], 0, seed=1, previous=first)
    pizza_id, sushi_id, wine_id = (get_topic_id(first, theme) for theme in (PIZZA, SUSHI, WINE))
    assert [get_topic_id(second, theme) for theme in (SUSHI, WINE, STAFF)] == [sushi_id, wine_id, 3]
    changes = compare_topics(first.named_terms, second.named_terms, same_ids=True)
    assert changes["kept"] == 1
    assert [[topic["id"] for topic in changes[key]] for key in ("new", "vanished")] == [[3], [pizza_id]]
    third = fit_topics(create_theme_mentions(PIZZA, SUSHI, WINE), embed_randomly, 0, seed=0, previous=second)
    assert get_topic_id(third, PIZZA) == 4
    unrelated = fit_topics(new_mentions, embed_randomly, 3, seed=0)
    assert third.history.lineage == first.history.lineage != unrelated.history.lineage


def test_large_new_theme_replaces_a_small_topic_unless_the_user_edited_it():
    small_theme = {"en": ["sushi"]}
    first = fit_topics(create_theme_mentions(PIZZA, WINE, small_theme), embed_randomly, 3, seed=0)
    new_mentions = create_theme_mentions(*[PIZZA, WINE, STAFF] * 30, small_theme)
    assert [topic.id for topic in fit_topics(new_mentions, embed_randomly, 0, 0, first).topics] == [0, 1, 3]
    edits = Edits({0: "A", 1: "B", 2: "Raw fish"})
    edited = fit_topics(new_mentions, embed_randomly, 0, seed=0, previous=replace(first, edits=edits))
    assert edited.assign(create_theme_mentions(SUSHI), embed_randomly)["topic"].unique().to_list() == ["Raw fish"]


def test_topic_count_can_increase_and_decrease():
    mentions = create_theme_mentions(*THEMES)
    first = fit_topics(mentions, embed_randomly, 3, seed=0)
    assert [topic.id for topic in fit_topics(mentions, embed_randomly, 4, 0, first).topics] == [0, 1, 2, 3]
    remaining_ids = {topic.id for topic in fit_topics(mentions, embed_randomly, 2, 0, first).topics}
    assert len(remaining_ids) == 2 and remaining_ids < {0, 1, 2}


@pytest.mark.parametrize(("term_count", "expected"), [(0, 0), (1, 1), (12, 4), (200, 29)])
def test_topic_count_is_limited_by_the_distinct_terms(term_count, expected):
    table = create_mentions(("en", f"thing{number}") for number in range(term_count))
    topics = fit_topics(table, embed_randomly, 29, seed=0)
    assert len(topics.topics) == topics.assign(table, embed_randomly)["topic_id"].n_unique() == expected
