"""Download of public data sets from pinned URLs, verified by sha256 where one is known."""

import hashlib
import http.client
import os
import tomllib
import urllib.request
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from platformdirs import user_data_path

from aihe.errors import AiheError, translate_write_errors
from aihe.progress import track_progress

_TIMEOUT_SECONDS = 60
_BLOCK_BYTES = 2**20


@dataclass(frozen=True)
class RemoteFile:
    """A file of a data set, downloaded from `url` and saved as `name`."""

    name: str
    url: str
    sha256: str | None = None  # None if the publisher gives no hash and no copy has been hashed

    def matches_hash(self, path: Path) -> bool:
        """Return whether the file at `path` has the pinned hash. Any content matches if there is none."""
        with path.open("rb") as file:
            return not self.sha256 or hashlib.file_digest(file, "sha256").hexdigest() == self.sha256


def get_data_directory() -> Path:
    """Return the root directory of downloaded data sets: `AIHE_DATA_DIR`, or else the user's data directory."""
    return Path(os.environ.get("AIHE_DATA_DIR") or user_data_path("aihe"))


def read_data_set_listing(name: str) -> tuple[str, list[RemoteFile]]:
    """Return the terms of use and the files of the data set `name`, from the package's `NAME.toml`."""
    listing = tomllib.loads((Path(__file__).parent / f"{name}.toml").read_text(encoding="utf-8"))
    return listing["terms"], [RemoteFile(**file) for file in listing["files"]]


def list_missing_files(files: list[RemoteFile], directory: Path) -> list[RemoteFile]:
    """Return the `files` that are not in `directory`.

    An existing file with another hash belongs to the user, so it is an error and is never overwritten.
    """
    for file in files:
        path = directory / file.name
        if path.exists() and not file.matches_hash(path):
            raise AiheError(f"{path} differs from the published file. Move or rename it, then fetch again.")
    return [file for file in files if not (directory / file.name).exists()]


def download_files(files: list[RemoteFile], directory: Path) -> None:
    """Download `files` to `directory`. Each gets its final name only when it is complete and verified."""
    with translate_write_errors(directory):
        directory.mkdir(parents=True, exist_ok=True)
        for file in track_progress(files, "Downloading"):
            partial_path = directory / f".{file.name}.partial"
            try:
                with partial_path.open("wb") as destination:
                    destination.writelines(_download_blocks(file, directory))
                if not file.matches_hash(partial_path):
                    raise AiheError(
                        f"{file.url} does not have the pinned sha256, so it was not saved. Try again later."
                    )
                partial_path.replace(directory / file.name)
            finally:
                partial_path.unlink(missing_ok=True)


def _download_blocks(file: RemoteFile, directory: Path) -> Iterator[bytes]:
    try:
        with urllib.request.urlopen(file.url, timeout=_TIMEOUT_SECONDS) as response:
            while block := response.read(_BLOCK_BYTES):
                yield block
            if response.length:  # `read(size)` does not raise on a truncated response
                raise http.client.IncompleteRead(b"", response.length)
    except (OSError, http.client.HTTPException) as error:
        raise AiheError(
            f"{file.url} could not be downloaded ({error}). Try again, or save it as {directory / file.name}."
        ) from error
