"""Parsing and application of topics.toml, in which users rename, merge and hide topics."""

import re
import tomllib
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from aihe.errors import AiheError, translate_write_errors
from aihe.records import Topic

_USAGE_BY_TABLE = {
    "names": 'Under [names], write 3 = "Pizza" or 3 = { en = "Pizza", fi = "Pitsa" }.',
    "merge": "Under [merge], write 3 = [7, 12] to count topics 7 and 12 as topic 3.",
    "hide": "Under [hide], write topics = [7, 12].",
}
_ID_PATTERN = re.compile(r"\d{1,9}")
_LANGUAGE_PATTERN = re.compile("[a-z]{2,3}")


@dataclass(frozen=True)
class Edits:
    """The content of topics.toml. An id may refer to a topic that only an earlier or a later model has."""

    names: dict[int, str | dict[str, str]] = field(default_factory=dict)  # one name, or names by language
    merged: dict[int, int] = field(default_factory=dict)  # from a merged topic's id to its target's id
    hidden: frozenset[int] = frozenset()

    @property
    def ids(self) -> set[int]:
        """All topic ids that the edits refer to."""
        return {*self.names, *self.merged, *self.merged.values(), *self.hidden}

    def apply(self, topics: list[Topic]) -> dict[int, Topic]:
        """Map the id of each of `topics` to the merged and renamed topic under which its mentions are reported.

        If a merge target is not in `topics`, the first topic that is merged into it takes over the target's id.
        """
        topic_by_id = {topic.id: topic for topic in topics}
        target_ids = {topic_id: self.merged.get(topic_id, topic_id) for topic_id in topic_by_id}
        for topic_id, target_id in target_ids.items():
            topic_by_id.setdefault(target_id, replace(topic_by_id[topic_id], id=target_id))
        return {topic_id: self._rename_topic(topic_by_id[target_id]) for topic_id, target_id in target_ids.items()}

    def _rename_topic(self, topic: Topic) -> Topic:
        match self.names.get(topic.id):
            case str(name):
                return replace(topic, name=name, names={})
            case dict(names):
                return replace(topic, name=next(iter(names.values())), names=names)
        return topic


def read_edits(path: Path) -> Edits:
    """Parse and validate the topics.toml at `path`. A missing file means no edits."""
    if not path.exists():
        return Edits()
    tables = _read_tables(path)

    def create_error(table: str, key: str, problem: str) -> AiheError:
        return AiheError(f"{path}: under [{table}], {key} = {tables[table][key]!r} {problem}. {_USAGE_BY_TABLE[table]}")

    names = {}
    for key, value in tables["names"].items():
        name = _parse_name(value)
        if not (_ID_PATTERN.fullmatch(key) and name):
            raise create_error("names", key, "is not a topic id and a name")
        names[int(key)] = name
    merged = {}
    for key, value in tables["merge"].items():
        if not (_ID_PATTERN.fullmatch(key) and _is_id_list(value)):
            raise create_error("merge", key, "is not a topic id and a list of ids")
        for topic_id in sorted(set(value) - {int(key)}):
            if topic_id in merged or str(topic_id) in tables["merge"]:
                problem = f"has topic {topic_id}, which another line merges too: join the two lines"
                raise create_error("merge", key, problem)
            merged[topic_id] = int(key)
    for key, value in tables["hide"].items():
        if key != "topics" or not _is_id_list(value):
            raise create_error("hide", key, "is not the list of topic ids")
    hidden = frozenset(tables["hide"].get("topics", ()))
    if conflicting_ids := merged.keys() & {*hidden, *names}:
        topic_id = min(conflicting_ids)
        raise AiheError(f"{path}: topic {topic_id} is merged into {merged[topic_id]}. Name or hide that topic instead.")
    return Edits(names, merged, hidden)


def _read_tables(path: Path) -> dict[str, dict[str, Any]]:
    usage = " ".join(_USAGE_BY_TABLE.values())
    try:
        with translate_write_errors(path):
            tables = tomllib.loads(path.read_text(encoding="utf-8-sig"))
    except UnicodeDecodeError as error:
        raise AiheError(f"{path} is not UTF-8 text. Save it as UTF-8.") from error
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        raise AiheError(f"{path} is not TOML: {error}. {usage}") from error
    for key, table in tables.items():
        if key not in _USAGE_BY_TABLE or not isinstance(table, dict):
            raise AiheError(f"{path} has {key!r} outside [names], [merge] and [hide]. {usage}")
    return {key: tables.get(key, {}) for key in _USAGE_BY_TABLE}


def _parse_name(value: Any) -> str | dict[str, str] | None:
    """Return `value` as a stripped name or as names by language code. The result is falsy if it is neither."""
    if isinstance(value, dict):
        names = {code: name.strip() for code, name in value.items() if isinstance(name, str) and name.strip()}
        return names if len(names) == len(value) and all(map(_LANGUAGE_PATTERN.fullmatch, names)) else None
    return value.strip() if isinstance(value, str) else None


def _is_id_list(value: Any) -> bool:
    return isinstance(value, list) and all(type(item) is int and _ID_PATTERN.fullmatch(str(item)) for item in value)
