"""A faster import of NLTK, for the processes that aihe owns.

NLTK imports SciPy and scikit-learn whenever it can, for classifiers that aihe does not use, at a cost of about 1.5 s of
CPU time. A lazy import does not avoid this, because every analysis needs NLTK's sentence splitter.
"""

import sys
from types import ModuleType

_skips_classifiers = False


def skip_nltk_classifiers() -> None:
    """Make `import_nltk` hide SciPy and scikit-learn from NLTK.

    NLTK's classifiers then stay unavailable in the process, so only the command and the stage runner call this.
    """
    global _skips_classifiers
    _skips_classifiers = True


def import_nltk() -> ModuleType:
    """Import NLTK and return it."""
    hidden_modules = [name for name in ("scipy", "sklearn") if _skips_classifiers and name not in sys.modules]
    # A None entry in sys.modules makes the import of that name raise ImportError.
    sys.modules.update(dict.fromkeys(hidden_modules))  # type: ignore[arg-type]
    try:
        import nltk
    finally:
        for name in hidden_modules:
            del sys.modules[name]
    return nltk
