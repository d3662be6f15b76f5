import pytest

from aihe.evaluation.spans import compute_calibration_error, compute_category_confusion, score_spans
from aihe.extractors.protocol import Target
from aihe.labels.conll import infer_column_layout
from aihe.records import Opinion, Sentence


def create_opinion(span, polarity="positive", category="FOOD", attribute="QUALITY"):
    return Opinion(span, category, attribute, polarity)


def create_targets(*opinions):
    return [Target(opinion.span, [opinion], 0.8, None) for opinion in opinions]


GOLD = [
    Sentence(
        "1",
        "en",
        "",
        (
            create_opinion((0, 4)),
            create_opinion((0, 4), attribute="PRICES"),
            create_opinion((9, 12)),
            create_opinion(None),
        ),
    ),
    Sentence("2", "en", "", (create_opinion((0, 4), "negative", "SERVICE"),), lost_targets=1),
    Sentence("3", "fi", "", (create_opinion((0, 4), None),)),
]
PREDICTIONS = [
    create_targets(create_opinion((0, 4)), create_opinion((9, 11)), create_opinion(None)),
    create_targets(create_opinion((0, 4))),
    create_targets(create_opinion((0, 4))),
]


def test_spans_match_exactly_and_count_once():
    scores = score_spans(GOLD, PREDICTIONS)
    english = scores["languages"]["en"]
    assert [english[f"term_{name}"] for name in ("precision", "recall", "f1")] == pytest.approx([2 / 3, 2 / 4, 4 / 7])
    assert [english[f"term_polarity_{name}"] for name in ("precision", "recall")] == pytest.approx([1 / 3, 1 / 4])
    assert english["polarity_accuracy"] == 0.5
    assert scores["languages"]["fi"]["polarity_accuracy"] is None
    assert scores["all"]["term_f1"] == pytest.approx(6 / 9)
    assert scores["mean"]["term_f1"] == pytest.approx((4 / 7 + 1) / 2)


def test_aspects_count_once_per_sentence_and_only_if_it_is_fully_labelled():
    scores = score_spans(GOLD, PREDICTIONS)["languages"]
    assert (scores["en"]["aspect_f1"], scores["en"]["targetless_f1"]) == pytest.approx((2 / 3, 1))
    assert score_spans(GOLD[:1], [create_targets(create_opinion(None, "negative"))])["all"]["targetless_f1"] == 0
    assert score_spans(GOLD[:1], [[Target.from_span((0, 4))]])["all"]["aspect_f1"] is None
    without_attribute = Sentence("1", "en", "", (create_opinion((0, 4), attribute=None),))
    assert score_spans([without_attribute], PREDICTIONS[:1])["all"]["aspect_f1"] is None


def test_confusion_and_calibration():
    expected = {"labels": ["FOOD", "SERVICE", "(no term)"], "matrix": [[2, 0, 1], [1, 0, 0], [1, 0, 0]]}
    assert compute_category_confusion(GOLD, PREDICTIONS) == expected
    assert compute_calibration_error(GOLD, PREDICTIONS) == pytest.approx(0.05)


def test_scores_match_the_worked_example_of_the_paper():
    def parse_tags(tags):
        rows = [[f"w{index}", tag] for index, tag in enumerate(tags.split())]
        return [
            Opinion((first, last + 1), None, None, None) for first, last, _ in infer_column_layout(rows).spans(rows)
        ]

    gold = Sentence("1", "en", "", tuple(parse_tags("B O B O O B B O")))
    scores = score_spans([gold], [create_targets(*parse_tags("B O B I O O O B"))])["all"]
    assert [round(scores[f"term_{name}"], 3) for name in ("precision", "recall", "f1")] == [0.333, 0.250, 0.286]
