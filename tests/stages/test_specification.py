"""The declarations of stages and options, and the validation that they drive."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Annotated

import pytest

from aihe.errors import AiheError
from aihe.progress import set_listener
from aihe.stages import load_stages
from aihe.stages.options import Option, PipelineOptions, read_parameters
from aihe.stages.specification import stage


@pytest.fixture(autouse=True)
def events():
    """With a listener, as on the command line, a stage raises `AiheError` instead of exiting."""
    events = []
    previous_listener = set_listener(events.append)
    yield events
    set_listener(previous_listener)


@stage(enabled_by="enabled")
def echo_options(
    context,
    *,
    method: Annotated[str, Option("One choice.", choices=("a", "b"))] = "a",
    methods: Annotated[Sequence[str], Option("Several choices.", default=(), choices=("a", "b"))],
    count: Annotated[int, Option("The default is below the minimum.", default=0, minimum=2)],
    enabled: Annotated[bool, Option("Whether the stage runs.", default=False)] = True,
):
    return method, methods, count


def test_an_omitted_option_has_its_declared_default(events):
    assert echo_options() == ("a", (), 0)
    assert [(event.kind, event.text) for event in events] == [("start", "echo-options"), ("finish", "echo-options")]


def test_valid_values_reach_the_function():
    assert echo_options(method="b", methods=["b", "a"], count=2) == ("b", ["b", "a"], 2)
    assert echo_options(methods=[], count=0) == ("a", [], 0)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"method": "c"}, "Invalid method 'c'. Choose from a, b."),
        ({"methods": ["a", "c"]}, "Invalid methods 'c'. Choose from a, b."),
        ({"count": 1}, "count is 1. It must be at least 2."),
        ({"count": float("nan")}, "count is nan. It must be at least 2."),
    ],
)
def test_an_invalid_value_is_rejected(options, message):
    with pytest.raises(AiheError, match=message):
        echo_options(**options)


def test_a_misspelled_option_is_rejected():
    with pytest.raises(TypeError, match="cuont"):
        echo_options(cuont=2)


def test_a_disabled_stage_does_not_start(events):
    assert echo_options(enabled=False) is None
    assert not events


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("split --ingested=unused --shards=0", "shards is 0. It must be at least 1."),
        ("train-extractor --splits=unused --out=output --seed=-1", "seed is -1. It must be at least 0."),
        ("train-extractor --splits=unused --out=output --transformer=huge", "Invalid transformer 'huge'"),
        ("align --embedded=unused --out=output --alignment=none", "Invalid alignment 'none'"),
        (
            "try-extractors --embedded=unused --splits=unused --out=output --extractors decnn x",
            "Invalid extractors 'x'",
        ),
    ],
)
def test_options_are_validated_before_any_input_is_read(run_cli, tmp_path, monkeypatch, arguments, message):
    monkeypatch.chdir(tmp_path)
    assert message in run_cli("stage", *arguments.split(), fails=True)
    assert not any(tmp_path.iterdir())


def test_a_parameter_without_a_declaration_is_rejected():
    def undeclared(context, *, seed: int = 0): ...

    with pytest.raises(TypeError, match="undeclared: annotate seed as Annotated"):
        read_parameters(undeclared)


def test_an_option_name_has_one_declaration_and_one_type():
    parameters = [parameter for item in load_stages().values() for parameter in item.parameters.values()]
    declarations_by_name = defaultdict(list)
    for parameter in [*parameters, *read_parameters(PipelineOptions).values()]:
        if isinstance(parameter.declaration, Option):
            declarations_by_name[parameter.name].append((parameter.declaration, parameter.value_type))
    assert len(declarations_by_name["seed"]) > 1
    for name, (first, *others) in declarations_by_name.items():
        assert all(other == first for other in others), f"Declare {name} once, in aihe.stages.options."
