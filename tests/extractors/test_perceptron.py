import json
import random
import subprocess
import sys
from itertools import pairwise, product

import numpy as np
import pytest

from aihe.errors import AiheError
from aihe.extractors.perceptron.inference import (
    OUTSIDE,
    TAGS,
    TRANSITION_MASK,
    PerceptronTagger,
    decode_spans,
    decode_tags,
    encode_tags,
)
from aihe.extractors.perceptron.training import LexiconSelector, decode_sentence, fit_perceptron, train
from aihe.extractors.protocol import TrainingData
from aihe.records import Opinion, Sentence
from aihe.study.extractors import TERM_COUNT_SCHEMA, compare_extractors
from aihe.study.page import load_published_perceptron_results
from aihe.study.perceptron import run_perceptron_study

RNG = random.Random(0)
WORDS = ["".join(RNG.choices("bdfgklmnprstaeiou", k=7)) for _ in range(240)]
DISHES = set(WORDS[::2])


def create_sentence(word):
    """Return a sentence in which only the class of `word` determines whether it is a term."""
    text = f"We liked the {word} and the wine list."
    spans = [(13, 20), (29, 38)] if word in DISHES else [(29, 38)]
    return Sentence(word, "en", text, tuple(Opinion(span, None, None, None) for span in spans))


SENTENCES = [create_sentence(word) for word in WORDS]
TRAINING, VALIDATION, TEST = SENTENCES[:180], SENTENCES[180:200], SENTENCES[200:]


def create_training_data(training, validation=(), lexicons=()):
    return TrainingData("en", training, validation, None, None, None, lexicons)


def write_lexicons(directory):
    """Write a Brown lexicon that identifies the dishes and a Clark lexicon that does not, and return their paths."""
    useful, noise = directory / "useful.txt", directory / "noise.txt"
    useful.write_text("\n".join(f"{'0110' if word in DISHES else '10'}\t{word}\t5" for word in WORDS))
    noise.write_text("\n".join(f"{word} {index // 2 % 9} 0.1" for index, word in enumerate(WORDS)))
    return [useful, noise]


@pytest.fixture(scope="module")
def tagger_directory(tmp_path_factory):
    """A trained model whose source lexicons have been deleted."""
    lexicons = write_lexicons(tmp_path_factory.mktemp("lexicons"))
    directory = tmp_path_factory.mktemp("model [1]") / "tagger"
    train(create_training_data(TRAINING, lexicons=lexicons), directory, seed=0)
    for path in lexicons:
        path.unlink()
    return directory


def test_the_useful_lexicon_is_selected_and_finds_unseen_terms(tagger_directory):
    selection = json.loads((tagger_directory / "selection.json").read_text())
    scores = {tuple(trial["lexicons"]): trial["f1"] for trial in selection["tried"]}
    assert selection["lexicons"] == ["useful"]
    assert selection["f1"] == scores["useful",] > max(scores[()], scores["noise",])
    tagged = PerceptronTagger(tagger_directory, None, None).tag([sentence.text for sentence in TEST])
    assert tagged == [[(span, None) for span in sentence.spans] for sentence in TEST]
    assert {path.suffix for path in tagger_directory.iterdir()} == {".json", ".parquet", ".safetensors"}


def test_tags_do_not_depend_on_the_batch(tagger_directory):
    texts = ["", TEST[0].text, " ", "wine list", "😀 &amp; \ud83d", TEST[2].text * 30, "the", ""]
    tagger = PerceptronTagger(tagger_directory)
    assert tagger.tag(texts * 130) == [tagger.tag([text])[0] for text in texts] * 130
    assert tagger.tag([]) == []
    assert tagger.tag([""]) == [[]]


def test_inference_imports_neither_numba_nor_torch(tagger_directory):
    script = f"""
import sys, pathlib
sys.modules.update(scipy=None, sklearn=None)  # NLTK would spend seconds importing them.
from aihe.extractors.perceptron.inference import PerceptronTagger
print(PerceptronTagger(pathlib.Path(sys.argv[1])).tag([{TEST[1].text!r}]), {{"numba", "torch"}} & {{*sys.modules}})
"""
    output = subprocess.check_output([sys.executable, "-c", script, tagger_directory], text=True)
    assert output == "[[((29, 38), None)]] set()\n"


