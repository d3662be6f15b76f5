"""URL resolution, hosts and pagination parameters."""

import re
from urllib.parse import parse_qsl, urldefrag, urlencode, urljoin, urlsplit

from w3lib.url import canonicalize_url, safe_url_string

_MAX_URL_CHARACTERS = 2_000
_DEFAULT_PORTS = {"http": 80, "https": 443}
_VIEW_PARAMETER_PATTERN = re.compile(r"page|offset|start|sort|order|lang|utm_\w+", re.IGNORECASE)
_WAYBACK_PREFIX_PATTERN = re.compile(r"^(https?://web\.archive\.org)?/web/\d+\w*/(?=https?://)")


def resolve_url(link: str, base_url: str = "") -> str | None:
    """Resolve `link` against `base_url`, and remove its fragment and any Wayback Machine prefix.

    Returns None unless the result is an HTTP or HTTPS URL without credentials and within the length limit.
    """
    try:
        url = urldefrag(safe_url_string(urljoin(base_url, _WAYBACK_PREFIX_PATTERN.sub("", link.strip())))).url
        is_valid = urlsplit(url).scheme in _DEFAULT_PORTS and get_host(url) and urlsplit(url).username is None
    except ValueError:
        return None
    return url if is_valid and len(url) <= _MAX_URL_CHARACTERS else None


def get_host(url: str) -> str:
    """Return the host name of `url`, with the port unless it is the scheme's default."""
    parts = urlsplit(url)
    hostname = parts.hostname or ""
    return hostname if parts.port in (None, _DEFAULT_PORTS.get(parts.scheme)) else f"{hostname}:{parts.port}"


def get_path_and_query(url: str) -> str:
    """Return `url` without its scheme and host."""
    return urlsplit(url)._replace(scheme="", netloc="").geturl()


def strip_pagination(url: str, page_parameter: str) -> str:
    """Return the path and query of `url` without `page_parameter` and the common paging and sorting parameters.

    The result is the same for every page and sort order of one restaurant's reviews.
    """
    parts = urlsplit(canonicalize_url(url))
    path = re.sub("/page/[0-9]+$", "", parts.path.rstrip("/"))
    query = [
        (name, value)
        for name, value in parse_qsl(parts.query)
        if name != page_parameter and not _VIEW_PARAMETER_PATTERN.fullmatch(name)
    ]
    return f"{path}?{urlencode(query)}"


def increment_page_number(url: str, page_parameter: str, first_page: int) -> str:
    """Return `url` with 1 added to `page_parameter`. A URL without that parameter is page `first_page`."""
    parts = urlsplit(url)
    query = parse_qsl(parts.query, keep_blank_values=True)
    current_page = dict(query).get(page_parameter, "")
    next_page = (int(current_page) if current_page.isdecimal() else first_page) + 1
    query = [(name, value) for name, value in query if name != page_parameter]
    return parts._replace(query=urlencode([*query, (page_parameter, str(next_page))])).geturl()
