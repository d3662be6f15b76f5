"""Merging the reviews of a crawl into those of earlier crawls. It runs in SQLite, so memory use stays constant.

The temporary `merged` table starts as a copy of `reviews.jsonl`. Each row of the `seen` table then updates a matching
row or is appended. `state` describes the columns of `seen`.
"""

import json
import os
import sqlite3
from collections import defaultdict
from collections.abc import Callable, Iterator
from itertools import count, groupby
from operator import itemgetter
from pathlib import Path

from aihe.crawl.document import MAX_PAGE_BYTES
from aihe.crawl.identity import compute_text_key, get_site
from aihe.crawl.records import extract_iso_date, hash_parts
from aihe.errors import AiheError

_COLUMNS = ("review_id", "restaurant_id", "restaurant", "date", "rating", "text")
_INSERT_SQL = "INSERT INTO merged VALUES (?, ?, ?, ?, ?, ?, ?)"
_UPDATE_SQL = (
    "UPDATE merged SET restaurant = coalesce(?, restaurant), date = coalesce(?, date), rating = coalesce(?, rating)"
    " WHERE review_id = ?"
)
_KeyFunction = Callable[[sqlite3.Row], object]
# A new and an old review with the same text match if these keys are equal. The most reliable rule is first, and the
# last two match a review that has no ISO date, so only two different ISO dates prevent a match.
_MATCH_RULES: list[tuple[_KeyFunction, _KeyFunction]] = [
    (itemgetter("own_id"), itemgetter("review_id")),
    (itemgetter("date", "rating"), itemgetter("date", "rating")),
    (lambda new: extract_iso_date(new["date"]), lambda old: extract_iso_date(old["date"])),
    (lambda _: "", lambda old: extract_iso_date(old["date"])),
    (lambda new: extract_iso_date(new["date"]), lambda _: ""),
]


def load_existing_reviews(db: sqlite3.Connection, path: Path) -> int:
    """Create the `merged` table from the reviews file at `path`, which may be missing. Return the row count."""
    db.executescript(
        f"CREATE TEMP TABLE merged (text_key, {', '.join(_COLUMNS)}, UNIQUE (review_id));"
        "CREATE INDEX merged_by_text_key ON merged (text_key);"
    )
    with db:
        return db.executemany(_INSERT_SQL, _read_review_rows(db, path)).rowcount


def write_merged_reviews(db: sqlite3.Connection, path: Path) -> int:
    """Write the existing reviews in their order, then the new ones, to `path`. Return the total count."""
    with db:
        # A review that was edited on the site keeps its id and takes the new text.
        db.execute("UPDATE merged SET text_key = s.words, text = s.text FROM seen s WHERE s.own_id = merged.review_id")
        for text_key, new_rows in groupby(db.execute("SELECT * FROM seen ORDER BY words, rowid"), itemgetter("words")):
            old_rows = db.execute("SELECT * FROM merged WHERE text_key = ?", [text_key]).fetchall()
            _append_reviews(db, text_key, _update_matching_reviews(db, list(new_rows), old_rows))
    with path.open("w", encoding="utf-8", newline="\n") as file:
        for row in db.execute(f"SELECT {', '.join(_COLUMNS)} FROM merged ORDER BY rowid"):
            file.write(json.dumps(dict(row), ensure_ascii=False) + "\n")
        file.flush()
        os.fsync(file.fileno())
    return db.execute("SELECT count(*) FROM merged").fetchone()[0]


def _update_matching_reviews(
    db: sqlite3.Connection, new_rows: list[sqlite3.Row], old_rows: list[sqlite3.Row]
) -> list[sqlite3.Row]:
    """Match `new_rows` one to one with `old_rows`, which have the same text key. Return the unmatched new rows."""
    if not old_rows:
        return new_rows
    for get_new_key, get_old_key in _MATCH_RULES:
        old_rows_by_key = defaultdict(list)
        for old in old_rows:
            old_rows_by_key[get_old_key(old)].append(old)
        unmatched_rows = []
        for new in new_rows:
            if candidates := old_rows_by_key[get_new_key(new)]:
                db.execute(_UPDATE_SQL, [new["restaurant"], new["date"], new["rating"], candidates.pop()["review_id"]])
            else:
                unmatched_rows.append(new)
        new_rows = unmatched_rows
        old_rows = [old for candidates in old_rows_by_key.values() for old in candidates]
    return new_rows


def _append_reviews(db: sqlite3.Connection, text_key: str, rows: list[sqlite3.Row]) -> None:
    """Insert `rows`. One without a native id gets a hash of `text_key`, its date and the first unused serial number."""
    serial_numbers: dict[str, Iterator[int]] = defaultdict(count)
    for row in rows:
        date = extract_iso_date(row["date"])
        candidate_ids = (
            f"{get_site(text_key)}:{hash_parts(text_key, date, number)}" for number in serial_numbers[date]
        )
        review_id = row["own_id"] or next(candidate for candidate in candidate_ids if not _has_review(db, candidate))
        db.execute(_INSERT_SQL, [text_key, review_id, *(row[column] for column in _COLUMNS[1:])])


def _has_review(db: sqlite3.Connection, review_id: str) -> bool:
    return bool(db.execute("SELECT 1 FROM merged WHERE review_id = ?", [review_id]).fetchone())


def _read_review_rows(db: sqlite3.Connection, path: Path) -> Iterator[list[str | None]]:
    """Yield rows for the `merged` table. A file that no crawl wrote is rejected, because it would be overwritten."""
    if not path.exists():
        return
    with path.open("rb") as file:
        for line_number, line in enumerate(iter(lambda: file.readline(MAX_PAGE_BYTES), b""), 1):
            if not line.strip():
                continue
            try:
                row = json.loads(line)
                # The round trip raises for a value that is not a string, or that has an unpaired surrogate.
                values = [None if row[column] is None else row[column].encode().decode() for column in _COLUMNS]
                if len(row) > len(_COLUMNS) or not row["review_id"] or _has_review(db, row["review_id"]):
                    raise ValueError
                yield [compute_text_key(get_site(row["review_id"]), row["restaurant_id"], row["text"]), *values]
            except (ValueError, LookupError, TypeError, AttributeError, RecursionError) as error:
                raise AiheError(
                    f"{path}, line {line_number}: not in the format that a crawl writes. "
                    "Move the file, or pass another --out."
                ) from error
