"""Read CSV, TSV and plain text files."""

import csv
import re
from collections.abc import Iterator
from itertools import chain, islice
from pathlib import Path

from aihe.errors import AiheError
from aihe.ingest.columns import ColumnNames
from aihe.ingest.grid import HEADER_SEARCH_ROWS, HeaderCandidate, NumberedRows, find_header, guess_header, read_grid
from aihe.ingest.io import MAX_LINE_CHARACTERS, MEGABYTE, check_row_count, read_lines
from aihe.ingest.tables import RawTable, collect_cells, create_empty_table
from aihe.records import Reject

# \x1f never occurs in text, so it parses a single-column file without splitting at its commas.
_DELIMITERS = "\x1f,;\t|"
_MAX_HEADER_CHARACTERS = MEGABYTE // 2
_QUOTED_CELL_PATTERN = re.compile(r'"(?:[^"]++|"")*"')


def read_delimited(path: Path, columns: ColumnNames, rejects: list[Reject]) -> RawTable:
    """Read the CSV or TSV file `path`, detecting its delimiter and header from the names that `columns` recognizes.

    Rows with the wrong number of cells are reported in `rejects`.
    """
    lines = read_lines(path)
    first_lines = list(islice(lines, HEADER_SEARCH_ROWS))
    candidates = _list_header_candidates(first_lines)
    if not candidates:
        raise AiheError(f"{path} is empty. Export it again.")
    header = find_header(candidates, columns)
    if not header:
        return create_empty_table(guess_header(candidates, columns))
    # In a file typed as `a, b, c`, the space after a delimiter is not part of the cell.
    skip_initial_space = f"{header.delimiter} " in first_lines[header.line_number - 1]
    rows = _parse_rows(path, chain(first_lines[header.line_number :], lines), header, skip_initial_space)
    rows = _filter_misaligned_rows(path, rows, header, columns, rejects)
    return read_grid(header.cells, rows, columns, path, "line", rejects)


def read_plain_text(path: Path, columns: ColumnNames, rejects: list[Reject]) -> RawTable:
    """Read one review from each line of `path`.

    A table, such as Excel's "Unicode Text" format, is passed to `read_delimited` with `columns` and `rejects`.
    """
    lines = read_lines(path)
    first_lines = list(islice(lines, HEADER_SEARCH_ROWS))
    nonblank_lines = [line.strip() for line in first_lines if line.strip()]
    header = find_header(_list_header_candidates(first_lines), columns)
    field_count = sum(bool(columns.get_field(cell)) for cell in header.cells) if header else 0
    is_tab_separated = len(nonblank_lines) > 1 and all("\t" in line for line in nonblank_lines[:2])
    if is_tab_separated or field_count > 1 or (header and header.line_number == 1 and header.filled_cell_count > 1):
        return read_delimited(path, columns, rejects)

    name = columns.text or "text"
    numbered_lines = enumerate(chain(first_lines, lines), 1)
    records = ((line_number, {name: line.strip()}) for line_number, line in numbered_lines if line.strip())
    if nonblank_lines and columns.get_field(nonblank_lines[0]) == "text":
        next(records)  # skip the header
    return RawTable([name], collect_cells(records, path))


def _list_header_candidates(lines: list[str]) -> list[HeaderCandidate]:
    """Split `lines` with each delimiter in turn, and return all non-blank rows."""
    csv.field_size_limit(MAX_LINE_CHARACTERS)
    candidates = []
    for delimiter in _DELIMITERS:
        truncated_lines = (line[:_MAX_HEADER_CHARACTERS] for line in lines)
        reader = csv.reader(truncated_lines, delimiter=delimiter, skipinitialspace=True)
        for row in reader:
            cells = [cell.strip() for cell in row]
            if any(cells):
                candidates.append(HeaderCandidate(reader.line_num, cells, delimiter))
    return candidates


def _parse_rows(path: Path, lines: Iterator[str], header: HeaderCandidate, skip_initial_space: bool) -> NumberedRows:
    """Parse the `lines` after `header`, and yield each row with the number of its first line."""
    reader = csv.reader(
        lines,
        delimiter=header.delimiter,
        strict=True,
        skipinitialspace=skip_initial_space,
        quoting=csv.QUOTE_NONE if _has_literal_quotes(path, header) else csv.QUOTE_MINIMAL,
    )
    line_number = header.line_number + 1
    try:
        for row_count, cells in enumerate(reader, 1):
            check_row_count(path, row_count)
            yield line_number, cells
            line_number = header.line_number + reader.line_num + 1
    except csv.Error as error:
        raise AiheError(
            f'{path}, line {line_number}: a quoted cell is not terminated. Close it, and escape each " inside it as "".'
        ) from error


def _filter_misaligned_rows(
    path: Path, rows: NumberedRows, header: HeaderCandidate, columns: ColumnNames, rejects: list[Reject]
) -> NumberedRows:
    """Drop the rows whose cells are under the wrong columns, which could put a reviewer's name in any field."""
    column_count = len(header.cells)
    # If an unquoted line break in the text truncated the previous row: the number of cells in its remainder.
    remainder_length = 0
    for line_number, cells in rows:
        if len(cells) == column_count:
            remainder_length = 0
            yield line_number, cells
            continue
        if any(map(str.strip, cells[column_count:])):
            reason = "row with more cells than the header"
        elif len(cells) > column_count or not any(map(str.strip, cells)):
            yield line_number, cells
            continue
        elif len(cells) == remainder_length or (remainder_length and len(cells) == 1):
            reason = "line that seems to continue the row before it"
            if len(cells) == remainder_length:
                remainder_length = 0
        else:
            reason = "row with fewer cells than the header, kept with the rest null"
            ends_in_text = columns.get_field(header.cells[len(cells) - 1]) == "text"
            remainder_length = column_count - len(cells) + 1 if ends_in_text else 0
            yield line_number, cells
        detail = (
            f"{len(cells)} cells under {column_count} columns; "
            f"quote any text that holds {header.delimiter!r} or a line break"
        )
        rejects.append(Reject(path.name, f"line {line_number}", reason, detail))


def _has_literal_quotes(path: Path, header: HeaderCandidate) -> bool:
    """Detect a TSV file without quoting, in which each line is a row and quotation marks are part of the text."""
    if header.delimiter != "\t":
        return False
    has_literal_quotes = False
    for line in filter(str.strip, islice(read_lines(path), header.line_number, None)):
        cells = line.rstrip("\r\n").split("\t")
        if len(cells) != len(header.cells):
            return False
        if '"' in line and any(cell.startswith('"') and not _QUOTED_CELL_PATTERN.fullmatch(cell) for cell in cells):
            has_literal_quotes = True
    return has_literal_quotes
