import gzip
import json
import random
from collections import Counter
from itertools import combinations, pairwise
from math import lgamma, log

import numpy as np
import pytest

from aihe.embeddings.classes.bigrams import Bigrams
from aihe.embeddings.classes.brown import compute_brown_paths, generate_merges
from aihe.embeddings.classes.clark import SMOOTHING, compute_clark_classes, generate_exchange_rounds
from aihe.embeddings.classes.lexicon import LEXICON_KINDS, read_lexicon, read_lexicons
from aihe.embeddings.classes.training import train_default_lexicons, train_lexicon
from aihe.embeddings.vectors import WordVectors
from aihe.errors import AiheError
from aihe.text.corpus import write_corpus

PARTS_OF_SPEECH = [["the", "a"], ["soup", "pizza", "wine", "bread"], ["was", "is"], ["good", "cold", "awful"]]


def write_tokenized_corpus(directory, sentences):
    path = directory / "corpus.txt"
    path.write_text("".join(" ".join(words) + "\n" for words in sentences), "utf-8")
    return path


def create_zipf_sentences(seed):
    rng = random.Random(seed)
    words = ["".join(rng.choices("abä", k=rng.randint(1, 6))) for _ in range(30)]
    return [rng.choices(words, [1 / rank for rank in range(1, 31)], k=rng.randint(1, 9)) for _ in range(60)]


def partition_words(classes):
    """Return the sets of words that share a class in `classes`, a dict by word."""
    return {frozenset(word for word in classes if classes[word] == label) for label in classes.values()}


def merge_classes(classes, retained, absorbed):
    return {word: retained if label == absorbed else label for word, label in classes.items()}


def compute_mutual_information(sentences, classes):
    """Compute Brown's objective directly from `sentences`, over the words that are in `classes`."""
    sizes = Counter(classes[word] for words in sentences for word in words if word in classes)
    pairs = Counter((classes[a], classes[b]) for words in sentences for a, b in pairwise(words) if {a, b} <= {*classes})
    return sum(count * log(count / sizes[a] / sizes[b]) for (a, b), count in pairs.items())


def compute_log_likelihood(sentences, classes):
    """Compute Clark's objective: `sentences` under the class bigram model, and the words under the spelling models."""
    labels = ["boundary"]
    for words in sentences:
        labels += [*(classes.get(word, "rare") for word in words), "boundary"]
    total = sum(n * log(n) for n in Counter(pairwise(labels)).values())
    total -= 2 * sum(n * log(n) for n in Counter(labels[1:]).values())
    total += sum(lgamma(n + 1) for n in Counter(classes.values()).values())
    transitions = [(label, *bigram) for word, label in classes.items() for bigram in pairwise(f" {word} ")]
    bigram_counts = Counter((first, second) for _, first, second in transitions)
    first_counts = Counter(first for _, first, _ in transitions)
    for (_, first, second), n in Counter(transitions).items():
        prior = SMOOTHING * bigram_counts[first, second] / first_counts[first]
        total += lgamma(prior + n) - lgamma(prior)
    context_counts = Counter((label, first) for label, first, _ in transitions)
    return total - sum(lgamma(SMOOTHING + n) - lgamma(SMOOTHING) for n in context_counts.values())


@pytest.mark.parametrize(("seed", "class_count"), [(0, 2), (1, 4), (2, 7), (3, 100)])
def test_every_brown_merge_matches_brute_force(tmp_path, seed, class_count):
    sentences = create_zipf_sentences(seed)
    bigrams = Bigrams.from_corpus(write_tokenized_corpus(tmp_path, sentences))
    classes = {}
    for step, (retained, absorbed) in enumerate(generate_merges(bigrams, class_count)):
        classes = {word: classes.get(word, rank) for rank, word in enumerate(bigrams.words[: class_count + 1 + step])}
        candidates = (merge_classes(classes, *pair) for pair in combinations(set(classes.values()), 2))
        expected = max(compute_mutual_information(sentences, candidate) for candidate in candidates)
        classes = merge_classes(classes, retained, absorbed)
        assert compute_mutual_information(sentences, classes) == pytest.approx(expected, abs=1e-8)
    assert classes == dict.fromkeys(bigrams.words, 0)
    paths = set(compute_brown_paths(bigrams, class_count))
    assert len(paths) == min(class_count, len(bigrams.words))
    assert sum(2.0 ** -len(path) for path in paths) == 1
    assert not any(second.startswith(first) for first, second in pairwise(sorted(paths)))


@pytest.mark.parametrize("seed", range(4))
def test_clark_exchange_is_monotonic_and_reaches_a_local_optimum(tmp_path, seed):
    sentences = create_zipf_sentences(seed)
    bigrams = Bigrams.from_corpus(write_tokenized_corpus(tmp_path, sentences))
    rounds = [dict(zip(bigrams.words, labels.tolist(), strict=True)) for labels in generate_exchange_rounds(bigrams, 5)]
    # Words move in order, so these are the classes after every single move.
    states = [old | dict([*new.items()][:count]) for old, new in pairwise(rounds[:4]) for count in range(len(old))]
    likelihoods = [compute_log_likelihood(sentences, classes) for classes in states + rounds[3:]]
    assert min(np.diff(likelihoods)) > -1e-8
    assert likelihoods[-1] > likelihoods[0]
    moves = (rounds[-1] | {word: label} for word in bigrams.words for label in range(5))
    assert max(compute_log_likelihood(sentences, classes) for classes in moves) == pytest.approx(likelihoods[-1])


