"""Training data: augment labelled sentences, convert hard and soft labels to examples, and collate batches."""

import random
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor
from torch.nn.utils.rnn import pad_sequence

from aihe.extractors.crf import BEGIN, END, INSIDE, SINGLE, TAG_COUNT
from aihe.extractors.transformer.distillation import SoftLabel
from aihe.extractors.transformer.model import SCORES_PER_ASPECT
from aihe.extractors.transformer.tokenization import SubwordTokenizer, Window
from aihe.records import POLARITIES, Sentence, Span

Aspect = tuple[str | None, str | None]  # Category and attribute.

_SUBSTITUTION_PROBABILITY = 0.3
_MIN_TEACHER_PROBABILITY = 0.25  # The student learns the opinions of a span only above this span probability.
_UNKNOWN_PRESENCE = -1  # `compute_opinion_loss` ignores a negative presence target.


class Example(NamedTuple):
    """One window with its training targets."""

    window: Window
    tag_targets: np.ndarray  # (words, 4)
    terms: list[tuple[int, int, np.ndarray]]  # First word index, last word index and (aspects, 4) opinion targets.
    targetless_targets: np.ndarray  # (aspects, 4)


class Batch(NamedTuple):
    """Zero-padded examples. `terms` counts the terms of all of them."""

    subword_ids: Tensor  # (batch, subwords)
    shape_ids: Tensor  # (batch, subwords)
    first_subword_indices: Tensor  # (batch, words)
    mask: Tensor  # (batch, subwords), False at padding.
    tag_targets: Tensor  # (batch, words, 4)
    term_pooling: Tensor  # (terms, batch * words): averages the words of each term.
    opinion_targets: Tensor  # (terms + batch, aspects, 4): each term, then each example's targetless opinions.


def list_aspects(sentences: Iterable[Sentence]) -> list[Aspect]:
    """Return the aspects to classify: those in `sentences`, except partial ones that match a more specific one."""
    labels = {(opinion.category, opinion.attribute) for sentence in sentences for opinion in sentence.opinions}
    aspects = [
        label for label in labels if not any(label != other and matches_aspect(label, other) for other in labels)
    ]
    return sorted(aspects, key=str)


def matches_aspect(label: Aspect, aspect: Sequence[str | None]) -> bool:
    """Return whether `label` is consistent with `aspect`. A category or attribute of None in `label` is a wildcard."""
    return all(label_part in (None, aspect_part) for label_part, aspect_part in zip(label, aspect, strict=True))


def substitute_terms(sentences: Sequence[Sentence], rng: random.Random) -> Iterator[Sentence]:
    """Yield `sentences`, a random fraction of them with one term replaced by another term of the same aspect.

    Half of the replacements are drawn from all languages. The tagger then sees each term in many contexts, and what it
    learns in one language transfers to the others.
    """
    terms = defaultdict(list)  # By category, attribute and language. The language None has those of all languages.
    for sentence in sentences:
        for span, category, attribute, _ in sentence.opinions:
            if span:
                for language in (sentence.language, None):
                    terms[category, attribute, language].append(sentence.text[span[0] : span[1]])
    for sentence in sentences:
        candidates = [(opinion.span, opinion) for opinion in sentence.opinions if opinion.span]
        if candidates and rng.random() < _SUBSTITUTION_PROBABILITY:
            span, opinion = rng.choice(candidates)
            language = rng.choice((sentence.language, None))
            yield _replace_term(sentence, span, rng.choice(terms[opinion.category, opinion.attribute, language]))
        else:
            yield sentence


def create_examples(sentences: Iterable[Sentence], tokenizer: SubwordTokenizer, aspects: list[Aspect]) -> list[Example]:
    """Create an example for each window of the labelled `sentences`, with opinion targets in the order of `aspects`."""
    examples = []
    for sentence in sentences:
        windows = list(tokenizer.split_windows(sentence.text))
        targetless_targets = _create_opinion_targets(sentence, None, aspects)
        # With several windows, it is unknown which of them expresses a targetless opinion.
        if not sentence.labels_targetless or len(windows) > 1:
            targetless_targets = np.zeros_like(targetless_targets)
            targetless_targets[:, 0] = _UNKNOWN_PRESENCE
        for window in windows:
            tag_targets = np.zeros((len(window.words), TAG_COUNT), np.float32)
            terms = []
            for span in sentence.spans:
                if word_range := window.find_word_range(span):
                    first, last = word_range
                    if not tag_targets[first : last + 1].any():  # Of two overlapping labels, only the first is used.
                        _add_span_tags(tag_targets, first, last, probability=1)
                        terms.append((first, last, _create_opinion_targets(sentence, span, aspects)))
            examples.append(Example(window, tag_targets, terms, targetless_targets))
    return examples


