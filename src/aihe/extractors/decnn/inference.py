"""Serve DE-CNN with ONNX Runtime, without torch."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from aihe.embeddings.vectors import WordVectors
from aihe.extractors.crf import compute_span_probabilities
from aihe.extractors.protocol import TaggedTerms
from aihe.extractors.serving import map_in_threads, open_session
from aihe.text.corpus import tokenize

NETWORK_FILE = "decnn.onnx"
OUTSIDE, BEGIN, INSIDE = range(3)
_SPAN_THRESHOLD = 0.5  # Two overlapping spans cannot both exceed this probability.


class DecnnTagger:
    """A `Tagger` that runs the network in `directory` on the `general` and `domain` vectors."""

    def __init__(self, directory: Path, general: WordVectors, domain: WordVectors) -> None:
        self._session = open_session(directory / NETWORK_FILE)
        self._general, self._domain = general, domain

    def tag(self, sentences: Sequence[str]) -> list[TaggedTerms]:
        """Return the character spans and probabilities of the terms in each of `sentences`."""
        return map_in_threads(self._tag_sentence, sentences)

    def _tag_sentence(self, sentence: str) -> TaggedTerms:
        spans, words = tokenize(sentence)
        if not words:
            return []
        vectors = concatenate_vectors(words, self._general, self._domain)
        logits = self._session.run(None, {"vectors": vectors[None]})[0][0]
        return [((spans[term[0]][0], spans[term[-1]][1]), probability) for term, probability in decode_terms(logits)]


def decode_terms(logits: np.ndarray) -> list[tuple[range, float]]:
    """Return each term's word indices and probability, from the `logits` of Outside, Begin and Inside, (words, 3)."""
    # The CRF's tags are Begin, Inside, End and Single. The network tags End as Inside, and Single as Begin.
    crf_scores = logits[:, [BEGIN, INSIDE, INSIDE, BEGIN]] - logits[:, [OUTSIDE]]
    return [
        (range(first, last + 1), min(probability, 1.0))
        for first, last, probability in compute_span_probabilities(crf_scores)
        if probability > _SPAN_THRESHOLD
    ]


def concatenate_vectors(words: Sequence[str], general: WordVectors, domain: WordVectors) -> np.ndarray:
    """Return the `general` and `domain` vectors of `words`, (words, general dimension + domain dimension)."""
    return np.hstack([general.lookup(words), domain.lookup(words)])
