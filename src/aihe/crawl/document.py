"""A parsed HTML page, the limits on its size and cost, and the errors for pages that are not read."""

import re
from typing import Any

from lxml import etree
from parsel import Selector
from w3lib.encoding import html_to_unicode

from aihe.crawl.profile import Profile
from aihe.crawl.urls import resolve_url

# Each limit is far above what a real page needs.
MAX_PAGE_BYTES = 10 * 2**20  # after decompression
_MAX_PAGE_TAGS = 300_000
# The parse budget is counted in characters, with a fixed cost for each step.
_PARSE_BUDGET = 4 * MAX_PAGE_BYTES
_PARSE_STEP_COST = 20

TOO_LARGE_REASON = f"larger than {MAX_PAGE_BYTES // 2**20} MB"
TOO_DEEP_REASON = "nested too deeply"

_BLOCK_TAGS = {"br", "p", "div", "li", "tr", "td", "blockquote", "section", "h1", "h2", "h3", "h4", "h5", "h6"}
_AUTHOR_SELECTOR = "[itemprop~=author], [rel~=author], [itemtype$='/Person']"
_SAVED_FROM_PATTERN = re.compile(r"<!-- saved from url=\(\d+\)(\S+)")

Element = Any  # lxml has no type annotations


class PageFailed(Exception):
    """The page counts as lost. Failures are grouped by the message, which must never quote the page."""


class PageSkipped(Exception):
    """The page is deliberately not read, and does not count as lost."""


class Document:
    """The HTML in `body`, decoded with the help of the `content_type` header and read according to `profile`.

    If `url` is None, as for a saved file, the URL that the page declares is used. Exceeding a limit, here or in a
    method, raises `PageFailed`.
    """

    def __init__(self, body: bytes, content_type: str | None, url: str | None, profile: Profile) -> None:
        if len(body) > MAX_PAGE_BYTES:
            raise PageFailed(TOO_LARGE_REASON)
        html = html_to_unicode(content_type, body, url=url)[1].replace("\0", "")
        if html.count("<") > _MAX_PAGE_TAGS:
            raise PageFailed(f"more than {_MAX_PAGE_TAGS:,} tags")
        self.profile = profile
        self.root = parse_html(html)
        self._remaining_budget = _PARSE_BUDGET
        self.url = url or self._find_declared_url(html)
        # The links of a saved page that declares no URL are resolved against the profile's site.
        base_url = self.url or (profile.start[0] if profile.start else "http://unknown.invalid/")
        self.base_url = resolve_url(self.select_value("base::attr(href)"), base_url) or base_url
        self.author_elements = set(self.select(_AUTHOR_SELECTOR) + self.select(profile.author))

    def select(self, css: str, scope: Element = None) -> list[Element]:
        """Return the matches of `css` in `scope`, by default the page: elements, or strings for ::text and ::attr()."""
        selector = Selector(root=self.root if scope is None else scope, type="html")
        return [match.root for match in selector.css(css)] if css else []

    def select_value(self, css: str, scope: Element = None) -> str:
        """Return the first non-empty value among the matches of `css` in `scope`, or ""."""
        return next(filter(None, map(self.extract_value, self.select(css, scope))), "")

    def extract_value(self, match: Element) -> str:
        """Return the `content`, `value` or `datetime` attribute of a `match` from `select`, or else its text."""
        if isinstance(match, str):
            return match.strip()
        attribute = "value" if match.tag in ("data", "meter") else "datetime"
        return (match.get("content") or match.get(attribute) or self.extract_text(match)).strip()

    def extract_text(self, element: Element) -> str:
        """Return the text of `element` with a browser's line breaks, and without the reviewers' names inside it."""
        parts = []
        walker = etree.iterwalk(element, events=("start", "end"))
        for event, node in walker:
            if event == "end":
                text = "" if node is element else node.tail or ""
            elif node.tag in ("script", "style", "button") or (
                element not in self.author_elements and node is not element and self._is_author(node)
            ):
                walker.skip_subtree()
                continue
            else:
                text = node.text or ""
            if node.tag in _BLOCK_TAGS:
                parts.append("\n")
            parts.append(re.sub(r"[ \t\r\n\f]+", " ", text))
            self.consume_parse_budget(len(text))
        lines = (re.sub(" +", " ", line).strip() for line in "".join(parts).split("\n"))
        return "\n".join(filter(None, lines))

    def consume_parse_budget(self, character_count: int) -> None:
        """Charge one parsing step over `character_count` characters, and raise `PageFailed` if the budget runs out.

        Nested and shared elements are read many times, so without a budget a small page could take hours.
        """
        self._remaining_budget -= _PARSE_STEP_COST + character_count
        if self._remaining_budget < 0:
            raise PageFailed(TOO_DEEP_REASON)

    def _is_author(self, node: Element) -> bool:
        return node in self.author_elements or (node.tag == "a" and self.profile.is_skipped(node.get("href", "")))

    def _find_declared_url(self, html: str) -> str | None:
        candidates = _SAVED_FROM_PATTERN.findall(html[:2000])
        candidates += self.select("link[rel=canonical]::attr(href), meta[property='og:url']::attr(content)")
        return next(filter(None, map(resolve_url, candidates)), None)


def parse_html(html: str) -> Element:
    """Return the root element of `html`.

    The HTML parser ignores DTDs, so it expands no entity that the page declares and opens no file.
    """
    parser = etree.HTMLParser(encoding="utf-8", huge_tree=True, remove_comments=True, remove_pis=True)
    root = etree.fromstring(html.encode(errors="replace"), parser) if html.strip() else None
    if root is None:
        raise PageFailed("empty")
    if parser.error_log.filter_from_fatals():
        raise PageFailed(TOO_DEEP_REASON)
    # Browsers render the content after a stray </html>, but the parser makes it a second root.
    root.extend(list(root.itersiblings()))
    return root
