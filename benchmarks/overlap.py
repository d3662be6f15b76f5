"""Word n-grams that the model-written sets share with the SemEval files: python -m benchmarks.overlap"""

import json
import re
import sys
from collections.abc import Iterable
from pathlib import Path
from xml.etree import ElementTree

from aihe.data import SAMPLE_FILE, STARTER_FILES
from aihe.data.fetch import get_data_directory, read_data_set_listing
from benchmarks.common import FINNISH_TEST_FILE, Row, publish_table

NGRAM_LENGTHS = (5, 6, 8)

type Words = tuple[str, ...]


def _split_words(text: str) -> Words:
    return tuple(re.findall(r"\w+", text.casefold()))


def _collect_ngrams(words: Words, length: int) -> set[Words]:
    return {words[start : start + length] for start in range(len(words) - length + 1)}


def _read_texts(paths: Iterable[Path]) -> list[Words]:
    return [_split_words(json.loads(line)["text"]) for path in paths for line in path.read_bytes().splitlines()]


def _count_overlaps(title: str, texts: list[Words], reference_texts: set[Words]) -> Row:
    """Return the table row for `texts`, and print those that share an n-gram of the greatest length."""
    overlap_counts = []
    for length in NGRAM_LENGTHS:
        reference_ngrams = {ngram for words in reference_texts for ngram in _collect_ngrams(words, length)}
        overlapping_texts = [words for words in texts if _collect_ngrams(words, length) & reference_ngrams]
        overlap_counts.append(len(overlapping_texts))
    for words in overlapping_texts:
        print(f"Shares {NGRAM_LENGTHS[-1]} consecutive words:", " ".join(words), file=sys.stderr)
    identical_lengths = [len(words) for words in texts if words and words in reference_texts]
    return [title, f"{len(texts):,}", *overlap_counts, len(identical_lengths), max(identical_lengths, default="")]


def main() -> None:
    _, remote_files = read_data_set_listing("semeval")
    trees = (ElementTree.parse(get_data_directory() / "semeval" / file.name) for file in remote_files)
    semeval_texts = {_split_words(node.text or "") for tree in trees for node in tree.iter("text")}
    starter_texts, finnish_texts = _read_texts(STARTER_FILES), _read_texts([FINNISH_TEST_FILE])
    rows = [
        [
            "",
            "Texts",
            *(f"Sharing {length} words" for length in NGRAM_LENGTHS),
            "Identical",
            "Longest identical, words",
        ],
        _count_overlaps("Starter set against SemEval", starter_texts, semeval_texts),
        _count_overlaps("Sample against SemEval", _read_texts([SAMPLE_FILE]), semeval_texts),
        _count_overlaps("Finnish test split against the starter set", finnish_texts, set(starter_texts)),
    ]
    publish_table("overlap", rows)


if __name__ == "__main__":
    main()
