"""The graph that compares the papers' methods."""

from kfp import dsl

from aihe.extractors.registry import TAGGERS
from aihe.stages.options import WORD_CLUSTERERS
from components.embeddings import word_classes
from components.results import export
from components.study import tabulate, try_clusterers, try_extractors
from pipelines.builder import GpuParameters, create_gpu_task, create_task
from pipelines.common import ReportOutputs, add_input_tasks
from pipelines.paper import VectorParameters, add_alignment_task, add_fasttext_task, loop_over_languages


class StudyParameters(GpuParameters, VectorParameters):
    alignment: str
    extractors: list[str] = list(TAGGERS)
    clusterers: list[str] = list(WORD_CLUSTERERS)
    lexicons: list[str]


def study(parameters: StudyParameters) -> ReportOutputs:
    """Compare extractors and clusterers, and write the papers' tables with the measured figures beside theirs."""
    inputs = add_input_tasks(parameters, apart=True)
    seed, cache = parameters.seed, parameters.cache
    with loop_over_languages(parameters, inputs, "decnn", parameters.lexicons) as language:
        embedded = add_fasttext_task(parameters, inputs, language)
        classes = create_task(
            word_classes,
            embedded=embedded,
            lexicons=parameters.lexicons,
            extractors=parameters.extractors,
            seed=seed,
            cache=cache,
        ).output
        trials = create_gpu_task(
            try_extractors,
            parameters,
            embedded=embedded,
            splits=inputs.splits,
            classes=classes,
            extractors=parameters.extractors,
            epochs=parameters.epochs,
            seed=seed,
            cache=cache,
        ).output
    aligned = add_alignment_task(parameters, embedded, parameters.alignment)
    sweep = create_task(
        try_clusterers,
        trials=dsl.Collected(trials),
        embedded=dsl.Collected(embedded),
        aligned=aligned,
        splits=inputs.splits,
        clusterers=parameters.clusterers,
        topics=parameters.topics,
        seed=seed,
        cache=cache,
    ).output
    outputs = create_task(tabulate, trials=dsl.Collected(trials), sweep=sweep).outputs
    create_task(export, result=outputs["result"], out=parameters.out)
    return ReportOutputs(outputs["result"], outputs["page"])
