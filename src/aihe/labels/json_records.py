"""The records of a JSON label file: a list, JSON Lines, or a zip archive of these as doccano exports it."""

import shutil
import zipfile
import zlib
from collections.abc import Iterable
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from aihe.errors import AiheError
from aihe.ingest.io import MAX_NESTING_DEPTH, get_file_extension, open_bytes, open_text
from aihe.ingest.json import read_json_items, read_json_lines
from aihe.labels.documents import MAX_RECORDS, Records, check_file_size, check_record_count, measure_file
from aihe.records import Reject

_JSON_LINES_EXTENSIONS = (".jsonl", ".ndjson")
JSON_EXTENSIONS = (".json", *_JSON_LINES_EXTENSIONS)
_MAX_ZIP_MEMBERS = 1_000


def read_json_records(path: Path, rejects: list[Reject]) -> Records:
    """Read the objects of `path`. Other values, and objects that are nested too deeply, are appended to `rejects`."""
    items: list[tuple[str, Any]]
    if _is_json_lines(path):
        lines = islice(read_json_lines(path, rejects), MAX_RECORDS + 1)
        items = [(f"line {line_number}", value) for line_number, value in lines]
    else:
        items = _number_records(read_json_items(path))
    if len(items) == 1:
        items = _number_records(_unwrap_api_response(items[0][1])) or items
    check_record_count(path, items)
    records = []
    for location, item in items:
        if _exceeds_nesting_limit(item):
            rejects.append(Reject(path.name, location, f"record nested more than {MAX_NESTING_DEPTH} levels deep", ""))
        elif not isinstance(item, dict):
            rejects.append(Reject(path.name, location, "record that is not a JSON object", ""))
        else:
            records.append((location, item))
    return records


def read_zip_records(path: Path, rejects: list[Reject]) -> Records:
    """Read every JSON file in the archive `path`, like `read_json_records`.

    Locations and errors identify a member by its number, because doccano names each file after its annotator.
    """
    records: Records = []
    total_bytes = total_tokens = 0
    try:
        with open_bytes(path) as file, zipfile.ZipFile(file) as archive, TemporaryDirectory() as directory:
            for number, member in enumerate(_list_json_members(path, archive), 1):
                member_path = Path(directory, f"labels{Path(member.filename).suffix}")
                with archive.open(member) as source, member_path.open("wb") as destination:
                    shutil.copyfileobj(source, destination)
                if not member.file_size:
                    continue
                member_rejects: list[Reject] = []
                try:
                    byte_count, token_count = measure_file(member_path)
                    total_bytes += byte_count
                    total_tokens += token_count
                    check_file_size(path, total_bytes, total_tokens)
                    member_records = read_json_records(member_path, member_rejects)
                except AiheError as error:
                    raise AiheError(str(error).replace(str(member_path), f"{path}, file {number}")) from error
                records += [(f"file {number}, {location}", record) for location, record in member_records]
                for _, location, reason, detail in member_rejects:
                    rejects.append(Reject(path.name, f"file {number}, {location}", reason, detail))
    except (zipfile.BadZipFile, zlib.error, RuntimeError, ValueError) as error:
        raise AiheError(
            f"{path} is damaged or encrypted. Download it again, or extract it and pass its files."
        ) from error
    return records


def _list_json_members(path: Path, archive: zipfile.ZipFile) -> list[zipfile.ZipInfo]:
    members = [
        member
        for member in archive.infolist()
        if member.filename.lower().endswith(JSON_EXTENSIONS) and not Path(member.filename).name.startswith(".")
    ]
    if not 0 < len(members) <= _MAX_ZIP_MEMBERS:
        raise AiheError(
            f"{path} must contain 1 to {_MAX_ZIP_MEMBERS:,} .jsonl or .json files. Extract it and pass those."
        )
    check_file_size(path, sum(member.file_size for member in members), token_count=0)
    return sorted(members, key=lambda member: member.filename)


def _is_json_lines(path: Path) -> bool:
    # Not `read_lines`: Label Studio writes a whole export on one line, which may exceed the line length limit.
    with open_text(path) as file:
        first_line = next((line.strip() for line in file if line.strip()), "")
    if first_line.startswith("[") or first_line == "{":
        return False
    return first_line.endswith("}") or get_file_extension(path) in _JSON_LINES_EXTENSIONS


def _number_records(values: Iterable[Any]) -> list[tuple[str, Any]]:
    return [(f"record {number}", value) for number, value in enumerate(islice(values, MAX_RECORDS + 1), 1)]


def _unwrap_api_response(value: object) -> list[Any]:
    """Return the list in a response such as {"total": 2, "tasks": [...]}, or [] if `value` is itself a record."""
    if not isinstance(value, dict) or "text" in value or isinstance(value.get("data"), dict | str):
        return []
    lists = [child for child in value.values() if isinstance(child, list) and child and isinstance(child[0], dict)]
    return lists[0] if len(lists) == 1 and "start" not in lists[0][0] else []


def _exceeds_nesting_limit(value: object) -> bool:
    containers = [value] if isinstance(value, dict | list) else []
    for _ in range(MAX_NESTING_DEPTH):
        containers = [
            child
            for container in containers
            for child in (container.values() if isinstance(container, dict) else container)
            if isinstance(child, dict | list)
        ]
        if not containers:
            return False
    return True
