import pytest

from aihe.labels.reader import read_labels
from tests.helpers.label_files import summarize_sentences


def read_conll_text(tmp_path, lines):
    """Read `lines`, in which "|" stands for a line break."""
    (tmp_path / "a.conll").write_text(lines.replace("|", "\n"), encoding="utf-8")
    return read_labels(tmp_path / "a.conll")


@pytest.mark.parametrize(
    ("lines", "expected_tag"),
    [
        ("Good O|fish B|soup I|here O", (None, None, None)),
        ("token tag|Good o|fish b-asp|soup i-asp|here 0", (None, None, None)),
        ("Good O|fish T-POS|soup T-POS|here O", (None, None, "positive")),
        ("Good O|fish I-FOOD|soup I-FOOD|here O", ("FOOD", None, None)),
        ("Good O|fish FOOD|soup FOOD|here O||No O", ("FOOD", None, None)),
        ("Good O|fish B-FOOD#QUALITY|soup L-FOOD#QUALITY|here O", ("FOOD", "QUALITY", None)),
        ("Good JJ B-NP O|fish NN I-NP B-Aspect|soup NN I-NP E-Aspect|here RB B-ADVP O", (None, None, None)),
        ("# a note|1\tGood\tO|2\tfish\tB-ASP|3\tsoup\tI-ASP|4\there\tO", (None, None, None)),
        ("Good O -999|fish B-ASP Positive|soup I-ASP Positive|here O -999", (None, None, "positive")),
        ("Good O -1|fish B-FOOD 2|soup I-FOOD 2|here O -1", ("FOOD", None, None)),
        ("Good O JJ|fish B-ASP NN|soup I-ASP NN|here O RB", (None, None, None)),
        ("O\tGood|B-Food\tfish|I-Food\tsoup|O\there", ("FOOD", None, None)),
        ('word;tag|"Good";"O"|fish;B|soup;I|here;O|;|";";O', (None, None, None)),
        ("sentence,word,tag|s1,Good,O|s1,fish,B|s1,soup,I|s1,here,O|s2,No,O", (None, None, None)),
        ("Good O O|fish B-FOOD B-POS|soup I-FOOD I-POS|here O O", ("FOOD", None, "positive")),
        ("Good B-OP|fish B-ASP|soup I-ASP|here O", (None, None, None)),
        ("Good _ O|fish _ B-Main dish|soup _ I-Main dish|here _ O||No _ O", ("MAIN DISH", None, None)),
    ],
)
def test_tagging_schemes_and_column_layouts(tmp_path, lines, expected_tag):
    assert summarize_sentences(read_conll_text(tmp_path, lines)[0])[0] == (
        "Good fish soup here",
        [("fish soup", *expected_tag)],
    )


def test_review_markers_text_comments_repeated_sentences_and_invalid_lines(tmp_path):
    sentences, rejects = read_conll_text(
        tmp_path,
        "# newdoc|# text = Tea  , cake|Tea B-ASP Positive|, O -100|cake B-ASP -100||"
        "# text = Tea  , cake|Tea B-ASP -100|, O -100|cake B-ASP Negative||# O -100|1 O -100||"
        "-DOCSTART-|寿 B-ASP -100|司 I-ASP -100|好 O -100||No O -100|tag|here O -100",
    )
    assert summarize_sentences(sentences) == [
        ("Tea  , cake", [("Tea", None, None, "positive"), ("cake", None, None, "negative")]),
        ("# 1", []),
        ("寿司好", [("寿司", None, None, None)]),
    ]
    assert sentences[0].review_id == sentences[1].review_id != sentences[2].review_id
    assert [reject.place for reject in rejects] == ["line 21"]


def test_a_review_id_applies_until_the_next_one(tmp_path):
    sentences, _ = read_conll_text(tmp_path, "# review_id = a|Tea B||No O||# review_id = b|Cake B||Yes O")
    assert [sentence.review_id for sentence in sentences] == ["a", "a", "b", "b"]


def test_a_markdown_fence_is_rejected_with_its_line_number(tmp_path):
    sentences, rejects = read_conll_text(tmp_path, "Tea B|here O||Cake B|```")
    assert [sentence.text for sentence in sentences] == ["Tea here"]
    assert [reject.place for reject in rejects] == ["line 5"]
