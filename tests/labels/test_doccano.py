import pytest

from aihe.errors import AiheError
from aihe.labels.reader import read_labels
from tests.helpers.files import write_jsonl


@pytest.mark.parametrize(
    ("pattern", "expected"),
    [("x.xx.x", "x.xx.x"), ("x.x...", "x.x"), ("xx" + "." * 10 + "x", "xxx"), ("..x...x..x", "xxx")],
)
def test_texts_that_are_not_annotated_yet_are_rejected(tmp_path, pattern, expected):
    """In `pattern` and `expected`, "x" is a text with a label and "." a text without one."""
    records = [
        {"text": f"Soup {index}", "label": [[0, 4, "FOOD"]] if symbol == "x" else []}
        for index, symbol in enumerate(pattern)
    ]
    sentences, rejects = read_labels(write_jsonl(tmp_path / "a.jsonl", records))
    assert "".join("x" if sentence.opinions else "." for sentence in sentences) == expected
    assert len(rejects) == len(pattern) - len(expected)


def test_text_classes_are_not_terms(tmp_path):
    with pytest.raises(AiheError, match="a class but no marked terms"):
        read_labels(write_jsonl(tmp_path / "a.jsonl", [{"text": "Good soup", "label": ["positive"]}]))
