"""ONNX inference on the CPU: each session is single-threaded, and the cores process different sentences."""

import os
from collections import deque
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import onnxruntime


def open_session(path: Path) -> onnxruntime.InferenceSession:
    """Open the ONNX file at `path` in a single-threaded CPU session."""
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    options.enable_mem_pattern = options.enable_cpu_mem_arena = False
    return onnxruntime.InferenceSession(path, options, providers=["CPUExecutionProvider"])


def map_in_threads[T, R](function: Callable[[T], R], items: Sequence[T]) -> list[R]:
    """Return the results of `function` for `items` in order, calling it once per distinct item, on all cores."""
    # Workers share a queue, because a future for each item would cost a seventh of a small model's inference time.
    queue = deque(dict.fromkeys(items))
    results = {}

    def process_queue() -> None:
        try:
            while (item := _pop_item(queue)) is not None:
                results[item] = function(item)
        finally:
            queue.clear()  # An exception or Ctrl-C stops the other threads too.

    core_count = os.process_cpu_count() or 1
    with ThreadPoolExecutor(core_count) as pool:
        futures = [pool.submit(process_queue) for _ in range(min(core_count, len(queue)) - 1)]
        process_queue()  # The calling thread is a worker too.
    for future in futures:
        future.result()
    return [results[item] for item in items]


def _pop_item[T](queue: deque[T]) -> T | None:
    try:
        return queue.popleft()
    except IndexError:
        return None
