"""Date parsing."""

import sys
from datetime import date

import pytest
from babel.dates import get_month_names
from hypothesis import given, settings
from hypothesis import strategies as st

from aihe.ingest.dates import _load_month_numbers
from tests.helpers.review_files import parse_field


def test_localized_date_formats():
    values = [
        *("2024-03-01T23:30:00-05:00", "2024/3/1", "20240301", "2024年3月1日", "pe 1.3.2024 klo 18.05", "01.03.24"),
        *("45352", "45352.75", "1709290000", "1709290000123"),
        *("Mar 1, 2024", "Reviewed March 1st, 2024", "Friday, 1 March 2024", "01-Mar-24"),
        *("Fri Mar 01 10:00:00 +0000 2024", "Fri, 01 Mar 2024 10:00:00 GMT"),
        *("1. maaliskuuta 2024", "1. maalisk. 2024", "1 de marzo de 2024", "1er mars 2024", "1. März 2024"),
        *("1 mrt. 2024", "1 марта 2024 г.", "1 Mart 2024", "1. Mrz 2024"),
    ]
    assert dict(zip(values, parse_field("date", values), strict=True)) == dict.fromkeys(values, date(2024, 3, 1))


def test_month_names_and_abbreviations_are_unambiguous_across_languages():
    expected = {
        f"1 {name} 2024": date(2024, month, 1)
        for locale in ("en", "fi", "sv", "de", "es", "fr", "nl", "it", "pt", "ru", "tr")
        for width in ("wide", "abbreviated")
        for month, name in get_month_names(width, locale=locale).items()
    }
    assert dict(zip(expected, parse_field("date", list(expected)), strict=True)) == expected


def test_babel_is_not_imported_without_a_month_name(monkeypatch):
    _load_month_numbers.cache_clear()
    monkeypatch.setitem(sys.modules, "babel.dates", None)  # makes the import fail
    assert parse_field("date", ["20240301", "2 months ago"]) == [date(2024, 3, 1), None]


@pytest.mark.parametrize(
    ("values", "expected"),
    [
        (["01/02/2024", "13/02/2024"], [date(2024, 2, 1), date(2024, 2, 13)]),
        (["01/02/24", "02/13/24"], [date(2024, 1, 2), date(2024, 2, 13)]),
        (["14.3.2025", "1.3.2025", "1.33.2025"], [date(2025, 3, 14), date(2025, 3, 1), None]),
        (["01/02/2024", "13/02/2024", "14/02/2024", "02/13/2024"], [None] * 4),
        (["01/02/2024", "02/02/2024", "13.2.2024"], [None, date(2024, 2, 2), date(2024, 2, 13)]),
        (["2 months ago", "eilen", "March 2024", "2024", "2024-02-31", "24-03-14", "1 jui 2024", "0"], [None] * 8),
    ],
)
def test_day_and_month_order_is_inferred_per_file(values, expected):
    assert parse_field("date", values) == expected


@settings(max_examples=25)
@given(
    st.lists(st.dates(date(1995, 1, 1), date(2026, 1, 1)), min_size=1, max_size=6),
    st.sampled_from(["%d/%m/%Y", "%m/%d/%Y", "%d-%m-%Y", "%m/%d/%y %H:%M", "%d.%m.%Y", "%b %d, %Y"]),
)
def test_parsed_date_is_correct_or_null(dates, date_format):
    parsed_dates = parse_field("date", [value.strftime(date_format) for value in dates])
    assert all(actual in (expected, None) for actual, expected in zip(parsed_dates, dates, strict=True))
    assert parsed_dates == dates or all(value.day <= 12 for value in dates)


def test_date_after_next_year_is_null():
    next_year = date.today().year + 1
    values = [f"{next_year}-01-01", f"{next_year + 1}-01-01", "2099-01-01"]
    assert parse_field("date", values) == [date(next_year, 1, 1), None, None]
