"""The public Python API of the crawler. The implementation is in `aihe.crawl`, which must not import this module."""

from collections.abc import Sequence
from os import PathLike
from pathlib import Path
from typing import Any

from aihe.crawl import CrawlOptions, CrawlSummary, crawl_sources


def crawl(sources: Sequence[str], out: str | PathLike[str], **options: Any) -> CrawlSummary:
    """Add the reviews of `sources` to `reviews.jsonl` in the directory `out`, and return the file's path and counts.

    A source is a profile (the name of a bundled one, or a .toml file), a path to saved pages, or PROFILE=PATH.
    `options` are the options of `aihe crawl`: `delay`, `timeout`, `retries`, `max_depth`, `max_pages`, `max_lost` and
    `contact`. A failed or incomplete crawl raises `AiheError` and leaves `reviews.jsonl` unchanged.

    A live crawl runs an event loop, so asynchronous code must call this through `asyncio.to_thread`.
    """
    return crawl_sources(sources, Path(out), CrawlOptions(**options))
