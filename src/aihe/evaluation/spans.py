"""Exact-span scores, micro-averaged within a language.

The scores are computed from match counts named `MEASURE_right` (true positives), `MEASURE_gold` (gold items) and
`MEASURE_found` (predicted items). These names are also columns of outcomes.parquet.
"""

from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import Any

from aihe.extractors.protocol import Target
from aihe.records import Opinion, Sentence, Span

# For each measure, the field of an opinion that must match in addition to its span.
SPAN_MEASURES = {"term": "span", "term_polarity": "polarity", "term_category": "category"}
COUNT_SUFFIXES = ("right", "gold", "found")
_NO_TERM = "(no term)"
_NO_CATEGORY = "(no category)"
_CALIBRATION_BINS = 10


def score_spans(gold: Sequence[Sentence], predictions: Sequence[list[Target]]) -> dict[str, Any]:
    """Score `predictions` against `gold` per language and for `all` sentences, with the `mean` F1 over languages."""
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    for sentence, targets in zip(gold, predictions, strict=True):
        counts[sentence.language].update(count_span_matches(sentence, targets))
        counts[sentence.language].update(_count_aspect_matches(sentence, targets))
    by_language = {language: _compute_scores(counts[language]) for language in sorted(counts)}
    means = {}
    for name in ("term_f1", "term_polarity_f1"):
        values = [scores[name] for scores in by_language.values() if scores["gold_terms"] and scores[name] is not None]
        means[name] = _safe_divide(sum(values), len(values))
    return {"all": _compute_scores(sum(counts.values(), Counter())), "mean": means, "languages": by_language}


def score_terms(gold: Sequence[Sentence], predictions: Sequence[Sequence[Span]]) -> dict[str, float]:
    """Return the precision, recall and F1 of `predictions`, which are spans without labels, against `gold`."""
    targets = [[Target.from_span(span) for span in spans] for spans in predictions]
    scores = score_spans(gold, targets)["all"]
    return {name: scores[f"term_{name}"] for name in ("precision", "recall", "f1")}


def compute_category_confusion(gold: Sequence[Sentence], predictions: Sequence[list[Target]]) -> dict[str, Any]:
    """Count each span once in a matrix of `gold` categories (rows) by the categories of `predictions` (columns).

    The last row holds the false positive spans, and the last column the false negatives.
    """
    counts: Counter[tuple[str, str]] = Counter()
    for sentence, targets in zip(gold, predictions, strict=True):
        unmatched = {target.span: target.opinions[0].category or _NO_CATEGORY for target in targets if target.span}
        for span in sentence.spans:
            categories = [opinion.category or _NO_CATEGORY for opinion in sentence.opinions if opinion.span == span]
            predicted = unmatched.pop(span, _NO_TERM)
            expected = predicted if predicted in categories else categories[0]
            counts[expected, predicted] += 1
        counts.update((_NO_TERM, predicted) for predicted in unmatched.values())
    labels = [*sorted({label for pair in counts for label in pair} - {_NO_TERM}), _NO_TERM]
    return {"labels": labels, "matrix": [[counts[row, column] for column in labels] for row in labels]}


def compute_calibration_error(gold: Sequence[Sentence], predictions: Sequence[list[Target]]) -> float | None:
    """Return the expected calibration error of the terms in `predictions`, or None if none has a confidence."""
    residuals_by_bin: dict[int, list[float]] = defaultdict(list)
    for sentence, targets in zip(gold, predictions, strict=True):
        for target in targets:
            if target.span and target.confidence is not None:
                bin_index = min(int(target.confidence * _CALIBRATION_BINS), _CALIBRATION_BINS - 1)
                is_correct = target.span in sentence.spans
                residuals_by_bin[bin_index].append(target.confidence - is_correct)
    bins = residuals_by_bin.values()
    return _safe_divide(sum(abs(sum(residuals)) for residuals in bins), sum(map(len, bins)))


