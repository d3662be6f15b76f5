"""Errors that the user can fix, and the hints that say how."""

import errno
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.util import find_spec
from pathlib import Path

# For each module that only some commands and methods need.
_INSTALL_COMMANDS = {
    "scrapy": "pip install '.[crawl]'",
    "warcio": "pip install '.[crawl]'",
    "fasttext": "pip install '.[paper]'",
    "spacy": "pip install '.[paper,syntax]'",
    "tensorflow": "pip install '.[abae]'",
    "numba": "pip install '.[perceptron]'",
    "en_core_web_sm": "python -m spacy download en_core_web_sm",
    "spacy_fi_experimental_web_md": "apt-get install libvoikko1 voikko-fi && pip install '.[paper,syntax]'",
}


class AiheError(Exception):
    """The message names the file, the position in it and the remedy."""


def require_modules(*modules: str) -> None:
    """Raise `AiheError` with the installation command if any of the optional `modules` is missing."""
    if missing := [module for module in modules if not find_spec(module)]:
        raise AiheError(f"This needs {' and '.join(missing)}. {format_install_hint(*missing)}")


def format_install_hint(*modules: str) -> str:
    """Return the commands that install the optional `modules`."""
    return "In aihe's checkout, run: " + " && ".join(dict.fromkeys(_INSTALL_COMMANDS[module] for module in modules))


@contextmanager
def translate_write_errors(path: Path) -> Iterator[None]:
    """Turn a failed write in the block into an `AiheError` that names `path`, which libraries often omit."""
    try:
        yield
    except Exception as error:
        # Polars and safetensors report the system's error in their own exception types, as text.
        if "No space left on device" in str(error) or getattr(error, "errno", None) in (errno.EDQUOT, errno.EFBIG):
            raise AiheError(
                f"{path}: the disk is full. Free some space or choose a directory on another disk."
            ) from error
        if isinstance(error, OSError) and error.filename:
            raise AiheError(f"{error.filename}: {error.strerror}. Check the path and its permissions.") from error
        raise
