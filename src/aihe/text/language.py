"""Language detection for one review at a time: py3langid, with priors and word evidence for short texts."""

import json
import math
import re
import unicodedata
from collections import Counter, defaultdict
from functools import cache

from py3langid.langid import MODEL_FILE, LanguageIdentifier

from aihe.data import STARTER_FILES
from aihe.text.cleaning import find_original_span, strip_markup

UNKNOWN_LANGUAGE = "und"

# py3langid has a uniform prior over many languages, so a rare one often wins on two or three words ("Good" is Oromo).
# Languages that are common in reviews get a log-score bonus, and so does each word that occurs in the starter set.
_PRIOR_TIERS = {
    "en": 12.0,
    "fi sv de es fr nl ru tr": 10.0,
    "it pt pl da no et cs hu ro el uk ja zh ko ar he th vi id hi": 8.0,
}
_PRIOR_BY_LANGUAGE = {language: prior for languages, prior in _PRIOR_TIERS.items() for language in languages.split()}
_WORD_EVIDENCE_WEIGHT = 0.6
_MAX_SHORT_TEXT_WORDS = 8  # longer texts get no word evidence
_MAX_SAMPLE_CHARACTERS = 400
_WORD_PATTERN = re.compile(r"[^\W\d_]+")


def detect_language(text: str) -> str:
    """Return the ISO 639 code of `text`, or `UNKNOWN_LANGUAGE` if there is no evidence, as in a text of emoji."""
    text = strip_markup(text[slice(*find_original_span(text))])
    text = unicodedata.normalize("NFC", text.strip()[:_MAX_SAMPLE_CHARACTERS]).lower()
    words = _WORD_PATTERN.findall(text)
    if not words:
        return UNKNOWN_LANGUAGE
    ranking = _load_identifier().rank(text)
    best_score, worst_score = ranking[0][1], ranking[-1][1]
    evidence: dict[str, float] = defaultdict(float)
    if len(words) <= _MAX_SHORT_TEXT_WORDS:
        for word in words:
            weight_by_language = _load_word_weights().get(word, {})
            for language, weight in weight_by_language.items():
                evidence[language] += weight / math.sqrt(len(weight_by_language))
    if best_score == worst_score and not evidence:
        return UNKNOWN_LANGUAGE
    scores = {
        language: score - best_score + _PRIOR_BY_LANGUAGE.get(language, 0) + evidence[language]
        for language, score in ranking
    }
    scores.pop("zxx", None)  # "no linguistic content", which any word rules out
    return max(scores, key=scores.__getitem__)


def list_known_languages() -> set[str]:
    """Return every code that `detect_language` can return."""
    return {*_load_identifier().labels, UNKNOWN_LANGUAGE}


@cache
def _load_identifier() -> LanguageIdentifier:
    return LanguageIdentifier.from_model_file(MODEL_FILE)


@cache
def _load_word_weights() -> dict[str, dict[str, float]]:
    """Map each word of the starter set to its evidence for each language, which grows with its log frequency."""
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    for path in STARTER_FILES:
        for row in map(json.loads, path.read_bytes().splitlines()):
            counts[row["language"]].update(_WORD_PATTERN.findall(row["text"].lower()))
    weights: dict[str, dict[str, float]] = defaultdict(dict)
    for language, word_counts in counts.items():
        total = word_counts.total()
        for word, count in word_counts.items():
            weights[word][language] = _WORD_EVIDENCE_WEIGHT * (4 + math.log1p(10_000 * count / total))
    return weights
