"""Installing aihe as users do. These tests download the packages and the real encoder."""

import os
import shutil
import subprocess
from pathlib import Path

import pytest

CHECKOUT_DIRECTORY = Path(__file__).parents[2]
EXTRACT_SCRIPT = """
import aihe
(mentions,) = aihe.load("out/model").extract(["The pizza was great but the waiter was rude."])
print(*(mention.term for mention in mentions))
"""


def run_command(*arguments, cwd, expected_status=0, **variables):
    result = subprocess.run(arguments, cwd=cwd, env=os.environ | variables, capture_output=True, text=True)
    assert result.returncode == expected_status, result.stderr[-3000:]
    return result


@pytest.fixture(scope="module")
def cache_directory(tmp_path_factory):
    return tmp_path_factory.mktemp("cache")


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_aihe_runs_outside_the_checkout_with_no_extras(tmp_path, cache_directory, source):
    requirement = f"git+{CHECKOUT_DIRECTORY.as_uri()}"
    if source == "wheel":
        run_command("uv", "build", "--out-dir", tmp_path, cwd=CHECKOUT_DIRECTORY)
        (requirement,) = tmp_path.glob("*.whl")
    run_command("uv", "venv", "--python", CHECKOUT_DIRECTORY / ".venv/bin/python", "venv", cwd=tmp_path)
    constraints = ["--constraint", CHECKOUT_DIRECTORY / "constraints.txt"]
    run_command("uv", "pip", "install", "--python=venv", *constraints, requirement, cwd=tmp_path)
    run_command("venv/bin/aihe", "run", "--out=out", "--epochs=1", "--cache", cache_directory, cwd=tmp_path)
    terms = run_command("venv/bin/python", "-c", EXTRACT_SCRIPT, cwd=tmp_path).stdout.split()
    assert {"pizza", "waiter"} <= set(terms)


@pytest.fixture
def makefile_directory(tmp_path):
    for name in ("Makefile", ".python-version", "pyproject.toml", "constraints.txt"):
        shutil.copy(CHECKOUT_DIRECTORY / name, tmp_path)
    return tmp_path


def test_make_replaces_a_virtual_environment_of_another_python(makefile_directory):
    stale_stamp = makefile_directory / ".venv/base"
    stale_stamp.parent.mkdir()
    stale_stamp.touch()
    stale_stamp.with_name("pyvenv.cfg").write_text("version = 3.11.2\n")
    run_command("make", ".venv/python-3.14", cwd=makefile_directory)
    assert "(python 3.14)" in run_command(".venv/bin/pip", "--version", cwd=makefile_directory).stdout
    assert not stale_stamp.exists()


def test_make_names_a_missing_interpreter(makefile_directory):
    result = run_command("make", "demo", "PYTHON=/missing/python", cwd=makefile_directory, expected_status=2)
    assert "aihe needs Python 3.14" in result.stderr and "pip install" not in result.stdout


def test_make_variables_reach_the_installer_and_the_image_builder(makefile_directory):
    def list_commands(*arguments):
        return run_command("make", "--dry-run", *arguments, cwd=makefile_directory).stdout

    assert "--torch-backend 'cpu'" in list_commands("setup", "TORCH=cpu")
    assert "--platform 'linux/amd64'" in list_commands("images", "REGISTRY=registry.example", "TAG=1")
    assert "--platform" not in list_commands("images") and "--torch-backend" not in list_commands("setup")
