"""Parse dates from strings. Invalid and ambiguous dates become null."""

from collections import defaultdict
from datetime import date
from functools import cache, partial
from itertools import product

import polars as pl

_MONTH_LOCALES = ("en", "fi", "sv", "de", "es", "fr", "nl", "it", "pt", "ru", "tr")
_MIN_MONTH_PREFIX_LENGTH = 3
# "mar" is also a prefix of Finnish "marraskuu" (November), and CLDR lacks the German abbreviation "Mrz".
_EXTRA_MONTH_NUMBERS = {"mar": 3, "mrz": 3}

_DAY_PATTERN = r"(?<day>\d\d?)(?:st|nd|rd|th|er|º|:e|:a)?"
_MONTH_NAME_PATTERN = r"(?<month>\p{L}{3,})"
_SEPARATOR_PATTERN = r"[\s.,/-]*(?:(?:del|de|of|päivänä) )?"
_DAY_MONTH_NAME_PATTERN = (
    rf"^\D*{_DAY_PATTERN}{_SEPARATOR_PATTERN}{_MONTH_NAME_PATTERN}{_SEPARATOR_PATTERN}(?<year>\d{{4}}|\d\d$)"
)
_MONTH_NAME_DAY_PATTERN = (
    rf"^(?:\D*\s)?{_MONTH_NAME_PATTERN}{_SEPARATOR_PATTERN}{_DAY_PATTERN}[\s,]+(?:[\d:]{{8}} \S+ )?(?<year>\d{{4}})"
)
_YEAR_FIRST_PATTERN = r"^\D*(?<year>\d{4})[-/.年년] ?(?<month>\d\d?)[-/.月월] ?(?<day>\d\d?)(?:\D|$)"
_YEAR_LAST_PATTERN = r"^\D*(?<first>\d\d?)(?<separator>[-/.]) ?(?<second>\d\d?)[-/.] ?(?<year>\d{4}|\d\d)(?:\D|$)"
_COMPACT_PATTERN = r"^(?<year>\d{4})(?<month>\d\d)(?<day>\d\d)(?:t|$)"

_MIN_DATE = date(1990, 1, 1)
_EXCEL_SERIAL_OF_UNIX_EPOCH = 25_569
_SECONDS_PER_DAY = 86_400
# A day and month order is accepted if its dates outnumber the other order's by this factor, which tolerates typos.
_MIN_ORDER_RATIO = 20


def parse_dates(values: pl.Series, month_first: bool = False) -> pl.Series:
    """Parse the strings `values` as dates. `month_first` is the order to assume if no value determines it."""
    max_date = date(date.today().year + 1, 12, 31)  # changes only once a year, so that runs are reproducible
    parsers = (
        partial(_parse_numeric_dates, pattern=_YEAR_FIRST_PATTERN),
        partial(_parse_year_last_dates, month_first=month_first),
        _parse_serial_dates,
        partial(_parse_month_name_dates, pattern=_DAY_MONTH_NAME_PATTERN),
        partial(_parse_month_name_dates, pattern=_MONTH_NAME_DAY_PATTERN),
        partial(_parse_numeric_dates, pattern=_COMPACT_PATTERN),
    )
    unparsed = values.drop_nulls().unique()
    parsed = []
    for parser in parsers:
        dates = parser(unparsed.str.normalize("NFKC").str.to_lowercase().str.strip_chars())
        is_valid = dates.is_between(_MIN_DATE, max_date).fill_null(False)
        parsed.append(pl.DataFrame({"value": unparsed, "date": dates}).filter(is_valid))
        unparsed = unparsed.filter(~is_valid)
        if unparsed.is_empty():
            break
    return values.to_frame("value").join(pl.concat(parsed), on="value", how="left", maintain_order="left")["date"]


def _parse_numeric_dates(texts: pl.Series, pattern: str) -> pl.Series:
    return _build_dates(_extract_groups(texts, pattern))


