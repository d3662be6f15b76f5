"""The stages that fetch the current model, compare a new one with it, and publish the new one if it passes."""

import shutil
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from aihe.errors import AiheError
from aihe.extractors.registry import CONFIG_FILE, TRAINED_ON_FILE
from aihe.progress import log_info
from aihe.stages.artifacts import TEST_FILES_FILE, load_splits, read_table
from aihe.stages.context import StageContext
from aihe.stages.options import Bundled, Cache, Fetched, Languages, Option, Output, Publish, Splits, Verdict
from aihe.stages.specification import stage
from aihe.storage.artifacts import MANIFEST_FILE, TOPIC_EDITS_FILE, hash_artifact, read_json, write_json
from aihe.storage.locations import parse_location
from aihe.storage.model_store import (
    get_version_location,
    hash_extractor,
    publish_model,
    read_pointer,
    require_store,
    resolve_model,
)

if TYPE_CHECKING:
    from aihe.evaluation.gate import EvaluatedModel


@stage()
def fetch_model(
    context: StageContext,
    *,
    model: Annotated[
        str, Option("A model directory, or a model store for its current model.", group="analyze", location="path")
    ],
    out: Output,
    publish: Publish = False,
    cache: Cache,
) -> str:
    """Copy a model, so that all later stages see the same version, and return the cache URI for training."""
    from aihe.topics.edits import read_edits

    source_file = context.output_directory / "source.json"
    if not model:
        log_info("No model was specified.")
        write_json(source_file, {"store": ""})
        return cache
    store = parse_location(model)
    pointer = require_store(store) if publish else read_pointer(store)
    context.parameters["previous"] = ""
    if pointer.version or not publish:
        location, edits_location = resolve_model(store, pointer)
        if not (location / MANIFEST_FILE).is_file():
            raise AiheError(f"{location} holds no model. Check the name; to start a model store there, pass --publish.")
        copy = shutil.copytree(context.scratch.fetch_artifact(location, "model"), context.output_directory / "model")
        if edits_location.is_file():
            edits_file = context.scratch.fetch(edits_location)
            read_edits(edits_file)  # An invalid file fails before the training.
            shutil.copyfile(edits_file, copy / TOPIC_EDITS_FILE)
        context.parameters["previous"] = pointer.version or hash_artifact(copy)[:12]
        log_info(f"Model: {location}")
    else:
        log_info(f"Nothing is published in {store} yet.")
    withdrawn = [hash_extractor(get_version_location(store, version)) for version in pointer.withdrawn]
    write_json(source_file, {"store": str(store), "version": pointer.version, "withdrawn": withdrawn})
    return cache or (str(store / "cache") if publish else "")


@stage(cpu="2", memory="2Gi")
def gate(
    context: StageContext,
    *,
    bundled: Bundled,
    fetched: Fetched,
    splits: Splits,
    out: Output,
    tolerance: Annotated[
        float,
        Option("The points of F1 that a new model may lose and still pass.", group="retraining", metavar="POINTS"),
    ] = 1.0,
    languages: Languages,
) -> None:
    """Score a new model beside the fetched one, and decide whether it may replace it."""
    candidate_directory = context.read_artifact(bundled=bundled)
    fetched_directory = context.read_artifact(fetched=fetched)
    source = read_json(fetched_directory / "source.json")
    if not source["store"]:
        write_json(context.output_directory / "verdict.json", None)
        return
    from aihe.evaluation.gate import describe_verdict, evaluate_candidate
    from aihe.topics.assignment import Topics
    from aihe.topics.history import compare_topics, describe_changes

    splits_directory = context.read_artifact(splits=splits)
    current_directory = fetched_directory / "model"
    current, topic_changes, failures = None, None, []
    if current_directory.exists():
        current = _load_evaluated_model(current_directory)
        current_terms, candidate_terms = (
            Topics.load(path).named_terms for path in (current_directory, candidate_directory)
        )
        topic_changes = compare_topics(current_terms, candidate_terms, same_ids=True)
        failures = list(_check_compatibility(current_directory, candidate_directory, source["withdrawn"], languages))
    verdict = evaluate_candidate(
        _load_evaluated_model(candidate_directory),
        current,
        load_splits(splits_directory, "test"),
        (splits_directory / TEST_FILES_FILE).exists(),
        topic_changes,
        tolerance / 100,
    )
    verdict["reasons"] += failures
    verdict["passed"] = not verdict["reasons"]
    write_json(context.output_directory / "verdict.json", verdict)
    for line in [*(describe_changes(topic_changes) if topic_changes else []), *describe_verdict(verdict)]:
        log_info(line)


def _load_evaluated_model(directory: Path) -> EvaluatedModel:
    from aihe.evaluation.gate import EvaluatedModel
    from aihe.extractors.loading import load_extractor

    return EvaluatedModel(
        load_extractor(directory / "extractor"),
        set(read_json(directory / "extractor" / TRAINED_ON_FILE)),
        read_table(directory, "outcomes"),
        read_json(directory / "metrics.json")["found"],
    )


def _check_compatibility(
    current: Path, candidate: Path, withdrawn_hashes: Sequence[str], requested_languages: Sequence[str]
) -> Iterator[str]:
    """Yield the gate failures that need no scoring, and log a change of method."""
    models = (current, candidate)
    current_method, candidate_method = (read_json(model / "extractor" / CONFIG_FILE)["name"] for model in models)
    if current_method != candidate_method:
        log_info(
            f"The extractor changes from {current_method} to {candidate_method}. "
            f"To keep it, pass --extractor {current_method}."
        )
    current_hash, candidate_hash = (hash_extractor(parse_location(model)) for model in models)
    if candidate_hash != current_hash and candidate_hash in withdrawn_hashes:
        yield "Its extractor is that of a version which was rolled back."
    # A multilingual extractor lists no languages.
    current_languages, candidate_languages = (read_json(model / "metrics.json")["languages"] for model in models)
    if current_languages and candidate_languages and not requested_languages:
        lost_languages = sorted({*current_languages} - {*candidate_languages})
        if lost_languages:
            yield f"It lacks {', '.join(lost_languages)}. If that is intended, name its languages in --languages."


@stage(enabled_by="publish")
def publish(context: StageContext, *, bundled: Bundled, verdict: Verdict, fetched: Fetched, publish: Publish) -> str:
    """Make a model that passed the gate current in the store from which its predecessor was fetched."""
    source = read_json(context.read_artifact(fetched=fetched) / "source.json")
    if not source["store"]:
        return ""
    if not read_json(context.read_artifact(verdict=verdict) / "verdict.json")["passed"]:
        log_info(f"Not promoted: {source['store']} stays as it was.")
        return ""
    version = publish_model(context.read_artifact(bundled=bundled), parse_location(source["store"]), source["version"])
    log_info(f"Current in {source['store']}: {version}")
    return version
