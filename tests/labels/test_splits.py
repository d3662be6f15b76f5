from collections import Counter

import pytest

from aihe.data import STARTER_FILES
from aihe.errors import AiheError
from aihe.labels.splits import create_splits, read_label_files
from tests.helpers.files import write_jsonl


def write_labels(path, sentence_count, category="FOOD"):
    """Write `sentence_count` English sentences, two per review."""
    opinions = [{"term": "dish", "category": category, "polarity": "positive"}]
    records = [
        {"review_id": index // 2, "language": "en", "text": f"Good dish {index}", "opinions": opinions}
        for index in range(sentence_count)
    ]
    return write_jsonl(path, records)


def test_the_starter_set_is_complete():
    rejects = []
    sentences = read_label_files(STARTER_FILES, rejects)
    minimum_counts = Counter(en=1500, fi=1100, es=150, fr=150, nl=150, ru=150, tr=150, de=150, sv=150)
    assert Counter(sentence.language for sentence in sentences) >= minimum_counts
    assert not rejects
    assert all(all(opinion[1:]) for sentence in sentences for opinion in sentence.opinions)
    assert 0.3 < sum(not sentence.spans for sentence in sentences) / len(sentences) < 0.4


def test_held_out_reviews_stay_held_out_when_labels_are_added(tmp_path):
    small, large = (create_splits([write_labels(tmp_path / "a.jsonl", count)], [], False) for count in (400, 800))
    for splits in (small, large):
        id_sets = [
            {sentence.review_id for sentence in split} for split in (splits.train, splits.validation, splits.test)
        ]
        assert all(id_sets) and sum(map(len, id_sets)) == len(set.union(*id_sets))
    assert set(small.test) < set(large.test)
    assert "held out" in small.scored_on


def test_test_sentences_are_never_trained_on(tmp_path):
    splits = create_splits([write_labels(tmp_path / "a.jsonl", 100)], [write_labels(tmp_path / "b.jsonl", 20)], False)
    assert len(splits.test) == 20
    assert len(splits.train + splits.validation) == 80


@pytest.mark.parametrize(("category", "uses_starter"), [("FOOD", True), ("BATTERY", False)])
def test_labels_are_pooled_with_the_starter_set_unless_their_categories_differ(tmp_path, category, uses_starter):
    splits = create_splits([write_labels(tmp_path / "a.jsonl", 100, category)], [], True)
    assert any(sentence.language == "fi" for sentence in splits.train) == uses_starter
    assert ("starter" in splits.trained_on) == uses_starter


def test_too_few_labels_are_refused(tmp_path):
    with pytest.raises(AiheError, match="at least 10"):
        create_splits([write_labels(tmp_path / "a.jsonl", 6)], [], False)
    with pytest.raises(AiheError, match="nothing to train on"):
        create_splits([], [], False)


@pytest.mark.parametrize(
    ("tags", "categories"),
    [
        (["Aspect"], {None}),
        (["POS", "NEG"], {None}),
        (["Sana"], {None}),
        (["Food"], {"FOOD"}),
        (["Room", "Wi-Fi"], {"ROOM", "WI-FI"}),
    ],
)
def test_only_new_categories_exclude_the_starter_set(tmp_path, tags, categories):
    rows = [
        {"text": f"Thing {index}", "language": "en", "label": [[0, 5, tags[index % len(tags)]]]} for index in range(40)
    ]
    splits = create_splits([write_jsonl(tmp_path / "a.jsonl", rows)], [], True)
    user_sentences = [sentence for sentence in splits.train if sentence.text.startswith("Thing ")]
    assert {opinion.category for sentence in user_sentences for opinion in sentence.opinions} == categories
    assert ("starter" in splits.trained_on) == ("ROOM" not in categories)
