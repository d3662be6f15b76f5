"""Run an extractor over reviews to build the mention table, before topics are assigned."""

from collections.abc import Iterator
from typing import NamedTuple

import polars as pl

from aihe.extractors.protocol import Extractor, Target
from aihe.progress import track_progress
from aihe.records import MENTION_SCHEMA
from aihe.text.lemmas import lemmatize

_EXTRACTED_SCHEMA = pl.Schema(
    {name: dtype for name, dtype in MENTION_SCHEMA.items() if name not in ("topic_id", "topic")}
    | {"category_probabilities": pl.List(pl.Float32)}
)
_BATCH_SIZE = 1000  # Sentences.


class _Review(NamedTuple):
    """The columns of the review table that a mention needs."""

    review_id: str
    restaurant_id: str
    restaurant: str
    language: str
    text: str


def extract_mentions(extractor: Extractor, reviews: pl.DataFrame, sentences: pl.DataFrame) -> pl.DataFrame:
    """Return one row for each opinion that `extractor` predicts in `sentences`.

    Sentences whose review is not in `reviews` are skipped.
    """
    # A lookup replaces a join, which would take longer than extracting from one short review.
    row_by_id = {review_id: row for row, review_id in enumerate(reviews["review_id"])}
    columns = [reviews[name] for name in _Review._fields]
    tables = [_EXTRACTED_SCHEMA.to_frame()]
    for batch in track_progress(list(sentences.iter_slices(_BATCH_SIZE)), "Finding opinions"):
        review_by_id = {
            review_id: _Review(*(column[row_by_id[review_id]] for column in columns))
            for review_id in row_by_id.keys() & batch["review_id"].to_list()
        }
        spans = [
            (review_by_id[review_id], start, end)
            for review_id, start, end in batch.iter_rows()
            if review_id in review_by_id
        ]
        texts = [review.text[start:end] for review, start, end in spans]
        predictions = extractor.extract(texts, [review.language for review, _, _ in spans])
        rows = [row for span, targets in zip(spans, predictions, strict=True) for row in _create_rows(*span, targets)]
        tables.append(pl.DataFrame(rows, schema=_EXTRACTED_SCHEMA, orient="row"))
    return pl.concat(tables)


def _create_rows(
    review: _Review, sentence_start: int, sentence_end: int, targets: list[Target]
) -> Iterator[tuple[object, ...]]:
    """Yield a row for each opinion of `targets`, with offsets relative to the review instead of the sentence."""
    review_fields = (review.review_id, review.restaurant_id, review.restaurant, review.language)
    sentence_span = (sentence_start, sentence_end)
    for target in targets:
        term_fields: tuple[object, ...] = (None, None, None, None)
        if target.span:
            start, end = sentence_start + target.span[0], sentence_start + target.span[1]
            term = review.text[start:end]
            term_fields = (start, end, term, lemmatize(term, review.language))
        score_fields = (target.confidence, target.category_probabilities.tolist())
        for _, category, attribute, polarity in target.opinions:
            yield *review_fields, *sentence_span, *term_fields, category, attribute, polarity, *score_fields
