import pytest

from aihe.labels.tags import parse_tag


@pytest.mark.parametrize(
    ("names", "expected"),
    [
        (["ASP", "Aspect", "aspect_term", "aspectTerm", "Opinion Target", "TARG", "OTE", "7", ""], (None, None, None)),
        (["POS", "Positive", "ASP-POS", "positive aspect", "targ-positive", "Very positive"], (None, None, "positive")),
        (["Food (negative)", "NEG_FOOD", "food:neg", "FOOD#negative", "Food-"], ("FOOD", None, "negative")),
        (["FOOD#STYLE_OPTIONS", "food_style_options", "Food / Style options"], ("FOOD", "STYLE_OPTIONS", None)),
        (["FOOD_DRINKS#PRICES#neutral", "food_drinks#prices neutraali"], ("FOOD_DRINKS", "PRICES", "neutral")),
        (["Position", "Aspect: position"], ("POSITION", None, None)),
        (["Air con"], ("AIR CON", None, None)),
    ],
)
def test_tag_names_parse_into_category_attribute_and_polarity(names, expected):
    assert {name: parse_tag(name)[:3] for name in names} == dict.fromkeys(names, expected)
