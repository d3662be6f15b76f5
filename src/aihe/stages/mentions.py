"""The stages that find the opinions in the reviews and group their terms into topics."""

import shutil
from dataclasses import replace
from typing import Annotated

from aihe.errors import AiheError
from aihe.extractors.loading import load_extractor
from aihe.extractors.registry import list_libraries, read_libraries
from aihe.progress import log_info
from aihe.records import MENTION_SCHEMA
from aihe.stages.artifacts import CORPUS_FILE, list_text_tables, load_splits, read_table
from aihe.stages.context import StageContext
from aihe.stages.options import (
    CLUSTERERS,
    Aligned,
    Cache,
    Corpus,
    EmbeddedList,
    Extractor,
    Fetched,
    InputArtifact,
    Option,
    Output,
    Seed,
    Splits,
    TopicCount,
    validate_clustering_options,
)
from aihe.stages.specification import stage
from aihe.storage.artifacts import TOPIC_EDITS_FILE, read_json


@stage(cpu="2", memory="2Gi", long_running=True)
def extract(context: StageContext, *, corpus: Corpus, extractor: Extractor, out: Output, cache: Cache) -> None:
    """Find the opinions in every sentence."""
    corpus_directory = context.read_artifact(corpus=corpus)
    extractor_directory = context.read_artifact(extractor=extractor)
    libraries = [*read_libraries(extractor_directory), "simplemma"]
    if context.restore_from_cache(libraries, reviews=list_text_tables(corpus_directory), extractor=extractor_directory):
        return
    from aihe.extractors.mentions import extract_mentions

    reviews, sentences = read_table(corpus_directory, "reviews"), read_table(corpus_directory, "sentences")
    mentions = extract_mentions(load_extractor(extractor_directory), reviews, sentences)
    log_info(f"{mentions.height:,} opinions, {mentions['term'].null_count():,} of them with no target word")
    mentions.write_parquet(context.output_directory / "mentions.parquet")


@stage(cpu="2", memory="2Gi", image_variants=("abae",))
def cluster(
    context: StageContext,
    *,
    mentions: Annotated[str, InputArtifact("extract")],
    extractor: Extractor,
    out: Output,
    fetched: Fetched = "",
    topics: TopicCount,
    seed: Seed,
    cache: Cache,
    clusterer: Annotated[
        str,
        Option(
            "What groups the terms: kmeans, affinity or abae on word vectors, or glossary.",
            group=None,
            choices=CLUSTERERS,
        ),
    ] = "glossary",
    fit_on: Annotated[
        str,
        Option(
            "The terms that the clusters are fitted on: the most frequent extracted ones, or the labelled ones.",
            group="paper and study",
            choices=("extracted", "labelled"),
        ),
    ] = "extracted",
    merge: Annotated[
        bool,
        Option(
            "Cluster each language alone and merge by dictionary, in place of clustering the aligned vectors together.",
            group="paper and study",
        ),
    ] = False,
    splits: Splits = "",
    aligned: Aligned = "",
    embedded: EmbeddedList = (),
) -> None:
    """Group the terms into named topics, which keep the ids of a fetched model, and assign each mention its topic."""
    options = {"topics": topics, "clusterer": clusterer, "fit_on": fit_on, "merge": merge}
    validate_clustering_options(options)
    if clusterer != "glossary" and not (splits and aligned and embedded):
        raise AiheError(f"The {clusterer} clusterer needs --splits, --aligned and --embedded.")
    mentions_directory = context.read_artifact(mentions=mentions)
    extractor_directory = context.read_artifact(extractor=extractor)
    previous_directory = next(context.read_artifact(fetched=fetched).glob("model"), None) if fetched else None
    edits_file = next(previous_directory.glob(TOPIC_EDITS_FILE), None) if previous_directory else None
    vectors = context.read_artifacts_by_language(embedded=embedded)
    splits_directory = context.read_artifact(splits=splits) if vectors else None
    aligned_directory = context.read_artifact(aligned=aligned) if vectors else None
    context.parameters |= options
    if context.restore_from_cache(
        [*read_libraries(extractor_directory), *list_libraries(clusterer, list(vectors)), "simplemma"],
        mentions=mentions_directory,
        extractor=extractor_directory,
        previous=[previous_directory, edits_file],
        labels=splits_directory,
        vectors=[aligned_directory, *vectors.values()],
        seed=seed,
        **options,
    ):
        return
    from aihe.embeddings.spaces import DICTIONARIES_FILE
    from aihe.evaluation.scores import list_gold_terms
    from aihe.topics.assignment import Topics
    from aihe.topics.clusterers import create_word_clusterer
    from aihe.topics.clustering import DEFAULT_CLUSTERER, Clusterer, count_distinct_terms, fit_topics

    mention_table = read_table(mentions_directory, "mentions")
    embed_terms = load_extractor(extractor_directory).embed_terms
    term_clusterer: Clusterer = DEFAULT_CLUSTERER
    if clusterer != "glossary" and splits_directory and aligned_directory:
        gold = load_splits(splits_directory, "train", "validation", languages=list(vectors))
        corpora = {language: directory / CORPUS_FILE for language, directory in vectors.items()}
        term_clusterer = replace(
            create_word_clusterer(clusterer, corpora, embed_terms),
            labelled_terms=count_distinct_terms(list_gold_terms(gold)) if fit_on == "labelled" else None,
            dictionaries=read_json(aligned_directory / DICTIONARIES_FILE) if merge else None,
        )
    previous_topics = Topics.load(previous_directory) if previous_directory else None
    fitted = fit_topics(mention_table, embed_terms, topics, seed, previous_topics, term_clusterer)
    requested_count = fitted.history.asked
    shortfall = f" (too few for {requested_count} topics)" if len(fitted.topics) < requested_count else ""
    log_info(f"{len(fitted.topics)} topics from {fitted.terms.height:,} distinct terms{shortfall}")
    fitted.save(context.output_directory)
    if edits_file:
        shutil.copy(edits_file, context.output_directory)
    assigned = fitted.assign(mention_table, embed_terms).select(MENTION_SCHEMA.names())
    assigned.write_parquet(context.output_directory / "mentions.parquet")
