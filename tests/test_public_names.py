"""The names that the documentation shows, as literals, so that a rename in the source fails here. Additions pass."""

import dataclasses
import inspect
import re

import openpyxl
import polars as pl
import pytest
from kfp import dsl

import aihe
from aihe.cli.main import main
from aihe.kubeflow.images import list_image_names
from aihe.kubeflow.views import show_scores
from tests.helpers.compiled import load_graph
from tests.helpers.files import FORMAT_1_MODEL, read_json

MENTION_FIELDS = (
    "language sentence_start sentence_end start end term lemma category attribute polarity confidence topic_id topic"
)
COUNT_COLUMNS = "reviews positive negative neutral"
SUMMARY_TABLES = {
    "summary": f"restaurant_id restaurant topic_id topic {COUNT_COLUMNS} score low high others rank ranked standing "
    "fix rating_with rating_without",
    "restaurants": "restaurant_id restaurant reviews rating first_date last_date",
    "topics": f"topic_id topic {COUNT_COLUMNS}",
    "dishes": f"restaurant_id restaurant lemma {COUNT_COLUMNS} verdict dish",
    "periods": f"restaurant_id restaurant topic_id topic period until {COUNT_COLUMNS}",
    "changes": "restaurant_id restaurant topic_id topic change since positive_before positive_after negative_before "
    "negative_after",
}
# By stage: its inputs, and the outputs of its component.
STAGES = {
    "crawl": ("crawl crawl_folder crawl_options", "crawled"),
    "ingest": ("reviews crawled columns cache", "ingested"),
    "prepare-labels": ("labels test starter cache apart", "splits"),
    "preprocess": ("ingested languages cache", "corpus"),
    "train-extractor": ("splits encoder epochs seed gpus cache transformer term_encoder lessons", "extractor"),
    "teach": ("corpus splits extractor sentences cache", "lessons"),
    "choose-languages": ("corpus splits tagger languages vectors dictionaries lexicons", ""),
    "train-fasttext": ("corpus splits language vectors dictionaries encoder seed cache", "embedded"),
    "word-classes": ("embedded lexicons extractors seed cache", "classes"),
    "train-tagger": ("embedded splits tagger classes epochs seed gpus cache", "trained"),
    "align": ("embedded dictionaries alignment gpus cache", "aligned"),
    "assemble": ("trained embedded aligned splits", "extractor"),
    "extract": ("corpus extractor cache", "mentions"),
    "cluster": (
        "mentions extractor fetched topics seed cache clusterer fit_on merge splits aligned embedded",
        "clusters",
    ),
    "evaluate": ("splits extractor clusters cache", "scores metrics confusion"),
    "bundle": ("extractor clusters scores", "bundled"),
    "report": ("corpus splits clusters scores verdict", "result page"),
    "export": ("result out bundled fetched", ""),
    "fetch-model": ("model publish cache", "fetched"),
    "gate": ("bundled fetched splits tolerance languages", "verdict changes summary"),
    "publish": ("bundled verdict fetched publish", ""),
    "split": ("ingested shards", ""),
    "analyze": ("ingested fetched shard languages", "part"),
    "merge": ("parts ingested fetched", "result page"),
    "try-extractors": ("embedded splits extractors classes epochs seed gpus cache", "trials"),
    "try-clusterers": ("trials embedded aligned splits clusterers topics seed cache", "sweep"),
    "tabulate": ("trials sweep", "result page"),
}
REVIEW_PARAMETERS = "reviews columns languages out"
TRAINING_PARAMETERS = (
    f"{REVIEW_PARAMETERS} crawl crawl_folder crawl_options labels test starter topics seed epochs cache"
)
GPU_PARAMETERS = "gpus accelerator node_selector tolerations"
PROMOTION_PARAMETERS = "previous publish tolerance"
MONOLINGUAL_PARAMETERS = (
    f"{TRAINING_PARAMETERS} {PROMOTION_PARAMETERS} vectors dictionaries tagger clusterer fit_on merge"
)
PIPELINES = {
    "train": f"{TRAINING_PARAMETERS} {GPU_PARAMETERS} encoder",
    "retrain": f"{TRAINING_PARAMETERS} {GPU_PARAMETERS} {PROMOTION_PARAMETERS} encoder",
    "train-accurate": f"{TRAINING_PARAMETERS} {GPU_PARAMETERS} {PROMOTION_PARAMETERS} encoder term_encoder",
    "train-distilled": f"{TRAINING_PARAMETERS} {GPU_PARAMETERS} {PROMOTION_PARAMETERS} encoder teacher teacher_epochs "
    "sentences",
    "analyze": f"{REVIEW_PARAMETERS} model shards",
    "paper": f"{MONOLINGUAL_PARAMETERS} {GPU_PARAMETERS} encoder alignment",
    "paper-abae": f"{MONOLINGUAL_PARAMETERS} encoder alignment",
    "paper-perceptron": f"{MONOLINGUAL_PARAMETERS} lexicons",
    "study": f"{TRAINING_PARAMETERS} {GPU_PARAMETERS} vectors dictionaries lexicons alignment extractors clusterers",
}
REVIEW_FLAGS = "out languages text-column restaurant-column date-column rating-column"
PIPELINE_FLAGS = (
    f"{REVIEW_FLAGS} pipeline compiled labels test no-starter extractor topics seed epochs encoder crawl crawl-folder "
    "crawl-option cache term-encoder teacher teacher-epochs sentences vectors dictionary lexicon alignment clusterer "
    "fit-on merge previous publish no-publish tolerance model shards"
)
SERVER_FLAGS = "host namespace experiment pipeline-root"
CLUSTER_FLAGS = f"{PIPELINE_FLAGS} {SERVER_FLAGS} gpus accelerator node-selector toleration service-account name"
COMMANDS = {
    "run": f"{PIPELINE_FLAGS} runner",
    "analyze": f"{REVIEW_FLAGS} model",
    "evaluate": "model json",
    "report": "restaurant out",
    "crawl": "out check delay timeout retries max-depth max-pages max-lost contact",
    "compare": f"json html {SERVER_FLAGS}",
    "submit": f"{CLUSTER_FLAGS} wait",
    "schedule create": f"{CLUSTER_FLAGS} cron",
    "schedule list": SERVER_FLAGS,
    "schedule pause": SERVER_FLAGS,
    "schedule resume": SERVER_FLAGS,
    "schedule delete": SERVER_FLAGS,
    "models list": "help",
    "models publish": "help",
    "models rollback": "to",
    "data fetch": "yes",
    "stage word-classes": "text kind count out",
}


