"""Evaluation of a model on labelled sentences, which produces the scores in metrics.json."""

from collections.abc import Sequence
from typing import Any

import polars as pl
from sklearn import metrics

from aihe.errors import AiheError
from aihe.evaluation.error_analysis import analyze_errors
from aihe.evaluation.outcomes import list_outcomes
from aihe.evaluation.spans import compute_calibration_error, compute_category_confusion, score_spans
from aihe.extractors.protocol import Extractor, extract_in_batches
from aihe.extractors.training_hashes import KnownTargets
from aihe.progress import log_info
from aihe.records import Sentence
from aihe.text.lemmas import lemmatize
from aihe.topics.assignment import Topics

_GOLD_TERM_SCHEMA = pl.Schema(dict.fromkeys(("language", "term", "lemma", "category", "polarity"), pl.String))


def score_model(
    extractor: Extractor,
    topics: Topics,
    gold: Sequence[Sentence],
    known_targets: KnownTargets,
    include_terms: bool = False,
) -> tuple[dict[str, Any], pl.DataFrame]:
    """Score `extractor` and `topics` on the `gold` sentences in the extractor's languages.

    Return the scores and the per-sentence outcomes. Neither contains text from `gold`, unless `include_terms` is set.
    """
    if extractor.languages:
        gold = _filter_by_language(gold, extractor.languages)
    predictions = extract_in_batches(extractor, gold)
    predicted_spans = [[target.span for target in targets if target.span] for targets in predictions]
    scores = {
        "languages": extractor.languages,
        "spans": score_spans(gold, predictions),
        "calibration_error": compute_calibration_error(gold, predictions),
        "topics": score_topics(topics.assign(build_gold_mentions(extractor, gold), extractor.embed_terms)),
        "confusion": compute_category_confusion(gold, predictions),
        "errors": analyze_errors(gold, predicted_spans, known_targets, include_terms),
    }
    return scores, list_outcomes(gold, predictions)


def score_topics(mentions: pl.DataFrame) -> dict[str, float | None]:
    """Measure the agreement of `topic_id` in `mentions` with category, language and polarity.

    Each distinct lower-cased term of a language counts once, with its most frequent topic, category and polarity.
    """
    modes = [pl.col(name).drop_nulls().mode().sort().first() for name in ("topic_id", "category", "polarity")]
    terms = mentions.group_by("language", pl.col("term").str.to_lowercase(), maintain_order=True).agg(modes)
    scores: dict[str, float | None] = {"terms": terms.height}
    for name, label, metric in (
        ("homogeneity", "category", metrics.homogeneity_score),
        ("completeness", "category", metrics.completeness_score),
        ("language_nmi", "language", metrics.normalized_mutual_info_score),
        ("polarity_nmi", "polarity", metrics.normalized_mutual_info_score),
    ):
        labelled = terms.drop_nulls([label, "topic_id"])
        is_defined = labelled[label].n_unique() > 1  # with one class, these metrics degenerate to 0 or 1
        scores[name] = float(metric(labelled[label].to_list(), labelled["topic_id"].to_list())) if is_defined else None
    return scores


def list_gold_terms(gold: Sequence[Sentence]) -> pl.DataFrame:
    """Return the language, term, lemma, category and polarity of each opinion in `gold` that has a span."""
    rows = []
    for sentence in gold:
        for opinion in sentence.opinions:
            if opinion.span:
                term = sentence.text[slice(*opinion.span)]
                lemma = lemmatize(term, sentence.language)
                rows.append((sentence.language, term, lemma, opinion.category, opinion.polarity))
    return pl.DataFrame(rows, schema=_GOLD_TERM_SCHEMA, orient="row")


def build_gold_mentions(extractor: Extractor, gold: Sequence[Sentence]) -> pl.DataFrame:
    """Return the terms of `gold` with the category probabilities of `extractor` as a column.

    Scoring topics on these mentions makes the score independent of term extraction.
    """
    terms = [(sentence.text, opinion.span) for sentence in gold for opinion in sentence.opinions if opinion.span]
    probabilities = extractor.predict_category_probabilities(terms)  # (terms, categories)
    return list_gold_terms(gold).with_columns(
        category_probabilities=pl.Series(probabilities.tolist(), dtype=pl.List(pl.Float32))
    )


def _filter_by_language(gold: Sequence[Sentence], languages: Sequence[str]) -> list[Sentence]:
    supported = [sentence for sentence in gold if sentence.language in languages]
    if not supported:
        raise AiheError(
            f"No test sentence is in a language of the model ({', '.join(languages)}). Pass labels in one of them."
        )
    if other_languages := sorted({sentence.language for sentence in gold}.difference(languages)):
        skipped_count = len(gold) - len(supported)
        log_info(f"Not scored: {skipped_count:,} sentences in {', '.join(other_languages)}, which the model lacks")
    return supported
