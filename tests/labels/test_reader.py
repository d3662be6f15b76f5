"""Format detection: the same labels give the same sentences in every tool's export."""

import gzip
import json
import zipfile

import pytest

from aihe.labels.reader import read_labels
from aihe.labels.splits import read_label_files
from aihe.records import Opinion
from tests.helpers.files import write_jsonl
from tests.helpers.label_files import (
    ANNOTATOR_EMAIL,
    EXPECTED_SENTENCES,
    count_utf16_units,
    create_doccano_entity_records,
    create_doccano_records,
    create_label_studio_rows,
    create_label_studio_tasks,
    summarize_sentences,
    write_json,
    write_label_studio_table,
)

CONLL = """-DOCSTART- -X- O
Wow O|😀😀 O|the O|fish B-FOOD-POS|soup I-FOOD-POS|was O|great O|. O|The O|waiter B-SERVICE-NEG|was O|n't O|. O

We O|went O|there O|on O|a O|Tuesday O|. O

The O|room B-AMBIENCE-NEG|was O|( O|a O|bit O|) O|loud O|! O
""".replace("|", "\n")


def write_doccano_zip(path):
    with zipfile.ZipFile(path, "w") as archive:
        archive.writestr("admin.jsonl", "\n".join(json.dumps(row | {"label": []}) for row in create_doccano_records()))
        archive.writestr(f"{ANNOTATOR_EMAIL}.jsonl", "\n".join(map(json.dumps, create_doccano_records())) + "\nbroken")
        archive.writestr("__MACOSX/._admin.jsonl", b"\0\5\xff")


WRITERS = {
    "a.conll": lambda path: path.write_text(CONLL, encoding="utf-8"),
    "windows.txt": lambda path: path.write_text(CONLL.replace(" ", "\t"), encoding="utf-8-sig", newline="\r\n"),
    "train.gz": lambda path: path.write_bytes(gzip.compress(CONLL.encode())),
    "doccano.jsonl": lambda path: write_jsonl(path, create_doccano_records()),
    "doccano.json": lambda path: write_jsonl(path, create_doccano_entity_records()),
    "doccano.zip": write_doccano_zip,
    "studio.json": lambda path: write_json(path, create_label_studio_tasks()),
    "old-studio.json": lambda path: write_json(path, create_label_studio_tasks(count_utf16_units, "completions")),
    "api.json": lambda path: write_json(path, {"total": 3, "tasks": create_label_studio_tasks()}),
    "min.json": lambda path: write_json(path, create_label_studio_rows()),
    "studio.csv": lambda path: write_label_studio_table(path, ","),
    "studio.tsv": lambda path: write_label_studio_table(path, "\t"),
}


@pytest.mark.parametrize("name", WRITERS)
def test_every_export_gives_the_same_sentences_and_ids(tmp_path, name):
    for file_name in (name, "a.conll"):
        WRITERS[file_name](tmp_path / file_name)
    sentences, rejects = read_labels(tmp_path / name)
    assert summarize_sentences(sentences) == EXPECTED_SENTENCES
    assert sentences == read_labels(tmp_path / "a.conll")[0]
    assert sentences[0].review_id == sentences[1].review_id != sentences[2].review_id
    assert not any(sentence.labels_targetless for sentence in sentences)
    assert "annotator@" not in repr([sentences, rejects])
    assert bool(rejects) == (name == "doccano.zip")


def test_a_review_id_is_independent_of_file_and_position(tmp_path):
    rows = create_doccano_records()
    first, _ = read_labels(write_jsonl(tmp_path / "a.jsonl", rows))
    second, _ = read_labels(write_jsonl(tmp_path / "b.jsonl", [row | {"id": row["id"] + 7} for row in rows[::-1]]))
    assert set(first) == set(second)
    rejects = []
    assert read_label_files([tmp_path / "a.jsonl", tmp_path / "b.jsonl"], rejects) == second
    assert len(rejects) == len(first)


def test_the_native_format_rejects_invalid_opinions(tmp_path):
    opinions = [
        {"term": "keitto", "category": "food#quality", "polarity": "Positive"},
        {"term": "hyvä"},
        {"aspect": "leipä", "polarity": "positive"},
        {"term": "leipä", "polarity": "meh"},
        {"term": "leipä", "start": "x", "end": 3},
    ]
    rows = [{"text": "hyvä keitto, hyvä leipä", "opinions": opinions}, {"text": "Ei merkintöjä"}]
    (sentence,), rejects = read_labels(write_jsonl(tmp_path / "a.jsonl", rows))
    assert (sentence.language, sentence.opinions) == ("fi", (Opinion((5, 11), "FOOD", "QUALITY", "positive"),))
    assert [reject.place for reject in rejects] == ["line 1"] * 4 + ["line 2"]


def test_invalid_json_lines_are_rejected_with_their_line_numbers(tmp_path):
    first, second, third = map(json.dumps, create_doccano_records())
    (tmp_path / "a.jsonl").write_text(f"{first}\n{second},\n{third}\n")
    _, rejects = read_labels(tmp_path / "a.jsonl")
    assert [(reject.place, reject.reason) for reject in rejects] == [("line 2", "line that is not a JSON object")]
