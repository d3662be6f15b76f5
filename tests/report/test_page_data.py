"""The data that is embedded in report.html."""

import json
from dataclasses import replace

import polars as pl

from aihe.ingest.columns import ColumnNames
from aihe.ingest.reviews import read_reviews
from aihe.records import Reject, create_rejects_table
from aihe.report.aggregation import SUMMARY_KEY
from tests.helpers.reports import (
    create_analysis,
    create_opinion_rows,
    create_town_rows,
    read_page_table,
    unpack_page_data,
)


def test_quote_sampling_retains_one_quote_per_count(tmp_path, monkeypatch):
    monkeypatch.setattr("aihe.report.page_data._MAX_QUOTE_BYTES", 0)
    analysis = create_analysis(create_town_rows())
    analysis.save(tmp_path)
    quotes = read_page_table(tmp_path / "report.html", "quotes")
    summary = read_page_table(tmp_path / "report.html", "summary")
    assert quotes.height < analysis.mentions.height / 4
    assert summary["reviews"].sum() == analysis.reviews.height
    for polarity in ("positive", "negative"):
        nonzero_counts = summary.filter(pl.col(polarity) > 0)
        assert nonzero_counts.join(quotes.filter(polarity=polarity), on=SUMMARY_KEY, how="anti").is_empty()


def test_a_long_sentence_is_truncated_around_its_term(tmp_path):
    create_analysis(create_opinion_rows(1, "A", "pizza", "positive", text="Ääh 😀 " * 200)).save(tmp_path)
    quotes = read_page_table(tmp_path / "report.html", "quotes")
    [(before, term, after)] = quotes.select("before", "term", "after").rows()
    assert (before[0], before[-7:], term, after) == ("…", "Ääh 😀  ", "pizza", " was positive")
    assert len(before) < 120


def test_only_dropped_reviews_count_as_skipped(tmp_path):
    path = tmp_path / "reviews.csv"
    path.write_text("text,rating,date\nGood,5,never\nShort,4\n,3,2024-01-01\n")
    reviews, rejects = read_reviews([path], ColumnNames())
    assert (reviews.height, len(rejects)) == (2, 3)
    label_rejects = create_rejects_table([Reject("labels.jsonl", "line 1", "record that is not a JSON object", "")])
    analysis = replace(create_analysis(create_town_rows(), rejects=rejects), label_rejects=label_rejects)
    analysis.save(tmp_path / "result")
    page_data = json.loads(unpack_page_data(tmp_path / "result/report.html"))
    assert (page_data["skipped_row_count"], sum(page_data["rejects"]["count"])) == (1, 3)
    assert pl.read_parquet(tmp_path / "result/rejects.parquet").height == 4
