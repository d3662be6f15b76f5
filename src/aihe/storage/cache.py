"""The outputs of finished stages, stored by cache key, with a size limit and least-recently-used eviction."""

import os
import re
import shutil
from collections import defaultdict
from contextlib import suppress
from pathlib import Path
from typing import Any

from aihe.errors import AiheError, translate_write_errors
from aihe.storage.artifacts import MANIFEST_FILE, verify_artifact
from aihe.storage.cache_keys import CacheKey
from aihe.storage.locations import FileInfo, Location
from aihe.storage.transfers import upload_artifact

SIZE_LIMIT_VARIABLE = "AIHE_CACHE_MAX_GB"
DEFAULT_SIZE_LIMIT_GB = 10
# An entry's directory, or a checkpoint file with or without the affixes of an unfinished upload.
_ENTRY_NAME_PATTERN = re.compile(
    r"[a-z0-9-]+-[0-9a-f]{32}(?=/)|checkpoints/\.?[a-z0-9-]+-[0-9a-f]{32}\.safetensors(\.\d+)?$",
)
_MAX_COMPARED_ENTRIES = 20


class StageCache:
    """A directory or bucket prefix with one entry, `STAGE-KEY/`, for each finished stage."""

    def __init__(self, root: Location) -> None:
        self.root = root
        self._size_limit = _read_size_limit()

    def restore(self, key: CacheKey, kind: str, output_directory: Path) -> dict[str, Any] | None:
        """Copy the entry of `key` into the empty `output_directory` and return its manifest, or None on a miss.

        A damaged entry is deleted. A failed transfer raises `AiheError` and leaves the entry in the cache.
        """
        entry = self.root / key.entry_name
        file_names = list(entry.list_files())
        if MANIFEST_FILE not in file_names:
            return None
        with suppress(AiheError):  # An unreadable manifest is diagnosed below.
            match (entry / MANIFEST_FILE).read_json():
                case {"complete": False}:  # Another run is writing the entry, or was killed.
                    return None
                case {"files": dict(listed_files)}:
                    file_names = [name for name in file_names if name == MANIFEST_FILE or name in listed_files]
        entry.download_files(file_names, output_directory)
        try:
            manifest = verify_artifact(output_directory, kind)
        except AiheError:
            shutil.rmtree(output_directory)
            output_directory.mkdir()
            self._delete_entry(key.entry_name)
            return None
        # The manifest's modification time records the last use. A read-only cache still serves hits.
        with suppress(AiheError):
            (entry / MANIFEST_FILE).upload(output_directory / MANIFEST_FILE)
        return manifest

    def store(self, key: CacheKey, artifact_directory: Path) -> None:
        """Add an entry, then evict the least recently used others until the cache is within its size limit."""
        _create_private_directory(entry := self.root / key.entry_name)
        upload_artifact(artifact_directory, entry)
        sizes = {name: sum(file.size for file in files) for name, files in self._list_entries().items()}
        excess = sum(sizes.values()) - self._size_limit
        for name, size in reversed(sizes.items()):
            if excess > 0 and name != key.entry_name:
                with suppress(AiheError):  # In a shared cache, the entry may belong to another user.
                    if self._is_evictable(name):
                        self._delete_entry(name)
                        excess -= size

    def get_checkpoint_location(self, key: CacheKey) -> Location:
        """Return the file for the unfinished work of `key`."""
        _create_private_directory(directory := self.root / "checkpoints")
        return directory / f"{key.checkpoint_name}.safetensors"

    def explain_miss(self, key: CacheKey) -> str:
        """Describe how `key` differs from the most similar of its stage's recently used entries."""
        names = [name for name in self._list_entries() if name.rpartition("-")[0] == key.stage]
        differences = []
        for name in names[:_MAX_COMPARED_ENTRIES]:
            with suppress(AiheError):
                match (self.root / name / MANIFEST_FILE).read_json():
                    case {"cache_key_parts": dict(parts)} as manifest if manifest.get("complete", True):
                        differences.append(key.list_differences(parts))
        if closest := min(filter(None, differences), key=len, default=None):
            return f"the closest cached result differs in {', '.join(closest)}"
        return f"the cache {self.root} has no result of this stage"

    def _list_entries(self) -> dict[str, list[FileInfo]]:
        """Return the files of each entry and checkpoint, the most recently used first."""
        entries = defaultdict(list)
        for name, file in self.root.list_files().items():
            if match := _ENTRY_NAME_PATTERN.match(name):
                entries[match[0]].append(file)
        return dict(sorted(entries.items(), key=lambda entry: -max(file.modified for file in entry[1])))

    def _is_evictable(self, name: str) -> bool:
        """The directory may hold the user's files too, so an entry's manifest must confirm its name."""
        if name.startswith("checkpoints/"):
            return True
        manifest = (self.root / name / MANIFEST_FILE).read_json()
        return isinstance(manifest, dict) and str(manifest.get("cache_key")).startswith(name[-32:])

    def _delete_entry(self, name: str) -> None:
        entry = self.root / name
        if entry.is_file():
            entry.delete()
            return
        # The manifest is deleted last, because eviction needs it.
        for file_name in sorted(entry.list_files(), key=MANIFEST_FILE.__eq__):
            (entry / file_name).delete()
        if entry.path:
            shutil.rmtree(entry.path, ignore_errors=True)


def _read_size_limit() -> float:
    """Return the limit in bytes."""
    text = os.environ.get(SIZE_LIMIT_VARIABLE, "").strip() or str(DEFAULT_SIZE_LIMIT_GB)
    with suppress(ValueError):
        if float(text) > 0:
            return float(text) * 10**9
    raise AiheError(f"{SIZE_LIMIT_VARIABLE} is {text!r}. Set it to a positive number of gigabytes, such as 2.5.")


def _create_private_directory(directory: Location) -> None:
    """Entries hold the user's reviews, or weights trained on them."""
    if directory.path:
        with translate_write_errors(directory.path.parent):
            directory.path.mkdir(0o700, parents=True, exist_ok=True)
