"""Downloading files and artifacts from any location into temporary space, and uploading artifacts."""

import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from os import PathLike
from pathlib import Path

from aihe.errors import AiheError, translate_write_errors
from aihe.storage.artifacts import MANIFEST_FILE, TOPIC_EDITS_FILE, read_json, verify_artifact
from aihe.storage.locations import FileInfo, Location, parse_location


class ScratchSpace:
    """Temporary directories, and local copies of bucket content, below `root_directory`."""

    def __init__(self, root_directory: Path) -> None:
        self._root_directory = root_directory
        self._uri_by_local_path: dict[str, str] = {}

    def create_directory(self) -> Path:
        """Create and return an empty directory."""
        directory = Path(tempfile.mkdtemp(dir=self._root_directory), "files")
        directory.mkdir()
        return directory

    def fetch(self, source: str | PathLike[str] | Location) -> Path:
        """Return a local path for the file or directory `source`. A bucket's is downloaded once, under its name."""
        location = parse_location(source)
        if location.path:
            return location.path
        for local_path, uri in self._uri_by_local_path.items():
            if uri == str(location):
                return Path(local_path)
        local_copy = self.create_directory() / location.name
        self.record_origin(local_copy, location)
        if location.is_file():
            location.download(local_copy)
        elif names := location.list_files():
            location.download_files(names, local_copy)
        else:
            raise AiheError(f"{location} does not exist. Check the URI.")
        return local_copy

    def fetch_artifact(self, source: str | Path | Location, kind: str) -> Path:
        """Return a local directory with the verified artifact of `kind` at `source`.

        Only the manifest's files and the topic edits are downloaded, so a mistyped URI cannot fetch a whole bucket.
        """
        location = parse_location(source)
        directory = location.path or self.create_directory()
        if location.scheme:
            self.record_origin(directory, location)
            if (location / MANIFEST_FILE).is_file():
                location.download_files([MANIFEST_FILE], directory)
                names = {*_list_manifest_files(location, kind), TOPIC_EDITS_FILE}
                location.download_files(names.intersection(location.list_files()), directory)
        verify_artifact(directory, kind)
        return directory

    @contextmanager
    def open_mirror(self, location: Location, names: Sequence[str]) -> Iterator[Path]:
        """Yield a local directory with the files `names` of `location`.

        Those that the block modifies are uploaded to the bucket, even if the block raises.
        """
        if location.path:
            yield location.path
            return

        def list_mirrored_files(root: Location) -> dict[str, FileInfo]:
            return {name: file for name, file in root.list_files().items() if name in names}

        directory = self.create_directory()
        self.record_origin(directory, location)
        initial_remote_files = list_mirrored_files(location)
        location.download_files(initial_remote_files, directory)
        initial_local_files = list_mirrored_files(parse_location(directory))
        try:
            yield directory
        finally:
            if list_mirrored_files(location) != initial_remote_files:
                raise AiheError(f"{location} was changed by another run during this one. Run it again.")
            for name, file in list_mirrored_files(parse_location(directory)).items():
                if file != initial_local_files.get(name):
                    (location / name).upload(directory / name)

    def record_origin(self, local_path: Path, origin: Location) -> None:
        """Record that `local_path` is a copy of `origin`."""
        self._uri_by_local_path[str(local_path)] = str(origin)

    def replace_local_paths(self, message: str) -> str:
        """Return `message` with the path of each local copy replaced by the URI of its origin."""
        for local_path, uri in self._uri_by_local_path.items():
            message = message.replace(local_path, uri)
        return message


@contextmanager
def open_scratch_space() -> Iterator[ScratchSpace]:
    """Yield a `ScratchSpace` that is deleted on exit. Errors from the block name the user's URIs, not local copies."""
    with translate_write_errors(Path(tempfile.gettempdir())), tempfile.TemporaryDirectory(prefix="aihe-") as directory:
        scratch = ScratchSpace(Path(directory))
        try:
            yield scratch
        except AiheError as error:
            raise AiheError(scratch.replace_local_paths(str(error))) from error.__cause__


def require_replaceable(target: Location, kind: str) -> set[str]:
    """Return the files of the artifact of `kind` in `target`, if any. Raise if it contains other, non-hidden files."""
    if target.is_file():
        raise AiheError(f"{target} is a file. Pass a directory.")
    artifact_files = _list_manifest_files(target, kind)
    replaceable_files = {*artifact_files, MANIFEST_FILE} if artifact_files else set()
    for name in target.list_files():
        if name not in replaceable_files and not Path(name).name.startswith("."):
            raise AiheError(f"{target / name} exists and is not part of a {kind} artifact. Choose an empty directory.")
    return artifact_files


def upload_artifact(directory: Path, target: Location, include_edits: bool = True) -> None:
    """Replace `target` with the artifact in `directory`, and with its topic edits if `include_edits` is set.

    The manifest in `target` marks the artifact as incomplete until the last write.
    """
    manifest = read_json(directory / MANIFEST_FILE)
    old_names = require_replaceable(target, manifest["kind"])
    new_names = list(manifest["files"])
    if include_edits and (directory / TOPIC_EDITS_FILE).is_file() and TOPIC_EDITS_FILE not in new_names:
        new_names.append(TOPIC_EDITS_FILE)
    interim_files = dict.fromkeys([*old_names, *new_names], "")
    (target / MANIFEST_FILE).write_json(manifest | {"complete": False, "files": interim_files})
    for name in old_names.difference(new_names):
        (target / name).delete()
    for name in [*new_names, MANIFEST_FILE]:
        (target / name).upload(directory / name)


def _list_manifest_files(directory: Location, kind: str) -> set[str]:
    """Return the file names in the manifest of `directory` if it is of `kind`, except any that contain `..`."""
    match (directory / MANIFEST_FILE).read_json():
        case {"kind": manifest_kind, "files": dict(files)} if manifest_kind == kind:
            return {name for name in files if ".." not in name.split("/")}
    return set()
