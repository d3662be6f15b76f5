"""Term scores of the unsupervised extractors: python -m benchmarks.unsupervised en|fi"""

import tempfile
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

from aihe.study.extractors import train_variants
from aihe.study.page import PUBLISHED_TERM_SCORES
from aihe.text.corpus import write_corpus
from benchmarks.common import publish_table, select_benchmark
from benchmarks.paper_data import load_splits, load_training_data, score_tagged_terms

EXTRACTOR_NAMES = ("nouns", "rules", "abae", "hybrid")
SEED = 0
HEADERS = {
    "en": ["", "P / R / F1, training and test", "F1, training", "F1, test", "Paper: P / R / F1"],
    "fi": ["", "P / R / F1, model-written test", "F1, training", "Paper: P / R / F1, on other data"],
}


def measure_term_scores(language: str, scratch_directory: Path) -> None:
    """Train every variant of the extractors for `language` in `scratch_directory`, and publish their scores."""
    data, test = load_training_data(language), load_splits(language).test
    training = [*data.training, *data.validation]
    if language == "fi":  # The Finnish corpus is not about restaurants, so it lacks the domain's vocabulary.
        data = replace(data, corpus=scratch_directory / "corpus.txt")
        write_corpus((sentence.text for sentence in training), data.corpus)
    rows = [HEADERS[language]]
    for name in EXTRACTOR_NAMES:
        for variant, tagger in train_variants(name, data, scratch_directory, SEED, epochs=0):
            training_predictions = tagger.tag([sentence.text for sentence in training])
            test_predictions = tagger.tag([sentence.text for sentence in test])
            training_f1 = score_tagged_terms(training, training_predictions)["f1"]
            test_scores = score_tagged_terms(test, test_predictions)
            if language == "en":  # The paper scores training and test sentences together.
                overall_scores = score_tagged_terms(training + test, training_predictions + test_predictions)
                cells = [_format_scores(overall_scores.values()), f"{training_f1:.1f}", f"{test_scores['f1']:.1f}"]
            else:
                cells = [_format_scores(test_scores.values()), f"{training_f1:.1f}"]
            rows.append([variant, *cells, _format_scores(PUBLISHED_TERM_SCORES[language].get(variant, ()))])
    publish_table(f"unsupervised-{language}", rows)


def _format_scores(scores: Iterable[float]) -> str:
    return " / ".join(f"{score:.1f}" for score in scores)


def main() -> None:
    language = select_benchmark({language: language for language in HEADERS}, __doc__)
    with tempfile.TemporaryDirectory() as scratch_directory:
        measure_term_scores(language, Path(scratch_directory))


if __name__ == "__main__":
    main()
