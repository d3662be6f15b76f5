"""Reviews and restaurants in a page's schema.org markup.

JSON-LD and microdata are both parsed into JSON-LD-like items, which are then queried through an `ItemGraph`.
"""

import html
import json
import re
from collections.abc import Iterator
from typing import Any

from aihe.crawl.document import TOO_DEEP_REASON, Document, Element, PageFailed, parse_html
from aihe.crawl.records import Restaurant, ScrapedReview, scale_rating
from aihe.crawl.urls import resolve_url

_MAX_ITEM_DEPTH = 64  # the HTML parser has a separate limit of 2,048 nested elements
_COMMENT_PREFIX_PATTERN = re.compile(r"\A(?:\s|/\*|\*/|//|<!--|<!\[CDATA\[)*")
_REVIEW_TYPE_PATTERN = re.compile("(User|Critic)?Review")
_RESTAURANT_TYPE_PATTERN = re.compile(
    r"\w*Restaurant|FoodEstablishment|CafeOrCoffeeShop|BarOrPub|Bakery|Brewery|Distillery|IceCreamShop|Winery"
    "|LocalBusiness|NightClub|Hotel"
)
# The name of an item of these types may be a reviewer's, so it is never used as a restaurant's name.
_NON_RESTAURANT_TYPE_PATTERN = re.compile(r"Person|\w*Page|WebSite|\w*List|ListItem|\w*Article|\w*Posting|\w*Review")

Item = dict[str, Any]


def parse_json_ld(document: Document) -> tuple[list[Any], int]:
    """Return the JSON-LD blocks of `document`, and the number of invalid blocks that appear to contain reviews."""
    blocks = []
    invalid_count = 0
    decoder = json.JSONDecoder(strict=False, parse_float=str, parse_int=str)
    for script in document.select("script[type]"):
        if script.get("type").strip().lower().startswith("application/ld+json"):
            text = script.text or ""
            try:
                blocks.append(decoder.raw_decode(_COMMENT_PREFIX_PATTERN.sub("", text))[0])
            except RecursionError as error:
                raise PageFailed(TOO_DEEP_REASON) from error
            except ValueError:
                if re.search(r'"reviewBody"|"Review"', text):
                    invalid_count += 1
    return blocks, invalid_count


def parse_microdata(document: Document) -> list[Item]:
    """Return an item for each `itemscope` element of `document`, including the nested ones."""
    elements_by_id = {element.get("id"): element for element in document.select("[id]")}
    items: dict[Element, Item] = {}

    def parse_item(scope: Element, depth: int) -> Item:
        if scope in items:
            return items[scope]
        if depth > _MAX_ITEM_DEPTH:
            raise PageFailed(TOO_DEEP_REASON)
        item = items[scope] = {"@type": scope.get("itemtype", "").split()}
        if scope.get("itemid"):
            item["@id"] = [scope.get("itemid")]
        referenced_ids = dict.fromkeys(scope.get("itemref", "").split())
        referenced = [elements_by_id[element_id] for element_id in referenced_ids if element_id in elements_by_id]
        for element in _find_property_elements([*scope, *referenced], document):
            value = parse_item(element, depth + 1) if "itemscope" in element.attrib else document.extract_value(element)
            for name in element.get("itemprop").split():
                item.setdefault(name, []).append(value)
        return item

    return [parse_item(scope, 0) for scope in document.select("[itemscope]")]


