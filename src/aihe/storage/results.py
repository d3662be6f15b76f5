"""Result directories, which users name with --out: replacing their content atomically, and reading it back.

A result directory may also contain the user's files, which are never modified. Its manifest maps each top-level entry
that aihe wrote to the hashes with which that entry may be overwritten.
"""

import shutil
import uuid
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, suppress
from os import PathLike
from pathlib import Path

from filelock import FileLock, Timeout

from aihe.errors import AiheError, translate_write_errors
from aihe.storage.artifacts import (
    FORMAT_VERSION,
    MANIFEST_FILE,
    TOPIC_EDITS_FILE,
    hash_file,
    hash_value,
    read_json,
    write_json,
)
from aihe.storage.locations import FileInfo, Location, parse_location
from aihe.storage.transfers import open_scratch_space

ANALYSIS_FILES = (
    "reviews.parquet",
    "mentions.parquet",
    "rejects.parquet",
    "model-card.json",
    "summary.csv",
    "summary.xlsx",
    "report.html",
)
RUN_FILES = ("model", "metrics.json", "run.json", "outcomes.parquet", *ANALYSIS_FILES)
STUDY_FILES = ("study.json", "study.html")
_STAGING_DIRECTORY = ".aihe-partial"
_LOCK_FILE = ".aihe-lock"


def replace_atomically(
    output: str | PathLike[str] | Location, names: Sequence[str], carry_edits: bool = False
) -> AbstractContextManager[Path]:
    """Yield a staging directory. If the block succeeds, the entries `names` move from there into `output`.

    Set `carry_edits` when the new model descends from the one in `output`: it then inherits the user's topic edits.
    """
    location = parse_location(output)
    if str(location).encode(errors="replace").decode() != str(location):
        raise AiheError(f"The path {str(location)!a} is not UTF-8. Choose another --out.")
    if location.path:
        return _replace_in_directory(location.path, names, carry_edits)
    return _replace_in_bucket(location, names, carry_edits)


def require_disk_space(directory: Path, required_megabytes: int) -> None:
    """Raise unless the disk of `directory` has `required_megabytes` free."""
    free_megabytes = shutil.disk_usage(directory).free // 2**20
    if free_megabytes < required_megabytes:
        raise AiheError(
            f"{directory}: the disk has {free_megabytes} MB free and this needs about {required_megabytes} MB. "
            "Free some space or choose a directory on another disk."
        )


@contextmanager
def open_result_files(result: Location, names: Sequence[str], producer: str) -> Iterator[list[Path]]:
    """Yield local paths of the files `names` in the complete `result`, and convert parse errors to AiheError.

    `producer` describes, for the error message, the commands that write those files.
    """
    from polars.exceptions import PolarsError

    manifest = (result / MANIFEST_FILE).read_json()
    if not isinstance(manifest, dict) or not all((result / name).is_file() for name in names):
        raise AiheError(f"{result} is not the result of {producer}. Pass that command's --out directory.")
    if not manifest.get("complete", True):
        raise AiheError(f"{result} is unfinished. Wait for its run, or run it again.")
    with open_scratch_space() as scratch:
        try:
            yield [scratch.fetch(result / name) for name in names]
        except (ValueError, KeyError, TypeError, PolarsError) as error:
            raise AiheError(f"{result} is damaged. Copy it again from its source.") from error


@contextmanager
def _replace_in_directory(output_directory: Path, names: Sequence[str], carry_edits: bool) -> Iterator[Path]:
    with translate_write_errors(output_directory):
        if output_directory.exists() and not output_directory.is_dir():
            raise AiheError(f"{output_directory} is a file. Pass a directory to --out.")
        output_directory.mkdir(parents=True, exist_ok=True)
        with _lock_directory(output_directory):
            _verify_replaceable_entries(output_directory, names, carry_edits)
            staging_directory = output_directory / _STAGING_DIRECTORY
            shutil.rmtree(staging_directory, ignore_errors=True)  # A killed run may have left it.
            staging_directory.mkdir()
            try:
                yield staging_directory
                _commit_entries(staging_directory, output_directory, names, carry_edits)
            finally:
                shutil.rmtree(staging_directory, ignore_errors=True)


