"""Ids for restaurants and keys for reviews that do not depend on the page, its language or the day of the crawl.

The hashes are stored in `crawl.sqlite` and `reviews.jsonl`. Changing their inputs would duplicate earlier reviews.
"""

import re
import sqlite3
from collections import Counter
from itertools import combinations
from urllib.parse import unquote

from aihe.crawl.page import Page
from aihe.crawl.profile import Profile
from aihe.crawl.records import Restaurant, extract_iso_date, hash_parts, normalize_text
from aihe.crawl.urls import get_host, get_path_and_query, strip_pagination
from aihe.ingest.io import replace_surrogates


def compute_text_key(site: str, restaurant_id: str | None, text: str) -> str:
    """Return the SITE:HASH key that all reviews of `restaurant_id` with the same normalized `text` share."""
    return f"{site}:{hash_parts(restaurant_id, normalize_text(text))}"


def get_site(key: str) -> str:
    """Return the site of a text key or a review id."""
    return key.rpartition(":")[0]


def compute_url_key(page: Page, profile: Profile, previous_key: str | None = None) -> str:
    """Return the key that all pages of one restaurant share, or "" if the URL of `page` is unknown.

    A page that was reached by pagination inherits `previous_key`, unless it has a street address.
    """
    if previous_key and not (page.restaurant and page.restaurant.address):
        return previous_key
    return hash_parts(strip_pagination(page.url, profile.page_parameter)) if page.url else ""


def save_reviews(db: sqlite3.Connection, page: Page, profile: Profile, url_key: str) -> None:
    """Insert the reviews of `page` into the `seen` table, ignoring duplicates. `url_key` is from `compute_url_key`."""
    site_url = profile.start[0] if profile.start else page.url
    site = get_host(site_url).removeprefix("www.") if site_url else "saved"
    slug = _extract_restaurant_slug(page, profile)
    identities = {}
    for restaurant in dict.fromkeys(review.restaurant for review in page.reviews):
        # On a page about several restaurants, those with a street address are identified without the URL.
        ignores_url = page.restaurant is None and restaurant.address
        identities[restaurant] = _identify_restaurant(db, site, restaurant, "" if ignores_url else url_key, slug)

    occurrences = Counter[object]()
    for review in page.reviews:
        restaurant_id, name = identities[review.restaurant]
        text = replace_surrogates(review.text)
        text_key = compute_text_key(site, restaurant_id, text)
        native_id = f"{site}:{hash_parts(restaurant_id, review.native_id)}" if review.native_id else None
        # 16 bits, salted with the text: enough to distinguish two reviewers, too few to recover a name.
        author_hash = hash_parts(text_key, normalize_text(review.author), length=4) if review.author else None
        signature = (text_key, author_hash or (review.date, review.rating), extract_iso_date(review.date))
        occurrences[signature, review.list_id] += 1
        reviewer_key = native_id or hash_parts(signature, occurrences[signature, review.list_id])
        date = replace_surrogates(review.date) or None
        rating = replace_surrogates(review.rating) or None
        row = [text_key, reviewer_key, native_id, restaurant_id, name, date, rating, text]
        db.execute("INSERT OR IGNORE INTO seen VALUES (?, ?, ?, ?, ?, ?, ?, ?)", row)


def _extract_restaurant_slug(page: Page, profile: Profile) -> str:
    """Return the groups that the profile's `restaurant_path` captures from the URL of `page`, joined by slashes."""
    if not page.url or page.restaurant is None:
        return ""
    match = re.search(profile.restaurant_path, unquote(get_path_and_query(page.url)))
    return "/".join(match.groups("")) if match else ""


def _identify_restaurant(
    db: sqlite3.Connection, site: str, restaurant: Restaurant, url_key: str, slug: str
) -> tuple[str | None, str | None]:
    """Return the id and name of `restaurant`, and register its lookup keys in the `restaurants` table.

    A `slug` identifies it. Otherwise any two of name, street address and URL do, so the id survives a change in one.
    """
    address = normalize_text(restaurant.address).replace(",", "")
    attributes = [("name", normalize_text(restaurant.name)), ("address", address), ("home", url_key)]
    attributes = [(label, value) for label, value in attributes if value]
    if not attributes and not slug:
        return None, None
    attribute_keys = [hash_parts(site, *pair) for pair in combinations(attributes, 2)]
    attribute_keys = attribute_keys or [hash_parts(site, *attributes)]
    # Pages with fewer attributes, such as a second page of reviews, find the restaurant by the fallback keys.
    lookup_keys = attribute_keys
    fallback_keys = [hash_parts(site, ("home", url_key))] if url_key else []
    if slug:
        lookup_keys = [hash_parts(site, slug)]
        fallback_keys = attribute_keys + fallback_keys
    rows = (db.execute("SELECT id, name FROM restaurants WHERE clue = ?", [key]).fetchone() for key in lookup_keys)
    restaurant_id, stored_name = next(filter(None, rows), (f"{site}:{lookup_keys[0][:12]}", None))
    name = replace_surrogates(restaurant.name) or stored_name or slug or None
    new_rows = [(key, restaurant_id, name) for key in lookup_keys + fallback_keys]
    db.executemany("INSERT OR IGNORE INTO restaurants VALUES (?, ?, ?)", new_rows)
    return restaurant_id, name
