"""Building the stage images, and running stages and pipelines in them."""

import json
import os
from pathlib import Path

import polars as pl
import pytest
import requests
from minio import Minio

from aihe.data import SAMPLE_FILE
from aihe.kubeflow.images import ImageNaming, list_image_names
from aihe.stages import load_stages
from tests.helpers.files import assert_same_analysis, list_reused_stages, read_json
from tests.helpers.services import create_port_probe, find_free_port, run_minio_server, run_server
from tests.helpers.site import render_json_ld

LOCAL_NAMING = ImageNaming()


@pytest.fixture(scope="session")
def built_images(make):
    make("images")


@pytest.fixture(scope="session")
def minio_variables(tmp_path_factory):
    with run_minio_server(tmp_path_factory.mktemp("minio"), os.environ) as variables:
        yield variables


def test_one_image_is_built_pushed_and_run(make, podman, tmp_path):
    port = find_free_port()
    registry, config_file = f"127.0.0.1:{port}", tmp_path / "registry.yaml"
    config_file.write_text(json.dumps({"version": "0.1", "http": {"addr": registry}, "storage": {"inmemory": {}}}))
    with run_server(["docker-registry", "serve", config_file], tmp_path / "log", create_port_probe(port)):
        make("images", "push", f"REGISTRY={registry}", "TAG=t1", "STAGES=ingest", "PUSH_FLAGS=--tls-verify=false")
        assert requests.get(f"http://{registry}/v2/aihe-ingest/tags/list").json()["tags"] == ["t1"]
    reference = ImageNaming(registry, "t1").format_reference("ingest")
    output_directory = tmp_path / "output"
    output_directory.mkdir()
    output_directory.chmod(0o777)
    volumes = [f"--volume={output_directory}:/output", f"--volume={SAMPLE_FILE}:/reviews.jsonl:ro"]
    stage_command = ["aihe", "stage", "ingest", "--reviews=/reviews.jsonl", "--out=/output"]
    podman("run", "--rm", "--network=none", "--read-only", *volumes, reference, *stage_command)
    assert pl.read_parquet(output_directory / "reviews.parquet").height == 300
    assert (output_directory / "manifest.json").stat().st_uid == 10001
    (image,) = json.loads(podman("inspect", reference).stdout)
    assert image["Architecture"] == "amd64"
    assert {"ORT_DISABLE_TELEMETRY=1", "HF_HUB_DISABLE_TELEMETRY=1"} <= set(image["Config"]["Env"])


def test_a_cuda_image_has_a_cuda_build_and_the_driver_path(make, podman):
    make("images", "STAGES=align-cuda")
    script = "import os, torch; print(bool(torch.version.cuda), os.environ['LD_LIBRARY_PATH'])"
    result = podman(
        "run", "--rm", "--network=none", LOCAL_NAMING.format_reference("align-cuda"), "python", "-c", script
    )
    assert result.stdout == "True /usr/local/nvidia/lib64\n"


@pytest.mark.parametrize("image", list_image_names())
def test_an_image_has_no_large_library_that_its_stage_does_not_need(built_images, podman, image):
    stages = load_stages()
    stage_name = image if image in stages else image.rpartition("-")[0]
    script = f"aihe stage {stage_name} --help >&2 && ls /opt/aihe/lib/*/site-packages"
    result = podman("run", "--rm", "--network=none", LOCAL_NAMING.format_reference(image), "sh", "-c", script)
    packages = set(result.stdout.split())
    assert ("torch" in packages) == (image in stages and stages[image].supports_gpu)
    assert ("scrapy" in packages) == (image == "crawl")
    assert ("tensorflow" in packages) == (image.endswith("-abae") or image.startswith("try-"))
    assert not packages & {"nvidia", "kubernetes", "pandas", "transformers"}


