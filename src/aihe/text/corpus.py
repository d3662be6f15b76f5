"""Corpus files: unlabelled text in one language, with one sentence per line and spaces between the tokens."""

import heapq
import random
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator
from functools import lru_cache
from pathlib import Path

from aihe.records import Span
from aihe.text.cleaning import strip_markup
from aihe.text.tokens import find_token_spans


def tokenize(sentence: str) -> tuple[list[Span], list[str]]:
    """Return the token spans of `sentence`, and the normalized text of each token. Case is preserved."""
    spans = find_token_spans(sentence)
    return spans, [_normalize_token(sentence[start:end]) for start, end in spans]


def write_corpus(sentences: Iterable[str], path: Path) -> None:
    """Tokenize `sentences` and write the non-empty ones to `path`."""
    with path.open("w", encoding="utf-8") as file:
        for sentence in sentences:
            _, words = tokenize(sentence)
            if words:
                file.write(" ".join(words) + "\n")


def read_corpus(path: Path) -> Iterator[list[str]]:
    """Yield the tokens of each sentence in the corpus at `path`."""
    with path.open(encoding="utf-8") as file:
        yield from (line.split() for line in file)


def sample_corpus(path: Path, limit: int, seed: int) -> list[list[str]]:
    """Return a uniform random sample of at most `limit` tokenized sentences of the corpus at `path`."""
    rng = random.Random(seed)
    return heapq.nsmallest(limit, read_corpus(path), key=lambda _: rng.random())


def list_vocabulary(corpus: Path, min_count: int = 1) -> list[str]:
    """List the words that occur at least `min_count` times in `corpus`, in descending order of frequency."""
    counts = Counter(word for words in read_corpus(corpus) for word in words)
    return [word for word, count in counts.most_common() if count >= min_count]


@lru_cache(maxsize=200_000)
def _normalize_token(token: str) -> str:
    """Remove markup, whitespace and soft hyphens from `token`, and normalize its apostrophes and Unicode form."""
    return "".join(unicodedata.normalize("NFC", strip_markup(token)).split()).replace("’", "'").replace("\u00ad", "")
