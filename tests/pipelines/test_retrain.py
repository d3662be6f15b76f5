"""The `retrain` pipeline, the model store and `aihe compare`, with the tiny encoder."""

import json
import shutil

import polars as pl
import pytest

import aihe
from aihe.data import SAMPLE_FILE
from tests.helpers.files import list_reused_stages, read_json, read_jsonl, write_jsonl
from tests.helpers.in_process import run_command_in_process, run_in_process

TOPIC_NAME = "</script> Our name"
TOPIC_EDITS = f'[names]\n0 = "{TOPIC_NAME}"\n'
SAMPLE_ROWS = read_jsonl(SAMPLE_FILE)


@pytest.fixture(scope="module")
def retrain(training_run, environment, training_options):
    """Run into `output_directory` and return the completed process. With the starter set, training is reused."""

    def run_pipeline(output_directory, *options, expected_status=0):
        result = run_in_process(*options, "--out", output_directory, *training_options, **environment)
        assert result.returncode == expected_status, result.stderr
        return result

    return run_pipeline


@pytest.fixture(scope="module")
def history(retrain, tmp_path_factory):
    """A directory with the results `first` and `second`, and the `store` that has both models.

    The second run had 10% more reviews, and came after the user had renamed a topic.
    """
    root = tmp_path_factory.mktemp("history")
    reviews = write_jsonl(root / "reviews.jsonl", SAMPLE_ROWS[:272])
    options = [reviews, "--previous", root / "store", "--publish"]
    assert "Nothing is published" in retrain(root / "first", *options).stderr
    (root / "store/topics.toml").write_text(TOPIC_EDITS)
    write_jsonl(reviews, SAMPLE_ROWS)
    assert "train-extractor" in list_reused_stages(retrain(root / "second", *options))
    return root


@pytest.fixture
def store(history, tmp_path):
    """A copy of the store of `history`, which the test may modify."""
    return shutil.copytree(history / "store", tmp_path / "store")


@pytest.fixture
def truncated_reviews(tmp_path):
    return write_jsonl(tmp_path / "truncated.jsonl", SAMPLE_ROWS[:12])


def test_topics_keep_their_ids_and_names(history):
    first, second = (pl.read_parquet(history / name / "mentions.parquet") for name in ("first", "second"))
    shared_mentions = first.join(second, on=["review_id", "start", "end"])
    assert (shared_mentions["topic_id"] == shared_mentions["topic_id_right"]).mean() >= 0.9
    assert set(second.filter(topic_id=0)["topic"]) == {TOPIC_NAME}
    first_version = history / "store/versions" / read_json(history / "store/current")["earlier"][0]
    for location in (history / "store", first_version, history / "second/model"):
        assert aihe.load(location).topics.topics[0].name == TOPIC_NAME
    verdict = read_json(history / "second/run.json")["verdict"]
    assert verdict["passed"] and verdict["scores"]["the test labels"]["changes"]["term_f1"]["difference"] == 0


def test_a_model_of_truncated_reviews_is_not_promoted(retrain, store, truncated_reviews, tmp_path):
    original_pointer = read_json(store / "current")
    result = retrain(tmp_path / "output", truncated_reviews, "--previous", store, "--publish")
    assert "Not promoted" in result.stderr and "reviews with an opinion, and the current model" in result.stderr
    assert read_json(store / "current") == original_pointer and len(list(store.glob("versions/*"))) == 2


def test_a_model_of_corrupted_labels_is_not_promoted_although_it_wins_on_their_test_split(
    retrain, store, english_labels, tmp_path
):
    opposite_polarities = {"positive": "negative", "negative": "positive"}
    rows = read_jsonl(english_labels)
    for opinion in (opinion for row in rows for opinion in row["opinions"]):
        opinion["polarity"] = opposite_polarities.get(opinion["polarity"], opinion["polarity"])
    labels = ["--labels", write_jsonl(tmp_path / "labels.jsonl", rows), "--no-starter"]
    assert "Not promoted" in retrain(tmp_path / "output", *labels, "--previous", store, "--publish").stderr
    verdict = read_json(tmp_path / "output/run.json")["verdict"]
    assert verdict["scores"]["the test labels"]["changes"]["term_polarity_f1"]["difference"] > 0
    assert any("own test labels, term_polarity_f1 falls" in reason for reason in verdict["reasons"])


def test_retraining_in_place_keeps_topic_names_and_rejects_a_worse_model(
    retrain, trained_directory, truncated_reviews, tmp_path
):
    directory = shutil.copytree(trained_directory, tmp_path / "output")
    (directory / "model/topics.toml").write_text(TOPIC_EDITS)
    assert "has your topic names" in retrain(directory, expected_status=1).stderr
    retrain(directory, "--previous", directory / "model")
    assert "Our name" in (directory / "summary.csv").read_text()
    result = retrain(directory, truncated_reviews, "--previous", directory / "model", expected_status=1)
    assert "stays as it was" in result.stderr
    assert pl.read_parquet(directory / "reviews.parquet").height == 300
    assert (directory / "model/topics.toml").read_text() == TOPIC_EDITS


