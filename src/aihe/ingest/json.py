"""Streaming readers for JSON and JSON Lines, shared by review files and label files.

The standard `json` module parses every value, because real exports contain what `ijson` rejects or alters: NaN, raw
control characters in strings and lone surrogates. Any other invalid JSON is reported with its line.
"""

import json
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any, TextIO

from aihe.errors import AiheError
from aihe.ingest.io import (
    MAX_JSON_DOCUMENT_BYTES,
    MAX_JSON_DOCUMENT_OBJECTS,
    MAX_JSON_ITEM_CHARACTERS,
    MEGABYTE,
    check_row_count,
    create_nesting_error,
    open_bytes,
    open_text,
    read_lines,
)
from aihe.records import Reject

_DECODER = json.JSONDecoder(strict=False)
_WHITESPACE_PATTERN = re.compile(r"[\s\ufeff]*")  # concatenated files can have a BOM before each value
_MAX_PARTIAL_TOKEN_LENGTH = 20  # a literal, number or escape sequence that the end of the buffer truncates
_MAX_EXCESS_INVALID_LINES = 1000  # reading stops when invalid lines outnumber valid ones by this many


def read_json_items(path: Path) -> Iterator[Any]:
    """Yield the top-level values of `path`, replacing each top-level list with its items.

    A file may hold several concatenated values, such as the JSON Lines that Yelp names `.json`.
    """
    with open_text(path) as file:
        buffer = _JsonBuffer(path, file)
        while character := buffer.peek_token():
            if character == "[":
                yield from buffer.decode_list_items()
            else:
                yield buffer.decode_value()


def read_json_lines(path: Path, rejects: list[Reject]) -> Iterator[tuple[int, dict[str, Any]]]:
    """Yield the line number and the object of each line of `path`, and append other non-blank lines to `rejects`.

    The file is refused if most of its lines are invalid.
    """
    valid_count = invalid_count = first_invalid_line = 0
    for line_number, line in enumerate(read_lines(path), 1):
        if not (line := line.strip().lstrip("\ufeff")):
            continue
        try:
            value = _DECODER.decode(line)
        except RecursionError:
            raise create_nesting_error(f"{path}, line {line_number}") from None
        except ValueError:
            value = None
        if isinstance(value, dict):
            valid_count += 1
            yield line_number, value
        else:
            invalid_count += 1
            first_invalid_line = first_invalid_line or line_number
            rejects.append(Reject(path.name, f"line {line_number}", "line that is not a JSON object", ""))
            if invalid_count > valid_count + _MAX_EXCESS_INVALID_LINES:
                break
        check_row_count(path, valid_count + invalid_count)
    if invalid_count > valid_count:
        raise AiheError(
            f"{path}: {invalid_count:,} of {invalid_count + valid_count:,} lines are not JSON objects, starting at "
            f"line {first_invalid_line}. Write one object on each line."
        )


class _JsonBuffer:
    """A sliding window over `file` that holds at least `MAX_JSON_ITEM_CHARACTERS` after the current token."""

    def __init__(self, path: Path, file: TextIO) -> None:
        self._path = path
        self._file = file
        self._text = ""
        self._index = 0
        self._discarded_line_count = 0
        self._is_at_eof = False

    def peek_token(self) -> str:
        """Skip whitespace and return the next character without consuming it, or "" at the end of the file."""
        while True:
            self._index = _WHITESPACE_PATTERN.match(self._text, self._index).end()  # type: ignore[union-attr]
            if self._is_at_eof or len(self._text) - self._index >= MAX_JSON_ITEM_CHARACTERS:
                return self._text[self._index : self._index + 1]
            self._discarded_line_count += self._text.count("\n", 0, self._index)
            self._text, self._index = self._text[self._index :], 0
            block = self._file.read(MAX_JSON_ITEM_CHARACTERS)
            self._text += block
            self._is_at_eof = len(block) < MAX_JSON_ITEM_CHARACTERS

    def decode_list_items(self) -> Iterator[Any]:
        """Consume the list at the current token, yielding one item at a time."""
        self._index += 1
        character = self.peek_token()
        while character and character != "]":
            yield self.decode_value()
            character = self.peek_token()
            if character == ",":
                self._index += 1
                character = self.peek_token()
                if character == "]":
                    raise self._create_syntax_error("Illegal trailing comma before end of array", self._index)
            elif character and character != "]":
                raise self._create_syntax_error("Expecting ',' delimiter", self._index)
        if not character:
            raise AiheError(f"{self._path} ends in the middle of its list. Export it again.")
        self._index += 1

    def decode_value(self) -> Any:
        """Consume and return the value at the current token."""
        try:
            value, self._index = _DECODER.raw_decode(self._text, self._index)
            return value
        except json.JSONDecodeError as error:
            is_near_end = error.pos >= len(self._text) - _MAX_PARTIAL_TOKEN_LENGTH
            if self._is_at_eof or not (is_near_end or error.msg.startswith("Unterminated")):
                raise self._create_syntax_error(error.msg, error.pos) from None
        except ValueError:
            raise AiheError(f"{self._path} contains a number with thousands of digits. Export it again.") from None
        except RecursionError:
            raise create_nesting_error(self._path) from None
        # The value is larger than the window, so it is parsed in one piece.
        _check_document_size(self._path)
        self._text += self._file.read()
        self._is_at_eof = True
        return self.decode_value()

    def _create_syntax_error(self, message: str, index: int) -> AiheError:
        line_number = self._discarded_line_count + self._text.count("\n", 0, index) + 1
        return AiheError(f"{self._path}, line {line_number}: not valid JSON ({message}). Fix it or export it again.")


def _check_document_size(path: Path) -> None:
    """Refuse a file that is too large to parse in one piece, which takes many times its size in memory."""
    object_count = 0
    with open_bytes(path) as file:
        while block := file.read(MEGABYTE):
            object_count += block.count(b"{") + block.count(b"[")
            if file.tell() > MAX_JSON_DOCUMENT_BYTES or object_count > MAX_JSON_DOCUMENT_OBJECTS:
                raise AiheError(
                    f"{path} exceeds the limit of {MAX_JSON_DOCUMENT_BYTES // MEGABYTE} MB and "
                    f"{MAX_JSON_DOCUMENT_OBJECTS:,} objects for JSON in one piece. Export a list or JSON Lines."
                )
