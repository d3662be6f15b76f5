"""Restaurants and reviews as extracted from a page, before they have ids, and the normalization of their fields."""

import html
import re
import unicodedata
from typing import NamedTuple

from aihe.storage.artifacts import hash_value


class Restaurant(NamedTuple):
    """A restaurant's name and street address. A field that the page lacks is empty."""

    name: str = ""
    address: str = ""


class ScrapedReview(NamedTuple):
    """A review as it appears on a page. A field that the page lacks is empty."""

    restaurant: Restaurant
    text: str
    date: str
    rating: str
    native_id: str  # the site's id for the review
    author: str  # distinguishes reviewers who wrote the same text; never stored
    list_id: int = 0  # the containing list: a page may show one review in two lists, but not twice in one


def unify_restaurants(restaurants: set[Restaurant]) -> Restaurant | None:
    """Return the restaurant that all `restaurants` describe, some in less detail, or None if they conflict."""
    names = {normalize_text(restaurant.name): restaurant.name for restaurant in sorted(restaurants) if restaurant.name}
    addresses = sorted({restaurant.address for restaurant in restaurants} | {""}, key=len)
    address_words = [set(re.findall(r"\w+", address.casefold())) for address in addresses]
    if len(names) > 1 or not all(words <= address_words[-1] for words in address_words):
        return None
    return Restaurant("".join(names.values()), addresses[-1])


def scale_rating(rating: str, best_rating: str) -> str:
    """Scale `rating` from a maximum of `best_rating` to schema.org's default of 5, if both are numbers."""
    try:
        maximum = float(best_rating.replace(",", "."))
        return rating if maximum == 5 else f"{float(rating.replace(',', '.')) * 5 / maximum:.3g}"
    except ValueError, ZeroDivisionError:
        return rating


def normalize_text(text: str) -> str:
    """Remove tags, entities, case and whitespace, so that the JSON-LD and HTML forms of `text` compare equal."""
    without_tags = re.sub(r"</?[a-zA-Z][^<>]*>", "", html.unescape(text))
    return "".join(unicodedata.normalize("NFKC", without_tags).casefold().split())


def extract_iso_date(date: str | None) -> str:
    """Return the YYYY-MM-DD prefix of `date`, or "".

    Other formats cannot identify a review: "yesterday" changes, and the spelling depends on the page's language.
    """
    match = re.match(r"\d{4}-\d\d-\d\d", date or "")
    return match[0] if match else ""


def hash_parts(*parts: object, length: int = 20) -> str:
    """Return `length` hex digits of the hash of `parts`. Stored ids and keys depend on the values and their order."""
    return hash_value(parts)[:length]
