"""The commands that score and manage trained models: `aihe evaluate` and `aihe models`."""

import json
from argparse import ArgumentParser, Namespace
from typing import Any

import aihe
from aihe.cli.arguments import add_action
from aihe.cli.console import format_table
from aihe.evaluation.metrics import flatten_metrics
from aihe.storage.locations import Location, parse_location
from aihe.storage.model_store import get_version_location, publish_model, require_published, roll_back
from aihe.storage.transfers import open_scratch_space

_STORE_HELP = "a model store: a directory or bucket URI"
_SCORE_TITLES = {
    "term_precision": "term P",
    "term_recall": "term R",
    "term_f1": "term F1",
    "term_polarity_precision": "+polarity P",
    "term_polarity_recall": "+polarity R",
    "term_polarity_f1": "+polarity F1",
    "polarity_accuracy": "polarity right",
    "aspect_f1": "aspect F1",
    "targetless_f1": "targetless F1",
}


def configure_evaluate(parser: ArgumentParser) -> None:
    """Add the arguments and the handler of `aihe evaluate` to `parser`."""
    formats = "label files: SemEval XML, JSON Lines, CoNLL, or a doccano or Label Studio export"
    parser.add_argument("gold", nargs="+", metavar="GOLD", help=formats)
    parser.add_argument("--json", action="store_true", help="print every score as JSON")
    parser.add_argument("--model", required=True, help="the model directory that `aihe run` wrote, or a model store")
    parser.set_defaults(handler=_evaluate_model)


def _evaluate_model(arguments: Namespace) -> str:
    from aihe.evaluation.scores import score_model
    from aihe.labels.splits import read_label_files
    from aihe.records import Reject, create_rejects_table, log_rejects

    rejects: list[Reject] = []
    with open_scratch_space() as scratch:
        gold = read_label_files([scratch.fetch(uri) for uri in arguments.gold], rejects)
    log_rejects(create_rejects_table(rejects))
    model = aihe.load(arguments.model)
    scores, _ = score_model(model.extractor, model.topics, gold, model.known_targets, include_terms=True)
    if arguments.json:
        return json.dumps(scores, indent=2)
    return f"{_format_scores(scores)}\n\n{_format_errors(scores['errors'])}"


def _format_scores(scores: dict[str, Any]) -> str:
    lines = ["  ".join(["language", " terms", *_SCORE_TITLES.values()])]
    for language, spans in [*scores["spans"]["languages"].items(), ("all", scores["spans"]["all"])]:
        cells = [
            ("-" if spans[name] is None else f"{100 * spans[name]:.1f}").rjust(len(title))
            for name, title in _SCORE_TITLES.items()
        ]
        lines.append("  ".join([f"{language:8}", f"{spans['gold_terms']:6}", *cells]))
    topic_scores = {name: value for name, value in scores["topics"].items() if name != "terms" and value is not None}
    if topic_scores:
        text = ", ".join(f"{name.replace('_nmi', ' NMI')} {value:.3f}" for name, value in topic_scores.items())
        lines.append(f"\nTopics on {scores['topics']['terms']:,} distinct terms: {text}")
    return "\n".join(lines)


def _format_errors(errors: dict[str, Any]) -> str:
    from aihe.evaluation.error_analysis import ERROR_CAUSES, ERROR_TYPES

    causes = [cause for cause in ERROR_CAUSES if cause != "rejected_label" or errors["all"]["false_negatives"][cause]]
    header = ["language", "errors", "count", *(cause.replace("_", " ") for cause in causes), "most frequent"]
    rows, baselines = [], []
    for language, analysis in errors["languages"].items():
        for error_type in ERROR_TYPES:
            counts = [str(analysis[error_type][name]) for name in ("count", *causes)]
            terms = ", ".join(f"{term} ({count})" for term, count in analysis[error_type]["most_frequent"].items())
            rows.append([language, error_type.replace("_", " "), *counts, terms])
        if analysis["baseline"]:
            baselines.append(f"{language} {100 * analysis['baseline']['f1']:.1f}")
    table = format_table(header, rows)
    if not baselines:
        return table
    return f"{table}\n\nTerm F1 from only remembering the training targets: {', '.join(baselines)}"


def configure_models(parser: ArgumentParser) -> None:
    """Add the arguments and the handler of `aihe models` to `parser`."""
    actions = parser.add_subparsers(required=True, metavar="ACTION")
    list_parser = add_action(actions, "list", "show the versions", _list_versions)
    publish = add_action(actions, "publish", "make a model current, bypassing the gate", _publish_model)
    publish.add_argument("model", metavar="MODEL", help="a model directory")
    rollback = add_action(actions, "rollback", "make the version before the current one current again", _roll_back)
    rollback.add_argument("--to", default="", metavar="VERSION", help="this version instead")
    for action in (list_parser, publish, rollback):
        action.add_argument("store", metavar="STORE", help=_STORE_HELP)


def _list_versions(arguments: Namespace) -> str:
    store = parse_location(arguments.store)
    pointer = require_published(store)
    states = dict.fromkeys(pointer.earlier, "") | dict.fromkeys(pointer.withdrawn, "rolled back")
    states[pointer.version] = "current"
    rows = [[version, *_summarize_version(store, version), state] for version, state in states.items()]
    return format_table(["version", "term F1", "reviews", "topics", "state"], sorted(rows))


def _summarize_version(store: Location, version: str) -> list[str]:
    scores = (get_version_location(store, version) / "metrics.json").read_json()
    if not scores:
        return ["deleted", "", ""]
    metrics = flatten_metrics(scores)
    return [f"{100 * metrics['term_f1']:.1f}", f"{metrics['found_reviews']:,}", str(metrics["found_topics"])]


def _publish_model(arguments: Namespace) -> str:
    store = parse_location(arguments.store)
    with open_scratch_space() as scratch:
        return f"Current: {publish_model(scratch.fetch_artifact(arguments.model, 'model'), store)}"


def _roll_back(arguments: Namespace) -> str:
    return f"Current: {roll_back(parse_location(arguments.store), arguments.to)}"
