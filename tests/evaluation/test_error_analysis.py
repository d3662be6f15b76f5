from dataclasses import replace

from aihe.evaluation.error_analysis import analyze_errors
from aihe.extractors.training_hashes import KnownTargets, save_training_hashes
from aihe.records import Opinion, Sentence


def find_spans(text, *terms):
    return [(text.index(term), text.index(term) + len(term)) for term in terms]


def create_sentence(text, *terms, language="en"):
    return Sentence("1", language, text, tuple(Opinion(span, None, None, None) for span in find_spans(text, *terms)))


TRAINING = [
    create_sentence("Nice PLACE, wine list and wine.", "PLACE", "wine list"),
    create_sentence("Bad wine", "wine"),
]
GOLD = [
    create_sentence("This place has chicken curry and tikka.", "chicken curry", "tikka"),
    create_sentence("A Place with a wine list and wine", "wine list"),
    replace(create_sentence("The place is a fireplace", "place"), lost_targets=1),
    create_sentence("Hyvä place", "place", language="fi"),
]
PREDICTED_TERMS = [("place", "chicken"), ("Place", "with", "wine list"), (), ()]
PREDICTIONS = [find_spans(sentence.text, *terms) for sentence, terms in zip(GOLD, PREDICTED_TERMS, strict=True)]


def test_each_error_has_one_cause():
    errors = analyze_errors(GOLD, PREDICTIONS, KnownTargets.from_sentences(TRAINING), include_terms=True)
    english, finnish = errors["languages"].values()
    assert english["false_positives"] == {
        **{"count": 4, "ambiguous": 2, "wrong_span": 1, "unseen": 1, "rejected_label": 0},
        "most_frequent": {"place": 2, "chicken": 1, "with": 1},
    }
    assert english["false_negatives"] == {
        **{"count": 4, "ambiguous": 1, "wrong_span": 1, "unseen": 1, "rejected_label": 1},
        "most_frequent": {"chicken curry": 1, "tikka": 1, "place": 1},
    }
    assert english["baseline"] == {"precision": 0.4, "recall": 0.4, "f1": 0.4}
    assert (finnish["false_negatives"]["unseen"], finnish["baseline"]) == (1, None)
    assert errors["all"]["false_negatives"]["count"] == 5


def test_saved_files_and_scores_contain_no_text(tmp_path):
    save_training_hashes(TRAINING, tmp_path)
    known_targets = KnownTargets.load(tmp_path)
    assert known_targets.find_spans(GOLD[1]) == [(2, 7), (15, 24), (29, 33)]
    outputs = [path.read_text() for path in tmp_path.iterdir()]
    outputs.append(str(analyze_errors(GOLD, PREDICTIONS, known_targets)))
    assert not any(word in output for output in outputs for word in ("wine", "place"))
