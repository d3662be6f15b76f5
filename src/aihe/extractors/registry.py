"""The extractors by name, with their modules, pipelines and libraries."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from aihe.storage.artifacts import read_json
from aihe.text.syntax import PARSERS

CONFIG_FILE = "extractor.json"
TRAINED_ON_FILE = "trained-on.json"  # Hashes of the training sentences, which comparisons exclude from scoring.


class TaggerMethod(NamedTuple):
    """An extractor that is trained for each language separately. Module names are relative to `aihe.extractors`."""

    training_module: str  # It defines `train(data, output_directory, seed, epochs)`.
    tagger_class: str  # MODULE:CLASS, which implements `Tagger`.
    pipeline: str = "paper"
    required_modules: tuple[str, ...] = ()  # Those that an extra installs.
    supervised: bool = False
    uses_onnx: bool = False


TRANSFORMERS = ("compact", "accurate", "distilled")
TAGGERS = {
    "decnn": TaggerMethod("decnn.training", "decnn.inference:DecnnTagger", supervised=True, uses_onnx=True),
    "hybrid": TaggerMethod("hybrid.training", "hybrid.inference:HybridTagger", "paper", ("spacy",), uses_onnx=True),
    "abae": TaggerMethod("abae.training", "abae.inference:AbaeTagger", "paper-abae", ("spacy", "tensorflow")),
    "nouns": TaggerMethod("parsed", "parsed:NounTagger", "paper", ("spacy",)),
    "rules": TaggerMethod("rules", "rules:RuleTagger", "paper", ("spacy",)),
    "perceptron": TaggerMethod(
        "perceptron.training", "perceptron.inference:PerceptronTagger", "paper-perceptron", ("numba",), supervised=True
    ),
}
# The pipeline that trains each extractor. `compact` is trained by `train` or `retrain`.
EXTRACTOR_PIPELINES = {"accurate": "train-accurate", "distilled": "train-distilled"} | {
    name: method.pipeline for name, method in TAGGERS.items()
}


def list_libraries(method: str, languages: Sequence[str] = ()) -> list[str]:
    """Return the distributions whose versions can change what an extractor or clusterer predicts in `languages`.

    Training libraries are omitted: weights stay valid when torch is upgraded.
    """
    if method in TRANSFORMERS:
        return ["nltk", "onnxruntime", "tokenizers"]
    if method not in TAGGERS:
        return []
    libraries = ["nltk", "onnxruntime"] if TAGGERS[method].uses_onnx else ["nltk"]
    if "spacy" in TAGGERS[method].required_modules:
        libraries += ["spacy", *(PARSERS[language] for language in languages if language in PARSERS)]
    return libraries


def read_libraries(directory: Path) -> list[str]:
    """Return `list_libraries` of the trained extractor in `directory`."""
    config = read_json(directory / CONFIG_FILE)
    return list_libraries(config["name"], config.get("languages") or ())
