"""The CoNLL format: one token and its BIO tag per line, and a blank line after each sentence.

The delimiter and the meaning of each column are inferred from the content.
"""

import csv
import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import dropwhile, groupby, islice, pairwise
from pathlib import Path

from aihe.ingest.io import read_lines
from aihe.labels.documents import Document, Label, check_record_count, create_document, derive_review_id
from aihe.labels.tags import parse_tag
from aihe.records import Span
from aihe.text.language import detect_language

_MAX_REVIEW_SENTENCES = 100
_MAX_COLUMNS = 20
_SAMPLE_LINE_COUNT = 200

_OUTSIDE_TAGS = {"O", "o", "0", "_"}
_TAG_COLUMN_HEADERS = {"tag", "tags", "label", "labels"}
_TAG_PATTERN = re.compile(r"([BIESLUMT])(?:[-_](.+))?", re.IGNORECASE)
_TAG_PREFIX_PATTERN = re.compile(r"[BI]$|[BIESUT][-_]", re.IGNORECASE)
# A number counts as empty, because it is a code that the file does not define.
_EMPTY_CELL_PATTERN = re.compile(r"[O_]|NONE|NULL|[-\d.]*", re.IGNORECASE)
_METADATA_PATTERN = re.compile(r"#\s*(newdoc(?: id)?|\w+)\s*=(.*)|#\s*(newdoc)")

_TREEBANK_ESCAPES = {"-LRB-": "(", "-RRB-": ")", "-LSB-": "[", "-RSB-": "]", "``": '"', "''": '"'}
_NO_SPACE_BEFORE_PATTERN = re.compile(r"[.,;:!?…%)\]”]+|n['’]t|['’](?:s|m|d|re|ve|ll|t)", re.IGNORECASE)
_NO_SPACE_AFTER_PATTERN = re.compile(r"[(\[“¿¡$£]|(?:[cdjlmnst]|qu)['’]", re.IGNORECASE)
_UNSPACED_SCRIPTS = ("CJK", "HIRAGANA", "KATAKANA", "THAI", "IDEOGRAPHIC", "FULLWIDTH")


@dataclass(frozen=True)
class ColumnLayout:
    """The indices of the columns of a CoNLL file."""

    token_column: int
    tag_columns: list[int]
    has_tag_prefixes: bool  # False if tags are bare names, as in "soup FOOD"
    feature_columns: set[int]  # these have a value for every token, such as its part of speech

    def is_token_row(self, cells: list[str]) -> bool:
        """Return whether `cells` is a token with valid tags, as opposed to a header, a comment or a malformed line."""
        if len(cells) <= max(self.token_column, *self.tag_columns) or not cells[self.token_column]:
            return False
        if cells[self.tag_columns[0]].lower() in _TAG_COLUMN_HEADERS:
            return False
        tags = (cells[column] for column in self.tag_columns)
        return not self.has_tag_prefixes or all(tag in _OUTSIDE_TAGS or _TAG_PATTERN.fullmatch(tag) for tag in tags)

    def spans(self, rows: list[list[str]]) -> Iterator[tuple[int, int, str]]:
        """Yield the first token index, last token index and tag name of each span in the sentence `rows`.

        The tagging scheme may be BIO, IOB1, IO, BIOES, BILOU or BMES.
        """
        for column, next_tag_column in zip(self.tag_columns, [*self.tag_columns[1:], None], strict=True):
            spans: list[tuple[int, int, str]] = []
            open_name = None
            for index, cells in enumerate(rows):
                if cells[column] in _OUTSIDE_TAGS:
                    open_name = None
                    continue
                match = _TAG_PATTERN.fullmatch(cells[column]) if self.has_tag_prefixes else None
                prefix, name = (match[1].upper(), match[2] or "") if match else ("I", cells[column])
                if prefix not in "BSU" and open_name is not None and name.upper() in (open_name, ""):
                    first_index, _, full_name = spans[-1]
                    spans[-1] = first_index, index, full_name
                else:
                    # The cells after a tag hold its category, its polarity, or the rest of a name that has spaces.
                    suffixes = [
                        cell
                        for position, cell in enumerate(cells[column + 1 : next_tag_column], column + 1)
                        if position not in self.feature_columns and not _EMPTY_CELL_PATTERN.fullmatch(cell)
                    ]
                    spans.append((index, index, " ".join([name, *suffixes])))
                    open_name = name.upper()
                if prefix in "ESLU":
                    open_name = None
            yield from spans


