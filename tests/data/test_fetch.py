import hashlib
import io
import threading
from dataclasses import replace
from functools import partial
from http.server import HTTPServer, SimpleHTTPRequestHandler

import pytest

from aihe.cli import data
from aihe.cli.main import main
from aihe.data.fetch import RemoteFile, list_missing_files, read_data_set_listing


@pytest.fixture
def served_file(tmp_path, monkeypatch):
    """The path of a file that a loopback server serves as the only file of every data set."""
    (tmp_path / "a.xml").write_bytes(b"<labels/>")
    server = HTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=tmp_path))
    threading.Thread(target=server.serve_forever).start()
    file = RemoteFile("a.xml", f"http://127.0.0.1:{server.server_port}/a.xml", hashlib.sha256(b"<labels/>").hexdigest())
    monkeypatch.setattr(data, "read_data_set_listing", lambda name: ("The terms.", [file]))
    monkeypatch.setenv("AIHE_DATA_DIR", str(tmp_path / "data"))
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    yield tmp_path / "a.xml"
    server.shutdown()
    server.server_close()


@pytest.mark.parametrize(("answer", "is_downloaded"), [("y\n", True), ("n\n", False), ("", False)])
def test_the_terms_must_be_accepted_before_the_download(
    served_file, tmp_path, monkeypatch, capsys, answer, is_downloaded
):
    monkeypatch.setattr("sys.stdin", io.StringIO(answer))
    assert (main(["data", "fetch", "semeval"]) == 0) == is_downloaded
    assert capsys.readouterr().out.startswith("The terms.")
    assert (tmp_path / "data/semeval/a.xml").exists() == is_downloaded


def test_a_changed_or_missing_file_is_not_saved(served_file, tmp_path, capsys):
    served_file.write_text("changed")
    assert main(["data", "fetch", "semeval", "--yes"]) == 1
    assert "pinned sha256" in capsys.readouterr().err
    served_file.unlink()
    assert main(["data", "fetch", "semeval", "--yes"]) == 1
    assert "could not be downloaded" in capsys.readouterr().err
    assert not list((tmp_path / "data/semeval").iterdir())


def test_the_pinned_hashes_are_those_of_the_real_files(semeval):
    _, files = read_data_set_listing("semeval")
    assert len(files) == 16
    assert list_missing_files(files, semeval) == []


def test_a_download_with_no_hash_is_saved_only_if_complete(served_file, tmp_path, monkeypatch, capsys):
    file = replace(data.read_data_set_listing("vectors")[1][0], sha256=None)
    monkeypatch.setattr(data, "read_data_set_listing", lambda name: ("The terms.", [file]))
    with monkeypatch.context() as patch:  # truncates the response
        patch.setattr(SimpleHTTPRequestHandler, "copyfile", lambda self, source, target: target.write(source.read(3)))
        assert main(["data", "fetch", "vectors", "--yes"]) == 1
    assert not list((tmp_path / "data/vectors").iterdir())
    assert main(["data", "fetch", "vectors", "--yes"]) == 0
    assert (tmp_path / "data/vectors/a.xml").read_bytes() == b"<labels/>"
    assert "0 of them checked" in "".join(capsys.readouterr())


@pytest.mark.parametrize(("name", "file_name"), [("vectors", "cc.fi.300.bin.gz"), ("muse", "fi-en.0-5000.txt")])
def test_the_files_that_the_papers_use_are_listed(name, file_name):
    _, files = read_data_set_listing(name)
    assert {file.name: file.url for file in files}[file_name].startswith("https://")
