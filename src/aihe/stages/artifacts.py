"""The layout of the artifacts that stages exchange, and readers for the parts that several stages use."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

import polars as pl

from aihe.errors import AiheError
from aihe.progress import log_info
from aihe.records import Sentence, load_sentences
from aihe.storage.artifacts import hash_file, hash_value, read_json, write_json

if TYPE_CHECKING:
    from aihe.extractors.protocol import TrainingData

SPLIT_NAMES = ("train", "validation", "test")
CORPUS_FILE = "corpus.txt"
DATA_SETS_DIRECTORY = "data-sets"
TEST_FILES_FILE = "test-files.json"  # Present only if the test split came from files, and was not held out.
_LANGUAGE_FILE = "language.json"


def read_table(directory: Path, name: str) -> pl.DataFrame:
    """Read `name`.parquet from an artifact's `directory`, whose path may contain glob characters."""
    return pl.read_parquet(directory / f"{name}.parquet", glob=False, hive_partitioning=False)


def describe_files(paths: Sequence[Path], files: Sequence[Path] | None = None) -> str:
    """Return the names of `paths` and a hash of their content, or that of `files`, for a run's recorded parameters."""
    digest = hash_value([hash_file(file) for file in (paths if files is None else files)])[:8]
    return f"{', '.join(path.name for path in paths)} ({digest})" if paths else ""


def list_text_tables(corpus_directory: Path) -> list[Path]:
    """Return the files of `preprocess` that later stages depend on. Its rejects are not among them."""
    return [corpus_directory / "reviews.parquet", corpus_directory / "sentences.parquet"]


def read_sentence_texts(corpus_directory: Path) -> pl.DataFrame:
    """Return the `language` and `text` of every sentence in the output of `preprocess`."""
    reviews, sentences = read_table(corpus_directory, "reviews"), read_table(corpus_directory, "sentences")
    joined = sentences.join(reviews.select("review_id", "language", "text"), on="review_id", maintain_order="left")
    return joined.select("language", pl.col("text").str.slice("start", pl.col("end") - pl.col("start")))


def load_splits(directory: Path, *split_names: str, languages: Sequence[str] | None = None) -> list[Sentence]:
    """Return the sentences of the named splits in `directory`, in all languages or only in `languages`."""
    sentences = (sentence for name in split_names for sentence in load_sentences(directory / f"{name}.json"))
    return [sentence for sentence in sentences if languages is None or sentence.language in languages]


def list_data_sets(splits_directory: Path, language: str) -> list[tuple[dict[str, Any], Path]]:
    """Return the metadata and directory of each study data set in `language`.

    The first is the one whose terms are clustered: SemEval-2016 if it is present, as in the paper.
    """
    directories = sorted(splits_directory.glob(f"{DATA_SETS_DIRECTORY}/*"))
    data_sets = [(read_json(directory / "about.json"), directory) for directory in directories]
    data_sets = [(metadata, directory) for metadata, directory in data_sets if metadata["language"] == language]
    if not data_sets:
        raise AiheError(f"The labels have no data set in {language}. Run prepare-labels with --apart.")
    return sorted(data_sets, key=lambda data_set: not data_set[0]["semeval"].startswith("2016"))


def write_language_metadata(directory: Path, language: str, **metadata: str) -> None:
    """Mark the artifact in `directory` as that of one `language`."""
    log_info(f"Language: {language}")
    write_json(directory / _LANGUAGE_FILE, {"language": language, **metadata})


def read_language_metadata(directory: Path) -> dict[str, str]:
    """Return what `write_language_metadata` wrote to `directory`."""
    return read_json(directory / _LANGUAGE_FILE)


def read_language(directory: Path) -> str:
    """Return the language code of the per-language artifact in `directory`."""
    return read_language_metadata(directory)["language"]


def list_lexicons(classes_directory: Path) -> list[Path]:
    """Return the lexicon files in the output of `word-classes`."""
    return sorted(classes_directory.glob("lexicons/*"))


def load_training_data(vectors_directory: Path, splits_directory: Path, lexicons: Sequence[Path]) -> TrainingData:
    """Combine the output of `train-fasttext` with the training and validation sentences of its language."""
    from aihe.embeddings.vectors import WordVectors
    from aihe.extractors.protocol import TrainingData

    language = read_language(vectors_directory)
    return TrainingData(
        language=language,
        training=load_splits(splits_directory, "train", languages=[language]),
        validation=load_splits(splits_directory, "validation", languages=[language]),
        corpus=vectors_directory / CORPUS_FILE,
        general=WordVectors.load(vectors_directory / "general"),
        domain=WordVectors.load(vectors_directory / "domain"),
        lexicons=lexicons,
    )
