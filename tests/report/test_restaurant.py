"""`aihe report`."""

import pytest

from aihe.records import Topic
from tests.helpers.reports import (
    TOPICS,
    create_analysis,
    create_opinion_rows,
    create_town_rows,
    read_page_table,
    unpack_page_data,
)


@pytest.fixture(scope="module")
def result_directory(tmp_path_factory):
    """A result with a chain of two branches, and a topic that is named after a restaurant."""
    rows = create_town_rows()
    rows += create_opinion_rows(2, "Chain", "food", "positive", restaurant_id="north")
    rows += create_opinion_rows(1, "Chain", "food", "positive", restaurant_id="south")
    topics = [TOPICS[0], Topic(1, "service / borealis", {"fi": "borealis"}), *TOPICS[2:]]
    directory = tmp_path_factory.mktemp("result")
    create_analysis(rows, topics).save(directory)
    return directory


def test_the_page_has_the_same_numbers_and_no_other_restaurants(run_cli, result_directory, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    page, full_page = tmp_path / "café-AURORA.html", result_directory / "report.html"
    assert run_cli("report", result_directory, "--restaurant", " café  AURORA") == f"Report: {page}\n"
    summary = read_page_table(page, "summary")
    expected = read_page_table(full_page, "summary").filter(restaurant_index=summary["restaurant_index"][0])
    assert summary.rows() == expected.rows() and summary["ranked"].max() == 6
    assert read_page_table(page, "quotes").height == 112
    for name in ("borealis", "cirrus", "chain", "north"):
        assert name in unpack_page_data(full_page).lower() and name not in unpack_page_data(page).lower()


def test_a_branch_is_selected_by_its_id(run_cli, result_directory, tmp_path):
    arguments = ["report", result_directory, "--out", tmp_path / "page.html", "--restaurant"]
    assert "id to --restaurant: north (2 reviews); south (1 review)" in run_cli(*arguments, "Chain", fails=True)
    run_cli(*arguments, "south")
    assert read_page_table(tmp_path / "page.html", "restaurants")["restaurant_id"].to_list() == ["south"]


@pytest.mark.parametrize("name", ["aurora", "Cafe Arora"])
def test_a_similar_name_is_suggested(run_cli, result_directory, name):
    assert "Did you mean 'Café Aurora'?" in run_cli("report", result_directory, "--restaurant", name, fails=True)


def test_only_pages_from_the_same_command_are_overwritten(run_cli, result_directory, tmp_path):
    arguments = ["report", result_directory, "--restaurant", "Dune", "--out"]
    page = tmp_path / "page.html"
    for _ in range(2):
        run_cli(*arguments, page)
    page.write_text("user content")
    for target in (page, result_directory / "report.html"):
        assert "is not a page from" in run_cli(*arguments, target, fails=True)
    assert page.read_text() == "user content"
    assert "is a directory" in run_cli(*arguments, tmp_path, fails=True)


def test_an_unusable_result_is_reported(run_cli, tmp_path):
    arguments = ["report", tmp_path, "--restaurant", "A"]
    assert "is not the result" in run_cli(*arguments, fails=True)
    create_analysis(create_opinion_rows(1, None, "pizza", "positive")).save(tmp_path)
    assert "--restaurant-column" in run_cli(*arguments, fails=True)
    (tmp_path / "mentions.parquet").write_text("truncated")
    assert "is damaged" in run_cli(*arguments, fails=True)
