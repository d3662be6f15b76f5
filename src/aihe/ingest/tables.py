"""The intermediate table that every reader returns: the columns that can contain a review field, as strings."""

from collections import Counter
from collections.abc import Iterable, Mapping
from itertools import batched
from pathlib import Path
from typing import Any, NamedTuple

import polars as pl

from aihe.ingest.io import check_row_count, check_uncompressed_size, replace_surrogates

POSITION_COLUMN = "\x1fposition"  # the control character prevents a collision with an input column
NESTED_VALUE = "\0nested"  # replaces a list or an object, which may contain a reviewer's name
_BATCH_SIZE = 2_000

type NumberedRecords = Iterable[tuple[int, Mapping[str, Any]]]


class RawTable(NamedTuple):
    """The contents of one file, sheet or frame, before its columns are mapped to review fields."""

    column_names: list[str]  # including the columns that were not read
    cells: pl.DataFrame  # POSITION_COLUMN, and the columns that were read
    position_unit: str = "line"  # what POSITION_COLUMN counts: "line", "row" or "item"
    sheet_name: str = ""


def create_empty_table(column_names: list[str]) -> RawTable:
    """Create a table with `column_names` and no rows."""
    return RawTable(column_names, pl.DataFrame(schema={POSITION_COLUMN: pl.Int64}))


def collect_cells(records: NumberedRecords, source: Path | str) -> pl.DataFrame:
    """Build `RawTable.cells` from `records`, pairs of a position and values by column name. Errors name `source`."""
    frames = [pl.DataFrame(schema={POSITION_COLUMN: pl.Int64})]
    row_count = character_count = 0
    for batch in batched(records, _BATCH_SIZE, strict=False):
        row_count += len(batch)
        check_row_count(source, row_count)
        positions, rows = zip(*batch, strict=True)
        names = dict.fromkeys(name for row in rows for name in row)
        cells = {name: [_convert_to_string(row.get(name)) for row in rows] for name in names}
        if isinstance(source, Path):  # a shared string or a parent object can repeat one long text in every row
            character_count += sum(sum(map(len, filter(None, column))) for column in cells.values())
            check_uncompressed_size(source, character_count)
        schema = {POSITION_COLUMN: pl.Int64, **dict.fromkeys(cells, pl.String)}
        frames.append(pl.DataFrame({POSITION_COLUMN: positions, **cells}, schema))
    return pl.concat(frames, how="diagonal")


def disambiguate_column_names(names: Iterable[object]) -> list[str]:
    """Append spaces to duplicates in `names`. Spaces do not affect which alias a name matches."""
    counts: Counter[str] = Counter()
    unique_names = []
    for raw_name in names:
        name = replace_surrogates(str(raw_name)).strip()
        unique_names.append(name + " " * min(counts[name], 9) if name else "")
        counts[name] += 1
    return unique_names


def _convert_to_string(value: Any) -> str | None:
    if isinstance(value, str):
        return value if value.isascii() else replace_surrogates(value)
    if value is None:
        return None
    if hasattr(value, "__len__"):
        return NESTED_VALUE
    if isinstance(value, float) and value.is_integer():
        return str(int(value))  # a column of integer ids becomes floats when a value is missing
    return str(value) if value == value else None  # NaN is not equal to itself
