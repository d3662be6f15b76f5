import gzip
import zipfile

import fasttext
import numpy as np
import pytest
from numpy.testing import assert_allclose
from spacy.vectors import Vectors
from spacy.vocab import Vocab

from aihe import progress
from aihe.embeddings import formats
from aihe.embeddings.derived import derive_vectors
from aihe.embeddings.fasttext import train_fasttext
from aihe.embeddings.formats import read_vectors
from aihe.embeddings.vectors import WordVectors, normalize_rows
from aihe.errors import AiheError

GLOVE_TEXT = "the 1 0 0\nSoup 0 2 0\n. . . 5 5 5\nlöyly 0 0 -1e-1\nnoodle 1 1 1\nrare 2 2 2\n"


@pytest.fixture(scope="module")
def corpus(tmp_path_factory):
    """A hundred sentences that alternate between words for food and words for staff."""
    path = tmp_path_factory.mktemp("corpus") / "text.txt"
    topics = ("Keitto pihvi leipä kala suolainen", "tarjoilija kokki myyjä omistaja töykeä")
    rng = np.random.default_rng(0)
    path.write_text("".join(" ".join(rng.choice(topics[index % 2].split(), 8)) + "\n" for index in range(100)), "utf-8")
    return path


@pytest.fixture(scope="module")
def fasttext_model(corpus):
    """A model trained by fastText itself, and the content of its .bin file."""
    model = fasttext.train_unsupervised(str(corpus), dim=8, bucket=500, minn=1, maxn=4, t=1, thread=1, verbose=0)
    path = corpus.with_name("model.bin")
    model.save_model(str(path))
    return model, path.read_bytes()


def write_fixture(path, content):
    """Write `content` to `path`, compressed according to its suffix, and return `path`."""
    if path.suffix == ".zip":
        with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
            archive.writestr("vectors", content)
    else:
        path.write_bytes(gzip.compress(content) if path.suffix == ".gz" else content)
    return path


@pytest.mark.parametrize("name", ["v.txt", "v.vec.gz", "v.zip"])
@pytest.mark.parametrize("content", [GLOVE_TEXT, "\ufeff6 3\r\n" + GLOVE_TEXT.replace("\n", " \r\n") + "\r\n"])
def test_text_vectors_are_pruned_to_frequent_and_requested_words(tmp_path, name, content):
    vectors = read_vectors(write_fixture(tmp_path / name, content.encode()), ["Löyly", "noodle", "absent"], top=3)
    assert vectors.words == ["the", "Soup", ". . .", "löyly", "noodle"]
    vectors.save(tmp_path / "pruned")
    matrix = WordVectors.load(tmp_path / "pruned").lookup(["Soup", "LÖYLY", "noodles", "xyz", ""])
    assert_allclose(matrix, [[0, 2, 0], [0, 0, -0.1], [1, 1, 1], [0, 0, 0], [0, 0, 0]], atol=1e-3)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "line 1: expected a word and its space-separated numbers"),
        (GLOVE_TEXT[:-3], "line 6: expected a word and 3 numbers"),
        (GLOVE_TEXT.replace("0 2 0", "0 two 0"), "line 2"),
        (GLOVE_TEXT.replace("0 2 0", "0 2 0 7"), "line 2"),
        (GLOVE_TEXT.replace("0 2 0", "0 nan 0"), "undefined"),
        ("9 3\n" + GLOVE_TEXT, "has 6 words, but its header declares 9"),
        ("<html><p>Not found, we are sorry</p></html>", "line 1"),
    ],
)
def test_malformed_text_vectors_are_rejected(tmp_path, content, message):
    with pytest.raises(AiheError, match=message):
        read_vectors(write_fixture(tmp_path / "v.vec", content.encode()), top=2)


