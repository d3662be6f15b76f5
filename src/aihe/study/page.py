"""Render a study as study.html, a self-contained page with the measured scores and the papers' in brackets."""

import tomllib
from collections.abc import Iterator, Sequence
from importlib.resources import files
from pathlib import Path
from typing import Any, NamedTuple

from plotly import colors, graph_objects

from aihe.report.page import load_template

_Record = dict[str, Any]  # A JSON object of study.json.
_Table = list[list[object]]  # The first row is the header.


class PublishedScores(NamedTuple):
    """A paper's term extraction scores, as percentages."""

    precision: float
    recall: float
    f1: float


# Huber & Spiliopoulou (2019), by language and extractor. `decnn` is scored on the test sentences, the others on all
# labelled ones. The English labels are SemEval-2016's; the authors' Finnish labels are not public.
PUBLISHED_TERM_SCORES = {
    "en": {
        "rules": PublishedScores(37.5, 56.3, 45.0),
        "decnn": PublishedScores(66.9, 78.4, 72.2),
        "hybrid": PublishedScores(30.0, 72.5, 42.4),
        "hybrid filter": PublishedScores(37.3, 47.3, 41.7),
        "abae": PublishedScores(41.5, 55.5, 47.3),
    },
    "fi": {
        "rules": PublishedScores(52.0, 55.4, 53.7),
        "decnn": PublishedScores(69.8, 71.9, 70.7),
        "hybrid": PublishedScores(67.8, 47.1, 55.6),
        "abae": PublishedScores(40.9, 74.4, 52.8),
    },
}
PUBLISHED_HOMOGENEITY = {"en": 0.55, "fi": 0.60, "aligned": 0.53, "merged": 0.46}  # The best of their k-means sweep.

_METRICS = ("precision", "recall", "f1")
_FEATURE_TITLES = {"local": "Local", "brown": "+ Brown", "clark": "+ Clark", "word2vec": "+ k-means", "best": "Chosen"}


def write_study(study: _Record, path: Path) -> None:
    """Render `study`, the content of study.json, as an HTML page at `path`."""
    data_sets, clusterings = study["data_sets"], study["clusterings"]
    parameters = [(name, value) for name, value in study["parameters"].items() if value not in ("", [])]
    load_template("study.html").stream(
        extractors={data_set["name"]: _build_extractor_table(data_set) for data_set in data_sets},
        perceptron=_build_perceptron_table(data_sets),
        errors=_build_error_table(data_sets),
        alignment=_build_alignment_table(study["precision"]),
        clusters=_build_cluster_table(clusterings, study["topics"]),
        best=_build_sweep_table(clusterings, study["clustered"]),
        clustered=study["clustered"],
        extracted=[
            f"{entry['extracted_by']} for {entry['language']}" for entry in data_sets if "extracted_by" in entry
        ],
        plot=_plot_sweeps(clusterings),
        parameters=[["Parameter", "Value"], *parameters],
    ).dump(str(path), encoding="utf-8")


def load_published_perceptron_results() -> dict[str, _Record]:
    """Return Agerri & Rigau's (2018) results by data set, such as `2016-en`, in `run_perceptron_study`'s format."""
    return tomllib.loads((files("aihe.data") / "agerri-rigau.toml").read_text(encoding="utf-8"))


def _build_extractor_table(data_set: _Record) -> _Table:
    """Show unsupervised methods' scores on all labelled sentences, as Huber & Spiliopoulou do."""
    paper = PUBLISHED_TERM_SCORES["en"] if data_set["semeval"] == "2016-en" else {}
    rows: _Table = [["Extractor", "Scored on", "Precision", "Recall", "F1", "F1 on the test sentences"]]
    for name, scores in data_set["scores"].items():
        measured = scores.get("all", scores["test"])
        published = paper[name]._asdict() if name in paper else {}
        cells = [_format_cell(measured[metric], published.get(metric)) for metric in _METRICS]
        rows.append([name, "all sentences" if "all" in scores else "test", *cells, f"{scores['test']['f1']:.1f}"])
    return rows


def _build_perceptron_table(data_sets: Sequence[_Record]) -> _Table:
    """Build Agerri & Rigau's Tables 3, 5 and 6."""
    rows: _Table = [["Data set", "Features", "Lexicons", "Precision", "Recall", "F1"]]
    for name, results, paper in _pair_perceptron_results(data_sets):
        systems = [("Remembered targets", results["baseline"] or {}, paper.get("baseline", {}))]
        for features, scores in results["features"].items():
            systems.append((_FEATURE_TITLES[features], scores, paper.get("features", {}).get(features, {})))
        if competitor := paper.get("rival"):
            systems.append((f"Best other entry: {competitor['name']}", {}, competitor))
        for title, measured, published in systems:
            cells = [_format_cell(measured.get(metric), published.get(metric)) for metric in _METRICS]
            rows.append([name, title, ", ".join(measured.get("lexicons", ())), *cells])
    return rows


