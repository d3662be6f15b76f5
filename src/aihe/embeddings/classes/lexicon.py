"""Read and write lexicon files, which map words to classes, in the formats of the original clustering programs."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from io import TextIOWrapper
from pathlib import Path

from aihe.embeddings.formats import open_decompressed
from aihe.errors import AiheError

LEXICON_KINDS = ("brown", "clark", "word2vec")
_WORD_PATTERN, _SEPARATOR_PATTERN = r"(?P<word>[^ \t]+)", r"[ \t]+"
# The first format that matches every line applies, so classes that are all ones and zeros are read as Brown paths.
_FORMATS = [
    (kind, layout, re.compile(_SEPARATOR_PATTERN.join(columns)))
    for kind, layout, columns in [
        ("brown", "PATH WORD COUNT", [r"(?P<label>[01]+)", _WORD_PATTERN, r"\d+"]),
        ("clark", "WORD CLASS PROBABILITY", [_WORD_PATTERN, r"(?P<label>\d+)", r"[\d.,]+(?:[eE][-+]?\d+)?"]),
        ("brown", "WORD PATH", [_WORD_PATTERN, r"(?P<label>[01]+)"]),
        ("word2vec", "WORD CLASS", [_WORD_PATTERN, r"(?P<label>\d+)"]),
    ]
]


@dataclass(frozen=True)
class Lexicon:
    """The word classes of one clustering."""

    kind: str  # One of `LEXICON_KINDS`.
    classes: dict[str, str]  # By word.

    def get_class(self, word: str) -> str:
        """Return the class of `word` as written, else of its lower-case form, else ""."""
        return self.classes.get(word) or self.classes.get(word.lower(), "")


def write_lexicon(path: Path, rows: Iterable[Sequence[object]], separator: str = " ") -> None:
    """Write each of `rows` as a line of `path`, with `separator` between its columns."""
    with path.open("w", encoding="utf-8") as file:
        file.writelines(separator.join(map(str, row)) + "\n" for row in rows)


def read_lexicons(paths: Sequence[Path]) -> dict[str, Lexicon]:
    """Read `paths`, keyed by file name. Duplicate names are numbered, since Brown lexicons are often all `paths`."""
    names = [path.name.removesuffix(".gz").removesuffix(".txt") for path in paths]
    return {
        name if names.count(name) == 1 else f"{name} ({number})": read_lexicon(path)
        for number, (name, path) in enumerate(zip(names, paths, strict=True), 1)
    }


def read_lexicon(path: Path) -> Lexicon:
    """Read `path`, inferring the lexicon's kind from its columns. A repeated word keeps its first class."""
    lines = _read_lines(path)
    mismatches = []
    for kind, layout, pattern in _FORMATS:
        classes: dict[str, str] = {}
        for line_number, line in lines:
            if not (match := pattern.fullmatch(line)):
                mismatches.append((line_number, line, layout))
                break
            classes.setdefault(match["word"], match["label"])
        else:
            return Lexicon(kind, classes)
    line_number, line, layout = max(mismatches, key=lambda mismatch: mismatch[0])  # The format that matched longest.
    if len(line.split()) > 10 and line[-1].isdigit():
        problem = "looks like a word vector. Pass a file of word classes, which can be trained from vectors"
    elif line_number == lines[0][0]:
        layouts = ", ".join(f"{layout} ({kind})" for kind, layout, _ in _FORMATS)
        problem = f"is none of {layouts}. Pass a file of word classes, separated by spaces or tabs, with no header"
    else:
        problem = f"is not {layout}, unlike the preceding lines. Fix or remove the line"
    raise AiheError(f"{path}, line {line_number}: {line[:40]!r} {problem}.")


def _read_lines(path: Path) -> list[tuple[int, str]]:
    """Return the non-blank lines of `path` with their line numbers."""
    try:
        with open_decompressed(path) as binary, TextIOWrapper(binary, "utf-8-sig") as file:
            lines = [(number, text) for number, line in enumerate(file, 1) if (text := line.strip(" \t\n"))]
    except UnicodeError as error:
        raise AiheError(f"{path} is not UTF-8 text. Save the lexicon as UTF-8.") from error
    if not lines:
        raise AiheError(f"{path} is empty. Pass a lexicon with a word and its class on each line.")
    return lines
