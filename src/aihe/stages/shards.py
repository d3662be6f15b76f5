"""The stages that apply a trained model to the reviews in parallel shards."""

import re
from collections.abc import Sequence
from typing import Annotated

import polars as pl

from aihe.errors import AiheError
from aihe.progress import log_info
from aihe.records import log_rejects, require_reviews
from aihe.stages.artifacts import read_table
from aihe.stages.context import StageContext
from aihe.stages.options import Fetched, Ingested, InputArtifact, Languages, Option, Output
from aihe.stages.specification import stage
from aihe.storage.artifacts import MANIFEST_FILE, hash_artifact, read_json, write_json

_SHARD_TABLES = ("reviews", "mentions", "rejects")


@stage()
def split(
    context: StageContext,
    *,
    ingested: Ingested,
    shards: Annotated[int, Option("The number of shards to divide the reviews into.", group="analyze", minimum=1)] = 4,
) -> list[str]:
    """List the shards, of which there are no more than there are reviews."""
    shard_count = min(shards, read_table(context.read_artifact(ingested=ingested), "reviews").height)
    log_info(f"Shards: {shard_count}")
    return [f"{number}/{shard_count}" for number in range(1, shard_count + 1)]


@stage(cpu="2", memory="2Gi")
def analyze(
    context: StageContext,
    *,
    ingested: Ingested,
    fetched: Fetched,
    out: Output,
    shard: Annotated[str, Option("The shard's number and the number of shards, as in 2/8.", group=None)] = "1/1",
    languages: Languages,
) -> None:
    """Find the opinions and their topics in one shard of the reviews."""
    from aihe.model import Model

    match = re.fullmatch(r"(\d{1,9})/(\d{1,9})", shard)
    number, shard_count = map(int, match.groups()) if match else (0, 0)
    if not 1 <= number <= shard_count:
        raise AiheError(f"Invalid shard {shard!r}. Pass its number and the number of shards, as in 2/8.")
    ingested_directory = context.read_artifact(ingested=ingested)
    fetched_directory = context.read_artifact(fetched=fetched)
    all_reviews = read_table(ingested_directory, "reviews")
    start, end = ((index * all_reviews.height) // shard_count for index in (number - 1, number))
    reviews, mentions, rejects = Model.load(fetched_directory / "model").apply(all_reviews[start:end], languages)
    for name, table in zip(_SHARD_TABLES, (reviews, mentions, rejects), strict=True):
        table.write_parquet(context.output_directory / f"{name}.parquet")
    identity = [number, shard_count, hash_artifact(ingested_directory), hash_artifact(fetched_directory)]
    write_json(context.output_directory / "shard.json", identity)
    log_info(f"Shard {shard}: {mentions.height:,} opinions in {reviews.height:,} reviews")


@stage(cpu="1", memory="1Gi", artifact_kind="report")
def merge(
    context: StageContext,
    *,
    parts: Annotated[Sequence[str], InputArtifact("analyze")],
    ingested: Ingested,
    fetched: Fetched,
    out: Output,
) -> None:
    """Join the shards into the tables and the report that one process would have written."""
    from aihe.report.analysis import Analysis
    from aihe.report.card import ModelCard
    from aihe.topics.assignment import Topics

    ingested_directory = context.read_artifact(ingested=ingested)
    fetched_directory = context.read_artifact(fetched=fetched)
    directories = [context.read_artifact(parts=uri) for uri in parts]
    shards = sorted((read_json(directory / "shard.json"), directory) for directory in directories)
    input_hashes = [hash_artifact(ingested_directory), hash_artifact(fetched_directory)]
    expected_identities = [[number, len(shards), *input_hashes] for number in range(1, len(shards) + 1)]
    if not shards or [identity for identity, _ in shards] != expected_identities:
        raise AiheError("--parts must hold all the shards of these reviews and this model, each once.")
    reviews, mentions, shard_rejects = (
        pl.concat([read_table(directory, name) for _, directory in shards]) for name in _SHARD_TABLES
    )
    require_reviews(reviews, shard_rejects)
    log_rejects(shard_rejects)
    rejects = pl.concat([read_table(ingested_directory, "rejects"), shard_rejects])
    model_directory = fetched_directory / "model"
    metrics = read_json(model_directory / "metrics.json")
    parameters = read_json(model_directory / MANIFEST_FILE)["parameters"]
    card = ModelCard.from_model(Topics.load(model_directory), metrics, parameters)
    Analysis(reviews, mentions, rejects, card).write_files(context.output_directory)
    log_info(f"{mentions.height:,} opinions in {reviews.height:,} reviews")
