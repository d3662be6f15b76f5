"""Rating parsing."""

import pytest

from tests.helpers.review_files import parse_field


@pytest.mark.parametrize(
    ("values", "expected"),
    [
        (["4,5", "4.5e0", "4.5/5", "9/10", "Rated 4.5 out of 5,", "4,5 tähteä", "bubble_45"], [4.5] * 7),
        (["3.0 of 5 bubbles", "3 star rating", "★★★☆☆", "THREE", "3,0 de 5 burbujas", "5 üzerinden 3"], [3] * 6),
        (["10", "35", "50"], [1, 3.5, 5]),
        (["10", "7", "4"], [5, 3.5, 2]),
        (["5", "4", "44"], [5, 4, None]),
        (["87", "62", "100"], [None] * 3),
        (["10", "10"], [None] * 2),
        (["0", "-1", "inf", "4.5.2024", "3-4", "6/5", "Like"], [None] * 7),
    ],
)
def test_ratings_are_rescaled_to_five(values, expected):
    assert parse_field("rating", values) == expected
