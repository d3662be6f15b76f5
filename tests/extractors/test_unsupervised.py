"""The methods that use a parser and need no labels: nouns, rules, hybrid and abae."""

import json
import subprocess
import sys
from collections import Counter
from dataclasses import replace
from itertools import pairwise

import numpy as np
import pytest

from aihe import errors
from aihe.data import STARTER_FILES
from aihe.embeddings.vectors import WordVectors, normalize_rows
from aihe.errors import AiheError
from aihe.evaluation.spans import score_terms
from aihe.extractors.abae.inference import Abae, select_content_words
from aihe.extractors.abae.training import DEFAULT_THRESHOLD, fit_abae
from aihe.extractors.hybrid.training import find_most_common_forms, fit_domain_filter
from aihe.extractors.loading import load_tagger_class, train_tagger
from aihe.extractors.parsed import SETTINGS_FILE, sample_sentences
from aihe.extractors.protocol import TrainingData
from aihe.labels.reader import read_labels
from aihe.text.corpus import list_vocabulary, write_corpus
from aihe.text.syntax import parse_sentences
from tests.helpers.files import read_json

METHODS = ("nouns", "rules", "hybrid", "abae")
PHRASE_AND_TERM = {"en": ("the service was great", "service"), "fi": ("ystävällinen palvelu", "palvelu")}


@pytest.fixture(scope="module", params=["en", "fi"])
def data(request, tmp_path_factory):
    """A hundred starter sentences, sixty of them labelled, with random word vectors."""
    sentences = read_labels(next(path for path in STARTER_FILES if path.stem == request.param))[0][:100]
    corpus = tmp_path_factory.mktemp("text") / "corpus.txt"
    write_corpus((sentence.text for sentence in sentences), corpus)
    words = list(dict.fromkeys(map(str.lower, list_vocabulary(corpus))))
    vectors = WordVectors(words, np.random.default_rng(0).standard_normal((len(words), 100), np.float32))
    return TrainingData(request.param, sentences[:50], sentences[50:60], corpus, vectors, vectors)


@pytest.fixture(scope="module")
def taggers_directory(data, tmp_path_factory):
    directory = tmp_path_factory.mktemp("taggers")
    for name in METHODS:
        train_tagger(name, data, directory / name, seed=0, epochs=2)
    return directory


def read_files(directory):
    return {path.name: path.read_bytes() for path in directory.iterdir()}


@pytest.mark.parametrize(("name", "options"), [*((name, {}) for name in METHODS), ("hybrid", {"predictor": "filter"})])
def test_terms_are_found_at_their_offsets(taggers_directory, data, name, options):
    tagger = load_tagger_class(name)(taggers_directory / name, data.general, data.domain, **options)
    phrase, term = PHRASE_AND_TERM[data.language]
    edge_cases = ["", " \u200b", "!!!", f"😀 İ &amp; \t{phrase}.", f"{phrase}. " * 105]
    texts = [sentence.text for sentence in data.training] + edge_cases
    tagged = tagger.tag(texts)
    assert score_terms(data.training, [[span for span, _ in terms] for terms in tagged[:50]])["f1"] > 0.25
    assert tagged[-5:-3] == [[], []]
    assert tagged[-8:-1] == [tagger.tag([text])[0] for text in texts[-8:-1]]
    assert all(first[0][1] <= second[0][0] for terms in tagged for first, second in pairwise(terms))
    if name in ("nouns", "rules"):
        for text, terms in zip(texts[-2:], tagged[-2:], strict=True):
            assert terms[-1][0] == (text.rindex(term), text.rindex(term) + len(term))


