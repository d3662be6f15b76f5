"""`Analysis`, the result of analysing reviews with a model."""

from dataclasses import dataclass, field
from functools import cached_property
from os import PathLike
from pathlib import Path

import polars as pl

from aihe.records import REJECT_SCHEMA
from aihe.report.card import ModelCard
from aihe.report.page import write_report_page
from aihe.report.page_data import build_page_data
from aihe.report.spreadsheets import write_csv, write_workbook
from aihe.report.tables import PUBLIC_TABLE_NAMES, ReportTables
from aihe.storage.results import ANALYSIS_FILES, replace_atomically


def _create_table_property(name: str) -> property:
    return property(lambda self: self._tables.export_table(name))


@dataclass(frozen=True)
class Analysis:
    """The analysed `reviews`, their `mentions`, and the input rows that were skipped or repaired (`rejects`).

    The summary tables are Polars frames that are computed on first access. docs/report.md lists their columns.
    """

    reviews: pl.DataFrame
    mentions: pl.DataFrame
    rejects: pl.DataFrame
    card: ModelCard = field(repr=False)
    label_rejects: pl.DataFrame = field(default_factory=REJECT_SCHEMA.to_frame, repr=False)  # only in a training run

    summary = _create_table_property("summary")
    restaurants = _create_table_property("restaurants")
    topics = _create_table_property("topics")
    dishes = _create_table_property("dishes")
    periods = _create_table_property("periods")
    changes = _create_table_property("changes")

    def save(self, out: str | PathLike[str]) -> None:
        """Write the files of `aihe analyze` to the directory or URI `out`, replacing an earlier result atomically."""
        with replace_atomically(out, ANALYSIS_FILES) as staging_directory:
            self.write_files(staging_directory)

    def write_files(self, directory: Path) -> None:
        """Write `ANALYSIS_FILES` into the existing local `directory`, without a manifest."""
        self.reviews.write_parquet(directory / "reviews.parquet")
        self.mentions.write_parquet(directory / "mentions.parquet")
        pl.concat([self.rejects, self.label_rejects]).write_parquet(directory / "rejects.parquet")
        self.card.save(directory)
        sheets = {name: self._tables.export_table(name) for name in PUBLIC_TABLE_NAMES}
        write_csv(sheets["summary"], directory / "summary.csv")
        write_workbook(sheets, directory / "summary.xlsx")
        write_report_page(directory / "report.html", build_page_data(self._tables, self.card, self.rejects))

    @cached_property
    def _tables(self) -> ReportTables:
        return ReportTables.from_mentions(self.reviews, self.mentions, self.card.hidden)
