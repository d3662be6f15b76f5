"""The interfaces that extraction methods implement.

The rest of the system uses an `Extractor`. A method that learns one language and predicts only term spans, with no
category or polarity, implements the smaller `Tagger`, which `MonolingualExtractor` wraps.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple, Protocol

import numpy as np

from aihe.embeddings.vectors import WordVectors
from aihe.progress import track_progress
from aihe.records import Opinion, Sentence, Span

# The terms of one sentence in text order, each with its confidence if the method computes one.
TaggedTerms = list[tuple[Span, float | None]]

_BATCH_SIZE = 500  # Sentences.


class Target(NamedTuple):
    """A predicted term with all its opinions or, if `span` is None, one targetless opinion."""

    span: Span | None
    opinions: list[Opinion]
    confidence: float | None
    category_probabilities: np.ndarray  # (categories,): the probability of each category, independent of polarity.

    @classmethod
    def from_span(cls, span: Span, confidence: float | None = None) -> Target:
        """Create a target at `span` with no category, attribute or polarity."""
        return cls(span, [Opinion(span, None, None, None)], confidence, np.zeros(0, np.float32))


class Extractor(Protocol):
    """A trained model that predicts opinions. The result for an item must not depend on the other items of a call."""

    languages: Sequence[str] | None  # The supported languages. None means all.

    def extract(self, sentences: Sequence[str], languages: Sequence[str]) -> list[list[Target]]:
        """Return the targets of each of `sentences`, whose language codes are in `languages`.

        A sentence in an unsupported language has no targets.
        """
        ...

    def predict_category_probabilities(self, terms: Sequence[tuple[str, Span]]) -> np.ndarray:
        """Return a (terms, categories) array for `terms`, pairs of a sentence and any span in it.

        The span need not be one that `extract` predicts.
        """
        ...

    def embed_terms(self, lemmas: Sequence[str], languages: Sequence[str]) -> np.ndarray:
        """Return (lemmas, dimension) context-free embeddings of `lemmas`, in a space shared by all `languages`."""
        ...


class Tagger(Protocol):
    """A trained term tagger for one language. It must run without torch or TensorFlow."""

    def __init__(self, directory: Path, general: WordVectors, domain: WordVectors) -> None:
        """Load the files that training wrote to `directory`, with the `general` and `domain` vectors it used."""
        ...

    def tag(self, sentences: Sequence[str]) -> list[TaggedTerms]:
        """Return the terms of each of `sentences`. A result must not depend on the other sentences of the call."""
        ...


@dataclass(frozen=True)
class TrainingData:
    """The input of a tagger method's `train(data, output_directory, seed, epochs)`, for one language."""

    language: str
    training: Sequence[Sentence]
    validation: Sequence[Sentence]
    corpus: Path  # Unlabelled text, in the format of `aihe.text.corpus`.
    general: WordVectors  # General-purpose word vectors.
    domain: WordVectors  # Word vectors trained on `corpus`.
    lexicons: Sequence[Path] = ()  # Word class files.


def extract_in_batches(extractor: Extractor, sentences: Sequence[Sentence]) -> list[list[Target]]:
    """Return the targets that `extractor` predicts for each of the labelled `sentences`, and report progress."""
    predictions = []
    for start in track_progress(range(0, len(sentences), _BATCH_SIZE), "Scoring"):
        batch = sentences[start : start + _BATCH_SIZE]
        texts = [sentence.text for sentence in batch]
        predictions += extractor.extract(texts, [sentence.language for sentence in batch])
    return predictions
