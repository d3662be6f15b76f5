"""summary.csv and summary.xlsx."""

import csv
from datetime import datetime

import openpyxl
import polars as pl

from aihe.report.spreadsheets import write_csv
from aihe.report.tables import PUBLIC_TABLE_NAMES
from tests.helpers.reports import create_analysis, create_opinion_rows, create_town_rows


def test_spreadsheets_match_the_tables_and_contain_no_formulas_or_links(tmp_path):
    names = ["=cmd|' /C calc'!A0", "{=1+1}", "https://example.org", "<r>&</r>", "007"]
    review_rows = create_town_rows()
    for name in names:
        review_rows += create_opinion_rows(1, name, "pizza", "positive")
    analysis = create_analysis(review_rows)
    analysis.save(tmp_path)

    workbook = openpyxl.load_workbook(tmp_path / "summary.xlsx")
    assert tuple(workbook.sheetnames) == PUBLIC_TABLE_NAMES
    for sheet in workbook:
        table = getattr(analysis, sheet.title)
        rows = [tuple(value.date() if isinstance(value, datetime) else value for value in row) for row in sheet.values]
        assert rows == [tuple(table.columns), *table.rows()] and table.height
        assert not any(cell.data_type == "f" or cell.hyperlink for row in sheet for cell in row)

    csv_rows = list(csv.DictReader((tmp_path / "summary.csv").read_text(encoding="utf-8-sig").splitlines()))
    assert [float(row["score"]) for row in csv_rows] == analysis.summary["score"].to_list()
    assert f"'{names[0]}" in {row["restaurant"] for row in csv_rows}


def test_formulas_after_semicolons_and_line_breaks_are_escaped(tmp_path):
    path = tmp_path / "summary.csv"
    write_csv(pl.DataFrame({"name": ["a;=1+1; @b", 'a;"=1', "a;\n-1", "a;b-c"]}), path)
    assert pl.read_csv(path)["name"].to_list() == ["a;'=1+1;' @b", "a;'\"=1", "a;\n'-1", "a;b-c"]
