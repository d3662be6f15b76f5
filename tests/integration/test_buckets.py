"""Commands and storage functions on MinIO, S3 and GCS."""

import itertools
import time
from contextlib import contextmanager

import pytest

import aihe
from aihe.data import SAMPLE_FILE
from aihe.errors import AiheError
from aihe.storage import gcs
from aihe.storage.cache import StageCache
from aihe.storage.locations import Location, parse_location
from aihe.storage.results import replace_atomically
from aihe.storage.transfers import open_scratch_space, upload_artifact
from tests.helpers.cache_entries import store_entry
from tests.helpers.files import FORMAT_1_MODEL, assert_same_analysis, list_reused_stages
from tests.helpers.services import find_free_port
from tests.helpers.site import Site, render_json_ld, render_listing


@contextmanager
def interrupt_calls(method_name, successful_count):
    """Make a method of `Location` raise `KeyboardInterrupt` after `successful_count` calls."""
    original_method, call_indices = getattr(Location, method_name), itertools.count()

    def call_or_interrupt(*arguments):
        if next(call_indices) >= successful_count:
            raise KeyboardInterrupt
        original_method(*arguments)

    with pytest.MonkeyPatch.context() as monkeypatch:
        monkeypatch.setattr(Location, method_name, call_or_interrupt)
        yield


def write_result(bucket, text):
    """Replace the result in `bucket` with the files `a` and `b`, each of which holds `text` as JSON."""
    with replace_atomically(bucket, ["a", "b"]) as staging_directory:
        for name in ("a", "b"):
            (staging_directory / name).write_text(f'"{text}"')


def test_reviews_labels_models_and_results_can_be_in_a_bucket(run_cli, bucket, trained_directory, english_labels):
    (bucket / "input/sample.jsonl").upload(SAMPLE_FILE)
    (bucket / "gold.jsonl").upload(english_labels)
    run_cli("models", "publish", trained_directory / "model", bucket / "models")
    for reviews in (bucket / "input", bucket / "input/sample.jsonl"):
        output = run_cli("analyze", reviews, "--model", bucket / "models", "--out", bucket / "result")
        assert output == f"Report: {bucket}/result/report.html\n"
    with open_scratch_space() as scratch:
        assert_same_analysis(trained_directory, scratch.fetch(bucket / "result"))
    assert not [name for name in (bucket / "result").list_files() if name.startswith(".")]
    run_cli("report", bucket / "result", "--restaurant", "invented-01", "--out", bucket / "restaurant.html")
    assert (bucket / "restaurant.html").is_file()
    assert "term F1" in run_cli("evaluate", bucket / "gold.jsonl", "--model", bucket / "models")


def test_a_multipart_upload_preserves_the_content(bucket, tmp_path):
    content = bytes(range(256)) * 140_000
    (tmp_path / "large").write_bytes(content)
    (bucket / "large").upload(tmp_path / "large")
    (bucket / "large").download(tmp_path / "downloaded")
    assert (tmp_path / "downloaded").read_bytes() == content


@pytest.mark.parametrize("bucket", ["minio"], indirect=True)
def test_a_repeated_run_reads_new_reviews_and_reuses_the_training(
    run_subprocess, run_cli, storage_variables, bucket, encoder, tmp_path
):
    for path in encoder.iterdir():
        (bucket / "encoder" / path.name).upload(path)
    options = [bucket / "reviews.jsonl", "--encoder", bucket / "encoder", "--epochs", 2, "--cache", bucket / "cache"]
    options += ["--previous", bucket / "models", "--publish"]
    for review_count in (270, 300):
        (tmp_path / "reviews").write_bytes(b"\n".join(SAMPLE_FILE.read_bytes().splitlines()[:review_count]))
        (bucket / "reviews.jsonl").upload(tmp_path / "reviews")
        result = run_subprocess("run", *options, "--out", bucket / str(review_count), **storage_variables)
        assert result.returncode == 0 and f"{review_count} reviews" in result.stderr, result.stderr
    assert list_reused_stages(result) == {"prepare-labels", "train-extractor"}
    assert len(run_cli("models", "list", bucket / "models").splitlines()) == 3
    assert "stay in their topic" in run_cli("compare", bucket / "270", bucket / "300")
    assert aihe.load(str(bucket / "300/model")).metrics == aihe.load(str(bucket / "models")).metrics


def test_a_cache_in_a_bucket_evicts_the_least_recently_used_entry(bucket, monkeypatch, tmp_path):
    monkeypatch.setenv("AIHE_CACHE_MAX_GB", "0.00025")
    cache = StageCache(bucket)
    keys = [store_entry(cache, tmp_path, seed=seed) for seed in range(2)]
    time.sleep(1.1)  # Listings may have a resolution of one second.
    assert cache.restore(keys[0], "align", tmp_path / "restored")
    keys.append(store_entry(cache, tmp_path, seed=2))
    assert {name.partition("/")[0] for name in bucket.list_files()} == {keys[0].entry_name, keys[2].entry_name}


def test_the_log_does_not_contain_the_secret_key(run_subprocess, storage_variables, tmp_path):
    result = run_subprocess("run", "minio://missing/reviews.csv", "--out", tmp_path, **storage_variables)
    assert "Stage ingest failed: minio://missing: there is no such bucket" in result.stderr
    assert storage_variables["MINIO_SECRET_KEY"] not in (tmp_path / "aihe.log").read_text()


