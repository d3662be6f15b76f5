"""Read reviews from files, directories and frames into one table with unique ids and typed dates and ratings.

Each file or frame is read into raw tables by the reader of its format. Their columns are then mapped to review fields
(`column_inference`) and parsed (`values`). Finally all tables are concatenated and deduplicated (`deduplication`).
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from os import PathLike
from pathlib import Path
from typing import Any

import polars as pl

from aihe.errors import AiheError
from aihe.ingest.column_inference import MissingTextColumnError, map_columns
from aihe.ingest.columns import ColumnNames
from aihe.ingest.csv import read_delimited, read_plain_text
from aihe.ingest.deduplication import assign_review_ids, drop_duplicates, resolve_restaurants
from aihe.ingest.excel import read_workbook
from aihe.ingest.frames import read_frame, read_parquet
from aihe.ingest.io import get_file_extension, list_files, read_lines, replace_surrogates
from aihe.ingest.json import read_json_items, read_json_lines
from aihe.ingest.objects import read_records
from aihe.ingest.tables import POSITION_COLUMN, RawTable
from aihe.ingest.values import NO_TEXT_REASON, REVIEW_FIELDS, parse_fields
from aihe.records import Reject, create_rejects_table, summarize_rejects


def read_reviews(sources: Sequence[Any], columns: ColumnNames) -> tuple[pl.DataFrame, list[Reject]]:
    """Read `sources`, each a file path, a directory path, or a Polars or pandas frame.

    Names in `columns` override the inferred columns. Return the reviews, with the columns `REVIEW_FIELDS`, and a reject
    for each dropped row and each value that was set to null.
    """
    if not sources:
        raise AiheError("No review sources were specified. Pass at least one file or frame.")
    collector = _ReviewCollector(columns)
    for source in sources:
        collector.add_source(source)
    collector.resolve_tables_without_text()
    if not collector.tables:
        raise _create_no_reviews_error(sources[0], collector.rejects)
    reviews = resolve_restaurants(pl.concat(collector.tables))
    reviews = drop_duplicates(reviews, collector.rejects)
    return assign_review_ids(reviews).select(REVIEW_FIELDS), collector.rejects


class _ReviewCollector:
    """Accumulates the parsed tables and the rejects of several sources."""

    def __init__(self, columns: ColumnNames) -> None:
        self.tables: list[pl.DataFrame] = []
        self.rejects: list[Reject] = []
        self._columns = columns
        self._visited: set[Path | int] = set()
        self._name_counts: Counter[str] = Counter()
        self._mapped_column_names: set[str] = set()
        self._tables_without_text: list[tuple[MissingTextColumnError, str, RawTable]] = []

    def add_source(self, source: Any) -> None:
        """Read all files or the frame of `source`. Raise if it has a text column but no reviews."""
        table_count = len(self.tables)
        reject_count = len(self.rejects)
        for name, file_or_frame in _expand_source(source):
            identity = file_or_frame.resolve() if isinstance(file_or_frame, Path) else id(file_or_frame)
            if identity not in self._visited:
                self._visited.add(identity)
                self._add_tables(file_or_frame, self._disambiguate_name(name))
        new_tables = self.tables[table_count:]
        if new_tables and all(table.is_empty() for table in new_tables):
            raise _create_no_reviews_error(source, self.rejects[reject_count:])

    def resolve_tables_without_text(self) -> None:
        """Reject the rows of tables that only lack the text column, and raise for other tables without one.

        A page of a JSON export with only star ratings has no text key, and no key that the other pages lack.
        """
        for error, name, table in self._tables_without_text:
            if not table.cells.height or not self._mapped_column_names.issuperset(table.column_names):
                raise error
            for position in table.cells[POSITION_COLUMN]:
                self.rejects.append(Reject(name, f"{table.position_unit} {position}", NO_TEXT_REASON, ""))

    def _disambiguate_name(self, name: str) -> str:
        """Number the sources that have the same `name`, because generated review ids start with it."""
        self._name_counts[name] += 1
        count = self._name_counts[name]
        return f"{name}({count})" if count > 1 else name

    def _add_tables(self, file_or_frame: Any, name: str) -> None:
        label = str(file_or_frame) if isinstance(file_or_frame, Path) else name
        rejects: list[Reject] = []
        try:
            tables = _read_tables(file_or_frame, self._columns, rejects)
        except MemoryError:
            raise AiheError(f"{label} does not fit in memory. Split it into several files, or free memory.") from None
        self.rejects += [reject._replace(source=name) for reject in rejects]

        for table in tables:
            suffix = f"[{table.sheet_name}]" if len(tables) > 1 else ""
            try:
                mapped_table = map_columns(table, self._columns, label + suffix, name + suffix)
            except MissingTextColumnError as error:
                self._tables_without_text.append((error, name, table))
            else:
                self._mapped_column_names.update(table.column_names)
                self.tables.append(parse_fields(mapped_table, name + suffix, table.position_unit, self.rejects))


def _expand_source(source: Any) -> Iterator[tuple[str, Any]]:
    """Yield each file or frame of `source`, with a name that does not change when its directory is moved."""
    if not isinstance(source, str | PathLike):
        yield "frame", source
        return
    path = Path(source)
    for file in list_files(path):
        name = file.name if file == path else file.relative_to(path).as_posix()
        yield replace_surrogates(name), file


def _read_tables(file_or_frame: Any, columns: ColumnNames, rejects: list[Reject]) -> list[RawTable]:
    """Dispatch to the reader for the format of `file_or_frame`."""
    if not isinstance(file_or_frame, Path):
        return [read_frame(file_or_frame, columns)]
    path = file_or_frame
    match get_file_extension(path):
        case ".csv" | ".tsv":
            return [read_delimited(path, columns, rejects)]
        case ".txt":
            return [read_plain_text(path, columns, rejects)]
        case ".xlsx" | ".xlsm":
            return read_workbook(path, columns, rejects)
        case ".json" | ".geojson" | ".jsonl" | ".ndjson" as extension:
            if extension in (".jsonl", ".ndjson") and not next(read_lines(path), "").startswith("["):
                table = read_records(read_json_lines(path, rejects), columns, path, "line")
            else:
                table = read_records(enumerate(read_json_items(path), 1), columns, path, "item")
            return [table] if table.column_names else []  # a restaurant or a page may have no reviews
        case ".parquet":
            return [read_parquet(path, columns)]
    raise AiheError(
        f"{path} has an unsupported extension: reviews are read from .csv, .tsv, .xlsx, .json, .jsonl, .parquet and "
        ".txt files, and from directories of them. Extract the archive, or save the file in one of these formats."
    )


def _create_no_reviews_error(source: Any, rejects: list[Reject]) -> AiheError:
    label = source if isinstance(source, str | PathLike) else "frame"
    reasons = "; ".join(summarize_rejects(create_rejects_table(rejects))) or "it has no rows"
    return AiheError(f"{label} contains no reviews: {reasons}. Check the export, or pass --text-column.")
