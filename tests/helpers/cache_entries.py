"""Stage cache entries for tests."""

from aihe.storage.artifacts import write_manifest
from aihe.storage.cache_keys import CacheKey


def store_entry(cache, scratch_directory, libraries=(), **inputs):
    """Store 100 kB in `cache` as the `align` output for `inputs` and `libraries`, and return its key."""
    key = CacheKey.create("align", "aihe.stages.embeddings", inputs, libraries)
    (directory := scratch_directory / key.entry_name).mkdir(exist_ok=True)
    (directory / "table").write_bytes(b"x" * 100_000)
    write_manifest(directory, "align", cache_key=key.digest, cache_key_parts=key.parts)
    cache.store(key, directory)
    return key