def count_span_matches(sentence: Sentence, targets: list[Target]) -> dict[str, int]:
    """Return the match counts of the predicted `targets` in `sentence`, for `SPAN_MEASURES` and polarity accuracy."""
    gold_opinions = [opinion for opinion in sentence.opinions if opinion.span]
    predicted_opinions = [opinion for target in targets for opinion in target.opinions if opinion.span]
    gold_spans = {opinion.span for opinion in gold_opinions}
    counts = {"sentences": 1}
    for measure, field in SPAN_MEASURES.items():
        # A gold span without this label, such as one whose polarity is "conflict", is excluded from both sides.
        gold = {(opinion.span, label) for opinion in gold_opinions if (label := getattr(opinion, field))}
        labelled_spans = {span for span, _ in gold}
        excluded_spans = gold_spans - labelled_spans
        predicted = {
            (opinion.span, getattr(opinion, field))
            for opinion in predicted_opinions
            if opinion.span not in excluded_spans
        }
        counts[f"{measure}_right"] = len(gold & predicted)
        counts[f"{measure}_gold"] = len(gold) + sentence.lost_targets
        counts[f"{measure}_found"] = len(predicted)
        counts[f"{measure}_non_null"] = sum(bool(label) for _, label in predicted)
        if field == "polarity":
            # A span is correct only if all its predicted polarities are, so predicting two gains nothing.
            matched_spans = labelled_spans & {opinion.span for opinion in predicted_opinions}
            counts["polarity_total"] = len(matched_spans)
            counts["polarity_correct"] = len(matched_spans - {span for span, _ in predicted - gold})
    return counts


def _count_aspect_matches(sentence: Sentence, targets: list[Target]) -> dict[str, int]:
    """Return the match counts of the sentence-level measures, or none if the labels of `sentence` may be incomplete.

    `aspect` compares the distinct pairs of category and attribute, as in SemEval's slot 1. `targetless` compares those
    of the opinions with no target word, together with their polarity.
    """
    is_fully_labelled = all(
        opinion.category and opinion.attribute and (opinion.span or opinion.polarity) for opinion in sentence.opinions
    )
    if sentence.lost_targets or not (is_fully_labelled and sentence.labels_targetless):
        return {}
    predicted_opinions = [opinion for target in targets for opinion in target.opinions]
    counts = {"aspect_non_null": sum(bool(opinion.category) for opinion in predicted_opinions)}
    for measure, collect_items in (("aspect", _collect_aspects), ("targetless", _collect_targetless_opinions)):
        gold, predicted = collect_items(sentence.opinions), collect_items(predicted_opinions)
        counts[f"{measure}_right"] = len(gold & predicted)
        counts[f"{measure}_gold"] = len(gold)
        counts[f"{measure}_found"] = len(predicted)
    return counts


def _collect_aspects(opinions: Sequence[Opinion]) -> set[tuple[str | None, ...]]:
    return {(opinion.category, opinion.attribute) for opinion in opinions}


def _collect_targetless_opinions(opinions: Sequence[Opinion]) -> set[tuple[str | None, ...]]:
    return {(opinion.category, opinion.attribute, opinion.polarity or "") for opinion in opinions if not opinion.span}


def _compute_scores(counts: Counter[str]) -> dict[str, Any]:
    scores: dict[str, Any] = {"sentences": counts["sentences"], "gold_terms": counts["term_gold"]}
    for measure in SPAN_MEASURES:
        correct, gold, predicted = (counts[f"{measure}_{suffix}"] for suffix in COUNT_SUFFIXES)
        # An extractor that predicts spans but never this label, such as polarity, has no score for it.
        is_unsupported = predicted and not counts[f"{measure}_non_null"]
        fractions = {
            "precision": (correct, predicted),
            "recall": (correct, gold),
            "f1": (2 * correct, gold + predicted),
        }
        for name, fraction in fractions.items():
            scores[f"{measure}_{name}"] = None if is_unsupported else (_safe_divide(*fraction) or 0.0)
    for measure in ("aspect", "targetless"):
        correct, gold, predicted = (counts[f"{measure}_{suffix}"] for suffix in COUNT_SUFFIXES)
        scores[f"{measure}_f1"] = 2 * correct / (gold + predicted) if gold and counts["aspect_non_null"] else None
    polarity_total = 0 if scores["term_polarity_f1"] is None else counts["polarity_total"]
    scores["polarity_accuracy"] = _safe_divide(counts["polarity_correct"], polarity_total)
    return scores


def _safe_divide(numerator: float, denominator: float) -> float | None:
    return numerator / denominator if denominator else None