@contextmanager
def _replace_in_bucket(output: Location, names: Sequence[str], carry_edits: bool) -> Iterator[Path]:
    """Apply `_replace_in_directory` to a local mirror. The old files remain until all new ones are uploaded."""

    def list_affected_files(directory: Location) -> dict[str, FileInfo]:
        entry_names = (*names, MANIFEST_FILE)
        return {name: file for name, file in directory.list_files().items() if name.partition("/")[0] in entry_names}

    staging = output / _STAGING_DIRECTORY / uuid.uuid4().hex
    with open_scratch_space() as scratch:
        mirror = scratch.create_directory()
        scratch.record_origin(mirror, output)
        old_files = list_affected_files(output)
        manifest = (output / MANIFEST_FILE).read_json()
        if isinstance(manifest, dict) and manifest.get("kind") == "result" and not manifest.get("complete"):
            # An interrupted run mixed the files of two results, so their hashes cannot be verified.
            output.download_files(
                [name for name in old_files if name == MANIFEST_FILE or TOPIC_EDITS_FILE in name], mirror
            )
        else:
            output.download_files(old_files, mirror)
        try:
            (staging / MANIFEST_FILE).write_json({})  # Read-only credentials fail here, before the block runs.
            with _replace_in_directory(mirror, names, carry_edits) as staging_directory:
                yield staging_directory
            new_files = list_affected_files(parse_location(mirror))
            for name in new_files:
                (staging / name).upload(mirror / name)
            if list_affected_files(output) != old_files:
                raise AiheError(f"{output} was changed during this run. Run it again, or choose another --out.")
            (output / MANIFEST_FILE).write_json(read_json(mirror / MANIFEST_FILE) | {"complete": False})
            for name in old_files.keys() - new_files.keys():
                (output / name).delete()
            for name in sorted(new_files, key=lambda name: name == MANIFEST_FILE):  # The manifest is copied last.
                (staging / name).copy_to(output / name)
            staging = output / _STAGING_DIRECTORY  # The cleanup then includes the files of killed runs.
        finally:
            with suppress(AiheError):
                for name in staging.list_files():
                    (staging / name).delete()


@contextmanager
def _lock_directory(directory: Path) -> Iterator[None]:
    try:
        with FileLock(directory / _LOCK_FILE, timeout=0):
            yield
    except Timeout as error:
        raise AiheError(f"{directory} is in use by another aihe run. Wait for it, or choose another --out.") from error


def _verify_replaceable_entries(directory: Path, names: Sequence[str], carry_edits: bool) -> dict[str, list[str]]:
    """Return the hashes that earlier runs recorded in `directory`. Raise if an entry in `names` matches none."""
    manifest_path = directory / MANIFEST_FILE
    try:
        entries = dict(read_json(manifest_path)["entries"]) if manifest_path.exists() else {}
    except (ValueError, KeyError, TypeError) as error:
        raise AiheError(f"{manifest_path} is not the manifest of an aihe result. Choose another --out.") from error
    for name in names:
        path = directory / name
        recorded_hashes = entries.get(name, [])
        if not path.exists() or _hash_entry(path, include_edits=not carry_edits) in recorded_hashes:
            continue
        if _hash_entry(path, include_edits=False) in recorded_hashes:
            raise AiheError(f"{path / TOPIC_EDITS_FILE} has your topic names. To keep them, add --previous {path}.")
        problem = "has been changed since aihe wrote it" if name in entries else "exists and was not written by aihe"
        raise AiheError(f"{path} {problem}. Move or delete it, or choose another --out.")
    return entries


def _hash_entry(path: Path, include_edits: bool) -> str:
    """Hash a file, or a directory without its hidden files. `include_edits` applies to its top-level topic edits."""
    if not path.is_dir():
        return hash_file(path)
    children = [
        child
        for child in path.iterdir()
        if not child.name.startswith(".") and (include_edits or child.name != TOPIC_EDITS_FILE)
    ]
    return hash_value({child.name: _hash_entry(child, include_edits=True) for child in children})


def _commit_entries(staging_directory: Path, output_directory: Path, names: Sequence[str], carry_edits: bool) -> None:
    """Swap the entries by renaming. All old ones are moved out before any new one is moved in, so results never mix."""
    old_entries = _verify_replaceable_entries(output_directory, names, carry_edits)
    # Carried edits have no other copy, so they are not hashed and a later run refuses to overwrite them.
    # Edits that were copied from a model elsewhere are hashed, and can be overwritten.
    new_entries = {
        name: sorted({_hash_entry(staging_directory / name, include) for include in (False, not carry_edits)})
        for name in names
    }
    edits_path = output_directory / "model" / TOPIC_EDITS_FILE
    if carry_edits and edits_path.is_file():
        shutil.copy(edits_path, staging_directory / "model")

    # The interim manifest accepts both versions of each entry, so the next run can replace an interrupted one.
    interim_entries = old_entries | {name: old_entries.get(name, []) + new_entries[name] for name in names}
    interim_manifest = staging_directory / "interim-manifest"
    final_manifest = staging_directory / "final-manifest"
    header = {"format_version": FORMAT_VERSION, "kind": "result"}
    write_json(interim_manifest, header | {"complete": False, "entries": interim_entries})
    write_json(final_manifest, header | {"complete": True, "entries": old_entries | new_entries})

    interim_manifest.replace(output_directory / MANIFEST_FILE)
    for name in reversed(names):
        if (output_directory / name).exists():
            (output_directory / name).rename(staging_directory / f"old-{name}")
    for name in names:
        (staging_directory / name).rename(output_directory / name)
    final_manifest.replace(output_directory / MANIFEST_FILE)
