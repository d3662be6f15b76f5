"""Parsing of tag names, such as "FOOD#QUALITY", "Room (negative)" or "POS", into category, attribute and polarity.

A generic name such as "Aspect" marks a target and has none of the three.
"""

import re
import unicodedata
from collections.abc import Iterable
from typing import Literal, NamedTuple

# SemEval's restaurant scheme, which the starter set follows.
SEMEVAL_CATEGORIES = {"AMBIENCE", "DRINKS", "FOOD", "LOCATION", "RESTAURANT", "SERVICE"}
_SEMEVAL_ATTRIBUTES = {"GENERAL", "MISCELLANEOUS_NAMES", "PRICES", "QUALITY", "STYLE_OPTIONS"}
_CATEGORY_ALIASES = {"AMBIANCE": "AMBIENCE", "DRINK": "DRINKS"}
_POLARITY_WORDS = {
    "positive": "POSITIVE POS + POSITIV POSITIVO POSITIVA POSITIF POSITIEF POSITIIVINEN MYÖNTEINEN OLUMLU ПОЗИТИВ",
    "negative": "NEGATIVE NEG - NEGATIV NEGATIVO NEGATIVA NÉGATIF NEGATIEF NEGATIIVINEN KIELTEINEN OLUMSUZ НЕГАТИВ",
    "neutral": "NEUTRAL NEU NEUT NEUTRO NEUTRE NEUTRAAL NEUTRAALI NÖTR НЕЙТРАЛЬНО",
    "conflict": "CONFLICT CON MIXED",
}
POLARITY_BY_WORD = {word: polarity for polarity, words in _POLARITY_WORDS.items() for word in words.split()}

_MAX_NAME_LENGTH = 100
_SEPARATORS = " _-#:/|.,;()[]"
_POLARITY_ALTERNATIVES = "|".join(word for word in POLARITY_BY_WORD if word.isalpha())
# Group 1 is a polarity word, and group 2 a trailing sign.
_POLARITY_PATTERN = re.compile(rf"(?:VERY[ _-])?(?<![^\W_])({_POLARITY_ALTERNATIVES})(?![^\W_])|(\+|(?<![-_#])-)$")
_TARGET_ALTERNATIVES = r"ASPECT[OS]?|ASPEKT[IE]?|ASP|TARGETS?|TARG|TGT|TERM[SI]?|KOHDE|АСПЕКТ"
_GENERIC_NAME_PATTERN = re.compile(
    rf"(?:(?:OPINION|SENTIMENT)[ _-]?(?=TARG))?(?:{_TARGET_ALTERNATIVES})(?:[ _-]?(?:TERMS?|EXPRESSION|SPAN|WORD))?"
    r"|[AT]|AT|OTE|ENT|ENTITY|MENTION|SPAN|LABEL|TAG|NULL|NONE|N/A|[-\d.]*"
)
_GENERIC_PREFIX_PATTERN = re.compile(rf"^(?:{_TARGET_ALTERNATIVES})[ _#:/|.-]+")
_EXPRESSION_NAME_PATTERN = re.compile(
    r"(?:OPINIONS?|OPI?N?|SENTIMENT|POLAR|POLARITY)(?:[ _-]?(?:TERMS?|WORDS?|EXPRESSION|PHRASE|SPAN))?"
    r"|EXP|EXPRESSION|(?:OPINION[ _-]?)?HOLDER|NEGATION|MODIFIER|INTENSIFIER"
)

# What a tag marks: an opinion target ("soup"), an opinion expression ("tasty"), or either, as a bare polarity may.
type Role = Literal["target", "expression", "either"]


class Tag(NamedTuple):
    """The meaning of a tag name."""

    category: str | None = None
    attribute: str | None = None
    polarity: str | None = None  # may be "conflict"
    role: Role = "target"


def normalize_tag_name(name: str) -> str:
    """Truncate `name` and convert it to NFKC upper case with single spaces and no trailing period."""
    return " ".join(unicodedata.normalize("NFKC", name[:_MAX_NAME_LENGTH]).upper().split()).rstrip(".")


