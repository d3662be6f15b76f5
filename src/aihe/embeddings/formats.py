"""Read pretrained word vectors: GloVe text, fastText's .vec and .bin, and spaCy pipelines.

Files are streamed, and only the required words are retained. fastText's loader would hold a whole published model,
7 GB, in memory, and spaCy's would load the pipeline and its dependencies.
"""

import codecs
import gzip
import itertools
import re
import struct
import zipfile
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import lru_cache
from importlib.util import find_spec
from pathlib import Path
from typing import IO, Any

import numpy as np

from aihe.embeddings.vectors import WordVectors, list_common_ngrams, list_ngrams
from aihe.errors import AiheError, require_modules
from aihe.storage.artifacts import read_json

_MAX_NATIVE_SUBWORDS = 60_000  # For a source with subword vectors.
_MAX_DERIVED_SUBWORDS, _DERIVED_NGRAM_LENGTHS = 20_000, (4, 5)  # For a source without them.
_MAX_LINE_BYTES, _BLOCK_BYTES = 1 << 20, 1 << 24
_FASTTEXT_MAGIC = struct.pack("<i", 793712314)
_FASTTEXT_END_OF_SENTENCE = "</s>"
_TRAILING_NUMBER_PATTERN = re.compile(rb"\s-?\d[\d.e-]*$")
_FORMAT_HINT = "Pass GloVe text, fastText's .vec or .bin, or a spaCy package; if it is one of these, download it again."


class VocabularyFilter:
    """Selects the `top` most frequent words of a source, and `words` as written and in lower case."""

    def __init__(self, words: Iterable[str], top: int) -> None:
        self.words = dict.fromkeys(form for word in words for form in (word, word.lower()))
        self.top = top

    def accepts(self, rank: int, word: str) -> bool:
        """Return whether to retain `word`, whose 0-based frequency rank in the source is `rank`."""
        return rank < self.top or word in self.words


def read_vectors(source: str | Path, words: Iterable[str] = (), top: int = 50_000) -> WordVectors:
    """Read the vectors of `words` and of the `top` most frequent words from `source`, a file or a spaCy package.

    `words` should be in descending order of frequency. A source with subword vectors embeds all of them; any other
    source omits the words that it lacks, and gets its subwords from `add_subword_vectors`.
    """
    vocabulary = VocabularyFilter(words, top)
    path = Path(source)
    if path.is_file():
        with open_decompressed(path) as file:
            read_file = read_fasttext_binary if file.read(len(_FASTTEXT_MAGIC)) == _FASTTEXT_MAGIC else _read_text_file
            file.seek(0)
            vectors = read_file(file, path, vocabulary)
    else:
        vectors = _read_spacy_vectors(str(source), vocabulary)
    if not (np.abs(vectors.matrix) <= np.finfo(np.float16).max).all():
        raise AiheError(f"{source} has values that are undefined or exceed fp16. Download or train the vectors again.")
    return vectors if vectors.subwords else add_subword_vectors(vectors)


def list_source_files(source: Path) -> list[Path]:
    """Return the files that `read_vectors` reads for `source`."""
    return [source] if source.is_file() else sorted(_find_spacy_vocab(str(source)).iterdir())


def add_subword_vectors(vectors: WordVectors) -> WordVectors:
    """Return `vectors` with subwords: each common n-gram gets the mean vector of the words that contain it."""
    ngrams = list_common_ngrams(vectors.words, _DERIVED_NGRAM_LENGTHS, _MAX_DERIVED_SUBWORDS)
    word_indices: dict[str, list[int]] = {ngram: [] for ngram in ngrams}
    for index, word in enumerate(vectors.words):
        for ngram in word_indices.keys() & list_ngrams(word.lower(), _DERIVED_NGRAM_LENGTHS):
            word_indices[ngram].append(index)
    means = np.array([vectors.matrix[indices].mean(0) for indices in word_indices.values()], np.float32)
    return WordVectors(vectors.words, vectors.matrix, WordVectors(ngrams, means.reshape(-1, vectors.dimension)))


@contextmanager
def open_decompressed(path: Path) -> Iterator[IO[bytes]]:
    """Open `path`, or the single file inside a .gz or .zip, for binary reading. Read errors become `AiheError`."""
    try:
        if path.suffix.lower() == ".zip":
            with zipfile.ZipFile(path) as archive:
                names = [name for name in archive.namelist() if not name.endswith("/") and "__MACOSX" not in name]
                if len(names) != 1:
                    raise AiheError(f"{path} holds {len(names)} files. Unpack it and pass one: {', '.join(names[:5])}.")
                with archive.open(names[0]) as member:
                    yield member
        else:
            with (gzip.open if path.suffix.lower() == ".gz" else open)(path, "rb") as file:
                yield file  # type: ignore[misc]
    except (EOFError, zlib.error, zipfile.BadZipFile, gzip.BadGzipFile) as error:
        raise AiheError(f"{path} is damaged or truncated ({error}). Download it again.") from error
    except OSError as error:
        raise AiheError(f"{path}: {error.strerror}. Check the path and its permissions.") from error


