"""Compiling a graph on a parameter class."""

import pytest
from kfp import dsl

from aihe.kubeflow.images import ImageNaming
from aihe.stages import load_options
from components.inputs import ingest
from components.shards import split
from pipelines.builder import build_pipeline, create_task


class SplitParameters:
    reviews: list[str]
    shards: int = 2


def test_parameters_get_their_help_and_default_from_the_stage_unless_the_class_has_a_default():
    def split_reviews(parameters: SplitParameters) -> list[str]:
        """Divide reviews into shards."""
        ingested = create_task(ingest, reviews=parameters.reviews).output
        return create_task(split, ingested=ingested, shards=parameters.shards).output

    pipeline = build_pipeline(split_reviews, ImageNaming())
    inputs = pipeline.component_spec.inputs
    assert pipeline.name == "aihe-split-reviews"
    assert {name: spec.default for name, spec in inputs.items()} == {"reviews": [], "shards": 2}
    assert inputs["shards"].description == load_options()["shards"].option.help


def test_a_field_that_no_stage_declares_fails_to_compile():
    class MisspelledParameters(SplitParameters):
        sahrds: int = 4

    def graph(parameters: MisspelledParameters) -> dsl.Dataset:
        return create_task(ingest, reviews=parameters.reviews).output

    with pytest.raises(TypeError, match=r"MisspelledParameters\.sahrds is not an option of any stage"):
        build_pipeline(graph, ImageNaming())


def test_a_keyword_that_the_component_lacks_fails_to_compile():
    def graph(parameters: SplitParameters) -> dsl.Dataset:
        return create_task(ingest, reveiws=parameters.reviews).output

    with pytest.raises(TypeError, match="reveiws"):
        build_pipeline(graph, ImageNaming())


def test_a_parameter_that_the_class_lacks_fails_to_compile():
    def graph(parameters: SplitParameters) -> dsl.Dataset:
        return create_task(ingest, cache=parameters.cache).output

    with pytest.raises(AttributeError, match="cache"):
        build_pipeline(graph, ImageNaming())