@dataclass
class _Block:
    """The lines of one sentence."""

    review_index: int  # the number of review markers before the block
    metadata: dict[str, str] = field(default_factory=dict)  # from "# key = value" comments
    rows: list[tuple[int, list[str]]] = field(default_factory=list)  # line number and cells


def read_conll(path: Path) -> list[Document]:
    """Read one document per sentence of `path`. The result is empty if the file has no column of tags."""
    lines = [line.strip() for line in read_lines(path)]
    delimiter = _detect_delimiter(lines)
    check_record_count(path, [line for previous_line, line in pairwise(["", *lines]) if line and not previous_line])
    blocks = _split_blocks(lines, delimiter)
    layout = infer_column_layout([cells for block in blocks for _, cells in block.rows])
    if not layout:
        return []
    blocks[0].rows = list(dropwhile(lambda row: not layout.is_token_row(row[1]), blocks[0].rows))  # skips a header
    if len(blocks) == 1 and 0 not in (layout.token_column, *layout.tag_columns):
        blocks = _split_by_first_column(blocks[0])
    # Label Studio and other converters write one review marker at the top of a file, however many reviews follow.
    has_review_markers = blocks[0].review_index != blocks[-1].review_index
    documents = []
    for _, review_blocks in groupby(blocks, lambda block: block.review_index):
        sentences = _parse_blocks(list(review_blocks), layout)
        if has_review_markers and len(sentences) <= _MAX_REVIEW_SENTENCES:
            _fill_review_fields(sentences)
        documents += sentences
    return documents


def infer_column_layout(rows: list[list[str]]) -> ColumnLayout | None:
    """Infer the layout of `rows`, or return None if they lack a column of tokens or of tags."""
    width = Counter(map(len, rows)).most_common(1)[0][0] if rows else 0
    rows = [cells for cells in rows if len(cells) >= width]
    cell_counts = [Counter(cells[column] for cells in rows) for column in range(width)]
    tag_columns = [column for column in range(width) if _is_tag_column(cell_counts[column])]
    word_columns = [
        column for column in range(width) if column not in tag_columns and not _is_mostly_empty(cell_counts[column])
    ]
    if not (tag_columns and word_columns):
        return None
    token_column = max(word_columns, key=lambda column: len(cell_counts[column]))
    prefixed_columns = [column for column in tag_columns if any(map(_TAG_PREFIX_PATTERN.match, cell_counts[column]))]
    tag_columns = prefixed_columns or tag_columns[-1:]
    outside_rows = [cells for cells in rows if cells[tag_columns[0]] in _OUTSIDE_TAGS]
    feature_columns = {
        column
        for column in range(width)
        if outside_rows and not _is_mostly_empty(Counter(cells[column] for cells in outside_rows))
    }
    return ColumnLayout(token_column, tag_columns, bool(prefixed_columns), feature_columns | {token_column})


def _is_tag_column(cell_counts: Counter[str]) -> bool:
    return (
        _is_majority(cell_counts, lambda cell: cell.upper() == "O" or _TAG_PATTERN.fullmatch(cell))
        and any(cell == "O" or _TAG_PREFIX_PATTERN.match(cell) for cell in cell_counts)
        and "B-NP" not in cell_counts  # CoNLL-2003's chunk column
    )


def _is_mostly_empty(cell_counts: Counter[str]) -> bool:
    return _is_majority(cell_counts, _EMPTY_CELL_PATTERN.fullmatch)


def _is_majority(cell_counts: Counter[str], predicate: Callable[[str], object]) -> bool:
    return 2 * sum(count for cell, count in cell_counts.items() if predicate(cell)) > cell_counts.total()


def _detect_delimiter(lines: list[str]) -> str:
    sample = list(islice(filter(None, lines), _SAMPLE_LINE_COUNT))
    for delimiter in ";,":
        if infer_column_layout([_split_cells(line, delimiter) for line in sample]):
            return delimiter
    return "\t"


def _split_cells(line: str, delimiter: str) -> list[str]:
    if delimiter == "\t" and delimiter not in line:
        return line.split(maxsplit=_MAX_COLUMNS)
    cells = line.split(delimiter, _MAX_COLUMNS)
    if '"' in line and len(cells) <= _MAX_COLUMNS:
        with suppress(csv.Error):  # a spreadsheet quotes cells, but in other files a quotation mark is a token
            cells = next(csv.reader([line], delimiter=delimiter, strict=True))
    return [cell.strip() for cell in cells]


