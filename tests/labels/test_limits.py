"""Label files that are malformed or exceed the documented limits."""

import gzip
import json
import zipfile
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from aihe.errors import AiheError
from aihe.ingest.io import MAX_REVIEW_CHARACTERS
from aihe.labels.documents import MAX_FILE_TOKENS, MAX_LABELS_PER_TEXT, MAX_RECORDS
from aihe.labels.reader import read_labels
from tests.helpers.files import write_jsonl
from tests.helpers.label_files import (
    create_doccano_entity_records,
    create_doccano_records,
    create_label_studio_rows,
    create_label_studio_tasks,
)

VALID_RECORD = {"text": "Good soup", "language": "en", "opinions": [{"term": "soup", "start": 5, "end": 9}]}
VALID_JSON = json.dumps(VALID_RECORD)
INVALID_FILES = {
    "deep.json": ("[" * 100_000, "limit of 32 levels"),
    "wide.json": ("[" + "[]," * (MAX_FILE_TOKENS // 2) + "[]]", "more than 10,000,000"),
    "many.json": (json.dumps([0] * (MAX_RECORDS + 1)), "more than 200,000 records"),
    "truncated.json": (json.dumps(create_label_studio_tasks(), indent=1)[:400], r"line \d+: not valid JSON"),
    "fenced.json": (f"```json\n[{VALID_JSON}]\n```", "line 1: not valid JSON"),
    "commas.json": (f"{VALID_JSON},\n{VALID_JSON},\n", "line 1: not valid JSON"),
    "truncated.zip": ("PK\3\4", "damaged"),
    "truncated.csv": ('annotation_id,text\n1,"Good soup', "line 2: the table is malformed"),
    "reviews.txt": ("The soup was good.\nThe bread was not.\n", "is not SemEval XML"),
    "labels.xlsx": ("PK\3\4", "is not SemEval XML"),
    "blank.conll": ("\n \n", "is not SemEval XML|empty"),
    "untagged.conll": ("Good O\nsoup O\n", "no usable labels"),
}


@pytest.mark.parametrize("name", INVALID_FILES)
def test_a_file_is_refused_with_its_cause(tmp_path, name):
    content, message = INVALID_FILES[name]
    (tmp_path / name).write_text(content)
    with pytest.raises(AiheError, match=f"{name}.*({message})"):
        read_labels(tmp_path / name)


def test_the_size_limit_applies_to_the_uncompressed_size(tmp_path, monkeypatch):
    monkeypatch.setattr("aihe.labels.documents.MAX_FILE_BYTES", 10**6)
    content = json.dumps(VALID_RECORD).ljust(2 * 10**6)
    (tmp_path / "a.jsonl.gz").write_bytes(gzip.compress(content.encode()))
    with zipfile.ZipFile(tmp_path / "a.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("all.jsonl", content)
    for name in ("a.jsonl.gz", "a.zip"):
        with pytest.raises(AiheError, match="more than 1 MB"):
            read_labels(tmp_path / name)


def test_a_record_that_exceeds_a_limit_is_rejected(tmp_path):
    longest = VALID_RECORD | {"text": "Good soup".ljust(MAX_REVIEW_CHARACTERS)}
    rows = [
        longest,
        longest | {"text": longest["text"] + "!"},
        VALID_RECORD | {"opinions": VALID_RECORD["opinions"] * (MAX_LABELS_PER_TEXT + 1)},
        VALID_RECORD | {"extra": json.loads("[" * 32 + "]" * 32)},
    ]
    sentences, rejects = read_labels(write_jsonl(tmp_path / "a.jsonl", rows))
    assert [sentence.text for sentence in sentences] == [longest["text"]]
    assert sorted(reject.place for reject in rejects) == ["line 2", "line 3", "line 4"]


def test_too_many_categories_are_refused(tmp_path):
    rows = [VALID_RECORD | {"opinions": [{"term": "soup", "category": f"soup {index}"}]} for index in range(501)]
    with pytest.raises(AiheError, match="more than 500 categories"):
        read_labels(write_jsonl(tmp_path / "a.jsonl", rows))


def list_json_positions(value):
    """Yield a (container, key) pair for every value that is nested in `value`."""
    if isinstance(value, list | dict):
        for key in range(len(value)) if isinstance(value, list) else value:
            yield value, key
            yield from list_json_positions(value[key])


EDGE_VALUES = [
    None,
    True,
    -1,
    10**400,
    1.5,
    float("nan"),
    float("inf"),
    "",
    "\ud83d",
    [],
    [[]],
    [None],
    {},
    {"start": {}},
]


EXPORTS = [
    [VALID_RECORD],
    create_label_studio_tasks(),
    create_label_studio_rows(),
    create_doccano_records(),
    create_doccano_entity_records(),
]


@given(st.sampled_from(EXPORTS), st.data())
def test_any_value_at_any_position_gives_valid_spans_or_an_error(tmp_path_factory, export, data):
    records = json.loads(json.dumps(export))
    positions = st.sampled_from(list(list_json_positions(records)))
    for container, key in data.draw(st.lists(positions, min_size=1, max_size=3)):
        container[key] = data.draw(st.sampled_from(EDGE_VALUES))
    sentences = []
    with suppress(AiheError):
        sentences, _ = read_labels(write_jsonl(tmp_path_factory.getbasetemp() / "mutated.jsonl", records))
    assert all(0 <= start < end <= len(sentence.text) for sentence in sentences for start, end in sentence.spans)
