"""Handling of what is not review text, HTML markup and Google's translations, without changing offsets."""

import html
import re
from collections.abc import Callable
from html.entities import html5

from aihe.records import Span

_BLOCK_TAGS = "br|p|div|li|ul|ol|hr|h[1-6]"
_INLINE_TAGS = "a|b|i|u|em|strong|span|font|small|img"
_TAG_ATTRIBUTES = r"(?:\s+[\w-]+=[^<>]{0,500})?\s*/?"
_MARKUP_PATTERN = re.compile(
    rf"(?P<block></?(?:{_BLOCK_TAGS}){_TAG_ATTRIBUTES}>|&lt;br\s*/?&gt;|(?:\\{{1,2}}r)?\\{{1,2}}(?-i:n))"
    rf"|(?P<inline></?(?:{_INLINE_TAGS}){_TAG_ATTRIBUTES}>|\x1b\[[\d;]{{0,20}}m)"
    r"|&(?:amp;(?=#|amp;|quot;|nbsp;|apos;|[a-z]uml;)){0,3}(?P<entity>#\d{1,7};|#x[\da-f]{1,6};|[a-z][a-z\d]{1,30};)",
    re.IGNORECASE,
)

_TRANSLATION_LABELS = (
    "Translated by Google|Googlen kääntämä|Google-käännös|Översatt av Google|Übersetzt von Google|Von Google übersetzt|"
    "Traducido por Google|Traducción de Google|Traduit par Google|Vertaald door Google|Tradotto da Google|"
    "Traduzido pelo Google|Переведено Google|Google tarafından çevrildi"
)
_ORIGINAL_LABELS = "Original|Alkuperäinen|Avis d['’]origine|Origineel|Originale|Оригинал|Orijinal"
TRANSLATION_MARK = rf"(?i)\((?:{_TRANSLATION_LABELS})\)"
_TRANSLATION_MARK_PATTERN = re.compile(TRANSLATION_MARK)
_ORIGINAL_MARK_PATTERN = re.compile(rf"(?i)\((?:{_ORIGINAL_LABELS})\)")


def strip_markup(text: str) -> str:
    """Decode the entities in `text`. Block tags and a literal `\\n` become a blank line, and inline tags a space."""
    return _MARKUP_PATTERN.sub(_render_markup, text)


def find_spans_ignoring_markup(text: str, find_spans: Callable[[str], list[Span]]) -> list[Span]:
    """Apply `find_spans` to `strip_markup(text)`, and map its spans back to `text`. No span splits an entity."""
    if not _MARKUP_PATTERN.search(text):
        return find_spans(text)
    # For each character of the stripped text, the offsets in `text` of what it came from.
    starts: list[int] = []
    ends: list[int] = []
    position = 0
    for match in _MARKUP_PATTERN.finditer(text):
        replacement = _render_markup(match)
        if replacement != match[0]:
            starts += [*range(position, match.start()), *[match.start()] * len(replacement)]
            ends += [*range(position + 1, match.start() + 1), *[match.end()] * len(replacement)]
            position = match.end()
    starts += range(position, len(text))
    ends += range(position + 1, len(text) + 1)
    return [(starts[start], ends[end - 1]) for start, end in find_spans(strip_markup(text))]


def find_original_span(text: str) -> Span:
    """Return the span of the reviewer's original in `text`, which may also contain a translation by Google.

    The original follows "(Original)", or else precedes the translation. If there is none, the translation is used.
    """
    translation_mark = _TRANSLATION_MARK_PATTERN.search(text) if "Google" in text else None
    if not translation_mark:
        return 0, len(text)
    if original_mark := _ORIGINAL_MARK_PATTERN.search(text, translation_mark.end()):
        if text[original_mark.end() :].strip():
            return original_mark.end(), len(text)
        return translation_mark.end(), original_mark.start()
    if text[: translation_mark.start()].strip():
        return 0, translation_mark.start()
    return translation_mark.end(), len(text)


def _render_markup(match: re.Match[str]) -> str:
    entity = match["entity"]
    if not entity:
        return "\n\n" if match["block"] else " "
    if entity.startswith("#") or entity in html5:
        return html.unescape(f"&{entity}")[:1] or " "
    return match[0]
