"""Paths of the data files that ship in the package. `aihe.data.fetch` downloads public data sets."""

from pathlib import Path

_PACKAGE_DIRECTORY = Path(__file__).parent
SAMPLE_FILE = _PACKAGE_DIRECTORY / "sample.jsonl"
STARTER_FILES = sorted((_PACKAGE_DIRECTORY / "starter").glob("*.jsonl"))
GLOSSARY_FILES = sorted((_PACKAGE_DIRECTORY / "glossary").glob("*.txt"))
