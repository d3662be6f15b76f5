"""Opinions and topics from restaurant reviews in many languages."""

import os
from typing import TYPE_CHECKING

from aihe.errors import AiheError

if TYPE_CHECKING:
    from aihe.model import Model

__all__ = ["AiheError", "load"]
__version__ = "0.1.0"

# These libraries read the variables when they load, and this module runs before any other that imports them.
# onnxruntime would store a device id and upload events; the hub's client would report the installed libraries.
os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")
os.environ.setdefault("HF_HUB_DISABLE_TELEMETRY", "1")


def load(path: str | os.PathLike[str]) -> Model:
    """Open the model directory at `path`, or the current model of the store there. `path` may be a bucket URI."""
    from aihe.model import Model

    return Model.load(path)
