"""The labels, corpora, dictionaries and word vectors that the papers' benchmarks share.

Corpora and vectors are built on first use and cached. To build them in advance: python -m benchmarks.paper_data en fi
"""

import gzip
import json
import sys
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

from filelock import FileLock

from aihe.data import STARTER_FILES
from aihe.data.fetch import get_data_directory
from aihe.embeddings.dictionaries import WordPairs, read_dictionary
from aihe.embeddings.fasttext import train_fasttext
from aihe.embeddings.formats import read_vectors
from aihe.embeddings.vectors import WordVectors
from aihe.evaluation.spans import score_terms
from aihe.extractors.protocol import TaggedTerms, TrainingData
from aihe.labels.splits import Splits, create_splits
from aihe.records import Sentence
from aihe.text.corpus import list_vocabulary, tokenize, write_corpus
from aihe.text.sentences import find_sentence_spans
from benchmarks.common import FINNISH_TEST_FILE, RUNS_DIRECTORY, get_semeval_file

SPACY_PACKAGES = {
    "en": "en_core_web_lg",
    "fi": "spacy_fi_experimental_web_md",
    "es": "es_core_news_md",
    "fr": "fr_core_news_md",
    "nl": "nl_core_news_md",
}


def load_splits(language: str, year: int = 2016) -> Splits:
    """Return SemEval's labels for `language` and `year`. Finnish has none, so it gets the model-written sets."""
    if language == "fi":
        return create_splits([path for path in STARTER_FILES if path.stem == "fi"], [FINNISH_TEST_FILE], False)
    return create_splits([get_semeval_file("train", language, year)], [get_semeval_file("test", language, year)], False)


def load_training_data(language: str) -> TrainingData:
    """Return the labels, corpus and word vectors of `language`, which must be in `SPACY_PACKAGES`."""
    splits = load_splits(language)
    general_vectors, domain_vectors = load_general_vectors(language), load_domain_vectors(language)
    corpus = prepare_corpus(language)
    return TrainingData(language, splits.train, splits.validation, corpus, general_vectors, domain_vectors)


def prepare_corpus(language: str) -> Path:
    """Return the path of the tokenized, unlabelled corpus of `language`, and write it if it does not exist.

    Citysearch is excluded, because its sentences are SemEval's. The Finnish text is not about restaurants.
    """
    path = RUNS_DIRECTORY / "corpora" / f"{language}.txt"
    if not path.exists():
        path.parent.mkdir(parents=True, exist_ok=True)
        files = sorted(get_data_directory().glob("finnish/fi-*.gz" if language == "fi" else f"unlabelled/{language}-*"))
        texts = (text for file in files if "citysearch" not in file.name for text in _read_texts(file))
        sentences = (text[start:end] for text in texts for start, end in find_sentence_spans(text, language))
        temporary_path = path.with_suffix(".part")
        write_corpus(sentences, temporary_path)
        temporary_path.rename(path)
    return path


def load_domain_vectors(language: str) -> WordVectors:
    """Return fastText vectors trained on the corpus of `language`."""
    return _load_cached_vectors(f"domain-{language}", lambda: train_fasttext(prepare_corpus(language)))


def load_general_vectors(language: str) -> WordVectors:
    """Return spaCy's vectors for `language`. As in a saved model, the test set does not extend their vocabulary."""

    def read_spacy_vectors() -> WordVectors:
        splits = load_splits(language)
        label_words = [word for sentence in splits.train + splits.validation for word in tokenize(sentence.text)[1]]
        corpus_words = list_vocabulary(prepare_corpus(language), min_count=2)
        return read_vectors(SPACY_PACKAGES[language], corpus_words + label_words)

    return _load_cached_vectors(f"general-{language}", read_spacy_vectors)


def read_muse_dictionary(language: str, split: str = "") -> WordPairs:
    """Read MUSE's dictionary from `language` to English: all of it, or a `split` such as "0-5000".

    It comes from `aihe data fetch muse`, or from any other subdirectory of the data directory.
    """
    stem = f"{language}-en.{split}" if split else f"{language}-en"
    return read_dictionary(sorted(get_data_directory().glob(f"*/{stem}.txt*"))[0])


def score_tagged_terms(gold: Sequence[Sentence], predictions: Sequence[TaggedTerms]) -> dict[str, float]:
    """Return the `precision`, `recall` and `f1` of a tagger's `predictions` for `gold`, as percentages."""
    scores = score_terms(gold, [[span for span, _ in terms] for terms in predictions])
    return {metric: 100 * score for metric, score in scores.items()}


def _read_texts(path: Path) -> Iterator[str]:
    open_file = gzip.open if path.suffix == ".gz" else open
    with open_file(path, "rt", encoding="utf-8") as lines:
        yield from (json.loads(line)["text"] if ".jsonl" in path.suffixes else line for line in lines)


def _load_cached_vectors(name: str, create_vectors: Callable[[], WordVectors]) -> WordVectors:
    directory = RUNS_DIRECTORY / "vectors" / name
    with FileLock(directory.with_suffix(".lock")):
        if not directory.exists():
            temporary_directory = directory.with_suffix(".part")
            create_vectors().save(temporary_directory)
            temporary_directory.rename(directory)
    return WordVectors.load(directory)


def main() -> None:
    for language in sys.argv[1:]:
        if language in SPACY_PACKAGES:
            load_general_vectors(language)
        load_domain_vectors(language)


if __name__ == "__main__":
    main()
