"""The stages that compare the papers' extractors and clusterers."""

from collections.abc import Sequence
from typing import Annotated

import polars as pl

from aihe.extractors.registry import TAGGERS, list_libraries
from aihe.progress import log_info
from aihe.stages.artifacts import (
    CORPUS_FILE,
    SPLIT_NAMES,
    list_data_sets,
    list_lexicons,
    load_splits,
    load_training_data,
    read_language,
    read_table,
    write_language_metadata,
)
from aihe.stages.context import StageContext, prepare_torch
from aihe.stages.options import (
    WORD_CLUSTERERS,
    Aligned,
    Cache,
    Classes,
    Embedded,
    EmbeddedList,
    Epochs,
    GpuCount,
    InputArtifact,
    Option,
    Output,
    Seed,
    Splits,
    TaggerNames,
    TopicCount,
)
from aihe.stages.specification import stage
from aihe.storage.artifacts import read_json, write_json
from aihe.text.syntax import PARSER_LANGUAGES

Trials = Annotated[Sequence[str], InputArtifact("try-extractors")]


@stage(cpu="2", memory="4Gi", supports_gpu=True, long_running=True)
def try_extractors(
    context: StageContext,
    *,
    embedded: Embedded,
    splits: Splits,
    out: Output,
    extractors: TaggerNames = ("decnn",),
    classes: Classes = "",
    epochs: Epochs,
    seed: Seed,
    gpus: GpuCount,
    cache: Cache,
) -> None:
    """Train and score extractors on each data set of one language."""
    vectors_directory = context.read_artifact(embedded=embedded)
    splits_directory = context.read_artifact(splits=splits)
    lexicons = list_lexicons(context.read_artifact(classes=classes)) if classes else []
    language = read_language(vectors_directory)
    context.parameters |= {"extractors": extractors, "epochs": epochs, "seed": seed}
    if context.restore_from_cache(
        ["simplemma", *(library for name in extractors for library in list_libraries(name, [language]))],
        language=language,
        vectors=vectors_directory,
        labels=splits_directory,
        lexicons=lexicons,
        extractors=extractors,
        epochs=epochs,
        seed=seed,
    ):
        return
    write_language_metadata(context.output_directory, language)
    prepare_torch(gpus)
    from aihe.study.extractors import compare_extractors

    has_parser = language in PARSER_LANGUAGES
    applicable = [name for name, method in TAGGERS.items() if name in extractors and (method.supervised or has_parser)]
    if skipped := [name for name in extractors if name not in applicable]:
        log_info(f"Skipped, because {language} has no parser: {', '.join(skipped)}")
    # The first supervised method extracts the terms that are clustered, on the first data set.
    term_extractor = min(applicable, key=lambda name: not TAGGERS[name].supervised, default=None)
    trials = []
    for index, (metadata, directory) in enumerate(list_data_sets(splits_directory, language)):
        results, terms = compare_extractors(
            applicable,
            load_training_data(vectors_directory, directory, lexicons),
            load_splits(directory, "test"),
            context.scratch.create_directory(),
            seed,
            epochs,
            data_set_name=metadata["name"],
            term_extractor=term_extractor if index == 0 else None,
        )
        trials.append(metadata | results)
        if index == 0:
            terms.write_parquet(context.output_directory / "terms.parquet")
    write_json(context.output_directory / "trials.json", trials)


@stage(cpu="2", memory="4Gi", long_running=True)
def try_clusterers(
    context: StageContext,
    *,
    trials: Trials,
    embedded: EmbeddedList,
    aligned: Aligned,
    splits: Splits,
    out: Output,
    clusterers: Annotated[Sequence[str], Option("The clusterers to compare.", group=None, choices=WORD_CLUSTERERS)] = (
        "kmeans",
    ),
    topics: TopicCount,
    seed: Seed,
    cache: Cache,
) -> None:
    """Score clusterers of words on all labelled terms, and k-means with 8 to 50 clusters."""
    trial_directories = context.read_artifacts_by_language(trials=trials)
    vectors = context.read_artifacts_by_language(embedded=embedded)
    aligned_directory = context.read_artifact(aligned=aligned)
    splits_directory = context.read_artifact(splits=splits)
    context.parameters |= {"clusterers": clusterers, "topics": topics}
    if context.restore_from_cache(
        ["simplemma", *(library for name in clusterers for library in list_libraries(name, list(vectors)))],
        trials=list(trial_directories.values()),
        vectors=[*vectors.values(), aligned_directory],
        labels=splits_directory,
        clusterers=clusterers,
        topics=topics,
        seed=seed,
    ):
        return
    from aihe.embeddings.spaces import DICTIONARIES_FILE, AlignedSpaces
    from aihe.embeddings.vectors import WordVectors
    from aihe.evaluation.scores import list_gold_terms
    from aihe.study.clusterers import ClusteringExperiments
    from aihe.topics.clustering import DEFAULT_TOPIC_COUNT

    gold, data_set_names = [], []
    for language in vectors:
        metadata, directory = list_data_sets(splits_directory, language)[0]
        gold += load_splits(directory, *SPLIT_NAMES, languages=[language])
        data_set_names.append(metadata["name"])
    general_vectors = {language: WordVectors.load(directory / "general") for language, directory in vectors.items()}
    experiments = ClusteringExperiments(
        list_gold_terms(gold).drop_nulls("category"),
        pl.concat(read_table(directory, "terms") for directory in trial_directories.values()),
        {language: directory / CORPUS_FILE for language, directory in vectors.items()},
        read_json(aligned_directory / DICTIONARIES_FILE),
        AlignedSpaces.load(aligned_directory, general_vectors).embed_terms,
    )
    topic_count = topics or DEFAULT_TOPIC_COUNT
    sweep = {
        "topics": topic_count,
        "clustered": data_set_names,
        "precision": read_json(aligned_directory / "precision.json"),
        "clusterings": experiments.run_trials(clusterers, topic_count, seed),
    }
    write_json(context.output_directory / "sweep.json", sweep)


@stage(artifact_kind="report")
def tabulate(
    context: StageContext, *, trials: Trials, sweep: Annotated[str, InputArtifact("try-clusterers")], out: Output
) -> None:
    """Write the study's tables, with the papers' figures beside the measured ones."""
    from aihe.study.page import write_study

    directories = context.read_artifacts_by_language(trials=trials).values()
    results = {
        "data_sets": [trial for directory in directories for trial in read_json(directory / "trials.json")],
        **read_json(context.read_artifact(sweep=sweep) / "sweep.json"),
        "parameters": dict(sorted(context.parameters.items())),
    }
    write_json(context.output_directory / "study.json", results)
    write_study(results, context.output_directory / "study.html")
