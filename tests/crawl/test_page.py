"""Extraction of reviews from one page."""

import pytest

from aihe.crawl import preview_page
from aihe.errors import AiheError
from aihe.ingest.crawl import crawl
from tests.helpers.site import (
    create_review,
    read_crawled_reviews,
    render_json_ld,
    render_microdata,
    render_script,
    write_profile,
)

SELECTORS = {"restaurant": "h1", "review": ".review", "text": "p", "date": "time", "rating": "img::attr(alt)"}
RESTAURANT = {"@type": "Restaurant", "@id": "#restaurant", "name": "A", "aggregateRating": {"ratingValue": 2}}
REPLY = {"@type": "Review", "text": "Thank you!"}


@pytest.fixture
def crawl_html(tmp_path):
    """Crawl `html` as a saved page, and return the (restaurant, date, rating, text) of all reviews crawled so far."""

    def crawl_html(html, **profile_keys):
        page = tmp_path / "page.html"
        page.write_bytes(html if isinstance(html, bytes) else html.encode())
        source = f"{write_profile(tmp_path / 'site.toml', **profile_keys)}={page}" if profile_keys else str(page)
        crawl([source], tmp_path / "out")
        assert not any(b"REVIEWER" in file.read_bytes() for file in (tmp_path / "out").iterdir())
        rows = read_crawled_reviews(tmp_path / "out")
        return sorted(((row["restaurant"], row["date"], row["rating"], row["text"]) for row in rows), key=str)

    return crawl_html


@pytest.mark.parametrize(
    "html",
    [
        render_json_ld("A", ["Fine"]),
        render_microdata("A", ["Fine"]),
        render_json_ld("A", ["Fine"]) + render_microdata("A", ["Fine"]),
        render_json_ld("A", ["Fine"]) + render_script(create_review("Fine", itemReviewed=RESTAURANT)),
        render_json_ld("A", [create_review("Fine", comment=REPLY), create_review("")]),
        render_json_ld("A", [create_review("Fine", reviewRating={"ratingValue": "8", "bestRating": 10})]),
        render_script({"@graph": [RESTAURANT, create_review("Fine", itemReviewed={"@id": "#restaurant"})]}),
        render_script([RESTAURANT | {"review": {"@id": "#1"}}, create_review("Fine", **{"@id": "#1"})]),
        render_script(RESTAURANT) + render_script(create_review(None, description={"@value": "Fine"})),
        render_script(
            {"@type": "ProfilePage", "name": "REVIEWER-1", "review": create_review("Fine", itemReviewed="A")}
        ),
        render_json_ld("A", ["Fine"]).replace('json">', 'json">//<![CDATA[\n').replace("</script", "\n//]]></script"),
        render_json_ld("A", ['Fine <a href="/users/REVIEWER-2">@REVIEWER-2</a>']),
        render_microdata("A", ["Fine"]).replace("Fine", 'Fine <b itemprop="author">REVIEWER-1</b><script>x</script>'),
        render_microdata("A", ["Fine"]).replace("<h1", "<div>" * 500 + "<h1"),
        '<meta charset="utf-8">' + render_microdata("A", ["Fine"]).replace("<div itemscope", "</html><div itemscope"),
        render_microdata("A", ["Fine"]).encode("utf-16"),
    ],
    ids=range(16),
)
def test_equivalent_markup_yields_the_same_review(crawl_html, html):
    assert crawl_html(html) == [("A", "2024-03-01", "4", "Fine")]


def test_partial_json_ld_is_merged_with_microdata(crawl_html):
    html = render_json_ld("A", ["Fish &amp; chips"]) + render_microdata("A", ["Fish & chips", "Other"])
    assert len(crawl_html(html)) == 2


def test_same_text_twice_in_a_list_or_at_two_branches_is_not_a_duplicate(crawl_html, tmp_path):
    html = render_json_ld("A", ["Great food!", "Great food!"])
    html += render_json_ld("A", ["Great food!"], street="Street 10")
    assert len(crawl_html(html)) == 3
    assert len({row["restaurant_id"] for row in read_crawled_reviews(tmp_path / "out")}) == 2


def test_person_name_is_not_used_as_restaurant_name(crawl_html, tmp_path):
    html = render_script({"@type": "Person", "name": "REVIEWER-1", "review": create_review("Fine")})
    assert crawl_html(html) == crawl_html(html) == [(None, "2024-03-01", "4", "Fine")]
    assert read_crawled_reviews(tmp_path / "out")[0]["restaurant_id"] is None


