"""Bilingual dictionaries for alignment: read from a file, or built from shared spellings and the glossary."""

import unicodedata
from collections import defaultdict
from collections.abc import Mapping, Sequence
from pathlib import Path

import numpy as np

from aihe.embeddings.formats import open_decompressed
from aihe.embeddings.spaces import fit_procrustes
from aihe.embeddings.vectors import WordVectors, normalize_rows
from aihe.errors import AiheError
from aihe.progress import log_info

WordPairs = list[tuple[str, str]]  # Words and their translations.
Glossary = Mapping[str, Mapping[str, Sequence[str]]]  # Words by language and group, such as "fish".

_MIN_SHARED_WORD_LENGTH = 4  # Shorter words with the same spelling are mostly false friends.
_MAX_SHARED_WORDS = 5000


def read_dictionary(path: Path) -> WordPairs:
    """Read the distinct pairs in `path`: two words per line as in MUSE, or the first two tab-separated columns."""
    with open_decompressed(path) as file:
        content = file.read()
    try:
        lines = unicodedata.normalize("NFC", content.decode("utf-8-sig")).splitlines()
    except UnicodeDecodeError as error:
        line_number = error.object.count(b"\n", 0, error.start) + 1
        raise AiheError(f"{path}, line {line_number}: not UTF-8 text. Save the file as UTF-8.") from error
    pairs = []
    for line_number, line in enumerate(lines, 1):
        columns = line.strip().split("\t")[:2] if "\t" in line.strip() else line.split()
        match [" ".join(column.strip('"').split()) or column for column in columns if column]:
            case [word, translation]:
                pairs.append((word, translation))
            case [_, *_]:
                raise AiheError(
                    f"{path}, line {line_number}: {line[:60]!r} is not a word and its translation. "
                    "Write one tab-separated pair on each line."
                )
    if not pairs:
        raise AiheError(f"{path} is empty. Write a word and its translation on each line, separated by a tab.")
    return list(dict.fromkeys(pairs))


def join_through_english(first: WordPairs, second: WordPairs) -> WordPairs:
    """Pair the words of the dictionaries `first` and `second` that have the same English translation."""
    by_english = defaultdict(list)
    for word, english in second:
        by_english[english].append(word)
    return list(dict.fromkeys((word, translation) for word, english in first for translation in by_english[english]))


def list_seed_words(glossary: Glossary, language: str) -> list[str]:
    """Return the words of `glossary` for which `build_seed_dictionary` needs vectors in `language`.

    The English words are included, since they occur in every language.
    """
    entries = (entry for code in (language, "en") for group in glossary.get(code, {}).values() for entry in group)
    return [entry for entry in dict.fromkeys(entries) if " " not in entry]


def build_seed_dictionary(
    source: WordVectors, target: WordVectors, glossary: Glossary, source_language: str, target_language: str = "en"
) -> WordPairs:
    """Pair the words that `source` and `target` share, and each `glossary` word with its likeliest translation.

    The glossary says only that "lohi" is in the group of fish. An initial map, fitted to take each word to the
    centroid of its group in `target_language`, selects the translation within that group.
    """
    shared_words = [
        word
        for word in source.words
        if len(word) >= _MIN_SHARED_WORD_LENGTH and word.islower() and word in target.word_indices
    ][:_MAX_SHARED_WORDS]
    groups = []
    for name, words in glossary.get(source_language, {}).items():
        source_group = _select_known_words(source, words)
        target_group = _select_known_words(target, glossary.get(target_language, {}).get(name, ()))
        if source_group.words and target_group.words:
            groups.append((source_group, target_group))

    sources, targets = [normalize_rows(source.lookup(shared_words))], [normalize_rows(target.lookup(shared_words))]
    for source_group, target_group in groups:
        sources.append(source_group.matrix)
        targets.append(np.tile(target_group.matrix.mean(0), (len(source_group.words), 1)))
    mapping = fit_procrustes(np.concatenate(sources), np.concatenate(targets))

    pairs = [(word, word) for word in shared_words]
    for source_group, target_group in groups:
        scores = source_group.matrix @ mapping @ target_group.matrix.T  # (source words, target words)
        # Penalize hubs as CSLS does; otherwise the group's most typical word is always selected.
        best_indices = (scores - scores.mean(0) / 2).argmax(1)
        pairs += zip(source_group.words, (target_group.words[index] for index in best_indices), strict=True)
    log_info(f"No dictionary was given for {source_language!r}: building one from shared spellings and the glossary.")
    return list(dict.fromkeys(pairs))


def _select_known_words(vectors: WordVectors, words: Sequence[str]) -> WordVectors:
    """Return the unit vectors of those of `words` that are in the vocabulary of `vectors`."""
    known_words = [word for word in words if vectors.find_index(word) is not None]
    return WordVectors(known_words, normalize_rows(vectors.lookup(known_words)))
