"""KFP's Docker runner, with the user's files mounted and the user's settings forwarded."""

import os
import re
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

import docker
import requests
from huggingface_hub.constants import HF_HUB_CACHE
from kfp import local

from aihe.errors import AiheError
from aihe.kubeflow.adapter import use_checked_containers
from aihe.kubeflow.images import LOCAL_REGISTRY
from aihe.progress import log_info

_SETTING_VARIABLES = re.compile(
    r"AIHE_CACHE_MAX_GB|HF_(ENDPOINT|TOKEN|HUB_(?!CACHE).*)|SSL_CERT_FILE|REQUESTS_CA_BUNDLE|(?i:(https?|no)_proxy)"
)
_STORAGE_VARIABLES = re.compile(r"AWS_.*|MINIO_(ENDPOINT|ACCESS_KEY|SECRET_KEY)|GOOGLE_.*|STORAGE_EMULATOR_HOST")
_DEFAULT_CREDENTIAL_FILES = {
    "AWS_SHARED_CREDENTIALS_FILE": "~/.aws/credentials",
    "GOOGLE_APPLICATION_CREDENTIALS": "~/.config/gcloud/application_default_credentials.json",
}


@contextmanager
def open_docker_runner(images: list[str], paths: dict[Path, bool], uses_buckets: bool) -> Iterator[local.DockerRunner]:
    """Yield a runner after checking that `images` exist.

    Each container sees `paths` where the host has them, and can write to those whose value is true. It gets the storage
    credentials only if `uses_buckets` is set.
    """
    environment = _select_environment(uses_buckets)
    setting_files = [Path(value) for value in environment.values() if value.startswith("/") and Path(value).is_file()]
    hub_cache = Path(HF_HUB_CACHE)
    hub_cache.mkdir(parents=True, exist_ok=True)
    input_paths = [path for path, is_writable in paths.items() if not is_writable]
    link_targets = [link.resolve() for path in input_paths for link in path.rglob("*") if link.is_symlink()]
    mounts = dict.fromkeys(filter(Path.exists, setting_files + link_targets), False) | paths | {hub_cache: True}
    try:
        with closing(docker.from_env()) as client:
            for image in images:
                _require_image(client, image)
            # The containers' output must belong to the user, who is root inside a rootless engine.
            is_rootless = "name=rootless" in (client.info().get("SecurityOptions") or [])
        runner = local.DockerRunner(
            user="0:0" if is_rootless else f"{os.getuid()}:{os.getgid()}",
            environment=environment | {"HF_HUB_CACHE": str(hub_cache)},
            network_mode="host",  # An address such as localhost then means the same as on the host.
            security_opt=["label=disable"],
        )
        with use_checked_containers(mounts):
            yield runner
    except (docker.errors.DockerException, requests.RequestException) as error:
        raise AiheError(
            f"The container engine failed ({getattr(error, 'explanation', None) or error}). "
            "Start Docker, or run `podman system service` and point DOCKER_HOST at it."
        ) from error


def _select_environment(uses_buckets: bool) -> dict[str, str]:
    default_files = {name: Path(path).expanduser() for name, path in _DEFAULT_CREDENTIAL_FILES.items()}
    variables = {name: str(path) for name, path in default_files.items() if path.is_file()} | dict(os.environ)
    return {
        name: value
        for name, value in variables.items()
        if _SETTING_VARIABLES.fullmatch(name) or (uses_buckets and _STORAGE_VARIABLES.fullmatch(name))
    }


def _require_image(client: docker.DockerClient, image: str) -> None:
    try:
        client.images.get(image)
    except docker.errors.ImageNotFound:
        if image.startswith(f"{LOCAL_REGISTRY}/"):
            raise AiheError(f"The image {image} is not built. Run `make images` in the checkout.") from None
        log_info(f"Pulling {image}")
        client.images.pull(image)
