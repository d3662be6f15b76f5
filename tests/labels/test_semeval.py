import pytest

from aihe.errors import AiheError
from aihe.labels.reader import read_labels
from aihe.records import Opinion, load_sentences, save_sentences
from tests.helpers.label_files import summarize_sentences

XML_2016 = """<?xml version="1.0" encoding="UTF-8"?>\r\n<Reviews><Review rid="9"><sentences>
<sentence id="9:0"><text>Soep &amp; brood waren lekker maar duur.</text><Opinions>
  <Opinion target="soep" category="FOOD#QUALITY" polarity="positive" from="0" to="4"/>
  <Opinion target="soep" category="FOOD#PRICES" polarity="conflict" from="0" to="4"/>
  <Opinion target="NULL" category="RESTAURANT#PRICES" polarity="negative" from="3" to="9"/>
  <Opinion target="" category="SERVICE#GENERAL" polarity="neutral" from="0" to="0"/>
  <Opinion target="brood" category="FOOD#QUALITY" polarity="positive" from="-1" to="4"/>
</Opinions></sentence>
<sentence id="9:1" OutOfScope="TRUE"><text>Het regende.</text></sentence>
<sentence id="9:2"><text/></sentence>
</sentences></Review></Reviews>"""
XML_2014 = """<sentences><sentence id="1"><text>The noodles were limp.</text>
<aspectTerms><aspectTerm term="noodles" polarity="negative" from="4" to="11"/></aspectTerms>
<aspectCategories><aspectCategory category="food" polarity="negative"/></aspectCategories></sentence></sentences>"""
XML_TEMPLATE = '<sentences><sentence><text>{}</text><aspectTerm term="{}" from="0" to="4"/></sentence></sentences>'
NESTED_ENTITIES = "".join(f'<!ENTITY e{level + 1} "{f"&e{level};" * 10}">' for level in range(9))
INVALID_FILES = {
    "truncated": (XML_2016[:300], "not well-formed XML.*line 5"),
    "html": ("<html/>", "no usable labels"),
    "nested entities": (
        f'<!DOCTYPE s [<!ENTITY e0 "ha">{NESTED_ENTITIES}]>' + XML_TEMPLATE.format("&e9;", "haha"),
        "line 1: XML entities",
    ),
    "external entity": (
        '<!DOCTYPE s [\n<!ENTITY e SYSTEM "other.txt">\n]>\n' + XML_TEMPLATE.format("&e;", "a"),
        "line 2: XML entities",
    ),
    "undeclared entity": (
        '<!DOCTYPE s SYSTEM "s.dtd">\n\n' + XML_TEMPLATE.format("Soup&nbsp;\n", "Soup"),
        "line 3: XML entities",
    ),
    "too deep": ("<a>" * 100_000, "more than 32 levels"),
}


def test_semeval_2016_edge_cases(tmp_path):
    (tmp_path / "a.xml").write_text(XML_2016)
    (sentence,), rejects = read_labels(tmp_path / "a.xml")
    assert (sentence.review_id, sentence.language, sentence.lost_targets) == ("9", "nl", 1)
    assert sentence.opinions == (
        Opinion((0, 4), "FOOD", "QUALITY", "positive"),
        Opinion((0, 4), "FOOD", "PRICES", None),
        Opinion(None, "RESTAURANT", "PRICES", "negative"),
        Opinion(None, "SERVICE", "GENERAL", "neutral"),
    )
    assert [reject.place for reject in rejects] == ["sentence 9:0", "sentence 9:1", "sentence 9:2"]
    assert "offsets miss" in rejects[0].reason
    save_sentences([sentence], tmp_path / "saved.json")
    assert load_sentences(tmp_path / "saved.json") == [sentence]


def test_semeval_2014_has_terms_without_categories(tmp_path):
    (tmp_path / "a.xml").write_text(XML_2014)
    (sentence,), _ = read_labels(tmp_path / "a.xml")
    assert sentence.opinions == (Opinion((4, 11), None, None, "negative"),)
    assert not sentence.labels_targetless


@pytest.mark.parametrize("case", INVALID_FILES)
def test_an_invalid_file_is_refused_with_its_cause(tmp_path, case):
    content, message = INVALID_FILES[case]
    (tmp_path / "a.xml").write_text(content)
    with pytest.raises(AiheError, match=f"a.xml.*{message}"):
        read_labels(tmp_path / "a.xml")


@pytest.mark.parametrize(
    ("prolog", "encoding"),
    [
        ('<?xml version="1.0" encoding="windows-1251"?>', "cp1251"),
        ('\n <?xml version="1.0" encoding="UTF-8"?><!DOCTYPE sentences>', "utf-8-sig"),
    ],
)
def test_common_prologs_are_accepted(tmp_path, prolog, encoding):
    (tmp_path / "a.xml").write_text(prolog + XML_TEMPLATE.format("Борщ &amp; &#1093;леб", "Борщ"), encoding=encoding)
    assert summarize_sentences(read_labels(tmp_path / "a.xml")[0]) == [("Борщ & хлеб", [("Борщ", None, None, None)])]


def test_namespaces_comments_and_default_attributes_are_ignored(tmp_path):
    doctype = '<!DOCTYPE sentences [<!ATTLIST aspectTerm polarity CDATA "positive">]>'
    body = XML_TEMPLATE.format("Soup <!-- note -->is hot", "Soup").replace("<sentences>", '<sentences xmlns="urn:a">')
    (tmp_path / "a.xml").write_text(doctype + body)
    assert summarize_sentences(read_labels(tmp_path / "a.xml")[0]) == [("Soup is hot", [("Soup", None, None, None)])]


@pytest.mark.parametrize(
    ("name", "train_count", "test_count"),
    [
        ("2014-en", 3693, 1134),
        ("2015-en", 1199, 542),
        ("2016-en", 1743, 612),
        ("2016-es", 1861, 713),
        ("2016-fr", 1641, 650),
        ("2016-nl", 1232, 373),
        ("2016-ru", 3082, 952),
        ("2016-tr", 1374, 145),
    ],
)
def test_the_real_files_give_their_published_counts(semeval, name, train_count, test_count):
    for split, expected_count in (("train", train_count), ("test", test_count)):
        sentences, _ = read_labels(semeval / f"{name}-{split}.xml")
        assert sum(len(sentence.spans) + sentence.lost_targets for sentence in sentences) == expected_count
        assert {sentence.language for sentence in sentences} == {name[-2:]}
