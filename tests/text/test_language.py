import unicodedata

import pytest

from aihe.text.language import detect_language


@pytest.mark.parametrize(
    ("text", "language"),
    [
        ("Hyvä pizza", "fi"),
        ("HYVÄ PIZZA", "fi"),
        (unicodedata.normalize("NFD", "Hyvä pizza"), "fi"),
        ("Tosi jees", "fi"),
        ("Good", "en"),
        ("nice place", "en"),
        ("Bra mat", "sv"),
        ("Muito bom", "pt"),
        ("Väga hea toit", "et"),
        ("Pizza buonissima e servizio veloce", "it"),
        ("👍 10/10", "und"),
    ],
)
def test_language_of_a_short_review_is_detected(text, language):
    assert detect_language(text) == language
