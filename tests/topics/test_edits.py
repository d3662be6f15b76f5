"""Renaming, merging and hiding topics with topics.toml."""

from dataclasses import replace

import polars as pl
import pytest

from aihe.errors import AiheError
from aihe.topics.assignment import Topics
from aihe.topics.clustering import fit_topics
from aihe.topics.edits import Edits, read_edits
from tests.helpers.reports import create_analysis, create_town_rows, unpack_page_data
from tests.helpers.topics import (
    PIZZA,
    STAFF,
    SUSHI,
    THEMES,
    WINE,
    create_theme_mentions,
    embed_randomly,
    get_topic_id,
)


def test_edits_rename_and_merge_and_survive_retraining(tmp_path):
    original = fit_topics(create_theme_mentions(*THEMES), embed_randomly, 4, seed=0)
    original.save(tmp_path)
    target_id, merged_id, hidden_id = (get_topic_id(original, theme) for theme in (PIZZA, SUSHI, WINE))
    lines = ["[names]", f'{target_id} = {{ en = "Mains", fi = "Pääruoat" }}', "[merge]", f"{target_id} = [{merged_id}]"]
    lines += ["[hide]", f"topics = [{hidden_id}]"]
    (tmp_path / "topics.toml").write_text("\r\n".join(lines), encoding="utf-8-sig")
    edited = Topics.load(tmp_path)
    retrained = fit_topics(create_theme_mentions(*THEMES, STAFF, SUSHI), embed_randomly, 0, 1, previous=edited)
    for topics in (edited, retrained):
        assigned = topics.assign(create_theme_mentions(PIZZA, SUSHI), embed_randomly)
        assert assigned.select("topic_id", "topic").unique().rows() == [(target_id, "Mains")]
        assert topics.topics[merged_id].names["fi"] == "Pääruoat"
        assert topics.edits.hidden == {get_topic_id(topics, WINE)}


@pytest.mark.parametrize("names", [{}, {99: "Mains"}])
def test_merge_applies_when_its_target_no_longer_exists(names):
    original = fit_topics(create_theme_mentions(*THEMES), embed_randomly, 4, seed=0)
    topics = replace(original, edits=Edits(names, {0: 99, 1: 99}, frozenset({99})))
    assert [topic.id for topic in topics.topics] == [99, 99, 2, 3]
    assigned = topics.assign(create_theme_mentions(*THEMES), embed_randomly)
    assigned = assigned.filter(pl.col("topic_id").is_in(topics.edits.hidden))
    assert assigned["topic"].unique().to_list() == [names.get(99, original.topics[0].name)]


def test_hidden_topic_appears_only_in_the_mentions(tmp_path):
    create_analysis(create_town_rows(), hidden=[1]).save(tmp_path)
    assert 1 in pl.read_parquet(tmp_path / "mentions.parquet")["topic_id"]
    assert "service" not in (tmp_path / "summary.csv").read_text("utf-8") + unpack_page_data(tmp_path / "report.html")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("[names]\n3 = Pizza", "line 2"),
        ('3 = "Pizza"', "outside"),
        ("hide = [3]", r"Under \[hide\], write topics"),
        ('[names]\npizza = "3"', "not a topic id"),
        ('[names]\n3 = " "', "not a topic id"),
        ('[names]\n3 = { English = "Pizza" }', "not a topic id"),
        ("[merge]\n3 = 4", "list of ids"),
        ("[merge]\n3 = [4]\n4 = [5]", "join the two lines"),
        ("[merge]\n3 = [5]\n4 = [5]", "join the two lines"),
        ("[merge]\n3 = [4]\n[hide]\ntopics = [4]", "4 is merged into 3"),
        ('[hide]\ntopics = ["pizza"]', "list of topic ids"),
        ("[hide]\n3 = true", "list of topic ids"),
    ],
)
def test_invalid_file_raises_a_specific_error(tmp_path, text, message):
    path = tmp_path / "topics.toml"
    path.write_text(text)
    with pytest.raises(AiheError, match=message):
        read_edits(path)
