"""Artifacts: directories with a manifest that lists the hashes of their files and is written last."""

import hashlib
import json
from pathlib import Path
from typing import Any

from aihe.errors import AiheError

FORMAT_VERSION = 1
MANIFEST_FILE = "manifest.json"
# The only user-editable file of a model, so the model's manifest does not list it.
TOPIC_EDITS_FILE = "topics.toml"


def write_json(path: Path, value: Any) -> None:
    """Write `value` to `path` as indented UTF-8 JSON. NaN and infinity raise a ValueError."""
    path.write_text(json.dumps(value, indent=2, ensure_ascii=False, allow_nan=False) + "\n", encoding="utf-8")


def read_json(path: Path) -> Any:
    """Parse the UTF-8 JSON file at `path`."""
    return json.loads(path.read_text(encoding="utf-8"))


def hash_file(path: Path) -> str:
    """Return the SHA-256 hex digest of the file at `path`."""
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def hash_value(value: Any) -> str:
    """Return the SHA-256 hex digest of the JSON-serializable `value`, independent of key order."""
    return hashlib.sha256(json.dumps(value, sort_keys=True).encode()).hexdigest()


def hash_artifact(directory: Path) -> str:
    """Return a digest of the files that the manifest in `directory` lists, independent of its other metadata."""
    return hash_value(read_json(directory / MANIFEST_FILE)["files"])


def write_manifest(directory: Path, kind: str, **metadata: Any) -> None:
    """Mark `directory` as a complete artifact of `kind`. The manifest also records `metadata`."""
    excluded_paths = [directory / MANIFEST_FILE]
    if kind == "model":
        excluded_paths.append(directory / TOPIC_EDITS_FILE)
    paths = sorted(path for path in directory.rglob("*") if path.is_file() and path not in excluded_paths)
    files = {path.relative_to(directory).as_posix(): hash_file(path) for path in paths}
    write_json(directory / MANIFEST_FILE, {"format_version": FORMAT_VERSION, "kind": kind, **metadata, "files": files})


def verify_artifact(directory: Path, kind: str) -> dict[str, Any]:
    """Check that `directory` is a complete, unmodified artifact of `kind`, and return its manifest."""
    remedy = "Copy the directory again from its source, or create a new one with `aihe run`."
    manifest_path = directory / MANIFEST_FILE
    if not manifest_path.is_file():
        has_content = directory.is_file() or any(directory.glob("*"))
        problem = f"has no {MANIFEST_FILE}" if has_content else "does not exist or is empty"
        raise AiheError(f"{directory} {problem}. Pass a complete {kind} directory, as written by `aihe run`.")
    try:
        manifest = read_json(manifest_path)
        if manifest["format_version"] > FORMAT_VERSION:
            raise AiheError(f"{directory} has format version {manifest['format_version']}. Upgrade aihe to open it.")
        if manifest["kind"] != kind:
            is_parent = kind in manifest.get("entries", ())
            hint = f"Did you mean {directory / kind}?" if is_parent else f"Pass a {kind} directory."
            raise AiheError(f"{directory} is a {manifest['kind']} directory, not a {kind}. {hint}")
        if not manifest.get("complete", True):
            raise AiheError(f"{directory} is unfinished: the write was interrupted. {remedy}")
        files = dict(manifest["files"])
    except (ValueError, KeyError, TypeError) as error:
        raise AiheError(f"{manifest_path} is damaged. {remedy}") from error
    for name, digest in files.items():
        path = directory / name
        if not path.is_file():
            raise AiheError(f"{path} is missing. {remedy}")
        if hash_file(path) != digest:
            raise AiheError(f"{path} is damaged: it does not match the hash in {MANIFEST_FILE}. {remedy}")
    return manifest
