"""Console output: progress on standard error, and text tables."""

import re
import sys
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from rich.console import Console
from rich.progress import BarColumn, Progress, TaskProgressColumn, TextColumn

from aihe.progress import Event, set_listener

_LOG_INTERVAL_SECONDS = 20  # Between progress lines when standard error is not a terminal.
_CONTROL_CHARACTER_PATTERN = re.compile(r"[\x00-\x1f\x7f-\x9f]")


@contextmanager
def show_progress() -> Iterator[None]:
    """Print the events of the block to standard error."""
    display = _ProgressDisplay()
    set_listener(display.show_event)
    try:
        yield
    finally:
        set_listener(None)
        display.close_bar()


def format_table(header: Sequence[str], rows: Sequence[Sequence[str]]) -> str:
    """Return `header` and `rows` in left-aligned columns."""
    widths = [max(map(len, column)) for column in zip(header, *rows, strict=True)]
    return "\n".join("  ".join(map(str.ljust, row, widths, strict=True)).rstrip() for row in (header, *rows))


def remove_control_characters(text: str) -> str:
    """Replace control characters other than line feeds. Topic names come from reviews, and may hold escape codes."""
    return "\n".join(_CONTROL_CHARACTER_PATTERN.sub(" ", line) for line in text.split("\n"))


class _ProgressDisplay:
    def __init__(self) -> None:
        self._console = Console(file=sys.stderr, markup=False, emoji=False, highlight=False, soft_wrap=True)
        self._bar: Progress | None = None
        self._stage_start_time = self._work_start_time = self._last_log_time = time.monotonic()

    def show_event(self, event: Event) -> None:
        now, text = time.monotonic(), _CONTROL_CHARACTER_PATTERN.sub(" ", event.text)
        if event.kind == "progress":
            self._show_progress(event, now)
        elif event.kind == "start":
            self._stage_start_time = now
            self._console.print(text, style="bold")
        elif event.kind == "note":
            self._console.print(f"  {text}")
        else:
            outcome = "reused" if event.kind == "reuse" else f"done in {_format_duration(now - self._stage_start_time)}"
            self._console.print(f"  {outcome}", style="green")

    def close_bar(self) -> None:
        if self._bar:
            self._bar.stop()
            self._bar = None

    def _show_progress(self, event: Event, now: float) -> None:
        if event.done in (0, event.total):
            self._work_start_time = self._last_log_time = now
            self.close_bar()
            return
        remaining = f"{_format_duration((now - self._work_start_time) * (event.total / event.done - 1))} left"
        if self._console.is_terminal:
            self._bar = self._bar or self._start_bar(event, remaining)
            self._bar.update(self._bar.task_ids[0], completed=event.done, description=remaining, refresh=True)
        elif now - self._last_log_time > _LOG_INTERVAL_SECONDS:
            self._last_log_time = now
            self._console.print(f"  {event.text}: {event.done / event.total:.0%}, {remaining}")

    def _start_bar(self, event: Event, remaining: str) -> Progress:
        bar = Progress(
            TextColumn(f"  {event.text}"),
            BarColumn(),
            TaskProgressColumn(),
            TextColumn("{task.description}"),
            console=self._console,
            transient=True,
            redirect_stdout=False,
            redirect_stderr=False,
            auto_refresh=False,
        )
        bar.add_task(remaining, total=event.total)
        bar.start()
        return bar


def _format_duration(seconds: float) -> str:
    minutes, remainder = divmod(round(seconds), 60)
    return f"{minutes}:{remainder:02}"
