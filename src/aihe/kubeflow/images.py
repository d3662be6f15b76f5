"""The names of the stage images."""

import re
from argparse import ArgumentParser, ArgumentTypeError
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from aihe import __version__
from aihe.stages import load_stages

if TYPE_CHECKING:
    from aihe.stages.specification import Stage

LOCAL_REGISTRY = "localhost"


@dataclass(frozen=True)
class ImageNaming:
    """The `registry` and `tag` of a set of images. With `cuda`, stages that support GPUs use their CUDA images."""

    registry: str = LOCAL_REGISTRY
    tag: str = __version__
    cuda: bool = False

    def format_reference(self, name: str) -> str:
        """Return the full reference of the image `name`, such as `ingest` or `align-cuda`."""
        return f"{self.registry.rstrip('/')}/aihe-{name}:{self.tag}"

    def select_image(self, stage: Stage[..., Any], variant: str = "") -> str:
        """Return the reference of the image in which `stage` runs, or of one of its `image_variants`."""
        if variant and variant not in stage.image_variants:
            raise ValueError(f"The stage {stage.name} declares no image variant {variant!r}.")
        suffix = variant or ("cuda" if self.cuda and stage.supports_gpu else "")
        return self.format_reference(f"{stage.name}-{suffix}" if suffix else stage.name)


def list_image_names(cuda: bool = False) -> list[str]:
    """Return the names of all stages' images and their variants, with the CUDA images if `cuda` is set."""
    names = []
    for name, stage in load_stages().items():
        names += [name, *(f"{name}-{variant}" for variant in stage.image_variants)]
        if cuda and stage.supports_gpu:
            names.append(f"{name}-cuda")
    return names


def add_image_arguments(parser: ArgumentParser) -> None:
    """Add a flag for each field of `ImageNaming`."""
    parser.add_argument("--registry", default=LOCAL_REGISTRY, type=_parse_registry)
    parser.add_argument("--tag", default=__version__, type=_parse_tag)
    parser.add_argument("--cuda", action="store_true", help="with the CUDA variants of the training images")


def _parse_registry(text: str) -> str:
    if not re.fullmatch(r"[a-z0-9.\-]+(:\d+)?(/[a-z0-9._\-]*)*", text):
        raise ArgumentTypeError("write it in lower case as HOST[:PORT][/PATH], with no scheme and no password")
    return text


def _parse_tag(text: str) -> str:
    if text == "latest" or not re.fullmatch(r"\w[\w.\-]{0,127}", text, re.ASCII):
        raise ArgumentTypeError(f"{text!r} is not a valid immutable tag. Use a version or a commit hash.")
    return text
