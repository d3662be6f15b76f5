"""summary.csv and summary.xlsx, written so that a spreadsheet never evaluates user text as a formula."""

from collections.abc import Mapping
from datetime import datetime
from functools import partial
from pathlib import Path
from typing import Any

import polars as pl

_MAX_SHEET_ROWS = 2**20 - 1  # Excel's limit, minus the header
_CREATION_TIME = datetime(2000, 1, 1)  # fixed, so that equal tables produce identical files
# In locales that split on semicolons, Excel starts a cell after each semicolon and line break, even inside quotes.
_FORMULA_PATTERN = r'(^|[;\r\n])((?:[^\S\r\n]|")*[=+\-@])'


def write_csv(table: pl.DataFrame, path: Path) -> None:
    """Write `table` to `path` with a byte order mark for Excel, escaping formulas with an apostrophe."""
    escaped_text = pl.col(pl.String).str.replace_all(_FORMULA_PATTERN, "${1}'${2}")
    table.with_columns(escaped_text).write_csv(path, include_bom=True)


def write_workbook(tables: Mapping[str, pl.DataFrame], path: Path) -> None:
    """Write each of `tables` to a worksheet in `path`. A table over the row limit continues on numbered sheets."""
    from xlsxwriter import Workbook  # The image of the `analyze` stage does not include it.

    with path.open("wb") as file, Workbook(file, {"constant_memory": True}) as workbook:
        workbook.set_properties({"created": _CREATION_TIME})
        for name, table in tables.items():
            chunks = list(table.iter_slices(_MAX_SHEET_ROWS)) or [table]
            for number, chunk in enumerate(chunks, 1):
                _write_sheet(workbook, name if number == 1 else f"{name} {number}", chunk)


def _write_sheet(workbook: Any, name: str, table: pl.DataFrame) -> None:
    sheet = workbook.add_worksheet(name)
    # Typed writers, because the generic `write` interprets some strings as formulas or links.
    write_date = partial(sheet.write_datetime, cell_format=workbook.add_format({"num_format": "yyyy-mm-dd"}))
    writer_by_type = {pl.String: sheet.write_string, pl.Date: write_date}
    writers = [writer_by_type.get(type(dtype), sheet.write_number) for dtype in table.dtypes]
    for column_index, (title, dtype) in enumerate(table.schema.items()):
        sheet.set_column(column_index, column_index, max(len(title) + 4, 24 if dtype == pl.String else 11))
    sheet.write_row(0, 0, table.columns, workbook.add_format({"bold": True}))
    sheet.freeze_panes(1, 0)
    sheet.autofilter(0, 0, table.height, table.width - 1)
    for row_index, values in enumerate(table.iter_rows(), 1):
        for column_index, value in enumerate(values):
            if value is not None:
                writers[column_index](row_index, column_index, value)