def parse_tag(name: str) -> Tag:
    """Parse a tag `name`, which may start or end with a polarity."""
    name, polarity = _split_polarity(normalize_tag_name(name))
    if polarity and not name:
        return Tag(polarity=polarity, role="either")
    if _EXPRESSION_NAME_PATTERN.fullmatch(name):
        return Tag(polarity=polarity, role="expression")
    return parse_category(name)._replace(polarity=polarity)


def parse_category(name: str) -> Tag:
    """Parse the category and attribute of a `name` that has no polarity."""
    name = normalize_tag_name(name)
    if _GENERIC_NAME_PATTERN.fullmatch(name):
        return Tag()
    name = _GENERIC_PREFIX_PATTERN.sub("", name)
    if _GENERIC_NAME_PATTERN.fullmatch(name):
        return Tag()
    first_word, *other_words = re.split(r"[ _:/|.-]+", name)
    if first_word in SEMEVAL_CATEGORIES and "_".join(other_words) in _SEMEVAL_ATTRIBUTES:
        return Tag(first_word, "_".join(other_words))
    category, _, attribute = (part.strip() for part in name.partition("#"))
    return Tag(_CATEGORY_ALIASES.get(category, category) or None, attribute or None)


def merge_tags(tags: Iterable[Tag]) -> list[Tag]:
    """Merge the `tags` of one span into one tag per opinion: "FOOD", "QUALITY" and "positive" become one."""
    tags = list(dict.fromkeys(tags))
    if any(tag.category and tag.category not in _SEMEVAL_ATTRIBUTES for tag in tags):
        tags = [tag._replace(category=None, attribute=tag.category) if is_bare_attribute(tag) else tag for tag in tags]
    opinions = [tag for tag in tags if tag.category] or [Tag(role=_merge_roles(tags))]
    modifiers = [tag for tag in tags if not tag.category]
    attributes = list(dict.fromkeys(tag.attribute for tag in modifiers if tag.attribute))
    polarities: list[str | None] = list(dict.fromkeys(tag.polarity for tag in modifiers if tag.polarity))
    if len(attributes) == 1:
        opinions = [tag._replace(attribute=tag.attribute or attributes[0]) for tag in opinions]
    if not polarities or (len(polarities) > 1 and len(opinions) > 1):  # the pairing is ambiguous
        polarities = [None]
    merged_tags = dict.fromkeys(
        tag._replace(polarity=tag.polarity or polarity) for tag in opinions for polarity in polarities
    )
    redundant_tags = {tag._replace(polarity=None) for tag in merged_tags if tag.polarity}
    return [tag for tag in merged_tags if tag not in redundant_tags]


def is_bare_attribute(tag: Tag) -> bool:
    """Return whether `tag` is only a SemEval attribute, such as "QUALITY", that was parsed as a category."""
    return tag.category in _SEMEVAL_ATTRIBUTES and not tag.attribute and not tag.polarity


def _split_polarity(name: str) -> tuple[str, str | None]:
    """Return `name` without its leading or trailing polarity, and that polarity."""
    for match in _POLARITY_PATTERN.finditer(name):
        prefix = name[: match.start()].strip(_SEPARATORS)
        suffix = name[match.end() :].strip(_SEPARATORS)
        remainder = prefix or suffix
        is_part_of_category = (  # as in "Air con" and "Mixed grill"
            match[1] in ("CON", "MIXED")
            and "#" not in name
            and parse_category(remainder).category not in (None, *SEMEVAL_CATEGORIES)
        )
        if not (prefix and suffix) and not is_part_of_category:
            return remainder, POLARITY_BY_WORD[match[1] or match[2]]
    return name, None


def _merge_roles(tags: list[Tag]) -> Role:
    roles = {tag.role for tag in tags}
    if "target" in roles:
        return "target"
    return "expression" if "expression" in roles else "either"
