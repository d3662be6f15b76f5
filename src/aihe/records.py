"""The records that every package shares, and their table schemas. Offsets are code points."""

import hashlib
import json
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any, NamedTuple

import polars as pl

from aihe.errors import AiheError
from aihe.progress import log_info

Span = tuple[int, int]
MIN_LABELLED_SENTENCES = 30  # the minimum for training on a language
POLARITIES = ("positive", "negative", "neutral")


class Opinion(NamedTuple):
    """A labelled or predicted opinion. `span` is None if the opinion has no target word."""

    span: Span | None
    category: str | None
    attribute: str | None
    polarity: str | None

    @classmethod
    def from_json(cls, fields: list[Any]) -> Opinion:
        """Restore an opinion from the JSON array `fields`, in which the span is a list."""
        span, *labels = fields
        return cls(span and tuple(span), *labels)


@dataclass(frozen=True)
class Sentence:
    """A labelled sentence."""

    review_id: str
    language: str
    text: str
    opinions: tuple[Opinion, ...]
    # The number of targets whose label was rejected. Scoring counts them as missed; training skips the sentence.
    lost_targets: int = 0
    # False if the source does not annotate targetless opinions, so their absence is not a negative example.
    labels_targetless: bool = True

    @property
    def spans(self) -> list[Span]:
        """The distinct target spans, in text order."""
        return sorted({opinion.span for opinion in self.opinions if opinion.span})

    @property
    def key(self) -> str:
        """The hash that identifies the sentence across runs."""
        return hash_text(self.text)


def hash_text(text: str) -> str:
    """Return a case-insensitive hash that identifies `text` in files that must not contain it."""
    return hashlib.sha256(text.strip().casefold().encode()).hexdigest()[:16]


def save_sentences(sentences: list[Sentence], path: Path) -> None:
    """Write `sentences` to `path` as JSON."""
    path.write_text(json.dumps([asdict(sentence) for sentence in sentences]), encoding="utf-8")


def load_sentences(path: Path) -> list[Sentence]:
    """Read the file that `save_sentences` wrote to `path`."""
    rows = json.loads(path.read_bytes())
    return [Sentence(**row | {"opinions": tuple(map(Opinion.from_json, row["opinions"]))}) for row in rows]


@dataclass(frozen=True)
class Mention:
    """An opinion extracted from a review. `text[start:end] == term`; all three are None without a target word."""

    language: str
    sentence_start: int
    sentence_end: int
    start: int | None
    end: int | None
    term: str | None
    lemma: str | None
    category: str | None
    attribute: str | None
    polarity: str | None
    confidence: float | None
    topic_id: int | None
    topic: str | None


@dataclass(frozen=True)
class Topic:
    """A cluster of terms, with its default `name` and its `names` by language code."""

    id: int
    name: str
    names: dict[str, str]


class Reject(NamedTuple):
    """A record that was dropped, or a value that was set to null. The fields are the columns of the rejects table."""

    source: str
    place: str  # the position in `source`, such as a line number or a review id
    reason: str
    detail: str


REVIEW_SCHEMA = pl.Schema(
    {
        "review_id": pl.String,
        "restaurant_id": pl.String,
        "restaurant": pl.String,
        "date": pl.Date,
        "rating": pl.Float64,
        "language": pl.String,
        "text": pl.String,
    }
)
SENTENCE_SCHEMA = pl.Schema({"review_id": pl.String, "start": pl.Int64, "end": pl.Int64})
MENTION_SCHEMA = pl.Schema(
    {
        "review_id": pl.String,
        "restaurant_id": pl.String,
        "restaurant": pl.String,
        "language": pl.String,
        "sentence_start": pl.Int64,
        "sentence_end": pl.Int64,
        "start": pl.Int64,
        "end": pl.Int64,
        "term": pl.String,
        "lemma": pl.String,
        "category": pl.String,
        "attribute": pl.String,
        "polarity": pl.String,
        "confidence": pl.Float64,
        "topic_id": pl.Int64,
        "topic": pl.String,
    }
)
REJECT_SCHEMA = pl.Schema(dict.fromkeys(Reject._fields, pl.String))


def create_rejects_table(rejects: list[Reject]) -> pl.DataFrame:
    """Convert `rejects` to a table with `REJECT_SCHEMA`."""
    return pl.DataFrame(rejects, schema=REJECT_SCHEMA, orient="row")


def split_by_language_support(
    reviews: pl.DataFrame, languages: Sequence[str] | None
) -> tuple[pl.DataFrame, pl.DataFrame]:
    """Return the `reviews` in an extractor's `languages`, and a rejects table of the others. None means all."""
    is_supported = pl.lit(True) if languages is None else pl.col("language").is_in(languages)
    rejects = reviews.filter(~is_supported).select(
        source=pl.lit("reviews"),
        place="id " + pl.col("review_id"),
        reason=pl.lit("review in a language that the model lacks"),
        detail="language",
    )
    return reviews.filter(is_supported), rejects.cast(REJECT_SCHEMA)


def require_reviews(reviews: pl.DataFrame, language_rejects: pl.DataFrame) -> None:
    """Raise `AiheError` if `reviews` is empty. The message lists the languages in `language_rejects`."""
    if reviews.is_empty():
        languages = ", ".join(language_rejects["detail"].unique().sort())
        raise AiheError(
            f"No review is in a language that was requested and that the model supports; they are in {languages}. "
            "Change --languages or the model."
        )


def summarize_rejects(rejects: pl.DataFrame) -> list[str]:
    """Return one line per reason in `rejects`, with its count and its first occurrence."""
    rows = rejects.group_by("reason", maintain_order=True).agg(pl.len(), pl.first("source", "place")).iter_rows()
    return [f"{count:,} × {reason} (first: {source}, {position})" for reason, count, source, position in rows]


def log_rejects(rejects: pl.DataFrame) -> None:
    """Log the summary of `rejects`."""
    for line in summarize_rejects(rejects):
        log_info(line)
