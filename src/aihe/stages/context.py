"""What every stage does around its work: fetch inputs, report events, use the cache and deliver the output."""

import json
import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import asdict, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from aihe.errors import AiheError
from aihe.progress import EVENT_PREFIX, Event, emit_event, log_info, set_listener
from aihe.stages.artifacts import read_language
from aihe.stages.options import InputArtifact
from aihe.storage.artifacts import MANIFEST_FILE, read_json, write_manifest
from aihe.storage.cache import StageCache
from aihe.storage.cache_keys import CacheKey
from aihe.storage.locations import Location, parse_location
from aihe.storage.transfers import ScratchSpace, open_scratch_space, require_replaceable, upload_artifact
from aihe.text.loading import skip_nltk_classifiers

if TYPE_CHECKING:
    from aihe.stages.specification import Stage


class StageContext:
    """The state of one run of a stage.

    Attributes:
        output_directory: Where the stage writes its artifact.
        scratch: Temporary directories, and local copies of files in buckets.
        parameters: The settings that the result records: this stage's and those of the stages before it. They are
            provenance only. A stage that needs an option declares it.
    """

    def __init__(self, stage: Stage[..., Any], scratch: ScratchSpace, cache_uri: str, messages: list[str]) -> None:
        self.output_directory = scratch.create_directory()
        self.scratch = scratch
        self.parameters: dict[str, Any] = {}
        self.kind = stage.artifact_kind or stage.name
        self.is_restored = False
        self._stage = stage
        self._messages = messages
        self._cache = StageCache(parse_location(cache_uri)) if cache_uri else None
        self._input_directories: list[Path] = []
        self._key_inputs: dict[str, Any] = {}
        self._key: CacheKey | None = None
        self._checkpoint: Location | None = None

    def read_artifact(self, **artifact: str) -> Path:
        """Return the verified local directory of one input artifact, as in `read_artifact(corpus=corpus)`."""
        ((name, uri),) = artifact.items()
        declaration = self._stage.parameters[name].declaration
        if not isinstance(declaration, InputArtifact):
            raise TypeError(f"{self._stage.name} does not declare {name} as an InputArtifact.")
        directory = self.scratch.fetch_artifact(uri, declaration.kind or declaration.producer)
        self._input_directories.append(directory)
        self.parameters = read_json(directory / MANIFEST_FILE)["parameters"] | self.parameters
        return directory

    def read_artifacts_by_language(self, **artifacts: Sequence[str]) -> dict[str, Path]:
        """Return the directories of one list of per-language artifacts, sorted by language."""
        ((name, uris),) = artifacts.items()
        directories = [self.read_artifact(**{name: uri}) for uri in uris]
        by_language = {read_language(directory): directory for directory in directories}
        if len(by_language) < len(uris):
            raise AiheError(f"--{name} has two directories of one language. Pass one for each language.")
        return dict(sorted(by_language.items()))

    def restore_from_cache(self, libraries: Sequence[str] = (), **inputs: Any) -> bool:
        """Fill the output from the cache if this stage has finished before on the same `inputs`.

        `inputs` must hold every file and option that affects the output, and `libraries` the distributions whose
        versions do. The console shows the keywords of the inputs that caused a miss.
        """
        self._key_inputs, self._key = inputs, self._create_key(inputs, libraries)
        manifest = self._cache.restore(self._key, self.kind, self.output_directory) if self._cache else None
        if not manifest and self._stage.long_running:
            log_info(f"Not reused: {self._cache.explain_miss(self._key) if self._cache else 'no --cache was given'}.")
        self._messages.clear()
        for text in manifest["notes"] if manifest else ():
            log_info(text)
        self.is_restored = bool(manifest)
        return self.is_restored

    def get_checkpoint_location(self, *ignored_inputs: str) -> Location | None:
        """Return a cache file for unfinished work on the inputs of `restore_from_cache`, less `ignored_inputs`.

        It is deleted when the stage finishes. With no cache there is none.
        """
        if self._cache and self._key:
            inputs = {name: value for name, value in self._key.inputs.items() if name not in ignored_inputs}
            self._checkpoint = self._cache.get_checkpoint_location(replace(self._key, inputs=inputs))
        return self._checkpoint

    def finish(self) -> None:
        """Write the output's manifest, and store the output in the cache."""
        key = self._key or self._create_key({"artifacts": self._input_directories, "parameters": self.parameters})
        metadata = {"cache_key": key.digest, "parameters": self.parameters, "notes": self._messages}
        if self._key:
            metadata["cache_key_parts"] = key.parts
        write_manifest(self.output_directory, self.kind, **metadata)
        # A file that changed while it was read must not be stored under its old hash.
        if self._cache and not self.is_restored and key.inputs == self._create_key(self._key_inputs).inputs:
            self._cache.store(key, self.output_directory)
        if self._checkpoint:
            self._checkpoint.delete()

    def _create_key(self, inputs: dict[str, Any], libraries: Sequence[str] = ()) -> CacheKey:
        return CacheKey.create(self._stage.name, self._stage.function.__module__, inputs, libraries)


@contextmanager
def run_stage(stage: Stage[..., Any], output_uri: str, cache_uri: str) -> Iterator[StageContext]:
    """Yield the context of `stage`. If the block succeeds, its output directory is copied to `output_uri`."""
    skip_nltk_classifiers()
    with _report_events() as messages, open_scratch_space() as scratch:
        emit_event(Event("start", stage.name))
        context = StageContext(stage, scratch, cache_uri, messages)
        if output_uri:
            require_replaceable(parse_location(output_uri), context.kind)
        yield context
        if output_uri:
            context.finish()
            upload_artifact(context.output_directory, parse_location(output_uri))
        emit_event(Event("reuse" if context.is_restored else "finish", stage.name))


def prepare_torch(gpu_count: int) -> None:
    """Configure torch, which must not be imported yet, and fail if `gpu_count` is positive and there is no GPU."""
    # By default torch's threads spin while they wait, which slows training severely when another process needs a core.
    os.environ.setdefault("GOMP_SPINCOUNT", "3000")
    if gpu_count:
        from aihe.hardware import select_device

        if select_device()[0].type != "cuda":
            raise AiheError(f"gpus is {gpu_count}, but torch finds none. Use the CUDA image on a GPU node, or 0 GPUs.")


@contextmanager
def _report_events() -> Iterator[list[str]]:
    """Collect the stage's messages. With no listener, as in a KFP task, events and errors are printed to the log."""
    messages: list[str] = []

    def relay_event(event: Event) -> None:
        if event.kind == "note":
            messages.append(event.text)
        if outer_listener:
            outer_listener(event)
        else:
            print(f"\n{EVENT_PREFIX}{json.dumps(asdict(event))}", flush=True)

    outer_listener = set_listener(relay_event)
    try:
        yield messages
    except Exception as error:
        if outer_listener:
            raise
        if isinstance(error, AiheError):
            emit_event(Event("error", str(error)))
            raise SystemExit(1) from None
        emit_event(Event("error", f"{type(error).__name__}: {error}. The log has the traceback."))
        raise
    finally:
        set_listener(outer_listener)
