"""Reading each file format, and combining several sources."""

import gzip
import json
from datetime import date

import pandas as pd
import polars as pl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from aihe.errors import AiheError
from tests.helpers.files import write_jsonl
from tests.helpers.review_files import format_csv, read_column, read_sources, write_fixture, write_workbook

ROWS = [
    {"id": 7, "restaurant": "Kulma", "date": "2025-03-14", "rating": 4.5, "text": ' Hyvä, "iso"\r\npizza '},
    {"id": 8, "restaurant": "Kulma", "date": None, "rating": None, "text": "NA"},
]
EXPECTED_REVIEWS = [
    ("7", "Kulma", "Kulma", date(2025, 3, 14), 4.5, ROWS[0]["text"]),
    ("8", "Kulma", "Kulma", None, None, "NA"),
]


def test_all_formats_yield_the_same_reviews(tmp_path):
    jsonl_path = write_jsonl(tmp_path / "a.jsonl", ROWS)
    pl.DataFrame(ROWS).write_parquet(tmp_path / "a.parquet")
    # Excel has typed dates, and escapes carriage returns.
    excel_row = ROWS[0] | {"date": date(2025, 3, 14), "text": ROWS[0]["text"].replace("\r", "_x000D_")}
    sheet_rows = [[None, *row.values()] for row in (excel_row, ROWS[1])]
    sources = [
        jsonl_path,
        write_fixture(tmp_path, gzip.compress(jsonl_path.read_bytes()), "a.JSONL.gz"),
        write_fixture(tmp_path, format_csv(ROWS)),
        write_fixture(tmp_path, format_csv(ROWS, "\t"), "a.tsv"),
        write_fixture(
            tmp_path,
            "\ufeffExport, March\n\n" + format_csv(ROWS, ";").replace("text", " Text ") + ";;;;\n",
            "excel.csv",
        ),
        write_fixture(tmp_path, format_csv(ROWS, "\t").encode("utf-16"), "unicode text.txt"),
        write_fixture(tmp_path, json.dumps(ROWS, indent=1), "a.json"),
        write_fixture(tmp_path, json.dumps({"status": "ok", "data": ROWS}), "wrapped.json"),
        write_fixture(tmp_path, json.dumps({f"r{row['id']}": row for row in ROWS}), "keyed.json"),
        write_fixture(tmp_path, pd.DataFrame(ROWS).to_json(), "pandas.json"),
        write_fixture(tmp_path, jsonl_path.read_bytes(), "lines.json"),
        write_fixture(tmp_path, json.dumps(ROWS), "list.jsonl"),
        write_workbook(tmp_path / "a.xlsx", Notes=[["Ask me"]], Data=[["Title"], [], [None, *ROWS[0]], *sheet_rows]),
        tmp_path / "a.parquet",
        write_fixture(tmp_path, gzip.compress((tmp_path / "a.parquet").read_bytes()), "a.parquet.gz"),
        pl.DataFrame(ROWS),
        pd.DataFrame(ROWS),
        pd.DataFrame(ROWS).convert_dtypes().astype({"date": "datetime64[ns]"}),
    ]
    for source in sources:
        reviews, rejects = read_sources(source)
        assert (reviews.rows(), rejects) == (EXPECTED_REVIEWS, []), source


@settings(max_examples=30)
@given(
    st.lists(st.text(st.characters(codec="utf-8"), min_size=1).map("x{}".format), min_size=1, max_size=5),
    st.sampled_from(",;\t"),
    st.sampled_from(["utf-8", "utf-8-sig", "utf-16"]),
)
def test_any_text_round_trips_through_csv_and_json(tmp_path_factory, texts, delimiter, encoding):
    directory = tmp_path_factory.getbasetemp()
    rows = [{"rating": 1, "text": text} for text in texts]
    document = json.dumps([{"name": "Kulma", "reviews": rows}], ensure_ascii=False)
    for path in (
        write_fixture(directory, format_csv(rows, delimiter).encode(encoding)),
        write_fixture(directory, document.encode(encoding), "a.json"),
        write_jsonl(directory / "reviews.jsonl", rows),
    ):
        assert read_column(path) == texts


