"""An isolated Podman service, with a base image built from Debian and conda-forge's Python.

It needs root, and contacts no registry.
"""

import os
import subprocess
import tempfile
import zipfile
from importlib.metadata import distribution
from pathlib import Path

import pytest

from tests.helpers.services import run_server

BASE_IMAGE = "localhost/base:bookworm"
ENGINE_CONFIG = """[engine]
runtime = "runc"
cgroup_manager = "cgroupfs"
events_logger = "file"
[containers]
log_driver = "k8s-file"
default_ulimits = ["nofile=4096:4096", "nproc=4096:4096"]
"""
CERTIFICATES_FILE = "/etc/ssl/certs/ca-certificates.crt"


def run_program(*command_line, env, check=True):
    result = subprocess.run(list(map(str, command_line)), env=env, capture_output=True, text=True)
    assert not (check and result.returncode), result.stdout[-2000:] + result.stderr[-2000:]
    return result


def build_base_image(root, env):
    """Install Debian and Python into the new directory `root`, and import it as `BASE_IMAGE`."""
    run_program("debootstrap", "--variant=minbase", "--include=ca-certificates", "bookworm", root, env=env)
    python = f"python={Path('.python-version').read_text().strip()}"  # Debian's is older.
    prefixes = [f"--prefix={root}/opt/python", "--relocate-prefix=/opt/python"]
    run_program("micromamba", "create", "--yes", "--channel=conda-forge", *prefixes, python, env=env)
    run_program("tar", "-C", root, "-cf", f"{root}.tar", ".", env=env)
    path_setting = "--change=ENV PATH=/opt/python/bin:/usr/sbin:/usr/bin"
    run_program("podman", "import", path_setting, f"{root}.tar", BASE_IMAGE, env=env)


def write_parser_wheel(directory):
    """Pack the installed English parser into a wheel in `directory`, so that a build needs no access to GitHub."""
    parser = distribution("en_core_web_sm")
    site_packages = parser.locate_file("")
    wheel_path = Path(directory, f"en_core_web_sm-{parser.version}-py3-none-any.whl")
    with zipfile.ZipFile(wheel_path, "w") as wheel:
        for path in site_packages.glob("en_core_web_sm*/**/*"):
            wheel.write(path, path.relative_to(site_packages))
    return wheel_path


@pytest.fixture(scope="session")
def engine_variables():
    """The environment variables for `podman` and the Docker client. AIHE_PODMAN_DIR keeps images between sessions."""
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as temporary_directory:
        directory = Path(os.environ.get("AIHE_PODMAN_DIR", temporary_directory))
        directory.mkdir(exist_ok=True)
        engine_file, storage_file = directory / "engine.conf", directory / "storage.conf"
        engine_file.write_text(ENGINE_CONFIG)
        roots = f'graphroot = "{directory}/graph"\nrunroot = "{directory}/run"\n'
        storage_file.write_text(f'[storage]\ndriver = "overlay"\n{roots}')
        variables = {"CONTAINERS_CONF": str(engine_file), "CONTAINERS_STORAGE_CONF": str(storage_file)}
        env = os.environ | variables
        if run_program("podman", "image", "exists", BASE_IMAGE, env=env, check=False).returncode:
            build_base_image(Path(temporary_directory, "root"), env)
        socket_path = Path(temporary_directory, "socket")
        command_line = ["podman", "system", "service", "--time=0", f"unix://{socket_path}"]
        with run_server(command_line, directory / "log", socket_path.exists, env=env):
            yield variables | {"DOCKER_HOST": f"unix://{socket_path}"}


@pytest.fixture(scope="session")
def make(engine_variables):
    """Run `make`. pip in a build trusts the host's certificates, and takes torch from a PIP_FIND_LINKS directory."""
    with tempfile.NamedTemporaryFile("w") as pip_config, tempfile.TemporaryDirectory() as parser_directory:
        print("[global]\ncert = /etc/pip.pem", file=pip_config, flush=True)
        flags = [
            "--network=host",
            "--pull-never",
            f"--volume={CERTIFICATES_FILE}:/etc/pip.pem:ro",
            f"--volume={pip_config.name}:/etc/pip.conf:ro",
            f"--volume={parser_directory}:/parsers:ro",
            f"--build-arg=ENGLISH_PARSER=/parsers/{write_parser_wheel(parser_directory).name}",
        ]
        wheel_directory = Path(os.environ.get("PIP_FIND_LINKS") or "missing")
        if wheel_directory.is_dir():
            flags += [f"--volume={wheel_directory}:/wheels:ro", "--build-arg=TORCH_WHEELS=/wheels"]
        options = ["ENGINE=podman", f"BASE_IMAGE={BASE_IMAGE}", f"BUILD_FLAGS={' '.join(flags)}"]
        yield lambda *arguments: run_program("make", *arguments, *options, env=os.environ | engine_variables)


@pytest.fixture(scope="session")
def podman(engine_variables):
    return lambda *arguments: run_program("podman", *arguments, env=os.environ | engine_variables)
