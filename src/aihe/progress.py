"""Progress events and messages. The library is silent until a front end sets a listener."""

import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

# A KFP task has its own process or container. It prints each event as a log line with this prefix, and then JSON.
EVENT_PREFIX = "aihe-event "


@dataclass(frozen=True)
class Event:
    """`text` is a stage's name, a message, or the label of work of which `done` out of `total` items are finished."""

    kind: Literal["start", "finish", "reuse", "note", "progress", "error"]
    text: str
    done: int = 0
    total: int = 0


type Listener = Callable[[Event], None]
_listener: Listener | None = None


def set_listener(listener: Listener | None) -> Listener | None:
    """Send all events to `listener`, and return the previous one."""
    global _listener
    previous_listener, _listener = _listener, listener
    return previous_listener


def emit_event(event: Event) -> None:
    """Send `event` to the listener, if there is one."""
    if _listener:
        _listener(event)


def log_info(text: str) -> None:
    """Show `text` to the user. A stage's messages are cached with its output, and shown again on a hit."""
    emit_event(Event("note", text))


def track_progress[T](items: Sequence[T], label: str) -> Iterator[T]:
    """Yield `items`, and emit a progress event with `label` about once a second."""
    last_event_time = time.monotonic()
    emit_event(Event("progress", label, 0, len(items)))
    for done, item in enumerate(items, 1):
        yield item
        if done == len(items) or time.monotonic() - last_event_time > 1:
            last_event_time = time.monotonic()
            emit_event(Event("progress", label, done, len(items)))
