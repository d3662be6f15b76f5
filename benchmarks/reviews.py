"""Real reviews from AIHE_DATA_DIR/unlabelled: JSON Lines with a `text` field, and gzipped text with one per line.

Timings use held-out reviews, which have not been trained on, clustered or labelled by a teacher.
"""

import gzip
import random

import polars as pl

from aihe.data.fetch import get_data_directory
from aihe.ingest.columns import ColumnNames
from aihe.ingest.reviews import read_reviews
from aihe.text.language import detect_language
from aihe.text.preprocess import preprocess_reviews

_HELD_OUT_COUNT = 4_000
_MAX_ENGLISH_TRAINING_REVIEWS = 4_000


def load_reviews() -> pl.DataFrame:
    """Return all the JSON Lines reviews, shuffled with a fixed seed."""
    files = sorted((get_data_directory() / "unlabelled").glob("*.jsonl*"))
    reviews, _ = read_reviews(files, ColumnNames())
    return reviews.sample(fraction=1, shuffle=True, seed=0)


def load_held_out_reviews() -> pl.DataFrame:
    """Return the reviews that `load_training_reviews` excludes for timings."""
    return load_reviews().head(_HELD_OUT_COUNT)


def load_training_reviews() -> pl.DataFrame:
    """Return the reviews that are not held out, with a limit on the English ones."""
    reviews = load_reviews().slice(_HELD_OUT_COUNT)
    is_english = pl.Series([detect_language(text) == "en" for text in reviews["text"]])
    return pl.concat([reviews.filter(is_english).head(_MAX_ENGLISH_TRAINING_REVIEWS), reviews.filter(~is_english)])


def select_held_out_reviews(sentence_count: int) -> tuple[pl.DataFrame, list[str]]:
    """Return the held-out reviews that contain the first `sentence_count` sentences, and all their sentences."""
    reviews, sentences, _ = preprocess_reviews(load_held_out_reviews())
    sentences = sentences.filter(pl.col("review_id").is_in(sentences["review_id"].head(sentence_count).implode()))
    reviews = reviews.join(sentences, on="review_id", how="semi")
    spans = sentences.join(reviews, on="review_id")["text", "start", "end"]
    return reviews, [text[start:end] for text, start, end in spans.rows()]


def pad_reviews(reviews: pl.DataFrame, review_count: int) -> pl.DataFrame:
    """Extend `reviews` to `review_count` rows with one-line reviews, and shuffle them.

    The added rows copy their restaurants, dates and ratings from random rows of `reviews`.
    """
    files = (get_data_directory() / "unlabelled").glob("*.txt.gz")
    lines = sorted({line for path in files for line in gzip.decompress(path.read_bytes()).decode().splitlines()})
    texts = random.Random(0).sample(lines, review_count - reviews.height)
    padding = reviews.sample(len(texts), with_replacement=True, seed=0).with_columns(text=pl.Series(texts))
    return pl.concat([reviews, padding]).drop("review_id").sample(fraction=1, shuffle=True, seed=0)