@pytest.mark.parametrize("ambiguous_suffix", ["össässä", "unnyt"])
def test_clark_classifies_by_spelling_when_the_context_is_ambiguous(tmp_path, ambiguous_suffix):
    templates = [("a", "össässä", "b"), ("c", "unnyt", "d")]
    unambiguous = [[before, stem + suffix, after] for before, suffix, after in templates for stem in "fhklmp"]
    ambiguous = [[before, f"v{ambiguous_suffix}", after] for before, _, after in templates]
    bigrams = Bigrams.from_corpus(write_tokenized_corpus(tmp_path, unambiguous * 3 + ambiguous))
    classes = dict(zip(bigrams.words, compute_clark_classes(bigrams, 6), strict=True))
    assert frozenset(stem + ambiguous_suffix for stem in "fhklmpv") in partition_words(classes)


@pytest.mark.parametrize("kind", LEXICON_KINDS)
def test_each_kind_recovers_the_parts_of_speech_and_round_trips(tmp_path, kind):
    rng = random.Random(0)
    corpus = write_tokenized_corpus(tmp_path, [map(rng.choice, PARTS_OF_SPEECH) for _ in range(300)])
    words = [word for group in PARTS_OF_SPEECH for word in group]
    one_hot = np.eye(4)[[index for index, group in enumerate(PARTS_OF_SPEECH) for _ in group]]
    vectors = WordVectors([*words, "ice cream"], np.vstack([one_hot, one_hot[:1]]) * np.arange(1, 13)[:, None])
    train_lexicon(kind, 4, corpus, tmp_path / "lexicon.txt", vectors=vectors)
    lexicon = read_lexicon(tmp_path / "lexicon.txt")
    assert lexicon.kind == kind
    assert partition_words(lexicon.classes) == set(map(frozenset, PARTS_OF_SPEECH))


def test_a_hundred_sentences_yield_every_kind_deterministically(tmp_path, english_labels):
    corpus = tmp_path / "corpus.txt"
    write_corpus([json.loads(line)["text"] for line in english_labels.read_bytes().splitlines()[:100]], corpus)
    first, second = (train_default_lexicons(corpus, tmp_path / name) for name in "ab")
    assert Counter(lexicon.kind for lexicon in read_lexicons(first).values()) == {"brown": 1, "clark": 3, "word2vec": 3}
    assert [path.read_bytes() for path in first] == [path.read_bytes() for path in second]


def test_two_sentences_yield_only_the_classes_of_pretrained_vectors(tmp_path):
    corpus = tmp_path / "corpus.txt"
    write_corpus(["Good food.", "Bad wine"], corpus)
    assert train_default_lexicons(corpus, tmp_path / "a") == []
    pretrained = {"big": WordVectors([f"w{index}" for index in range(20)], np.eye(20))}
    paths = train_default_lexicons(corpus, tmp_path / "b", 0, pretrained)
    assert [path.stem for path in paths] == ["big-3", "big-6", "big-12"]


@pytest.mark.parametrize(
    ("kind", "class_count", "message"),
    [("lda", 5, "Choose from brown"), ("clark", 1, "must be from 2"), ("brown", 5, "more text")],
)
def test_invalid_lexicon_arguments_are_rejected(tmp_path, kind, class_count, message):
    with pytest.raises(AiheError, match=message):
        train_lexicon(kind, class_count, write_tokenized_corpus(tmp_path, []), tmp_path / "lexicon.txt")


@pytest.mark.parametrize(
    ("text", "kind", "classes"),
    [
        ("010\t10\t52\n011\tCafé\t7\n1\tcafé\t3\n", "brown", {"10": "010", "Café": "011", "café": "1"}),
        ("10 7 0.5\r\n\r\ncafé 0 1e-05\r\n", "clark", {"10": "7", "café": "0"}),
        ("\ufeff</s> 1\n1\u00a0000 12 \n</s> 3", "word2vec", {"</s>": "1", "1\u00a0000": "12"}),
        ("soup\t0010\nwine\t11\n", "brown", {"soup": "0010", "wine": "11"}),
    ],
)
def test_the_kind_is_inferred_from_published_formats(tmp_path, text, kind, classes):
    (tmp_path / "paths").write_bytes(text.encode())
    (tmp_path / "paths.gz").write_bytes(gzip.compress(text.encode()))
    lexicons = read_lexicons([tmp_path / "paths", tmp_path / "paths.gz"])
    assert list(lexicons) == ["paths (1)", "paths (2)"]
    assert [(lexicon.kind, lexicon.classes) for lexicon in lexicons.values()] == [(kind, classes)] * 2
    word, expected_class = list(classes.items())[-1]
    assert lexicons["paths (1)"].get_class(word.upper()) == expected_class
    assert lexicons["paths (1)"].get_class("other") == ""


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"\n", "is empty"),
        (b"caf\xe9 3\n", "not UTF-8"),
        (b"word,class\nsoup,3\n", "line 1: 'word,class' is none of PATH WORD COUNT"),
        (b"01\tsoup\t9\n\n10\twine\t4\n11\tbr", "line 4: .* is not PATH WORD COUNT"),
        (b"2 12\nsoup" + b" 0.25" * 12, "line 2: .* word vector"),
        (b"soup" + b" 0.25" * 12, "line 1: .* word vector"),
    ],
)
def test_a_malformed_lexicon_is_reported_with_the_cause(tmp_path, content, message):
    (tmp_path / "lexicon.txt").write_bytes(content)
    with pytest.raises(AiheError, match=f"lexicon.txt.*{message}"):
        read_lexicon(tmp_path / "lexicon.txt")
