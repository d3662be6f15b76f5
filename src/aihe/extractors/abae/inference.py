"""Serve a trained ABAE in NumPy, without TensorFlow. Its terms are the nouns that receive enough attention."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from safetensors.numpy import load_file, save

from aihe.embeddings.vectors import WordVectors, normalize_rows
from aihe.extractors.parsed import ParsingTagger, find_noun_runs
from aihe.text.lemmas import lemmatize
from aihe.text.syntax import Word, load_stop_words

_WEIGHTS_FILE = "abae.safetensors"


@dataclass(frozen=True)
class Abae:
    """A trained model, with the frozen word vectors that it was trained on."""

    vectors: WordVectors
    attention: np.ndarray  # (dimension, dimension)
    bias: np.ndarray  # (1,)
    topics: np.ndarray  # (topics, dimension): unit vectors in the space of `vectors`.

    def compute_attention(self, words: Sequence[str]) -> np.ndarray:
        """Return the attention weights of the sentence `words`, (words,), which sum to 1."""
        vectors = normalize_rows(self.vectors.lookup(words))  # (words, dimension)
        mean = vectors.sum(0) / max(1, len(words))
        scores = np.exp(np.tanh(vectors @ (mean @ self.attention) + self.bias))
        return scores / scores.sum()

    def save(self, directory: Path) -> None:
        """Write the weights, without the word vectors, to `directory`."""
        weights = {"attention": self.attention, "bias": self.bias, "topics": self.topics}
        (directory / _WEIGHTS_FILE).write_bytes(save(weights))

    @classmethod
    def load(cls, directory: Path, vectors: WordVectors) -> Abae:
        """Read the weights in `directory`, which were trained on `vectors`."""
        return cls(vectors, **load_file(directory / _WEIGHTS_FILE))


class AbaeTagger(ParsingTagger):
    """Tags the runs of nouns whose attention exceeds the threshold saved in `directory`. Uses the `domain` vectors."""

    def __init__(self, directory: Path, general: WordVectors, domain: WordVectors) -> None:
        super().__init__(directory, general, domain)
        self._model = Abae.load(directory, domain)

    def find_terms(self, words: list[Word]) -> list[tuple[range, float | None]]:
        candidates = score_noun_runs(self._model, words, self.language)
        return [(term, None) for term, attention in candidates if attention > self.settings["threshold"]]


def select_content_words(words: Sequence[str], language: str) -> dict[int, str]:
    """Return ABAE's input by index in `words`: their lemmas in `language`, less stop words, numbers and punctuation."""
    stop_words = load_stop_words(language)
    return {
        index: lemmatize(word, language)
        for index, word in enumerate(words)
        if word[:1].isalpha() and word.lower() not in stop_words
    }


def score_noun_runs(model: Abae, words: list[Word], language: str) -> list[tuple[range, float]]:
    """Return each run of nouns in the parsed sentence `words`, with the total attention that `model` gives it."""
    content_words = select_content_words([word.text for word in words], language)
    attention = np.zeros(len(words))
    attention[list(content_words)] = model.compute_attention(list(content_words.values()))
    return [(term, float(attention[term].sum())) for term in find_noun_runs(words)]
