"""Serve a trained perceptron in NumPy alone: score the BILOU tags of each token, and decode them with Viterbi."""

from collections.abc import Mapping, Sequence
from itertools import starmap
from pathlib import Path

import numpy as np
import polars as pl
from safetensors.numpy import load_file, save

from aihe.embeddings.classes.lexicon import Lexicon
from aihe.embeddings.vectors import WordVectors
from aihe.extractors.perceptron.features import HASH_BITS, FeatureHasher, create_lexicon_group, create_local_group
from aihe.extractors.protocol import TaggedTerms
from aihe.records import Span
from aihe.storage.artifacts import read_json, write_json
from aihe.text.corpus import tokenize
from aihe.text.tokens import find_token_ranges

OUTSIDE, BEGIN, INSIDE, LAST, UNIT = TAGS = range(5)
_LEAVES_TERM_OPEN, _CONTINUES_TERM = np.isin(TAGS, (BEGIN, INSIDE)), np.isin(TAGS, (INSIDE, LAST))
# (previous tag, next tag): 0 for a valid transition, else -inf. A sentence has OUTSIDE beyond both of its ends.
TRANSITION_MASK = np.where(_LEAVES_TERM_OPEN[:, None] == _CONTINUES_TERM, 0, -np.inf).astype(np.float32)

_BATCH_SIZE = 1000  # Sentences.
_KINDS_FILE, _CLASSES_FILE, _WEIGHTS_FILE = "lexicons.json", "classes.parquet", "weights.safetensors"
_CLASSES_SCHEMA = pl.Schema(dict.fromkeys(("lexicon", "word", "class"), pl.String))


class Perceptron:
    """A trained model over the local features and those of `lexicons`.

    `weights`, (buckets, tags), has a row for each of the feature hash `buckets`, (buckets,). `transitions` is
    (previous tag, next tag).
    """

    def __init__(
        self, lexicons: Mapping[str, Lexicon], buckets: np.ndarray, weights: np.ndarray, transitions: np.ndarray
    ) -> None:
        self.lexicons = lexicons
        self._buckets, self._transitions = buckets, transitions
        self._hasher = FeatureHasher([create_local_group(), *starmap(create_lexicon_group, lexicons.items())])
        self._weights = np.pad(weights, ((1, 0), (0, 0)))  # Row 0 is for the buckets that have no weights.
        self._bucket_rows = np.zeros(2**HASH_BITS, np.uint32)
        self._bucket_rows[buckets] = np.arange(len(buckets)) + 1

    def predict_spans(self, sentences: Sequence[str]) -> list[list[Span]]:
        """Return the character spans of the terms in each of `sentences`."""
        predictions = []
        for start in range(0, len(sentences), _BATCH_SIZE):
            token_spans, words = zip(*map(tokenize, sentences[start : start + _BATCH_SIZE]), strict=True)
            scores = np.zeros((sum(map(len, words)), len(TAGS)), np.float32)
            for buckets in self._hasher.generate_buckets(words):
                scores += self._weights.take(self._bucket_rows.take(buckets), 0)
            predictions += decode_spans(scores, self._transitions, token_spans)
        return predictions

    def save(self, directory: Path) -> None:
        """Write the weights and the lexicons to `directory`."""
        directory.mkdir(parents=True, exist_ok=True)
        write_json(directory / _KINDS_FILE, {name: lexicon.kind for name, lexicon in self.lexicons.items()})
        rows = [(name, *entry) for name, lexicon in self.lexicons.items() for entry in lexicon.classes.items()]
        with (directory / _CLASSES_FILE).open("wb") as file:
            pl.DataFrame(rows, _CLASSES_SCHEMA, orient="row").write_parquet(file)
        arrays = {"slots": self._buckets, "weights": self._weights[1:], "transitions": self._transitions}
        (directory / _WEIGHTS_FILE).write_bytes(save(arrays))

    @classmethod
    def load(cls, directory: Path) -> Perceptron:
        """Read the model that `save` wrote to `directory`."""
        classes = pl.read_parquet((directory / _CLASSES_FILE).read_bytes())
        lexicons = {
            name: Lexicon(kind, dict(classes.filter(lexicon=name).select("word", "class").iter_rows()))
            for name, kind in read_json(directory / _KINDS_FILE).items()
        }
        arrays = load_file(directory / _WEIGHTS_FILE)
        return cls(lexicons, arrays["slots"], arrays["weights"], arrays["transitions"])