@pytest.mark.parametrize("data", ["en"], indirect=True)
class TestInEnglish:
    def test_inference_needs_neither_torch_nor_tensorflow(self, taggers_directory, data, tmp_path):
        data.general.save(tmp_path)
        script = f"""
import json, sys
from pathlib import Path
sys.modules.update(torch=None, tensorflow=None)
sys.modules.update(scipy=None, sklearn=None)  # NLTK would spend seconds importing them.
from aihe.embeddings.vectors import WordVectors
from aihe.extractors.loading import load_tagger_class
vectors = WordVectors.load(Path({str(tmp_path)!r}))
for name in {METHODS}:
    tagger = load_tagger_class(name)(Path({str(taggers_directory)!r}, name), vectors, vectors)
    print(json.dumps(tagger.tag(["The food was great."])[0][0][0]))
"""
        result = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
        assert list(map(json.loads, result.stdout.splitlines())) == [[4, 8]] * 4, result.stderr

    @pytest.mark.parametrize("name", ["hybrid", "abae"])
    def test_the_seed_determines_the_files(self, taggers_directory, data, tmp_path, name):
        train_tagger(name, data, tmp_path / name, seed=0, epochs=2)
        files = read_files(tmp_path / name)
        assert len(files) == 2 and files == read_files(taggers_directory / name)

    def test_the_sample_is_bounded_and_starts_with_the_labelled_text(self, data):
        sample = sample_sentences(data, 80, seed=0)
        assert len(set(sample)) == 80 and sample != sample_sentences(data, 80, seed=1)
        assert "".join(sample[0]) == data.training[0].text.replace(" ", "")

    def test_abae_needs_no_labels(self, data, tmp_path):
        directory = tmp_path / "abae"
        train_tagger("abae", replace(data, training=[], validation=[]), directory, seed=0, epochs=1, topic_count=3)
        assert read_json(directory / SETTINGS_FILE)["threshold"] == DEFAULT_THRESHOLD
        assert Abae.load(directory, data.domain).topics.shape == (3, 100)

    @pytest.mark.parametrize("name", METHODS)
    def test_a_language_without_a_parser_is_rejected(self, data, tmp_path, name):
        with pytest.raises(AiheError, match=r"parser.* for 'tr'"):
            train_tagger(name, replace(data, language="tr"), tmp_path / name, seed=0, epochs=0)

    @pytest.mark.parametrize(
        ("name", "message"), [("hybrid", r"find no term.*Pass more reviews"), ("abae", "cannot find 14 topics")]
    )
    def test_too_little_text_is_rejected(self, data, tmp_path, name, message):
        write_corpus(["Wow!"], tmp_path / "corpus.txt")
        tiny_data = replace(data, training=[], validation=[], corpus=tmp_path / "corpus.txt")
        with pytest.raises(AiheError, match=message):
            train_tagger(name, tiny_data, tmp_path / name, seed=0, epochs=0)

    def test_an_unknown_hybrid_predictor_is_rejected(self, data, tmp_path):
        with pytest.raises(AiheError, match="no predictor 'gru'"):
            train_tagger("hybrid", data, tmp_path / "hybrid", seed=0, epochs=0, predictor="gru")

    def test_abae_reports_missing_tensorflow(self, data, tmp_path, monkeypatch):
        monkeypatch.setattr(errors, "find_spec", lambda name: name != "tensorflow")
        with pytest.raises(AiheError, match=r"tensorflow.*\[abae\]"):
            train_tagger("abae", data, tmp_path / "abae", seed=0, epochs=0)


@pytest.mark.parametrize("data", ["fi"], indirect=True)
def test_hybrid_with_lemmas_scores_inflections_equally(data, tmp_path):
    train_tagger("hybrid", data, tmp_path / "hybrid", seed=0, epochs=1, lemmas=True)
    tagger = load_tagger_class("hybrid")(tmp_path / "hybrid", data.general, data.domain)
    tagged = tagger.tag(["Hyvä ruoka.", "Hyvää ruokaa."])
    nominative, partitive = ([confidence for _, confidence in terms] for terms in tagged)
    assert nominative and nominative == partitive
    parses = list(parse_sentences([["Söin", "keittoa"], ["Söin", "keittoa"], ["Hyvä", "keitto"]], "fi"))
    assert find_most_common_forms(parses)["keitto"] == "keittoa"


def test_the_domain_filter_accepts_words_near_frequent_ones_and_adapts_its_threshold():
    matrix = normalize_rows(np.array([[1, 0, 0], [1, 1, 0], [0, 0, 1]], np.float32))
    vectors = WordVectors(["soup", "stew", "tax"], matrix)
    word_counts = Counter(soup=3, tax=1)
    near_candidates, distant_candidates = vectors.lookup(["soup"] * 8 + ["stew", "tax"]), vectors.lookup(["tax"] * 3)
    assert fit_domain_filter(word_counts, 100, near_candidates, vectors).accepts(matrix).tolist() == [True, True, False]
    assert fit_domain_filter(word_counts, 100, distant_candidates, vectors).accepts(matrix).all()


def test_abae_recovers_synthetic_topics_and_attends_to_their_words():
    from aihe.extractors.abae.network import AbaeNetwork

    rng = np.random.default_rng(0)
    groups = [[f"{name}{index}" for index in range(5)] for name in ("food", "wine", "room", "filler")]
    vectors = WordVectors([*np.ravel(groups)], np.eye(8, dtype="f4")[:4].repeat(5, 0) + rng.normal(0, 0.1, (20, 8)))
    sentences = [[*rng.choice(groups[index % 3], 2), *rng.choice(groups[3], 1 + index % 2)] for index in range(1000)]
    model = fit_abae(sentences, vectors, topic_count=4, epochs=25)
    nearest_topics = [set((vectors.lookup(group) @ model.topics.T).argmax(1)) for group in groups[:3]]
    assert list(map(len, nearest_topics)) == [1, 1, 1] and len(set.union(*nearest_topics)) == 3
    attention = model.compute_attention(["food0", "filler0", "filler1"])
    assert attention[0] > 0.5

    # TensorFlow computes the same attention as NumPy, and none for padding.
    network = AbaeNetwork(np.pad(normalize_rows(vectors.matrix), ((1, 0), (0, 0))), model.topics, rng)
    network.attention.assign(model.attention)
    network.bias.assign(model.bias)
    assert network.compute_attention(np.array([[1, 16, 17, 0]])).numpy()[0] == pytest.approx([*attention, 0], abs=1e-5)


def test_abae_reads_the_lemmas_of_content_words():
    assert select_content_words(["The", "2", "Pizzas", "were", "cold", "!"], "en") == {2: "pizza", 4: "cold"}
