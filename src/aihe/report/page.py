"""Writing HTML pages. report.html is self-contained: its data and Plotly are embedded, and it makes no requests."""

import base64
import gzip
import io
import json
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from importlib.resources import files
from pathlib import Path
from typing import Any

import jinja2
import polars as pl

from aihe.errors import AiheError
from aihe.storage.locations import Location
from aihe.storage.transfers import open_scratch_space

_BROWSER_DIRECTORY = Path(__file__).parent / "browser"


def load_template(name: str) -> jinja2.Template:
    """Load the file `name` from templates/, with autoescaping. The filter `count` adds thousands separators."""
    environment = jinja2.Environment(
        loader=jinja2.PackageLoader("aihe.report", "templates"),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters["count"] = "{:,}".format
    return environment.get_template(name)


def write_report_page(path: Path, page_data: dict[str, Any], generator: str = "aihe") -> None:
    """Write the report with `page_data` to `path`. `generator` is the page's generator meta tag."""
    plotly_source = (files("plotly") / "package_data/plotly.min.js").read_bytes()
    load_template("report.html").stream(
        generator=generator,
        styles=_concatenate_sources("*.css"),
        scripts=_concatenate_sources("*.js"),
        data=_compress_to_base64(_encode_json(page_data), level=6),
        plotly=_compress_to_base64([plotly_source], level=1),  # The fastest level, since every run compresses it.
    ).dump(str(path), encoding="utf-8")


@contextmanager
def replace_page(target: Location, generator: str) -> Iterator[Path]:
    """Yield a temporary path to write, and then upload it to `target`.

    An existing `target` is only replaced if its generator meta tag is `generator`.
    """
    with open_scratch_space() as scratch:
        meta_tag = f'<meta name="generator" content="{generator}">'.encode()
        if target.is_file() and meta_tag not in scratch.fetch(target).read_bytes():
            raise AiheError(f"{target} exists and is not a page from `{generator}`. Choose another file name.")
        if target.path and target.path.is_dir():
            raise AiheError(f"{target} is a directory. Pass a file name, such as {target / 'page.html'}.")
        path = scratch.create_directory() / "page.html"
        yield path
        target.upload(path)


def _concatenate_sources(pattern: str) -> str:
    return "\n".join(path.read_text(encoding="utf-8") for path in sorted(_BROWSER_DIRECTORY.glob(pattern)))


def _encode_json(value: Any) -> Iterator[bytes]:
    """Yield JSON in chunks, to limit memory. Tables are columnar, which compresses and parses better than rows."""
    if isinstance(value, pl.DataFrame):
        value = value.to_dict()
    if isinstance(value, pl.Series):
        yield json.dumps(value.to_list(), ensure_ascii=False, separators=(",", ":"), default=str).encode()
    elif isinstance(value, dict):
        yield b"{"
        for index, (key, item) in enumerate(value.items()):
            separator = "," if index else ""
            yield f"{separator}{json.dumps(str(key))}:".encode()
            yield from _encode_json(item)
        yield b"}"
    else:
        yield json.dumps(value).encode()


def _compress_to_base64(chunks: Iterable[bytes], level: int) -> str:
    """Gzip `chunks` at `level`. Base64 has no HTML metacharacters, so user text cannot close the script element."""
    buffer = io.BytesIO()
    with gzip.GzipFile(fileobj=buffer, mode="wb", compresslevel=level, mtime=0) as file:
        file.writelines(chunks)
    return base64.b64encode(buffer.getbuffer()).decode()
