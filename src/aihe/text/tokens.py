"""Treebank-style tokens, as offsets into the unmodified text."""

from collections.abc import Iterator, Sequence

from aihe.records import Span
from aihe.text.cleaning import find_spans_ignoring_markup
from aihe.text.loading import import_nltk

# Scripts written without spaces get one token per character, so a term may start anywhere.
_UNSPACED_SCRIPTS = r"\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}"
_LETTER = rf"(?:(?![{_UNSPACED_SCRIPTS}])[\p{{L}}\p{{N}}][\p{{M}}\u00ad]*)"
_APOSTROPHE = "['’´`]"
_NEGATION = rf"(?i:n{_APOSTROPHE}t)(?!{_LETTER})"
_WORD = rf"(?:(?!{_NEGATION}){_LETTER})+"
_CASE_SUFFIX = r"(?:n|t|t?[aä]|[sl]t[aä]|ss[aä]|ll[aäe])\b"  # Finnish, after an acronym and a colon

# NLTK's TreebankWordTokenizer rewrites the text (quotes become ``) and then realigns its tokens, which fails on real
# reviews, and it does not split "good.The". A single pattern with the same conventions always has exact offsets.
_TOKENIZER = import_nltk().RegexpTokenizer(
    "|".join(
        [
            _NEGATION,  # did|n't
            rf"(?<=\p{{L}}){_APOSTROPHE}(?i:s|m|d|re|ve|ll)(?!{_LETTER})",  # chef|'s
            rf"(?i:[cdjlmnst]|qu){_APOSTROPHE}(?=\p{{L}})",  # l'|accueil
            r"\d+(?:[.,:]\d+)+",  # 12,50
            rf"{_WORD}(?:(?:-(?!\d[\d.,]*/)|:(?={_CASE_SUFFIX})){_WORD})*",  # wood-fired, BBQ:ta, but food|-|5|/|5
            r"\.{2,}|-{2,}|!+|\?+",
            r"(?![\s\p{C}])\X",  # any other visible character, with its accents or emoji modifiers
        ]
    )
)


def find_token_spans(text: str) -> list[Span]:
    """Return the span of each token in `text`. HTML tags are skipped, and an entity counts as its character."""
    return find_spans_ignoring_markup(text, lambda plain: list(_TOKENIZER.span_tokenize(plain)))


def find_token_ranges(tokens: Sequence[Span], terms: Sequence[Span]) -> Iterator[range]:
    """Yield the indices of the `tokens` that each of `terms` overlaps. Of two terms that share one, the first wins."""
    next_free_index = 0
    for start, end in terms:
        indices = [index for index, (left, right) in enumerate(tokens) if left < end and start < right]
        if indices and indices[0] >= next_free_index:
            next_free_index = indices[-1] + 1
            yield range(indices[0], next_free_index)