def create_distillation_examples(soft_labels: Iterable[SoftLabel], tokenizer: SubwordTokenizer) -> list[Example]:
    """Create an example for each of `soft_labels` whose text fits in one window of the student's `tokenizer`.

    The tag targets are the teacher's marginal probabilities, which makes the span loss the cross-entropy between the
    teacher's CRF and the student's.
    """
    examples = []
    for text, spans, probabilities, opinion_scores in soft_labels:
        windows = list(tokenizer.split_windows(text))
        if len(windows) != 1:
            continue
        window = windows[0]
        logits = torch.from_numpy(opinion_scores).view(len(spans) + 1, -1, SCORES_PER_ASPECT)
        presence = logits[..., :1].sigmoid()
        opinion_targets = torch.cat([presence, presence * logits[..., 1:].softmax(-1)], -1).numpy()
        tag_targets = np.zeros((len(window.words), TAG_COUNT), np.float32)
        terms = []
        for (start, end), probability, term_targets in zip(spans, probabilities, opinion_targets[:-1], strict=True):
            if word_range := window.find_word_range((start, end)):
                _add_span_tags(tag_targets, *word_range, probability)
                if probability > _MIN_TEACHER_PROBABILITY:
                    terms.append((*word_range, term_targets))
        examples.append(Example(window, tag_targets, terms, opinion_targets[-1]))
    return examples


def bucket_by_length(examples: Sequence[Example], batch_count: int, rng: random.Random) -> list[list[Example]]:
    """Split `examples` into at most `batch_count` shuffled batches. Similar lengths share one, to minimize padding."""
    sorted_examples = sorted(examples, key=lambda example: len(example.window.subword_ids) + 3 * rng.random())
    boundaries = sorted({len(examples) * index // batch_count for index in range(batch_count + 1)})
    batches = [sorted_examples[start:stop] for start, stop in pairwise(boundaries)]
    rng.shuffle(batches)
    return batches


def collate_examples(examples: Sequence[Example], device: torch.device) -> Batch:
    """Pad `examples` into one batch on `device`."""

    def pad_rows(rows: Iterable[object]) -> Tensor:
        return pad_sequence([torch.as_tensor(row) for row in rows], batch_first=True).to(device)

    windows = [example.window for example in examples]
    tag_targets = pad_rows(example.tag_targets for example in examples)
    terms = [(example_index, *term) for example_index, example in enumerate(examples) for term in example.terms]
    term_pooling = np.zeros((len(terms), *tag_targets.shape[:2]), np.float32)  # (terms, batch, words)
    for term_index, (example_index, first, last, _) in enumerate(terms):
        term_pooling[term_index, example_index, first : last + 1] = 1 / (last - first + 1)
    term_targets = [targets for *_, targets in terms]
    return Batch(
        subword_ids=pad_rows(window.subword_ids for window in windows),
        shape_ids=pad_rows(window.shape_ids for window in windows),
        first_subword_indices=pad_rows(window.first_subword_indices for window in windows),
        mask=pad_rows([True] * len(window.subword_ids) for window in windows),
        tag_targets=tag_targets,
        term_pooling=torch.from_numpy(term_pooling).flatten(1).to(device),
        opinion_targets=pad_rows(term_targets + [example.targetless_targets for example in examples]),
    )


def _replace_term(sentence: Sentence, span: Span, term: str) -> Sentence:
    """Return `sentence` with `term` at `span` and its offsets updated, or unchanged if another span overlaps `span`."""
    start, end = span
    if any(other != span and other[0] < end and other[1] > start for other in sentence.spans):
        return sentence

    def shift_offset(offset: int) -> int:
        return offset + len(term) - (end - start) if offset >= end else offset

    opinions = tuple(
        opinion._replace(span=(shift_offset(opinion.span[0]), shift_offset(opinion.span[1])))
        if opinion.span
        else opinion
        for opinion in sentence.opinions
    )
    return replace(sentence, text=sentence.text[:start] + term + sentence.text[end:], opinions=opinions)


def _add_span_tags(tag_targets: np.ndarray, first: int, last: int, probability: float) -> None:
    """Add `probability` to the tags of a span from word `first` to word `last` in the (words, 4) `tag_targets`."""
    tags = [SINGLE] if first == last else [BEGIN, *[INSIDE] * (last - first - 1), END]
    tag_targets[range(first, last + 1), tags] += probability


def _create_opinion_targets(sentence: Sentence, span: Span | None, aspects: list[Aspect]) -> np.ndarray:
    """Return the (aspects, 4) targets for the opinions of `sentence` at `span`, or its targetless ones for None.

    A partial label that matches several aspects leaves their presence unknown, and divides its polarity among them.
    """
    targets = np.zeros((len(aspects), SCORES_PER_ASPECT), np.float32)
    for opinion_span, category, attribute, polarity in sentence.opinions:
        if opinion_span == span:
            rows = [row for row, aspect in enumerate(aspects) if matches_aspect((category, attribute), aspect)]
            targets[rows, 0] = np.where((targets[rows, 0] == 1) | (len(rows) == 1), 1, _UNKNOWN_PRESENCE)
            if polarity:
                targets[rows, 1 + POLARITIES.index(polarity)] += 1 / len(rows)
    return targets
