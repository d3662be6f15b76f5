"""An extractor that combines a separate tagger and word vectors for each language."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from aihe.embeddings.spaces import AlignedSpaces
from aihe.embeddings.vectors import WordVectors
from aihe.extractors.protocol import Tagger, Target
from aihe.records import Span


class MonolingualExtractor:
    """Implements `Extractor` with one `tagger_class` instance for each of `languages`.

    `directory` holds the alignment maps and a subdirectory per language, with `tagger`, `general` and `domain`.
    """

    def __init__(self, directory: Path, tagger_class: type[Tagger], languages: Sequence[str]) -> None:
        self.languages = languages
        general = {language: WordVectors.load(directory / language / "general") for language in languages}
        self._taggers = {}
        for language in languages:
            domain = WordVectors.load(directory / language / "domain")
            self._taggers[language] = tagger_class(directory / language / "tagger", general[language], domain)
        self.embed_terms = AlignedSpaces.load(directory, general).embed_terms

    def extract(self, sentences: Sequence[str], languages: Sequence[str]) -> list[list[Target]]:
        """Tag each of `sentences` with the tagger for its entry in `languages`. Without one it has no targets."""
        targets: list[list[Target]] = [[] for _ in sentences]
        for tagger_language, tagger in self._taggers.items():
            indices = [index for index, language in enumerate(languages) if language == tagger_language]
            for index, terms in zip(indices, tagger.tag([sentences[index] for index in indices]), strict=True):
                targets[index] = [Target.from_span(span, confidence) for span, confidence in terms]
        return targets

    def predict_category_probabilities(self, terms: Sequence[tuple[str, Span]]) -> np.ndarray:
        """Return an empty row for each of `terms`, (terms, 0): taggers predict no categories."""
        return np.zeros((len(terms), 0), np.float32)
