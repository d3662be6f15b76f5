"""The parameters and the first and last tasks that the training graphs share."""

from typing import Any, NamedTuple

from kfp import dsl

from components.inputs import crawl, ingest, prepare_labels, preprocess
from components.mentions import cluster, extract
from components.promotion import fetch_model, gate, publish
from components.results import bundle, evaluate, export, report
from pipelines.builder import create_task


class ReviewParameters:
    reviews: list[str]
    columns: dict
    languages: list[str]
    out: str = ""


class TrainingParameters(ReviewParameters):
    crawl: list[str]
    crawl_folder: str
    crawl_options: dict
    labels: list[str]
    test: list[str]
    starter: bool
    topics: int
    seed: int
    epochs: int
    cache: str


class PromotionParameters:
    previous: str
    publish: bool = True
    tolerance: float


class InputTasks(NamedTuple):
    fetch_model: Any  # None in a graph that has no `previous`.
    prepare_labels: Any
    preprocess: Any

    @property
    def splits(self) -> Any:
        return self.prepare_labels.output

    @property
    def corpus(self) -> Any:
        return self.preprocess.output


class ReportOutputs(NamedTuple):
    result: dsl.Dataset
    page: dsl.HTML


class TrainingOutputs(NamedTuple):
    model: dsl.Model
    result: dsl.Dataset
    page: dsl.HTML
    metrics: dsl.Metrics
    confusion: dsl.ClassificationMetrics


def add_input_tasks(parameters: TrainingParameters, apart: bool = False) -> InputTasks:
    """Read the previous model, the labels and the reviews, in that order, so that bad input fails before long work."""
    cache = parameters.cache
    fetch_task = None
    if isinstance(parameters, PromotionParameters):
        fetch_task = create_task(fetch_model, model=parameters.previous, publish=parameters.publish, cache=cache)
    labels_task = create_task(
        prepare_labels,
        labels=parameters.labels,
        test=parameters.test,
        starter=parameters.starter,
        apart=apart,
        cache=cache,
    )
    if fetch_task:
        labels_task.after(fetch_task)
    crawl_task = create_task(
        crawl, crawl=parameters.crawl, crawl_folder=parameters.crawl_folder, crawl_options=parameters.crawl_options
    ).after(labels_task)
    ingest_task = create_task(
        ingest, reviews=parameters.reviews, crawled=crawl_task.output, columns=parameters.columns, cache=cache
    )
    preprocess_task = create_task(preprocess, ingested=ingest_task.output, languages=parameters.languages, cache=cache)
    return InputTasks(fetch_task, labels_task, preprocess_task)


def add_result_tasks(
    parameters: TrainingParameters, inputs: InputTasks, extractor: Any, **cluster_arguments: Any
) -> TrainingOutputs:
    """Apply `extractor` to the reviews, find topics, score, report and, with `previous`, gate and publish."""
    cache, splits, corpus = parameters.cache, inputs.splits, inputs.corpus
    fetched = inputs.fetch_model.outputs["fetched"] if inputs.fetch_model else None
    mentions = create_task(extract, corpus=corpus, extractor=extractor, cache=cache).output
    clusters = create_task(
        cluster,
        mentions=mentions,
        extractor=extractor,
        fetched=fetched,
        topics=parameters.topics,
        seed=parameters.seed,
        cache=cache,
        **cluster_arguments,
    ).output
    evaluation = create_task(evaluate, splits=splits, extractor=extractor, clusters=clusters, cache=cache).outputs
    scores = evaluation["scores"]
    bundle_task = create_task(bundle, extractor=extractor, clusters=clusters, scores=scores)
    bundled = bundle_task.output

    verdict = None
    if isinstance(parameters, PromotionParameters):
        verdict = create_task(
            gate,
            bundled=bundled,
            fetched=fetched,
            splits=splits,
            tolerance=parameters.tolerance,
            languages=parameters.languages,
        ).outputs["verdict"]
    report_task = create_task(report, corpus=corpus, splits=splits, clusters=clusters, scores=scores, verdict=verdict)
    report_task.after(bundle_task)
    result, page = report_task.outputs["result"], report_task.outputs["page"]
    export_task = create_task(export, result=result, bundled=bundled, fetched=fetched, out=parameters.out)
    if isinstance(parameters, PromotionParameters):
        publish_task = create_task(
            publish, bundled=bundled, verdict=verdict, fetched=fetched, publish=parameters.publish
        )
        publish_task.after(export_task)
    return TrainingOutputs(bundled, result, page, evaluation["metrics"], evaluation["confusion"])
