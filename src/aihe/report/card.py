"""The model card: the model metadata that a result stores, so that `aihe report` does not need the model."""

from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

from aihe.progress import log_info
from aihe.records import Topic
from aihe.storage.artifacts import TOPIC_EDITS_FILE, hash_value, read_json, write_json
from aihe.topics.assignment import Topics

MODEL_CARD_FILE = "model-card.json"
_PARAMETER_NAMES = ("transformer", "tagger", "encoder", "teacher", "epochs", "seed")
_SCORE_NAMES = ("gold_terms", "term_f1", "polarity_accuracy")


@dataclass(frozen=True)
class ModelCard:
    """The content of model-card.json. The field names are a stored format."""

    about: dict[str, Any]  # the model's fingerprint, settings, data descriptions and scores by language
    topics: list[Topic]  # after the user's edits
    hidden: list[int]  # topic ids

    @classmethod
    def from_model(cls, topics: Topics, metrics: dict[str, Any], parameters: dict[str, Any]) -> ModelCard:
        """Create the card from a model's `topics`, test `metrics` and training `parameters`."""
        known_ids = {topic.id for topic in (*topics.unedited_topics, *topics.topics)}
        if unknown_ids := sorted(topics.edits.ids - known_ids):
            log_info(f"{TOPIC_EDITS_FILE}: this model has no topic {', '.join(map(str, unknown_ids))}")
        # Only the last component of a path is stored, since the rest is specific to the training machine.
        settings = {name: Path(str(parameters[name])).name for name in _PARAMETER_NAMES if name in parameters}
        if parameters.get("epochs") == 0:  # 0 selects the default; it is not the number of epochs.
            del settings["epochs"]
        about = {
            "fingerprint": hash_value(metrics)[:8],
            "settings": settings,
            "trained_on": metrics["trained_on"],
            "scored_on": metrics["scored_on"],
            "scores": {
                language: {name: scores[name] for name in _SCORE_NAMES}
                for language, scores in metrics["spans"]["languages"].items()
            },
        }
        topics_by_id = {topic.id: topic for topic in topics.topics}
        return cls(about, list(topics_by_id.values()), sorted(topics.edits.hidden))

    def save(self, directory: Path) -> None:
        """Write the card into `directory`."""
        write_json(directory / MODEL_CARD_FILE, asdict(self))

    @classmethod
    def load(cls, path: Path) -> ModelCard:
        """Read the card file at `path`."""
        content = read_json(path)
        return cls(content["about"], [Topic(**topic) for topic in content["topics"]], content["hidden"])