@pytest.mark.parametrize("name", ["m.bin", "m.bin.gz", "m.zip"])
def test_binary_vectors_match_fasttext(tmp_path, monkeypatch, fasttext_model, name):
    monkeypatch.setattr(formats, "_BLOCK_BYTES", 1000)
    model, content = fasttext_model
    path = write_fixture(tmp_path / name, content)
    vectors = read_vectors(path, ["leipä", "hääkakku"], top=0)
    assert vectors.words == ["leipä", "hääkakku"]
    expected = [model.get_input_matrix()[model.get_subwords(word)[1]].mean(0) for word in vectors.words]
    assert_allclose(vectors.matrix, expected, atol=1e-6)
    assert_allclose(vectors.subwords.lookup(["äkak"])[0], model.get_input_vector(model.get_subword_id("äkak")))
    path.write_bytes(path.read_bytes()[:3000])
    with pytest.raises(AiheError, match="damaged or truncated"):
        read_vectors(path)


def test_spacy_vectors_are_read_by_package_name_and_by_directory(tmp_path, monkeypatch):
    pipeline_directory = tmp_path / "xx_tiny_md" / "xx_tiny_md-1.0"
    pipeline_directory.mkdir(parents=True)
    vocab = Vocab()
    for index, word in enumerate(["the", "soup", "root", "rare"]):
        vocab.set_vector(word, np.full(4, index, np.float32))
    vocab.to_disk(pipeline_directory / "vocab")
    monkeypatch.syspath_prepend(tmp_path)
    for source in ("xx-tiny-md", pipeline_directory):
        vectors = read_vectors(source, ["root"], top=1)
        assert (vectors.words, vectors.matrix[:, 0].tolist()) == (["the", "root"], [0, 2])
    (pipeline_directory / "vocab/vectors").write_bytes(b"")
    with pytest.raises(AiheError, match="is damaged"):
        read_vectors(pipeline_directory)
    Vocab().to_disk(pipeline_directory / "vocab")
    with pytest.raises(AiheError, match="has no word vectors"):
        read_vectors(pipeline_directory)
    with pytest.raises(AiheError, match="neither a file, a directory nor an installed"):
        read_vectors("missing.vec")


def test_floret_vectors_match_spacy(tmp_path):
    table = np.random.default_rng(0).standard_normal((1000, 64), np.float32)
    vocab = Vocab(strings=["lohikeitto"])
    vocab.vectors = Vectors(data=table, mode="floret", minn=4, maxn=5, hash_count=2)
    vocab.to_disk(tmp_path / "vocab")
    requested, unrequested = read_vectors(tmp_path, ["leipä"]).lookup(["leipä", "lohikeitto"])
    assert_allclose(requested, vocab.get_vector("leipä"), atol=1e-6)
    # A vector composed from subwords lacks only the row of the whole word's hash.
    assert normalize_rows(unrequested) @ normalize_rows(vocab.get_vector("lohikeitto")) > 0.9


def test_domain_vectors_learn_from_a_hundred_sentences_deterministically(corpus):
    first, same_seed, other_seed = (train_fasttext(corpus, seed, dimension=20) for seed in (1, 1, 2))
    soup, bread, cook, inflected_soup = normalize_rows(first.lookup(["keitto", "leipä", "kokki", "Keittoa"]))
    assert min(soup @ bread, soup @ inflected_soup) > soup @ cook + 0.1
    assert np.array_equal(first.matrix, same_seed.matrix) and not np.array_equal(first.matrix, other_seed.matrix)


def test_word2vec_has_no_subwords(corpus):
    vectors = train_fasttext(corpus, dimension=7, subwords=False, epochs=1)
    assert vectors.matrix.shape == (10, 7) and not vectors.lookup(["keittoa"]).any()


def test_a_corpus_without_frequent_words_is_rejected(corpus):
    with pytest.raises(AiheError, match="Pass more reviews"):
        train_fasttext(corpus, min_count=1000)


def test_vectors_are_derived_from_an_encoder_with_a_log_message(encoder, monkeypatch):
    events = []
    monkeypatch.setattr(progress, "_listener", events.append)
    vectors = derive_vectors(encoder, ["Pizza", "pizza", "service"])
    assert vectors.words == ["pizza", "service"]
    assert_allclose(*vectors.lookup(["pizza", "pizzas"]))
    assert "No general word vectors were given" in events[0].text
