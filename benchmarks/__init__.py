"""Commands that measure aihe and write their tables into the docs."""

import aihe  # noqa: F401  Disables telemetry before a peer imports onnxruntime.
