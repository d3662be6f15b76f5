"""The artifacts that a run's page in the KFP dashboard shows."""

import shutil
from pathlib import Path

from kfp import dsl

from aihe.evaluation.metrics import flatten_metrics
from aihe.storage.artifacts import MANIFEST_FILE, read_json


def show_scores(scores_directory: str, metrics: dsl.Metrics, confusion: dsl.ClassificationMetrics) -> None:
    """Log the output of `evaluate` to the `metrics` and `confusion` artifacts."""
    scores = read_json(Path(scores_directory, "metrics.json"))
    for name, value in flatten_metrics(scores).items():
        metrics.log_metric(name, value)
    confusion.log_confusion_matrix(scores["confusion"]["labels"], scores["confusion"]["matrix"])


def show_page(result_directory: str, page: dsl.HTML) -> None:
    """Copy the one HTML file in `result_directory` to the `page` artifact."""
    (html_file,) = Path(result_directory).glob("*.html")
    shutil.copy(html_file, page.path)


def show_verdict(verdict_directory: str, changes: dsl.Metrics, summary: dsl.Markdown) -> None:
    """Log the output of `gate` to the `changes` and `summary` artifacts."""
    # The dashboard shows an error for a declared Markdown output that has no file.
    body = "No verdict: `previous` is not set, so there is no model to compare with.\n"
    if verdict := read_json(Path(verdict_directory, "verdict.json")):
        changes.log_metric("passed", int(verdict["passed"]))
        if topics := verdict["topics"]:
            changes.log_metric("mentions_kept", topics["kept"] or 0.0)
            changes.log_metric("topics_new", len(topics["new"]))
            changes.log_metric("topics_vanished", len(topics["vanished"]))
        # An indented block shows topic names, which come from reviews, as plain text.
        messages = read_json(Path(verdict_directory, MANIFEST_FILE))["notes"]
        body = "".join(f"    {' '.join(message.split())}\n" for message in messages)
    Path(summary.path).write_text(f"# Verdict\n\n{body}", encoding="utf-8")
