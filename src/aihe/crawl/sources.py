"""The syntax of a source argument: PROFILE, PATH or PROFILE=PATH. This module needs no optional library."""

from pathlib import Path

from aihe.errors import AiheError

BUNDLED_PROFILES = {path.stem: path for path in sorted((Path(__file__).parent / "profiles").glob("*.toml"))}
URL_PREFIXES = ("http://", "https://")


def is_profile_name(text: str) -> bool:
    """Return whether `text` names a bundled profile or a .toml file."""
    return text in BUNDLED_PROFILES or text.lower().endswith(".toml")


def split_source(source: str) -> list[str]:
    """Return `[profile, path]` if `source` is PROFILE=PATH, and otherwise `[source]`."""
    profile_name, separator, path = source.partition("=")
    return [profile_name, path] if separator and is_profile_name(profile_name) else [source]


def parse_saved_path(text: str) -> Path:
    """Return the file or directory of saved pages that `text` names. It must exist."""
    if text.startswith(URL_PREFIXES):
        raise AiheError(f'{text} is a URL. Write start = "{text}" in a profile such as site.toml, and pass that file.')
    if not text or not (path := Path(text).expanduser()).exists():
        raise AiheError(
            f"{text!r} does not exist. Pass a bundled profile ({', '.join(BUNDLED_PROFILES)}), a .toml profile, "
            "an HTML or WARC file, or a directory of such files."
        )
    return path
