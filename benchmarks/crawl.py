"""Crawl speed and peak memory at two sizes of a loopback site, without throttling: python -m benchmarks.crawl"""

import sys
import tempfile
from collections.abc import Callable
from functools import partial
from pathlib import Path

from benchmarks.common import publish_table, run_aihe
from tests.helpers.site import Site, create_review, render_json_ld, render_listing, render_microdata, render_next_link

CRAWL_TITLES_BY_REVIEW_COUNT = {7_000: ["first"], 70_000: ["first", "repeat"]}
REVIEWS_PER_PAGE, PAGES_PER_RESTAURANT, RESTAURANTS_PER_LISTING = 10, 2, 25
REVIEW_TEXT = "The soup was excellent and came quickly, but we waited a long time for the bill. " * 4


def _render_restaurant_page(restaurant_index: int, page_number: int) -> str:
    reviews = [
        create_review(f"Visit {restaurant_index}-{page_number}-{index}. {REVIEW_TEXT}", f"REVIEWER-{index}")
        for index in range(REVIEWS_PER_PAGE)
    ]
    has_next_page = page_number < PAGES_PER_RESTAURANT
    next_link = render_next_link(f"/r/{restaurant_index}?page={page_number + 1}") if has_next_page else ""
    render_page = render_microdata if restaurant_index % 2 else render_json_ld
    return render_page(f"Place {restaurant_index}", reviews, extra_html=next_link)


def _create_pages(review_count: int) -> dict[str, str | Callable[[], str]]:
    """Return the pages of a site with `review_count` reviews, by path.

    Restaurant pages are rendered on request, because a child process's peak memory starts from its parent's.
    """
    restaurant_indices = range(review_count // REVIEWS_PER_PAGE // PAGES_PER_RESTAURANT)
    pages: dict[str, str | Callable[[], str]] = {}
    for start in restaurant_indices[::RESTAURANTS_PER_LISTING]:
        end = start + RESTAURANTS_PER_LISTING
        paths = [f"/r/{index}?page=1" for index in restaurant_indices[start:end]]
        next_link = render_next_link(f"/?from={end}") if end in restaurant_indices else ""
        pages[f"/?from={start}"] = render_listing(paths, next_link)
    for index in restaurant_indices:
        for page_number in range(1, PAGES_PER_RESTAURANT + 1):
            pages[f"/r/{index}?page={page_number}"] = partial(_render_restaurant_page, index, page_number)
    return pages


def main() -> None:
    rows = [["Crawl", "Reviews", "Pages", "Seconds", "Reviews per second", "Peak memory, MB"]]
    for review_count, titles in CRAWL_TITLES_BY_REVIEW_COUNT.items():
        with Site(_create_pages(review_count)) as site, tempfile.TemporaryDirectory() as output_directory:
            profile_path = site.write_profile(Path(output_directory), start=f"{site.url}/?from=0")
            for title in titles:
                seconds, peak_megabytes = run_aihe("crawl", profile_path, "--out", output_directory, "--delay", 0)
                with Path(output_directory, "reviews.jsonl").open("rb") as file:
                    crawled_count = sum(1 for _ in file)
                if crawled_count != review_count:
                    sys.exit(f"Expected {review_count:,} reviews, but the crawl wrote {crawled_count:,}.")
                values = (review_count, len(site.pages), seconds, review_count / seconds, peak_megabytes)
                rows.append([title, *(f"{value:,.0f}" for value in values)])
    publish_table("crawl", rows)


if __name__ == "__main__":
    main()
