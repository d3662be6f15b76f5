"""URI parsing, and the validation of bucket keys."""

from pathlib import Path

import pytest

from aihe.errors import AiheError
from aihe.storage.locations import FileInfo, parse_location
from aihe.storage.transfers import ScratchSpace


class FakeStore:
    """A read-only bucket in memory. Each file's content is its key."""

    def __init__(self, keys):
        self.keys = keys
        self.downloaded_keys = []

    def list_files(self, prefix):
        return {key: FileInfo(len(key), 0, "1") for key in self.keys if key.startswith(prefix)}

    def exists(self, key):
        return key in self.keys

    def download(self, key, path):
        self.downloaded_keys.append(key)
        path.write_text(key)


def install_fake_store(monkeypatch, keys):
    store = FakeStore(keys)
    monkeypatch.setattr("aihe.storage.locations._create_store", lambda scheme, bucket: store)
    return store


@pytest.mark.parametrize("uri", ["s3://KEY:SECRET@bucket/a", "minio://host:9000/SECRET", "https://x.example/?SECRET"])
def test_a_uri_that_may_contain_a_secret_is_rejected_and_not_echoed(uri):
    with pytest.raises(AiheError) as error:
        parse_location(uri)
    assert "SECRET" not in str(error.value)


def test_a_uri_is_parsed_after_conversion_to_a_path():
    assert str(parse_location(Path("gs://bucket/a b/")) / "c") == "gs://bucket/a b/c"


@pytest.mark.parametrize("name", ["../outside.csv", "a/../../outside.csv", "{tmp_path}/outside.csv"])
def test_a_key_that_points_outside_the_download_directory_is_rejected(monkeypatch, tmp_path, name):
    store = install_fake_store(monkeypatch, [f"reviews/{name.format(tmp_path=tmp_path)}"])
    with pytest.raises(AiheError, match=r"s3://bucket/reviews/.*outside\.csv has a name that points outside"):
        ScratchSpace(tmp_path).fetch("s3://bucket/reviews")
    assert not store.downloaded_keys and not list(tmp_path.rglob("*.csv"))


def test_two_dots_inside_a_file_name_are_allowed(monkeypatch, tmp_path):
    install_fake_store(monkeypatch, ["reviews/2023..2024/a..csv"])
    directory = ScratchSpace(tmp_path).fetch("s3://bucket/reviews")
    assert (directory / "2023..2024/a..csv").read_text() == "reviews/2023..2024/a..csv"