def _split_blocks(lines: list[str], delimiter: str) -> list[_Block]:
    blocks = [_Block(0)]
    for line_number, line in enumerate(lines, 1):
        cells = _split_cells(line, delimiter) if line.strip(f'{delimiter}" ') else []
        comment = _METADATA_PATTERN.fullmatch(line)
        key = (comment[1] or comment[3]) if comment else ""
        starts_review = "-DOCSTART-" in cells or key.startswith(("newdoc", "review_id"))
        if blocks[-1].rows and (starts_review or not cells):
            blocks.append(_Block(blocks[-1].review_index))
        if starts_review:
            blocks[-1].review_index += 1
        if comment:
            blocks[-1].metadata[key] = (comment[2] or "").strip()
        elif cells and not starts_review:
            blocks[-1].rows.append((line_number, cells))
    return [block for block in blocks if block.rows]


def _split_by_first_column(block: _Block) -> list[_Block]:
    """Split a table that has a sentence number in its first column instead of blank lines."""
    blocks = [_Block(0, rows=list(rows)) for _, rows in groupby(block.rows, lambda row: row[1][0])]
    return blocks if 0 < len(blocks) < len(block.rows) else [block]


def _parse_blocks(blocks: list[_Block], layout: ColumnLayout) -> list[Document]:
    documents: list[Document] = []
    for block in blocks:
        # "#" starts a comment unless the line is a valid token row.
        lines = [(number, cells) for number, cells in block.rows if layout.is_token_row(cells) or cells[0][:1] != "#"]
        if not lines:
            continue
        rows = [cells for _, cells in lines if layout.is_token_row(cells)]
        text, token_spans = _detokenize([cells[layout.token_column] for cells in rows], block.metadata.get("text"))
        if len(rows) == len(lines):
            document = create_document(f"line {lines[0][0]}", text, block.metadata)
        else:
            invalid_line = next(number for number, cells in lines if not layout.is_token_row(cells))
            document = Document(f"line {invalid_line}", text)
            document.reject("sentence with a line that is not a token and its tag")
        # PyABSA repeats a sentence for each of its terms, with the polarity of one term in each copy.
        is_repeat = documents and documents[-1].text == text and documents[-1].is_usable and document.is_usable
        if not is_repeat:
            documents.append(document)
        if document.is_usable:
            for first_index, last_index, name in layout.spans(rows):
                offsets = (token_spans[first_index][0], token_spans[last_index][1])
                documents[-1].add_label(Label(parse_tag(name), offsets=offsets))
    return documents


def _fill_review_fields(sentences: list[Document]) -> None:
    """Forward-fill the review id and language of one review's `sentences`. Defaults come from its text."""
    text = " ".join(sentence.text for sentence in sentences)
    review_id, language = derive_review_id(text), detect_language(text)
    for sentence in sentences:
        sentence.review_id = review_id = sentence.review_id or review_id
        sentence.language = language = sentence.language or language


def _detokenize(tokens: list[str], original_text: str | None) -> tuple[str, list[Span]]:
    """Return the text of `tokens` and the span of each. The text is `original_text` if it has exactly these tokens.

    Spacing matters: the tagger sees which tokens are adjacent, so it must train on "good." and not on "good .".
    """
    tokens = [_TREEBANK_ESCAPES.get(token, token) for token in tokens]
    if original_text and (spans := _align_tokens(tokens, original_text)):
        return original_text, spans
    parts = []
    is_in_quotes = False
    follows_opener = True
    for index, token in enumerate(tokens):
        is_closer = _NO_SPACE_BEFORE_PATTERN.fullmatch(token) or (token == '"' and is_in_quotes)
        is_unspaced = index > 0 and _is_unspaced_script(tokens[index - 1][-1]) and _is_unspaced_script(token[0])
        parts.append(token if follows_opener or is_closer or is_unspaced else f" {token}")
        if token == '"':
            is_in_quotes = not is_in_quotes
        follows_opener = bool(_NO_SPACE_AFTER_PATTERN.fullmatch(token)) or (token == '"' and is_in_quotes)
    text = "".join(parts)
    return text, _align_tokens(tokens, text)


def _align_tokens(tokens: list[str], text: str) -> list[Span]:
    """Return the span of each of `tokens`, or [] unless `text` consists of exactly these tokens and whitespace."""
    spans = []
    end = 0
    for token in tokens:
        start = text.find(token, end)
        if start < 0 or text[end:start].strip():
            return []
        end = start + len(token)
        spans.append((start, end))
    return [] if text[end:].strip() else spans


def _is_unspaced_script(character: str) -> bool:
    return unicodedata.name(character, "").startswith(_UNSPACED_SCRIPTS)
