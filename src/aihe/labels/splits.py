"""The split of labelled sentences into training, validation and test data.

`create_splits` pools all label files. `create_data_sets` keeps them separate for the study, because one year's SemEval
training set contains another year's test set.
"""

import hashlib
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from aihe.data import STARTER_FILES
from aihe.data.fetch import read_data_set_listing
from aihe.errors import AiheError
from aihe.labels.reader import read_labels
from aihe.progress import log_info
from aihe.records import MIN_LABELLED_SENTENCES, Reject, Sentence
from aihe.storage.artifacts import hash_file

_TEST_FRACTION = 0.08
_VALIDATION_FRACTION = 0.05
_MIN_REVIEWS = 10


@dataclass(frozen=True)
class Splits:
    """The three splits. `trained_on` and `scored_on` describe their sources for logs and the model card."""

    train: list[Sentence]
    validation: list[Sentence]
    test: list[Sentence]
    rejects: list[Reject]
    trained_on: str
    scored_on: str
    user_label_share: (
        float  # the fraction of the labelled sentences that come from the user, and not from the starter set
    )
    user_label_languages: list[str]  # the languages of the user's labels


@dataclass(frozen=True)
class DataSet:
    """The sentences of one label file in one `language`."""

    name: str
    semeval: str  # such as "2016-en" if the files are identical to those that the papers used, and otherwise ""
    language: str
    parts: dict[str, list[Sentence]]  # keyed by "train", "validation" and "test"


def create_splits(label_paths: Sequence[Path], test_paths: Sequence[Path], use_starter: bool) -> Splits:
    """Pool `label_paths`, with the starter set if `use_starter` is set and the categories agree, and split them.

    The test split is read from `test_paths`, or held out from the pool if there are none.
    """
    if not label_paths and not use_starter:
        raise AiheError("--no-starter leaves nothing to train on. Pass --labels FILE.")
    rejects: list[Reject] = []
    user_sentences = read_label_files(label_paths, rejects)
    test = read_label_files(test_paths, rejects)
    starter_sentences = read_label_files(STARTER_FILES, rejects) if use_starter else []
    # Only categories are compared: a new attribute of a known category is compatible with the starter set.
    new_categories = sorted(_collect_categories(user_sentences) - _collect_categories(starter_sentences))
    if starter_sentences and new_categories:
        examples = ", ".join(new_categories[:3])
        log_info(f"The starter labels are excluded, because your labels have other categories ({examples}).")
        starter_sentences = []

    sources = []
    if user_sentences:
        sources.append(_describe_files(user_sentences, label_paths))
    if starter_sentences:
        sources.append(f"the starter set ({len(starter_sentences):,} model-written, model-labelled sentences)")
    pool = user_sentences + starter_sentences
    if test_paths:
        scored_on = _describe_files(test, test_paths)
    else:
        test, pool = _hold_out_reviews(pool, salt=0, fraction=_TEST_FRACTION)
        scored_on = f"{len(test):,} sentences held out from those labels"
        if starter_sentences:
            scored_on += "; real reviews are harder than the starter set, and score lower"
    non_test_sentences = _exclude_test_sentences(pool, test)
    if overlap_count := len(pool) - len(non_test_sentences):
        log_info(f"Sentences excluded from training because they are also test sentences: {overlap_count:,}")
    fully_labelled = [sentence for sentence in non_test_sentences if not sentence.lost_targets]
    validation, train = _hold_out_reviews(fully_labelled, salt=1, fraction=_VALIDATION_FRACTION)
    user_fraction = len(user_sentences) / (len(user_sentences) + len(starter_sentences))
    user_languages = sorted({sentence.language for sentence in user_sentences})
    return Splits(train, validation, test, rejects, " and ".join(sources), scored_on, user_fraction, user_languages)


def create_data_sets(
    label_paths: Sequence[Path], test_paths: Sequence[Path], use_starter: bool
) -> tuple[list[DataSet], Splits]:
    """Return one data set per language of each of `label_paths`, and the union of all data sets as `Splits`.

    `test_paths` is empty or parallel to `label_paths`. With `use_starter`, the starter set adds the other languages.
    """
    if test_paths and len(test_paths) != len(label_paths):
        raise AiheError("The study pairs each --labels file with one --test file. Pass as many of both, in order.")
    rejects: list[Reject] = []
    data_sets: list[DataSet] = []
    for index, path in enumerate(label_paths):
        data_sets += _create_file_data_sets(path, test_paths[index : index + 1], rejects, path.name)
    user_languages = sorted({data_set.language for data_set in data_sets})
    for path in STARTER_FILES:
        if use_starter and path.stem not in user_languages:
            data_sets += _create_file_data_sets(path, [], rejects, "starter set, model-labelled")
    if not data_sets:
        raise AiheError(f"No language has {MIN_LABELLED_SENTENCES} training sentences. Pass --labels FILE.")
    test = [sentence for data_set in data_sets for sentence in data_set.parts["test"]]
    pool = [sentence for data_set in data_sets for sentence in data_set.parts["train"] + data_set.parts["validation"]]
    train = _exclude_test_sentences(pool, test)
    trained_on = "each of these alone: " + "; ".join(data_set.name for data_set in data_sets)
    return data_sets, Splits(train, [], test, rejects, trained_on, "each one's own test sentences", 0, user_languages)