class ItemGraph:
    """The items in `roots` at any depth, which were parsed from `document`.

    A property may hold a string, a `{"@value": ...}` wrapper, an item, a reference to an `@id`, or a list of these.
    """

    def __init__(self, roots: list[Any], document: Document) -> None:
        self._document = document
        self._items = list(_walk_items(roots, None, set(), 0))  # pairs of an item and its enclosing restaurant
        self._items_by_id: dict[str, Item] = {}
        for item, _ in self._items:
            if isinstance(item_id := item.get("@id"), str):
                self._items_by_id.setdefault(item_id, {}).update(item)

    def extract_restaurants(self) -> set[Restaurant]:
        """Return every restaurant in the graph, with or without reviews."""
        return {self._parse_restaurant(item) for item, _ in self._items if _has_type(item, _RESTAURANT_TYPE_PATTERN)}

    def extract_author_urls(self) -> set[str | None]:
        """Return the URLs of all authors. None stands for an invalid URL."""
        authors = (author for item, _ in self._items for author in self._get_values(item, "author"))
        author_items = (author for author in authors if isinstance(author, dict))
        links = (self._get_text(author, name) for author in author_items for name in ("url", "@id"))
        return {resolve_url(link, self._document.base_url) for link in links if link}

    def extract_reviews(self) -> list[ScrapedReview]:
        """Return the reviews that an item lists, even untyped ones, then the standalone reviews. Omit replies."""
        listed = [
            (review, restaurant or self._resolve_item(item))
            for item, restaurant in self._items
            for review in self._get_values(item, "review", "reviews")
            if isinstance(review, dict)
        ]
        listed_ids = {id(review) for review, _ in listed}
        standalone = [
            (item, restaurant)
            for item, restaurant in self._items
            if _has_type(item, _REVIEW_TYPE_PATTERN) and listed_ids.isdisjoint((id(item), id(self._resolve_item(item))))
        ]
        reviews = listed + standalone
        reply_ids = {id(reply) for review, _ in reviews for reply in self._get_values(review, "comment", "review")}
        return [self._parse_review(review, parent) for review, parent in reviews if id(review) not in reply_ids]

    def _parse_review(self, review: Item, parent: Item | None) -> ScrapedReview:
        text = self._get_text(review, "reviewBody", "description", "text")
        if re.search(r"<a\s[^<>]*href", text):  # the link may identify a reviewer
            text = self._document.extract_text(parse_html(text))
        rating = self._get_first_value(review, "reviewRating") or review
        best_rating = self._get_text(rating, "bestRating") if isinstance(rating, dict) else ""
        enclosing = self._parse_restaurant(parent)
        reviewed = self._parse_restaurant(self._get_first_value(review, "itemReviewed"))
        return ScrapedReview(
            # `itemReviewed` takes precedence, unless it is empty or only repeats the enclosing restaurant's name.
            restaurant=enclosing if reviewed in (Restaurant(), Restaurant(enclosing.name)) else reviewed,
            text=text,
            date=self._get_text(review, "datePublished", "dateCreated"),
            rating=scale_rating(self._get_text(rating, "ratingValue"), best_rating),
            native_id=self._get_native_id(review),
            author=self._get_text(self._get_first_value(review, "author"), "name"),
            list_id=id(parent),
        )

    def _get_native_id(self, review: Item) -> str:
        """Ignore an `@id` such as #review-1: it may be a position on the page, which a newer review will take."""
        link = self._get_text(review, "@id")
        is_stable = "#" not in link and resolve_url(link) not in (None, self._document.url)
        return self._get_text(review, "identifier") or (link if is_stable else "")

    def _parse_restaurant(self, item: Any) -> Restaurant:
        if _has_type(item, _NON_RESTAURANT_TYPE_PATTERN):
            return Restaurant()
        name = self._get_text(item, "name")
        address = self._get_first_value(item, "address") or (item if isinstance(item, dict) else None)
        street = self._get_text(address, "streetAddress")
        locality = self._get_text(address, "addressLocality") if street and isinstance(address, dict) else ""
        return Restaurant(html.unescape("" if "://" in name else name), html.unescape(f"{street} {locality}".strip()))

    def _get_text(self, item: Any, *names: str) -> str:
        """Return the first non-empty string in the properties `names`. A string `item` stands for any property."""
        for value in [item] if isinstance(item, str) else self._get_values(item, *names):
            text = value.get("@value") if isinstance(value, dict) else value
            if isinstance(text, str):
                self._document.consume_parse_budget(len(text))
                if text.strip():
                    return text.strip()
        return ""

    def _get_first_value(self, item: Any, name: str) -> Any:
        return next(self._get_values(item, name), None)

    def _get_values(self, item: Any, *names: str) -> Iterator[Any]:
        """Yield the values of the properties `names` of `item`, with references resolved."""
        if not isinstance(item, dict):
            return
        for name in names:
            for value in _as_list(item.get(name, item.get(f"schema:{name}", []))):
                self._document.consume_parse_budget(0)
                is_reference = isinstance(value, dict) and value.keys() <= {"@id", "@type"}
                yield self._resolve_item(value) if is_reference else value

    def _resolve_item(self, item: Item) -> Item:
        """Return the merged properties of all items that have the `@id` of `item`."""
        return self._items_by_id.get(str(item.get("@id")), item)


def _find_property_elements(elements: list[Element], document: Document) -> Iterator[Element]:
    """Yield the `itemprop` elements in and under `elements` in document order, without entering nested items."""
    stack = elements[::-1]
    while stack:
        element = stack.pop()
        document.consume_parse_budget(len(element.get("itemprop", "")))
        if "itemprop" in element.attrib:
            yield element
        if "itemscope" not in element.attrib:
            stack.extend(reversed(element))


def _walk_items(
    value: Any, restaurant: Item | None, visited_ids: set[int], depth: int
) -> Iterator[tuple[Item, Item | None]]:
    """Yield each item in `value` with the nearest restaurant item: the item itself or an ancestor."""
    if not isinstance(value, dict | list) or id(value) in visited_ids:
        return
    if depth > 2 * _MAX_ITEM_DEPTH:  # each level is an item and the list that contains it
        raise PageFailed(TOO_DEEP_REASON)
    visited_ids.add(id(value))
    if isinstance(value, dict):
        if _has_type(value, _RESTAURANT_TYPE_PATTERN):
            restaurant = value
        yield value, restaurant
    for child in value.values() if isinstance(value, dict) else value:
        yield from _walk_items(child, restaurant, visited_ids, depth + 1)


def _has_type(item: Any, pattern: re.Pattern[str]) -> bool:
    """Match `pattern` against the last segment of each `@type` of `item`. The slices bound the cost per item."""
    types = _as_list(item.get("@type", []))[:10] if isinstance(item, dict) else []
    names = (re.split("[/:]", name[-100:].rstrip("/"))[-1] for name in types if isinstance(name, str))
    return any(map(pattern.fullmatch, names))


def _as_list(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [value]
