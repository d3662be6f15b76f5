"""Encoding detection and directory listing."""

import pytest

from aihe.errors import AiheError
from aihe.ingest.io import list_files
from tests.helpers.review_files import read_column, read_sources, write_fixture


@pytest.mark.parametrize(
    ("encoding", "text"),
    [
        *(("cp1252", text) for text in ("hyvä", "Töölö", "Hyvää ruokaa", "¡Qué rico!", "Señor", "It’s 5 €")),
        ("cp1254", "Yemekler çok lezzetli ve çalışanlar güler yüzlü, sıcak"),
        ("utf-16-le", "Hyvää ruokaa"),
    ],
)
def test_encoding_of_a_short_file_is_detected(tmp_path, encoding, text):
    assert read_column(write_fixture(tmp_path, f"text\n{text}\n".encode(encoding))) == [text]


def test_encoding_is_detected_after_a_long_ascii_prefix(tmp_path):
    content = "text\n" + f"{'ok ' * 999}\n" * 99 + "hyvä\n"
    assert read_column(write_fixture(tmp_path, content.encode("cp1252")))[-1] == "hyvä"


def test_directory_yields_its_review_files_and_location_independent_ids(tmp_path):
    directory = tmp_path / "exports"
    contents = {
        "b.csv": "text\nGood\n",
        "may/b.csv": "text\nBad\n",
        "may/page2.json": '{"reviews": []}',
        "crawl/reviews.jsonl": '{"text": "Hyvä"}\n',
        "crawl/manifest.json": '{"format_version": 1, "kind": "crawl"}',
        "crawl/failed.jsonl": '{"url": "/"}\n',
        "out/manifest.json": '{"format_version": 1, "kind": "result", "entries": {"summary.csv": []}}',
        "manifest.json": '{"format_version": 1, "kind": "result", "entries": {"summary.csv": []}}',
        **dict.fromkeys(["summary.csv", "out/summary.csv", "README.txt", "~$b.xlsx", ".b.csv", "logo.png"], "no"),
    }
    for name, content in contents.items():
        (directory / name).parent.mkdir(parents=True, exist_ok=True)
        write_fixture(directory, content, name)
    (directory / "may" / "loop").symlink_to(directory)

    expected_names = ["b.csv", "crawl/reviews.jsonl", "may/b.csv", "may/page2.json"]
    assert list_files(directory) == [directory / name for name in expected_names]
    reviews, _ = read_sources(directory, directory / "b.csv")
    assert reviews["review_id"].to_list() == ["b.csv:2", "crawl/reviews.jsonl:1", "may/b.csv:2"]

    moved_reviews, _ = read_sources(directory.rename(tmp_path / "moved"))
    assert moved_reviews.equals(reviews)
    with pytest.raises(AiheError, match=r"out contains no \.csv"):
        read_sources(tmp_path / "moved" / "out")
