"""Libraries that report usage must not store a device id."""

import os
import subprocess
import sys

import pytest

from aihe.data import SAMPLE_FILE
from tests.helpers.files import FORMAT_1_MODEL

SCRIPT = """
import os, sys
import aihe
assert os.environ["ORT_DISABLE_TELEMETRY"] == "1" and "onnxruntime" not in sys.modules
import huggingface_hub.constants
assert huggingface_hub.constants.HF_HUB_DISABLE_TELEMETRY
aihe.load(sys.argv[1]).extract(["The pizza was great."])
"""


@pytest.mark.parametrize("interface", ["python", "command"])
def test_serving_a_model_writes_nothing_to_the_home_directory(tmp_path, interface):
    home_directory = tmp_path / "home"
    home_directory.mkdir()
    variables = {"HOME": str(home_directory), "PATH": os.environ["PATH"], "AIHE_LEMMA_DIR": str(tmp_path / "lemmas")}
    analyze_arguments = [
        "-m",
        "aihe",
        "analyze",
        SAMPLE_FILE,
        "--languages=en",
        "--out",
        tmp_path / "output",
        "--model",
    ]
    arguments = ["-c", SCRIPT] if interface == "python" else analyze_arguments
    subprocess.run([sys.executable, *arguments, FORMAT_1_MODEL], env=variables, check=True)
    assert not list(home_directory.rglob("*"))