def read_label_files(paths: Sequence[Path], rejects: list[Reject]) -> list[Sentence]:
    """Read the sentences of all `paths`, and append what was skipped to `rejects`.

    A sentence that occurs in several files is taken from the last one in which it has an opinion, or else the last one.
    """
    entries: list[tuple[Path, Sentence]] = []
    for path in dict.fromkeys(paths):
        file_sentences, file_rejects = read_labels(path)
        entries += [(path, sentence) for sentence in file_sentences]
        rejects += file_rejects
    selected_paths = {(sentence.review_id, sentence.text): path for path, sentence in entries}
    selected_paths |= {(sentence.review_id, sentence.text): path for path, sentence in entries if sentence.opinions}
    sentences = []
    for path, sentence in entries:
        if selected_paths[sentence.review_id, sentence.text] == path:
            sentences.append(sentence)
        else:
            rejects.append(Reject(path.name, f"review {sentence.review_id}", "sentence that another file has", ""))
    return sentences


def _create_file_data_sets(
    path: Path, test_paths: Sequence[Path], rejects: list[Reject], title: str
) -> Iterator[DataSet]:
    splits = create_splits([path], test_paths, use_starter=False)
    rejects += splits.rejects
    semeval_name = _identify_semeval_files(path, test_paths)
    for language, train_count in sorted(Counter(sentence.language for sentence in splits.train).items()):
        parts = {
            split: [sentence for sentence in getattr(splits, split) if sentence.language == language]
            for split in ("train", "validation", "test")
        }
        if train_count < MIN_LABELLED_SENTENCES:
            log_info(f"{path.name} has too few sentences in {language} for a data set: {train_count}")
        elif not parts["test"]:
            raise AiheError(
                f"{path.name} has no test sentence in {language}. Pass one --test file for each --labels file."
            )
        else:
            yield DataSet(semeval_name or f"{title} ({language})", semeval_name, language, parts)


def _identify_semeval_files(train_path: Path, test_paths: Sequence[Path]) -> str:
    """Return a name such as "2016-en" if the files' hashes are those of a published pair, and otherwise ""."""
    _, published_files = read_data_set_listing("semeval")
    names_by_hash = {file.sha256: file.name for file in published_files}
    train_name, *test_names = (names_by_hash.get(hash_file(path), "") for path in (train_path, *test_paths))
    return train_name.removesuffix("-train.xml") if test_names == [train_name.replace("train", "test")] else ""


def _hold_out_reviews(sentences: list[Sentence], salt: int, fraction: float) -> tuple[list[Sentence], list[Sentence]]:
    """Return the sentences of about `fraction` of the reviews (at least one review), and the remaining sentences.

    Reviews are selected by a hash of `salt` and their id, so that adding labels never moves one to the other split.
    """
    unit_hashes = {
        review_id: int.from_bytes(hashlib.sha256(f"{salt}:{review_id}".encode()).digest()[:4]) / 2**32
        for review_id in {sentence.review_id for sentence in sentences}
    }
    if len(unit_hashes) < _MIN_REVIEWS:
        raise AiheError(
            f"The labels leave {len(unit_hashes)} reviews to train on, and at least {_MIN_REVIEWS} are needed "
            "besides the test data. Add labels, with a review_id for each review."
        )
    threshold = max(fraction, min(unit_hashes.values()))
    held_out = [sentence for sentence in sentences if unit_hashes[sentence.review_id] <= threshold]
    remaining = [sentence for sentence in sentences if unit_hashes[sentence.review_id] > threshold]
    return held_out, remaining


def _exclude_test_sentences(sentences: list[Sentence], test: list[Sentence]) -> list[Sentence]:
    test_keys = {sentence.key for sentence in test}
    return [sentence for sentence in sentences if sentence.key not in test_keys]


def _collect_categories(sentences: list[Sentence]) -> set[str]:
    return {opinion.category for sentence in sentences for opinion in sentence.opinions if opinion.category}


def _describe_files(sentences: list[Sentence], paths: Sequence[Path]) -> str:
    return f"{len(sentences):,} sentences of {', '.join(path.name for path in paths)}"