def test_selectors_preserve_text_date_and_rating(crawl_html):
    html = """<meta charset="windows-1252"><h1>Café</h1><div class="review"><time>1.3.2024</time><img alt="4,5 / 5">
        <p><b class="by">REVIEWER-1</b> Un<i>believ</i>able, 5 &lt; 6<br>=1+1</p><p>Second
        paragraph</p></div>"""
    expected = [("Café", "1.3.2024", "4,5 / 5", "Unbelievable, 5 < 6\n=1+1\nSecond paragraph")]
    assert crawl_html(html.encode("cp1252"), author=".by", **SELECTORS) == expected


def test_restaurant_selector_overrides_markup_and_must_be_unambiguous(crawl_html):
    html = (
        render_script([RESTAURANT | {"name": name} for name in "BC"])
        + '<h1>A</h1><div class="review"><p>Fine</p></div>'
    )
    assert crawl_html(html, **SELECTORS) == [("A", None, None, "Fine")]
    with pytest.raises(AiheError, match="`restaurant` matches several names"):
        crawl_html(html + "<h1>B</h1>", **SELECTORS)


def test_relative_dates_and_a_corrected_profile_add_no_duplicates(crawl_html):
    render_page = '<h1>A</h1><div class="review"><time datetime="{}"></time><p>Fine</p></div>'.format
    crawl_html(render_page("yesterday"), **SELECTORS | {"date": ""})
    crawl_html(render_page("yesterday"), **SELECTORS)
    crawl_html(render_page("a week ago"), **SELECTORS)
    assert crawl_html(render_page("2024-03-01"), **SELECTORS) == [("A", "2024-03-01", None, "Fine")]
    assert len(crawl_html(render_page("2024-04-01"), **SELECTORS)) == 2


@pytest.mark.parametrize(
    ("item_id", "expected"), [("https://site.test/review/7", ["Edited"]), ("#1", ["Edited", "First"])]
)
def test_edited_review_is_replaced_only_if_its_id_is_stable(crawl_html, item_id, expected):
    crawl_html(render_json_ld("A", [create_review("First", **{"@id": item_id})]))
    assert [
        row[3] for row in crawl_html(render_json_ld("A", [create_review("Edited", **{"@id": item_id})]))
    ] == expected


def test_unpaired_surrogate_is_replaced_and_oversized_review_is_dropped(crawl_html):
    html = render_json_ld("A", ["Fine SURROGATE", "x" * 200_000]).replace("SURROGATE", "\\ud83d")
    assert [row[3] for row in crawl_html(html)] == ["Fine \ufffd"]


def test_declared_entities_are_not_expanded(crawl_html, tmp_path):
    (secret := tmp_path / "secret.txt").write_text("SECRET")
    doctype = f'<?xml version="1.0"?><!DOCTYPE html [<!ENTITY a "aaaa"><!ENTITY b SYSTEM "{secret.as_uri()}">]>'
    assert crawl_html(doctype + render_microdata("A", ["TEXT"]).replace("TEXT", "&a; &b;"))[0][3] == "&a; &b;"


@pytest.mark.parametrize(
    ("repeated_parts", "message"),
    [
        ([("<div>", 5000)], "nested too deeply"),
        ([("<div itemscope itemprop=a>", 100)], "nested too deeply"),
        ([('<script type="application/ld+json">', 1), ("[", 100_000)], "nested too deeply"),
        ([("<div itemscope>", 1), ("<b itemprop=a>", 1500), ("x", 10**6)], "nested too deeply"),
        ([("<br>", 400_000)], "more than 300,000 tags"),
        ([("x", 11 * 2**20)], "larger than 10 MB"),
        ([('<script type="application/ld+json">{"reviewBody": "a "quote""}</script>', 1)], "not valid JSON"),
        ([], "empty"),
    ],
)
def test_invalid_or_oversized_page_is_rejected(crawl_html, repeated_parts, message):
    with pytest.raises(AiheError, match=message):
        crawl_html("".join(part * count for part, count in repeated_parts))


def test_preview_reports_selectors_with_no_matches(tmp_path):
    (page := tmp_path / "page.html").write_text('<h1>A\x1b</h1><div class="review"><span>Fine</span></div>')
    with pytest.raises(AiheError) as error:
        preview_page(str(page), write_profile(tmp_path / "site.toml", **SELECTORS))
    assert "review = '.review': 1 found\n  text = 'p': 0 found" in str(error.value)
    assert "\x1b" not in str(error.value)
