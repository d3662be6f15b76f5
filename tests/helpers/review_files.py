"""Write review files and read them with `read_reviews`."""

import csv
import io

import openpyxl
import polars as pl

from aihe.ingest.columns import ColumnNames
from aihe.ingest.reviews import read_reviews


def read_sources(*sources, **column_names):
    """Return the reviews and rejects of `sources`, with `column_names` as the user-specified columns."""
    return read_reviews(sources, ColumnNames(**column_names))


def read_column(source, name="text"):
    """Return the column `name` of the reviews in `source` as a list."""
    reviews, _ = read_sources(source)
    return reviews[name].to_list()


def parse_field(field, values):
    """Read `values` as the column `field` and return the parsed values. Assert that each null has a reject."""
    reviews, rejects = read_sources(pl.DataFrame({"text": "Good", field: values}))
    assert len(rejects) == reviews[field].null_count()
    return reviews[field].to_list()


def format_csv(rows, delimiter=","):
    """Format the dicts `rows` as CSV with a header."""
    buffer = io.StringIO()
    writer = csv.DictWriter(buffer, rows[0], delimiter=delimiter)
    writer.writeheader()
    writer.writerows(rows)
    return buffer.getvalue()


def write_fixture(directory, content, name="reviews.csv"):
    """Write `content`, bytes or a string to encode as UTF-8, to `directory / name` and return that path."""
    path = directory / name
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return path


def write_workbook(path, **rows_by_sheet):
    """Write an Excel workbook to `path`, with a sheet for each keyword argument, and return `path`."""
    workbook = openpyxl.Workbook(write_only=True)
    for title, rows in rows_by_sheet.items():
        sheet = workbook.create_sheet(title)
        for row in rows:
            sheet.append(row)
    workbook.save(path)
    return path
