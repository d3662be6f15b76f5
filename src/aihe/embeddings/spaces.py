"""The word vectors of several languages, mapped into the space of one pivot language."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from safetensors.numpy import load_file

from aihe.embeddings.vectors import WordVectors, normalize_rows

MAPS_FILE, DICTIONARIES_FILE = "maps.safetensors", "dictionaries.json"


@dataclass(frozen=True)
class AlignedSpaces:
    """Each language's word vectors, and the linear maps that align them."""

    vectors: Mapping[str, WordVectors]
    maps: Mapping[str, np.ndarray]  # (dimension, pivot dimension), for every language but the pivot.

    @classmethod
    def load(cls, directory: Path, vectors: Mapping[str, WordVectors]) -> AlignedSpaces:
        """Combine `vectors`, by language, with the maps in `directory`."""
        return cls(vectors, load_file(directory / MAPS_FILE))

    def embed_terms(self, lemmas: Sequence[str], languages: Sequence[str]) -> np.ndarray:
        """Return the mean word vector of each of `lemmas` in the pivot space, (terms, pivot dimension).

        `languages` holds each term's language. A term in a language without vectors gets zeros.
        """
        pivot_vectors = self.vectors[select_pivot_language(list(self.vectors))]
        embeddings = np.zeros((len(lemmas), pivot_vectors.dimension), np.float32)
        for index, (lemma, language) in enumerate(zip(lemmas, languages, strict=True)):
            if language in self.vectors:
                vector = normalize_rows(self.vectors[language].lookup(lemma.split() or [lemma])).mean(0)
                embeddings[index] = vector @ self.maps[language] if language in self.maps else vector
        return embeddings


def select_pivot_language(languages: Sequence[str]) -> str:
    """Return English if it is among `languages`, else the first code in alphabetical order."""
    return "en" if "en" in languages else min(languages)


def fit_procrustes(sources: np.ndarray, targets: np.ndarray) -> np.ndarray:
    """Return the orthogonal map, (source dimension, target dimension), with the least squared error.

    `sources` is (pairs, source dimension) and `targets` is (pairs, target dimension).
    """
    left, _, right = np.linalg.svd(sources.T @ targets, full_matrices=False)
    return left @ right
