"""Read Parquet files, and Polars and pandas frames. Columns that cannot contain a review field are not loaded."""

from pathlib import Path
from typing import Any

import polars as pl

from aihe.errors import AiheError
from aihe.ingest.columns import ColumnNames
from aihe.ingest.io import MAX_NESTING_DEPTH, check_row_count, check_uncompressed_size, create_nesting_error, open_bytes
from aihe.ingest.objects import is_review_list_key, read_records
from aihe.ingest.tables import NESTED_VALUE, POSITION_COLUMN, RawTable, disambiguate_column_names


def read_parquet(path: Path, columns: ColumnNames) -> RawTable:
    """Read the columns of the Parquet file `path` that `columns` recognizes."""
    with open_bytes(path) as file:
        try:
            frame = pl.scan_parquet(file.read() if path.suffix.lower() == ".gz" else file)
            check_row_count(path, frame.select(pl.len()).collect().item())
            return _read_polars_frame(frame, columns, path)
        except (pl.exceptions.PolarsError, pl.exceptions.PanicException, OSError) as error:
            raise AiheError(f"{path} is not a valid Parquet file. Export it again.") from error


def read_frame(frame: Any, columns: ColumnNames) -> RawTable:
    """Read the columns of a Polars or pandas `frame` that `columns` recognizes."""
    if isinstance(frame, pl.DataFrame | pl.LazyFrame):
        return _read_polars_frame(frame.lazy(), columns, "frame")
    if hasattr(frame, "columns") and hasattr(frame, "iloc"):  # duck typing avoids importing pandas
        return _read_pandas_frame(frame, columns)
    raise AiheError(f"Reviews must be a path or a pandas or Polars frame, not {type(frame).__name__}.")


def _read_pandas_frame(frame: Any, columns: ColumnNames) -> RawTable:
    names = disambiguate_column_names(frame.columns)
    values_by_name = {}
    for index, name in enumerate(names):
        column = frame.iloc[:, index]
        if columns.get_field(name) or (column.dtype == object and any(map(_is_container, column))):
            cells = column.astype(object).where(column.notna(), None).tolist()
            values_by_name[name] = [cell.tolist() if hasattr(cell, "tolist") else cell for cell in cells]
    records = (dict(zip(values_by_name, row, strict=True)) for row in zip(*values_by_name.values(), strict=True))
    table = read_records(enumerate(records, 1), columns, "frame", "row")
    skipped_names = [name for name in names if name not in values_by_name]
    return table._replace(column_names=list(dict.fromkeys(table.column_names + skipped_names)))


def _read_polars_frame(frame: pl.LazyFrame, columns: ColumnNames, source: Path | str) -> RawTable:
    frame = _unnest_structs(frame, source)
    schema = frame.collect_schema()
    if any(dtype == pl.List and is_review_list_key(name) for name, dtype in schema.items()):
        rows = (row for batch in frame.collect_batches() for row in batch.iter_rows(named=True))
        return read_records(enumerate(rows, 1), columns, source, "row")

    # Select by index: `pl.col` would interpret a name such as `^a$` as a pattern.
    selected_columns = [
        (pl.nth(index), name, dtype) for index, (name, dtype) in enumerate(schema.items()) if columns.get_field(name)
    ]
    if isinstance(source, Path):  # dictionary encoding stores a value once, however many rows repeat it
        byte_counts = [_count_bytes(column, dtype).cast(pl.Int64).sum() for column, _, dtype in selected_columns]
        totals = frame.select(*byte_counts, pl.len().alias(POSITION_COLUMN)).collect(engine="streaming")
        check_uncompressed_size(source, sum(totals.row(0)))
    positions = pl.int_range(1, pl.len() + 1).alias(POSITION_COLUMN)
    strings = (_cast_to_string(column, dtype).alias(name) for column, name, dtype in selected_columns)
    return RawTable(schema.names(), frame.select(positions, *strings).collect(), "row")


def _unnest_structs(frame: pl.LazyFrame, source: Path | str) -> pl.LazyFrame:
    for _ in range(MAX_NESTING_DEPTH + 1):
        struct_names = [name for name, dtype in frame.collect_schema().items() if dtype == pl.Struct]
        if not struct_names:
            return frame
        frame = frame.unnest(struct_names, separator=".")
    raise create_nesting_error(source)


def _count_bytes(column: pl.Expr, dtype: pl.DataType) -> pl.Expr:
    if dtype in (pl.Categorical, pl.Enum):
        return column.cat.len_bytes()
    return column.str.len_bytes() if dtype == pl.String else column.is_not_null()


def _is_container(cell: object) -> bool:
    return hasattr(cell, "__len__") and not isinstance(cell, str)


def _cast_to_string(column: pl.Expr, dtype: pl.DataType) -> pl.Expr:
    if dtype.is_nested() or dtype in (pl.Object, pl.Binary, pl.Duration):
        return pl.when(column.is_not_null()).then(pl.lit(NESTED_VALUE))
    return (column.fill_nan(None) if dtype.is_float() else column).cast(pl.String)
