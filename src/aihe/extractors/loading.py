"""Loading and training an extractor by name. A method's modules are imported only here, when it is used."""

from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, Any

from aihe.errors import AiheError
from aihe.extractors.registry import CONFIG_FILE, TAGGERS, TRANSFORMERS
from aihe.storage.artifacts import read_json

if TYPE_CHECKING:
    from aihe.extractors.protocol import Extractor, Tagger, TrainingData


def load_extractor(directory: Path) -> Extractor:
    """Open the trained extractor in `directory`."""
    name = (config := read_json(directory / CONFIG_FILE))["name"]
    if name in TRANSFORMERS:
        return _import_attribute("transformer.inference:TransformerExtractor")(directory)
    if name not in TAGGERS:
        raise AiheError(f"{directory} holds a {name!r} extractor, which this version does not support. Upgrade aihe.")
    extractor_class = _import_attribute("monolingual:MonolingualExtractor")
    return extractor_class(directory, load_tagger_class(name), config["languages"])


def load_tagger_class(name: str) -> type[Tagger]:
    """Import the class that serves the method `name`."""
    return _import_attribute(TAGGERS[name].tagger_class)


def train_tagger(name: str, data: TrainingData, output_directory: Path, seed: int, epochs: int, **options: Any) -> None:
    """Train the method `name` on `data` and save it in the new `output_directory`. With 0 `epochs` it chooses."""
    output_directory.mkdir()
    _import_attribute(f"{TAGGERS[name].training_module}:train")(data, output_directory, seed, epochs, **options)


def _import_attribute(path: str) -> Any:
    module, _, name = path.partition(":")
    return getattr(import_module(f"aihe.extractors.{module}"), name)
