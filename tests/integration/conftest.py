"""Object storage servers: MinIO, which also serves the `s3` scheme, and the GCS emulator."""

import os
import sys
import uuid

import pytest
import requests

from aihe.storage import locations
from tests.helpers.services import create_port_probe, find_free_port, run_minio_server, run_server


@pytest.fixture(scope="session")
def storage_variables(tmp_path_factory):
    """Start the servers, and yield the environment variables with which aihe connects to them."""
    directory, port = tmp_path_factory.mktemp("storage"), find_free_port()
    emulator_url = f"http://127.0.0.1:{port}"
    emulator_command = [sys.executable, "-m", "gcp_storage_emulator", "start"]
    emulator_command += ["--host=127.0.0.1", f"--port={port}", "--in-memory"]
    with (
        run_minio_server(directory, os.environ) as minio_variables,
        run_server(emulator_command, directory / "gcs.log", create_port_probe(port), cwd=directory),
    ):
        requests.post(f"{emulator_url}/storage/v1/b", json={"name": "aihe"}).raise_for_status()
        yield minio_variables | {
            "AWS_ENDPOINT_URL": minio_variables["MINIO_ENDPOINT"],
            "AWS_ACCESS_KEY_ID": minio_variables["MINIO_ACCESS_KEY"],
            "AWS_SECRET_ACCESS_KEY": minio_variables["MINIO_SECRET_KEY"],
            "AWS_SHARED_CREDENTIALS_FILE": str(directory / "missing"),
            "STORAGE_EMULATOR_HOST": emulator_url,
        }


@pytest.fixture
def storage_environment(storage_variables, monkeypatch):
    """Set `storage_variables` in this process."""
    for name, value in storage_variables.items():
        monkeypatch.setenv(name, value)
    monkeypatch.delenv("AWS_ENDPOINT_URL_S3", raising=False)
    locations._create_store.cache_clear()


@pytest.fixture(params=["minio", "s3", "gs"])
def bucket(request, storage_environment):
    """An empty prefix, with a space, a non-ASCII letter and glob characters in its name."""
    return locations.parse_location(f"{request.param}://aihe/{uuid.uuid4().hex}/ä [1]")