# GloVe text and fastText's .vec


def _read_text_file(file: IO[bytes], path: Path, vocabulary: VocabularyFilter) -> WordVectors:
    """Read a word and its vector from each line. A .vec file starts with the header "WORD_COUNT DIMENSION"."""
    if file.read(3) != codecs.BOM_UTF8:
        file.seek(0)
    all_lines = enumerate(iter(lambda: file.readline(_MAX_LINE_BYTES), b""), 1)
    lines: Iterator[tuple[int, bytes]] = ((number, line) for number, line in all_lines if not line.isspace())
    line_number, line = next(lines, (1, b""))
    fields = line.split()
    if len(fields) == 2 and all(field.isdigit() for field in fields):
        declared_count, dimension = map(int, fields)
    else:
        declared_count, dimension = None, len(fields) - 1
        lines = itertools.chain([(line_number, line)], lines)
    if dimension < 2:
        raise AiheError(f"{path}, line {line_number}: expected a word and its space-separated numbers. {_FORMAT_HINT}")

    vectors: dict[str, np.ndarray] = {}
    word_count = 0
    for word_count, (line_number, line) in enumerate(lines, 1):
        if vocabulary.accepts(word_count - 1, line.split(None, 1)[0].decode(errors="replace")):
            word, vector = _parse_line(line, line_number, dimension, path)
            vectors.setdefault(word, vector)
    if declared_count not in (None, word_count):
        raise AiheError(
            f"{path} has {word_count:,} words, but its header declares {declared_count:,}. Download it again."
        )
    _parse_line(line, line_number, dimension, path)  # A truncated download ends in an incomplete line.
    return WordVectors(list(vectors), np.array(list(vectors.values())).reshape(-1, dimension))


def _parse_line(line: bytes, line_number: int, dimension: int, path: Path) -> tuple[str, np.ndarray]:
    """Return the word and its vector, (dimension,). Splits from the right, since some GloVe words contain spaces."""
    word, *numbers = line.strip().rsplit(None, dimension) or [b""]
    try:
        if len(numbers) == dimension and not _TRAILING_NUMBER_PATTERN.search(word):
            return word.decode(errors="replace"), np.array(numbers, np.float32)
    except ValueError:
        pass
    raise AiheError(f"{path}, line {line_number}: expected a word and {dimension} numbers. {_FORMAT_HINT}")


# fastText's .bin


def read_fasttext_binary(file: IO[bytes], path: Path, vocabulary: VocabularyFilter) -> WordVectors:
    """Read the words that `vocabulary` accepts from the fastText model `file`. `path` names it in errors.

    The model's input matrix has a row for each word, then one for each hash bucket of n-grams. A word's vector is
    the mean of its row and its n-grams' rows.
    """
    _, _, dimension, *_, bucket_count, min_length, max_length, _, _ = _read_struct(file, "<14id")
    entry_count, word_count, _, _, pruned_count = _read_struct(file, "<3i2q")
    entries = enumerate(_read_entries(file, entry_count))
    ranks = {word: rank for rank, word in entries if rank < word_count and vocabulary.accepts(rank, word)}
    ranks.pop(_FASTTEXT_END_OF_SENTENCE, None)
    is_quantized, *shape = _read_struct(file, "<?2q")
    if is_quantized or pruned_count >= 0:
        raise AiheError(f"{path} is a quantized fastText model. Pass the original .bin or .vec.")
    if shape != [word_count + bucket_count, dimension] or not 0 < dimension * 4 < _BLOCK_BYTES or max_length > 100:
        raise AiheError(f"{path} is damaged: its header does not match its matrix. Download it again.")

    def find_ngram_row(ngram: str) -> int:
        return word_count + _hash_ngram(ngram) % bucket_count

    lengths = range(max(min_length, 1), max_length + 1 if bucket_count else 0)
    words = ranks | vocabulary.words if lengths else ranks
    word_rows = {word: [find_ngram_row(ngram) for ngram in list_ngrams(word, lengths)] for word in words}
    for word, rank in ranks.items():
        word_rows[word].append(rank)
    word_rows = {word: rows for word, rows in word_rows.items() if rows}
    ngrams = list_common_ngrams(word_rows, lengths, _MAX_NATIVE_SUBWORDS)
    ngram_rows = [find_ngram_row(ngram) for ngram in ngrams]
    required_rows = np.array(sorted({row for rows in word_rows.values() for row in rows}.union(ngram_rows)), int)
    table = _read_matrix_rows(file, required_rows, *shape)
    matrix = np.array([table[required_rows.searchsorted(rows)].mean(0) for rows in word_rows.values()], np.float32)
    subwords = WordVectors(ngrams, table[required_rows.searchsorted(ngram_rows)]) if ngrams else None
    return WordVectors(list(word_rows), matrix.reshape(-1, dimension), subwords)


def _read_exactly(file: IO[bytes], byte_count: int) -> bytes:
    if len(content := file.read(byte_count)) < byte_count:
        raise EOFError("unexpected end of the model")
    return content


