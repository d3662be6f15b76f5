"""List and open input files. Errors name the file, and size limits guard against decompression bombs."""

import gzip
import io
import json
import re
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import IO, Any, cast

from aihe.errors import AiheError
from aihe.storage.artifacts import MANIFEST_FILE

# Input limits, as documented in docs/inputs.md.
MEGABYTE = 2**20
MAX_FILE_BYTES = 4096 * MEGABYTE
# Reviews have a compression ratio of 2 to 30, and a decompression bomb about 1,000.
MAX_COMPRESSION_RATIO = 100
MIN_BYTES_FOR_RATIO_CHECK = 64 * MEGABYTE
MAX_ROWS = 5_000_000
MAX_LINE_CHARACTERS = 32 * MEGABYTE
MAX_JSON_ITEM_CHARACTERS = 8 * MEGABYTE
MAX_JSON_DOCUMENT_BYTES = 512 * MEGABYTE
MAX_JSON_DOCUMENT_OBJECTS = 10_000_000
MAX_NESTING_DEPTH = 32
MAX_REVIEW_CHARACTERS = 100_000
MAX_VALUE_CHARACTERS = 1_000

# Unsupported workbook formats match too, so that they raise an error instead of being skipped.
_REVIEW_FILE_PATTERN = re.compile(r"\.(csv|tsv|xls[xmb]?|ods|json|geojson|jsonl|ndjson|parquet|txt)(\.gz)?$")
_IGNORED_FILE_PATTERN = re.compile(r"\.|~\$|__macosx$|(readme|licen[cs]e|notes|robots|requirements|manifest)\.")
_CRAWLED_REVIEWS_FILE = "reviews.jsonl"
_ANALYZED_REVIEWS_FILE = "reviews.parquet"

_ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252", "cp1254")
# Byte sequences that do not occur in Western code pages: UTF-8 accented letters, curly quotes and Cyrillic, and
# Windows-1251 words.
_NON_WESTERN_BYTES_PATTERN = re.compile(
    rb"\xc3[\xa1-\xa9\xb1\xb3\xb6\xbc]|\xe2\x80[\x93-\xa6]|(?:[\xd0\xd1][\x80-\xbf]){2}"
    rb"|[\xe0-\xff]{2}[\xe1\xe2\xea-\xef\xf1\xf2][\xe0-\xff]{2}"
)
_SURROGATE_PATTERN = re.compile("[\ud800-\udfff]")


def check_uncompressed_size(path: Path, byte_count: int) -> None:
    """Raise if `byte_count`, the uncompressed size of `path`, exceeds the size or compression ratio limit."""
    if byte_count > MAX_FILE_BYTES:
        raise AiheError(f"{path} exceeds the limit of {MAX_FILE_BYTES // MEGABYTE:,} MB. Split it into several files.")
    if byte_count > max(MIN_BYTES_FOR_RATIO_CHECK, MAX_COMPRESSION_RATIO * path.stat().st_size):
        raise AiheError(
            f"{path} decompresses to more than the limit of {MAX_COMPRESSION_RATIO} times its size. "
            "If you trust it, save it uncompressed, as CSV or JSON Lines."
        )


def check_row_count(source: object, row_count: int) -> None:
    """Raise an error that names `source` if `row_count` exceeds `MAX_ROWS`."""
    if row_count > MAX_ROWS:
        raise AiheError(f"{source} has more than the limit of {MAX_ROWS:,} rows. Split it into several files.")


def create_nesting_error(source: object) -> AiheError:
    """Create the error for a `source` that is nested deeper than `MAX_NESTING_DEPTH`."""
    return AiheError(f"{source} is nested deeper than the limit of {MAX_NESTING_DEPTH} levels. Export a flat list.")


def get_file_extension(path: Path) -> str:
    """Return the lowercase extension of `path`, ignoring a trailing `.gz`."""
    return Path(path.name.lower().removesuffix(".gz")).suffix


def require_file(path: Path) -> Path:
    """Return `path` if it is a non-empty file within the size limit, and raise otherwise."""
    if path.is_dir():
        raise AiheError(f"{path} is a directory. Pass the files in it, as in {path / '*'}.")
    if not path.is_file():
        raise AiheError(f"{path} does not exist. Check the path.")
    byte_count = path.stat().st_size
    if byte_count == 0:
        raise AiheError(f"{path} is empty. Export it again.")
    check_uncompressed_size(path, byte_count)
    return path


def list_files(path: Path) -> list[Path]:
    """List the review files under `path` if it is a directory, or else `path` itself."""
    files = _find_review_files(path) if path.is_dir() else [path]
    return [require_file(file) for file in files]


