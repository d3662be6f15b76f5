"""Load and run an exported transformer extractor with ONNX Runtime. This module must not import torch."""

import math
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
from safetensors.numpy import load_file

from aihe.extractors.crf import compute_span_probabilities
from aihe.extractors.protocol import Target
from aihe.extractors.registry import CONFIG_FILE
from aihe.extractors.serving import map_in_threads, open_session
from aihe.extractors.transformer.tokenization import SubwordTokenizer, Window
from aihe.records import POLARITIES, Opinion, Span
from aihe.storage.artifacts import read_json

TOKENIZER_FILE = "tokenizer.json"
EMBEDDINGS_FILE = "embeddings.safetensors"
TAGGER_FILE = "tagger.onnx"
TERM_ENCODER_FILE = "terms.onnx"
TERM_VOCABULARY_DIRECTORY = "terms"  # Exists only if the term encoder and the tagger have different base models.

# With calibrated confidences, F1 peaks where the threshold is half of that F1, which is 0.7 to 0.8 here.
_MIN_CONFIDENCE = 0.38
_MIN_TARGETLESS_LOGIT = -3


class Candidate(NamedTuple):
    """A term, or a targetless opinion if `span` is None, before calibration and thresholding."""

    logit: float
    span: Span | None
    opinion_scores: np.ndarray  # (aspects, 4): presence, then each polarity.
    aspect_index: int  # Of a term's most probable aspect, or of the targetless opinion's aspect.


class Vocabulary:
    """The tokenizer and int8 subword embeddings saved in `directory`. `verbatim` is as in `SubwordTokenizer`.

    The file holds (rows, hidden_size) `values` and (rows, 1) `scales`. A subword's ID is the row of its pretrained
    embedding. Fine-tuned embeddings, if any, follow those, and the (vocabulary_size,) tensor `rows` then maps each
    subword to the row that the tagger uses.
    """

    def __init__(self, directory: Path, verbatim: bool = False) -> None:
        self.tokenizer = SubwordTokenizer(directory / TOKENIZER_FILE, verbatim)
        tensors = load_file(directory / EMBEDDINGS_FILE)
        self._values, self._scales, self._trained_rows = tensors["values"], tensors["scales"], tensors.get("rows")

    def embed_pretrained(self, subword_ids: list[int]) -> np.ndarray:
        """Return the pretrained (subwords, hidden_size) embeddings of `subword_ids`."""
        return self._dequantize_rows(subword_ids)

    def embed_trained(self, subword_ids: list[int]) -> np.ndarray:
        """Return the (subwords, hidden_size) embeddings of `subword_ids` that the tagger was trained with."""
        rows = subword_ids if self._trained_rows is None else self._trained_rows.take(subword_ids)
        return self._dequantize_rows(rows)

    def _dequantize_rows(self, rows: list[int] | np.ndarray) -> np.ndarray:
        return self._values.take(rows, 0) * self._scales.take(rows, 0)


