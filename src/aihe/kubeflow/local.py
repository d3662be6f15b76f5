"""Running a compiled pipeline on one of KFP's local runners."""

import io
import json
import os
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, redirect_stderr, redirect_stdout
from pathlib import Path
from typing import Any, TextIO

from kfp import components, local

from aihe.errors import AiheError
from aihe.kubeflow.adapter import use_current_interpreter
from aihe.progress import EVENT_PREFIX, Event, emit_event


def run_pipeline(
    graph: dict[str, Any],
    arguments: dict[str, Any],
    open_runner: AbstractContextManager[Any],
    pipeline_root: Path,
    log_path: Path,
) -> dict[str, Any]:
    """Run `graph` and return its output artifacts, which are under `pipeline_root`.

    The stages' events go to the progress listener, and all output is appended to `log_path`.
    """
    for dag in (component["dag"] for component in (graph["root"], *graph["components"].values()) if "dag" in component):
        for task in dag["tasks"].values():
            task.pop("retryPolicy", None)  # No node is lost locally, and invalid input would fail again.
            if "parameterIterator" in task:
                task["iteratorPolicy"] = {"parallelismLimit": 1}  # Each iteration uses all cores.
    pipeline = components.load_component_from_text(json.dumps(graph))
    with open_runner as runner, log_path.open("a", encoding="utf-8", errors="backslashreplace", buffering=1) as log:
        relay = _EventRelay(log)
        with redirect_stdout(relay), redirect_stderr(relay):
            local.init(runner, pipeline_root=str(pipeline_root), workspace_root=str(pipeline_root / "workspace"))
            try:
                return dict(pipeline(**arguments).outputs)
            except RuntimeError as error:
                unknown_cause = "its process ended with no message, as when memory runs out."
                stage, cause = relay.first_failure or (relay.stage, unknown_cause)
                raise AiheError(f"Stage {stage} failed: {cause} (Log: {log_path})") from error


@contextmanager
def open_subprocess_runner(temporary_directory: Path) -> Iterator[local.SubprocessRunner]:
    """Yield a runner whose tasks keep their temporary files in the new `temporary_directory`.

    The caller puts it where the next run deletes it, so that a killed run leaves nothing behind for long.
    """
    temporary_directory.mkdir()
    original_value = os.environ.get("TMPDIR")
    os.environ["TMPDIR"] = str(temporary_directory)
    try:
        with use_current_interpreter():
            yield local.SubprocessRunner(use_venv=False)
    finally:
        if original_value is None:
            del os.environ["TMPDIR"]
        else:
            os.environ["TMPDIR"] = original_value


class _EventRelay(io.StringIO):
    """Replaces the terminal, to which KFP prints its own log and that of every task."""

    def __init__(self, log: TextIO) -> None:
        super().__init__()
        self._log = log
        self._partial_line = ""
        self.stage = "start-up"
        self.first_failure: tuple[str, str] | None = None  # The other iterations of a loop continue after a failure.

    def write(self, text: str) -> int:
        *lines, self._partial_line = (self._partial_line + text).split("\n")
        for line in filter(str.strip, lines):
            if line.lstrip().startswith(EVENT_PREFIX):
                self._handle_event(Event(**json.loads(line.lstrip().removeprefix(EVENT_PREFIX))))
            self._log.write(line + "\n")
        return len(text)

    def _handle_event(self, event: Event) -> None:
        if event.kind == "error":
            self.first_failure = self.first_failure or (self.stage, event.text)
            return
        if event.kind == "start":
            self.stage = event.text
        elif event.kind in ("finish", "reuse"):
            self.stage = f"after {event.text}"
        emit_event(event)