def test_an_interrupted_upload_never_becomes_the_current_model(run_cli, bucket, trained_directory):
    model_directory = trained_directory / "model"
    upload_count = len(list(model_directory.rglob("*.*"))) + 1
    for successful_count in (1, 5, upload_count - 1, upload_count):
        with interrupt_calls("upload", successful_count):
            run_cli("models", "publish", model_directory, bucket, fails=130)
        assert "Nothing is published" in run_cli("models", "list", bucket, fails=True)
    run_cli("models", "publish", model_directory, bucket)
    assert len(run_cli("models", "list", bucket).splitlines()) == 2
    with interrupt_calls("upload", 3), pytest.raises(KeyboardInterrupt):
        upload_artifact(model_directory, bucket / "copy")
    with pytest.raises(AiheError, match=r"://aihe/.*copy is unfinished"):
        aihe.load(str(bucket / "copy"))


def test_a_result_is_replaced_only_by_a_complete_one(bucket):
    (bucket / "notes").write_json("user data")
    write_result(bucket, "old")
    with interrupt_calls("upload", 2), pytest.raises(KeyboardInterrupt):
        write_result(bucket, "interrupted")
    assert [(bucket / name).read_json() for name in ("a", "b")] == ["old", "old"]
    with interrupt_calls("copy_to", 1), pytest.raises(KeyboardInterrupt):
        write_result(bucket, "interrupted")
    assert not (bucket / "manifest.json").read_json()["complete"]
    write_result(bucket, "new")
    contents = {name: (bucket / name).read_json() for name in bucket.list_files() if name != "manifest.json"}
    assert contents == {"a": "new", "b": "new", "notes": "user data"}
    (bucket / "a").write_json("edited")
    with pytest.raises(AiheError, match=r"://aihe/.*/a has been changed"):
        write_result(bucket, "newer")


def test_the_slower_of_two_concurrent_writers_fails(bucket):
    with pytest.raises(AiheError, match="changed during this run"), replace_atomically(bucket, ["a"]) as directory:
        (directory / "a").write_text("slow")
        write_result(bucket, "fast")
    assert (bucket / "a").read_json() == "fast"


@pytest.mark.parametrize("bucket", ["minio"], indirect=True)
def test_a_crawl_in_a_bucket_is_incremental(run_subprocess, storage_variables, bucket, tmp_path):
    profile = bucket / "site.toml"
    with Site({"/": render_listing(["/a"])}) as site:
        profile.upload(parse_location(site.write_profile(tmp_path)).path)
        for text in ("Good soup.", "Slow service."):
            site.pages["/a"] = render_json_ld("Restaurant A", [text])
            result = run_subprocess("crawl", profile, "--out", bucket / "crawl", "--delay", 0, **storage_variables)
    assert "2 reviews, 1 of them new" in result.stderr and result.stdout == f"Reviews: {bucket}/crawl/reviews.jsonl\n"


def test_an_error_names_the_uri_of_a_missing_or_invalid_input(run_cli, bucket, tmp_path):
    def get_error(reviews, model=FORMAT_1_MODEL):
        return run_cli("analyze", reviews, "--model", model, "--out", tmp_path, fails=True)

    assert f"{bucket}/typo.csv does not exist" in get_error(bucket / "typo.csv")
    assert f"{bucket}/typo does not exist" in get_error(SAMPLE_FILE, bucket / "typo")
    assert f"{bucket.scheme}://missing: there is no such bucket" in get_error(f"{bucket.scheme}://missing/a.csv")
    (bucket / "invalid.csv").write_json(1)
    assert f"{bucket}/invalid.csv" in get_error(bucket / "invalid.csv")


@pytest.mark.parametrize(
    ("scheme", "overrides", "message"),
    [
        ("minio", {"MINIO_SECRET_KEY": "WRONG-SECRET"}, "refused the key.*MINIO_SECRET_KEY"),
        ("s3", {"AWS_ACCESS_KEY_ID": "nobody"}, "refused the key.*AWS_ACCESS_KEY_ID"),
        ("minio", {"MINIO_ACCESS_KEY": "", "AWS_ACCESS_KEY_ID": ""}, "no credentials"),
        ("minio", {"MINIO_ENDPOINT": "", "AWS_ENDPOINT_URL": ""}, "set MINIO_ENDPOINT"),
        ("minio", {"MINIO_ENDPOINT": "http://aihe:WRONG-SECRET@127.0.0.1"}, "set MINIO_ENDPOINT"),
        ("minio", {"MINIO_ENDPOINT": "CLOSED_PORT"}, "no S3 service answers"),
        ("gs", {"STORAGE_EMULATOR_HOST": "CLOSED_PORT"}, "does not answer"),
    ],
)
def test_a_connection_error_names_its_cause(storage_environment, monkeypatch, scheme, overrides, message):
    monkeypatch.setattr(gcs, "_LOOKUP_RETRY", gcs._LOOKUP_RETRY.with_timeout(1))
    for name, value in overrides.items():
        monkeypatch.setenv(name, value.replace("CLOSED_PORT", f"http://127.0.0.1:{find_free_port()}"))
    with pytest.raises(AiheError, match=message) as error:
        aihe.load(f"{scheme}://aihe/models")
    assert "WRONG-SECRET" not in str(error.value)


def test_a_gcs_permission_error_names_the_required_role(storage_environment, monkeypatch):
    with Site() as site:
        site.get_response = lambda path: (
            403,
            {"Content-Type": "application/json"},
            b'{"error": {"message": "denied"}}',
        )
        monkeypatch.setenv("STORAGE_EMULATOR_HOST", site.url)
        with pytest.raises(AiheError, match=r"storage\.objectUser"):
            aihe.load("gs://aihe/models")
