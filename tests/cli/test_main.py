import subprocess
import sys

import pytest


@pytest.mark.parametrize("flag", ["--help", "--version"])
def test_the_top_level_flags_do_not_import_polars(flag):
    process = subprocess.run([sys.executable, "-X", "importtime", "-m", "aihe", flag], capture_output=True, text=True)
    assert process.returncode == 0 and "aihe" in process.stdout
    modules = {line.rpartition("|")[2].strip() for line in process.stderr.splitlines()}
    assert "aihe.cli.main" in modules
    assert not modules & {"polars", "numpy", "kfp", "aihe.stages"}
