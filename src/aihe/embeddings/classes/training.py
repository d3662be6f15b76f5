"""Train word classes on a corpus, by Brown, Clark or k-means clustering, and write them as lexicon files."""

import math
from collections.abc import Mapping
from pathlib import Path

import numpy as np
from sklearn.cluster import KMeans
from threadpoolctl import threadpool_limits

from aihe.embeddings.classes.bigrams import Bigrams
from aihe.embeddings.classes.brown import compute_brown_paths
from aihe.embeddings.classes.clark import compute_clark_classes
from aihe.embeddings.classes.lexicon import LEXICON_KINDS, write_lexicon
from aihe.embeddings.fasttext import train_fasttext
from aihe.embeddings.vectors import WordVectors, normalize_rows
from aihe.errors import AiheError
from aihe.progress import log_info

_DEFAULT_CLASS_COUNTS = (3, 6, 12, 25, 50, 100, 200, 400, 800)
_MAX_CLASSES = 5000
_MIN_VOCABULARY_SIZE = 20
_MAX_KMEANS_WORDS = 20_000


def train_lexicon(
    kind: str, class_count: int, corpus: Path, output_path: Path, seed: int = 0, vectors: WordVectors | None = None
) -> None:
    """Write a lexicon of `kind`, with at most `class_count` classes of the words of `corpus`, to `output_path`.

    The kind `word2vec` clusters `vectors`, which by default are trained on `corpus`.
    """
    if kind not in LEXICON_KINDS:
        raise AiheError(f"Unknown kind of word classes {kind!r}. Choose from {', '.join(LEXICON_KINDS)}.")
    if not 2 <= class_count <= _MAX_CLASSES:
        raise AiheError(f"The number of word classes is {class_count}. It must be from 2 to {_MAX_CLASSES:,}.")
    bigrams = Bigrams.from_corpus(corpus)
    if len(bigrams.words) < 2:
        raise AiheError(f"{corpus} has fewer than two words that occur twice. Pass more text to train word classes.")
    if kind == "brown":
        _write_brown_lexicon(output_path, bigrams, class_count)
    elif kind == "clark":
        _write_clark_lexicon(output_path, bigrams, class_count)
    else:
        _write_kmeans_lexicon(output_path, bigrams, class_count, seed, vectors or _train_word2vec(corpus, seed))


def train_default_lexicons(
    corpus: Path, output_directory: Path, seed: int = 0, pretrained: Mapping[str, WordVectors] | None = None
) -> list[Path]:
    """Write the default lexicons of `corpus` to `output_directory` as `NAME-COUNT.txt`, and return their paths.

    They are one Brown lexicon, and three sizes each of Clark, word2vec and the `pretrained` vectors (by name).
    """
    output_directory.mkdir(parents=True, exist_ok=True)
    bigrams = Bigrams.from_corpus(corpus)
    vocabulary_size = len(bigrams.words)
    vectors_by_name = dict(pretrained or {})
    paths = []

    def add_path(name: str, class_count: int) -> Path:
        paths.append(output_directory / f"{name}-{class_count}.txt")
        return paths[-1]

    if vocabulary_size < _MIN_VOCABULARY_SIZE:
        log_info(f"No word classes are trained on the text, since only {vocabulary_size} of its words occur twice.")
    else:
        class_count = min(1000, max(vocabulary_size // 20, 8))
        _write_brown_lexicon(add_path("brown", class_count), bigrams, class_count)
        for class_count in _select_class_counts(vocabulary_size):
            _write_clark_lexicon(add_path("clark", class_count), bigrams, class_count)
        vectors_by_name["word2vec"] = _train_word2vec(corpus, seed)
    for name, vectors in vectors_by_name.items():
        for class_count in _select_class_counts(len(vectors.words)):
            _write_kmeans_lexicon(add_path(name, class_count), bigrams, class_count, seed, vectors)
    return paths


def _select_class_counts(vocabulary_size: int) -> tuple[int, ...]:
    """Return three consecutive default class counts around 1.5 times the square root of `vocabulary_size`."""
    if vocabulary_size < _MIN_VOCABULARY_SIZE:
        return ()
    counts, target = _DEFAULT_CLASS_COUNTS, 1.5 * vocabulary_size**0.5
    middle = min(range(1, len(counts) - 1), key=lambda index: abs(math.log(counts[index] / target)))
    return counts[middle - 1 : middle + 2]


def _train_word2vec(corpus: Path, seed: int) -> WordVectors:
    return train_fasttext(corpus, seed, dimension=50, subwords=False)


def _write_brown_lexicon(path: Path, bigrams: Bigrams, class_count: int) -> None:
    rows = zip(compute_brown_paths(bigrams, class_count), bigrams.words, bigrams.word_counts, strict=True)
    write_lexicon(path, sorted(rows, key=lambda row: row[0]), "\t")


def _write_clark_lexicon(path: Path, bigrams: Bigrams, class_count: int) -> None:
    classes = compute_clark_classes(bigrams, min(class_count, len(bigrams.words)))
    probabilities = bigrams.word_counts / np.bincount(classes, bigrams.word_counts)[classes]  # P(word | class)
    write_lexicon(path, zip(bigrams.words, classes, map("{:.6f}".format, probabilities), strict=True))


def _write_kmeans_lexicon(path: Path, bigrams: Bigrams, class_count: int, seed: int, vectors: WordVectors) -> None:
    """Assign every word of `vectors` to a centroid. Fitting takes the corpus's words first, then the most frequent."""
    corpus_words = [word for word in bigrams.words if word in vectors.word_indices]
    words = [word for word in dict.fromkeys([*corpus_words, *vectors.words]) if word.split() == [word]]
    matrix = normalize_rows(vectors.lookup(words))  # (words, dimension)
    samples = np.unique(matrix[:_MAX_KMEANS_WORDS], axis=0)  # In pruned vectors, many words share a row.
    with threadpool_limits(1):  # Several threads are not deterministic.
        model = KMeans(min(class_count, len(samples)), n_init=1, max_iter=30, random_state=seed).fit(samples)
        classes = model.predict(matrix).tolist()
    write_lexicon(path, zip(words, classes, strict=True))