class PerceptronTagger:
    """A `Tagger` for the perceptron in `directory`. It ignores the `general` and `domain` vectors."""

    def __init__(self, directory: Path, general: WordVectors | None = None, domain: WordVectors | None = None) -> None:
        self._model = Perceptron.load(directory)

    def tag(self, sentences: Sequence[str]) -> list[TaggedTerms]:
        """Return the terms in each of `sentences`, with no confidence: a perceptron's scores are not probabilities."""
        return [[(span, None) for span in spans] for spans in self._model.predict_spans(sentences)]


def encode_tags(token_spans: Sequence[Span], term_spans: Sequence[Span]) -> list[int]:
    """Return the BILOU tag of each of a sentence's `token_spans`, given its `term_spans`."""
    tags = [OUTSIDE] * len(token_spans)
    for term in find_token_ranges(token_spans, term_spans):
        tags[term.start : term.stop] = [BEGIN, *[INSIDE] * (len(term) - 2), LAST] if len(term) > 1 else [UNIT]
    return tags


def decode_spans(
    scores: np.ndarray, transitions: np.ndarray, token_spans: Sequence[Sequence[Span]]
) -> list[list[Span]]:
    """Return the term spans of each sentence of `token_spans`. `scores` and `transitions` are as in `decode_tags`."""
    lengths = np.array([len(spans) for spans in token_spans], int)
    starts = lengths.cumsum() - lengths
    tags = decode_tags(scores, transitions, starts, lengths)
    first_tokens = np.flatnonzero(np.isin(tags, (BEGIN, UNIT)))  # (terms,)
    last_tokens = np.flatnonzero(np.isin(tags, (LAST, UNIT)))
    sentences = starts.searchsorted(first_tokens, "right") - 1
    offsets = starts[sentences]
    term_spans: list[list[Span]] = [[] for _ in token_spans]
    for sentence, first, last in np.c_[sentences, first_tokens - offsets, last_tokens - offsets].tolist():
        term_spans[sentence].append((token_spans[sentence][first][0], token_spans[sentence][last][1]))
    return term_spans


def decode_tags(scores: np.ndarray, transitions: np.ndarray, starts: np.ndarray, lengths: np.ndarray) -> np.ndarray:
    """Return the best tags, (tokens,), by a Viterbi search that advances in all sentences at once.

    `scores`, (tokens, tags), covers the concatenated sentences, whose `starts` and `lengths` are (sentences,).
    `transitions` is (previous tag, next tag).
    """
    order = np.argsort(-lengths)  # Longest first, so that the unfinished sentences are always a prefix.
    sorted_starts = starts[order]
    unfinished_counts = (-lengths[order]).searchsorted(-np.arange(lengths.max(initial=0)))
    tokens_by_position = [sorted_starts[:count] + position for position, count in enumerate(unfinished_counts)]
    path_scores = scores.copy()
    for position, tokens in enumerate(tokens_by_position):
        if position == 0:
            path_scores[tokens] += transitions[OUTSIDE]
        else:  # Maximize over the first axis of (previous tag, sentences, next tag).
            path_scores[tokens] += (path_scores[tokens - 1].T[:, :, None] + transitions[:, None]).max(0)
    tags, next_tags = np.zeros(len(scores), int), np.full(len(starts), OUTSIDE)
    for tokens in reversed(tokens_by_position):
        count = len(tokens)
        tags[tokens] = next_tags[:count] = (path_scores[tokens] + transitions.T[next_tags[:count]]).argmax(1)
    return tags
