"""Serve the hybrid method without torch, by either of its predictors: the GRU classifier or the domain filter."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import compress
from pathlib import Path

import numpy as np

from aihe.embeddings.vectors import WordVectors, normalize_rows
from aihe.errors import AiheError
from aihe.extractors.decnn.inference import decode_terms
from aihe.extractors.parsed import ParsingTagger
from aihe.extractors.rules import find_candidates
from aihe.extractors.serving import open_session
from aihe.text.syntax import Word

NETWORK_FILE = "gru.onnx"
_PREDICTORS = ("classifier", "filter")


@dataclass(frozen=True)
class DomainFilter:
    """The domain-correlation filter: it accepts terms that are similar to the frequent words of the domain's terms."""

    centroid: np.ndarray  # (dimension,): a unit vector.
    min_similarity: float

    def accepts(self, term_vectors: np.ndarray) -> np.ndarray:
        """Return a boolean mask, (terms,), for the unit `term_vectors`, (terms, dimension)."""
        return term_vectors @ self.centroid >= self.min_similarity


class HybridTagger(ParsingTagger):
    """Runs the model in `directory` on the `general` vectors.

    Every model holds both predictors. `predictor` selects one; the default is the one named in training.
    """

    def __init__(self, directory: Path, general: WordVectors, domain: WordVectors, predictor: str = "") -> None:
        super().__init__(directory, general, domain)
        self._predictor = predictor or self.settings["predictor"]
        validate_predictor(self._predictor)
        self._general = general
        self._filter = DomainFilter(np.array(self.settings["centre"]), self.settings["minimum"])
        self._session = open_session(directory / NETWORK_FILE)

    def find_terms(self, words: list[Word]) -> list[tuple[range, float | None]]:
        if not words:
            return []
        tokens = normalize_words(words, self.settings["forms"], self.settings["lemmas"])
        if self._predictor == "classifier":
            vectors = normalize_rows(self._general.lookup(tokens))  # (words, dimension)
            logits = self._session.run(None, {"vectors": vectors[None]})[0][0]
            return [*decode_terms(logits)]
        candidates = find_candidates(words, self.language)
        vectors = embed_candidates([tokens[term.start : term.stop] for term in candidates], self._general)
        return [(term, None) for term in compress(candidates, self._filter.accepts(vectors))]


def normalize_words(words: list[Word], lemma_forms: dict[str, str], use_lemmas: bool) -> list[str]:
    """Return `words` in lower case, or with `use_lemmas` their lemmas, each replaced by its entry in `lemma_forms`."""
    return [lemma_forms.get(word.lemma, word.lemma) if use_lemmas else word.text.lower() for word in words]


def embed_candidates(candidates: Sequence[Sequence[str]], vectors: WordVectors) -> np.ndarray:
    """Return the normalized mean of the unit word `vectors` of each of `candidates`, (candidates, dimension)."""
    sums = np.array([normalize_rows(vectors.lookup(words)).sum(0) for words in candidates])
    return normalize_rows(sums.reshape(-1, vectors.dimension))


def validate_predictor(name: str) -> None:
    """Raise `AiheError` unless `name` is "classifier" or "filter"."""
    if name not in _PREDICTORS:
        raise AiheError(f"The hybrid method has no predictor {name!r}. Choose {' or '.join(_PREDICTORS)}.")