def _parse_month_name_dates(texts: pl.Series, pattern: str) -> pl.Series:
    parts = _extract_groups(texts, pattern)
    if parts["month"].count():  # Babel is loaded only if there is a month name to look up
        parts = parts.with_columns(pl.col("month").replace(_load_month_numbers()))
    return _build_dates(parts)


def _parse_year_last_dates(texts: pl.Series, month_first: bool) -> pl.Series:
    """Parse dates such as 1/2/2024. The day and month order is inferred separately for dotted and other dates."""
    parts = _extract_groups(texts, _YEAR_LAST_PATTERN)
    # 24-03-14 is ambiguous, because it can also start with the year.
    ends_with_year = (pl.col("separator") != "-") | (pl.col("year").str.len_chars() > 2)
    parts = parts.with_columns(year=pl.when(ends_with_year).then("year"))
    day_first_dates = _build_dates(parts.rename({"first": "day", "second": "month"}))
    month_first_dates = _build_dates(parts.rename({"first": "month", "second": "day"}))

    dates = pl.repeat(None, len(texts), dtype=pl.Date, eager=True)
    for is_dotted in (True, False):
        mask = ((parts["separator"] == ".") == is_dotted).fill_null(False)
        # Count the dates that are valid in only one order.
        day_first_count = int((mask & day_first_dates.is_not_null() & month_first_dates.is_null()).sum())
        month_first_count = int((mask & month_first_dates.is_not_null() & day_first_dates.is_null()).sum())
        if day_first_count > _MIN_ORDER_RATIO * month_first_count or (is_dotted and not month_first_count):
            dates = day_first_dates.zip_with(mask, dates)
        elif month_first_count > _MIN_ORDER_RATIO * day_first_count or (month_first and not day_first_count):
            dates = month_first_dates.zip_with(mask, dates)
        else:  # the order is unknown, so accept only the dates that are equal in both orders
            dates = day_first_dates.zip_with(mask & day_first_dates.eq_missing(month_first_dates), dates)
    return dates


def _parse_serial_dates(texts: pl.Series) -> pl.Series:
    """Parse Excel serial numbers, and Unix timestamps in seconds, milliseconds, microseconds or nanoseconds."""
    days = texts.str.extract(r"^(\d{5})(?:[.,]\d+)?$").cast(pl.Int64, strict=False) - _EXCEL_SERIAL_OF_UNIX_EPOCH
    seconds = texts.str.extract(r"^(1\d{9})(?:\d{3}){0,3}(?:\.\d+)?$").cast(pl.Int64, strict=False)
    return days.fill_null(seconds // _SECONDS_PER_DAY).cast(pl.Date)


def _extract_groups(texts: pl.Series, pattern: str) -> pl.DataFrame:
    return texts.str.extract_groups(pattern).struct.unnest()


def _build_dates(parts: pl.DataFrame) -> pl.Series:
    """Build dates from the string columns `year`, `month` and `day`. Two-digit years range from 1990 to 2089."""
    year = pl.col("year").str.replace(r"^(9\d)$", "19${1}").str.replace(r"^(\d\d)$", "20${1}")
    iso_date = pl.format("{}-{}-{}", year, "month", "day")
    return parts.select(iso_date.str.to_date("%Y-%m-%d", strict=False)).to_series()


@cache
def _load_month_numbers() -> dict[str, str]:
    """Map lowercase month names and their prefixes to month numbers, omitting prefixes that match several months."""
    from babel.dates import get_month_names

    months_by_prefix: defaultdict[str, set[int]] = defaultdict(set)
    for locale, width, context in product(_MONTH_LOCALES, ("wide", "abbreviated"), ("format", "stand-alone")):
        for month, name in get_month_names(width, context, locale).items():  # type: ignore[arg-type]
            name = name.lower().removesuffix(".")
            for length in range(_MIN_MONTH_PREFIX_LENGTH, len(name) + 1):
                months_by_prefix[name[:length]].add(month)
    month_numbers = {prefix: months.pop() for prefix, months in months_by_prefix.items() if len(months) == 1}
    return {name: str(month) for name, month in (month_numbers | _EXTRA_MONTH_NUMBERS).items()}
