"""The saved model that `aihe.load` returns."""

import warnings
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from os import PathLike
from typing import Any

import polars as pl

from aihe.errors import AiheError
from aihe.extractors.loading import load_extractor
from aihe.extractors.mentions import extract_mentions
from aihe.extractors.protocol import Extractor
from aihe.extractors.training_hashes import KnownTargets
from aihe.ingest.columns import ColumnNames
from aihe.ingest.io import replace_surrogates
from aihe.ingest.reviews import read_reviews
from aihe.records import (
    MENTION_SCHEMA,
    REVIEW_SCHEMA,
    Mention,
    create_rejects_table,
    log_rejects,
    require_reviews,
    split_by_language_support,
)
from aihe.report.analysis import Analysis
from aihe.report.card import ModelCard
from aihe.storage.artifacts import MANIFEST_FILE, read_json
from aihe.storage.locations import parse_location
from aihe.storage.model_store import read_pointer, resolve_model
from aihe.storage.transfers import open_scratch_space
from aihe.text.language import UNKNOWN_LANGUAGE
from aihe.text.preprocess import preprocess_reviews
from aihe.topics.assignment import Topics


@dataclass(frozen=True)
class Model:
    """A trained extractor with its topics and test metrics."""

    extractor: Extractor
    topics: Topics
    metrics: dict[str, Any] = field(repr=False)
    parameters: dict[str, Any] = field(repr=False)  # of the run that trained it
    known_targets: KnownTargets = field(repr=False)

    @classmethod
    def load(cls, path: str | PathLike[str]) -> Model:
        """Load a model directory, a model store or one of its versions from `path`, a local path or a bucket URI."""
        location = parse_location(path)
        model_location, edits_location = resolve_model(location, read_pointer(location))
        with open_scratch_space() as scratch:
            directory = scratch.fetch_artifact(model_location, "model")
            edits_file = scratch.fetch(edits_location) if edits_location.is_file() else None
            return cls(
                topics=Topics.load(directory, edits_file),
                metrics=read_json(directory / "metrics.json"),
                parameters=read_json(directory / MANIFEST_FILE)["parameters"],
                extractor=load_extractor(directory / "extractor"),
                known_targets=KnownTargets.load(directory / "extractor"),
            )

    def extract(self, texts: Iterable[str]) -> list[list[Mention]]:
        """Return the mentions of each review in `texts`, in text order. Warn about unsupported languages."""
        text_list = None if isinstance(texts, str) else list(texts)
        if text_list is None or not all(isinstance(text, str) for text in text_list):
            raise AiheError('extract takes a list of strings, as in model.extract(["Great pizza."]).')
        rows = [{"review_id": str(index), "text": replace_surrogates(text)} for index, text in enumerate(text_list)]
        reviews, sentences, _ = preprocess_reviews(pl.DataFrame(rows, schema=REVIEW_SCHEMA))
        if self.extractor.languages:
            unsupported = sorted(set(reviews["language"]) - {*self.extractor.languages, UNKNOWN_LANGUAGE})
            if unsupported:
                warnings.warn(f"This model finds nothing in reviews in {', '.join(unsupported)}.", stacklevel=2)
        mentions: list[list[Mention]] = [[] for _ in text_list]
        for review_id, _restaurant_id, _restaurant, *fields in self._predict_mentions(reviews, sentences).iter_rows():
            mentions[int(review_id)].append(Mention(*fields))
        return mentions

    def analyze(
        self,
        reviews: Any,
        *,
        text_column: str = "",
        restaurant_column: str = "",
        date_column: str = "",
        rating_column: str = "",
        languages: Sequence[str] = (),
    ) -> Analysis:
        """Analyse `reviews`: a path, a bucket URI, a pandas or Polars frame, or a list of these.

        A column whose name is not passed is inferred. If `languages` is not empty, other reviews are rejected.
        """
        columns = ColumnNames(text_column, restaurant_column, date_column, rating_column)
        sources = reviews if isinstance(reviews, list | tuple) else [reviews]
        with open_scratch_space() as scratch:
            sources = [scratch.fetch(source) if isinstance(source, str | PathLike) else source for source in sources]
            ingested, rejects = read_reviews(sources, columns)
        ingest_rejects = create_rejects_table(rejects)
        log_rejects(ingest_rejects)
        analyzed_reviews, mentions, language_rejects = self.apply(ingested, languages)
        require_reviews(analyzed_reviews, language_rejects)
        log_rejects(language_rejects)
        card = ModelCard.from_model(self.topics, self.metrics, self.parameters)
        return Analysis(analyzed_reviews, mentions, pl.concat([ingest_rejects, language_rejects]), card)

    def apply(self, ingested: pl.DataFrame, languages: Sequence[str]) -> tuple[pl.DataFrame, ...]:
        """Return the `ingested` reviews that are in `languages` and supported, their mentions, and the rejects.

        Each row depends only on its review, so the input can be split into shards.
        """
        reviews, sentences, unrequested_rejects = preprocess_reviews(ingested, languages)
        reviews, unsupported_rejects = split_by_language_support(reviews, self.extractor.languages)
        rejects = pl.concat([create_rejects_table(unrequested_rejects), unsupported_rejects])
        return reviews, self._predict_mentions(reviews, sentences), rejects

    def _predict_mentions(self, reviews: pl.DataFrame, sentences: pl.DataFrame) -> pl.DataFrame:
        mentions = extract_mentions(self.extractor, reviews, sentences)
        return self.topics.assign(mentions, self.extractor.embed_terms).select(MENTION_SCHEMA.names())
