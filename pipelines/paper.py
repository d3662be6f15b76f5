"""The graphs with an extractor for each language. They differ in the libraries that their images hold."""

from typing import Any

from kfp import dsl

from aihe.extractors.transformer.config import SMALL_ENCODER
from components.embeddings import align, train_fasttext, word_classes
from components.monolingual import assemble, choose_languages, train_tagger
from pipelines.builder import GpuParameters, create_gpu_task, create_task
from pipelines.common import (
    InputTasks,
    PromotionParameters,
    TrainingOutputs,
    TrainingParameters,
    add_input_tasks,
    add_result_tasks,
)


class VectorParameters(TrainingParameters):
    vectors: list[str]
    dictionaries: list[str]


class MonolingualParameters(PromotionParameters, VectorParameters):
    tagger: str
    clusterer: str = "kmeans"
    fit_on: str
    merge: bool


class RcslsParameters(MonolingualParameters):
    encoder: str = SMALL_ENCODER
    alignment: str


class PaperParameters(GpuParameters, RcslsParameters):
    pass


class AbaeParameters(RcslsParameters):
    tagger: str = "abae"


class PerceptronParameters(MonolingualParameters):
    tagger: str = "perceptron"
    clusterer: str = "glossary"
    lexicons: list[str]


def paper(parameters: PaperParameters) -> TrainingOutputs:
    """Huber & Spiliopoulou's method: fastText, an extractor for each language, RCSLS, and clusters of words."""
    return _add_rcsls_tasks(parameters)


def paper_abae(parameters: AbaeParameters) -> TrainingOutputs:
    """The paper pipeline with TensorFlow, for ABAE as the extractor and, if selected, as the clusterer."""
    return _add_rcsls_tasks(parameters, image_variant="abae")


def paper_perceptron(parameters: PerceptronParameters) -> TrainingOutputs:
    """The paper pipeline with Agerri & Rigau's perceptron on word classes. It needs no torch and no GPU."""
    inputs = add_input_tasks(parameters)
    with loop_over_languages(parameters, inputs, parameters.tagger, parameters.lexicons) as language:
        embedded = add_fasttext_task(parameters, inputs, language)
        classes = create_task(
            word_classes, embedded=embedded, lexicons=parameters.lexicons, seed=parameters.seed, cache=parameters.cache
        ).output
        trained = _add_tagger_task(parameters, inputs, embedded, "perceptron", classes)
    aligned = add_alignment_task(parameters, embedded, "procrustes", "perceptron")  # RCSLS would need torch.
    return _add_assembly_tasks(parameters, inputs, trained, embedded, aligned)


def loop_over_languages(
    parameters: VectorParameters, inputs: InputTasks, tagger: str, lexicons: list[str] | None = None
) -> Any:
    """Return the loop over the languages that `tagger` can learn."""
    task = create_task(
        choose_languages,
        corpus=inputs.corpus,
        splits=inputs.splits,
        tagger=tagger,
        languages=parameters.languages,
        vectors=parameters.vectors,
        dictionaries=parameters.dictionaries,
        lexicons=lexicons,
    )
    return dsl.ParallelFor(task.output)


def add_fasttext_task(
    parameters: VectorParameters, inputs: InputTasks, language: Any, encoder: str | None = None
) -> Any:
    """Return the vectors of `language`. With an `encoder`, missing general vectors are derived from it."""
    return create_task(
        train_fasttext,
        corpus=inputs.corpus,
        splits=inputs.splits,
        language=language,
        vectors=parameters.vectors,
        dictionaries=parameters.dictionaries,
        encoder=encoder,
        seed=parameters.seed,
        cache=parameters.cache,
    ).output


def add_alignment_task(parameters: VectorParameters, embedded: Any, alignment: str, image_variant: str = "") -> Any:
    """Return the maps of all the languages whose vectors the loop output `embedded` holds."""
    return create_gpu_task(
        align,
        parameters,
        image_variant,
        embedded=dsl.Collected(embedded),
        dictionaries=parameters.dictionaries,
        alignment=alignment,
        cache=parameters.cache,
    ).output


def _add_rcsls_tasks(parameters: RcslsParameters, image_variant: str = "") -> TrainingOutputs:
    inputs = add_input_tasks(parameters)
    with loop_over_languages(parameters, inputs, parameters.tagger) as language:
        embedded = add_fasttext_task(parameters, inputs, language, parameters.encoder)
        trained = _add_tagger_task(parameters, inputs, embedded, image_variant)
    aligned = add_alignment_task(parameters, embedded, parameters.alignment)
    return _add_assembly_tasks(parameters, inputs, trained, embedded, aligned, image_variant)


def _add_tagger_task(
    parameters: MonolingualParameters, inputs: InputTasks, embedded: Any, image_variant: str, classes: Any = None
) -> Any:
    return create_gpu_task(
        train_tagger,
        parameters,
        image_variant,
        embedded=embedded,
        splits=inputs.splits,
        classes=classes,
        tagger=parameters.tagger,
        epochs=parameters.epochs,
        seed=parameters.seed,
        cache=parameters.cache,
    ).output


def _add_assembly_tasks(
    parameters: MonolingualParameters,
    inputs: InputTasks,
    trained: Any,
    embedded: Any,
    aligned: Any,
    cluster_image_variant: str = "",
) -> TrainingOutputs:
    # KFP's compiler modifies a Collected when it uses it, so each task needs its own.
    extractor = create_task(
        assemble,
        trained=dsl.Collected(trained),
        embedded=dsl.Collected(embedded),
        aligned=aligned,
        splits=inputs.splits,
    ).output
    return add_result_tasks(
        parameters,
        inputs,
        extractor,
        image_variant=cluster_image_variant,
        embedded=dsl.Collected(embedded),
        aligned=aligned,
        splits=inputs.splits,
        clusterer=parameters.clusterer,
        fit_on=parameters.fit_on,
        merge=parameters.merge,
    )
