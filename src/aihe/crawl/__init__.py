"""Collect reviews from a website, saved HTML pages or a WARC archive.

`runner` drives a crawl. `spider` (a live site) and `archives` (saved files) supply documents, `page` extracts their
reviews and links, `identity` stores the reviews in the SQLite `state`, and `merge` writes `reviews.jsonl`.

Scrapy and lxml are imported only when a crawl or a preview starts.
"""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from aihe.crawl.options import CrawlOptions, CrawlSummary
from aihe.errors import require_modules

__all__ = ["CrawlOptions", "CrawlSummary", "crawl_sources", "preview_page"]


def crawl_sources(sources: Sequence[str], output_directory: Path, options: CrawlOptions) -> CrawlSummary:
    """Check that the `crawl` extra is installed, then add the reviews of `sources` to `output_directory`."""
    require_modules("scrapy", "warcio")
    from aihe.crawl.runner import run_crawl

    return run_crawl(sources, output_directory, options)


def preview_page(page: str, profile: str | None = None, **options: Any) -> str:
    """Return a report of what `profile` extracts from `page`, a URL or an HTML file. Nothing is stored.

    Without a `profile`, only schema.org markup is read. `options` are fields of `CrawlOptions`.
    """
    require_modules("scrapy", "warcio")
    from aihe.crawl.preview import create_preview

    return create_preview(page, profile, CrawlOptions(**options))
