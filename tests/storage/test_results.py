"""Replacing a result in a local directory. tests/integration/test_buckets.py covers buckets."""

import shutil
from pathlib import Path

import pytest

from aihe.errors import AiheError, translate_write_errors
from aihe.storage.artifacts import read_json
from aihe.storage.results import replace_atomically, require_disk_space


def write_result(directory, text, simulate_full_disk=False):
    with replace_atomically(directory, ["a.txt", "b.txt"]) as staging_directory:
        (staging_directory / "a.txt").write_text(text)
        if simulate_full_disk:
            Path("/dev/full").write_text(text)
        (staging_directory / "b.txt").write_text(text)


def test_a_result_is_replaced_only_by_a_complete_one(tmp_path):
    (tmp_path / "notes.txt").write_text("user")
    write_result(tmp_path, "old")
    with pytest.raises(AiheError, match="the disk is full"):
        write_result(tmp_path, "partial", simulate_full_disk=True)
    assert (tmp_path / "a.txt").read_text() == "old"
    write_result(tmp_path, "new")
    assert [(tmp_path / name).read_text() for name in ("a.txt", "b.txt", "notes.txt")] == ["new", "new", "user"]
    assert read_json(tmp_path / "manifest.json")["complete"]


def test_user_files_are_not_overwritten(tmp_path):
    (tmp_path / "b.txt").write_text("user")
    with pytest.raises(AiheError, match=r"b\.txt exists"):
        write_result(tmp_path, "new")
    write_result(tmp_path / "edited", "old")
    (tmp_path / "edited" / "a.txt").write_text("edited by the user")
    with pytest.raises(AiheError, match="has been changed"):
        write_result(tmp_path / "edited", "new")
    assert (tmp_path / "b.txt").read_text() == "user"


def test_concurrent_runs_cannot_share_a_directory(tmp_path):
    with replace_atomically(tmp_path, []), pytest.raises(AiheError, match="in use"):
        write_result(tmp_path, "second")


def test_disk_errors_state_their_cause(tmp_path):
    with pytest.raises(AiheError, match="MB free"):
        require_disk_space(tmp_path, shutil.disk_usage(tmp_path).total)
    (tmp_path / "file").touch()
    with pytest.raises(AiheError, match="Not a directory"), translate_write_errors(tmp_path):
        (tmp_path / "file" / "child").mkdir()
