"""Other tools, on the same data and cores. They need `pip install -e '.[dev,peers]'`."""

from collections.abc import Callable

from aihe.records import Span

type SpanPredictor = Callable[[list[str]], list[list[Span]]]  # From sentences to the term spans of each.
