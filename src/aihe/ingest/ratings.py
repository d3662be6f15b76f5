"""Parse ratings from strings and rescale them to a maximum of 5. Invalid and ambiguous ratings become null."""

import re
import unicodedata
from typing import NamedTuple

import polars as pl

_NUMBER_WORDS = {"one": 1, "two": 2, "three": 3, "four": 4, "five": 5}
_OUT_OF_PATTERN = "/|out of|of|von|sur|de|van|av|su|из"
_NUMBER_PATTERN = r"\d{1,3}(?:[.,]\d{1,20})?(?:e[+-]?\d\d?)?"
_UNSCALED_RATING_PATTERN = re.compile(rf"[^\d-]*({_NUMBER_PATTERN})[^\d%]*")
_SCALED_RATING_PATTERNS = (
    re.compile(
        rf"[^\d-]*(?P<value>{_NUMBER_PATTERN})[^\d/]*?(?:{_OUT_OF_PATTERN}) ?(?P<scale>5|10|100)(?:[.,]0)?[^\d/]*"
    ),
    re.compile(rf"\D*(?P<scale>5|10) üzerinden (?P<value>{_NUMBER_PATTERN})\D*"),  # Turkish puts the scale first
    re.compile(r".*bubble_(?P<value>[1-5][05])(?P<scale>)"),  # TripAdvisor's CSS classes, on a scale of 50
)
_STAR_ICONS_PATTERN = re.compile("[★⭐*]+☆*")


class ParsedRatings(NamedTuple):
    """The ratings of one column."""

    values: pl.Series  # floats from 0.5 to 5, or null
    scale: int  # the maximum inferred for numbers that state no scale, or 0 if it could not be inferred


def parse_ratings(values: pl.Series) -> ParsedRatings:
    """Parse the strings `values` as ratings. Numbers that state no scale share one, inferred from all of them."""
    parsed = {value: _parse_rating(value) for value in values.drop_nulls().unique()}
    unscaled_numbers = {value: number for value, (number, scale) in parsed.items() if number and not scale}
    inferred_scale = _infer_scale(_map_to_floats(values, unscaled_numbers).drop_nulls())
    ratings = {}
    for value, (number, stated_scale) in parsed.items():
        scale = stated_scale or inferred_scale
        if scale and scale / 10 <= number <= scale:
            ratings[value] = 5 * number / scale
    return ParsedRatings(_map_to_floats(values, ratings), inferred_scale)


def _parse_rating(value: str) -> tuple[float, int]:
    """Return the number and the scale that `value` states. Either is 0 if it is absent."""
    text = unicodedata.normalize("NFKC", value[:100]).replace("\ufe0f", "").strip().lower()
    for pattern in _SCALED_RATING_PATTERNS:
        if match := pattern.fullmatch(text):
            return float(match["value"].replace(",", ".")), int(match["scale"] or 50)
    if match := _UNSCALED_RATING_PATTERN.fullmatch(text):
        return float(match[1].replace(",", ".")), 0
    if _STAR_ICONS_PATTERN.fullmatch(text):
        return len(text.rstrip("☆")), 5
    return _NUMBER_WORDS.get(text.removesuffix("s").removesuffix(" star"), 0), 5


def _infer_scale(numbers: pl.Series) -> int:
    """Infer the scale of `numbers` as 5, 10 or 50, or 0 if none fits. A few outliers are tolerated as typos."""
    above_five_count = len(numbers.filter(numbers > 5))
    if 2 * above_five_count <= len(numbers) and (above_five_count < 2 or 10 * above_five_count <= len(numbers)):
        return 5
    max_outliers = len(numbers) // 20
    if (~numbers.is_in(list(map(float, range(10, 55, 5))))).sum() <= max_outliers:
        return 50 if (numbers > 10).any() else 0  # a column of tens fits both 10 and 50
    return 10 if (numbers > 10).sum() <= max_outliers else 0


def _map_to_floats(values: pl.Series, mapping: dict[str, float]) -> pl.Series:
    return values.replace_strict(mapping, default=None, return_dtype=pl.Float64).cast(pl.Float64)
