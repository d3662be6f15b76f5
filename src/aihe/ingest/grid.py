"""Find the header and read the rows of a grid of cells. Shared by the CSV and Excel readers."""

import re
from collections import Counter
from collections.abc import Iterable
from pathlib import Path
from typing import Any, NamedTuple

from aihe.ingest.columns import ColumnNames, normalize_column_name
from aihe.ingest.objects import REVIEW_LIST_KEYS, read_records
from aihe.ingest.tables import POSITION_COLUMN, RawTable, collect_cells, disambiguate_column_names
from aihe.records import Reject

HEADER_SEARCH_ROWS = 50
# Apify's wide format has one row per restaurant, with the columns reviews/0/text, reviews/1/text and so on.
_WIDE_COLUMN_PATTERN = re.compile(rf"(?:{'|'.join(REVIEW_LIST_KEYS)})[/.](?P<index>\d+)[/.](?P<name>.+)")
# A number, a date or a sentence, which is data and not a column name.
_DATA_CELL_PATTERN = re.compile(r"[\d\s.,:/TZ+-]+|.*[.!]|(\S+\s+){3,}.*[^?]", re.DOTALL)
# The first cell of a totals row.
_TOTALS_PATTERN = re.compile("total|totals|grandtotal|sum|yhteensa|summa|totalt|gesamt|summe|totaal|итого|toplam")

type NumberedRows = Iterable[tuple[int, list[str]]]


class HeaderCandidate(NamedTuple):
    """One of the first rows of a grid. A CSV line yields one candidate for each possible delimiter."""

    line_number: int  # of the row's last line
    cells: list[str]
    delimiter: str = ""

    @property
    def filled_cell_count(self) -> int:
        """The number of non-empty cells."""
        return sum(map(bool, self.cells))


def find_header(candidates: list[HeaderCandidate], columns: ColumnNames) -> HeaderCandidate | None:
    """Return the one of `candidates` with a text column and the largest number of fields that `columns` recognizes."""
    rows_by_delimiter: dict[str, list[HeaderCandidate]] = {}
    matches = []
    for row in candidates:
        fields = {columns.get_field(_remove_wide_prefix(cell)) for cell in row.cells} - {None}
        previous_rows = rows_by_delimiter.setdefault(row.delimiter, [])
        if "text" in fields and (len(fields) > 1 or _follows_title_rows(row, previous_rows)):
            matches.append((row, len(fields)))
        previous_rows.append(row)
    if not matches:
        return None
    # A title can be the single word "Review", so the row after the first match also counts as an early row.
    first_line = min(row.line_number for row, _ in matches)
    next_line = min((row.line_number for row in candidates if row.line_number > first_line), default=first_line)

    def rank_match(match: tuple[HeaderCandidate, int]) -> tuple[int, bool, int, int]:
        row, field_count = match
        return field_count, row.line_number <= next_line, row.filled_cell_count, -row.line_number

    header, _ = max(matches, key=rank_match)
    return header


def guess_header(candidates: list[HeaderCandidate], columns: ColumnNames) -> list[str]:
    """Guess the column names for an error message, when `find_header` finds no text column in `candidates`.

    The result is empty if the row looks like data and has no name known to `columns`: it may contain a reviewer's name.
    """
    shape_counts = Counter((row.delimiter, len(row.cells)) for row in candidates)
    if not shape_counts:
        return []
    common_shapes = [shape for shape, count in shape_counts.items() if 2 * count >= max(shape_counts.values())]
    table_shape = max(common_shapes, key=lambda shape: (shape[1] > 1, shape_counts[shape], shape[1]))
    rows = [row for row in candidates if (row.delimiter, len(row.cells)) == table_shape]
    max_cell_count = max(row.filled_cell_count for row in rows)
    header = next(row.cells for row in rows if 4 * row.filled_cell_count >= 3 * max_cell_count)
    is_header = any(map(columns.get_field, header)) or not any(map(_DATA_CELL_PATTERN.fullmatch, header))
    return header if is_header else []


def read_grid(
    header: list[str], rows: NumberedRows, columns: ColumnNames, path: Path, position_unit: str, rejects: list[Reject]
) -> RawTable:
    """Read the `rows` below `header` in `path`, selecting the columns that `columns` recognizes.

    The row numbers count `position_unit`. A final totals row is dropped and reported in `rejects`.
    """
    names = disambiguate_column_names(header)
    rows = _filter_data_rows(header, rows)
    if any(map(_WIDE_COLUMN_PATTERN.fullmatch, names)):
        restaurants = ((position, _nest_wide_row(names, row)) for position, row in rows)
        return read_records(restaurants, columns, path, position_unit)

    selected_columns = [(index, name) for index, name in enumerate(names) if columns.get_field(name)]
    records = (
        (position, {name: row[index] for index, name in selected_columns if index < len(row)}) for position, row in rows
    )
    cells = collect_cells(records, path)
    # If the first column is not the text, a totals row has no text and is rejected for that reason later.
    is_text_first = len(names) > 1 and columns.get_field(names[0]) == "text"
    if is_text_first and cells.height and _TOTALS_PATTERN.fullmatch(normalize_column_name(cells[-1, names[0]] or "")):
        rejects.append(Reject(path.name, f"{position_unit} {cells[-1, POSITION_COLUMN]}", "row of totals", ""))
        cells = cells.head(-1)
    return RawTable(names, cells, position_unit)


def _follows_title_rows(row: HeaderCandidate, previous_rows: list[HeaderCandidate]) -> bool:
    """Return whether all `previous_rows` are titles. If not, a cell such as "review" in `row` is a value.

    A title is narrower than `row`, is marked as metadata, or is a single cell followed by a blank line.
    """
    if (
        len(previous_rows) == 1
        and previous_rows[0].filled_cell_count == 1
        and previous_rows[0].line_number < row.line_number - 1
    ):
        return True
    return all(
        previous.filled_cell_count < row.filled_cell_count or previous.cells[0].startswith(("#", "sep="))
        for previous in previous_rows
    )


def _filter_data_rows(header: list[str], rows: NumberedRows) -> NumberedRows:
    """Drop blank rows, and the copies of `header` in concatenated files."""
    for position, cells in rows:
        if not any(map(str.strip, cells)):
            continue
        # The substring test is a fast path that avoids stripping every cell.
        if header[0] not in cells[0] or [cell.strip("\ufeff \t") for cell in cells] != header:
            yield position, cells


def _remove_wide_prefix(name: str) -> str:
    match = _WIDE_COLUMN_PATTERN.fullmatch(name)
    return match["name"] if match else name


def _nest_wide_row(names: list[str], cells: list[str]) -> dict[str, Any]:
    """Convert a row in the wide format to a restaurant object with a list of reviews."""
    restaurant: dict[str, Any] = {}
    reviews: dict[str, dict[str, str]] = {}
    for name, cell in zip(names, cells, strict=False):
        if not cell:
            continue
        if match := _WIDE_COLUMN_PATTERN.fullmatch(name):
            reviews.setdefault(match["index"], {})[match["name"]] = cell
        else:
            restaurant[name] = cell
    return restaurant | {"reviews": list(reviews.values())}
