"""Replacements for two faulty functions of KFP's local runners, which have no extension point for them.

This is the only module that modifies KFP. tests/kubeflow/test_adapter.py fails if a release stops calling them.
"""

import shlex
import sys
from collections.abc import Callable, Iterator, Mapping
from contextlib import AbstractContextManager, contextmanager
from functools import partial
from pathlib import Path
from types import ModuleType
from typing import Any

import docker
from kfp.local import docker_task_handler, subprocess_task_handler

_EXECUTOR_ARGUMENTS = " -m kfp.dsl.executor_main"


def use_current_interpreter() -> AbstractContextManager[None]:
    """Run subprocess tasks in `sys.executable`.

    KFP's function also rewrites "python3" inside users' paths, and fails on a space in the interpreter's path.
    """
    return _replace_function(subprocess_task_handler, "replace_python_executable", _substitute_interpreter)


def use_checked_containers(mounts: Mapping[Path, bool]) -> AbstractContextManager[None]:
    """Run container tasks with `mounts`, each writable if its value is true, and return their true exit status.

    KFP's function lets the engine remove the container, and reports one that has vanished as a success.
    """
    return _replace_function(docker_task_handler, "run_docker_container", partial(_run_container, mounts))


@contextmanager
def _replace_function(module: ModuleType, name: str, replacement: Callable[..., Any]) -> Iterator[None]:
    original = getattr(module, name)
    setattr(module, name, replacement)
    try:
        yield
    finally:
        setattr(module, name, original)


def _substitute_interpreter(command: list[str], executable: str) -> list[str]:
    # -P keeps the working directory off the import path, where a user's csv.py or aihe/ would shadow a module.
    interpreter = f"{shlex.quote(sys.executable)} -P"
    return [part.replace(f"python3{_EXECUTOR_ARGUMENTS}", f"{interpreter}{_EXECUTOR_ARGUMENTS}") for part in command]


def _run_container(
    mounts: Mapping[Path, bool], client: docker.DockerClient, volumes: dict[str, Any], **arguments: Any
) -> int:
    bind_mounts = [
        docker.types.Mount(str(path), str(path.resolve()), "bind", read_only=not is_writable)
        for path, is_writable in {**mounts, **dict.fromkeys(map(Path, volumes), True)}.items()
    ]
    container = client.containers.create(mounts=bind_mounts, **arguments)
    try:
        output = container.attach(stream=True, logs=True)
        container.start()
        for chunk in output:
            print(chunk.decode(errors="replace"), end="")
        return int(container.wait()["StatusCode"])
    finally:
        container.remove(force=True)
