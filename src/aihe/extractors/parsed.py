"""The base of the taggers that use a dependency parser, and the simplest of them: the `nouns` baseline."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from pathlib import Path

from aihe.embeddings.vectors import WordVectors
from aihe.extractors.protocol import TaggedTerms, TrainingData
from aihe.storage.artifacts import read_json, write_json
from aihe.text.corpus import sample_corpus, tokenize
from aihe.text.syntax import Word, parse_sentences, require_parser

SETTINGS_FILE = "settings.json"


class ParsingTagger(ABC):
    """A `Tagger` that parses each sentence. It reads its settings from `directory`; subclasses use the vectors."""

    def __init__(self, directory: Path, general: WordVectors, domain: WordVectors) -> None:
        self.settings = read_json(directory / SETTINGS_FILE)
        self.language: str = self.settings["language"]
        require_parser(self.language)

    @abstractmethod
    def find_terms(self, words: list[Word]) -> list[tuple[range, float | None]]:
        """Return each term's indices in the parsed sentence `words`, and its confidence, in text order."""

    def tag(self, sentences: Sequence[str]) -> list[TaggedTerms]:
        """Return the character spans and confidences of the terms in each of `sentences`."""
        tokenized = [tokenize(sentence) for sentence in sentences]
        parses = parse_sentences((words for _, words in tokenized), self.language)
        return [
            [((spans[term[0]][0], spans[term[-1]][1]), confidence) for term, confidence in self.find_terms(words)]
            for (spans, _), words in zip(tokenized, parses, strict=True)
        ]


class NounTagger(ParsingTagger):
    """The `nouns` baseline: every run of consecutive nouns is a term."""

    def find_terms(self, words: list[Word]) -> list[tuple[range, float | None]]:
        return [(term, None) for term in find_noun_runs(words)]


def train(data: TrainingData, output_directory: Path, seed: int, epochs: int = 0) -> None:
    """Save a tagger with no trainable parameters: only the language of `data` is written to `output_directory`."""
    require_parser(data.language)
    write_settings(data, output_directory)


def write_settings(data: TrainingData, output_directory: Path, **settings: object) -> None:
    """Write the language of `data` and `settings` to `output_directory`, for `ParsingTagger.settings`."""
    output_directory.mkdir(parents=True, exist_ok=True)
    write_json(output_directory / SETTINGS_FILE, {"language": data.language, **settings})


def sample_sentences(data: TrainingData, limit: int, seed: int) -> list[tuple[str, ...]]:
    """Return up to `limit` distinct tokenized sentences of `data`: the labelled ones, then a sample of the corpus."""
    labelled = [tokenize(sentence.text)[1] for sentence in (*data.training, *data.validation)]
    unlabelled = sample_corpus(data.corpus, limit, seed)
    return list(dict.fromkeys(tuple(words) for words in labelled + unlabelled if words))[:limit]


def find_noun_runs(words: list[Word]) -> list[range]:
    """Return the index ranges of the consecutive nouns in `words`."""
    return group_consecutive(index for index, word in enumerate(words) if word.is_noun)


def group_consecutive(indices: Iterable[int]) -> list[range]:
    """Group `indices` into ascending ranges of consecutive values."""
    runs: list[range] = []
    for index in sorted(set(indices)):
        start = runs.pop().start if runs and runs[-1].stop == index else index
        runs.append(range(start, index + 1))
    return runs
