"""Extraction of the reviews, the restaurant and the links of one page, by the profile's selectors or schema.org.

The functions count whatever they drop in `drop_counts`, by reason.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from urllib.parse import unquote, urlsplit

from aihe.crawl.document import Document, Element, PageFailed
from aihe.crawl.records import Restaurant, ScrapedReview, hash_parts, normalize_text, scale_rating, unify_restaurants
from aihe.crawl.structured_data import ItemGraph, parse_json_ld, parse_microdata
from aihe.crawl.urls import get_path_and_query, increment_page_number, resolve_url
from aihe.ingest.io import MAX_REVIEW_CHARACTERS

_MAX_FIELD_CHARACTERS = 500  # of a name, date or rating
_MICRODATA_REVIEW_SELECTOR = "[itemprop~=review], [itemprop~=reviews], [itemtype$=Review]"
_INVALID_JSON_LD_REASON = "JSON-LD that is not valid JSON"


@dataclass
class Page:
    """The data extracted from one document."""

    url: str | None
    reviews: list[ScrapedReview]
    restaurant: Restaurant | None  # None if the page is about several restaurants
    links: list[str]  # matches of the profile's `follow`
    next_urls: list[str]  # matches of the profile's `next`
    guessed_next_url: str | None  # from `page_parameter`, if `next_urls` is empty
    drop_counts: Counter[str]
    fingerprint: str  # a hash of the reviews and links, or "" if there are none; pagination ends when it repeats


def extract_page(document: Document) -> Page:
    """Extract the reviews and links of `document`. Schema.org reviews are used if the selectors find no review text."""
    profile = document.profile
    drop_counts = Counter[str]()
    json_ld_blocks, drop_counts[_INVALID_JSON_LD_REASON] = parse_json_ld(document)
    graphs = [ItemGraph(json_ld_blocks, document), ItemGraph(parse_microdata(document), document)]

    review_lists = [_select_reviews(document, drop_counts)]
    if not any(review.text for review in review_lists[0]):
        review_lists += [graph.extract_reviews() for graph in graphs]
    if profile.restaurant_page and not document.select(profile.restaurant_page):
        drop_counts["review on a page that `restaurant_page` does not match"] = max(map(len, review_lists))
        review_lists = []
    restaurant = _find_restaurant(document, graphs, [review for reviews in review_lists for review in reviews])
    if restaurant is not None:
        review_lists = [[review._replace(restaurant=restaurant) for review in reviews] for reviews in review_lists]
    reviews = _merge_review_lists(review_lists)

    links, next_urls = _find_links(document, graphs, drop_counts)
    fingerprint = ""
    if reviews or links:
        review_fields = [(row.text, row.date, row.rating, row.author, row.native_id) for row in reviews]
        fingerprint = hash_parts(sorted(review_fields), sorted(links), length=8)
    elif drop_counts[_INVALID_JSON_LD_REASON]:
        raise PageFailed(_INVALID_JSON_LD_REASON)
    guessed_next_url = None
    if profile.page_parameter and document.url and fingerprint and not next_urls:
        guessed_next_url = increment_page_number(document.url, profile.page_parameter, profile.first_page)

    reviews = _drop_invalid_reviews(reviews, drop_counts)
    drop_counts = +drop_counts  # removes the zero counts
    return Page(document.url, reviews, restaurant, links, next_urls, guessed_next_url, drop_counts, fingerprint)


def _select_reviews(document: Document, drop_counts: Counter[str]) -> list[ScrapedReview]:
    """Return the reviews that the profile's selectors match, without their restaurant."""
    profile = document.profile
    reviews = [
        ScrapedReview(
            restaurant=Restaurant(),
            text="\n".join(filter(None, map(document.extract_value, document.select(profile.text, element)))),
            date=document.select_value(profile.date, element),
            rating=scale_rating(document.select_value(profile.rating, element), str(profile.best_rating)),
            native_id=document.select_value(profile.id, element),
            author=document.select_value(profile.author, element),
        )
        for element in document.select(profile.review)
    ]
    for key in ("date", "rating"):
        if getattr(profile, key):
            drop_counts[f"{key} that `{key}` does not find"] = sum(not getattr(review, key) for review in reviews)
    return reviews


def _merge_review_lists(review_lists: list[list[ScrapedReview]]) -> list[ScrapedReview]:
    """Return the multiset union: a page may have reviews in both JSON-LD and microdata, and either may be partial."""
    union: dict[tuple[str, str], list[ScrapedReview]] = {}
    for reviews in review_lists:
        groups = defaultdict(list)
        for review in reviews:
            groups[normalize_text(review.restaurant.name), normalize_text(review.text)].append(review)
        union |= {key: group for key, group in groups.items() if len(group) > len(union.get(key, []))}
    return [review for group in union.values() for review in group]


