"""Real servers on the loopback interface, for `make test-integration` and `make test-images`."""

import secrets
import socket
import subprocess
import time
from contextlib import contextmanager, suppress

from minio import Minio

_MAX_POLLS = 600
_POLL_INTERVAL_SECONDS = 0.2


def find_free_port():
    with socket.create_server(("127.0.0.1", 0)) as server:
        return server.getsockname()[1]


@contextmanager
def run_server(command_line, log_path, is_ready, **options):
    """Start `command_line` with the `options` of `Popen`, yield once `is_ready()` is true, and kill it on exit."""
    with (
        log_path.open("w") as log,
        subprocess.Popen(list(map(str, command_line)), stdout=log, stderr=log, **options) as process,
    ):
        try:
            _wait_until_ready(process, log_path, is_ready)
            yield process
        finally:
            process.kill()


def create_port_probe(port):
    """Return an `is_ready` function that succeeds when `port` accepts a connection."""

    def probe_port():
        with socket.create_connection(("127.0.0.1", port), timeout=1):
            return True

    return probe_port


@contextmanager
def run_minio_server(directory, environment):
    """Run MinIO with the buckets `aihe` and `mlpipeline`, and yield the variables with which aihe connects to it."""
    address, secret = f"127.0.0.1:{find_free_port()}", secrets.token_hex(12)
    settings = {"MINIO_ROOT_USER": "aihe", "MINIO_ROOT_PASSWORD": secret, "MINIO_UPDATE": "off", "MINIO_BROWSER": "off"}
    client = Minio(address, "aihe", secret, secure=False)
    command_line = ["minio", "server", directory / "data", "--address", address, "--certs-dir", directory / "certs"]
    with run_server(command_line, directory / "log", lambda: client.list_buckets() == [], env=environment | settings):
        for bucket in ("aihe", "mlpipeline"):
            client.make_bucket(bucket)
        yield {"MINIO_ENDPOINT": f"http://{address}", "MINIO_ACCESS_KEY": "aihe", "MINIO_SECRET_KEY": secret}


def _wait_until_ready(process, log_path, is_ready):
    for _ in range(_MAX_POLLS):
        assert process.poll() is None, log_path.read_text()[-2000:]
        with suppress(Exception):
            if is_ready():
                return
        time.sleep(_POLL_INTERVAL_SECONDS)
    raise TimeoutError(log_path.read_text()[-2000:])
