"""The model store: immutable models under `versions/`, and a pointer file, `current`, that is written last."""

from dataclasses import asdict, dataclass, field
from datetime import UTC, datetime
from pathlib import Path

from aihe.errors import AiheError
from aihe.progress import log_info
from aihe.storage.artifacts import MANIFEST_FILE, TOPIC_EDITS_FILE, hash_artifact, hash_value
from aihe.storage.locations import Location, parse_location
from aihe.storage.transfers import open_scratch_space, upload_artifact

_POINTER_FILE = "current"
_VERSIONS_DIRECTORY = "versions"


@dataclass(frozen=True)
class Pointer:
    """The content of a store's `current` file. The field names are a stored format."""

    version: str = ""  # the current version; empty if nothing is published
    earlier: list[str] = field(default_factory=list)  # previously current versions, oldest first
    withdrawn: list[str] = field(default_factory=list)  # versions that were rolled back


def read_pointer(store: Location) -> Pointer:
    """Return the pointer of `store`, or an empty pointer if nothing is published there."""
    try:
        return Pointer(**((store / _POINTER_FILE).read_json() or {}))
    except TypeError as error:
        raise AiheError(f"{store / _POINTER_FILE} is damaged, or was not written by aihe.") from error


def get_version_location(store: Location, version: str) -> Location:
    """Return the model directory of `version` in `store`."""
    return store / _VERSIONS_DIRECTORY / version


def resolve_model(location: Location, pointer: Pointer) -> tuple[Location, Location]:
    """Return the model directory that `location` refers to, and the topic edits file that applies to it.

    `location` is a model directory, a store or a version in a store, and `pointer` is `read_pointer(location)`.
    """
    if pointer.version:
        return get_version_location(location, pointer.version), location / TOPIC_EDITS_FILE
    store_uri, _, _ = str(location).rpartition(f"/{_VERSIONS_DIRECTORY}/")
    if store_uri and read_pointer(parse_location(store_uri)).version:
        return location, parse_location(store_uri) / TOPIC_EDITS_FILE
    return location, location / TOPIC_EDITS_FILE


def hash_extractor(model: Location) -> str:
    """Return a digest of the extractor's files in the directory `model`, from its manifest."""
    files = ((model / MANIFEST_FILE).read_json() or {}).get("files", {})
    return hash_value({name: digest for name, digest in files.items() if name.startswith("extractor/")})


def require_store(store: Location) -> Pointer:
    """Return the pointer of `store`. Raise if it is neither a model store nor a directory that can become one."""
    if store.is_file() or (store / MANIFEST_FILE).is_file():
        raise AiheError(
            f"{store} is a file, a model or a result, not a model store. Pass a store or an empty directory."
        )
    return read_pointer(store)


def require_published(store: Location) -> Pointer:
    """Return the pointer of `store`. Raise if it has no current version."""
    pointer = read_pointer(store)
    if not pointer.version:
        raise AiheError(f"Nothing is published in {store}. Check the path or URI.")
    return pointer


def publish_model(model_directory: Path, store: Location, expected_version: str | None = None) -> str:
    """Upload `model_directory` to `store`, make it the current version, and return that version.

    Publishing fails if the current version is no longer `expected_version`, the one that the gate compared the model
    with. The default is the version that is current when this call starts.
    """
    digest = hash_artifact(model_directory)[:12]
    initial_version = require_store(store).version
    if initial_version.endswith(digest):
        _import_topic_edits(model_directory, store)
        return initial_version
    if initial_version:
        store_lineage = _read_lineage(get_version_location(store, initial_version))
        if store_lineage != _read_lineage(parse_location(model_directory)):
            raise AiheError(
                f"This model numbers its topics differently from those in {store}. "
                f"Train it with --previous {store}, or publish it to an empty directory."
            )
    version = f"{datetime.now(UTC):%Y%m%dT%H%M%SZ}-{digest}"
    upload_artifact(model_directory, get_version_location(store, version), include_edits=False)
    pointer = read_pointer(store)
    if pointer.version != (initial_version if expected_version is None else expected_version):
        raise AiheError(
            f"The current model of {store} changed during this run, and remains {pointer.version}. Run it again."
        )
    _import_topic_edits(model_directory, store)
    earlier_versions = [*pointer.earlier, pointer.version] if pointer.version else pointer.earlier
    _write_pointer(store, Pointer(version, earlier_versions, pointer.withdrawn))
    return version


def roll_back(store: Location, version: str = "") -> str:
    """Make `version` current in `store` again, and return it. The default is the predecessor of the current one."""
    pointer = require_published(store)
    if not version and not pointer.earlier:
        raise AiheError(f"{store} has no version before {pointer.version}.")
    version = version or pointer.earlier[-1]
    if version not in [*pointer.earlier, pointer.version, *pointer.withdrawn]:
        raise AiheError(f"{store} has no version {version!r}. `aihe models list {store}` shows its versions.")
    model = get_version_location(store, version)
    manifest = (model / MANIFEST_FILE).read_json()
    if not manifest or set(manifest["files"]).difference(model.list_files()):
        raise AiheError(f"{model} has missing files. Pass another version with --to.")
    # A version starts with its timestamp, so string order is chronological.
    active_versions = {*pointer.earlier, pointer.version}
    older_versions = [name for name in active_versions if name < version]
    newer_versions = [name for name in active_versions if name > version]
    withdrawn_versions = {*pointer.withdrawn, *newer_versions} - {version}
    _write_pointer(store, Pointer(version, sorted(older_versions), sorted(withdrawn_versions)))
    return version


def _import_topic_edits(model_directory: Path, store: Location) -> None:
    """Copy the model's topic edits to a store that has none. The store's apply to all versions and take priority."""
    model_edits = model_directory / TOPIC_EDITS_FILE
    store_edits = store / TOPIC_EDITS_FILE
    if not model_edits.is_file():
        return
    if not store_edits.is_file():
        store_edits.upload(model_edits)
        return
    with open_scratch_space() as scratch:
        if scratch.fetch(store_edits).read_bytes() != model_edits.read_bytes():
            log_info(
                f"The model's {TOPIC_EDITS_FILE} differs from {store_edits}, which still applies. "
                "Copy any edits that you need into that file."
            )


def _write_pointer(store: Location, pointer: Pointer) -> None:
    (store / _POINTER_FILE).write_json(asdict(pointer))


def _read_lineage(model: Location) -> str:
    return str((model / "topics/history.json").read_json()["lineage"])
