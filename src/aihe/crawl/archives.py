"""Reading saved pages: HTML files, WARC archives and directories of them. This module never uses the network."""

import gzip
import io
import os
import re
import zlib
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import Any

import urllib3
from warcio.archiveiterator import WARCIterator
from warcio.bufferedreaders import ChunkedDataReader
from warcio.exceptions import ArchiveLoadFailed

from aihe.crawl.document import MAX_PAGE_BYTES, TOO_LARGE_REASON, Document, PageFailed, PageSkipped
from aihe.crawl.identity import compute_url_key, save_reviews
from aihe.crawl.page import extract_page
from aihe.crawl.profile import Profile
from aihe.crawl.records import hash_parts
from aihe.crawl.state import PageTable
from aihe.crawl.urls import get_path_and_query, resolve_url
from aihe.errors import AiheError
from aihe.ingest.io import replace_surrogates
from aihe.progress import track_progress

_MAX_WARC_HEADER_BYTES = 2**20
_MAX_COMPRESSION_RATIO = 200  # that of real HTML is about 10
_READ_ERRORS = (OSError, EOFError, zlib.error)
_PAGE_SUFFIX_PATTERN = re.compile(r"\.([xsm]?html?|mht|warc)(\.gz)?$", re.IGNORECASE)
_HTML_START_PATTERN = re.compile(rb"\s*(\xef\xbb\xbf)?\s*<.*?(html|<head|<body)", re.IGNORECASE | re.DOTALL)

# A page's key in the page table, its label in error messages, and a function that parses it.
_SavedPage = tuple[str, str, Callable[[], Document]]


def read_saved_pages(paths: Sequence[Path], profile: Profile, pages: PageTable) -> None:
    """Read the files and directories in `paths` with `profile`, save their reviews, and record each page in `pages`.

    Nothing is resumed: the files may have changed, and reading them again puts no load on a site.
    """
    files = [file for path in paths for file in _list_page_files(path)]
    with pages.db:
        pages.delete_pages()
        for file_index, file in enumerate(track_progress(files, "files")):
            for key, label, load_document in _iterate_saved_pages(file, file_index, profile):
                pages.add_page(key, kind="file", url=replace_surrogates(label))
                try:
                    page = extract_page(load_document())
                except (PageFailed, PageSkipped) as error:
                    pages.set_status(key, "failed" if isinstance(error, PageFailed) else "skipped", str(error))
                else:
                    # Some sites declare the home page as the canonical URL of every page.
                    is_url_unknown = not is_warc(file) and get_path_and_query(page.url or "") in ("", "/")
                    save_reviews(pages.db, page, profile, "" if is_url_unknown else compute_url_key(page, profile))
                    pages.set_status(key, "read", review_count=len(page.reviews), drop_counts=page.drop_counts)


def load_html_file(file: Path, profile: Profile) -> Document:
    """Parse the HTML `file`, which may be gzipped, for reading with `profile`."""
    if file.suffix.lower() in (".mht", ".mhtml"):
        raise PageFailed('MHTML (save it as "HTML only")')
    try:
        with _open_file(file) as stream:
            body = stream.read(MAX_PAGE_BYTES + 1)
    except _READ_ERRORS as error:
        raise PageFailed("unreadable or damaged file") from error
    return Document(body, None, None, profile)


def is_warc(file: Path) -> bool:
    """Return whether `file` has the extension of a WARC archive."""
    return file.name.lower().endswith((".warc", ".warc.gz"))


def _list_page_files(path: Path) -> list[Path]:
    """Return the HTML and WARC files at or under `path` in sorted order, without hidden files and directories."""

    def raise_error(error: OSError) -> None:
        raise error

    files = []
    if path.is_dir():
        for directory, subdirectories, names in os.walk(path, onerror=raise_error):
            subdirectories[:] = [name for name in subdirectories if not name.startswith(".")]
            files += [Path(directory, name) for name in names if not name.startswith(".")]
    else:
        files.append(path)
    page_files = sorted(filter(_is_page_file, files))
    if not page_files:
        raise AiheError(f"{path} contains no HTML or WARC. Pass unpacked saved pages, or a profile that ends in .toml.")
    return page_files


def _is_page_file(file: Path) -> bool:
    """Check the extension, then the content: a site mirror names its files after URLs, often with no extension."""
    if not file.is_file():
        return False
    if _PAGE_SUFFIX_PATTERN.search(file.name):
        return True
    with file.open("rb") as stream:
        return bool(_HTML_START_PATTERN.match(stream.read(1024))) and file.suffix.lower() not in (".svg", ".xml")


