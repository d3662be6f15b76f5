"""CSV, TSV and plain text files."""

import pytest

from tests.helpers.review_files import read_column, read_sources, write_fixture


def test_plain_text_has_one_review_per_line(tmp_path):
    reviews, _ = read_sources(write_fixture(tmp_path, 'Review\r\n"Good", but slow \r\n\r\nFine\r\n', "a.txt"))
    assert reviews["review_id", "text"].rows() == [("a.txt:2", '"Good", but slow'), ("a.txt:4", "Fine")]


@pytest.mark.parametrize("preamble", ["", "March report\n\n", "sep=,\n", "# Exported\n# Kulma\n"])
def test_single_column_is_not_split_at_commas(tmp_path, preamble):
    assert read_column(write_fixture(tmp_path, f"{preamble}text\nGood, but slow\n")) == ["Good, but slow"]


@pytest.mark.parametrize(
    ("content", "expected_text"),
    [('Review\nrating, text\n５, "Good, but slow"\n', "Good, but slow"), ("rating,text\n5, Good\n", " Good")],
)
def test_space_after_a_delimiter_is_skipped_only_if_the_header_has_one(tmp_path, content, expected_text):
    reviews, _ = read_sources(write_fixture(tmp_path, content))
    assert reviews["rating", "text"].rows() == [(5, expected_text)]


def test_review_is_not_detected_as_the_header(tmp_path):
    assert len(read_column(write_fixture(tmp_path, "text\nGood\nFirst time, review, later\nNice, cosy\n"))) == 3


def test_quotation_marks_in_an_unquoted_tsv_are_literal(tmp_path):
    texts = ['"Best pizza ever', '"Fresh" fish', 'We had the 12"']
    content = "id\ttext\n" + "".join(f"{index}\t{text}\n" for index, text in enumerate(texts))
    assert read_column(write_fixture(tmp_path, content, "a.tsv")) == texts


def test_continuation_lines_of_an_unquoted_text_are_rejected(tmp_path):
    path = write_fixture(tmp_path, "restaurant,text,author\nKulma,Good\nbut\nslow,REVIEWER-1\nKulma,Fine,x\n")
    reviews, rejects = read_sources(path)
    assert reviews["text"].to_list() == ["Good", "Fine"]
    assert len(rejects) == 3


def test_invalid_rows_are_rejected_with_their_line_numbers(tmp_path):
    path = write_fixture(tmp_path, 'rating,text\n"4,5","two\nlines"\n3,\n2,good, but slow\nLike,Fine\n')
    reviews, rejects = read_sources(path)
    assert reviews["rating", "text"].rows() == [(4.5, "two\nlines"), (None, "Fine")]
    assert sorted(reject.place for reject in rejects) == ["line 4", "line 5", "line 6"]


def test_markdown_fence_is_reported_with_its_line_number(tmp_path):
    reviews, rejects = read_sources(write_fixture(tmp_path, "rating,text\n5,Good\n```\n"))
    assert reviews["text"].to_list() == ["Good"]
    assert {reject.place for reject in rejects} == {"line 3"}
