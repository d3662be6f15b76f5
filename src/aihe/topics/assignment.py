"""The fitted topic model: serialization, and assignment of topics to mentions."""

from dataclasses import asdict, dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

import polars as pl
from safetensors.numpy import load_file, save

from aihe.records import Topic
from aihe.storage.artifacts import TOPIC_EDITS_FILE, read_json, write_json
from aihe.topics.centroids import Centroids, Vectorizer, Vote
from aihe.topics.edits import Edits, read_edits
from aihe.topics.glossary import Glossary
from aihe.topics.history import TERM_KEY, History
from aihe.topics.placeholder_terms import substitute_placeholder_terms
from aihe.topics.vectors import TermSpace

TermAssigner = TermSpace | Vote  # maps a term to one of the centroids
_BATCH_SIZE = 5000


@dataclass(frozen=True)
class Topics:
    """A model's topics, with what is needed to assign a topic to any term."""

    unedited_topics: list[Topic]  # the fitted topics with their generated names, before `edits`
    terms: pl.DataFrame  # the term table: language, lemma, term, count, topic_id
    assigner: TermAssigner
    centroids: Centroids
    history: History
    edits: Edits

    @property
    def topics(self) -> list[Topic]:
        """Each fitted topic after the user's edits. A merged topic is replaced by its merge target."""
        return list(self._edited_topics.values())

    @property
    def named_terms(self) -> pl.DataFrame:
        """The term table with a `topic` column of edited names."""
        return self.terms.with_columns(self._get_edited_names(self.terms["topic_id"]))

    def assign(self, mentions: pl.DataFrame, vectorize: Vectorizer) -> pl.DataFrame:
        """Add the columns `topic_id` and `topic` to `mentions`.

        A term is looked up in the term table. An unseen one is embedded with `vectorize` and assigned to a centroid,
        independently of the other mentions.
        """
        terms = substitute_placeholder_terms(mentions)
        term_keys = zip(terms["language"], terms["lemma"], strict=True)
        topic_ids = pl.Series([self._topic_id_by_term.get(key) for key in term_keys], dtype=pl.Int64)
        if self.topics and topic_ids.has_nulls():
            # Sorting puts the mentions of a term into one batch, so that the term is encoded once.
            unseen_terms = terms.with_row_index().filter(topic_ids.is_null()).drop_nulls("lemma").sort("lemma")
            for batch in unseen_terms.iter_slices(_BATCH_SIZE):
                nearest_ids = self.assigner.assign_topics(batch, self.centroids, vectorize)
                topic_ids = topic_ids.scatter(batch["index"].to_numpy(), nearest_ids)
        return mentions.hstack([self._get_edited_ids(topic_ids), self._get_edited_names(topic_ids)])

    def save(self, artifact: Path) -> None:
        """Write everything except the edits to the subdirectory `topics` of `artifact`."""
        directory = artifact / "topics"
        directory.mkdir()
        write_json(directory / "topics.json", [asdict(topic) for topic in self.unedited_topics])
        write_json(directory / "history.json", asdict(self.history))
        self.terms.write_parquet(directory / "terms.parquet")
        config: dict[str, Any] = {"ids": self.centroids.ids, "languages": self.centroids.languages}
        arrays = {"centres": self.centroids.vectors}
        if isinstance(self.assigner, Vote):
            config["vote"] = asdict(self.assigner)
        else:
            config["glossary"] = self.assigner.glossary.entries
            arrays["anchors"] = self.assigner.anchors
        write_json(directory / "placing.json", config)
        (directory / "vectors.safetensors").write_bytes(save(arrays))

    @classmethod
    def load(cls, artifact: Path, edits_file: Path | None = None) -> Topics:
        """Load the topics of `artifact`. `edits_file` overrides the artifact's topics.toml."""
        directory = artifact / "topics"
        topics = [Topic(**fields) for fields in read_json(directory / "topics.json")]
        terms = pl.read_parquet((directory / "terms.parquet").read_bytes())
        config = read_json(directory / "placing.json")
        arrays = load_file(directory / "vectors.safetensors")
        assigner: TermAssigner
        if "vote" in config:
            assigner = Vote(**config["vote"])
        else:
            assigner = TermSpace(Glossary(config["glossary"]), arrays["anchors"])
        centroids = Centroids(arrays["centres"], config["ids"], config["languages"])
        history = History(**read_json(directory / "history.json"))
        edits = read_edits(edits_file or artifact / TOPIC_EDITS_FILE)
        return cls(topics, terms, assigner, centroids, history, edits)

    @cached_property
    def _edited_topics(self) -> dict[int, Topic]:
        return self.edits.apply(self.unedited_topics)

    @cached_property
    def _topic_id_by_term(self) -> dict[tuple[str, ...], int]:
        return dict(zip(self.terms.select(TERM_KEY).iter_rows(), self.terms["topic_id"], strict=True))

    def _get_edited_ids(self, topic_ids: pl.Series) -> pl.Series:
        edited_ids = {topic_id: topic.id for topic_id, topic in self._edited_topics.items()}
        return pl.Series("topic_id", list(map(edited_ids.get, topic_ids.to_list())), dtype=pl.Int64)

    def _get_edited_names(self, topic_ids: pl.Series) -> pl.Series:
        names = {topic_id: topic.name for topic_id, topic in self._edited_topics.items()}
        return pl.Series("topic", list(map(names.get, topic_ids.to_list())), dtype=pl.String)
