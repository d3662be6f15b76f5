"""Read reviews from JSON-like objects, which may have varying keys and nest reviews in restaurants and wrappers.

A nested key is named by its path, such as `comment.text`.
"""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from pathlib import Path
from typing import Any

from aihe.ingest.columns import OUTER_PREFIX, PARENT_PREFIX, ColumnNames, normalize_column_name
from aihe.ingest.io import MAX_NESTING_DEPTH, create_nesting_error, replace_surrogates
from aihe.ingest.tables import NumberedRecords, RawTable, collect_cells

# Normalized keys whose value is a list of reviews.
REVIEW_LIST_KEYS = (
    *("reviews", "reviewsdata", "reviewlist", "userreviews", "mostrelevant", "arvostelut", "arviot", "recensioner"),
    *("bewertungen", "rezensionen", "resenas", "opiniones", "avis", "recensies", "beoordelingen", "recensioni"),
    *("отзывы", "yorumlar"),
)
# Normalized keys whose value is a list of reviews in a restaurant, but a list of replies in a review.
_COMMENT_LIST_KEYS = (
    *("review", "comments", "feedback", "kommentit", "palautteet", "kommentare", "comentarios", "commentaires"),
)
_NON_REVIEW_LIST_PATTERN = re.compile(
    r"repl|respon(?!se$|se\.)|answer|owner|question|photo|image|update|menu|tips|vastau|antwort|respuesta",
    re.IGNORECASE,
)
_IDENTIFIER_PATTERN = re.compile(r"[a-z\d_-]\w*(-\w+)*", re.ASCII)
_CONTAINER_TYPES = frozenset((dict, list))

type _Record = dict[str, Any]


def read_records(
    items: Iterable[tuple[int, Any]], columns: ColumnNames, source: Path | str, position_unit: str
) -> RawTable:
    """Read the reviews in `items`, pairs of a position and an object, selecting the keys that `columns` recognizes.

    If `position_unit` is "item", as in a JSON file, reviews are numbered consecutively. Otherwise each has the position
    of the line or row that contains it. Errors name `source`.
    """
    finder = _ReviewFinder(columns, source)
    # Ordered sets of the keys seen in records with and without a text field.
    keys_with_text: dict[str, None] = {}
    keys_without_text: dict[str, None] = {}

    def generate_records() -> NumberedRecords:
        reviews = ((position, review) for position, item in items for review in finder.find_reviews(item, {}, 0))
        for review_number, (position, review) in enumerate(reviews, 1):
            field_keys, fields = finder.match_keys(tuple(review))
            seen_keys = keys_with_text if "text" in fields else keys_without_text
            if not seen_keys.keys() >= review.keys():
                seen_keys.update(dict.fromkeys(review))
            yield review_number if position_unit == "item" else position, {key: review[key] for key in field_keys}

    cells = collect_cells(generate_records(), source)
    return RawTable(list(map(replace_surrogates, keys_with_text or keys_without_text)), cells, position_unit)


def is_review_list_key(key: str, include_comments: bool = False) -> bool:
    """Return whether the path `key` names a list of reviews. `include_comments` also accepts keys like `comments`."""
    name = normalize_column_name(key.rpartition(".")[2])
    return name in REVIEW_LIST_KEYS or (include_comments and name in _COMMENT_LIST_KEYS)


