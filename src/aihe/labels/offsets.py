"""Conversion of label offsets to code points.

No export states how it counts offsets, and one file can mix labels imported from Python with labels made in a browser.
The convention is therefore inferred. The one that matches the most labels of the text ranks first; ties go to the one
that matches the most labels of the file, and then to the tool's default.
"""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from aihe.labels.documents import Document, InvalidLabelError, Label
from aihe.records import Span
from aihe.text.tokens import find_token_spans

# A convention is a bit mask of these flags. With no flag set, offsets are code points.
_UTF16 = 1  # an emoji counts as two units, as in a browser
_CRLF = 2  # a Windows line ending counts as one
_COMPOSED = 4  # a letter and its combining accent count as one
_STRIPPED = 8  # leading whitespace is not counted
_CONVENTIONS = range(16)

_ASTRAL_PATTERN = re.compile("[\U00010000-\U0010ffff]")

type ResolvedLabels = list[tuple[Label, Span | None]]  # the span is None for a targetless opinion


class _Candidate(NamedTuple):
    """The span of one label under one convention."""

    span: Span | None
    is_match: bool  # the span equals the label's term or, if the label has no term, covers whole tokens


def resolve_offsets(documents: list[Document]) -> Iterator[tuple[Document, ResolvedLabels]]:
    """Yield each of one file's `documents` with its labels' spans in code points, rejecting labels that have none."""
    file_matches = Counter[int]()
    for document in documents:
        if flags := _find_relevant_flags(document.text):
            file_matches.update(_count_matches(_list_candidates(document, flags), flags))
    for document in documents:
        flags = _find_relevant_flags(document.text)
        candidates = _list_candidates(document, flags)
        text_matches = _count_matches(candidates, flags)
        default_convention = _UTF16 if document.prefers_utf16 else 0
        ranked_conventions = sorted(
            _CONVENTIONS,
            key=lambda mask: (-text_matches[mask], -file_matches[mask], mask ^ default_convention),
        )
        resolved_labels: ResolvedLabels = []
        for index, label in enumerate(document.labels):
            ranked_candidates = [candidates[convention & flags][index] for convention in ranked_conventions]
            try:
                resolved_labels.append((label, _select_span(document.text, label, ranked_candidates)))
            except InvalidLabelError as error:
                term_offset = document.text.find(label.term) if label.term else -1
                document.reject_label(error, label.offsets[0] if label.offsets and term_offset < 0 else term_offset)
        yield document, resolved_labels


def _select_span(text: str, label: Label, candidates: list[_Candidate]) -> Span | None:
    """Return the first match in the ranked `candidates`, or search `text` for the term if `label` has no offsets."""
    term = label.term
    if label.offsets:
        for span, is_match in candidates:
            if is_match:
                return span
        if term is None and candidates[0].span:  # part of a word
            return candidates[0].span
        start, end = label.offsets
        substring = text[start:end] if 0 <= start < end <= len(text) else ""
        raise InvalidLabelError("label whose offsets miss its term", f"{term!r}, but {start}:{end} is {substring!r}")
    if term is None:
        return None
    stripped_term = term.strip()
    for variant in (stripped_term, *(unicodedata.normalize(form, stripped_term) for form in ("NFC", "NFD"))):
        if text.count(variant) == 1:
            return text.index(variant), text.index(variant) + len(variant)
    raise InvalidLabelError("label with no offsets whose term is not in the text exactly once", repr(term))


def _find_relevant_flags(text: str) -> int:
    """Return the mask of the flags that change any offset in `text`."""
    flags = 0
    if _ASTRAL_PATTERN.search(text):
        flags |= _UTF16
    if "\r\n" in text:
        flags |= _CRLF
    if not unicodedata.is_normalized("NFC", text):
        flags |= _COMPOSED
    if text[0].isspace():
        flags |= _STRIPPED
    return flags


def _list_candidates(document: Document, flags: int) -> dict[int, list[_Candidate]]:
    """Map each convention that is a subset of `flags` to one candidate per label of `document`."""
    text = document.text
    token_boundaries = set()
    if flags and any(label.term is None for label in document.labels):
        token_boundaries = {offset for span in find_token_spans(text) for offset in span}

    def create_candidate(label: Label, offset_map: Sequence[int | None]) -> _Candidate:
        offsets = label.offsets or (-1, -1)
        start, end = (offset_map[offset] if 0 <= offset < len(offset_map) else None for offset in offsets)
        if start is None or end is None or not (substring := text[start:end]).strip():
            return _Candidate(None, False)
        if document.is_span_tagged:  # a manual selection often includes a space or a comma
            trimmed = substring.rstrip().rstrip(".,;:!? ") or substring.rstrip()
            start, end = end - len(substring.lstrip()), start + len(trimmed)
        if label.term is None:
            is_match = {start, end} <= token_boundaries
        else:
            is_match = _normalize_words(substring) == _normalize_words(label.term)
        return _Candidate((start, max(end, start + 1)), is_match)

    candidates = {}
    for convention in _CONVENTIONS:
        if convention & flags == convention:
            offset_map = _build_offset_map(text, convention)
            candidates[convention] = [create_candidate(label, offset_map) for label in document.labels]
    return candidates


def _build_offset_map(text: str, convention: int) -> Sequence[int | None]:
    """Return the code point index of each offset under `convention`, or None in the middle of a surrogate pair."""
    if not convention:
        return range(len(text) + 1)
    offset_map: list[int | None] = []
    first_index = len(text) - len(text.lstrip()) if convention & _STRIPPED else 0
    previous = ""
    for index in range(first_index, len(text)):
        pair = previous + text[index]
        previous = text[index]
        if convention & _COMPOSED and len(pair) > len(composed := unicodedata.normalize("NFC", pair)):
            previous = composed
        elif not (convention & _CRLF and pair == "\r\n"):
            offset_map.append(index)
            if convention & _UTF16 and ord(text[index]) > 0xFFFF:
                offset_map.append(None)
    return [*offset_map, len(text)]


def _count_matches(candidates: dict[int, list[_Candidate]], flags: int) -> dict[int, int]:
    """Count the matching labels under every convention. Bits outside `flags` have no effect on the count."""
    counts = {convention: sum(item.is_match for item in items) for convention, items in candidates.items()}
    return {convention: counts[convention & flags] for convention in _CONVENTIONS}


def _normalize_words(term: str) -> list[str]:
    # The Dutch SemEval files have lowercase targets, and Label Studio escapes a line break as \n.
    return unicodedata.normalize("NFC", term).replace("\\n", " ").replace("’", "'").casefold().split()