def _drop_invalid_reviews(reviews: list[ScrapedReview], drop_counts: Counter[str]) -> list[ScrapedReview]:
    """Drop the empty and oversized reviews, and clear any `native_id` that different texts share."""
    texts_by_id = defaultdict(set)
    for review in reviews:
        texts_by_id[review.native_id].add(review.text)
    valid_reviews = []
    for review in reviews:
        if not review.text:
            drop_counts["review with no text"] += 1
        elif len(review.text) > MAX_REVIEW_CHARACTERS:
            drop_counts[f"review longer than {MAX_REVIEW_CHARACTERS:,} characters"] += 1
        elif max(map(len, (review.restaurant.name, review.date, review.rating))) > _MAX_FIELD_CHARACTERS:
            drop_counts[f"review with a name, date or rating over {_MAX_FIELD_CHARACTERS} characters"] += 1
        else:
            valid_reviews.append(review._replace(native_id="") if len(texts_by_id[review.native_id]) > 1 else review)
    return valid_reviews


def _find_restaurant(document: Document, graphs: list[ItemGraph], reviews: list[ScrapedReview]) -> Restaurant | None:
    """Return the page's restaurant, or None if `reviews` are about several.

    The precedence is: the profile's selectors, the restaurant that `reviews` name, the only restaurant in `graphs`.
    """
    if reviewed_restaurants := {review.restaurant for review in reviews} - {Restaurant()}:
        restaurant = unify_restaurants(reviewed_restaurants)
        if restaurant is None:
            return None
    else:
        restaurant = unify_restaurants(set().union(*(graph.extract_restaurants() for graph in graphs))) or Restaurant()
    if reviews:
        selected = _select_restaurant(document)
        restaurant = Restaurant(selected.name or restaurant.name, selected.address or restaurant.address)
    if len(restaurant.name) > _MAX_FIELD_CHARACTERS:
        raise PageFailed(f"restaurant name longer than {_MAX_FIELD_CHARACTERS} characters")
    return restaurant


def _select_restaurant(document: Document) -> Restaurant:
    profile = document.profile
    names = set(map(document.extract_value, document.select(profile.restaurant))) - {""}
    if len(names) > 1:
        raise PageFailed("`restaurant` matches several names")
    return Restaurant("".join(names), " ".join(map(document.extract_value, document.select(profile.address))))


def _find_links(document: Document, graphs: list[ItemGraph], drop_counts: Counter[str]) -> tuple[list[str], list[str]]:
    """Return the links to follow and the pagination links. None leaves the profile's hosts or leads to a reviewer."""
    profile = document.profile
    reviewer_urls = _find_reviewer_urls(document).union(*(graph.extract_author_urls() for graph in graphs))

    def select_allowed_urls(css: str, path_pattern: str = "") -> Iterator[str]:
        for url in dict.fromkeys(_extract_urls(document, document.select(css))):
            if url == document.url:
                continue
            if profile.hosts and not profile.has_host(url):
                drop_counts["link to a host that is not in `hosts`"] += 1
            elif url in reviewer_urls or profile.is_skipped(get_path_and_query(url)):
                drop_counts["link in a review, to a reviewer or matched by `skip`"] += 1
            elif not re.search(path_pattern, unquote(urlsplit(url).path)):
                drop_counts["link that `only` does not match"] += 1
            else:
                yield url

    next_urls = list(select_allowed_urls(profile.next))
    return [url for url in select_allowed_urls(profile.follow, profile.only) if url not in next_urls], next_urls


def _find_reviewer_urls(document: Document) -> set[str]:
    """Return the links to authors, and the links that occur only inside reviews, except to the reviewed restaurant."""
    review_elements = {*document.select(_MICRODATA_REVIEW_SELECTOR), *document.select(document.profile.review)}
    outermost = [element for element in review_elements if review_elements.isdisjoint(element.iterancestors())]
    counts_in_reviews = Counter(_extract_urls(document, outermost))
    counts_in_page = Counter(_extract_urls(document, [document.root]) if counts_in_reviews else ())
    review_only_urls = {url for url, count in counts_in_reviews.items() if count >= counts_in_page[url]}
    restaurant_urls = set(_extract_urls(document, document.select("[itemprop~=itemReviewed]")))
    return (review_only_urls - restaurant_urls) | set(_extract_urls(document, list(document.author_elements)))


def _extract_urls(document: Document, matches: list[Element]) -> Iterator[str]:
    """Yield the absolute URLs in `matches`, each of which is a link, a container of links or an attribute value."""
    for match in matches:
        for link in [match] if isinstance(match, str) else match.xpath("@href | .//a/@href"):
            document.consume_parse_budget(len(link))
            if url := resolve_url(link, document.base_url):
                yield url
