"""The graph that applies a trained model."""

from kfp import dsl

from components import shards
from components.inputs import ingest
from components.promotion import fetch_model
from components.results import export
from pipelines.builder import create_task
from pipelines.common import ReportOutputs, ReviewParameters


class AnalyzeParameters(ReviewParameters):
    model: str
    shards: int


def analyze(parameters: AnalyzeParameters) -> ReportOutputs:
    """Apply a model to reviews, divided among pods."""
    fetch_task = create_task(fetch_model, model=parameters.model)
    fetched = fetch_task.outputs["fetched"]
    ingested = create_task(ingest, reviews=parameters.reviews, columns=parameters.columns).after(fetch_task).output
    with dsl.ParallelFor(create_task(shards.split, ingested=ingested, shards=parameters.shards).output) as shard:
        part = create_task(
            shards.analyze, ingested=ingested, fetched=fetched, shard=shard, languages=parameters.languages
        ).output
    outputs = create_task(shards.merge, parts=dsl.Collected(part), ingested=ingested, fetched=fetched).outputs
    create_task(export, result=outputs["result"], out=parameters.out)
    return ReportOutputs(outputs["result"], outputs["page"])