class _ReviewFinder:
    """Walks nested objects, and flattens each review into one record with the keys of its enclosing objects."""

    def __init__(self, columns: ColumnNames, source: Path | str) -> None:
        self._columns = columns
        self._source = source
        self.match_keys = lru_cache(maxsize=256)(self._match_keys)

    def find_reviews(self, node: Any, context: _Record, depth: int, in_review_list: bool = False) -> Iterator[_Record]:
        """Yield the reviews in `node`, each merged with `context`, the keys of the enclosing objects.

        If `in_review_list` is set, the lists within an object contain replies or photos and are not searched.
        """
        if depth > MAX_NESTING_DEPTH:
            raise create_nesting_error(self._source)
        if isinstance(node, list):
            for item in node:
                yield from self.find_reviews(item, context, depth + 1, in_review_list)
        elif not isinstance(node, dict):
            yield context | {self._columns.text or "text": node if isinstance(node, str) else None}
        elif _CONTAINER_TYPES.isdisjoint(map(type, node.values())):
            yield context | node
        elif not in_review_list and (children := self._split_collection(node, context)):
            for child, child_context in children:
                yield from self.find_reviews(child, child_context, depth + 1)
        else:
            record = self._flatten_object(node, "", depth)
            nested_lists = [] if in_review_list else self._find_nested_lists(record, context)
            for items, list_context, is_review_list in nested_lists:
                yield from self.find_reviews(items, list_context, depth + 1, is_review_list)
            if not nested_lists:
                yield context | record

    def _split_collection(self, node: _Record, context: _Record) -> list[tuple[Any, _Record]]:
        """If `node` is a collection stored as an object, return its elements, each with its context.

        A collection is either column-oriented, as pandas writes it, or keyed by id or by restaurant name.
        """
        value_types = {type(value) for value in node.values()}
        if value_types not in ({dict}, {list}):
            return []
        values: list[Any] = [dict(enumerate(value)) if isinstance(value, list) else value for value in node.values()]
        _, fields = self.match_keys(tuple(node))
        if "text" in fields:
            is_columnar = len(values) > 1 and all(column.keys() == values[0].keys() for column in values)
            if is_columnar and _CONTAINER_TYPES.isdisjoint(type(cell) for column in values for cell in column.values()):
                rows = ([column[index] for column in values] for index in values[0])
                return [(dict(zip(node, row, strict=True)), context) for row in rows]
            return []
        if len(node) == 1 or any(is_review_list_key(key) or self._columns.get_field(key) for key in node):
            return []
        has_lists = value_types == {list}
        keys_are_names = not all(map(_IDENTIFIER_PATTERN.fullmatch, node))
        is_keyed_collection = keys_are_names if has_lists else bool(values[0].keys() & values[-1].keys())
        if not is_keyed_collection:
            return []
        if keys_are_names and (has_lists or any(map(is_review_list_key, values[0]))):  # keyed by restaurant name
            return [(value, context | {f"{PARENT_PREFIX}key": key}) for key, value in node.items()]
        return [(value, context) for value in node.values()]

    def _find_nested_lists(self, record: _Record, context: _Record) -> list[tuple[list[Any], _Record, bool]]:
        """Return the lists of `record` that lead to reviews, or none if `record` is a review itself.

        Each list comes with the context of its items, and whether its key identifies it as a list of reviews.
        """
        lists = {
            key: value
            for key, value in record.items()
            if isinstance(value, list) and not _NON_REVIEW_LIST_PATTERN.search(key)
        }
        _, fields = self.match_keys(tuple(key for key in record if key not in lists))
        # A record with a text or a date is a review, so its `comments` are replies.
        include_comments = fields.isdisjoint({"text", "date"})
        list_keys = [key for key in lists if is_review_list_key(key, include_comments)]
        is_review_list = bool(list_keys)
        # A record with a rating is a review without text, unless the user has specified the text column.
        is_review = "text" in fields or ("rating" in fields and not self._columns.text)
        if not is_review_list and not is_review:
            list_keys = [key for key, items in lists.items() if items and isinstance(items[0], dict | list)]

        prefix = PARENT_PREFIX if is_review_list and "author" not in fields else OUTER_PREFIX
        nested_lists = []
        for list_key in list_keys:
            parent_path = list_key[: list_key.rfind(".") + 1]
            scalars = {
                prefix + key.removeprefix(parent_path): value
                for key, value in record.items()
                if not isinstance(value, list)
            }
            inherited = {
                key: value for key, value in scalars.items() if key.count(".") == 1 or self._columns.get_field(key)
            }
            nested_lists.append((lists[list_key], context | inherited, is_review_list))
        return nested_lists

    def _flatten_object(self, node: _Record, prefix: str, depth: int) -> _Record:
        if depth > MAX_NESTING_DEPTH:
            raise create_nesting_error(self._source)
        record = {}
        for key, value in node.items():
            if isinstance(value, dict):
                record.update(self._flatten_object(value, f"{prefix}{key}.", depth + 1))
            else:
                record[prefix + key] = value
        return record

    def _match_keys(self, keys: tuple[str, ...]) -> tuple[list[str], set[str | None]]:
        """Return those of `keys` that can contain a review field, and the set of these fields."""
        field_keys = [key for key in keys if self._columns.get_field(key) and key == replace_surrogates(key)]
        # In a restaurant, a scalar `reviews` is the review count and not a text.
        fields = {
            self._columns.get_field(key)
            for key in field_keys
            if key == self._columns.text or not is_review_list_key(key)
        }
        return field_keys, fields
