"""Breadth-first traversal of a live site. The queue is in SQLite, so that a crawl can resume."""

import asyncio
import time
from sqlite3 import Row

from w3lib.url import canonicalize_url

from aihe.crawl.document import PageFailed, PageSkipped
from aihe.crawl.fetch import FetchFunction
from aihe.crawl.identity import compute_url_key, save_reviews
from aihe.crawl.options import CrawlOptions
from aihe.crawl.page import Page, extract_page
from aihe.crawl.profile import Profile
from aihe.crawl.records import hash_parts
from aihe.crawl.state import PageTable
from aihe.errors import AiheError
from aihe.progress import Event, emit_event

_UNTHROTTLED_CONCURRENCY = 8
_MAX_CONSECUTIVE_FAILURES = 25
_NOT_FOUND_REASONS = ("HTTP 400", "HTTP 404", "HTTP 410", "empty")


class SiteCrawler:
    """Crawls the site of `profile` within the limits of `options`, with `pages` as its queue.

    `source_name` identifies the site in error messages.
    """

    def __init__(self, source_name: str, profile: Profile, pages: PageTable, options: CrawlOptions) -> None:
        self._source_name = source_name
        self._profile = profile
        self._pages = pages
        self._options = options
        self._consecutive_failures = 0

    async def visit_pages(self, fetch: FetchFunction) -> None:
        """Download pages with `fetch` and save their reviews, from the start pages until the queue is empty."""
        pages = self._pages
        max_pages = self._options.max_pages
        batch_size = 1 if self._options.delay else _UNTHROTTLED_CONCURRENCY
        with pages.db:
            pages.requeue_failed_pages()
            for url in self._profile.start:
                self._enqueue_url(url)
        visited_count = pages.count_pages("read", "skipped", "end")
        last_report_time = time.monotonic()
        emit_event(Event("progress", "pages", 0, 1))
        # Pages that failed in an earlier run have a `reason`, so they sort last.
        batch_clauses = f"AND status = 'waiting' ORDER BY reason, depth, rowid LIMIT {batch_size}"
        while batch := pages.select_rows("*", batch_clauses):
            if visited_count >= max_pages:
                raise AiheError(
                    f"{self._source_name} has more than {max_pages:,} pages. Narrow the profile's `follow`, "
                    "or run again with a higher --max-pages to resume."
                )
            batch = batch[: max_pages - visited_count]
            for error in await asyncio.gather(*(self._visit_page(row, fetch) for row in batch), return_exceptions=True):
                if error:
                    raise error
            visited_count += len(batch)
            if time.monotonic() - last_report_time > 1:
                last_report_time = time.monotonic()
                emit_event(Event("progress", "pages", visited_count, visited_count + pages.count_pages("waiting")))
        emit_event(Event("progress", "pages", visited_count, visited_count))

    async def _visit_page(self, row: Row, fetch: FetchFunction) -> None:
        try:
            if row["depth"] > self._options.max_depth:
                raise PageSkipped("deeper than --max-depth")
            page = extract_page(await fetch(row["url"]))
        except (PageFailed, PageSkipped) as error:
            self._record_error(row, error)
        else:
            self._consecutive_failures = 0
            with self._pages.db:
                self._save_page(row, page)

    def _record_error(self, row: Row, error: Exception) -> None:
        is_missing = str(error) in _NOT_FOUND_REASONS
        status = "skipped" if isinstance(error, PageSkipped) else "failed"
        with self._pages.db:
            self._pages.set_status(row["key"], "end" if is_missing and row["kind"] == "guess" else status, str(error))
        # Dead links, and pages that also failed in an earlier run, do not indicate that the site blocks the crawler.
        if status == "failed" and not is_missing and not row["reason"]:
            self._consecutive_failures += 1
        if self._consecutive_failures >= _MAX_CONSECUTIVE_FAILURES:
            raise AiheError(
                f"{self._source_name}: {_MAX_CONSECUTIVE_FAILURES} pages in a row failed ({error}), so the crawl "
                "stopped. Run the same command later to resume, possibly with a longer --delay."
            )

    def _save_page(self, row: Row, page: Page) -> None:
        """Save the reviews of `page` and enqueue its links. Pagination ends if it repeats the previous page."""
        url_key = compute_url_key(page, self._profile, previous_key=row["home"])
        save_reviews(self._pages.db, page, self._profile, url_key)
        self._pages.set_status(row["key"], "read", review_count=len(page.reviews), drop_counts=page.drop_counts)
        for url in page.links:
            self._enqueue_url(url, depth=row["depth"] + 1)
        if page.fingerprint == row["previous"]:
            return
        # A listing may contain teaser reviews, but they are about several restaurants.
        is_listing = bool(page.links) and not (page.reviews and page.restaurant)
        columns = {"depth": row["depth"], "in_listing": is_listing, "home": url_key, "previous": page.fingerprint}
        for url in page.next_urls:
            self._enqueue_url(url, kind="next", **columns)
        if page.guessed_next_url:
            self._enqueue_url(page.guessed_next_url, kind="guess", **columns)

    def _enqueue_url(self, url: str, **columns: object) -> None:
        self._pages.add_page(hash_parts(canonicalize_url(url)), url=url, **columns)
