"""Marks that skip a test when a system dependency is missing."""

from ctypes.util import find_library

import pytest

needs_voikko = pytest.mark.skipif(not find_library("voikko"), reason="the Finnish parser needs libvoikko1, voikko-fi")
