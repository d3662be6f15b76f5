"""Exports of review sites and scrapers, with their real keys and structure and invented content."""

import json
from datetime import date

import pandas as pd
import polars as pl
import pytest

from aihe.errors import AiheError
from tests.helpers.review_files import format_csv, read_sources, write_fixture

TEXT = "Good soup"
REPLY = "Thank you"
REVIEWER = "REVIEWER-1"
REVIEW_DATE = date(2024, 2, 1)
TIMESTAMP = "2024-02-01T10:00:00Z"
LATER_TIMESTAMP = "2025-06-30T10:00:00Z"

OUTSCRAPER_RESTAURANT = {"query": "q", "name": "Kulma", "google_id": "p1", "rating": 4.3, "reviews": 120}
OUTSCRAPER_REVIEW = {
    "review_id": "r1",
    "author_title": REVIEWER,
    "review_text": TEXT,
    "owner_answer": REPLY,
    "owner_answer_timestamp_datetime_utc": "06/30/2025 10:00:00",
    "review_rating": 2,
    "review_datetime_utc": "02/01/2024 10:00:00",
}
APIFY_RESTAURANT = {"title": "Kulma", "placeId": "p1", "totalScore": 4.3, "scrapedAt": LATER_TIMESTAMP}
APIFY_REVIEW = {
    "name": REVIEWER,
    "text": TEXT,
    "textTranslated": "Bonne soupe",
    "publishAt": "a year ago",
    "publishedAtDate": TIMESTAMP,
    "rating": None,
    "stars": 2,
    "responseFromOwnerText": REPLY,
}
TRIPADVISOR_REVIEW = {
    "id": "r1",
    "title": "A visit",
    "text": TEXT,
    "rating": 2,
    "travelDate": "2023-12",
    "publishedDate": "2024-02-01",
    "user": {"name": REVIEWER},
    "ownerResponse": {"text": REPLY, "publishedDate": LATER_TIMESTAMP},
    "placeInfo": {"id": "p1", "name": "Kulma", "rating": 4.5},
}
SERPAPI_REVIEW = {
    "user": {"name": REVIEWER},
    "rating": 2.0,
    "date": "a year ago",
    "iso_date": TIMESTAMP,
    "snippet": "Bonne soupe",
    "extracted_snippet": {"original": TEXT},
    "response": {"snippet": REPLY, "iso_date": LATER_TIMESTAMP},
}
TAKEOUT_REVIEW = {"date": TIMESTAMP, "five_star_rating_published": 2, "location": {"name": "Kulma"}}
BUSINESS_PROFILE_REVIEW = {
    "reviewer": {"displayName": REVIEWER},
    "starRating": "TWO",
    "comment": TEXT,
    "createTime": TIMESTAMP,
    "reviewReply": {"comment": REPLY},
    "name": "accounts/1/locations/22/reviews/r1",
}
YELP_REVIEW = {"user": {"name": REVIEWER}, "date": "2/1/2024", "rating": 2, "owner_replies": [{"comment": REPLY}]}
GENERIC_REVIEW = {"name": REVIEWER, "rating": 2, "date": TIMESTAMP, "text": TEXT, "comments": [{"text": REPLY}]}

# Each value is a JSON document, and the expected id and name of its restaurant.
JSON_EXPORTS = {
    "takeout": (
        {
            "features": [
                {"properties": TAKEOUT_REVIEW | {"review_text_published": TEXT}},
                {"properties": TAKEOUT_REVIEW},
            ]
        },
        ("Kulma", "Kulma"),
    ),
    "business profile": ({"reviews": [BUSINESS_PROFILE_REVIEW]}, ("22", None)),
    "outscraper": (
        {"id": "job", "data": [OUTSCRAPER_RESTAURANT | {"reviews_data": [OUTSCRAPER_REVIEW]}, OUTSCRAPER_RESTAURANT]},
        ("p1", "Kulma"),
    ),
    "apify reviews": ([APIFY_RESTAURANT | APIFY_REVIEW], ("p1", "Kulma")),
    "apify restaurants": (
        [APIFY_RESTAURANT | {"ownerUpdates": [{"text": REPLY}], "reviews": [APIFY_REVIEW]}],
        ("p1", "Kulma"),
    ),
    "serpapi": (
        {
            "search_metadata": {"id": "job", "created_at": LATER_TIMESTAMP},
            "search_parameters": {"data_id": "p1"},
            "place_info": {"title": "Kulma", "rating": 4.3, "reviews": 120},
            "reviews": [SERPAPI_REVIEW],
        },
        ("p1", "Kulma"),
    ),
    "tripadvisor": ([TRIPADVISOR_REVIEW], ("p1", "Kulma")),
    "yelp through serpapi": (
        {
            "search_information": {"business": "Kulma"},
            "reviews": [YELP_REVIEW | {"comment": {"text": TEXT}}, YELP_REVIEW | {"date": "2/13/2024"}],
        },
        ("Kulma", "Kulma"),
    ),
    "yelp": (
        {"reviews": [{"id": "r1", "text": TEXT, "rating": 2, "time_created": TIMESTAMP, "user": {"name": REVIEWER}}]},
        (None, None),
    ),
    "nested in a restaurant": (
        {"result": {"id": 5, "name": "Kulma", "rating": 4, "reviews": [GENERIC_REVIEW]}},
        ("5", "Kulma"),
    ),
    "keyed by restaurant name": ({"Kulma": [GENERIC_REVIEW], "Toinen paikka": []}, ("Kulma", "Kulma")),
    "nested in a reviewer": ([{"user_id": "u1", "name": REVIEWER, "reviews": [GENERIC_REVIEW]}], (None, None)),
    "with replies": (
        [GENERIC_REVIEW, {"rating": 5, "date": LATER_TIMESTAMP, "comments": [{"text": REPLY}]}],
        (None, None),
    ),
}


