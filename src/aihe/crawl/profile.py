"""Site profiles: TOML files with the start pages, the links to follow and the selectors of the reviews."""

import re
import tomllib
from dataclasses import dataclass, fields
from pathlib import Path
from typing import Any
from urllib.parse import unquote

from cssselect import SelectorError
from parsel import Selector

from aihe.crawl.sources import BUNDLED_PROFILES
from aihe.crawl.urls import get_host, resolve_url
from aihe.errors import AiheError

# The keys whose values are CSS selectors. The review selectors apply inside each match of `review`.
REVIEW_SELECTOR_KEYS = ("text", "date", "rating", "id", "author")
SELECTOR_KEYS = ("follow", "next", "restaurant_page", "restaurant", "address", "review", *REVIEW_SELECTOR_KEYS)
# Each key, and the key that it requires. `author` requires none, because it also applies to schema.org reviews.
_KEY_DEPENDENCIES = {"text": "review", "date": "review", "rating": "review", "id": "review", "review": "text"}
_MAX_PROFILE_BYTES = 2**20


@dataclass(frozen=True)
class Profile:
    """The fields are the keys of the TOML file, which docs/crawling.md describes.

    The default profile reads schema.org markup and follows only `rel=next` links.
    """

    start: tuple[str, ...] = ()
    hosts: tuple[str, ...] = ()
    follow: str = ""
    only: str = ""
    skip: str = "(?i)/(users?|profiles?|members?|authors?|reviewers?|people|u)([/?]|_details)"
    next: str = "a[rel~=next], link[rel~=next]"
    page_parameter: str = ""
    first_page: int = 1
    restaurant_page: str = ""
    restaurant_path: str = ""
    restaurant: str = ""
    address: str = ""
    review: str = ""
    text: str = ""
    date: str = ""
    rating: str = ""
    best_rating: int = 5
    id: str = ""
    author: str = ""

    def has_host(self, url: str) -> bool:
        """Return whether the host of `url` is in `hosts`."""
        return get_host(url) in self.hosts

    def is_skipped(self, url: str) -> bool:
        """Return whether the `skip` pattern matches `url`."""
        return bool(self.skip and re.search(self.skip, unquote(url)))


def load_profile(name: str) -> Profile:
    """Read and validate a profile. `name` is the name of a bundled profile or the path of a .toml file."""
    defaults = {field.name: field.default for field in fields(Profile)}
    values: dict[str, Any] = {}
    for key, value in _read_toml(BUNDLED_PROFILES.get(name) or Path(name).expanduser()).items():
        if key not in defaults:
            raise AiheError(f"{name}: {key[:40]!r} is not a key of a profile. The keys are {', '.join(defaults)}.")
        try:
            values[key] = _parse_value(key, value, type(defaults[key]))
        except (ValueError, SelectorError, re.error, RecursionError, OverflowError) as error:
            raise AiheError(f"{name}: `{key}` cannot be used: {error}. Correct it in the profile.") from error
    for key, required_key in _KEY_DEPENDENCIES.items():
        if values.get(key) and not values.get(required_key):
            raise AiheError(f"{name}: `{key}` needs a `{required_key}` selector too. Add one, or remove `{key}`.")
    values["hosts"] = tuple(dict.fromkeys([*map(get_host, values.get("start", ())), *values.get("hosts", ())]))
    return Profile(**values)


def _read_toml(path: Path) -> dict[str, Any]:
    try:
        if path.stat().st_size > _MAX_PROFILE_BYTES:
            raise AiheError(f"{path} is larger than 1 MB, the limit for a profile. Split its start pages.")
        return tomllib.loads(path.read_text(encoding="utf-8-sig"))
    except OSError as error:
        names = ", ".join(BUNDLED_PROFILES)
        raise AiheError(f"{path}: {error.strerror}. Pass a .toml profile or a bundled one: {names}.") from error
    except UnicodeError as error:
        raise AiheError(f"{path} is not UTF-8 text. Save it as UTF-8.") from error
    except (ValueError, RecursionError) as error:
        raise AiheError(f"{path} is not TOML: {error}. Write lines such as: text = 'p.body'") from error


def _parse_value(key: str, value: Any, field_type: type) -> Any:
    """Validate the TOML `value` of `key` and convert it to `field_type`. A list of selectors becomes one selector."""
    if field_type is int:
        minimum = 1 if key == "best_rating" else 0
        if type(value) is not int or not minimum <= value <= 1000:
            raise ValueError(f"it is not an integer from {minimum} to 1000")
        return value
    accepts_list = field_type is tuple or key in SELECTOR_KEYS
    strings = value if accepts_list and isinstance(value, list) else [value]
    if not all(isinstance(string, str) for string in strings):
        raise ValueError("it is not a string or a list of strings" if accepts_list else "it is not a string")
    if field_type is tuple:
        return tuple(map(_parse_url if key == "start" else _parse_host, strings))
    text = ", ".join(strings)
    if text and key in SELECTOR_KEYS:
        Selector(text="<p>").css(text)  # raises if the selector is invalid
        if key in ("review", "author") and "::" in text:
            raise ValueError("it must select elements, with no ::text or ::attr()")
    elif text and key != "page_parameter":
        pattern = re.compile(text)
        if key == "restaurant_path" and not pattern.groups:
            raise ValueError("it has no (group) around the part that names the restaurant")
    return text


def _parse_url(text: str) -> str:
    if not (url := resolve_url(text)):
        raise ValueError("it needs URLs that begin with http:// or https:// and contain no password")
    return url


def _parse_host(text: str) -> str:
    return get_host(_parse_url(text if "://" in text else f"https://{text}"))
