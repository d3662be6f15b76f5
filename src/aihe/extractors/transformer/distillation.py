"""Soft labels: a teacher's probabilities for unlabelled sentences, which are more informative than its predictions."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from functools import partial
from itertools import chain, islice, zip_longest
from pathlib import Path
from typing import NamedTuple

import numpy as np
import polars as pl

from aihe.extractors.crf import compute_span_probabilities
from aihe.extractors.serving import map_in_threads
from aihe.extractors.transformer.inference import TransformerExtractor
from aihe.progress import track_progress
from aihe.records import hash_text

_BATCH_SIZE = 200  # Sentences.
# The saved columns, in the order of the fields of `SoftLabel`.
_SOFT_LABEL_SCHEMA = pl.Schema(
    [
        ("text", pl.String),
        ("spans", pl.List(pl.List(pl.Int64))),
        ("chances", pl.List(pl.Float32)),
        ("scores", pl.List(pl.Float32)),
    ]
)


class SoftLabel(NamedTuple):
    """The teacher's output for one sentence."""

    text: str
    spans: list[list[int]]  # Start and end offsets. Spans may overlap.
    probabilities: list[float]  # One per span.
    opinion_scores: np.ndarray  # (spans + 1, aspects, 4), flattened. The last row is for targetless opinions.


def select_unlabelled_sentences(
    sentences: Iterable[tuple[str, str]], labelled_hashes: Collection[str], max_count: int
) -> list[str]:
    """Select up to `max_count` distinct texts from `sentences`, pairs of language and text, except `labelled_hashes`.

    Languages are taken round-robin, so that rare ones are represented. Within a language, texts are ordered by hash.
    """
    sentence_by_hash = {hash_text(text): (language, text) for language, text in sentences}
    texts_by_language = defaultdict(list)
    for text_hash, (language, text) in sorted(sentence_by_hash.items()):
        if text_hash not in labelled_hashes:
            texts_by_language[language].append(text)
    interleaved_texts = filter(None, chain.from_iterable(zip_longest(*texts_by_language.values())))
    return list(islice(interleaved_texts, max_count))


def predict_soft_labels(teacher: TransformerExtractor, sentences: Sequence[str]) -> list[SoftLabel]:
    """Return the soft labels of `teacher` for those of `sentences` that fit in one window."""
    soft_labels = []
    for start in track_progress(range(0, len(sentences), _BATCH_SIZE), "Labelling"):
        results = map_in_threads(partial(_predict_soft_label, teacher), sentences[start : start + _BATCH_SIZE])
        soft_labels += [soft_label for soft_label in results if soft_label]
    return soft_labels


def save_soft_labels(soft_labels: Sequence[SoftLabel], path: Path) -> None:
    """Write `soft_labels` to the Parquet file `path`."""
    rows = [(text, spans, probabilities, scores.tolist()) for text, spans, probabilities, scores in soft_labels]
    pl.DataFrame(rows, schema=_SOFT_LABEL_SCHEMA, orient="row").write_parquet(path)


def load_soft_labels(table: pl.DataFrame) -> list[SoftLabel]:
    """Convert a `table` that `save_soft_labels` wrote back to soft labels."""
    return [
        SoftLabel(text, spans, probabilities, np.array(scores, np.float32))
        for text, spans, probabilities, scores in table.rows()
    ]


def _predict_soft_label(teacher: TransformerExtractor, text: str) -> SoftLabel | None:
    windows = list(teacher.tokenizer.split_windows(text))
    if len(windows) != 1:
        return None
    words = windows[0].words
    tag_scores, opinion_scores, targetless_scores = teacher.score_window(windows[0])
    spans, probabilities, span_scores = [], [], []
    for first, last, probability in compute_span_probabilities(tag_scores):
        spans.append([words[first][0], words[last][1]])
        probabilities.append(probability)
        span_scores.append(opinion_scores[first : last + 1].mean(0))
    return SoftLabel(text, spans, probabilities, np.array([*span_scores, targetless_scores]).ravel())
