import gzip

import numpy as np
import pytest
import torch
from numpy.testing import assert_allclose

from aihe.embeddings import rcsls
from aihe.embeddings.alignment import align_vectors, compute_precision_at_1
from aihe.embeddings.dictionaries import build_seed_dictionary, list_seed_words, read_dictionary
from aihe.embeddings.vectors import WordVectors, normalize_rows
from aihe.errors import AiheError

FINNISH_WORDS = [f"fi{index}" for index in range(300)]
ENGLISH_WORDS = [f"en{index}" for index in range(300)]
PAIRS = list(zip(FINNISH_WORDS, ENGLISH_WORDS, strict=True))
REVERSED_PAIRS = list(zip(ENGLISH_WORDS, FINNISH_WORDS, strict=True))


def create_rotated_spaces(source_dimension=16, noise=0.0):
    """Return Finnish vectors that are a noisy rotation of 16-dimensional English ones, and the English ones."""
    rng = np.random.default_rng(0)
    target = rng.standard_normal((300, 16), np.float32)
    rotation = np.linalg.qr(rng.standard_normal((source_dimension, source_dimension)))[0][:16]
    source = target @ rotation + noise * rng.standard_normal((300, source_dimension))
    return WordVectors(FINNISH_WORDS, source.astype(np.float32)), WordVectors(ENGLISH_WORDS, target)


def create_vectors_at_angles(words, degrees):
    return WordVectors(words, np.array([np.cos(np.radians(degrees)), np.sin(np.radians(degrees))]).T)


def compute_mean_csls(source, target, mapping):
    scores = normalize_rows(source.matrix) @ mapping @ normalize_rows(target.matrix).T
    return (2 * scores.diagonal() - np.sort(scores, 1)[:, -10:].mean(1) - np.sort(scores, 0)[-10:].mean(0)).mean()


@pytest.mark.parametrize("source_dimension", [16, 24])
def test_alignment_recovers_a_rotation_between_any_dimensions(source_dimension):
    source, target = create_rotated_spaces(source_dimension)
    mapped_source = source.apply_mapping(align_vectors(source, target, PAIRS[:200]))
    assert compute_precision_at_1(mapped_source, target, PAIRS[200:]) == {"words": 100, "nearest": 1, "csls": 1}
    mapped_target = target.apply_mapping(align_vectors(target, source, REVERSED_PAIRS[:200]))
    assert compute_precision_at_1(mapped_target, source, REVERSED_PAIRS[200:])["csls"] == 1


@pytest.mark.parametrize("spectral", [False, True])
def test_rcsls_improves_on_procrustes_within_its_constraint(spectral):
    source, target = create_rotated_spaces(noise=1.5)
    mapping = align_vectors(source, target, PAIRS, spectral, learning_rate=1000)
    procrustes_mapping = align_vectors(source, target, PAIRS, iterations=0)
    assert compute_mean_csls(source, target, mapping) > compute_mean_csls(source, target, procrustes_mapping)
    singular_values = np.linalg.svdvals(mapping)
    assert singular_values.max() < 1.001 and (singular_values.min() < 0.99) == spectral


def test_nearest_neighbours_do_not_depend_on_the_block_size(monkeypatch):
    queries, keys = (torch.from_numpy(vectors.matrix) for vectors in create_rotated_spaces(noise=1.5))
    monkeypatch.setattr(rcsls, "_MAX_BLOCK_SIMILARITIES", 7 * 300)
    assert torch.equal(rcsls.find_nearest(queries, keys, 3)[1], (queries @ keys.T).topk(3).indices)


def test_csls_penalizes_a_hub_and_any_translation_is_correct():
    source = create_vectors_at_angles(["lohi", "a", "b", "same"], [20, 0, -10, -20])
    target = create_vectors_at_angles(["hub", "salmon", "same"], [0, 45, 180])
    pairs = [("lohi", "same"), ("lohi", "salmon"), ("same", "same"), ("tuntematon", "hub")]
    assert compute_precision_at_1(source, target, pairs) == {"words": 1, "nearest": 0, "csls": 1}


def test_a_mapping_applies_to_unknown_words():
    vectors = WordVectors(["a"], np.ones((1, 2)), WordVectors(["<lo"], np.array([[1.0, 0]])))
    assert_allclose(vectors.apply_mapping(np.array([[0, 0, 2.0], [1, 0, 0]])).lookup(["lohi"]), [[0, 0, 2]])


@pytest.mark.parametrize(("pairs", "message"), [(PAIRS[:3], "Only 3"), (REVERSED_PAIRS, "seem to be reversed")])
def test_an_unusable_dictionary_is_rejected(pairs, message):
    with pytest.raises(AiheError, match=message):
        align_vectors(*create_rotated_spaces(), pairs)


def test_the_seed_dictionary_finds_translations_within_glossary_groups():
    shared_words = [f"name{index}" for index in range(100)]
    source, target = (WordVectors(shared_words + space.words[100:], space.matrix) for space in create_rotated_spaces())
    glossary = {
        "fi": {str(group): FINNISH_WORDS[100 + group :: 20][::-1] for group in range(20)},
        "en": {str(group): ["a phrase", *ENGLISH_WORDS[100 + group :: 20]] for group in range(20)},
    }
    identical_pairs = [(word, word) for word in shared_words]
    assert set(build_seed_dictionary(source, target, glossary, "fi")) == {*identical_pairs, *PAIRS[100:]}
    assert build_seed_dictionary(source, target, glossary, "et") == identical_pairs
    assert set(list_seed_words(glossary, "fi")) == {*FINNISH_WORDS[100:], *ENGLISH_WORDS[100:]}


def test_dictionaries_are_read_with_spaces_tabs_and_gzip(tmp_path):
    content = '\ufefflohi salmon\r\n\r\nja\u0308a\u0308tel\u00f6\t"ice cream"\t0.9\r\nlohi  salmon'.encode()
    (tmp_path / "a.tsv").write_bytes(content)
    (tmp_path / "a.txt.gz").write_bytes(gzip.compress(content))
    for name in ("a.tsv", "a.txt.gz"):
        assert read_dictionary(tmp_path / name) == [("lohi", "salmon"), ("jäätelö", "ice cream")]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"\n", "is empty"),
        (b"a b\nlohi,salmon", "line 2: 'lohi,salmon'"),
        (b"a b\nleip\xe4 bread", "line 2: not UTF-8"),
    ],
)
def test_a_malformed_dictionary_is_reported_with_its_line(tmp_path, content, message):
    (tmp_path / "a.txt").write_bytes(content)
    with pytest.raises(AiheError, match=message):
        read_dictionary(tmp_path / "a.txt")
