"""Paths, command timing and table output that the benchmarks share."""

import os
import re
import subprocess
import sys
import time
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from aihe.data.fetch import get_data_directory

REPOSITORY_ROOT = Path(__file__).parent.parent
BENCHMARK_DATA_DIRECTORY = REPOSITORY_ROOT / "benchmarks" / "data"
FINNISH_TEST_FILE = BENCHMARK_DATA_DIRECTORY / "fi-test.jsonl"
RUNS_DIRECTORY = REPOSITORY_ROOT / "out" / "benchmarks"
SEMEVAL_LANGUAGES = ("en", "es", "fr", "nl", "ru", "tr")

type Row = Sequence[object]


class ResourceUsage(NamedTuple):
    """The wall-clock time and peak resident memory of a process."""

    seconds: float
    peak_megabytes: float


def get_semeval_file(split: str, language: str = "en", year: int = 2016) -> Path:
    """Return the path of SemEval's "train" or "test" `split` for `language` and `year`."""
    return get_data_directory() / "semeval" / f"{year}-{language}-{split}.xml"


def list_semeval_files(split: str) -> list[Path]:
    """Return the paths of SemEval-2016's `split` in all of `SEMEVAL_LANGUAGES`."""
    return [get_semeval_file(split, language) for language in SEMEVAL_LANGUAGES]


def run_aihe(*arguments: object, **environment: str) -> ResourceUsage:
    """Run `aihe` with `arguments` and the extra `environment` variables in a subprocess. Exit if it fails."""
    start_time = time.perf_counter()
    command = [sys.executable, "-m", "aihe", *map(str, arguments)]
    process = subprocess.Popen(command, env=os.environ | environment, stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"{' '.join(command)} failed with exit status {os.waitstatus_to_exitcode(status)}.")
    return ResourceUsage(time.perf_counter() - start_time, usage.ru_maxrss * 1024 / 1e6)


def publish_table(name: str, rows: Sequence[Row]) -> None:
    """Print `rows`, header first, as a Markdown table, and write it after the `<!-- name -->` marker in the docs."""
    header, *body = ("| " + " | ".join(map(str, row)) + " |" for row in rows)
    table = "\n".join([header, "|---" * len(rows[0]) + "|", *body])
    print(table)
    table_pattern = re.compile(f"(?<=<!-- {name} -->\n).*?(?=<!-- end -->)", re.DOTALL)
    for page in (REPOSITORY_ROOT / "docs").glob("*.md"):
        text = page.read_text(encoding="utf-8")
        if table_pattern.search(text):
            page.write_text(table_pattern.sub(lambda _: f"{table}\n", text, count=1), encoding="utf-8")


def select_benchmark[T](benchmarks: Mapping[str, T], usage: str | None) -> T:
    """Return the entry of `benchmarks` that the only command-line argument names, or exit with `usage`."""
    name = " ".join(sys.argv[1:])
    if name not in benchmarks:
        sys.exit(usage)
    return benchmarks[name]


def run_benchmarks(benchmarks: Mapping[str, Callable[[], None]], usage: str | None) -> None:
    """Run the `benchmarks` that the command line names, by default all. Exit with `usage` on an unknown name."""
    requested_names = set(sys.argv[1:] or benchmarks)
    if not requested_names.issubset(benchmarks):
        sys.exit(usage)
    for name, benchmark in benchmarks.items():
        if name in requested_names:
            benchmark()
