"""Generation of short topic names, in every language of the glossary and of the topic's terms.

A topic is named after its one or two largest subjects. A subject is all terms of one glossary kind, or a single
lemma that the glossary does not list.
"""

import itertools
from collections import defaultdict
from typing import Any

import polars as pl

from aihe.records import Topic
from aihe.text.language import UNKNOWN_LANGUAGE
from aihe.text.lemmas import lemmatize
from aihe.topics.glossary import Entries

MISCELLANEOUS_NAMES = {
    "de": "sonstiges",
    "en": "miscellaneous",
    "es": "varios",
    "fi": "sekalaista",
    "fr": "divers",
    "nl": "overig",
    "ru": "разное",
    "sv": "övrigt",
    "tr": "diğer",
}
_MAX_NAME_WORDS = 3
# Coverage is the fraction of a topic's mentions that belong to the subjects in its name.
_MIN_NAMING_COVERAGE = 0.2  # below this, the topic is named "miscellaneous"
_MIN_DOMINANT_COVERAGE = 0.4  # below this, the name ends in "…"
# A term from the reviews replaces the glossary's word at this count, and this ratio to the count of that word.
_MIN_OVERRIDE_COUNT = 10
_MIN_OVERRIDE_RATIO = 3

_Subject = list[dict[str, Any]]  # rows of the term table, in descending order of count


def name_topics(terms: pl.DataFrame, glossary: Entries) -> list[Topic]:
    """Name each topic of `terms`, a term table with a `kind` column. Names are unique within a language."""
    default_language = _select_default_language(terms)
    terms = terms.with_columns(subject=pl.coalesce("kind", "lemma"))
    terms = terms.sort("topic_id", -pl.col("count").cast(pl.Int64), pl.col("term").str.len_chars(), "language", "lemma")
    topics: list[Topic] = []
    used_names: dict[str, set[str]] = defaultdict(set)
    used_default_names: set[str] = set()
    for topic_terms in terms.partition_by("topic_id", maintain_order=True):
        subjects, coverage = _select_subjects(topic_terms)
        names = {}
        for language in sorted({*glossary, *topic_terms["language"]} - {UNKNOWN_LANGUAGE}):
            if candidates := _list_candidate_names(subjects, coverage, language, glossary.get(language, {})):
                names[language] = _reserve_unique_name(candidates, used_names[language])
        default_name = _reserve_unique_name([names.get(default_language, names["en"])], used_default_names)
        topics.append(Topic(topic_terms["topic_id"][0], default_name, names))
    return topics


def _select_default_language(terms: pl.DataFrame) -> str:
    """Return English if it has at least a fifth of the mentions, and otherwise the most frequent language."""
    counts = dict(
        terms.filter(pl.col("language") != UNKNOWN_LANGUAGE).group_by("language").agg(pl.sum("count")).iter_rows()
    )
    return "en" if counts.get("en", 0) * 5 >= sum(counts.values()) else max(sorted(counts), key=counts.__getitem__)


def _select_subjects(terms: pl.DataFrame) -> tuple[list[_Subject], float]:
    """Return a topic's largest subject and, if it is at least a third as large, the second; and their coverage."""
    share = pl.col("share")
    shares = terms.group_by("subject", "kind", maintain_order=True).agg(share=pl.sum("count") / terms["count"].sum())
    # An unlisted word is often a proper name or a typo, so it names a topic only if it dominates the topic.
    shares = shares.filter(pl.col("kind").is_not_null() | (share >= _MIN_DOMINANT_COVERAGE))
    largest = shares.sort(share, descending=True, maintain_order=True).head(2).filter(3 * share >= share.max())
    return [terms.filter(subject=pl.lit(subject)).to_dicts() for subject in largest["subject"]], sum(largest["share"])


def _list_candidate_names(
    subjects: list[_Subject], coverage: float, language: str, words_by_kind: dict[str, list[str]]
) -> list[str]:
    """List a topic's possible names in `language`: the preferred one, then a more specific fallback."""
    if coverage < _MIN_NAMING_COVERAGE:
        return [MISCELLANEOUS_NAMES[language]] if language in MISCELLANEOUS_NAMES else []
    subject_names = [names for subject in subjects if (names := _name_subject(subject, language, words_by_kind))]
    suffix = " / …" if coverage < _MIN_DOMINANT_COVERAGE else ""
    return [" / ".join(parts) + suffix for parts in zip(*subject_names, strict=True)]


def _name_subject(subject: _Subject, language: str, words_by_kind: dict[str, list[str]]) -> tuple[str, str] | None:
    """Return the preferred and the fallback name of `subject` in `language`, or None if it has no name there.

    The preferred name is the glossary's first word for the kind, unless the reviews use another term much more often.
    The fallback is the most frequent term. `words_by_kind` is empty for a language that the glossary lacks.
    """
    kind = subject[0]["kind"]
    rows = [row for row in subject if row["language"] == language and len(row["term"].split()) <= _MAX_NAME_WORDS]
    top_term = rows[0]["term"] if rows else None
    if not kind:
        name = top_term or subject[0]["term"]
        return (name, name) if rows or words_by_kind else None
    if not words_by_kind:
        return (top_term, top_term) if top_term else None
    glossary_word = words_by_kind[kind][0]
    word_count = sum(
        row["count"] for row in rows if row["lemma"] in (glossary_word, lemmatize(glossary_word, language))
    )
    word_count += sum(
        row["count"] for row in subject if row["language"] == UNKNOWN_LANGUAGE
    )  # the kind's placeholder term
    is_overridden = rows and rows[0]["count"] >= max(_MIN_OVERRIDE_COUNT, _MIN_OVERRIDE_RATIO * word_count)
    return rows[0]["term"] if is_overridden else glossary_word, top_term or glossary_word


def _reserve_unique_name(candidates: list[str], used_names: set[str]) -> str:
    """Return the first unused name of `candidates`, or else the first with a number, and add it to `used_names`."""
    numbered_names = (f"{candidates[0]} {number}" for number in itertools.count(2))
    name = next(name for name in itertools.chain(candidates, numbered_names) if name not in used_names)
    used_names.add(name)
    return name