def test_the_seed_determines_the_model(tmp_path):
    for name, seed in (("a", 1), ("b", 1), ("c", 2)):
        fit_perceptron(TRAINING, {}, seed, epochs=2).save(tmp_path / name)
    first, same_seed, other_seed = ((tmp_path / name / "weights.safetensors").read_bytes() for name in "abc")
    assert first == same_seed != other_seed


def test_one_sentence_is_enough_for_training(tmp_path):
    train(create_training_data(TRAINING[:1]), tmp_path, seed=0)
    assert [span for span, _ in PerceptronTagger(tmp_path).tag([TRAINING[0].text])[0]] == TRAINING[0].spans


def test_labels_without_terms_are_rejected(tmp_path):
    with pytest.raises(AiheError, match="'en' has a term"):
        train(create_training_data([Sentence("1", "en", "Great!", ())]), tmp_path, seed=0)


def test_both_viterbi_decoders_match_brute_force():
    rng = np.random.default_rng(0)
    lengths = np.array([3, 1, 0, 4, 2, 4, 1])
    starts = lengths.cumsum() - lengths
    all_scores = rng.normal(size=(lengths.sum(), len(TAGS)))
    transitions = rng.normal(size=TRANSITION_MASK.shape).astype(np.float32) + TRANSITION_MASK
    all_tags = decode_tags(all_scores, transitions, starts, lengths)
    for scores, numpy_tags in zip(np.split(all_scores, starts[1:]), np.split(all_tags, starts[1:]), strict=True):
        path_scores = {}
        for path in product(TAGS, repeat=len(scores)):
            transition_score = sum(map(transitions.item, pairwise([OUTSIDE, *path, OUTSIDE])))
            path_scores[path] = sum(map(scores.item, enumerate(path))) + transition_score
        numba_tags = np.zeros(len(scores), int)
        decode_sentence(scores.copy(), transitions, numba_tags)
        assert tuple(numpy_tags) == tuple(numba_tags) == max(path_scores, key=path_scores.get)


def test_term_spans_round_trip_through_tags_as_whole_tokens():
    token_spans = [(start, start + 2) for start in range(0, 21, 3)]
    tags = encode_tags(token_spans, [(0, 2), (3, 11), (9, 14), (16, 20), (30, 31)])
    scores = np.eye(len(TAGS))[tags]
    assert decode_spans(scores, TRANSITION_MASK, [[], token_spans]) == [[], [(0, 2), (3, 11), (15, 20)]]


def test_the_study_has_the_rows_of_the_paper(tmp_path):
    data = create_training_data(TRAINING, VALIDATION, write_lexicons(tmp_path))
    results = json.loads(json.dumps(run_perceptron_study(data, TEST)))
    features = results["features"]
    assert {name: row["lexicons"] for name, row in features.items()} == {
        "local": [],
        "brown": ["useful"],
        "clark": ["noise"],
        "best": ["useful"],
    }
    assert features["local"]["f1"] < features["best"]["f1"] == 100
    assert results["baseline"] == pytest.approx({"precision": 100, "recall": 66.67, "f1": 80}, abs=0.01)
    assert results["false_positives"]["count"] == results["false_negatives"]["count"] == 0
    for published in load_published_perceptron_results().values():
        assert published.keys() - {"rival"} == results.keys()
        for row in published["features"].values():
            assert 2 / (1 / row["precision"] + 1 / row["recall"]) == pytest.approx(row["f1"], abs=0.02)


def test_a_comparison_cross_validates_each_lexicon_combination_once(tmp_path, monkeypatch):
    data = create_training_data(TRAINING[:40], lexicons=write_lexicons(tmp_path))
    expected = run_perceptron_study(data, TEST)
    combinations, cross_validate = [], LexiconSelector._cross_validate

    def record_combination(selector, names):
        combinations.append(names)
        return cross_validate(selector, names)

    monkeypatch.setattr(LexiconSelector, "_cross_validate", record_combination)
    entries, terms = compare_extractors(
        ["perceptron"], data, TEST, tmp_path, seed=0, epochs=0, data_set_name="dishes", term_extractor=None
    )
    assert sorted(combinations) == [(), ("noise",), ("noise", "useful"), ("useful",)]
    assert list(entries) == ["perceptron", "scores"] and entries["perceptron"] == expected
    assert terms.is_empty() and terms.schema == TERM_COUNT_SCHEMA