def _open_file(file: Path) -> io.BufferedReader | gzip.GzipFile:
    return gzip.open(file) if file.suffix.lower() == ".gz" else file.open("rb")


def _iterate_saved_pages(file: Path, file_index: int, profile: Profile) -> Iterator[_SavedPage]:
    if is_warc(file):
        yield from _iterate_warc_pages(file, profile)
    else:
        yield str(file_index), file.name, partial(load_html_file, file, profile)


def _iterate_warc_pages(file: Path, profile: Profile) -> Iterator[_SavedPage]:
    """Stream the HTML records of `file` that are on the hosts of `profile`. Copies of one URL have the same key."""
    try:
        with _open_file(file) as stream:
            if not stream.peek(5).startswith(b"WARC/"):
                raise ArchiveLoadFailed("no WARC header")
            limited_stream = _LimitedStream(stream, file)
            records = WARCIterator(limited_stream)
            records.INC_RECORD = ""  # warcio's warning would quote the page
            for record_number, record in enumerate(records, 1):
                limited_stream.record_end = stream.tell() + record.length
                url = resolve_url(record.rec_headers.get_header("WARC-Target-URI") or "")
                if url and _is_html_record(record) and (not profile.hosts or profile.has_host(url)):
                    body = record.raw_stream.read(MAX_PAGE_BYTES + 1)
                    label = f"{file.name}, record {record_number}"
                    yield hash_parts(url), label, partial(_parse_record, record, body, url, profile)
                records.read_to_end()
                if record.raw_stream.limit or records.err_count:  # the record does not have its declared length
                    raise EOFError
    # A missing header causes TypeError or AttributeError.
    except (*_READ_ERRORS, ArchiveLoadFailed, TypeError, AttributeError) as error:
        raise AiheError(f"{file} cannot be read as a complete WARC file. Download or write it again.") from error


def _get_content_type(record: Any) -> str:
    return (record.http_headers or record.rec_headers).get_header("Content-Type") or "text/html"


def _is_html_record(record: Any) -> bool:
    return record.rec_type in ("response", "resource") and "html" in _get_content_type(record).lower()


def _parse_record(record: Any, body: bytes, url: str, profile: Profile) -> Document:
    """Parse the raw `body` of a WARC `record`, after undoing its transfer and content encodings."""
    if len(body) > MAX_PAGE_BYTES:
        raise PageFailed(TOO_LARGE_REASON)
    if record.rec_headers.get_header("WARC-Truncated"):
        raise PageFailed("cut short when it was archived")
    if http_headers := record.http_headers:
        status = http_headers.get_statuscode()[:3]
        if status.startswith("3") or status in ("404", "410"):
            raise PageSkipped(f"HTTP {status}")
        if status != "200":
            raise PageFailed(f"HTTP {status}")
        if http_headers.get_header("Transfer-Encoding", "").lower() == "chunked":
            body = ChunkedDataReader(io.BytesIO(body)).read()
        # urllib3 stops decompressing at the requested size, and warcio does not.
        headers = {"Content-Encoding": http_headers.get_header("Content-Encoding", "")}
        try:
            body = urllib3.HTTPResponse(io.BytesIO(body), headers, preload_content=False).read(MAX_PAGE_BYTES + 1)
        except urllib3.exceptions.HTTPError as error:
            raise PageFailed("damaged compression") from error
    return Document(body, _get_content_type(record), url, profile)


class _LimitedStream:
    """Wraps the decompressed `stream` of the WARC `file`, and rejects a gzip bomb or an unterminated header."""

    def __init__(self, stream: io.BufferedIOBase, file: Path) -> None:
        self._stream = stream
        self._file = file
        self._max_bytes = _MAX_COMPRESSION_RATIO * file.stat().st_size + 10 * MAX_PAGE_BYTES
        self.tell = stream.tell
        self.record_end = 0  # the caller sets this; the bytes after it are the next record's header

    def read(self, size: int) -> bytes:
        if self.tell() > self._max_bytes:
            raise AiheError(
                f"{self._file} expands to over {_MAX_COMPRESSION_RATIO} times its size. If you trust it, decompress it."
            )
        if self.tell() > self.record_end + _MAX_WARC_HEADER_BYTES:
            raise AiheError(f"{self._file} has a record header of over 1 MB. Download or write it again.")
        try:
            return self._stream.read(size)
        except EOFError as error:  # warcio would treat it as the end of the archive
            raise OSError from error
