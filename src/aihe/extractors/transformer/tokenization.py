"""Split sentences into windows of subwords.

Each word is encoded separately, and character offsets come only from the words. The subword tokenizer's normalization
therefore cannot shift an offset.
"""

import unicodedata
from collections.abc import Iterator
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from tokenizers import Tokenizer

from aihe.records import Span
from aihe.text.cleaning import strip_markup
from aihe.text.tokens import find_token_spans

MAX_WINDOW_SUBWORDS = 128
_MAX_WORD_SUBWORDS = 12
_MAX_WORD_CHARACTERS = 100
_MAX_CONTEXT_WORDS = 16  # On each side of a window boundary. Also limited to a quarter of the window's words.

# The shape ID of a word's first subword encodes the word's case, and whether it directly follows the previous word
# with no whitespace. All other subwords have the shape ID 0.
_CASE_COUNT = 3
_LOWERCASE, _CAPITALIZED, _UPPERCASE = range(_CASE_COUNT)
SHAPE_COUNT = 1 + 2 * _CASE_COUNT


class Window(NamedTuple):
    """Consecutive words that the encoder processes as one sequence."""

    words: list[Span]  # Character offsets in the sentence.
    subword_ids: list[int]
    shape_ids: list[int]  # One per subword.
    first_subword_indices: list[int]  # For each word, the index of its first subword in `subword_ids`.
    predicted_words: range  # The indices of the words that this window predicts. The other words are context.

    def find_word_range(self, span: Span) -> tuple[int, int] | None:
        """Return the indices of the first and last word that the character `span` overlaps, or None."""
        indices = [index for index, (start, end) in enumerate(self.words) if start < span[1] and end > span[0]]
        return (indices[0], indices[-1]) if indices else None


class SubwordTokenizer:
    """Encodes text with the Hugging Face `tokenizer_file` of an encoder.

    By default a sentence is lowercased, and its final period and end-of-sequence token are omitted. `verbatim` encodes
    it as in pretraining, for about 10% more subwords. All-caps words are lowercased in both modes.
    """

    def __init__(self, tokenizer_file: Path, verbatim: bool = False) -> None:
        self._verbatim = verbatim
        self._tokenizer = Tokenizer.from_file(str(tokenizer_file))
        self._tokenizer.no_padding()
        self._tokenizer.no_truncation()
        self._bos_id, self._eos_id = self._tokenizer.encode("").ids
        self._encode_word_cached = lru_cache(maxsize=200_000)(self._encode_word)

    def split_windows(self, text: str) -> Iterator[Window]:
        """Yield the windows of the sentence `text`. Each word is in the `predicted_words` of exactly one.

        Nearly every sentence fits in one window. A longer one gets overlapping windows instead of being truncated.
        """
        words = find_token_spans(text)
        if not self._verbatim and len(words) > 1 and text[slice(*words[-1])] == ".":
            words.pop()
        encoded_words = [self._encode_word_cached(text[start:end]) for start, end in words]
        # These are word indices: the window is start:stop, and it predicts predicted_start:predicted_stop.
        start = predicted_start = 0
        while predicted_start < len(words):
            subword_ids, shape_ids, first_subword_indices = [self._bos_id], [0], []
            stop = start
            while stop < len(words) and len(subword_ids) + len(encoded_words[stop][0]) < MAX_WINDOW_SUBWORDS:
                word_ids, case = encoded_words[stop]
                is_attached = stop > 0 and words[stop - 1][1] == words[stop][0]
                first_subword_indices.append(len(subword_ids))
                subword_ids += word_ids
                shape_ids += [1 + case + _CASE_COUNT * is_attached] + [0] * (len(word_ids) - 1)
                stop += 1
            if self._verbatim:
                subword_ids.append(self._eos_id)
                shape_ids.append(0)
            context_size = 0 if stop == len(words) else min(_MAX_CONTEXT_WORDS, (stop - start) // 4)
            predicted_stop = max(stop - context_size, predicted_start + 1)
            predicted_words = range(predicted_start - start, predicted_stop - start)
            yield Window(words[start:stop], subword_ids, shape_ids, first_subword_indices, predicted_words)

            predicted_start = predicted_stop
            start = max(start + 1, predicted_start - context_size)
            # The left context and the first predicted word may fill at most half of the next window.
            while sum(len(ids) for ids, _ in encoded_words[start : predicted_start + 1]) > MAX_WINDOW_SUBWORDS // 2:
                start += 1

    def encode_phrase(self, text: str) -> list[int]:
        """Return the subword IDs of `text` as written, with both special tokens, truncated to one window."""
        subword_ids = self._tokenizer.encode(text, add_special_tokens=False).ids
        return [self._bos_id, *subword_ids[: MAX_WINDOW_SUBWORDS - 2], self._eos_id]

    def _encode_word(self, word: str) -> tuple[list[int], int]:
        """Return the subword IDs of `word`, of which there is at least one, and its case."""
        word = unicodedata.normalize("NFC", strip_markup(word))
        if word.isupper() and len(word) > 1:
            case = _UPPERCASE
        elif word[0].isupper():
            case = _CAPITALIZED
        else:
            case = _LOWERCASE
        if case == _UPPERCASE or not self._verbatim:
            word = word.replace("İ", "i").lower()
        encoding = self._tokenizer.encode(word[:_MAX_WORD_CHARACTERS], add_special_tokens=False)
        subword_ids = encoding.ids
        if len(subword_ids) > 1 and encoding.tokens[0] == "▁":  # A lone word-start marker, as before every comma.
            subword_ids = subword_ids[1:]
        return subword_ids[:_MAX_WORD_SUBWORDS] or [self._eos_id], case
