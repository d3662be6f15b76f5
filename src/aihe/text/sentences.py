"""Sentence splitting with Punkt, as offsets into the unmodified text."""

import re
from functools import cache
from itertools import pairwise
from typing import Any

from aihe.records import Span
from aihe.text.cleaning import find_original_span, find_spans_ignoring_markup
from aihe.text.loading import import_nltk

# Words whose final period does not end a sentence, in lower case and without that period.
_COMMON_ABBREVIATIONS = "dr mr mrs st vs e.g i.e a.m p.m p.s ca approx"
_ABBREVIATIONS = {
    "en": "ms jr sr prof ave blvd rd mt ft oz lb lbs tbsp tsp incl esp appx u.s u.k b.b.q n.y l.a d.c rs",
    "fi": "mm esim n ns nk ko ao em ks vrt klo os puh sis tod mahd kpl hlö ts ym yms jne tms v",
    "sv": "t.ex bl.a m.m d.v.s dvs osv kl inkl exkl p.g.a pga s.k resp",
    "de": "z.b u.a d.h bzw inkl evtl ggf usw vgl zzgl sog nr str z b",
    "es": "sr sra srta dra d ud uds avda av aprox p.ej ej núm",
    "fr": "m mme mlle av bd env ex p.ex cf",
    "nl": "bijv bv o.a m.a.w d.w.z i.p.v ipv t.o.v m.b.t incl excl evt dhr mevr nl p.p",
    "ru": "т.е т.к т.ч т.н г ул пр д им см напр ст м",
    "tr": "sn prof cad sok mah örn vb bkz",
}

# Boundaries that Punkt misses, because it needs a space after the punctuation and ignores line breaks.
_BOUNDARY_PATTERN = re.compile(
    r"(?P<line_break>\n\s*)|(?P<full_width>[。！？]+)|(?<![\w.])(?P<word>\w[\w\u0300-\u036f]*)[.!?]+(?=\w)"
)
_MIN_WRAPPED_LINE_LENGTH = 60


def find_sentence_spans(text: str, language: str) -> list[Span]:
    """Split `text` with the abbreviations of `language`. A translation that accompanies its original is skipped."""
    offset, original_end = find_original_span(text)
    spans = find_spans_ignoring_markup(text[offset:original_end], lambda plain: _split_sentences(plain, language))
    return [(offset + start, offset + end) for start, end in spans]


def _split_sentences(text: str, language: str) -> list[Span]:
    tokenizer, abbreviations = _create_punkt_tokenizer(language if language in _ABBREVIATIONS else "")
    boundaries = [match.end() for match in _BOUNDARY_PATTERN.finditer(text) if _is_boundary(match, abbreviations)]
    spans = []
    for offset, segment_end in pairwise([0, *boundaries, len(text)]):
        for start, end in tokenizer.span_tokenize(text[offset:segment_end]):
            sentence = text[offset + start : offset + end]
            if stripped := sentence.strip():
                stripped_start = offset + end - len(sentence.lstrip())
                spans.append((stripped_start, stripped_start + len(stripped)))
    return spans


def _is_boundary(match: re.Match[str], abbreviations: set[str]) -> bool:
    next_character = match.string[match.end() : match.end() + 1]
    if match["line_break"]:
        # A single line break between a long line and a lower-case letter is only word wrapping.
        preceding_text = match.string[max(0, match.start() - _MIN_WRAPPED_LINE_LENGTH) : match.start()]
        is_long_line = len(preceding_text) == _MIN_WRAPPED_LINE_LENGTH and "\n" not in preceding_text
        return not (is_long_line and match["line_break"].count("\n") == 1 and next_character.islower())
    if word := match["word"]:
        # Split "good.The", but not "St.Louis", "B.B.Q" or "eat.fi".
        return next_character.isupper() and len(word) > 1 and word.lower() not in abbreviations
    return True


@cache
def _create_punkt_tokenizer(language: str) -> tuple[Any, set[str]]:
    punkt = import_nltk().punkt
    parameters = punkt.PunktParameters()
    parameters.abbrev_types = {*_COMMON_ABBREVIATIONS.split(), *_ABBREVIATIONS.get(language, "").split()}
    return punkt.PunktSentenceTokenizer(parameters), parameters.abbrev_types
