"""The perceptron tagger's tokens, tags and features in python-crfsuite, for comparison."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path

import pycrfsuite

from aihe.extractors.perceptron.features import WINDOW_RADIUS, FeatureGroup
from aihe.extractors.perceptron.inference import BEGIN, LAST, UNIT, encode_tags
from aihe.extractors.perceptron.training import DEFAULT_EPOCHS
from aihe.extractors.protocol import TaggedTerms
from aihe.records import Sentence
from aihe.text.corpus import tokenize


class CrfsuiteTagger:
    """A tagger for the model that `train_crfsuite` wrote to `model_path` with the same feature `groups`."""

    def __init__(self, groups: Sequence[FeatureGroup], model_path: Path) -> None:
        self._featurizer = _Featurizer(groups)
        self._tagger = pycrfsuite.Tagger()
        self._tagger.open(str(model_path))

    def tag(self, sentences: Sequence[str]) -> list[TaggedTerms]:
        """Return the terms in each of `sentences`, with no confidence."""
        predictions = []
        for token_spans, words in map(tokenize, sentences):
            tags = map(int, self._tagger.tag(self._featurizer.list_features(words)))
            terms: TaggedTerms = []
            term_start = None
            for (start, end), tag in zip(token_spans, tags, strict=True):
                if tag in (BEGIN, UNIT):
                    term_start = start
                if tag in (LAST, UNIT) and term_start is not None:
                    terms.append(((term_start, end), None))
                    term_start = None
            predictions.append(terms)
        return predictions


def train_crfsuite(sentences: Sequence[Sentence], groups: Sequence[FeatureGroup], model_path: Path) -> None:
    """Train CRFsuite's averaged perceptron on `sentences` with the feature `groups`, and save it at `model_path`."""
    featurizer = _Featurizer(groups)
    trainer = pycrfsuite.Trainer("ap", {"max_iterations": DEFAULT_EPOCHS}, verbose=False)
    for sentence in sentences:
        token_spans, words = tokenize(sentence.text)
        trainer.append(featurizer.list_features(words), list(map(str, encode_tags(token_spans, sentence.spans))))
    trainer.train(str(model_path))


class _Featurizer:
    """Builds feature strings. It caches them per word, as the perceptron caches each word's hashes."""

    def __init__(self, groups: Sequence[FeatureGroup]) -> None:
        self._groups = groups
        self._get_word_features = cache(self._compute_word_features)
        templates_by_attribute = [templates for group in groups for templates in group.templates]
        features = [
            (attribute, offsets) for attribute, templates in enumerate(templates_by_attribute) for offsets in templates
        ]
        self._unigram_attributes = [  # For each position in the window.
            [attribute for attribute, offsets in features if offsets == (offset,)]
            for offset in range(-WINDOW_RADIUS, WINDOW_RADIUS + 1)
        ]
        self._bigrams = [
            (f"{attribute}{offsets}", attribute, offsets[0], offsets[1])
            for attribute, offsets in features
            if len(offsets) == 2
        ]

    def list_features(self, words: list[str]) -> list[list[str]]:
        """Return the feature strings of each of a sentence's `words`."""
        padding = [""] * WINDOW_RADIUS
        values, unigrams = zip(*map(self._get_word_features, padding + words + padding), strict=True)
        sentence_features = []
        for index in range(WINDOW_RADIUS, WINDOW_RADIUS + len(words)):
            features = [
                f"{prefix}{values[index + first_offset][attribute]} {values[index + second_offset][attribute]}"
                for prefix, attribute, first_offset, second_offset in self._bigrams
            ]
            for position, word_unigrams in enumerate(unigrams[index - WINDOW_RADIUS : index + WINDOW_RADIUS + 1]):
                features += word_unigrams[position]
            sentence_features.append(features)
        return sentence_features

    def _compute_word_features(self, word: str) -> tuple[list[str], list[list[str]]]:
        """Return the attribute values of `word`, and its unigram features at each position in the window."""
        values = [value for group in self._groups for value in group.compute_attributes(word)]
        unigrams = [
            [f"{attribute} {position} {values[attribute]}" for attribute in attributes]
            for position, attributes in enumerate(self._unigram_attributes)
        ]
        return values, unigrams
