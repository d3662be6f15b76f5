"""Image names and images.toml. tests/images builds and runs the images."""

import re
import tomllib

import pytest
from packaging.utils import canonicalize_name

from aihe.kubeflow.images import ImageNaming, list_image_names
from aihe.stages import load_stages
from images import IMAGES_DIRECTORY, create_build_arguments

TABLE = tomllib.loads((IMAGES_DIRECTORY / "images.toml").read_text())
CONSTRAINTS = (IMAGES_DIRECTORY.parent / "constraints.txt").read_text()
PINNED_VERSIONS = dict(re.findall(r"^([\w.-]+)==(\S+)$", CONSTRAINTS, re.MULTILINE))
GPU_STAGES = [name for name, stage in load_stages().items() if stage.supports_gpu]


@pytest.mark.parametrize("image", TABLE["images"])
def test_a_row_is_a_known_image_with_pinned_packages(image):
    row = TABLE["images"][image]
    assert image in list_image_names()
    assert row.keys() <= {"layer", "packages"} and row["layer"] in TABLE["layers"]
    assert set(map(canonicalize_name, row.get("packages", ()))) <= PINNED_VERSIONS.keys()


@pytest.mark.parametrize("layer", TABLE["layers"])
def test_the_packages_of_a_layer_are_pinned(layer):
    assert set(map(canonicalize_name, TABLE["layers"][layer])) <= PINNED_VERSIONS.keys()


def test_every_variant_has_a_row():
    assert set(list_image_names()) - load_stages().keys() <= TABLE["images"].keys()


def test_a_layer_includes_those_before_it():
    layers = TABLE["layers"]
    assert create_build_arguments("teach")["LAYER_PACKAGES"].split() == layers["text"] + layers["serving"]
    base_arguments = {"BASE_PACKAGES": " ".join(layers["base"]), "LAYER": "base"}
    assert create_build_arguments("bundle") == base_arguments | {"LAYER_PACKAGES": "", "STAGE_PACKAGES": ""}


def test_only_cuda_images_get_the_cuda_build_of_torch():
    version = PINNED_VERSIONS["torch"]
    requirements = {
        image: package
        for image in list_image_names(cuda=True)
        for package in " ".join(create_build_arguments(image).values()).split()
        if package.startswith("torch")
    }
    cpu_requirements = dict.fromkeys(GPU_STAGES, f"torch=={version}+cpu")
    assert requirements == cpu_requirements | {f"{name}-cuda": f"torch==={version}" for name in GPU_STAGES}


def test_cuda_naming_changes_only_the_default_image_of_a_gpu_stage():
    stages, naming = load_stages(), ImageNaming("registry.example/team/", "1", cuda=True)
    assert naming.select_image(stages["align"]) == "registry.example/team/aihe-align-cuda:1"
    assert naming.select_image(stages["align"], "perceptron") == "registry.example/team/aihe-align-perceptron:1"
    assert naming.select_image(stages["ingest"]) == "registry.example/team/aihe-ingest:1"
    with pytest.raises(ValueError, match="ingest declares no image variant 'abae'"):
        naming.select_image(stages["ingest"], "abae")
