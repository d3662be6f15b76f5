"""Map the columns of a table to review fields, by their names and, where a name is ambiguous, by their values."""

from typing import NamedTuple

import polars as pl

from aihe.errors import AiheError
from aihe.ingest.columns import (
    AMBIGUOUS_ALIASES,
    COLUMN_ALIASES,
    EXPORT_LAYOUTS,
    OUTER_PREFIX,
    PARENT_PREFIX,
    ColumnNames,
    ExportLayout,
    normalize_column_name,
)
from aihe.ingest.dates import parse_dates
from aihe.ingest.ratings import parse_ratings
from aihe.ingest.tables import POSITION_COLUMN, RawTable
from aihe.progress import log_info

_TEXT_SAMPLE_SIZE = 1000
_MAX_COLUMNS_IN_MESSAGE = 60


class MissingTextColumnError(AiheError):
    """A table has no column with review text."""


class MappedTable(NamedTuple):
    """A table whose columns are review fields, with values that are not yet parsed."""

    fields: pl.DataFrame  # `position`, and a string column for each field of COLUMN_ALIASES
    month_first: bool  # whether the export is known to write the month before the day


def map_columns(table: RawTable, columns: ColumnNames, source_label: str, source_name: str) -> MappedTable:
    """Select a column of `table` for each review field, and log the selection.

    Names in `columns` override the inference. Errors use `source_label`, and log messages the shorter `source_name`.
    """
    mapper = _ColumnMapper(table, columns, source_label)
    for field in COLUMN_ALIASES:
        mapper.map_field(field)

    descriptions = [
        field if names == [field] else f"{field} from {' or '.join(map(repr, names))}"
        for field, names in mapper.selected_columns.items()
        if field != "author"
    ]
    log_info(f"{source_name}: {', '.join(descriptions)}")
    for field, name in mapper.skipped_columns.items():
        if field not in mapper.selected_columns:
            log_info(
                f"{source_name}: {name!r} may not be the review's {field}. If it is, pass --{field}-column {name!r}."
            )

    values = {field: mapper.values.get(field, mapper.null_column) for field in COLUMN_ALIASES}
    return MappedTable(pl.DataFrame({"position": table.cells[POSITION_COLUMN], **values}), mapper.layout.month_first)