def _read_struct(file: IO[bytes], layout: str) -> tuple:
    return struct.unpack(layout, _read_exactly(file, struct.calcsize(layout)))


def _read_entries(file: IO[bytes], entry_count: int) -> Iterator[str]:
    """Yield the null-terminated strings of the model's dictionary."""
    for _ in range(entry_count):
        yield b"".join(iter(lambda: _read_exactly(file, 1), b"\0")).decode(errors="replace")
        _read_exactly(file, 9)  # Skip the entry's frequency and type.


def _read_matrix_rows(file: IO[bytes], rows: np.ndarray, row_count: int, dimension: int) -> np.ndarray:
    """Stream a (row_count, dimension) matrix and return its sorted `rows`, (rows, dimension)."""
    table = np.empty((len(rows), dimension), np.float32)
    block_rows = _BLOCK_BYTES // (4 * dimension)
    for start in range(0, row_count, block_rows):
        content = _read_exactly(file, min(block_rows, row_count - start) * dimension * 4)
        in_block = slice(*rows.searchsorted([start, start + block_rows]))
        table[in_block] = np.frombuffer(content, "<f4").reshape(-1, dimension)[rows[in_block] - start]
    return table


@lru_cache(maxsize=100_000)
def _hash_ngram(ngram: str) -> int:
    """Return the FNV-1a hash of `ngram` over signed bytes, as fastText computes it."""
    value = 2166136261
    for byte in memoryview(ngram.encode()).cast("b"):
        value = (value ^ byte) * 16777619 & 0xFFFFFFFF
    return value


# spaCy pipelines


def _read_spacy_vectors(source: str, vocabulary: VocabularyFilter) -> WordVectors:
    directory = _find_spacy_vocab(source)
    require_modules("spacy")
    try:
        table = np.load(directory / "vectors", mmap_mode="r")  # (rows, dimension)
        config, strings = read_json(directory / "vectors.cfg"), read_json(directory / "strings.json")
        if not table.size:
            raise AiheError(f"{source} has no word vectors. Pass a pipeline whose name ends in _md or _lg.")
        if config["mode"] == "floret":
            return _read_floret_table(table, config, strings, vocabulary)
        return _read_keyed_table(table, directory / "key2row", strings, vocabulary)
    except (OSError, EOFError, ValueError, LookupError) as error:
        raise AiheError(f"{directory} is damaged ({error}). Install or copy the spaCy pipeline again.") from error


def _find_spacy_vocab(source: str) -> Path:
    """Return the `vocab` directory of `source`: the directory of a pipeline or a package, or a package's name."""
    directories = [Path(source)]
    if not directories[0].is_dir():
        package = source.replace("-", "_")
        spec = find_spec(package) if package.isidentifier() else None
        if not spec:
            raise AiheError(f"{source} is neither a file, a directory nor an installed spaCy package. Check the name.")
        directories = [Path(location) for location in spec.submodule_search_locations or ()]
    for directory in directories:
        if table_paths := [*directory.glob("vocab/vectors"), *directory.glob("*/vocab/vectors")]:
            return table_paths[0].parent
    raise AiheError(f"{source} has no vocab/vectors. Pass a spaCy pipeline with word vectors, or a file of vectors.")


def _read_keyed_table(
    table: np.ndarray, keys_path: Path, strings: list[str], vocabulary: VocabularyFilter
) -> WordVectors:
    """Read spaCy's default format, in which `keys_path` maps the hashes of `strings` to rows of `table`."""
    from spacy.strings import get_string_id
    from srsly import read_msgpack

    words_by_key = {get_string_id(string): string for string in [*strings, *vocabulary.words]}
    entries = ((words_by_key[key], row) for key, row in dict(read_msgpack(keys_path)).items() if key in words_by_key)
    rows = {word: row for rank, (word, row) in enumerate(entries) if vocabulary.accepts(rank, word)}
    return WordVectors(list(rows), np.array(table[list(rows.values())], np.float32))


def _read_floret_table(
    table: np.ndarray, config: dict[str, Any], strings: list[str], vocabulary: VocabularyFilter
) -> WordVectors:
    """Read the floret format, in which `table` has rows only for hashed n-grams."""
    from spacy.strings import StringStore
    from spacy.vectors import Vectors

    def embed_keys(keys: list[str], **overrides: Any) -> np.ndarray:
        vectors = Vectors(strings=StringStore(), data=np.asarray(table), **config | overrides)
        batches = [vectors.get_batch(keys[start : start + 1000]) for start in range(0, len(keys), 1000)]
        return np.concatenate([table[:0], *batches], dtype=np.float32)  # (keys, dimension)

    words, max_length = list(vocabulary.words), config["maxn"]
    ngrams = list_common_ngrams([*words, *strings], range(config["minn"], max_length + 1), _MAX_NATIVE_SUBWORDS)
    # Without boundary markers, and too short to be split further, each key is hashed as a single n-gram.
    subwords = WordVectors(ngrams, embed_keys(ngrams, bow="", eow="", minn=max_length + 1, maxn=max_length + 1))
    return WordVectors(words, embed_keys(words), subwords)
