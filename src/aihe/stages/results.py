"""The stages that turn a trained extractor and its topics into scores, a model and a report."""

import shutil
from typing import Annotated

import polars as pl

from aihe.extractors.loading import load_extractor
from aihe.extractors.registry import read_libraries
from aihe.progress import log_info
from aihe.records import log_rejects, split_by_language_support
from aihe.stages.artifacts import load_splits, read_table
from aihe.stages.context import StageContext
from aihe.stages.options import (
    Bundled,
    Cache,
    Clusters,
    Corpus,
    Extractor,
    Fetched,
    InputArtifact,
    Option,
    Output,
    Scores,
    Splits,
    Verdict,
)
from aihe.stages.specification import stage
from aihe.storage.artifacts import MANIFEST_FILE, TOPIC_EDITS_FILE, read_json, write_json
from aihe.storage.locations import parse_location
from aihe.storage.results import replace_atomically

# A stage's manifest describes its run, and must not make two equal models differ.
_IGNORE_MANIFEST = shutil.ignore_patterns(MANIFEST_FILE)


@stage(cpu="2", memory="2Gi")
def evaluate(
    context: StageContext, *, splits: Splits, extractor: Extractor, clusters: Clusters, out: Output, cache: Cache
) -> None:
    """Score spans, polarity and topics on the test sentences."""
    splits_directory = context.read_artifact(splits=splits)
    extractor_directory = context.read_artifact(extractor=extractor)
    clusters_directory = context.read_artifact(clusters=clusters)
    if context.restore_from_cache(
        [*read_libraries(extractor_directory), "simplemma"],
        labels=splits_directory,
        extractor=extractor_directory,
        topics=clusters_directory,
    ):
        return
    from aihe.evaluation.scores import score_model
    from aihe.extractors.training_hashes import KnownTargets
    from aihe.topics.assignment import Topics

    topics, mentions = Topics.load(clusters_directory), read_table(clusters_directory, "mentions")
    test = load_splits(splits_directory, "test")
    known_targets = KnownTargets.load(extractor_directory)
    scores, outcomes = score_model(load_extractor(extractor_directory), topics, test, known_targets)
    counts = {"reviews": mentions["review_id"].n_unique(), "opinions": mentions.height, "topics": len(topics.topics)}
    sources = read_json(splits_directory / "sources.json")
    if scores["languages"]:
        sources["scored_on"] += f" (only the {outcomes.height:,} in {', '.join(scores['languages'])} count)"
    write_json(context.output_directory / "metrics.json", sources | scores | {"found": counts})
    outcomes.write_parquet(context.output_directory / "outcomes.parquet")
    by_language = scores["spans"]["languages"].items()
    log_info("Term F1: " + ", ".join(f"{language} {100 * spans['term_f1']:.1f}" for language, spans in by_language))


@stage(artifact_kind="model")
def bundle(context: StageContext, *, extractor: Extractor, clusters: Clusters, scores: Scores, out: Output) -> None:
    """Join the extractor, the topics and their scores into the directory that `aihe.load` opens."""
    model_directory = context.output_directory
    shutil.copytree(context.read_artifact(extractor=extractor), model_directory / "extractor", ignore=_IGNORE_MANIFEST)
    clusters_directory = context.read_artifact(clusters=clusters)
    shutil.copytree(clusters_directory / "topics", model_directory / "topics")
    shutil.copytree(context.read_artifact(scores=scores), model_directory, ignore=_IGNORE_MANIFEST, dirs_exist_ok=True)
    for path in clusters_directory.glob(TOPIC_EDITS_FILE):
        shutil.copy(path, model_directory)


@stage(cpu="1", memory="1Gi")
def report(
    context: StageContext,
    *,
    corpus: Corpus,
    splits: Splits,
    clusters: Clusters,
    scores: Scores,
    out: Output,
    verdict: Verdict = "",
) -> None:
    """Write the tables and the report."""
    from aihe.evaluation.comparison import list_merged_terms
    from aihe.report.analysis import Analysis
    from aihe.report.card import ModelCard
    from aihe.topics.assignment import Topics

    corpus_directory = context.read_artifact(corpus=corpus)
    clusters_directory = context.read_artifact(clusters=clusters)
    scores_directory = context.read_artifact(scores=scores)
    topics, metrics = Topics.load(clusters_directory), read_json(scores_directory / "metrics.json")
    reviews, unsupported = split_by_language_support(read_table(corpus_directory, "reviews"), metrics["languages"])
    log_rejects(unsupported)
    rejects = pl.concat([read_table(corpus_directory, "rejects"), unsupported])
    label_rejects = read_table(context.read_artifact(splits=splits), "rejects")
    card = ModelCard.from_model(topics, metrics, context.parameters)
    analysis = Analysis(reviews, read_table(clusters_directory, "mentions"), rejects, card, label_rejects)
    analysis.write_files(context.output_directory)
    for name in ("metrics.json", "outcomes.parquet"):
        shutil.copy(scores_directory / name, context.output_directory)
    gate_verdict = read_json(context.read_artifact(verdict=verdict) / "verdict.json") if verdict else None
    run_record = {
        "parameters": dict(sorted(context.parameters.items())),
        "lineage": topics.history.lineage,
        "verdict": gate_verdict,
        "merged_terms": list_merged_terms(topics),
    }
    write_json(context.output_directory / "run.json", run_record)


@stage(enabled_by="out")
def export(
    context: StageContext,
    *,
    result: Annotated[str, InputArtifact("report, merge or tabulate", kind="report")],
    out: Annotated[str, Option("The directory or bucket URI for the results.", group=None, location="path")],
    bundled: Bundled = "",
    fetched: Fetched = "",
) -> None:
    """Copy a run's result, with its model if it has one, to a result directory such as `aihe run` writes."""
    result_directory = context.read_artifact(result=result)
    verdict = read_json(result_directory / "run.json")["verdict"] if bundled else None
    if verdict and not verdict["passed"]:
        log_info(f"The model did not pass, so {out} stays as it was.")
        return
    previous_uri = read_json(context.read_artifact(fetched=fetched) / "source.json")["store"] if fetched else ""
    # The page is moved last, so that it never appears before its tables.
    names = sorted(read_json(result_directory / MANIFEST_FILE)["files"], key=lambda name: name.endswith(".html"))
    is_in_place = previous_uri == str(parse_location(out) / "model")
    with replace_atomically(out, ["model", *names] if bundled else names, is_in_place) as staging_directory:
        shutil.copytree(result_directory, staging_directory, ignore=_IGNORE_MANIFEST, dirs_exist_ok=True)
        if bundled:
            shutil.copytree(context.read_artifact(bundled=bundled), staging_directory / "model")
    log_info(f"Wrote {out}")
