"""The stage images. `python -m images` builds and pushes them."""

import re
import tomllib
from pathlib import Path

IMAGES_DIRECTORY = Path(__file__).parent
CUDA_SUFFIX = "-cuda"


def create_build_arguments(image: str) -> dict[str, str]:
    """Return the Dockerfile's arguments for `image`, such as `ingest` or `align-cuda`, from images.toml."""
    table = tomllib.loads((IMAGES_DIRECTORY / "images.toml").read_text(encoding="utf-8"))
    row = table["images"].get(image.removesuffix(CUDA_SUFFIX), {"layer": "base"})
    layer_names = list(table["layers"])
    upper_layers = layer_names[1 : layer_names.index(row["layer"]) + 1]
    torch = _get_torch_requirement(cuda=image.endswith(CUDA_SUFFIX))
    return {
        "BASE_PACKAGES": " ".join(table["layers"]["base"]),
        "LAYER": row["layer"],
        "LAYER_PACKAGES": " ".join(package for name in upper_layers for package in table["layers"][name]),
        "STAGE_PACKAGES": " ".join(torch if package == "torch" else package for package in row.get("packages", ())),
    }


def _get_torch_requirement(cuda: bool) -> str:
    constraints = (IMAGES_DIRECTORY.parent / "constraints.txt").read_text(encoding="utf-8")
    (version,) = re.findall(r"^torch==(\S+)$", constraints, re.MULTILINE)
    # PyPI's build brings the CUDA libraries and needs only the node's driver. === excludes a +cpu build.
    return f"torch==={version}" if cuda else f"torch=={version}+cpu"
