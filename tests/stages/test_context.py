"""What the stages share: their imports, and the check for a GPU."""

import subprocess
import sys
import tomllib
from importlib.metadata import packages_distributions, requires

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from aihe.extractors.transformer.pretrained import ENCODER_FILES
from aihe.stages import load_stages
from aihe.stages.artifacts import write_language_metadata
from aihe.storage.artifacts import write_manifest
from images import IMAGES_DIRECTORY

IMPORT_SCRIPT = """
import sys
initial_modules = set(sys.modules)
import aihe.cli.console, aihe.cli.main, aihe.cli.stage
aihe.stages.load_stages()
print(*{name.partition(".")[0] for name in sys.modules.keys() - initial_modules})
"""


def list_dependencies(distributions):
    """Return the normalized names of `distributions` and of everything that they require, without extras."""
    names, pending = set(), list(distributions)
    while pending:
        name = canonicalize_name(pending.pop())
        if name not in names:
            names.add(name)
            requirements = map(Requirement, requires(name) or ())
            pending += [item.name for item in requirements if not item.marker or item.marker.evaluate({"extra": ""})]
    return names


def test_importing_every_stage_needs_only_the_base_layer():
    modules = set(subprocess.check_output([sys.executable, "-c", IMPORT_SCRIPT], text=True).split())
    assert "polars" in modules
    assert not modules & {"numpy", "nltk", "torch", "kfp", "huggingface_hub", "onnxruntime", "yaml"}
    base_layer = tomllib.loads((IMAGES_DIRECTORY / "images.toml").read_text())["layers"]["base"]
    available = {"aihe", *list_dependencies(base_layer)}
    for module, distributions in packages_distributions().items():
        if module in modules:
            assert available.intersection(map(canonicalize_name, distributions)), f"Import {module} inside the stage."


@pytest.fixture
def training_inputs(run_cli, small_label_files, tmp_path):
    """Input directories by parameter name. The encoder and the vectors are empty, because no stage reads that far."""
    directories = {name: tmp_path / name for name in ("splits", "embedded", "encoder")}
    run_cli(
        "stage", "prepare-labels", "--labels", small_label_files["en"][0], "--no-starter", "--out", tmp_path / "splits"
    )
    directories["embedded"].mkdir()
    write_language_metadata(directories["embedded"], "en")
    write_manifest(directories["embedded"], "train-fasttext", parameters={})
    directories["encoder"].mkdir()
    for name in ENCODER_FILES:
        (directories["encoder"] / name).touch()
    return directories


@pytest.mark.parametrize("name", [name for name, stage in load_stages().items() if stage.supports_gpu])
def test_a_stage_fails_if_a_gpu_is_requested_and_absent(run_cli, training_inputs, tmp_path, monkeypatch, name):
    monkeypatch.setattr("torch.cuda.is_available", lambda: False)
    inputs = [f"--{key}={path}" for key, path in training_inputs.items() if key in load_stages()[name].parameters]
    message = run_cli("stage", name, *inputs, "--gpus=1", "--out", tmp_path / "output", fails=True)
    assert "gpus is 1, but torch finds none" in message
    assert not (tmp_path / "output").exists()