def test_a_store_rolls_back_and_forward(run_cli, store, history):
    first_version, second_version = sorted(path.name for path in store.glob("versions/*"))
    assert run_cli("models", "rollback", store) == f"Current: {first_version}\n"
    assert aihe.load(store).metrics == read_json(history / "first/metrics.json")
    states = [line.split("  ")[-1].strip() for line in run_cli("models", "list", store).splitlines()[1:]]
    assert states == ["current", "rolled back"]
    assert "no version before" in run_cli("models", "rollback", store, fails=True)
    assert "no version 'x'" in run_cli("models", "rollback", store, "--to", "x", fails=True)
    run_cli("models", "rollback", store, "--to", second_version)
    assert run_cli("models", "publish", history / "second/model", store) == f"Current: {second_version}\n"


def test_a_store_rejects_a_model_with_other_topic_ids(run_cli, store, trained_directory):
    assert "numbers its topics differently" in run_cli(
        "models", "publish", trained_directory / "model", store, fails=True
    )
    assert "not a model store" in run_cli(
        "models", "publish", trained_directory / "model", trained_directory, fails=True
    )


@pytest.mark.parametrize("run_name", ["first", "second"])
def test_publishing_reports_topic_edits_that_it_does_not_import(history, store, tmp_path, run_name):
    model_directory = shutil.copytree(history / run_name / "model", tmp_path / "model")
    model_edits = "[hide]\ntopics = [1]\n"
    (model_directory / "topics.toml").write_text(model_edits)
    assert "topics.toml differs" in run_command_in_process("models", "publish", model_directory, store).stderr
    assert (store / "topics.toml").read_text() == TOPIC_EDITS
    (store / "topics.toml").unlink()
    assert "differs" not in run_command_in_process("models", "publish", model_directory, store).stderr
    assert (store / "topics.toml").read_text() == model_edits


def test_compare_shows_the_parameters_scores_and_topics_of_runs(run_cli, history, trained_directory, tmp_path):
    runs, page = [history / "first", history / "second", trained_directory], tmp_path / "page.html"
    retrained, unrelated = json.loads(run_cli("compare", *runs, "--json", "--html", page))
    assert set(retrained["parameters"]) == {"reviews", "previous"}
    assert retrained["same_test_data"] and retrained["same_topic_ids"] and not unrelated["same_topic_ids"]
    expected_f1 = read_json(trained_directory / "metrics.json")["spans"]["all"]["term_f1"]
    assert retrained["paired"]["term_f1"]["after"] == pytest.approx(expected_f1)
    assert retrained["topics"]["kept"] >= 0.9 and unrelated["topics"]["kept"] > 0.6
    assert page.read_text().count("<svg") >= 2
    assert json.loads(run_cli("compare", trained_directory, trained_directory, "--json"))[0]["topics"]["kept"] == 1
    assert "the same 739 sentences" in run_cli("compare", *runs)
    page.write_text("user data")
    assert "not a page from" in run_cli("compare", *runs, "--html", page, fails=True)
    assert "not the result of a training run" in run_cli(
        "compare", trained_directory, trained_directory / "model", fails=True
    )


@pytest.mark.parametrize(("shared_count", "message"), [(100, "use the 100 in both"), (0, "none is in both")])
def test_compare_reports_different_test_data(run_cli, trained_directory, tmp_path, shared_count, message):
    other_directory = shutil.copytree(trained_directory, tmp_path / "other")
    outcomes = pl.read_parquet(other_directory / "outcomes.parquet")
    changed_labels = pl.when(pl.int_range(pl.len()) < shared_count).then("labels").otherwise(pl.lit("[]"))
    outcomes.with_columns(labels=changed_labels).write_parquet(other_directory / "outcomes.parquet")
    output = run_cli("compare", trained_directory, other_directory, "--html", tmp_path / "page.html")
    assert "The test data differ" in output and message in output


def test_topics_that_the_user_merged_do_not_count_as_drift(run_cli, retrain, history, store, tmp_path):
    (store / "topics.toml").write_text("[merge]\n0 = [1, 2]\n")
    directory = tmp_path / "output"
    retrain(directory, history / "reviews.jsonl", "--previous", store)
    assert not {1, 2} & set(pl.read_parquet(directory / "mentions.parquet")["topic_id"])
    (comparison,) = json.loads(run_cli("compare", history / "second", directory, "--json"))
    assert comparison["topics"]["kept"] == read_json(directory / "run.json")["verdict"]["topics"]["kept"]
    assert not {1, 2} & {topic["id"] for topic in comparison["topics"]["vanished"]}
