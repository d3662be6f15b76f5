"""The word vectors of one language, in the form that every method uses."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

import numpy as np
from safetensors.numpy import load_file, save

from aihe.storage.artifacts import read_json, write_json

_WORDS_FILE, _MATRIX_FILE, _SUBWORDS_DIRECTORY = "words.json", "vectors.safetensors", "subwords"
_MAX_WORD_LENGTH = 64  # Longer words are truncated before their n-grams are looked up.


@dataclass(frozen=True)
class WordVectors:
    """An embedding table, with optional subword vectors for out-of-vocabulary words."""

    words: list[str]  # In descending order of frequency.
    matrix: np.ndarray  # (words, dimension)
    # Vectors of lower-case character n-grams. They are listed, not hashed, so that the subwords of any source are
    # pruned and served in the same way.
    subwords: WordVectors | None = field(default=None, repr=False)

    @cached_property
    def word_indices(self) -> dict[str, int]:
        """Each word's row in `matrix`."""
        return {word: index for index, word in enumerate(self.words)}

    @property
    def dimension(self) -> int:
        """The length of a vector."""
        return self.matrix.shape[1]

    def find_index(self, word: str) -> int | None:
        """Return the row of `word` as written, else of its lower-case form, else None."""
        return self.word_indices.get(word, self.word_indices.get(word.lower()))

    def lookup(self, words: Sequence[str]) -> np.ndarray:
        """Return the vectors of `words`, (words, dimension). An unknown word gets its subwords' mean, or else zeros."""
        vectors = np.zeros((len(words), self.dimension), np.float32)
        for position, word in enumerate(words):
            if (index := self.find_index(word)) is not None:
                vectors[position] = self.matrix[index]
            elif self.subwords and (indices := self.subwords._find_ngram_indices(word.lower()[:_MAX_WORD_LENGTH])):
                vectors[position] = self.subwords.matrix[indices].mean(0)
        return vectors

    def apply_mapping(self, mapping: np.ndarray) -> WordVectors:
        """Return the word and subword vectors multiplied by `mapping`, (dimension, new dimension)."""
        return WordVectors(self.words, self.matrix @ mapping, self.subwords and self.subwords.apply_mapping(mapping))

    def save(self, directory: Path) -> None:
        """Write the vectors to `directory` in half precision."""
        directory.mkdir(parents=True, exist_ok=True)
        write_json(directory / _WORDS_FILE, self.words)
        (directory / _MATRIX_FILE).write_bytes(save({"matrix": self.matrix.astype(np.float16, order="C")}))
        if self.subwords:
            self.subwords.save(directory / _SUBWORDS_DIRECTORY)

    @classmethod
    def load(cls, directory: Path) -> WordVectors:
        """Read the vectors that `save` wrote to `directory`, in single precision."""
        matrix = load_file(directory / _MATRIX_FILE)["matrix"].astype(np.float32)
        subwords = cls.load(directory / _SUBWORDS_DIRECTORY) if (directory / _SUBWORDS_DIRECTORY).is_dir() else None
        return cls(read_json(directory / _WORDS_FILE), matrix, subwords)

    @cached_property
    def _ngram_lengths(self) -> list[int]:
        return sorted(set(map(len, self.words)))

    def _find_ngram_indices(self, word: str) -> list[int]:
        """Return the rows of the n-grams of `word` in this table of subwords."""
        indices = self.word_indices
        return [indices[ngram] for ngram in list_ngrams(word, self._ngram_lengths) if ngram in indices]


def list_ngrams(word: str, lengths: Iterable[int]) -> list[str]:
    """Return the character n-grams of `word` that have one of `lengths`, with fastText's boundary markers."""
    marked = f"<{word}>"
    ngrams = (marked[start : start + length] for length in lengths for start in range(len(marked) - length + 1))
    return [ngram for ngram in ngrams if ngram not in ("<", ">")]


def list_common_ngrams(words: Iterable[str], lengths: Sequence[int], limit: int) -> list[str]:
    """Return the `limit` most frequent n-grams of `lengths` among the distinct lower-case `words`."""
    counts = Counter(ngram for word in dict.fromkeys(map(str.lower, words)) for ngram in list_ngrams(word, lengths))
    return [ngram for ngram, _ in counts.most_common(limit)]


def normalize_rows(matrix: np.ndarray) -> np.ndarray:
    """Scale the vectors of `matrix`, (..., dimension), to unit length. Zero vectors stay zero."""
    return matrix / np.linalg.norm(matrix, axis=-1, keepdims=True).clip(min=1e-12)
