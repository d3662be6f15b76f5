"""The multilingual glossary, which classifies a term by its head word.

A class is called a kind and written `group/name`: "lohikeitto" and "fish soup with dill" are both `light/soup`.
"""

import re
import unicodedata
from collections.abc import Iterator

from aihe.data import GLOSSARY_FILES
from aihe.text.lemmas import lemmatize

Entries = dict[str, dict[str, list[str]]]  # language -> kind -> words, in descending order of frequency

_HEAD_INITIAL_LANGUAGES = {"es", "fr", "ru", "it", "pt", "ca", "pl", "uk"}
_COMPOUNDING_LANGUAGES = {"fi", "sv", "de", "nl", "da", "no", "et"}
_PLURAL_SUFFIX_PATTERN = re.compile("e?[sn]")
_SUFFIX_PATTERNS = {
    "fi": re.compile("i?(?:[nt]|t?a|[sl]ta|ssa|ll[ae]|ksi|na|[aeiou]n|ja|[jd]en)(?:kin|kaan)?"),
    "sv": re.compile("[aeo]?(?:[nt]|r|rna)"),
    "tr": re.compile(".{1,7}"),
    "ru": re.compile(".{1,3}"),
}
# The phrase after one of these prepositions only modifies the head. "Of" is excluded: a glass of wine is wine.
_PREPOSITION_PATTERN = re.compile(r" (?:with|w|in|on|for|from|at|over|met|op|van|mit|vom|med|pa) ")
_MAX_PHRASE_WORDS = 4
_MAX_WORD_LENGTH = 30
_MIN_STEM_LENGTH = 3


def load_bundled_entries() -> Entries:
    """Read the glossary files of the package: one per language, with lines of the form `kind: word, word`."""
    entries = {}
    for path in GLOSSARY_FILES:
        rows = [line.split(": ") for line in path.read_text(encoding="utf-8").strip().splitlines() if line]
        entries[path.stem] = {kind: words.split(", ") for kind, words in rows}
    return entries


class Glossary:
    """Looks up the kind of a term in `entries`."""

    def __init__(self, entries: Entries) -> None:
        self.entries = entries
        self._kind_by_word = {
            (language, word): kind
            for language, kinds in entries.items()
            for kind, words in kinds.items()
            for word in words
        }
        self._indexes: dict[str, dict[str, str]] = {}

    def find_kind(self, term: str, lemma: str, language: str) -> str | None:
        """Return the kind of `term`, or None if the glossary has no match.

        An exact match has priority over a match of the head word. The last fallback is an exact match in any language,
        because `language` may be misdetected for a short review.
        """
        surface_form = " ".join(unicodedata.normalize("NFC", term).lower().split())
        exact_matches = (self._kind_by_word.get((other_language, surface_form)) for other_language in self.entries)
        return (
            self._kind_by_word.get((language, surface_form))
            or self._find_kind_by_head(lemma, language)
            or self._find_kind_by_head(surface_form, language)
            or next(filter(None, exact_matches), None)
        )

    def _find_kind_by_head(self, term: str, language: str) -> str | None:
        indexes = [self._get_index(language), self._get_index("en")]  # English loanwords occur in every language
        for candidate in _generate_head_candidates(term, language):
            for index in indexes:
                if candidate in index:
                    return index[candidate]
        return None

    def _get_index(self, language: str) -> dict[str, str]:
        """Return the kind of each normalized word and lemma of `language`. The index is built on first use."""
        if language not in self._indexes:
            pairs = [(word, kind) for kind, words in self.entries.get(language, {}).items() for word in words]
            kind_by_lemma = {_normalize_term(lemmatize(word, language)): kind for word, kind in pairs}
            self._indexes[language] = kind_by_lemma | {_normalize_term(word): kind for word, kind in pairs}
        return self._indexes[language]


def _generate_head_candidates(term: str, language: str) -> Iterator[str]:
    """Yield the lookup keys for `term`, from the most to the least likely head."""
    term = _normalize_term(term)
    yield term
    is_head_initial = language in _HEAD_INITIAL_LANGUAGES
    for phrase in _PREPOSITION_PATTERN.split(term, maxsplit=1):
        words = phrase.split()
        indices = range(len(words))
        for index in indices if is_head_initial else reversed(indices):
            for size in range(_MAX_PHRASE_WORDS, 0, -1):
                ngram = words[index : index + size] if is_head_initial else words[max(0, index + 1 - size) : index + 1]
                yield " ".join(ngram)
            yield from _list_stems(words[index][-_MAX_WORD_LENGTH:], language)


def _list_stems(word: str, language: str) -> list[str]:
    """List the final parts of a compound `word`, with and without a suffix that the lemmatizer left, longest first."""
    suffix_pattern = _SUFFIX_PATTERNS.get(language, _PLURAL_SUFFIX_PATTERN)
    ends = [len(word), *(end for end in range(len(word)) if suffix_pattern.fullmatch(word, end))]
    starts = [0, *range(_MIN_STEM_LENGTH, len(word))] if language in _COMPOUNDING_LANGUAGES else [0]
    stems = []
    for end in ends:
        min_length = _MIN_STEM_LENGTH if end == len(word) else _MIN_STEM_LENGTH + 1
        stems += [word[start:end] for start in starts if end - start >= min_length]
    return sorted(stems, key=len, reverse=True)


def _normalize_term(term: str) -> str:
    """Remove punctuation and diacritics, which reviewers often omit."""
    unaccented = "".join(char for char in unicodedata.normalize("NFD", term) if not unicodedata.combining(char))
    return " ".join(re.findall(r"\w+", unaccented.replace("ı", "i")))