def assert_includes_names(actual, expected):
    """Assert that the iterable `actual` includes all the space-separated names in `expected`."""
    assert not set(expected.split()) - set(actual)


def list_flags(capsys, command):
    with pytest.raises(SystemExit, match="0"):
        main([*command.split(), "--help"])
    return re.findall(r"(?:^  |, )--([\w-]+)", capsys.readouterr().out, re.MULTILINE)


def list_ports(graph, direction):
    """Return the names of the parameters and artifacts of `graph`. `direction` is `input` or `output`."""
    return [name for group in graph["root"].get(f"{direction}Definitions", {}).values() for name in group]


def test_result_file_names(trained_directory):
    assert_includes_names(
        (path.relative_to(trained_directory).as_posix() for path in trained_directory.rglob("*")),
        "report.html summary.csv summary.xlsx model-card.json mentions.parquet reviews.parquet rejects.parquet "
        "manifest.json metrics.json run.json outcomes.parquet aihe.log "
        "model/manifest.json model/topics/topics.json model/topics/terms.parquet",
    )
    assert_includes_names(read_json(trained_directory / "manifest.json"), "format_version complete")
    assert_includes_names(read_json(trained_directory / "run.json"), "parameters merged_terms verdict")


@pytest.mark.parametrize(
    ("table", "columns"),
    [
        ("reviews", "review_id restaurant_id restaurant date rating language text"),
        ("rejects", "source place reason detail"),
        ("mentions", f"review_id restaurant_id restaurant {MENTION_FIELDS}"),
    ],
)
def test_table_column_names(trained_directory, table, columns):
    assert_includes_names(pl.read_parquet(trained_directory / f"{table}.parquet", glob=False).columns, columns)


