"""Hashes of a model's training sentences and target terms. A model may be distributed, so it omits the text."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

from aihe.extractors.registry import TRAINED_ON_FILE
from aihe.records import Sentence, Span, hash_text
from aihe.storage.artifacts import read_json, write_json
from aihe.text.tokens import find_token_spans

_TARGETS_FILE = "targets.json"
_MAX_TARGET_TOKENS = 12


def save_training_hashes(sentences: Sequence[Sentence], directory: Path) -> None:
    """Write the hashes of `sentences` and of their targets to `directory`.

    Every training stage calls this with all the labelled sentences that it used.
    """
    write_json(directory / TRAINED_ON_FILE, sorted({sentence.key for sentence in sentences}))
    target_hashes = KnownTargets.from_sentences(sentences).hashes_by_language
    write_json(directory / _TARGETS_FILE, {language: sorted(hashes) for language, hashes in target_hashes.items()})


@dataclass(frozen=True)
class KnownTargets:
    """The target terms of a model's training data, as case-insensitive hashes."""

    hashes_by_language: dict[str, set[str]]

    @classmethod
    def from_sentences(cls, sentences: Iterable[Sentence]) -> KnownTargets:
        """Collect the labelled targets of `sentences`."""
        hashes = defaultdict(set)
        for sentence in sentences:
            for start, end in sentence.spans:
                hashes[sentence.language].add(hash_text(sentence.text[start:end]))
        return cls(dict(hashes))

    @classmethod
    def load(cls, directory: Path) -> KnownTargets:
        """Read the hashes in an extractor's `directory` and its subdirectories, which may exist for each language."""
        paths = sorted(directory.rglob(_TARGETS_FILE))
        return cls({language: set(hashes) for path in paths for language, hashes in read_json(path).items()})

    def contains_span(self, sentence: Sentence, span: Span) -> bool:
        """Return whether the text of `sentence` at `span` is a training target in the sentence's language."""
        return hash_text(sentence.text[span[0] : span[1]]) in self.hashes_by_language.get(sentence.language, ())

    def find_spans(self, sentence: Sentence) -> list[Span]:
        """Return the non-overlapping spans of training targets in `sentence`, by leftmost-longest matching."""
        tokens = find_token_spans(sentence.text)
        matches: list[Span] = []
        for index, (start, _) in enumerate(tokens):
            if not matches or matches[-1][1] <= start:
                candidates = [(start, end) for _, end in tokens[index : index + _MAX_TARGET_TOKENS]]
                matches += [span for span in candidates if self.contains_span(sentence, span)][-1:]
        return matches
