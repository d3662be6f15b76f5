"""Crawling when the sources or the output directory may be in a bucket."""

from collections.abc import Callable, Sequence
from typing import Any

from aihe.crawl import CrawlOptions, CrawlSummary, crawl_sources
from aihe.crawl.sources import BUNDLED_PROFILES, URL_PREFIXES, split_source
from aihe.storage.locations import Location
from aihe.storage.transfers import open_scratch_space

_MIRRORED_FILES = ("manifest.json", "crawl.sqlite", "reviews.jsonl")


def map_source_paths(source: str, map_path: Callable[[str], object]) -> str:
    """Return `source` with `map_path` applied to each path in it.

    The name of a bundled profile is not a path. A URL is also unchanged, so that the crawl can reject it with a hint.
    """
    return "=".join(
        part if part in BUNDLED_PROFILES or part.startswith(URL_PREFIXES) else str(map_path(part))
        for part in split_source(source)
    )


def crawl_to_location(sources: Sequence[str], output_location: Location, **options: Any) -> CrawlSummary:
    """Add the reviews of `sources` to `output_location`. `options` are fields of `CrawlOptions`.

    For a bucket, the crawl runs on a local copy. The copy is uploaded even after a failure, so that a rerun resumes.
    """
    with open_scratch_space() as scratch:
        local_sources = [map_source_paths(source, scratch.fetch) for source in sources]
        with scratch.open_mirror(output_location, _MIRRORED_FILES) as directory:
            return crawl_sources(local_sources, directory, CrawlOptions(**options))
