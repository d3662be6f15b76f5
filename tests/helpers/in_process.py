"""Running `aihe` in this process, which is faster than a subprocess because its libraries are already imported."""

import io
import json
import os
from contextlib import redirect_stderr, redirect_stdout
from subprocess import CompletedProcess
from unittest.mock import patch

from kfp.dsl.executor import Executor

from aihe.cli.main import main

_BUILTIN_PRINT = print  # KFP replaces it while a task runs, and Numba cannot be imported with the replacement.


def run_command_in_process(*arguments, **variables):
    """Run `aihe` with `arguments` and additional environment `variables`, and return its status and output."""
    with (
        patch.dict(os.environ, variables),
        redirect_stdout(io.StringIO()) as stdout,
        redirect_stderr(io.StringIO()) as stderr,
    ):
        status = main(list(map(str, arguments)))
    return CompletedProcess(arguments, status, stdout.getvalue(), stderr.getvalue())


def run_in_process(*arguments, **variables):
    """Run `aihe run`, and execute every task of the compiled pipeline in this process too."""
    with patch("kfp.local.subprocess_task_handler.run_local_subprocess", _execute_task):
        return run_command_in_process("run", *arguments, **variables)


def _execute_task(full_command, env_vars):
    source, _, executor_input, _, function_name, _ = full_command[3:]
    namespace = {}
    exec(source, namespace)
    with patch("builtins.print", _BUILTIN_PRINT):
        Executor(json.loads(executor_input), namespace[function_name], artifact_previews=False).execute()
    return 0
