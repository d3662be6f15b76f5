"""Train and score several extractors on one labelled data set. Scores are percentages, as in the papers."""

import tempfile
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import polars as pl

from aihe.evaluation.spans import score_terms
from aihe.extractors.loading import load_tagger_class, train_tagger
from aihe.extractors.protocol import Tagger, TrainingData
from aihe.extractors.registry import TAGGERS
from aihe.progress import log_info
from aihe.records import Sentence
from aihe.text.corpus import sample_corpus
from aihe.text.lemmas import lemmatize

TERM_COUNT_SCHEMA = pl.Schema({"language": pl.String, "lemma": pl.String, "count": pl.Int64})
_MAX_TAGGED_SENTENCES = 50_000


def compare_extractors(
    names: Sequence[str],
    data: TrainingData,
    test: Sequence[Sentence],
    scratch_directory: Path,
    seed: int,
    epochs: int,
    *,
    data_set_name: str,
    term_extractor: str | None,
) -> tuple[dict[str, Any], pl.DataFrame]:
    """Train the methods `names` on `data`, under `scratch_directory`, and score them on `test`.

    Returns the data set's entries of trials.json, and the counts of the terms that the method `term_extractor` finds
    in the corpus (an empty table if it is None). `data_set_name` labels the log lines.
    """
    models_directory = Path(tempfile.mkdtemp(dir=scratch_directory))
    entries: dict[str, Any] = {}
    scores = {}
    terms = TERM_COUNT_SCHEMA.to_frame()
    for name in names:
        for variant, tagger in train_variants(name, data, models_directory, seed, epochs):
            scores[variant] = _score_tagger(name, tagger, data, test)
            log_info(f"{data_set_name}, {variant}: F1 {scores[variant]['test']['f1']:.1f}")
            if variant == term_extractor:
                terms = extract_terms(tagger, data, seed)
                entries["extracted_by"] = term_extractor
    if "perceptron" in names:
        from aihe.study.perceptron import run_perceptron_study  # It needs numba, which is optional.

        entries["perceptron"] = run_perceptron_study(data, test, seed, epochs, models_directory / "perceptron")
    return entries | {"scores": scores}, terms


def train_variants(
    name: str, data: TrainingData, models_directory: Path, seed: int, epochs: int
) -> Iterator[tuple[str, Tagger]]:
    """Train the method `name` in `models_directory`, and yield the name and tagger of each of its variants.

    Only `hybrid` has several: its classifier and its filter, and in Finnish both again on lemmas. Any other method
    is saved in the subdirectory `name`.
    """
    tagger_class = load_tagger_class(name)
    if name != "hybrid":
        train_tagger(name, data, models_directory / name, seed, epochs)
        yield name, tagger_class(models_directory / name, data.general, data.domain)
        return
    for lemmas in (False, True) if data.language == "fi" else (False,):
        directory = models_directory / f"hybrid-{lemmas}"
        train_tagger(name, data, directory, seed, epochs, lemmas=lemmas)
        for variant, predictor in (("hybrid", "classifier"), ("hybrid filter", "filter")):
            tagger = tagger_class(directory, data.general, data.domain, predictor)  # type: ignore[call-arg]
            yield f"{variant}, lemmas" if lemmas else variant, tagger


def extract_terms(tagger: Tagger, data: TrainingData, seed: int) -> pl.DataFrame:
    """Count the lemmas of the terms that `tagger` finds in a sample of `data.corpus`, as `TERM_COUNT_SCHEMA`."""
    texts = [" ".join(words) for words in sample_corpus(data.corpus, _MAX_TAGGED_SENTENCES, seed)]
    counts = Counter(
        lemmatize(text[start:end], data.language)
        for text, terms in zip(texts, tagger.tag(texts), strict=True)
        for (start, end), _ in terms
    )
    rows = [(data.language, lemma, count) for lemma, count in counts.items()]
    return pl.DataFrame(rows, TERM_COUNT_SCHEMA, orient="row")


def _score_tagger(name: str, tagger: Tagger, data: TrainingData, test: Sequence[Sentence]) -> dict[str, Any]:
    """Score `tagger` on `test`. An unsupervised method is also scored on `training` and on `all` sentences."""
    training = [] if TAGGERS[name].supervised else [*data.training, *data.validation]
    gold = [*training, *test]
    predictions = [[span for span, _ in terms] for terms in tagger.tag([sentence.text for sentence in gold])]
    subsets = {"test": slice(len(training), None)}
    if training:
        subsets |= {"training": slice(len(training)), "all": slice(None)}
    return {
        subset: {metric: 100 * score for metric, score in score_terms(gold[rows], predictions[rows]).items()}
        for subset, rows in subsets.items()
    }
