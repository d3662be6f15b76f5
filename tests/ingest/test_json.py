import json
import math

import pytest

from aihe.errors import AiheError
from aihe.ingest.json import read_json_items, read_json_lines

RECORDS = [{"text": "Hyvä, [ok] " * count} for count in range(1, 12)]


@pytest.fixture
def write_file(tmp_path):
    def write(content):
        (tmp_path / "a.json").write_text(content, encoding="utf-8")
        return tmp_path / "a.json"

    return write


@pytest.fixture(params=[30, 41, 64, 1000])
def small_window(request, monkeypatch):
    monkeypatch.setattr("aihe.ingest.json.MAX_JSON_ITEM_CHARACTERS", request.param)


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        ("[ ]", []),
        ('[{"a": 1}, [2], "b"]', [{"a": 1}, [2], "b"]),
        ('{"a": 1}\r\n{"a": 2}\r\n', [{"a": 1}, {"a": 2}]),
        ('{"a": 1}{"a": 2}[3][4]', [{"a": 1}, {"a": 2}, 3, 4]),
        ("\ufeff[1]\n\ufeff[2]", [1, 2]),
        ('["tab\there\nand a line break"]', ["tab\there\nand a line break"]),
        ('["half \\ud83d"]', ["half \ud83d"]),
        ("[Infinity]", [math.inf]),
    ],
)
def test_files_from_real_tools_are_read(write_file, content, expected):
    assert list(read_json_items(write_file(content))) == expected


def test_nan_from_pandas_is_read(write_file):
    (record,) = read_json_items(write_file('[{"rating": NaN}]'))
    assert math.isnan(record["rating"])


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ('```json\n[{"a": 1}]\n```', "line 1: not valid JSON"),
        ('[{"a": 1}]\n```', "line 2: not valid JSON"),
        ('[\n// March\n{"a": 1}]', "line 2: not valid JSON"),
        ('[\n{"a": 1},\n{"a": 2},]', "line 3: not valid JSON .*trailing comma"),
        ('[\n{"a": 1,}]', "line 2: not valid JSON .*trailing comma"),
        ('{"a": 1}\n{"a": 2},\n', "line 2: not valid JSON"),
        ('[{"a": 1}\n{"a": 2}]', "line 2: not valid JSON .*Expecting ','"),
        ('[{"a": 1},\n,{"a": 2}]', "line 2: not valid JSON"),
        ("[", "ends in the middle"),
        ('[{"a": 1}', "ends in the middle"),
        ('[{"a": 1},', "ends in the middle"),
        pytest.param("[" + "1" * 5000 + "]", "thousands of digits", id="long number"),
        pytest.param("[" * 100_000, "limit of 32 levels", id="too deep"),
    ],
)
def test_invalid_json_is_reported_and_not_repaired(write_file, content, message):
    with pytest.raises(AiheError, match=f"a.json.*{message}"):
        list(read_json_items(write_file(content)))


def test_items_are_independent_of_the_window_size(write_file, small_window):
    assert list(read_json_items(write_file(json.dumps(RECORDS, indent=1)))) == RECORDS
    assert list(read_json_items(write_file(json.dumps({"reviews": RECORDS}, indent=1)))) == [{"reviews": RECORDS}]


def test_line_numbers_are_independent_of_the_window_size(write_file, small_window):
    content = "[\n" + '{"a": 12345},\n' * 200 + "// comment\n" + '{"a": 1},\n' * 200
    with pytest.raises(AiheError, match="line 202: not valid JSON"):
        list(read_json_items(write_file(content)))


@pytest.mark.parametrize(("limit", "value"), [("MAX_JSON_DOCUMENT_BYTES", 100), ("MAX_JSON_DOCUMENT_OBJECTS", 10)])
def test_document_limits_apply_only_to_a_value_larger_than_the_window(write_file, monkeypatch, limit, value):
    monkeypatch.setattr("aihe.ingest.json.MAX_JSON_ITEM_CHARACTERS", 50)
    monkeypatch.setattr(f"aihe.ingest.json.{limit}", value)
    records = [{"text": "Good"}] * 20
    assert list(read_json_items(write_file(json.dumps(records)))) == records
    with pytest.raises(AiheError, match="JSON in one piece"):
        list(read_json_items(write_file(json.dumps({"reviews": records}))))


def test_invalid_json_lines_are_rejected_and_not_repaired(write_file):
    lines = ["```json", '{"a": 1},', '{"a": 1,}', "// comment", "", *['{"a": 2}'] * 4]
    rejects = []
    numbered_records = list(read_json_lines(write_file("\n".join(lines)), rejects))
    assert numbered_records == [(line_number, {"a": 2}) for line_number in (6, 7, 8, 9)]
    assert [reject.place for reject in rejects] == ["line 1", "line 2", "line 3", "line 4"]


def test_mostly_invalid_json_lines_are_refused_with_the_first_invalid_line(write_file):
    with pytest.raises(AiheError, match="2 of 3 lines are not JSON objects, starting at line 2"):
        list(read_json_lines(write_file('{"a": 1}\n{"a": 2},\n{"a": 3},\n'), []))
