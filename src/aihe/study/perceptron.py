"""Reproduce Agerri & Rigau's (2018) Tables 3 and 5 to 8 for one data set. Scores are percentages, as there."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Any

from aihe.embeddings.classes.lexicon import LEXICON_KINDS, read_lexicons
from aihe.evaluation.error_analysis import analyze_errors
from aihe.evaluation.spans import score_terms
from aihe.extractors.perceptron.training import LexiconSelector, fit_perceptron
from aihe.extractors.protocol import TrainingData
from aihe.extractors.training_hashes import KnownTargets
from aihe.records import Sentence, Span


def run_perceptron_study(
    data: TrainingData, test: Sequence[Sentence], seed: int = 0, epochs: int = 0, model_directory: Path | None = None
) -> dict[str, Any]:
    """Score perceptrons with different lexicons of `data` on `test`, and analyse the errors of the best one.

    The result's `features` has a row for `local`, for each lexicon kind, and for `best`: the model that `train` saves.
    `model_directory` may hold that model, trained with the same `data` and `seed`; its lexicon search is then reused.
    """
    sentences = [*data.training, *data.validation]
    lexicons = read_lexicons(data.lexicons)
    selector = LexiconSelector(sentences, lexicons, seed)
    if model_directory:
        selector.load_scores(model_directory)

    combinations: dict[str, tuple[str, ...]] = {"local": ()}
    for kind in LEXICON_KINDS:
        if candidates := [name for name, lexicon in lexicons.items() if lexicon.kind == kind]:
            combinations[kind] = selector.select_among(candidates)
    combinations["best"] = selector.select_best()

    @cache
    def predict_test_spans(names: tuple[str, ...]) -> list[list[Span]]:
        model = fit_perceptron(sentences, {name: lexicons[name] for name in names}, seed, epochs)
        return model.predict_spans([sentence.text for sentence in test])

    features = {}
    for row, names in combinations.items():
        scores = score_terms(test, predict_test_spans(names)) | {"cross_validated_f1": selector.compute_f1(names)}
        features[row] = {"lexicons": list(names), **_to_percentages(scores)}
    predictions = predict_test_spans(combinations["best"])
    errors = analyze_errors(test, predictions, KnownTargets.from_sentences(sentences), include_terms=True)["all"]
    return {"features": features, **errors, "baseline": errors["baseline"] and _to_percentages(errors["baseline"])}


def _to_percentages(scores: dict[str, float]) -> dict[str, float]:
    return {metric: 100 * score for metric, score in scores.items()}