def test_the_pipelines_run_in_containers(
    built_images, engine_variables, minio_variables, run_subprocess, podman, training_options, tmp_path
):
    def run_pipeline(*options, expected_status=0):
        result = run_subprocess("run", "--runner=docker", *options, **engine_variables, **minio_variables)
        assert result.returncode == expected_status, result.stderr
        return result

    run_pipeline("--out", tmp_path / "first", *training_options)
    assert read_json(tmp_path / "first/metrics.json")["spans"]["all"]["term_f1"] > 0.4

    (tmp_path / "page.html").write_text(render_json_ld("Restaurant A", ["The service was great."]))
    options = ["--previous=minio://aihe/models", "--publish", "--crawl", tmp_path / "page.html", *training_options]
    assert "train-extractor" in list_reused_stages(run_pipeline(SAMPLE_FILE, "--out", tmp_path / "second", *options))
    assert pl.read_parquet(tmp_path / "second/reviews.parquet").height == 301

    run_pipeline(SAMPLE_FILE, "--model", tmp_path / "first/model", "--shards=2", "--out", tmp_path / "sharded")
    assert_same_analysis(tmp_path / "first", tmp_path / "sharded")

    invalid_file = tmp_path / "invalid.csv"
    invalid_file.write_text("a,b\n1,2\n")
    result = run_pipeline(invalid_file, "--model=minio://aihe/models", "--out", tmp_path / "failed", expected_status=1)
    assert "Stage ingest failed" in result.stderr and "no text column" in result.stderr
    assert not podman("ps", "--all", "--quiet").stdout


@pytest.mark.parametrize(
    ("flags", "takes_encoder"),
    [
        ("--extractor=perceptron", False),
        ("--extractor=hybrid --clusterer=affinity", True),
        ("--extractor=abae --clusterer=abae", True),
        ("--pipeline=study", False),
    ],
)
def test_the_paper_pipelines_run_in_containers(
    built_images, engine_variables, run_subprocess, short_run_options, encoder, tmp_path, flags, takes_encoder
):
    options = [*short_run_options, *flags.split(), *(["--encoder", encoder] if takes_encoder else [])]
    result = run_subprocess("run", "--runner=docker", *options, "--out", tmp_path, **engine_variables)
    assert result.returncode == 0, result.stderr
    assert Path(result.stdout.removeprefix("Report: ").strip()).stat().st_size


def test_stage_containers_exchange_artifacts_through_minio_with_no_volume(
    built_images, podman, minio_variables, encoder
):
    address = minio_variables["MINIO_ENDPOINT"].removeprefix("http://")
    client = Minio(address, minio_variables["MINIO_ACCESS_KEY"], minio_variables["MINIO_SECRET_KEY"], secure=False)
    for path in [SAMPLE_FILE, *encoder.iterdir()]:
        client.fput_object("aihe", f"stages/inputs/{path.name}", str(path))
    root = "minio://aihe/stages"
    environment_flags = [f"--env={name}={value}" for name, value in minio_variables.items()]
    for stage, input_names, output_name, *options in [
        ("fetch-model", "", "fetched", f"--model={root}/models", "--publish"),
        ("ingest", "", "ingested", f"--reviews={root}/inputs/sample.jsonl"),
        ("prepare-labels", "", "splits"),
        ("preprocess", "ingested", "corpus"),
        ("train-extractor", "splits", "extractor", f"--encoder={root}/inputs", "--epochs=2"),
        ("extract", "corpus extractor", "mentions"),
        ("cluster", "mentions extractor fetched", "clusters"),
        ("evaluate", "splits extractor clusters", "scores"),
        ("bundle", "extractor clusters scores", "bundled"),
        ("gate", "bundled fetched splits", "verdict"),
        ("report", "corpus splits clusters scores verdict", "result"),
        ("export", "result bundled", "exported"),
        ("publish", "bundled verdict fetched", ""),
        ("fetch-model", "", "fetched", f"--model={root}/models"),
        ("gate", "bundled fetched splits", "verdict"),
    ]:
        options += [f"--{name}={root}/{name}" for name in input_names.split()]
        if output_name:
            options.append(f"--out={root}/{output_name}")
        reference = LOCAL_NAMING.format_reference(stage)
        podman("run", "--rm", "--network=host", *environment_flags, reference, "aihe", "stage", stage, *options)
    names = {item.object_name for item in client.list_objects("aihe", "stages/", recursive=True)}
    assert {"stages/exported/report.html", "stages/exported/model/manifest.json", "stages/models/current"} <= names
    assert json.loads(client.get_object("aihe", "stages/verdict/verdict.json").data)["topics"]["kept"] == 1
