"""The transformer extractors' graphs. `retrain` is `train` with a previous model; the others may take one."""

from typing import Any

from aihe.extractors.transformer.config import LARGE_ENCODER, SMALL_ENCODER
from aihe.stages.options import REQUIRED
from components.transformer import teach, train_extractor
from pipelines.builder import GpuParameters, create_gpu_task, create_task
from pipelines.common import (
    InputTasks,
    PromotionParameters,
    TrainingOutputs,
    TrainingParameters,
    add_input_tasks,
    add_result_tasks,
)

_LARGE_ENCODER_MEMORY = "12Gi"


class TransformerParameters(GpuParameters, TrainingParameters):
    encoder: str = SMALL_ENCODER


class RetrainParameters(PromotionParameters, TransformerParameters):
    previous: str = REQUIRED


class AccurateParameters(PromotionParameters, TransformerParameters):
    encoder: str = LARGE_ENCODER
    term_encoder: str = SMALL_ENCODER


class DistilledParameters(PromotionParameters, TransformerParameters):
    teacher: str = LARGE_ENCODER
    teacher_epochs: int
    sentences: int


def train(parameters: TransformerParameters) -> TrainingOutputs:
    """Train one multilingual extractor, find topics in the reviews and report on them."""
    inputs = add_input_tasks(parameters)
    task = _add_training_task(parameters, inputs, encoder=parameters.encoder, epochs=parameters.epochs)
    return add_result_tasks(parameters, inputs, task.output)


def retrain(parameters: RetrainParameters) -> TrainingOutputs:
    """Train again with stable topic ids, and publish the new model if it is no worse than the current one."""
    return train(parameters)


def train_accurate(parameters: AccurateParameters) -> TrainingOutputs:
    """Train the most accurate extractor, on a large encoder, then find topics in the reviews and report on them."""
    inputs = add_input_tasks(parameters)
    task = _add_accurate_task(parameters, inputs, parameters.encoder, parameters.term_encoder, parameters.epochs)
    return add_result_tasks(parameters, inputs, task.output)


def train_distilled(parameters: DistilledParameters) -> TrainingOutputs:
    """Train a large teacher, label the reviews with it and train a fast student, then find topics and report."""
    inputs = add_input_tasks(parameters)
    teacher = _add_accurate_task(parameters, inputs, parameters.teacher, parameters.encoder, parameters.teacher_epochs)
    lessons = create_task(
        teach,
        corpus=inputs.corpus,
        splits=inputs.splits,
        extractor=teacher.output,
        sentences=parameters.sentences,
        cache=parameters.cache,
    ).output
    student = _add_training_task(
        parameters,
        inputs,
        transformer="distilled",
        lessons=lessons,
        encoder=parameters.encoder,
        epochs=parameters.epochs,
    )
    return add_result_tasks(parameters, inputs, student.output)


def _add_accurate_task(
    parameters: TransformerParameters, inputs: InputTasks, encoder: str, term_encoder: str, epochs: int
) -> Any:
    task = _add_training_task(
        parameters, inputs, transformer="accurate", encoder=encoder, term_encoder=term_encoder, epochs=epochs
    )
    return task.set_memory_request(_LARGE_ENCODER_MEMORY)


def _add_training_task(parameters: TransformerParameters, inputs: InputTasks, **arguments: Any) -> Any:
    # With no `cache`, fetch-model returns that of the model store.
    cache = inputs.fetch_model.outputs["Output"] if inputs.fetch_model else parameters.cache
    task = create_gpu_task(
        train_extractor, parameters, splits=inputs.splits, seed=parameters.seed, cache=cache, **arguments
    )
    return task.after(inputs.preprocess)