def test_all_sheets_with_reviews_are_read(tmp_path):
    path = write_workbook(
        tmp_path / "a.xlsx", May=[["text", "stars"], ["Good", 4], ["Total", 4]], June=[["Teksti"], ["Hyvä"]]
    )
    reviews, _ = read_sources(path)
    assert reviews["review_id", "text"].rows() == [("a.xlsx[May]:2", "Good"), ("a.xlsx[June]:2", "Hyvä")]


def test_sources_with_the_same_name_are_numbered():
    frame = pl.DataFrame({"text": ["Good"], "restaurant": [["Kulma"]]})
    reviews, rejects = read_sources(frame, frame.lazy(), frame)
    assert reviews["review_id", "restaurant"].rows() == [("frame:1", None), ("frame(2):1", None)]
    assert len(rejects) == 2


def test_truncated_json_line_is_rejected_and_lone_surrogate_replaced(tmp_path):
    reviews, rejects = read_sources(write_fixture(tmp_path, '{"text": "cut \\ud83d"}\n{"text": "a"}\n{"te', "a.jsonl"))
    assert reviews["text"].to_list() == ["cut \ufffd", "a"]
    assert rejects[0].place == "line 3"


def test_rejects_do_not_contain_reviewer_names():
    _, rejects = read_sources(pl.DataFrame({"text": "Good", "date": ["by REVIEWER"], "rating": ["REVIEWER"]}))
    assert [reject.detail for reject in rejects] == ["xx xxxxxxxx", "xxxxxxxx"]


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.csv", "", "is empty"),
        ("a.csv", "\n\n", "is empty"),
        ("a.csv", "id,text\n", "contains no reviews"),
        ("a.csv", "who;what\na;b\n", "no text column. Its columns are 'who', 'what'.*--text-column"),
        ("a.csv", "kind,words\nreview,Good\nreview,Bad\n", "no text column"),
        ("a.csv", "text,Text\na,b\n", "2 columns named"),
        ("a.csv", 'id,text\n1,ok\n2,"never closed\n3,lost\n', "line 3: a quoted cell"),
        ("a.csv", "text\nhyvä\n".encode() + "hyvä\n".encode("cp1252"), "not UTF-8, UTF-16 or Windows-1252"),
        ("a.csv", "text\nОчень вкусно\n".encode("cp1251"), "Save it as UTF-8"),
        ("a.csv", "REVIEWER-1,5,Good\nREVIEWER-2,4,Bad\n", r"has no header row with a text column\. Name"),
        ("a.csv", "Exported by,REVIEWER-1\nwho,what,when\na,b,c\n", r"columns are 'who', 'what', 'when'\."),
        ("a.txt", "REVIEWER-1\tGood soup.\nREVIEWER-2\tBad soup.\n", "no header row"),
        ("a.json", '[{"text": "a"},\n{"text": b}]', "line 2: not valid JSON"),
        ("a.json", '[{"text": "a"},', "ends in the middle"),
        ("a.json", '{"data": [{"words": "Good"}]}', "columns are 'words'.*--text-column"),
        ("a.json", "[]", "contains no reviews"),
        ("a.xlsx", "text\n", "not a valid .xlsx workbook"),
        ("a.jsonl", "text\nGood\n", "not JSON objects"),
        ("a.jsonl.gz", gzip.compress(b'{"text": "a"}\n' * 99)[:-9], "not a valid gzip file"),
        ("a.parquet", "text\n", "not a valid Parquet file"),
        ("a.docx", "text\n", "reviews are read from"),
    ],
)
def test_invalid_file_raises_an_error_that_names_it(tmp_path, name, content, message):
    with pytest.raises(AiheError, match=f"{name}.*{message}"):
        read_sources(write_fixture(tmp_path, content, name))
