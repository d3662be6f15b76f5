"""The report of `aihe crawl --check`: what a profile extracts from one page, for writing and debugging profiles."""

from dataclasses import replace

from aihe.crawl.archives import is_warc, load_html_file
from aihe.crawl.document import Document, PageFailed, PageSkipped
from aihe.crawl.fetch import FetchFunction, run_with_scrapy
from aihe.crawl.options import CrawlOptions
from aihe.crawl.page import Page, extract_page
from aihe.crawl.profile import REVIEW_SELECTOR_KEYS, SELECTOR_KEYS, Profile, load_profile
from aihe.crawl.sources import parse_saved_path
from aihe.crawl.urls import get_host, resolve_url
from aihe.errors import AiheError

_MAX_SECTION_ENTRIES = 5


def create_preview(location: str, profile_name: str | None, options: CrawlOptions) -> str:
    """Return the report for `location`, a URL or an HTML file, read with the profile `profile_name` if there is one.

    Raises `AiheError`, with the report in its message, if the page has neither reviews nor links to follow.
    """
    profile = load_profile(profile_name) if profile_name else Profile()
    try:
        document = _load_document(location, profile, options)
        page = extract_page(document)
    except (PageFailed, PageSkipped) as error:
        raise AiheError(f"{location} was not read: {error}. Check it, or try another page.") from error
    lines = [f"Address: {page.url or 'not stated in the file'}", *_format_match_counts(document), *_format_page(page)]
    # Control characters from the page must not reach the terminal.
    report = "\n".join("".join(char if char.isprintable() else " " for char in line) for line in lines)
    if not (page.reviews or page.links):
        raise AiheError(
            f"{location} has no reviews and no links to follow.\n{report}\n"
            "Set `follow` in a profile for a listing, or `review` and `text` for a page with no schema.org reviews."
        )
    return report


def _load_document(location: str, profile: Profile, options: CrawlOptions) -> Document:
    url = resolve_url(location)
    if not url:
        file = parse_saved_path(location)
        if not file.is_file() or is_warc(file):
            raise AiheError(f"{file} is not a single page. Pass a URL or one HTML file to --check.")
        return load_html_file(file, profile)
    profile = replace(profile, hosts=profile.hosts or (get_host(url),))
    if not profile.has_host(url):
        raise AiheError(f"{get_host(url)} is not one of the profile's hosts. Add it to `hosts`.")
    documents = []

    async def fetch_document(fetch: FetchFunction) -> None:
        documents.append(await fetch(url))

    run_with_scrapy(profile, options, fetch_document)
    return documents[0]


def _format_match_counts(document: Document) -> list[str]:
    lines = ["Selectors:"]
    review_elements = document.select(document.profile.review)
    for key in SELECTOR_KEYS:
        if css := getattr(document.profile, key):
            scopes = review_elements if key in REVIEW_SELECTOR_KEYS and document.profile.review else [None]
            lines.append(f"  {key} = {css!r}: {sum(len(document.select(css, scope)) for scope in scopes)} found")
    return lines


def _format_page(page: Page) -> list[str]:
    restaurants = list(dict.fromkeys(review.restaurant for review in page.reviews))
    if not restaurants and page.restaurant and (page.restaurant.name or page.restaurant.address):
        restaurants = [page.restaurant]
    sections = {
        "Restaurants": [f"{name or 'no name'} | {address or 'no address'}" for name, address in restaurants],
        "Reviews": [
            f"{review.date or 'no date'} | {review.rating or 'no rating'} | {' '.join(review.text.split())[:100]}"
            for review in page.reviews
        ],
        "Links to follow": page.links,
        "Next pages": [page.guessed_next_url] if page.guessed_next_url else page.next_urls,
    }
    lines = []
    for title, entries in sections.items():
        lines += [f"{title}: {len(entries):,}", *(f"  {entry}" for entry in entries[:_MAX_SECTION_ENTRIES])]
    return lines + [f"Left out: {count:,} × {reason}" for reason, count in page.drop_counts.items()]
