"""The adapter, through KFP's own task handlers, so that a release which no longer calls the replacements fails."""

import inspect
import shlex
import sys
from unittest.mock import Mock

import docker
import pytest
from kfp import local
from kfp.local import config, docker_task_handler, subprocess_task_handler
from kfp.local.status import Status

from aihe.kubeflow.adapter import use_checked_containers, use_current_interpreter

IMAGE = "localhost/aihe-ingest:1"


@pytest.fixture
def docker_client(monkeypatch):
    """The mock that `docker.from_env` returns. Its container prints an incomplete UTF-8 sequence."""
    client = Mock(spec=["containers", "info", "close"])
    client.info.return_value = {}
    client.containers.create.return_value.attach.return_value = [b"first line\n", b"\xc3"]
    monkeypatch.setattr(docker, "from_env", lambda: client)
    monkeypatch.setattr(config.LocalExecutionConfig, "instance", None)
    return client


def run_container_task(pipeline_root, mounts):
    runner = local.DockerRunner(user="1:1")
    with use_checked_containers(mounts):
        return docker_task_handler.DockerTaskHandler(IMAGE, ["true"], str(pipeline_root), runner).run()


def test_the_replaced_functions_have_the_expected_signatures():
    def list_parameters(function):
        return list(inspect.signature(function).parameters)

    assert list_parameters(subprocess_task_handler.replace_python_executable) == ["full_command", "new_executable"]
    expected = ["client", "image", "command", "volumes", "container_run_args"]
    assert list_parameters(docker_task_handler.run_docker_container) == expected


def test_a_subprocess_task_gets_the_current_interpreter_and_unchanged_arguments(monkeypatch, tmp_path):
    run_subprocess = Mock(return_value=0)
    monkeypatch.setattr(subprocess_task_handler, "run_local_subprocess", run_subprocess)
    monkeypatch.setattr(sys, "executable", "/my environment/bin/python3")
    arguments = ["--executor_input", '{"reviews": ["/data/python3/reviews.csv"]}']
    command_line = ["sh", "-ec", 'python3 -m kfp.dsl.executor_main "$@"', *arguments]
    runner = local.SubprocessRunner(use_venv=False)
    with use_current_interpreter():
        status = subprocess_task_handler.SubprocessTaskHandler(IMAGE, command_line, str(tmp_path), runner).run()
    assert status == Status.SUCCESS
    _, _, script, *actual_arguments = run_subprocess.call_args.kwargs["full_command"]
    assert shlex.split(script) == ["/my environment/bin/python3", "-P", "-m", "kfp.dsl.executor_main", "$@"]
    assert actual_arguments == arguments


@pytest.mark.parametrize(("exit_status", "expected"), [(0, Status.SUCCESS), (1, Status.FAILURE), (137, Status.FAILURE)])
def test_the_exit_status_of_a_container_decides_its_task(docker_client, tmp_path, capsys, exit_status, expected):
    container = docker_client.containers.create.return_value
    container.wait.return_value = {"StatusCode": exit_status}
    assert run_container_task(tmp_path, {}) == expected
    assert [call[0] for call in container.method_calls] == ["attach", "start", "wait", "remove"]
    assert capsys.readouterr().out == "first line\n\N{REPLACEMENT CHARACTER}"


def test_a_container_that_disappears_is_not_a_success(docker_client, tmp_path):
    container = docker_client.containers.create.return_value
    container.wait.side_effect = docker.errors.NotFound("No such container")
    with pytest.raises(docker.errors.NotFound):
        run_container_task(tmp_path, {})
    container.remove.assert_called_once_with(force=True)


def test_a_container_gets_its_mounts_and_the_options_of_the_runner(docker_client, tmp_path):
    docker_client.containers.create.return_value.wait.return_value = {"StatusCode": 0}
    reviews, cache, pipeline_root = tmp_path / "reviews.csv", tmp_path / "cache", tmp_path / "pipeline"
    run_container_task(pipeline_root, {reviews: False, cache: True})
    options = dict(docker_client.containers.create.call_args.kwargs)
    is_read_only = {mount["Target"]: mount["ReadOnly"] for mount in options.pop("mounts")}
    assert is_read_only == {str(reviews): True, str(cache): False, str(pipeline_root): False}
    assert options == {"image": IMAGE, "command": ["true"], "user": "1:1"}


@pytest.mark.parametrize(
    ("module", "name", "use_replacement"),
    [
        (subprocess_task_handler, "replace_python_executable", use_current_interpreter),
        (docker_task_handler, "run_docker_container", lambda: use_checked_containers({})),
    ],
    ids=["subprocess", "docker"],
)
def test_the_original_function_is_restored_after_success_and_after_an_exception(module, name, use_replacement):
    original = getattr(module, name)
    with use_replacement():
        assert getattr(module, name) is not original
    assert getattr(module, name) is original
    with pytest.raises(KeyboardInterrupt), use_replacement():
        raise KeyboardInterrupt
    assert getattr(module, name) is original
