"""The state of an unfinished crawl, in SQLite.

A page's reviews and links are saved in one transaction, so a killed process loses nothing. Scrapy's JOBDIR is not used,
because it consists of pickles and survives only a clean shutdown.
"""

import json
import sqlite3
import time
from collections.abc import Iterator, Mapping
from contextlib import closing, contextmanager
from pathlib import Path

from aihe.errors import AiheError
from aihe.progress import log_info

_STATE_FILE = "crawl.sqlite"
_FORMAT_VERSION = 1
_MAX_RESUME_AGE_SECONDS = 7 * 24 * 3600
# The table names, the column names and the values of `status` and `kind` are a stored format.
_SCHEMA = """
PRAGMA secure_delete = ON;
PRAGMA journal_mode = TRUNCATE;
PRAGMA temp_store = FILE;

-- digest: the hash of the sources and their profiles.
CREATE TABLE IF NOT EXISTS plan (digest);

-- clue: a lookup key. A restaurant has several.
CREATE TABLE IF NOT EXISTS restaurants (clue PRIMARY KEY, id, name) WITHOUT ROWID;

-- status: waiting, read, failed, skipped, or end (a guessed page that does not exist).
-- url: erased unless the status is waiting or failed.
-- kind: link (a start page or a followed link), next (a pagination link), guess (from page_parameter) or file.
-- in_listing, home, previous: whether the previous page in the pagination is a listing, its URL key, its fingerprint.
-- left_out: the page's drop counts, as JSON.
CREATE TABLE IF NOT EXISTS pages (
    source, key, status, url, depth DEFAULT 0, kind DEFAULT 'link', in_listing DEFAULT 0, home, previous,
    reason, reviews DEFAULT 0, left_out DEFAULT '{}', time, UNIQUE (source, key)
);
CREATE INDEX IF NOT EXISTS queue ON pages (source, status, reason, depth);

-- words: the text key. guest: the key that distinguishes reviews with one text. own_id: the hashed native id.
CREATE TABLE IF NOT EXISTS seen (
    words, guest, own_id UNIQUE, restaurant_id, restaurant, date, rating, text, UNIQUE (words, guest)
);
"""


@contextmanager
def open_state(directory: Path, sources_hash: str) -> Iterator[sqlite3.Connection]:
    """Open or create the state in `directory`. It is resumed if it is recent and has the same `sources_hash`."""
    path = directory / _STATE_FILE
    try:
        with closing(sqlite3.connect(path)) as db:
            if db.execute("PRAGMA user_version").fetchone()[0] > _FORMAT_VERSION:
                raise AiheError(f"{path} is from a later version. Upgrade aihe to resume the crawl.")
            db.executescript(f"{_SCHEMA} PRAGMA user_version = {_FORMAT_VERSION};")
            db.row_factory = sqlite3.Row
            query = "SELECT count(*), max(time) FROM pages WHERE status = 'read' AND kind != 'file'"
            fetched_count, last_fetch_time = db.execute(query).fetchone()
            has_same_sources = db.execute("SELECT 1 FROM plan WHERE digest = ?", [sources_hash]).fetchone()
            if has_same_sources and fetched_count and time.time() - last_fetch_time < _MAX_RESUME_AGE_SECONDS:
                log_info(f"resuming after {fetched_count:,} pages")
            else:
                clear_state(db)
                with db:
                    db.execute("INSERT INTO plan VALUES (?)", [sources_hash])
            yield db
    except sqlite3.OperationalError as error:
        raise AiheError(f"{path}: {error}. Check the directory's free space and permissions.") from error
    except sqlite3.DatabaseError as error:
        if type(error) is not sqlite3.DatabaseError:  # only the base class signals a corrupt file
            raise
        raise AiheError(f"{path} is damaged. Delete it and crawl again; the saved reviews are unaffected.") from error


def clear_state(db: sqlite3.Connection) -> None:
    """Delete everything in `db` except the restaurant ids, which later crawls reuse."""
    db.executescript("BEGIN; DELETE FROM plan; DELETE FROM pages; DELETE FROM seen; COMMIT; VACUUM;")


class PageTable:
    """The rows of the `pages` table in `db` that belong to the source at `source_index`. The caller commits."""

    def __init__(self, db: sqlite3.Connection, source_index: int) -> None:
        self.db = db
        self._source_index = source_index

    def add_page(self, key: str, **columns: object) -> None:
        """Insert a waiting page with the values in `columns`, unless `key` is already present."""
        row = {"source": self._source_index, "key": key, "status": "waiting"} | columns
        placeholders = ", ".join("?" * len(row))
        self.db.execute(f"INSERT OR IGNORE INTO pages ({', '.join(row)}) VALUES ({placeholders})", [*row.values()])

    def set_status(
        self, key: str, status: str, reason: str = "", review_count: int = 0, drop_counts: Mapping | None = None
    ) -> None:
        """Record the outcome of the page `key`. Once it is read, another copy in an archive cannot make it fail."""
        self.db.execute(
            "UPDATE pages SET status = :status, reason = :reason, reviews = max(reviews, :reviews), time = :time,"
            " left_out = :left_out, url = iif(:status = 'failed', url, NULL)"
            " WHERE source = :source AND key = :key AND (status != 'read' OR :status = 'read')",
            {"source": self._source_index, "key": key, "status": status, "reason": reason, "reviews": review_count}
            | {"left_out": json.dumps(drop_counts or {}), "time": time.time()},
        )

    def select_rows(self, columns: str, clauses: str = "") -> list[sqlite3.Row]:
        """Select the SQL expressions in `columns`. `clauses` is appended to the WHERE condition on the source."""
        query = f"SELECT {columns} FROM pages WHERE source = ? {clauses}"
        return self.db.execute(query, [self._source_index]).fetchall()

    def has_page(self, condition: str) -> bool:
        """Return whether any page satisfies the SQL `condition`."""
        return bool(self.select_rows("1", f"AND {condition} LIMIT 1"))

    def count_pages(self, *statuses: str) -> int:
        """Count the pages that have one of `statuses`."""
        return sum(self.select_rows("count(*)", f"AND status = '{status}'")[0][0] for status in statuses)

    def sum_drop_counts(self) -> list[sqlite3.Row]:
        """Return the (count, reason) totals of the dropped reviews and links, in descending order of count."""
        return self.db.execute(
            "SELECT sum(value), j.key FROM pages, json_each(left_out) j"
            " WHERE source = ? GROUP BY j.key ORDER BY 1 DESC",
            [self._source_index],
        ).fetchall()

    def requeue_failed_pages(self) -> None:
        """Mark the failed pages as waiting. They keep their `reason`."""
        query = "UPDATE pages SET status = 'waiting' WHERE source = ? AND status = 'failed'"
        self.db.execute(query, [self._source_index])

    def delete_pages(self) -> None:
        """Delete all pages of the source."""
        self.db.execute("DELETE FROM pages WHERE source = ?", [self._source_index])
