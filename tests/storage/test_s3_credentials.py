"""`s3://` with no keys. The metadata service is a loopback fake, and all other hosts are blocked."""

import json
import os
import socket
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest
import urllib3

from aihe.errors import AiheError
from aihe.storage.s3 import S3Store
from tests.helpers.services import find_free_port


@pytest.fixture(autouse=True)
def connection_timeouts(monkeypatch, tmp_path):
    """Remove all credentials, and record the timeout of each connection."""
    for name in [name for name in os.environ if name.startswith(("AWS_", "MINIO_"))]:
        monkeypatch.delenv(name)
    monkeypatch.setenv("AWS_SHARED_CREDENTIALS_FILE", str(tmp_path / "missing"))
    create_connection, timeouts = urllib3.util.connection.create_connection, []

    def connect_to_loopback(address, timeout, **options):
        if address[0] != "127.0.0.1":
            pytest.fail(f"Blocked a connection to {address}")
        timeouts.append(timeout)
        return create_connection(address, timeout, **options)

    monkeypatch.setattr(urllib3.util.connection, "create_connection", connect_to_loopback)
    return timeouts


@pytest.mark.parametrize("service", ["unresponsive", "absent"])
def test_missing_credentials_are_reported_after_a_short_timeout(monkeypatch, connection_timeouts, service):
    with socket.create_server(("127.0.0.1", 0)) as server:
        port = server.getsockname()[1] if service == "unresponsive" else find_free_port()
        monkeypatch.setenv("AWS_EC2_METADATA_SERVICE_ENDPOINT", f"http://127.0.0.1:{port}")
        with pytest.raises(AiheError, match=r"s3://bucket: no credentials were found\. Set AWS_ACCESS_KEY_ID"):
            S3Store("s3", "bucket")
    assert 0 < sum(connection_timeouts) <= 2


def test_an_instance_role_supplies_credentials(monkeypatch):
    role = {"AccessKeyId": "id", "SecretAccessKey": "secret", "Token": "token", "Expiration": "2100-01-01T00:00:00Z"}
    replies = {
        "/latest/api/token": "session",
        "/latest/meta-data/iam/security-credentials/": "runner",
        "/latest/meta-data/iam/security-credentials/runner": json.dumps(role),
    }

    class MetadataHandler(BaseHTTPRequestHandler):
        def do_GET(self):
            self.send_response(200)
            self.end_headers()
            self.wfile.write(replies.pop(self.path).encode())

        do_PUT = do_GET

    with HTTPServer(("127.0.0.1", 0), MetadataHandler) as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        monkeypatch.setenv("AWS_EC2_METADATA_SERVICE_ENDPOINT", f"http://127.0.0.1:{server.server_port}/")
        S3Store("s3", "bucket")
        server.shutdown()
    assert not replies