class _ColumnMapper:
    """Maps one field at a time. A column that was selected for one field is unavailable to later fields."""

    def __init__(self, table: RawTable, columns: ColumnNames, source_label: str) -> None:
        self._table = table
        self._columns = columns
        self._source_label = source_label
        self._names_by_alias: dict[str, list[str]] = {}
        for name in table.column_names:
            self._names_by_alias.setdefault(normalize_column_name(name), []).append(name)
        self.layout = self._detect_layout()
        self.null_column = pl.repeat(None, table.cells.height, dtype=pl.String, eager=True)
        # All keyed by field.
        self.selected_columns: dict[str, list[str]] = {}
        self.values: dict[str, pl.Series] = {}
        self.skipped_columns: dict[str, str] = {}  # the first column whose name matched but whose values did not

    def map_field(self, field: str) -> None:
        """Select the columns of `field`. Raise if there are none for the text or for a user-specified name."""
        override = self._columns.get_override(field)
        if override:
            names = self._find_override_columns(field, override)
        else:
            names = self._find_layout_columns(field) or self._infer_columns(field)
        if names:
            self.selected_columns[field] = names
            self.values[field] = self._coalesce_columns(names, field)
        elif override or field == "text":
            raise self._create_missing_column_error(field, override)

    def _detect_layout(self) -> ExportLayout:
        for layout in EXPORT_LAYOUTS:
            if any(self._names_by_alias.keys() >= set(signature.split()) for signature in layout.signatures):
                return layout
        return ExportLayout(signatures=(), columns={})

    def _find_override_columns(self, field: str, override: str) -> list[str]:
        for alias in self._columns.list_aliases(field):
            if names := self._names_by_alias.get(alias):
                return [override] if override in names else names
        return []

    def _find_layout_columns(self, field: str) -> list[str]:
        if field == "restaurant" and self._find_candidates(COLUMN_ALIASES[field]):
            return []  # the user has added a restaurant column to the export
        return [name for names in self._find_candidates(self.layout.columns.get(field, [])) for name in names]

    def _infer_columns(self, field: str) -> list[str]:
        """Return the first candidate whose values fit `field`."""
        aliases = self._columns.list_aliases(field)
        if field == "restaurant":
            aliases = aliases + AMBIGUOUS_ALIASES[field]
        candidates = self._find_candidates(aliases)
        if field == "rating" and len(candidates) > 1 and "review" not in normalize_column_name(candidates[0][0]):
            # Of `stars` and `rating`, one that is constant within each restaurant is the restaurant's overall rating.
            restaurants = self._get_restaurants()
            candidates.sort(key=lambda names: _is_constant_within(self._coalesce_columns(names, field), restaurants))
        for names in candidates:
            if self._fits_field(field, normalize_column_name(names[0]), self._coalesce_columns(names, field)):
                return names
            if field in AMBIGUOUS_ALIASES:
                self.skipped_columns.setdefault(field, names[0])
        return []

    def _fits_field(self, field: str, alias: str, values: pl.Series) -> bool:
        is_ambiguous = alias in AMBIGUOUS_ALIASES.get(field, [])
        match field:
            case "text":
                return _is_text(values)
            case "restaurant_id" if alias == normalize_column_name(PARENT_PREFIX + "id"):
                # If the reviews name their restaurants themselves, the parent's id identifies the export.
                candidates = self._find_candidates(self._columns.list_aliases("restaurant"))
                return all(names[0].startswith((PARENT_PREFIX, OUTER_PREFIX)) for names in candidates)
            case "restaurant" if is_ambiguous:
                author_names = next(iter(self._find_candidates(self._columns.list_aliases("author"))), [])
                authors = self._coalesce_columns(author_names, "author")
                return _is_restaurant_name(values, self._get_restaurants(), authors)
            case "date" if is_ambiguous:
                return _is_review_date(values)
            case "rating":
                if is_ambiguous and not _is_rating(values):
                    return False
                return "review" in alias or not _is_average_rating(values, self._get_restaurants())
        return True

    def _find_candidates(self, aliases: list[str]) -> list[list[str]]:
        """Return the column names that match each of `aliases`, omitting absent and already selected aliases."""
        used_aliases = {normalize_column_name(name) for names in self.selected_columns.values() for name in names}
        return [
            self._names_by_alias[alias]
            for alias in aliases
            if alias in self._names_by_alias and alias not in used_aliases
        ]

    def _get_restaurants(self) -> pl.Series:
        return self.values.get("restaurant_id", self.values.get("restaurant", self.null_column))

    def _coalesce_columns(self, names: list[str], field: str) -> pl.Series:
        """Return the first non-empty value of each row. Raise if columns with the same name have different values."""
        cells = self._table.cells
        values = [cells[name].replace("", None) for name in names if name in cells]
        has_duplicate_names = len(values) > 1 and len(set(map(normalize_column_name, names))) == 1
        if has_duplicate_names and field != "author" and (values[0] != values[1]).any():
            raise AiheError(f"{self._source_label} has {len(names)} columns named {names[0]!r}. Rename all but one.")
        return pl.select(pl.coalesce(*values, self.null_column)).to_series()

    def _create_missing_column_error(self, field: str, override: str) -> AiheError:
        quoted_names = [repr(name[:40]) for name in self._table.column_names if name]
        if quoted_names:
            listing = ", ".join(quoted_names[:_MAX_COLUMNS_IN_MESSAGE])
            if len(quoted_names) > _MAX_COLUMNS_IN_MESSAGE:
                listing += f" and {len(quoted_names) - _MAX_COLUMNS_IN_MESSAGE} more"
            problem = f"no column {override!r}" if override else "no text column"
            message = f"{problem}. Its columns are {listing}. Select one with --{field}-column."
        else:
            message = "no header row with a text column. Name its columns in the first row, or pass --text-column."
        for names in self._find_candidates(self._columns.list_aliases(field)):
            message += f" {names[0]!r} contains only numbers."
        error_type = MissingTextColumnError if field == "text" else AiheError
        return error_type(f"{self._source_label} has {message}")


def _is_text(values: pl.Series) -> bool:
    """Return False for a numeric column: `review` can be an index or a score, and `comments` a count."""
    sample = values.drop_nulls().head(_TEXT_SAMPLE_SIZE)
    return sample.is_empty() or not sample.str.contains(r"^[\d\s.,/-]+$").all()


def _is_rating(values: pl.Series) -> bool:
    """Return whether more than half of the non-null `values` parse as ratings."""
    return 2 * parse_ratings(values).values.count() > values.count()


def _is_constant_within(values: pl.Series, restaurants: pl.Series) -> bool:
    """Return whether each restaurant has a single value, and at least one has it in several rows."""
    pairs = pl.DataFrame({"value": values, "restaurant": restaurants.fill_null("")}).drop_nulls()
    return pairs.is_empty() or pairs.n_unique() == pairs["restaurant"].n_unique() < pairs.height


def _is_average_rating(values: pl.Series, restaurants: pl.Series) -> bool:
    """Detect restaurant averages: reviewers do not all rate 4.3, or all 4.5 at one restaurant and 4 at another."""
    unique_values = values.drop_nulls().unique()
    has_tenths = unique_values.str.contains(r"^\s*\d[.,](?:[1-46-9]|\d[1-9])").any()
    has_halves = (
        unique_values.str.contains(r"^\s*\d[.,]5").any()
        and len(unique_values) > 1
        and len(values) >= 3 * restaurants.n_unique()
    )
    return (has_tenths or has_halves) and _is_constant_within(values, restaurants)


def _is_review_date(values: pl.Series) -> bool:
    """Return False for a `timestamp` that has the same date in every row, which is the date of scraping."""
    dates = parse_dates(values).drop_nulls()
    return dates.n_unique() > 1 or len(dates) == 1


def _is_restaurant_name(values: pl.Series, restaurant_ids: pl.Series, authors: pl.Series) -> bool:
    """Return whether a `name` column repeats either together with `restaurant_ids` or across different `authors`."""
    if not 0 < 2 * values.n_unique() <= values.count():
        return False
    if restaurant_ids.count():
        return _is_constant_within(values, restaurant_ids)
    return 2 * values.n_unique() <= authors.drop_nulls().n_unique()