def _build_error_table(data_sets: Sequence[_Record]) -> _Table:
    """Build Agerri & Rigau's Tables 7 and 8."""
    rows: _Table = [["Data set", "Errors", "Count", "Ambiguous", "Wrong span", "Unseen", "Most frequent"]]
    for name, results, paper in _pair_perceptron_results(data_sets):
        for error_type in ("false_positives", "false_negatives"):
            measured, published = results[error_type], paper.get(error_type, {})
            count = _format_cell(measured["count"], published.get("count"), "d")
            causes = [measured[cause] for cause in ("ambiguous", "wrong_span", "unseen")]
            terms = _format_cell(_format_frequent_errors(measured), _format_frequent_errors(published) or None, "s")
            rows.append([name, error_type.replace("_", " "), count, *causes, terms])
    return rows


def _build_alignment_table(precision_by_language: dict[str, _Record]) -> _Table:
    rows: _Table = [["Language", "Map", "Held-out words", "P@1, nearest", "P@1, CSLS"]]
    for language, methods in precision_by_language.items():
        for method, scores in methods.items():
            cells = [f"{100 * scores[retrieval]:.1f}" for retrieval in ("nearest", "csls")]
            rows.append([language, method, scores["words"], *cells])
    return rows


def _build_cluster_table(clusterings: Sequence[_Record], cluster_count: int) -> _Table:
    rows: _Table = [["Clusterer", "Fitted on", "Languages", "Clusters", "Homogeneity", "Completeness", "Language NMI"]]
    for trial in clusterings:
        if trial["asked"] == cluster_count:
            cells = [_format_cell(trial[name], None, ".3f") for name in ("homogeneity", "completeness", "language_nmi")]
            source = "the corpus" if trial["clusterer"] == "abae" else f"{trial['fit_on']} terms"
            rows.append([trial["clusterer"], source, trial["setup"], trial["clusters"], *cells])
    return rows


def _build_sweep_table(clusterings: Sequence[_Record], data_set_names: Sequence[str]) -> _Table:
    """Quote the paper only for the data that it clustered: SemEval-2016 English, alone and with Finnish."""
    paper = {}
    if "2016-en" in data_set_names:
        has_paper_setups = all(trial["setup"] in PUBLISHED_HOMOGENEITY for trial in clusterings)
        paper = PUBLISHED_HOMOGENEITY if has_paper_setups else {"en": PUBLISHED_HOMOGENEITY["en"]}
    rows: _Table = [["Languages", "Best homogeneity", "At this many clusters"]]
    for setup, trials in _group_sweeps(clusterings).items():
        best = max(trials, key=lambda trial: trial["homogeneity"])
        rows.append([setup, _format_cell(best["homogeneity"], paper.get(setup), ".2f"), best["clusters"]])
    return rows


def _plot_sweeps(clusterings: Sequence[_Record]) -> str:
    """Return an HTML plot of the k-means scores by cluster count, or "" if there are none."""
    if not (sweeps := _group_sweeps(clusterings)):
        return ""
    layout = {"template": "simple_white", "xaxis_title": "Clusters asked for", "margin": {"t": 10}, "height": 420}
    figure = graph_objects.Figure(layout=layout)
    palette = colors.qualitative.Safe
    for index, (setup, trials) in enumerate(sweeps.items()):
        for metric, dash in (("homogeneity", "solid"), ("completeness", "dot")):
            line = {"color": palette[index % len(palette)], "dash": dash}
            points = {"x": [trial["asked"] for trial in trials], "y": [trial[metric] for trial in trials]}
            figure.add_scatter(**points, name=setup, legendgroup=setup, showlegend=dash == "solid", line=line)
    return figure.to_html(config={"displayModeBar": False}, full_html=False, div_id="sweep")


def _group_sweeps(clusterings: Sequence[_Record]) -> dict[str, list[_Record]]:
    """Group the scored trials of k-means on the labelled terms by setup."""
    sweeps: dict[str, list[_Record]] = {}
    for trial in clusterings:
        if trial["clusterer"] == "kmeans" and trial["fit_on"] == "labelled" and trial["homogeneity"] is not None:
            sweeps.setdefault(trial["setup"], []).append(trial)
    return sweeps


def _pair_perceptron_results(data_sets: Sequence[_Record]) -> Iterator[tuple[str, _Record, _Record]]:
    """Yield each data set's name, its perceptron results, and the published ones (empty if there are none)."""
    published = load_published_perceptron_results()
    for data_set in data_sets:
        if "perceptron" in data_set:
            yield data_set["name"], data_set["perceptron"], published.get(data_set["semeval"], {})


def _format_frequent_errors(errors: _Record) -> str:
    return ", ".join(f"{term} {count}" for term, count in errors.get("most_frequent", {}).items())


def _format_cell(measured: object, published: object, format_spec: str = ".1f") -> str:
    """Return "MEASURED (PUBLISHED)", omitting a value that is None."""
    parts = [] if measured is None else [format(measured, format_spec)]
    if published is not None:
        parts.append(f"({published:{format_spec}})")
    return " ".join(parts)
