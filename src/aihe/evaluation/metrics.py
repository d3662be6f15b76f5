"""Flattening of metrics.json into scalar metrics."""

from typing import Any


def flatten_metrics(scores: dict[str, Any]) -> dict[str, float]:
    """Return the non-null scalars of `scores`, the content of metrics.json.

    Runs are compared by these names, so renaming one breaks every comparison with an earlier run.
    """
    span_scores = scores["spans"]
    metrics = {**span_scores["all"], "calibration_error": scores["calibration_error"]}
    metrics |= {f"{name}_mean": value for name, value in span_scores["mean"].items()}
    metrics |= {f"topic_{name}": value for name, value in scores["topics"].items()}
    metrics |= {f"found_{name}": value for name, value in scores["found"].items()}
    for language, language_scores in span_scores["languages"].items():
        for name, value in language_scores.items():
            if name not in ("sentences", "gold_terms"):
                metrics[f"{name}_{language}"] = value
    return {name: value for name, value in metrics.items() if value is not None}
