"""Read Excel workbooks row by row."""

import warnings
import zipfile
from collections.abc import Iterator
from itertools import chain, islice
from pathlib import Path
from typing import Any

from aihe.errors import AiheError
from aihe.ingest.columns import ColumnNames
from aihe.ingest.grid import HEADER_SEARCH_ROWS, HeaderCandidate, find_header, guess_header, read_grid
from aihe.ingest.io import check_row_count, check_uncompressed_size, open_bytes
from aihe.ingest.tables import RawTable, create_empty_table
from aihe.progress import log_info
from aihe.records import Reject


def read_workbook(path: Path, columns: ColumnNames, rejects: list[Reject]) -> list[RawTable]:
    """Read each visible sheet of `path` in which `columns` recognizes a text column. Dropped rows go to `rejects`.

    If there is no such sheet, return the widest header, so that the caller's error can list its columns.
    """
    import openpyxl

    # openpyxl warns about styles and other parts that are not read.
    with open_bytes(path) as file, warnings.catch_warnings(action="ignore"):
        try:
            check_uncompressed_size(path, sum(member.file_size for member in zipfile.ZipFile(file).infolist()))
            workbook = openpyxl.load_workbook(file, read_only=True, data_only=True, keep_links=False)
            sheets = [sheet for sheet in workbook.worksheets if sheet.sheet_state == "visible"]
            tables = [_read_sheet(path, sheet, columns, rejects)._replace(sheet_name=sheet.title) for sheet in sheets]
        except AiheError, MemoryError:
            raise
        except Exception as error:  # openpyxl propagates the exceptions of its zip, XML and number parsers
            raise AiheError(
                f"{path} is not a valid .xlsx workbook, is password-protected or defines XML entities. "
                "Open it in Excel and save it again as .xlsx, with no password."
            ) from error
    # A table without reviews has only the position column.
    review_tables = [table for table in tables if table.cells.width > 1]
    if not review_tables:
        return [max(tables, key=lambda table: len(table.column_names), default=create_empty_table([]))]
    for table in tables:
        if table.column_names and table.cells.width == 1:
            log_info(f"{path.name}: skipping sheet {table.sheet_name!r}, which has no text column or no rows")
    return review_tables


def _read_sheet(path: Path, sheet: Any, columns: ColumnNames, rejects: list[Reject]) -> RawTable:
    rows = _read_nonblank_rows(path, sheet)
    first_rows = list(islice(rows, HEADER_SEARCH_ROWS))
    column_count = max((len(cells) for _, cells in first_rows), default=0)
    candidates = [
        HeaderCandidate(row_number, [cell.strip() for cell in cells] + [""] * (column_count - len(cells)))
        for row_number, cells in first_rows
    ]
    header = find_header(candidates, columns)
    if not header:
        return create_empty_table(guess_header(candidates, columns))
    first_data_rows = [(row_number, cells) for row_number, cells in first_rows if row_number > header.line_number]
    return read_grid(header.cells, chain(first_data_rows, rows), columns, path, "row", rejects)


def _read_nonblank_rows(path: Path, sheet: Any) -> Iterator[tuple[int, list[str]]]:
    from openpyxl.utils.escape import unescape

    sheet.reset_dimensions()  # some exporters declare a size of one cell
    cell_count = 0
    for row_number, values in enumerate(sheet.iter_rows(values_only=True), 1):
        check_row_count(path, row_number)
        cell_count += len(values)  # a single cell in a high column pads its row with empty cells
        check_uncompressed_size(path, cell_count)
        if values.count(None) < len(values):
            cells = ["" if value is None else str(value) for value in values]
            if any(map(str.strip, cells)):
                yield row_number, [unescape(cell) if "_x" in cell else cell for cell in cells]
