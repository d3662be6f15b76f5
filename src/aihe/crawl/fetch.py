"""Scrapy, with rate limits and robots.txt enabled, as one asynchronous function that fetches a URL."""

import asyncio
import logging
import signal
import threading
import warnings
from collections.abc import AsyncIterator, Awaitable, Callable, Coroutine
from contextlib import suppress
from functools import cache, partial
from typing import Any

from scrapy import Request, Spider
from scrapy.crawler import AsyncCrawlerRunner, Crawler
from scrapy.http import TextResponse
from twisted.logger import globalLogBeginner

from aihe import __version__
from aihe.crawl.document import MAX_PAGE_BYTES, Document, PageFailed, PageSkipped
from aihe.crawl.middleware import (
    ALLOWED_HOSTS_SETTING,
    AllowedHostsMiddleware,
    RateLimitMiddleware,
    StrictRobotsTxtMiddleware,
    get_failure_reason,
)
from aihe.crawl.options import CrawlOptions
from aihe.crawl.profile import Profile
from aihe.errors import AiheError

# Takes a URL. It raises `PageFailed` or `PageSkipped` for that page, and `AiheError` if the crawl must stop.
FetchFunction = Callable[[str], Awaitable[Document]]


def run_with_scrapy(
    profile: Profile, options: CrawlOptions, callback: Callable[[FetchFunction], Awaitable[None]]
) -> None:
    """Start Scrapy with `options`, and run `callback` with a function that fetches from the hosts of `profile`.

    An exception from `callback` is raised again here, after Scrapy has closed.
    """
    failure: Exception | None = AiheError("Scrapy closed before the crawl finished. Run the same command to resume.")

    class CallbackSpider(Spider):
        name = "aihe"

        async def start(self) -> AsyncIterator[Any]:
            nonlocal failure
            try:
                await callback(partial(_fetch_document, self.crawler, profile))
                failure = None
            except Exception as error:  # Scrapy would only log it
                failure = error
            return
            yield  # Scrapy requires an asynchronous generator

    async def run_spider() -> None:
        await AsyncCrawlerRunner(_create_settings(profile, options)).crawl(CallbackSpider)

    _silence_logs()
    _run_interruptibly(run_spider)
    if failure:
        raise failure


def _create_settings(profile: Profile, options: CrawlOptions) -> dict[str, Any]:
    contact_suffix = f"; {options.contact}" if options.contact else ""
    return {
        ALLOWED_HOSTS_SETTING: list(profile.hosts),
        "TWISTED_REACTOR_ENABLED": False,
        # All other extensions are disabled, because some of them open ports for remote control.
        "EXTENSIONS_BASE": {"scrapy.extensions.throttle.AutoThrottle": 0},
        "DOWNLOADER_MIDDLEWARES": {
            AllowedHostsMiddleware: 40,
            StrictRobotsTxtMiddleware: 100,
            RateLimitMiddleware: 110,
            "scrapy.downloadermiddlewares.robotstxt.RobotsTxtMiddleware": None,
        },
        "USER_AGENT": f"aihe/{__version__} (review crawler{contact_suffix})",
        "ROBOTSTXT_OBEY": True,
        "ROBOTSTXT_USER_AGENT": "aihe",
        "DEFAULT_REQUEST_HEADERS": {"Accept": "text/html,application/xhtml+xml,*/*;q=0.1"},
        "COOKIES_ENABLED": False,
        "DOWNLOAD_DELAY": options.delay,
        "DOWNLOAD_DELAY_JITTER": 0,
        "AUTOTHROTTLE_ENABLED": options.delay > 0,
        "AUTOTHROTTLE_START_DELAY": options.delay,
        "AUTOTHROTTLE_MAX_DELAY": max(60, options.delay),
        "DOWNLOAD_TIMEOUT": options.timeout,
        "DOWNLOAD_MAXSIZE": MAX_PAGE_BYTES,
        "DOWNLOAD_VERIFY_CERTIFICATES": True,
        "RETRY_TIMES": options.retries,
        "REDIRECT_MAX_TIMES": 5,
        "METAREFRESH_MAXDELAY": 5,
    }


async def _fetch_document(crawler: Crawler, profile: Profile, url: str) -> Document:
    try:
        response = await crawler.engine.download_async(Request(url))
    except AiheError, PageFailed, PageSkipped:
        raise
    except Exception as error:
        raise PageFailed(get_failure_reason(error)) from error
    if response.status != 200:
        raise PageFailed(f"HTTP {response.status}")
    if response.body and not isinstance(response, TextResponse):
        raise PageSkipped("not HTML")
    content_type = (response.headers.get("Content-Type") or b"").decode("latin-1")
    return Document(response.body, content_type, response.url, profile)


@cache
def _silence_logs() -> None:
    """Disable the logs of Scrapy and Twisted, which contain URLs, page content and tracebacks. Failures are counted."""
    logger = logging.getLogger("scrapy")
    logger.propagate = False
    logger.handlers = [logging.NullHandler()]
    with warnings.catch_warnings():  # otherwise Twisted redirects Python's warnings
        globalLogBeginner.beginLoggingTo([], redirectStandardIO=False)


def _run_interruptibly(main: Callable[[], Coroutine[Any, Any, None]]) -> None:
    """Run `main` in a new event loop, and cancel it on a signal that would raise KeyboardInterrupt.

    KeyboardInterrupt is raised only after the loop is closed, because a Twisted callback would swallow it.
    """
    signals = (signal.SIGINT, signal.SIGTERM) if threading.current_thread() is threading.main_thread() else ()
    interrupt_signals = [number for number in signals if signal.getsignal(number) is signal.default_int_handler]
    interrupted = threading.Event()
    try:
        with suppress(asyncio.CancelledError), asyncio.Runner() as runner:
            loop = runner.get_loop()
            task = loop.create_task(main())

            def cancel_task(*_: object) -> None:
                interrupted.set()
                loop.set_exception_handler(lambda *_: None)  # otherwise every open connection is logged
                if not loop.is_closed():
                    loop.call_soon_threadsafe(task.cancel)

            for number in interrupt_signals:
                signal.signal(number, cancel_task)
            loop.run_until_complete(task)
    finally:
        for number in interrupt_signals:
            signal.signal(number, signal.default_int_handler)
    if interrupted.is_set():  # Scrapy returns normally when it is cancelled
        raise KeyboardInterrupt