class TransformerExtractor:
    """The `Extractor` that `train_transformer` saved in `directory`. It supports every language.

    Windows are not batched: int8 activation scales are computed over a whole input, so one sentence would change the
    scores of the others. Instead, the cores process different sentences.
    """

    languages: Sequence[str] | None = None

    def __init__(self, directory: Path) -> None:
        config = read_json(directory / CONFIG_FILE)
        self.aspects: list[list[str | None]] = config["aspects"]
        self._calibration: dict[str, list[float]] = config["calibration"]
        self._has_polarity: bool = config["has_polarity"]
        self._vocabulary = self._term_vocabulary = Vocabulary(directory, config.get("verbatim", False))
        if (directory / TERM_VOCABULARY_DIRECTORY).is_dir():
            self._term_vocabulary = Vocabulary(directory / TERM_VOCABULARY_DIRECTORY)
        self.tokenizer = self._vocabulary.tokenizer
        self._tagger = open_session(directory / TAGGER_FILE)
        self._term_encoder = open_session(directory / TERM_ENCODER_FILE)
        categories = list(dict.fromkeys(category for category, _ in self.aspects))
        self._aspect_categories = np.array(  # (aspects, categories), one-hot.
            [[aspect[0] == category for category in categories] for aspect in self.aspects], np.float32
        )

    def extract(self, sentences: Sequence[str], languages: Sequence[str] = ()) -> list[list[Target]]:
        """Return the targets of each of `sentences`. `languages` is ignored."""
        return map_in_threads(self._predict_targets, sentences)

    def predict_category_probabilities(self, terms: Sequence[tuple[str, Span]]) -> np.ndarray:
        """Return a (terms, categories) array for `terms`, pairs of a sentence and any span in it."""
        spans_by_sentence = defaultdict(list)
        for sentence, span in terms:
            spans_by_sentence[sentence].append(span)
        sentences = list(spans_by_sentence)
        results = map_in_threads(lambda text: self._classify_spans(text, spans_by_sentence[text]), sentences)
        probabilities = dict(zip(sentences, results, strict=True))
        return np.array([probabilities[sentence][span] for sentence, span in terms])

    def embed_terms(self, lemmas: Sequence[str], languages: Sequence[str] = ()) -> np.ndarray:
        """Return the term encoder's mean-pooled (lemmas, hidden_size) states for `lemmas`. `languages` is ignored."""
        return np.array(map_in_threads(self._embed_term, lemmas))

    def predict_candidates(self, sentence: str) -> list[Candidate]:
        """Return the most probable non-overlapping terms of `sentence` in text order, then its targetless opinions."""
        terms: list[Candidate] = []
        targetless: dict[int, Candidate] = {}  # For each aspect, the highest-scoring candidate of all windows.
        for window in self.tokenizer.split_windows(sentence):
            tag_scores, opinion_scores, targetless_scores = self.score_window(window)
            previous_span = terms[-1].span if terms else None  # It can extend into this window.
            terms += _decode_terms(window, tag_scores, opinion_scores, previous_span[1] if previous_span else 0)
            for index, logit in enumerate(targetless_scores[:, 0].tolist()):
                if logit > (targetless[index].logit if index in targetless else _MIN_TARGETLESS_LOGIT):
                    targetless[index] = Candidate(logit, None, targetless_scores, index)
        return [*terms, *targetless.values()]

    def score_window(self, window: Window) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """Run the tagger on `window`.

        Return (words, 4) tag scores, (words, aspects, 4) opinion scores and (aspects, 4) targetless scores.
        """
        inputs = {
            "vectors": self._vocabulary.embed_trained(window.subword_ids),
            "shapes": np.array(window.shape_ids),
            "firsts": np.array(window.first_subword_indices),
        }
        tag_scores, opinion_scores, targetless_scores = self._tagger.run(None, inputs)
        opinion_scores = opinion_scores.reshape(len(tag_scores), len(self.aspects), -1)
        return tag_scores, opinion_scores, targetless_scores.reshape(len(self.aspects), -1)

    def _predict_targets(self, sentence: str) -> list[Target]:
        targets = []
        for logit, span, scores, aspect_index in self.predict_candidates(sentence):
            slope, intercept = self._calibration["term" if span else "targetless"]
            confidence = 1 / (1 + math.exp(-slope * logit - intercept))
            if confidence >= _MIN_CONFIDENCE:
                aspect_indices = [aspect_index]
                if span:  # A term also gets every other aspect whose presence is more probable than not.
                    aspect_indices += [index for index, score in enumerate(scores[:, 0].tolist()) if score > 0]
                opinions = [self._create_opinion(span, scores, index) for index in dict.fromkeys(aspect_indices)]
                targets.append(Target(span, opinions, confidence, self._compute_category_probabilities(scores)))
        return targets

    def _create_opinion(self, span: Span | None, scores: np.ndarray, aspect_index: int) -> Opinion:
        """Create the opinion on one aspect, with its most probable polarity in the (aspects, 4) `scores`."""
        category, attribute = self.aspects[aspect_index]
        polarity = POLARITIES[scores[aspect_index, 1:].argmax()] if self._has_polarity else None
        return Opinion(span, category, attribute, polarity)

    def _compute_category_probabilities(self, scores: np.ndarray) -> np.ndarray:
        """Sum the softmax of the presence logits in the (aspects, 4) `scores` by category, giving (categories,)."""
        weights = np.exp(scores[:, 0] - scores[:, 0].max())
        return weights / weights.sum() @ self._aspect_categories

    def _classify_spans(self, sentence: str, spans: list[Span]) -> dict[Span, np.ndarray]:
        """Return the (categories,) probabilities of each of `spans` in `sentence`."""
        # A span of invisible characters overlaps no word, and retains these uniform scores.
        scores_by_span = dict.fromkeys(spans, np.zeros((len(self.aspects), 1), np.float32))
        for window in self.tokenizer.split_windows(sentence):
            _, opinion_scores, _ = self.score_window(window)
            for span in spans:
                word_range = window.find_word_range(span)
                if word_range and word_range[0] in window.predicted_words:
                    scores_by_span[span] = opinion_scores[word_range[0] : word_range[1] + 1].mean(0)
        return {span: self._compute_category_probabilities(scores) for span, scores in scores_by_span.items()}

    def _embed_term(self, lemma: str) -> np.ndarray:
        subword_ids = self._term_vocabulary.tokenizer.encode_phrase(lemma)
        states = self._term_encoder.run(None, {"vectors": self._term_vocabulary.embed_pretrained(subword_ids)})[0]
        return np.mean(states, axis=0)


def _decode_terms(
    window: Window, tag_scores: np.ndarray, opinion_scores: np.ndarray, min_offset: int
) -> list[Candidate]:
    """Greedily select the most probable non-overlapping spans of `window` from the character `min_offset` onwards.

    The scores are those of `score_window`. The result is in text order.
    """
    occupied_words = {index for index in window.predicted_words if window.words[index][0] < min_offset}
    terms = []
    for first, last, probability in sorted(compute_span_probabilities(tag_scores), key=lambda span: -span[2]):
        if first in window.predicted_words and occupied_words.isdisjoint(range(first, last + 1)):
            occupied_words.update(range(first, last + 1))
            span = (window.words[first][0], window.words[last][1])
            scores = opinion_scores[first : last + 1].mean(0)
            terms.append(Candidate(_compute_logit(probability), span, scores, int(scores[:, 0].argmax())))
    return sorted(terms, key=lambda candidate: candidate.span or ())


def _compute_logit(probability: float) -> float:
    probability = min(probability, 1 - 1e-6)
    return math.log(probability / (1 - probability))
