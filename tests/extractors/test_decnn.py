import subprocess
import sys
from dataclasses import replace

import numpy as np
import pytest
import torch

from aihe.embeddings.vectors import WordVectors
from aihe.errors import AiheError
from aihe.extractors.decnn.inference import BEGIN, INSIDE, NETWORK_FILE, OUTSIDE, DecnnTagger
from aihe.extractors.decnn.training import PADDING_TAG, create_examples, initialize_network, pack_examples, train
from aihe.extractors.protocol import TrainingData
from aihe.records import Opinion, Sentence

TERMS_BY_TEXT = {"The fish soup was cold .": ["fish soup"], "Good wine , bad staff": ["wine", "staff"], "We left": []}


def create_sentence(text, terms):
    spans = [(text.index(term), text.index(term) + len(term)) for term in terms]
    return Sentence(text, "en", text, tuple(Opinion(span, None, None, None) for span in spans))


@pytest.fixture(scope="module")
def data(tmp_path_factory):
    rng = np.random.default_rng(0)
    words = " ".join(TERMS_BY_TEXT).lower().split()
    general, domain = (WordVectors(words, size * rng.standard_normal((len(words), size))) for size in (31, 9))
    sentences = [create_sentence(text, terms) for text, terms in [*TERMS_BY_TEXT.items(), ("", [])]]
    return TrainingData("en", sentences, [], tmp_path_factory.mktemp("unused-corpus"), general, domain)


def test_the_tagger_fits_tiny_data_and_tags_sentences_independently(data, tmp_path):
    train(data, tmp_path, seed=0, epochs=60)
    tagger = DecnnTagger(tmp_path, data.general, data.domain)
    texts = [*TERMS_BY_TEXT, "", " \n", "🍕", "wine " * 2000]
    tagged = tagger.tag(texts)
    predictions = [[text[start:end] for (start, end), _ in terms] for text, terms in zip(texts, tagged, strict=True)]
    assert predictions[:5] == [*TERMS_BY_TEXT.values(), [], []]
    assert all(0 < confidence <= 1 for terms in tagged for _, confidence in terms)
    assert [tagger.tag([text])[0] for text in texts] == tagged


def test_the_seed_determines_the_model(data, tmp_path):
    for name, seed in (("a", 1), ("b", 1), ("c", 2)):
        train(data, tmp_path / name, seed, epochs=2)
    first, same_seed, other_seed = ((tmp_path / name / NETWORK_FILE).read_bytes() for name in "abc")
    assert first == same_seed != other_seed


def test_packed_sentences_do_not_affect_each_other(data):
    examples = create_examples(data.training)
    network, embeddings, word_ids = initialize_network(examples, data)
    network.eval()
    expected = [network(embeddings[[word_ids[word] for word in example.words]][None])[0] for example in examples]
    packed_ids, tags = pack_examples(examples, word_ids)
    mask = tags != PADDING_TAG
    torch.testing.assert_close(network(embeddings[packed_ids], mask)[mask], torch.cat(expected))


def test_only_the_first_of_overlapping_terms_is_tagged():
    (example,) = create_examples([create_sentence("The fish soup bowl", ["fish soup", "soup bowl"])])
    assert example.tags == [OUTSIDE, BEGIN, INSIDE, OUTSIDE]


def test_labels_without_terms_are_rejected(data, tmp_path):
    with pytest.raises(AiheError, match="mark no term"):
        train(replace(data, training=[create_sentence("We left", [])]), tmp_path, 0)


def test_inference_imports_no_training_library():
    script = "import sys, aihe.extractors.decnn.inference; print({'torch', 'fasttext', 'spacy'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "set()\n"
