"""Scrapy downloader middleware: allowed hosts, rate limits and robots.txt."""

import asyncio
import time
from email.utils import mktime_tz, parsedate_tz
from typing import Self

from scrapy import Request, exceptions, signals
from scrapy.crawler import Crawler
from scrapy.downloadermiddlewares.robotstxt import RobotsTxtMiddleware
from scrapy.http import Response
from scrapy.robotstxt import RobotParser

from aihe.crawl.document import TOO_LARGE_REASON, PageFailed, PageSkipped
from aihe.crawl.urls import get_host
from aihe.errors import AiheError
from aihe.progress import log_info

ALLOWED_HOSTS_SETTING = "AIHE_ALLOWED_HOSTS"
_RETRYABLE_STATUS_CODES = (429, *range(500, 600))
_MAX_WAIT_SECONDS = 900
_MAX_BACKOFF_SECONDS = 60
_MAX_UNLOGGED_WAIT_SECONDS = 30
_REASONS_BY_MESSAGE = {
    "max redirections": "too many redirects",
    "DOWNLOAD_MAXSIZE": TOO_LARGE_REASON,
    "CERTIFICATE_VERIFY_FAILED": "bad certificate",
}
_REASONS_BY_ERROR_TYPE = {
    exceptions.DownloadTimeoutError: "timeout",
    exceptions.DownloadCancelledError: TOO_LARGE_REASON,
    exceptions.CannotResolveHostError: "unknown host",
    exceptions.DownloadConnectionRefusedError: "no connection",
    exceptions.DecompressionError: "damaged compression",
}


class _BaseMiddleware:
    def __init__(self, crawler: Crawler) -> None:
        self._settings = crawler.settings

    @classmethod
    def from_crawler(cls, crawler: Crawler) -> Self:
        return cls(crawler)


class AllowedHostsMiddleware(_BaseMiddleware):
    """Rejects every request to a host that is not in `ALLOWED_HOSTS_SETTING`, including redirects and robots.txt.

    Scrapy's offsite middleware is not enough: it allows subdomains and any port.
    """

    def process_request(self, request: Request) -> None:
        host = get_host(request.url)
        if host not in self._settings[ALLOWED_HOSTS_SETTING]:
            raise PageFailed(f"redirect to {host}, which is not in `hosts`")


class RateLimitMiddleware(_BaseMiddleware):
    """Applies Retry-After, Crawl-delay and exponential backoff to all requests, not only to the retried one."""

    def __init__(self, crawler: Crawler) -> None:
        super().__init__(crawler)
        self._crawl_delay = 0.0
        self._next_request_time = 0.0  # on the monotonic clock
        crawler.signals.connect(self._read_crawl_delay, signals.robots_parsed)
        crawler.signals.connect(self._schedule_backoff, signals.response_downloaded)

    async def process_request(self, request: Request) -> None:
        while (wait_seconds := self._next_request_time - time.monotonic()) > 0:
            if wait_seconds > _MAX_WAIT_SECONDS:
                raise AiheError(
                    f"{get_host(request.url)} asks for a pause of {wait_seconds / 60:,.0f} minutes. "
                    "Run the same command after that to resume."
                )
            if wait_seconds > _MAX_UNLOGGED_WAIT_SECONDS:
                log_info(f"waiting {wait_seconds:.0f} s for {get_host(request.url)}")
            await asyncio.sleep(wait_seconds)
        self._delay_requests(self._crawl_delay)

    def _read_crawl_delay(self, robotparser: RobotParser) -> None:
        self._crawl_delay = max(self._crawl_delay, robotparser.crawl_delay("aihe") or 0)
        self._delay_requests(self._crawl_delay)

    def _schedule_backoff(self, response: Response, request: Request) -> None:
        if response.status in _RETRYABLE_STATUS_CODES:
            backoff_seconds = self._settings["DOWNLOAD_DELAY"] * 2 ** (1 + request.meta.get("retry_times", 0))
            self._delay_requests(min(backoff_seconds, _MAX_BACKOFF_SECONDS))
            header = (response.headers.get("Retry-After") or b"").decode("latin-1").strip()
            self._delay_requests(parse_retry_after(header))

    def _delay_requests(self, seconds: float) -> None:
        self._next_request_time = max(self._next_request_time, time.monotonic() + seconds)


class StrictRobotsTxtMiddleware(RobotsTxtMiddleware):
    """Stops the crawl if robots.txt cannot be fetched. Scrapy's middleware would then allow every request."""

    _download_error: Exception = PageFailed()

    async def _parse_robots(self, response: Response, netloc: str, request: Request) -> None:
        if response.status in _RETRYABLE_STATUS_CODES:
            raise PageFailed(f"HTTP {response.status}")
        await super()._parse_robots(response, netloc, request)

    def _robots_error(self, exc: Exception, netloc: str, request: Request) -> None:
        self._download_error = exc
        super()._robots_error(exc, netloc, request)

    def process_request_2(self, rp: RobotParser | None, request: Request) -> None:
        if isinstance(self._download_error, AiheError):
            raise self._download_error
        if rp is None:
            raise AiheError(
                f"{get_host(request.url)}/robots.txt could not be read ({get_failure_reason(self._download_error)}), "
                "so the site is not crawled. Check the network and the profile's `start` and `hosts`, "
                "or try again later."
            )
        try:
            super().process_request_2(rp, request)
        except exceptions.IgnoreRequest as error:
            raise PageSkipped("forbidden by robots.txt") from error


def parse_retry_after(header: str) -> float:
    """Return the seconds to wait for a Retry-After `header`, which is a number or a date. An invalid one gives 0."""
    if header.isdecimal():
        return float(header)
    try:
        date = parsedate_tz(header)
        return mktime_tz(date) - time.time() if date else 0
    except ValueError, OverflowError:
        return 0


def get_failure_reason(error: Exception) -> str:
    """Return a short reason for the download `error`, by which failures are counted."""
    if isinstance(error, PageFailed):
        return str(error)
    for message, reason in _REASONS_BY_MESSAGE.items():
        if message in str(error):
            return reason
    return _REASONS_BY_ERROR_TYPE.get(type(error), "broken response")
