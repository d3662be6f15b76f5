"""The output of `aihe compare`: text sections for the terminal, and an HTML page."""

import json
import re
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from aihe.evaluation.outcomes import describe_interval
from aihe.report.page import load_template, replace_page
from aihe.storage.locations import Location
from aihe.topics.history import describe_changes

_SIDES = ("before", "after")
# The metrics that are shown as each run reported them, in addition to the paired scores.
_REPORTED_METRIC_PATTERN = re.compile(
    r"term_(precision|recall|f1)|(polarity_accuracy|calibration_error)|(topic|found)_.*"
)


class Section(NamedTuple):
    """A title, lines of text and an optional table."""

    title: str
    lines: list[str]
    header: Sequence[str] = ()
    rows: Sequence[Sequence[str]] = ()


def list_sections(comparison: dict[str, Any]) -> Iterator[Section]:
    """Yield the sections that describe `comparison`, a result of `compare_runs`."""
    rows = _format_changed_values(comparison["parameters"])
    yield Section("Parameters", [] if rows else ["None changed."], ["", *_SIDES], rows)

    rows = [[name, *_format_paired_score(score)] for name, score in comparison["paired"].items()]
    yield Section("Scores", [_describe_test_data(comparison)], ["", *_SIDES, "change", "95% interval", ""], rows)

    metrics = {name: pair for name, pair in comparison["figures"].items() if _REPORTED_METRIC_PATTERN.fullmatch(name)}
    if metrics:
        warning = "On different test data, so a change need not be the model's."
        lines = [] if comparison["same_test_data"] else [warning]
        yield Section("As each run reported", lines, ["", *_SIDES], _format_changed_values(metrics))

    note = "The runs number their topics apart; shared mentions match them."
    lines = [] if comparison["same_topic_ids"] else [note]
    yield Section("Topics", lines + describe_changes(comparison["topics"]))


def write_comparison(comparisons: list[dict[str, Any]], target: Location) -> None:
    """Write `comparisons`, results of `compare_runs`, to the HTML file `target`."""
    with replace_page(target, "aihe compare") as path:
        comparison_sections = [(comparison, list(list_sections(comparison))) for comparison in comparisons]
        load_template("comparison.html").stream(comparisons=comparison_sections).dump(str(path), encoding="utf-8")


def _describe_test_data(comparison: dict[str, Any]) -> str:
    counts = comparison["test_sentences"]
    if comparison["same_test_data"]:
        return f"Both runs were scored on the same {counts['shared']:,} sentences."
    difference = f"The test data differ: {counts['before']:,} and {counts['after']:,} sentences"
    if counts["shared"]:
        return f"{difference}, of which these scores use the {counts['shared']:,} in both."
    return f"{difference}, and none is in both."


def _format_paired_score(score: dict[str, Any]) -> list[str]:
    direction = ""  # The interval is missing or includes 0.
    if (score["low"] or 0) > 0:
        direction = "better"
    elif (score["high"] or 0) < 0:
        direction = "worse"
    percentages = [f"{100 * score[side]:.1f}" for side in _SIDES]
    return [*percentages, f"{100 * score['difference']:+.1f}", describe_interval(score), direction]


def _format_changed_values(changes: dict[str, dict[str, Any]]) -> list[list[str]]:
    return [[name, *(_format_value(values[side]) for side in _SIDES)] for name, values in changes.items()]


def _format_value(value: Any) -> str:
    if isinstance(value, float):
        return f"{value:.3f}"
    if value in (None, "", [], {}):
        return "-"
    return value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)
