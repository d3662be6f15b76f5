"""The options and the result of a crawl. The command line imports this at start-up: keep heavy imports out."""

from dataclasses import dataclass
from pathlib import Path

from aihe.errors import AiheError

_OPTION_RANGES = {
    "delay": (0, 3600),
    "timeout": (0.1, 3600),
    "retries": (0, 10),
    "max_depth": (0, 1000),
    "max_pages": (1, 10**9),
    "max_lost": (0, 100),
}


@dataclass(frozen=True)
class CrawlOptions:
    """The options of `aihe crawl`. An invalid value raises `AiheError`."""

    delay: float = 1.0  # seconds between requests; 0 disables throttling
    timeout: float = 30.0  # seconds per request
    retries: int = 3
    max_depth: int = 10  # links from a start page; pagination does not count
    max_pages: int = 100_000  # per site
    max_lost: float = 10.0  # percent of a source's pages
    contact: str = ""  # sent in the user agent

    def __post_init__(self) -> None:
        for name, (minimum, maximum) in _OPTION_RANGES.items():
            value = getattr(self, name)
            if not minimum <= value <= maximum:
                raise AiheError(f"--{name.replace('_', '-')} is {value}. Pass a number from {minimum} to {maximum:,}.")
        if not (self.contact.isascii() and self.contact.isprintable()):
            raise AiheError(f"--contact is {self.contact!r}. Pass an email address or a URL in ASCII.")


@dataclass(frozen=True)
class CrawlSummary:
    """The result of a complete crawl. The attribute names are public API."""

    path: Path  # of reviews.jsonl
    reviews: int  # in the file, including those of earlier crawls
    new_reviews: int
    pages: int  # read successfully
    failed_pages: int
