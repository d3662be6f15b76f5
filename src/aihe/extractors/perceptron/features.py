"""The perceptron's token features. They are hashed into buckets, so a model holds no list of its training words.

Saved weights are indexed by these hashes: changing a group name, an attribute or a template invalidates them.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache, partial
from typing import NamedTuple
from zlib import crc32

import numpy as np

from aihe.embeddings.classes.lexicon import Lexicon

Templates = list[tuple[int, ...]]  # Each tuple lists the token offsets whose attribute values form one feature.

HASH_BITS = 22
WINDOW_RADIUS = 2
_CURRENT: Templates = [(0,)]
_WINDOW: Templates = [(offset,) for offset in range(-WINDOW_RADIUS, WINDOW_RADIUS + 1)]
_WINDOW_AND_BIGRAMS: Templates = [*_WINDOW, (-1, 0), (0, 1)]
_BROWN_PREFIX_LENGTHS = (4, 8, 12, 20)
_HASH_MULTIPLIER = np.uint32(0x9E3779B1)


class FeatureGroup(NamedTuple):
    """The local features, or those of one lexicon. Positions beyond either end of a sentence hold the word ""."""

    name: str
    compute_attributes: Callable[[str], list[str]]  # Of a word.
    templates: list[Templates]  # For each attribute.


class FeatureHasher:
    """Computes the hash buckets of the features of `groups`."""

    def __init__(self, groups: Sequence[FeatureGroup]) -> None:
        self._groups = groups
        self._get_attribute_hashes = lru_cache(100_000)(self._hash_attributes)
        attributes = [(group.name, *attribute) for group in groups for attribute in enumerate(group.templates)]
        self._features = [
            (attribute, offsets, np.array(crc32(f"{group_name} {index_in_group} {offsets}".encode()), np.uint32))
            for attribute, (group_name, index_in_group, templates) in enumerate(attributes)
            for offsets in templates
        ]

    def generate_buckets(self, sentences: Sequence[Sequence[str]]) -> Iterator[np.ndarray]:
        """Yield, for each feature, its bucket at every token of the tokenized `sentences`, (tokens,)."""
        padding = [""] * WINDOW_RADIUS
        words = padding + [word for sentence in sentences for word in (*sentence, *padding)]
        flat_hashes = np.frombuffer(b"".join(map(self._get_attribute_hashes, words)), np.uint32)
        hashes = flat_hashes.reshape(len(words), -1).T.copy()  # (attributes, padded words)
        sentence_indices = np.repeat(np.arange(len(sentences)), [len(sentence) for sentence in sentences])
        positions = np.arange(len(sentence_indices)) + WINDOW_RADIUS * (sentence_indices + 1)  # (tokens,), in `words`
        for attribute, offsets, key in self._features:
            for offset in offsets:
                key = (key ^ hashes[attribute].take(positions + offset)) * _HASH_MULTIPLIER
            yield key >> (32 - HASH_BITS)

    def _hash_attributes(self, word: str) -> bytes:
        values = (value for group in self._groups for value in group.compute_attributes(word))
        return np.array([crc32(value.encode(errors="replace")) for value in values], np.uint32).tobytes()


def create_local_group() -> FeatureGroup:
    """Return the features that need no lexicon: a word's lower-case form, shape, prefixes and suffixes."""
    templates = [_WINDOW_AND_BIGRAMS, _WINDOW_AND_BIGRAMS, _WINDOW] + [_CURRENT] * 6
    return FeatureGroup("", _compute_local_attributes, templates)


def create_lexicon_group(name: str, lexicon: Lexicon) -> FeatureGroup:
    """Return the features of `lexicon`, hashed with `name`: a word's class, or the prefixes of its Brown path."""
    if lexicon.kind == "brown":
        prefix_count = len(_BROWN_PREFIX_LENGTHS)
        templates = [_WINDOW_AND_BIGRAMS] * prefix_count + [_CURRENT] * prefix_count
        return FeatureGroup(name, partial(_compute_brown_attributes, lexicon), templates)
    return FeatureGroup(name, partial(_compute_class_attributes, lexicon), [_WINDOW])


def _compute_local_attributes(word: str) -> list[str]:
    lower, shape = word.lower(), _classify_shape(word)
    return [lower, shape, f"{lower} {shape}", lower[:3], lower[:4], lower[-1:], lower[-2:], lower[-3:], lower[-4:]]


def _compute_brown_attributes(lexicon: Lexicon, word: str) -> list[str]:
    (path,), shape = _compute_class_attributes(lexicon, word), _classify_shape(word)
    prefixes = [path[:length] for length in _BROWN_PREFIX_LENGTHS]
    return prefixes + [f"{prefix} {shape}" for prefix in prefixes]


def _compute_class_attributes(lexicon: Lexicon, word: str) -> list[str]:
    return [lexicon.get_class(word) or "unknown"] if word else [""]


def _classify_shape(word: str) -> str:
    if word.isalpha():
        return "lower" if word.islower() else "title" if word.istitle() else "upper" if word.isupper() else "letters"
    if any(map(str.isdigit, word)):
        return "digits" if word.isdigit() else "code" if any(map(str.isalpha, word)) else "number"
    if any(map(str.isalpha, word)):
        return "joined title" if word[0].isupper() else "joined"
    return "mark" if word else ""
