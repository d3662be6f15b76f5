import subprocess
import sys

import pytest


@pytest.mark.parametrize(("setup", "expected"), [("loading.skip_nltk_classifiers()", "False"), ("", "True")])
def test_nltk_imports_scipy_only_in_a_process_that_is_not_aihe_s(setup, expected):
    code = f"""import sys
from aihe.text import loading
{setup}
import aihe.text.tokens
print("scipy" in sys.modules)
import scipy"""
    result = subprocess.run([sys.executable, "-c", code], check=True, capture_output=True, text=True)
    assert result.stdout.strip() == expected
