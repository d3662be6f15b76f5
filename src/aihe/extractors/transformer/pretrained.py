"""Locate or download the files of a pretrained encoder. Importable without torch."""

from pathlib import Path

from huggingface_hub import snapshot_download, try_to_load_from_cache

from aihe.errors import AiheError
from aihe.progress import log_info
from aihe.storage.locations import parse_location
from aihe.storage.transfers import ScratchSpace

ENCODER_FILES = ("config.json", "tokenizer.json", "model.safetensors")


def fetch_encoder(name: str, scratch: ScratchSpace) -> Path:
    """Return a local directory that contains the `ENCODER_FILES` of the encoder `name`.

    `name` is a local directory, a bucket URI, whose files are copied to `scratch`, or a Hugging Face Hub model ID.
    """
    location = parse_location(name)
    directory = location.path or scratch.create_directory()
    if location.scheme:
        location.download_files(location.list_files().keys() & ENCODER_FILES, directory)
    elif not directory.is_dir():
        directory = _fetch_from_hub(name)
    for file_name in ENCODER_FILES:
        if not (directory / file_name).is_file():
            raise AiheError(f"The encoder {name!r} has no {file_name}. An encoder needs {', '.join(ENCODER_FILES)}.")
    return directory


def _fetch_from_hub(name: str) -> Path:
    """Return the model's directory in the Hub's cache. The network is used only if a file is missing."""
    try:
        cached_paths = [try_to_load_from_cache(name, file_name) for file_name in ENCODER_FILES]
        if all(isinstance(path, str) for path in cached_paths):
            return Path(str(cached_paths[0])).parent
        log_info(f"Downloading the encoder {name}; later runs reuse it.")
        return Path(str(snapshot_download(name, allow_patterns=list(ENCODER_FILES))))
    except Exception as error:  # The Hub client also lets through its HTTP library's exceptions and OSError.
        raise AiheError(
            f"The encoder {name!r} is not a directory and could not be downloaded ({str(error).splitlines()[0]}). "
            f"Check the name and the network, or pass a directory that contains {', '.join(ENCODER_FILES)}."
        ) from error
