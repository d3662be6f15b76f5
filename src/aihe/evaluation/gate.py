"""The promotion gate, which decides whether a candidate model may replace the current one."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import polars as pl

from aihe.evaluation.outcomes import (
    compute_f1_differences,
    describe_difference,
    list_outcomes,
    pair_outcomes,
    replace_labels,
    split_by_language,
)
from aihe.extractors.protocol import Extractor, Target, extract_in_batches
from aihe.records import Sentence

MIN_TEST_SENTENCES = 20
_MIN_OUTPUT_RATIO = 0.5  # of the candidate's output counts to the current model's
_MIN_TOPIC_STABILITY = 0.5  # the fraction of shared mentions whose topic is unchanged
_OUTPUT_COUNT_TITLES = {"reviews": "reviews with an opinion", "opinions": "opinions", "topics": "topics"}
# The names of the label sets, which are keys of the verdict in run.json.
_NEW_LABELS = "the test labels"
_PREVIOUS_LABELS = "the current model's own test labels"


@dataclass(frozen=True)
class EvaluatedModel:
    """A model with the results of the run that trained it."""

    extractor: Extractor
    training_keys: set[str]  # `Sentence.key` of each training sentence
    outcomes: pl.DataFrame  # on the run's test sentences
    output_counts: dict[str, int]  # the numbers of `reviews`, `opinions` and `topics` in the run's output


def evaluate_candidate(
    candidate: EvaluatedModel,
    current: EvaluatedModel | None,
    test_sentences: Sequence[Sentence],
    has_test_files: bool,
    topic_changes: dict[str, Any] | None,
    tolerance: float,
) -> dict[str, Any]:
    """Compare `candidate` with `current` on `test_sentences`. It passes if the result's `reasons` is empty.

    `has_test_files` means that the test labels are separate from the training labels, and so cannot be corrupted with
    them. `topic_changes` is a result of `compare_topics`. `tolerance` is the largest accepted drop in F1, from 0 to 1.
    """
    scores: dict[str, Any] = {}
    reasons: list[str] = []
    if current:
        scores = _score_models(candidate, current, test_sentences)
        reasons += _check_output_counts(candidate, current)
        reasons += _check_test_size(candidate, current, scores, has_test_files)
        reasons += _check_f1_drops(scores, tolerance)
    reasons += _check_topics(candidate, topic_changes)
    return {"reasons": reasons, "scores": scores, "topics": topic_changes}


def describe_verdict(verdict: dict[str, Any]) -> list[str]:
    """Format `verdict`, a result of `evaluate_candidate` with an added `passed` flag, as lines of text."""
    lines = []
    if verdict["scores"]:
        scores = verdict["scores"][_NEW_LABELS]
        lines.append(f"Compared with the previous model, on {scores['sentences']:,} sentences that neither trained on:")
        lines += [f"{metric} from {describe_difference(change)}" for metric, change in scores["changes"].items()]
    lines.append("The new model passes." if verdict["passed"] else "The new model does not pass.")
    return lines + verdict["reasons"]


def _score_models(
    candidate: EvaluatedModel, current: EvaluatedModel, test_sentences: Sequence[Sentence]
) -> dict[str, Any]:
    """Compute the F1 differences for each label set, on the sentences that neither model was trained on.

    A model that was trained on corrupted labels wins on a test split of the same labels. Both models are therefore
    also scored against the labels that the test sentences had in the current model's run.
    """
    training_keys = current.training_keys | candidate.training_keys
    held_out = [sentence for sentence in test_sentences if sentence.key not in training_keys]
    current_predictions = extract_in_batches(current.extractor, held_out)
    candidate_predictions = extract_in_batches(candidate.extractor, held_out)

    def pair_predictions(gold_by_index: dict[int, Sentence]) -> pl.DataFrame:
        def score_predictions(predictions: list[list[Target]]) -> pl.DataFrame:
            return list_outcomes(list(gold_by_index.values()), [predictions[index] for index in gold_by_index])

        return pair_outcomes(score_predictions(current_predictions), score_predictions(candidate_predictions))

    previous_labels = dict(current.outcomes.select("sentence", "labels").iter_rows())
    previous_gold = {
        index: replace_labels(sentence, previous_labels[sentence.key])
        for index, sentence in enumerate(held_out)
        if sentence.key in previous_labels
    }
    label_sets = {
        _NEW_LABELS: pair_predictions(dict(enumerate(held_out))),
        _PREVIOUS_LABELS: pair_predictions(previous_gold),
    }
    for language, outcomes in split_by_language(label_sets[_NEW_LABELS]).items():
        label_sets[f"{_NEW_LABELS} in {language}"] = outcomes
    return {
        name: {"sentences": outcomes.height, "changes": compute_f1_differences(outcomes)}
        for name, outcomes in label_sets.items()
    }


def _check_output_counts(candidate: EvaluatedModel, current: EvaluatedModel) -> Iterator[str]:
    for name, title in _OUTPUT_COUNT_TITLES.items():
        candidate_count, current_count = candidate.output_counts[name], current.output_counts[name]
        if candidate_count < _MIN_OUTPUT_RATIO * current_count:
            yield f"It found {candidate_count:,} {title}, and the current model {current_count:,}."


def _check_test_size(
    candidate: EvaluatedModel, current: EvaluatedModel, scores: dict[str, Any], has_test_files: bool
) -> Iterator[str]:
    """Require `MIN_TEST_SENTENCES` per label set, or all sentences of a test set that is smaller than that."""
    held_out_count = scores[_NEW_LABELS]["sentences"]
    previous_count = scores[_PREVIOUS_LABELS]["sentences"]
    if held_out_count < min(MIN_TEST_SENTENCES, candidate.outcomes.height):
        yield f"Only {held_out_count} test sentences are new to both models. Pass files with other text to --test."
    elif not has_test_files and previous_count < min(MIN_TEST_SENTENCES, current.outcomes.height):
        yield (
            "The labels no longer contain the current model's test sentences, so corrupted labels would go undetected. "
            "Keep those labels, or pass --test."
        )


def _check_f1_drops(scores: dict[str, Any], tolerance: float) -> Iterator[str]:
    for label_set, set_scores in scores.items():
        # There are many languages, some with few sentences, so a drop in one must hold for its whole interval.
        statistic = "difference" if label_set in (_NEW_LABELS, _PREVIOUS_LABELS) else "high"
        for metric, change in set_scores["changes"].items():
            if (change[statistic] or 0) < -tolerance:
                yield f"On {label_set}, {metric} falls from {describe_difference(change)}."


def _check_topics(candidate: EvaluatedModel, topic_changes: dict[str, Any] | None) -> Iterator[str]:
    if not candidate.output_counts["topics"]:
        yield "It found no topics."
    elif topic_changes:
        stability = topic_changes["kept"] or 0
        if stability < _MIN_TOPIC_STABILITY:
            yield f"Only {stability:.0%} of the mentions that both models have stay in their topic."