def test_summary_column_names(trained_directory):
    workbook = openpyxl.load_workbook(trained_directory / "summary.xlsx")
    for name, columns in SUMMARY_TABLES.items():
        assert_includes_names((cell.value for cell in workbook[name][1]), columns)
    assert_includes_names(pl.read_csv(trained_directory / "summary.csv", glob=False).columns, SUMMARY_TABLES["summary"])


def test_python_api_names():
    model = aihe.load(FORMAT_1_MODEL)
    ((mention, *_),) = model.extract(["The pizza was great and the service was slow."])
    assert_includes_names(dataclasses.asdict(mention), MENTION_FIELDS)
    columns = {f"{name}_column": name for name in ("text", "restaurant", "date", "rating")}
    reviews = pl.DataFrame({"text": ["The pizza was great."], "restaurant": "A", "date": "2024-05-01", "rating": 5})
    result = model.analyze(reviews, languages=["en"], **columns)
    assert_includes_names(dir(result), "reviews mentions rejects save")
    for name, expected in SUMMARY_TABLES.items():
        assert_includes_names(getattr(result, name).columns, expected)
    assert issubclass(aihe.AiheError, Exception)


def test_crawl_api_names():
    from aihe.ingest.crawl import crawl

    assert list(inspect.signature(crawl).parameters)[:2] == ["sources", "out"]


def test_metric_names(trained_directory):
    metrics = dsl.Metrics()
    show_scores(str(trained_directory), metrics, dsl.ClassificationMetrics())
    per_language = (
        "term_precision term_recall term_f1 term_polarity_precision term_polarity_recall term_polarity_f1 "
        "term_category_precision term_category_recall term_category_f1 polarity_accuracy aspect_f1 targetless_f1"
    )
    for suffix in ("", "_en", "_fi"):
        assert_includes_names(metrics.metadata, " ".join(name + suffix for name in per_language.split()))
    assert_includes_names(
        metrics.metadata,
        "term_f1_mean term_polarity_f1_mean calibration_error topic_homogeneity topic_completeness topic_language_nmi "
        "topic_polarity_nmi sentences gold_terms topic_terms found_reviews found_opinions found_topics",
    )


@pytest.mark.parametrize("stage", STAGES)
def test_stage_names(capsys, stage):
    inputs, outputs = STAGES[stage]
    graph = load_graph(f"components/{stage}")
    assert_includes_names(list_ports(graph, "input"), inputs)
    assert_includes_names(list_ports(graph, "output"), outputs)
    flags = f"{inputs} out" if outputs else inputs
    assert_includes_names(list_flags(capsys, f"stage {stage}"), flags.replace("_", "-"))
    (executor,) = graph["deploymentSpec"]["executors"].values()
    assert executor["container"]["image"] == f"localhost/aihe-{stage}:{aihe.__version__}"


def test_image_variant_names():
    assert_includes_names(
        list_image_names(cuda=True),
        "train-tagger-abae cluster-abae train-tagger-perceptron align-perceptron "
        "train-extractor-cuda train-tagger-cuda align-cuda try-extractors-cuda",
    )


@pytest.mark.parametrize("pipeline", PIPELINES)
def test_pipeline_parameter_names(pipeline):
    graph = load_graph(pipeline)
    assert graph["pipelineInfo"]["name"] == f"aihe-{pipeline}"
    assert_includes_names(list_ports(graph, "input"), PIPELINES[pipeline])


@pytest.mark.parametrize("command", COMMANDS)
def test_command_flag_names(capsys, command):
    assert_includes_names(list_flags(capsys, command), COMMANDS[command])
