"""`Location`, a file or directory on the local disk or in a bucket, and the `Store` protocol of its backends."""

import json
import os
import re
import shutil
import tempfile
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cache
from os import PathLike
from pathlib import Path
from stat import S_ISREG
from typing import Any, NamedTuple, Protocol

from aihe.errors import AiheError, translate_write_errors

# A single slash after the scheme is accepted, because pathlib drops the second one.
_URI_PATTERN = re.compile(r"(minio|s3|gs):/+([^/]*)/*(.*)", re.DOTALL | re.IGNORECASE)


class FileInfo(NamedTuple):
    """The metadata of a file in a listing."""

    size: int  # bytes
    modified: float  # seconds since the epoch
    version: str  # changes whenever the file does


class Store(Protocol):
    """A storage backend: one bucket, or the local disk. Writes are atomic, and failures raise AiheError."""

    def list_files(self, prefix: str) -> dict[str, FileInfo]:
        """Return the files whose keys start with `prefix`."""
        ...

    def exists(self, key: str) -> bool: ...

    def download(self, key: str, path: Path) -> None: ...

    def upload(self, path: Path, key: str) -> None: ...

    def copy(self, source_key: str, target_key: str) -> None: ...

    def delete(self, key: str) -> None: ...


@dataclass(frozen=True)
class Location:
    """A file or directory. On the local disk, `scheme` and `bucket` are empty and `key` is the absolute path."""

    scheme: str
    bucket: str
    key: str

    def __str__(self) -> str:
        return f"{self.scheme}://{self.bucket}/{self.key}".rstrip("/") if self.scheme else self.key

    def __truediv__(self, name: str) -> Location:
        return replace(self, key=self._prefix + name)

    @property
    def path(self) -> Path | None:
        """The local path, or None in a bucket."""
        return None if self.scheme else Path(self.key)

    @property
    def name(self) -> str:
        """The last component of the key, or the bucket name at the root of a bucket."""
        return Path(self.key).name or self.bucket

    def list_files(self) -> dict[str, FileInfo]:
        """Return the files below this directory, by relative name."""
        files = sorted(self._store.list_files(self._prefix).items())
        return {key.removeprefix(self._prefix): file for key, file in files if not key.endswith("/")}

    def is_file(self) -> bool:
        """Return whether a file exists at this location."""
        return bool(self.key) and self._store.exists(self.key)

    def download(self, path: Path) -> None:
        """Copy this file to the local `path`, creating its parent directories."""
        path.parent.mkdir(parents=True, exist_ok=True)
        self._store.download(self.key, path)

    def download_files(self, names: Iterable[str], directory: Path) -> None:
        """Copy the files with the relative `names` into `directory`. A name that would escape it is rejected."""
        for name in names:
            if name.startswith("/") or ".." in name.split("/"):
                raise AiheError(f"{self / name} has a name that points outside its directory. Rename it.")
            (self / name).download(directory / name)

    def upload(self, path: Path) -> None:
        """Replace this file with a copy of the local `path`."""
        self._store.upload(path, self.key)

    def copy_to(self, target: Location) -> None:
        """Copy this file to `target` in the same bucket, without downloading it."""
        self._store.copy(self.key, target.key)

    def delete(self) -> None:
        """Delete this file if it exists."""
        self._store.delete(self.key)

    def read_json(self) -> Any:
        """Parse this file as JSON, or return None if it does not exist."""
        if not self.is_file():
            return None
        with tempfile.TemporaryDirectory() as directory:
            local_copy = Path(directory, "file")
            self.download(local_copy)
            try:
                return json.loads(local_copy.read_bytes())
            except ValueError as error:
                raise AiheError(f"{self} is damaged, or was not written by aihe: it is not JSON.") from error

    def write_json(self, value: Any) -> None:
        """Replace this file with `value` as JSON."""
        with tempfile.TemporaryDirectory() as directory:
            local_copy = Path(directory, "file")
            local_copy.write_text(json.dumps(value, indent=2) + "\n", encoding="utf-8")
            self.upload(local_copy)

    @property
    def _prefix(self) -> str:
        return f"{self.key.rstrip('/')}/" if self.key else ""

    @property
    def _store(self) -> Store:
        return _create_store(self.scheme, self.bucket)


def parse_location(path_or_uri: str | PathLike[str] | Location) -> Location:
    """Parse `path_or_uri` as a minio://, s3:// or gs:// URI, or else as a local path."""
    text = str(path_or_uri)
    if match := _URI_PATTERN.fullmatch(text.strip()):
        scheme, bucket, key = match.groups()
        if re.search(r"[@:?]", bucket) or re.search(r"\?.*=", key):
            # The message omits the URI, because it may contain a secret.
            raise AiheError(
                f"Write a bucket URI as {scheme}://BUCKET/KEY. The endpoint and credentials come from the environment."
            )
        if not bucket:
            raise AiheError(f"{text} has no bucket name. Write {scheme}://BUCKET/KEY.")
        return Location(scheme.lower(), bucket, key.rstrip("/"))
    hint = "Pass a path, or a minio://, s3:// or gs:// URI."
    if scheme_match := re.match(r"\w\w+://", text):
        raise AiheError(f"{scheme_match[0]} URIs cannot be read. {hint}")
    if not text:
        raise AiheError(f"A path is empty. {hint}")
    return Location("", "", str(Path(text).expanduser().absolute()))


class _DiskStore:
    """The local disk as a `Store`. Keys are absolute paths."""

    def list_files(self, prefix: str) -> dict[str, FileInfo]:
        files = {}
        for path in Path(prefix).rglob("*"):
            with suppress(OSError):  # Another run may delete the file during the listing.
                status = path.stat()
                if S_ISREG(status.st_mode):
                    files[str(path)] = FileInfo(status.st_size, status.st_mtime, str(status.st_mtime_ns))
        return files

    def exists(self, key: str) -> bool:
        with translate_write_errors(Path(key)):
            return Path(key).is_file()

    def download(self, key: str, path: Path) -> None:
        with translate_write_errors(path):
            shutil.copyfile(key, path)

    def upload(self, path: Path, key: str) -> None:
        target = Path(key)
        temporary_path = target.with_name(f".{target.name}.{os.getpid()}")
        with translate_write_errors(target.parent):
            target.parent.mkdir(parents=True, exist_ok=True)
            try:
                shutil.copyfile(path, temporary_path)
                temporary_path.replace(target)
            finally:
                with suppress(OSError):
                    temporary_path.unlink()

    def copy(self, source_key: str, target_key: str) -> None:
        self.upload(Path(source_key), target_key)

    def delete(self, key: str) -> None:
        with translate_write_errors(Path(key)):
            Path(key).unlink(missing_ok=True)


@cache
def _create_store(scheme: str, bucket: str) -> Store:
    if scheme == "gs":
        from aihe.storage.gcs import GcsStore

        return GcsStore(bucket)
    if scheme:
        from aihe.storage.s3 import S3Store

        return S3Store(scheme, bucket)
    return _DiskStore()
