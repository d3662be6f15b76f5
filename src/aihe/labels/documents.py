"""The intermediate representation of every label format, and the size limits of a label file.

A `Document` is a text with labels whose offsets are not yet validated against it.
"""

import hashlib
import math
import unicodedata
from collections.abc import Sized
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

from aihe.errors import AiheError
from aihe.ingest.io import MAX_REVIEW_CHARACTERS, MEGABYTE, open_bytes, replace_surrogates
from aihe.labels.tags import Tag

# Each limit is far above real use. docs/labels.md lists them.
MAX_FILE_BYTES = 100_000_000  # uncompressed
MAX_FILE_TOKENS = 10_000_000  # words, line breaks, separators, XML tags and brackets
MAX_RECORDS = 200_000
MAX_LABELS_PER_TEXT = 2_000
MAX_CATEGORIES = 500

SUPERSEDED_REASON = "annotation of a text that has a later or better one"

type Record = dict[str, Any]
type Records = list[tuple[str, Record]]  # each with its location in the file, such as "line 3"


class InvalidLabelError(Exception):
    """A label that cannot be used. `reason` and `detail` become the fields of its reject."""

    def __init__(self, reason: str, detail: str) -> None:
        super().__init__(reason, detail)
        self.reason = reason
        self.detail = detail


class Label(NamedTuple):
    """One annotation of a text. With neither `term` nor `offsets`, it is a targetless opinion."""

    tag: Tag
    term: str | None = None
    offsets: tuple[int, int] | None = None  # in the file's own units, which may not be code points
    id: str = ""  # referenced by `Document.relations`


@dataclass
class Document:
    """A labelled `text`, read from `location` in its file."""

    location: str
    text: str
    review_id: str = ""
    language: str = ""
    is_span_tagged: bool = True  # tags on a text of any length, as opposed to the opinions of one sentence
    prefers_utf16: bool = False  # the unit of offsets when the labels do not determine it
    labels: list[Label] = field(default_factory=list)
    relations: list[tuple[str, str, str]] = field(default_factory=list)  # source id, target id and relation name
    lost_targets: dict[tuple[str, str], int] = field(default_factory=dict)  # reason and detail -> approximate offset
    rejections: list[tuple[str, str]] = field(default_factory=list)  # reason and detail
    is_usable: bool = True

    def reject(self, reason: str) -> None:
        """Exclude the whole document. The first `reason` replaces all other rejections."""
        if self.is_usable:
            self.is_usable = False
            self.rejections = [(reason, "")]

    def add_label(self, label: Label) -> None:
        """Append `label`, or reject the document if it already has `MAX_LABELS_PER_TEXT` labels."""
        if len(self.labels) < MAX_LABELS_PER_TEXT:
            self.labels.append(label)
        else:
            self.reject(f"text with more than {MAX_LABELS_PER_TEXT:,} labels")

    def reject_label(self, error: InvalidLabelError, offset: int = 0) -> None:
        """Record `error`, and count a lost target in the sentence that contains `offset`."""
        self.rejections.append((error.reason, error.detail))
        self.lost_targets[error.reason, error.detail] = offset


def create_document(
    location: str, text: object, fields: Record, *, is_span_tagged: bool = True, prefers_utf16: bool = False
) -> Document:
    """Create a document, rejected if `text` is empty or too long. Only the id and language of `fields` are read."""
    document = Document(
        location=location,
        text=replace_surrogates(text) if isinstance(text, str) else "",
        review_id=format_scalar(fields.get("review_id")),
        language=format_scalar(fields.get("language")).lower().replace("_", "-").partition("-")[0],
        is_span_tagged=is_span_tagged,
        prefers_utf16=prefers_utf16,
    )
    if not document.text.strip():
        document.reject("sentence with no text")
    elif len(document.text) > MAX_REVIEW_CHARACTERS:
        document.reject(f"text of more than {MAX_REVIEW_CHARACTERS:,} characters")
    return document


def derive_review_id(text: str) -> str:
    """Hash the letters and digits of `text`, so that a review without an id gets the same one in every format."""
    characters = filter(str.isalnum, unicodedata.normalize("NFKC", text).casefold())
    return hashlib.sha256("".join(characters).encode()).hexdigest()[:16]


def parse_offsets(term: str | None, start: Any, end: Any) -> tuple[int, int]:
    """Convert `start` and `end` to integers, or raise an `InvalidLabelError` that names `term`."""
    try:
        if all(float(offset).is_integer() for offset in (start, end)):
            return int(float(start)), int(float(end))
    except TypeError, ValueError, OverflowError:
        pass
    detail = f"{term!r} at {format_scalar(start)!r}:{format_scalar(end)!r}"
    raise InvalidLabelError("label whose offsets are not numbers", detail)


def format_scalar(value: object) -> str:
    """Return a JSON string or number as text, and "" for any other `value`."""
    if isinstance(value, float):  # a data frame writes the id 7 as 7.0
        return "" if math.isnan(value) else str(value).removesuffix(".0")
    return replace_surrogates(str(value)).strip() if isinstance(value, str | int) else ""


def ensure_list(value: Any) -> list[Any]:
    """Wrap `value` in a list unless it is one. None becomes an empty list."""
    if value is None:
        return []
    return value if isinstance(value, list) else [value]


def list_objects(value: object) -> list[Record]:
    """Return the JSON objects in `value`, which may be a list or a single value."""
    return [item for item in ensure_list(value) if isinstance(item, dict)]


def measure_file(path: Path) -> tuple[int, int]:
    """Count the bytes and tokens of `path` in constant memory, and refuse it if either exceeds its limit.

    This runs before parsing, whose memory use grows with the token count.
    """
    byte_count = token_count = 0
    with open_bytes(path) as file:
        while block := file.read(MEGABYTE):
            byte_count += len(block)
            token_count += len(block.split()) + sum(map(block.count, b"\r\n,;|<[{"))
            check_file_size(path, byte_count, token_count)
    return byte_count, token_count


def check_file_size(path: Path, byte_count: int, token_count: int) -> None:
    """Refuse `path` if `byte_count` or `token_count` exceeds its limit."""
    if byte_count > MAX_FILE_BYTES:
        raise AiheError(f"{path} has more than {MAX_FILE_BYTES // 10**6} MB of labels. Split it into several files.")
    if token_count > MAX_FILE_TOKENS:
        raise AiheError(f"{path} has more than {MAX_FILE_TOKENS:,} words and delimiters. Split it into several files.")


def check_record_count(path: Path, records: Sized) -> None:
    """Refuse `path` if it has more than `MAX_RECORDS` `records`."""
    if len(records) > MAX_RECORDS:
        raise AiheError(f"{path} has more than {MAX_RECORDS:,} records. Split it into several files.")