@contextmanager
def open_bytes(path: Path) -> Iterator[IO[bytes]]:
    """Open `path` in binary mode, decompressing it if its name ends in `.gz`."""
    require_file(path)
    try:
        with gzip.open(path) if path.suffix.lower() == ".gz" else path.open("rb") as file:
            # Measure a gzip file first, so that a decompression bomb is rejected before it is loaded into memory.
            while isinstance(file, gzip.GzipFile) and file.read(MEGABYTE):
                check_uncompressed_size(path, file.tell())
            file.seek(0)
            yield cast(IO[bytes], file)
    except (gzip.BadGzipFile, EOFError, zlib.error) as error:
        raise AiheError(f"{path} is not a valid gzip file ({error}). Download or compress it again.") from error
    except OSError as error:
        raise AiheError(f"{path} cannot be read ({error.strerror}). Check its permissions.") from error


@contextmanager
def open_text(path: Path) -> Iterator[io.TextIOWrapper]:
    """Open `path` as text in its detected encoding, without translating line endings."""
    import chardet

    with open_bytes(path) as file:
        blocks = iter(partial(file.read, 2**17), b"")
        sample = next((block for block in blocks if not block.isascii() or b"\0" in block), b"")
        encoding = chardet.detect(sample, include_encodings=_ENCODINGS)["encoding"] or "utf-8"
        encoding_error = AiheError(
            f'{path} is not UTF-8, UTF-16 or Windows-1252 text throughout. Save it as UTF-8 (in Excel, "CSV UTF-8").'
        )
        # A code page decodes any bytes, so another code page or UTF-8 with an invalid byte would go undetected.
        if not encoding.lower().startswith("utf") and _NON_WESTERN_BYTES_PATTERN.search(sample):
            raise encoding_error
        file.seek(0)
        try:
            yield io.TextIOWrapper(file, encoding, newline="")
        except UnicodeError as error:
            raise encoding_error from error


def read_lines(path: Path) -> Iterator[str]:
    """Yield the lines of `path` with their line endings. Raise on a line longer than `MAX_LINE_CHARACTERS`."""
    with open_text(path) as file:
        for line_number, line in enumerate(iter(partial(file.readline, MAX_LINE_CHARACTERS + 1), ""), 1):
            if len(line) > MAX_LINE_CHARACTERS:
                raise AiheError(
                    f"{path}, line {line_number} is longer than the limit of {MAX_LINE_CHARACTERS // MEGABYTE} MB. "
                    "Write one record on each line."
                )
            yield line


def replace_surrogates(text: str) -> str:
    """Replace lone surrogates in `text` with U+FFFD, preserving offsets. Scrapers leave them by truncating an emoji."""
    try:
        text.encode()
    except UnicodeEncodeError:
        return _SURROGATE_PATTERN.sub("\ufffd", text)
    return text


def _find_review_files(directory: Path) -> list[Path]:
    """Find the review files under `directory`, falling back to the analyzed reviews of a result directory."""
    try:
        files = list(_walk_directory(directory, visited=set()))
    except OSError as error:
        raise AiheError(f"{error.filename} cannot be read ({error.strerror}). Check its permissions.") from error
    if files:
        return files
    if (directory / _ANALYZED_REVIEWS_FILE).is_file():
        return [directory / _ANALYZED_REVIEWS_FILE]
    raise AiheError(f"{directory} contains no .csv, .tsv, .xlsx, .json, .jsonl, .parquet or .txt file. Check the path.")


def _walk_directory(directory: Path, visited: set[Path]) -> Iterator[Path]:
    """Yield review files recursively, skipping aihe's outputs except for the reviews of a crawl.

    The root may also have been used as `--out`, so only the entries of its manifest are skipped there.
    """
    manifest = _read_manifest(directory)
    is_root = not visited
    visited.add(directory.resolve())
    if manifest and (directory / _CRAWLED_REVIEWS_FILE).is_file() and manifest["kind"] != "result":
        yield directory / _CRAWLED_REVIEWS_FILE
    elif not manifest or (is_root and isinstance(manifest.get("entries"), dict)):
        output_names = manifest.get("entries", ())
        for path in sorted(directory.iterdir()):
            name = path.name.lower()
            if _IGNORED_FILE_PATTERN.match(name) or path.name in output_names or path.resolve() in visited:
                continue
            if path.is_dir():
                yield from _walk_directory(path, visited)
            elif _REVIEW_FILE_PATTERN.search(name) and path.stat().st_size:
                visited.add(path.resolve())
                yield path


def _read_manifest(directory: Path) -> dict[str, Any]:
    """Return the manifest of `directory`, or an empty dict if it has none that aihe wrote."""
    try:
        manifest = json.loads((directory / MANIFEST_FILE).read_bytes())
    except OSError, ValueError, RecursionError:
        return {}
    return manifest if isinstance(manifest, dict) and {"format_version", "kind"} <= manifest.keys() else {}
