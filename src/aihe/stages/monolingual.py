"""The stages that train a tagger for each language and join the taggers into one extractor."""

import shutil
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import Annotated

from aihe.errors import AiheError
from aihe.extractors import loading
from aihe.extractors.registry import CONFIG_FILE, TAGGERS, list_libraries
from aihe.progress import log_info
from aihe.records import MIN_LABELLED_SENTENCES
from aihe.stages.artifacts import (
    list_lexicons,
    load_splits,
    load_training_data,
    read_language,
    read_language_metadata,
    read_table,
    write_language_metadata,
)
from aihe.stages.context import StageContext, prepare_torch
from aihe.stages.options import (
    Aligned,
    Cache,
    Classes,
    Corpus,
    Dictionaries,
    Embedded,
    EmbeddedList,
    Epochs,
    GpuCount,
    InputArtifact,
    Languages,
    Lexicons,
    Output,
    Seed,
    Splits,
    TaggerName,
    Vectors,
    split_language_entry,
)
from aihe.stages.specification import stage
from aihe.storage.artifacts import read_json, write_json
from aihe.text.syntax import PARSER_LANGUAGES

# For a language that is neither requested nor in the user's labels.
_MIN_STARTER_SENTENCES = 1000


@stage()
def choose_languages(
    context: StageContext,
    *,
    corpus: Corpus,
    splits: Splits,
    tagger: TaggerName,
    languages: Languages,
    vectors: Vectors,
    dictionaries: Dictionaries,
    lexicons: Lexicons,
) -> list[str]:
    """List the languages that get an extractor: those of the reviews and of your labels that the method can learn."""
    splits_directory = context.read_artifact(splits=splits)
    review_languages = set(read_table(context.read_artifact(corpus=corpus), "reviews")["language"])
    selected = _select_trainable_languages(tagger, splits_directory, review_languages, languages)
    selected_text = ", ".join(selected)
    if review_languages.isdisjoint(selected):
        raise AiheError(
            f"The model's languages would be {selected_text}, but the reviews are in "
            f"{', '.join(sorted(review_languages))}. Pass --labels in those languages."
        )
    if not load_splits(splits_directory, "test", languages=selected):
        raise AiheError(f"No test sentences in the model's languages ({selected_text}). Pass some with --test.")
    if any(split_language_entry(entry)[0] == "en" for entry in dictionaries):
        raise AiheError("A dictionary translates into English. Name its other language, as in fi=fi-en.txt.")
    entry_languages = {split_language_entry(entry)[0] for entry in (*vectors, *dictionaries, *lexicons)}
    if unused := sorted(entry_languages.difference(selected)):
        log_info(f"The vectors, dictionaries or lexicons for {', '.join(unused)} are unused: it gets no extractor.")
    log_info(f"Languages: {selected_text}")
    return selected


def _select_trainable_languages(
    tagger: str, splits_directory: Path, review_languages: set[str], requested: Sequence[str]
) -> list[str]:
    """A language that the method cannot learn is an error if it is `requested`, and is otherwise skipped."""
    label_languages = set(read_json(splits_directory / "own-languages.json"))
    candidates = set(requested) or review_languages | label_languages
    if TAGGERS[tagger].supervised:
        counts = Counter(sentence.language for sentence in load_splits(splits_directory, "train"))
        with_labels = {language for language in candidates if counts[language] >= MIN_LABELLED_SENTENCES}
        trainable = {
            language
            for language in with_labels
            if requested or language in label_languages or counts[language] >= _MIN_STARTER_SENTENCES
        }
        problem, remedy = "too few labelled sentences", f"Pass --labels with {MIN_LABELLED_SENTENCES} or more"
        if with_labels - trainable:
            remedy += ", or name the language in --languages to train on its few starter sentences"
    else:
        trainable, problem = candidates & PARSER_LANGUAGES, "no parser"
        remedy = f"It has one for {' and '.join(sorted(PARSER_LANGUAGES))}; compact, decnn and perceptron need none"
    if skipped := sorted(candidates - trainable):
        message = f"The {tagger} extractor has {problem} for {', '.join(skipped)}. {remedy}."
        if requested or not trainable:
            raise AiheError(message)
        log_info(message)
    return sorted(trainable)


@stage(cpu="2", memory="4Gi", supports_gpu=True, image_variants=("abae", "perceptron"), long_running=True)
def train_tagger(
    context: StageContext,
    *,
    embedded: Embedded,
    splits: Splits,
    out: Output,
    tagger: TaggerName,
    classes: Classes = "",
    epochs: Epochs,
    seed: Seed,
    gpus: GpuCount,
    cache: Cache,
) -> None:
    """Train one language's extractor on its word vectors. decnn and hybrid use a GPU if there is one."""
    vectors_directory = context.read_artifact(embedded=embedded)
    splits_directory = context.read_artifact(splits=splits)
    lexicons = list_lexicons(context.read_artifact(classes=classes)) if classes else []
    language = read_language(vectors_directory)
    context.parameters |= {"tagger": tagger, "epochs": epochs, "seed": seed}
    if context.restore_from_cache(
        list_libraries(tagger, [language]),
        language=language,
        vectors=vectors_directory,
        labels=splits_directory,
        lexicons=lexicons,
        extractor=tagger,
        epochs=epochs,
        seed=seed,
    ):
        return
    write_language_metadata(context.output_directory, language, tagger=tagger)
    prepare_torch(gpus)
    data = load_training_data(vectors_directory, splits_directory, lexicons)
    loading.train_tagger(tagger, data, context.output_directory / "tagger", seed, epochs)


@stage(artifact_kind="train-extractor")
def assemble(
    context: StageContext,
    *,
    trained: Annotated[Sequence[str], InputArtifact("train-tagger")],
    embedded: EmbeddedList,
    aligned: Aligned,
    splits: Splits,
    out: Output,
) -> None:
    """Join each language's tagger and vectors into one extractor."""
    from aihe.embeddings.spaces import MAPS_FILE
    from aihe.extractors.training_hashes import save_training_hashes

    taggers = context.read_artifacts_by_language(trained=trained)
    vectors = context.read_artifacts_by_language(embedded=embedded)
    languages = list(taggers)
    methods = {read_language_metadata(directory)["tagger"] for directory in taggers.values()}
    if languages != list(vectors) or len(methods) != 1:
        raise AiheError("--trained and --embedded must have the same languages, and all taggers the same method.")
    output_directory = context.output_directory
    for language in languages:
        for source in (taggers[language] / "tagger", vectors[language] / "general", vectors[language] / "domain"):
            shutil.copytree(source, output_directory / language / source.name)
    shutil.copy(context.read_artifact(aligned=aligned) / MAPS_FILE, output_directory)
    write_json(output_directory / CONFIG_FILE, {"name": methods.pop(), "languages": languages})
    sentences = load_splits(context.read_artifact(splits=splits), "train", "validation", languages=languages)
    save_training_hashes(sentences, output_directory)
