"""Inputs that exceed the documented limits."""

import gzip
import subprocess
import sys
import zipfile

import polars as pl
import pytest

from aihe.errors import AiheError
from aihe.ingest.io import MAX_FILE_BYTES, MEGABYTE
from tests.helpers.review_files import read_column, read_sources, write_fixture, write_workbook

SHEET_FILE = "xl/worksheets/sheet1.xml"
# The limit is relative to the memory that the imports have reserved, so that it does not depend on the core count.
MEMORY_LIMITED_SCRIPT = """import re, resource, sys, openpyxl, polars
from aihe.errors import AiheError
from aihe.ingest.columns import ColumnNames
from aihe.ingest.reviews import read_reviews
read_reviews([polars.DataFrame({"text": ["Good"]})], ColumnNames())
reserved_bytes = int(re.search(r"VmData:\\s*(\\d+)", open("/proc/self/status").read())[1]) * 1024
resource.setrlimit(resource.RLIMIT_DATA, (reserved_bytes + 400 * 2**20,) * 2)
for path in sys.argv[1:]:
    try:
        read_reviews([path], ColumnNames())
    except AiheError as error:
        print(error)"""


def write_edited_workbook(path, edit_xml):
    """Write a workbook with one review to `path`, with `edit_xml` applied to the bytes of its sheet."""
    with zipfile.ZipFile(write_workbook(path, Data=[["text"], ["Good"]])) as archive:
        members = {name: archive.read(name) for name in archive.namelist()}
    members[SHEET_FILE] = edit_xml(members[SHEET_FILE])
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return path


def add_entity_expansion(xml):
    entities = b"".join(b'<!ENTITY e%d "%s">' % (level + 1, b"&e%d;" % level * 10) for level in range(9))
    doctype = b'<!DOCTYPE worksheet [<!ENTITY e0 "Good">' + entities + b"]>"
    return xml.replace(b"<worksheet", doctype + b"<worksheet").replace(b"Good", b"&e9;")


@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
def test_oversized_files_raise_within_a_memory_limit(tmp_path):
    with (tmp_path / "huge.csv").open("wb") as file:
        file.truncate(MAX_FILE_BYTES + 1)
    pl.select(text=pl.repeat("x" * 50_000, 20_000, dtype=pl.Categorical)).write_parquet(tmp_path / "a.parquet")
    expected_errors = {
        tmp_path / "huge.csv": "limit of 4,096 MB",
        write_fixture(tmp_path, gzip.compress(b"text\n" * MEGABYTE) * 400, "a.csv.gz"): "limit of 100 times",
        write_edited_workbook(tmp_path / "a.xlsx", lambda xml: xml + b" " * 70 * MEGABYTE): "limit of 100 times",
        write_edited_workbook(tmp_path / "b.xlsx", add_entity_expansion): "XML entities",
        tmp_path / "a.parquet": "limit of 100 times",
        write_fixture(tmp_path, b"x" * 33 * MEGABYTE, "a.txt"): "line 1 is longer than the limit",
        write_fixture(tmp_path, "[" * 100_000, "a.json"): "limit of 32 levels",
        write_fixture(tmp_path, '{"a":' * 40 + "1" + "}" * 40, "a.jsonl"): "limit of 32 levels",
    }
    output = subprocess.check_output([sys.executable, "-c", MEMORY_LIMITED_SCRIPT, *expected_errors], text=True)
    for line, (path, message) in zip(output.splitlines(), expected_errors.items(), strict=True):
        assert line.startswith(str(path)) and message in line


def test_sparse_sheet_is_not_expanded(tmp_path):
    last_row = b'<row r="90000"><c r="XFD90000"><v>1</v></c></row></sheetData>'
    path = write_edited_workbook(tmp_path / "a.xlsx", lambda xml: xml.replace(b"</sheetData>", last_row))
    assert read_column(path) == ["Good"]


@pytest.mark.parametrize("extension", ["csv", "json", "ndjson", "parquet"])
def test_too_many_rows_raise(tmp_path, monkeypatch, extension):
    monkeypatch.setattr("aihe.ingest.io.MAX_ROWS", 2)
    path = tmp_path / f"a.{extension}"
    getattr(pl.DataFrame({"text": list("abc")}), f"write_{extension}")(path)
    with pytest.raises(AiheError, match="limit of 2 rows"):
        read_sources(path)


def test_overlong_review_is_rejected():
    reviews, rejects = read_sources(pl.DataFrame({"text": ["ä" * 100_000, "a" * 100_001]}))
    assert reviews.height == 1
    assert [reject.place for reject in rejects] == ["row 2"]