def assert_single_review(source, expected_restaurant=("p1", "Kulma")):
    """Assert that `source` yields the expected review, and that the reviewer's name is in no output."""
    reviews, rejects = read_sources(source)
    assert reviews.drop("review_id").rows() == [(*expected_restaurant, REVIEW_DATE, 2.0, TEXT)]
    assert REVIEWER not in f"{reviews.rows()}{rejects}"


@pytest.mark.parametrize("name", JSON_EXPORTS)
def test_json_exports(tmp_path, name):
    document, expected_restaurant = JSON_EXPORTS[name]
    assert_single_review(write_fixture(tmp_path, json.dumps(document), "a.json"), expected_restaurant)


@pytest.mark.parametrize(
    "row",
    [
        OUTSCRAPER_RESTAURANT | OUTSCRAPER_REVIEW,
        APIFY_RESTAURANT | APIFY_REVIEW,
        APIFY_RESTAURANT
        | {f"reviews/{n}/{key}": "" if n else value for n in range(2) for key, value in APIFY_REVIEW.items()},
        pd.json_normalize(TRIPADVISOR_REVIEW, sep="/").iloc[0].to_dict(),
        {"name": REVIEWER, "business_id": "p1", "business_name": "Kulma", "stars": 4.5, "review_stars": 2}
        | {"date": LATER_TIMESTAMP, "review_date": TIMESTAMP, "text": REPLY, "review_text": TEXT},
        {"NIMI": REVIEWER, "Ravintola-ID": "p1", "RAVINTOLA": "Kulma", "Päivämäärä": "1.2.2024", "Arvosana (1-5)": 2}
        | {"Arvostelu": TEXT, "Vastaus": REPLY},
        {"place id": "p1", "Restaurante": "Kulma", "Fecha": "1 feb 2024", "Puntuación": 2, "Reseña": TEXT},
        {"place id": "p1", "Ресторан": "Kulma", "Дата": "1.2.2024", "Рейтинг": 2, "Отзыв": TEXT},
    ],
)
def test_csv_exports(tmp_path, row):
    assert_single_review(write_fixture(tmp_path, format_csv([row], ";")))


@pytest.mark.parametrize("rows", [[TRIPADVISOR_REVIEW], [APIFY_RESTAURANT | {"reviews": [APIFY_REVIEW]}]])
def test_nested_parquet_and_frames(tmp_path, rows):
    path = tmp_path / "a.parquet"
    pl.DataFrame(rows).write_parquet(path)
    for source in (path, pd.DataFrame(rows), pd.read_parquet(path)):
        assert_single_review(source)


def test_page_without_text_is_rejected_but_unknown_columns_raise(tmp_path):
    write_fixture(tmp_path, json.dumps({"reviews": [BUSINESS_PROFILE_REVIEW]}), "2.json")
    write_fixture(tmp_path, json.dumps({"reviews": [{"starRating": "ONE", "createTime": LATER_TIMESTAMP}]}), "1.json")
    reviews, rejects = read_sources(tmp_path)
    assert reviews.height == 1
    assert rejects == [("1.json", "item 1", "review with no text", "")]

    write_fixture(tmp_path, json.dumps([{"starRating": "ONE", "words": TEXT}]), "3.json")
    with pytest.raises(AiheError, match=r"3\.json has no text column"):
        read_sources(tmp_path)


def test_column_overrides_select_nested_keys(tmp_path):
    document = [{"label": "Kulma", "rating": 4, "posts": [{"message": {"words": TEXT}}]}]
    path = write_fixture(tmp_path, json.dumps(document), "a.json")
    reviews, _ = read_sources(path, text="message.words", restaurant="label")
    assert reviews["restaurant", "text"].rows() == [("Kulma", TEXT)]


def test_restaurant_override_prefers_the_parent_key(tmp_path):
    path = write_fixture(tmp_path, json.dumps([{"name": "Kulma", "reviews": [GENERIC_REVIEW]}]), "a.json")
    reviews, _ = read_sources(path, restaurant="name")
    assert reviews["restaurant"].to_list() == ["Kulma"]
