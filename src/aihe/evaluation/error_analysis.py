"""Agerri & Rigau's (2018) analysis of false positives and negatives, and their baseline of memorized targets."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from aihe.evaluation.spans import score_terms
from aihe.extractors.training_hashes import KnownTargets
from aihe.records import Sentence, Span

ERROR_TYPES = ("false_positives", "false_negatives")
ERROR_CAUSES = ("ambiguous", "wrong_span", "unseen", "rejected_label")
_MAX_LISTED_TERMS = 5


class _SpanError(NamedTuple):
    error_type: str
    cause: str
    term: str


def analyze_errors(
    gold: Sequence[Sentence],
    predictions: Sequence[Sequence[Span]],
    known_targets: KnownTargets,
    include_terms: bool = False,
) -> dict[str, Any]:
    """Count the errors of `predictions` against `gold` by type and cause, for each language and for `all`.

    The baseline predicts every occurrence of `known_targets`. With `include_terms`, the result lists the most frequent
    erroneous terms, and so contains text from the user's labels.
    """
    baseline_spans = [known_targets.find_spans(sentence) for sentence in gold]
    indices_by_language = defaultdict(list)
    for index, sentence in enumerate(gold):
        indices_by_language[sentence.language].append(index)

    def analyze_subset(indices: Sequence[int]) -> dict[str, Any]:
        sentences = [gold[index] for index in indices]
        errors = [error for index in indices for error in _find_errors(gold[index], predictions[index], known_targets)]
        summaries = {error_type: _summarize_errors(errors, error_type, include_terms) for error_type in ERROR_TYPES}
        baseline = None
        if any(sentence.language in known_targets.hashes_by_language for sentence in sentences):
            baseline = score_terms(sentences, [baseline_spans[index] for index in indices])
        return summaries | {"baseline": baseline}

    return {
        "all": analyze_subset(range(len(gold))),
        "languages": {language: analyze_subset(indices) for language, indices in sorted(indices_by_language.items())},
    }


def _find_errors(sentence: Sentence, predicted: Sequence[Span], known_targets: KnownTargets) -> Iterator[_SpanError]:
    for error_type, spans, reference_spans in (
        ("false_positives", predicted, sentence.spans),
        ("false_negatives", sentence.spans, predicted),
    ):
        for start, end in sorted(set(spans) - set(reference_spans)):
            if any(other_start < end and start < other_end for other_start, other_end in reference_spans):
                cause = "wrong_span"
            else:
                cause = "ambiguous" if known_targets.contains_span(sentence, (start, end)) else "unseen"
            yield _SpanError(error_type, cause, " ".join(sentence.text[start:end].lower().split()))
    for _ in range(sentence.lost_targets):
        yield _SpanError("false_negatives", "rejected_label", "")


def _summarize_errors(errors: list[_SpanError], error_type: str, include_terms: bool) -> dict[str, Any]:
    errors = [error for error in errors if error.error_type == error_type]
    cause_counts = Counter(error.cause for error in errors)
    summary: dict[str, Any] = {"count": len(errors), **{cause: cause_counts[cause] for cause in ERROR_CAUSES}}
    if include_terms:
        term_counts = Counter(error.term for error in errors if error.term)
        summary["most_frequent"] = dict(term_counts.most_common(_MAX_LISTED_TERMS))
    return summary
