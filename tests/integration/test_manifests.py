"""The manifests against a real kube-apiserver."""

import json
import secrets
import shutil
import subprocess
from pathlib import Path

import pytest
import yaml
from cryptography.hazmat.primitives import serialization
from cryptography.hazmat.primitives.asymmetric import rsa

from tests.helpers.compiled import load_parameter_definitions
from tests.helpers.services import create_port_probe, find_free_port, run_server

OVERLAYS = sorted(path.parent for path in Path("manifests").glob("*/kustomization.yaml"))


def write_private_key(path):
    key = rsa.generate_private_key(public_exponent=65537, key_size=2048)
    path.write_bytes(
        key.private_bytes(serialization.Encoding.PEM, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
    )
    return path


def format_flags(settings):
    return [f"--{name}={value}" for name, value in settings.items()]


@pytest.fixture(scope="module")
def kubectl(tmp_path_factory):
    """Start etcd and an API server, and yield a function that runs kubectl as its administrator."""
    directory, token = tmp_path_factory.mktemp("cluster"), secrets.token_hex()
    api_port, etcd_port = find_free_port(), find_free_port()
    etcd_url, peer_url = f"http://127.0.0.1:{etcd_port}", f"http://127.0.0.1:{find_free_port()}"
    (directory / "tokens").write_text(f"{token},admin,1,system:masters\n")
    key_file = write_private_key(directory / "key")
    etcd_settings = {
        "data-dir": directory / "etcd",
        "listen-client-urls": etcd_url,
        "advertise-client-urls": etcd_url,
        "listen-peer-urls": peer_url,
        "initial-advertise-peer-urls": peer_url,
        "initial-cluster": f"default={peer_url}",
    }
    server_settings = {
        "etcd-servers": etcd_url,
        "secure-port": api_port,
        "cert-dir": directory,
        "bind-address": "127.0.0.1",
        "advertise-address": "127.0.0.1",
        "endpoint-reconciler-type": "none",
        "token-auth-file": directory / "tokens",
        "authorization-mode": "RBAC",
        "service-account-key-file": key_file,
        "service-account-signing-key-file": key_file,
        "service-account-issuer": "https://127.0.0.1",
        "service-cluster-ip-range": "10.0.0.0/24",
    }
    client_settings = {
        "server": f"https://127.0.0.1:{api_port}",
        "token": token,
        "cache-dir": directory / "cache",
        "certificate-authority": directory / "apiserver.crt",
        "kubeconfig": "/dev/null",
    }

    def run_kubectl(*arguments, check=True, **options):
        command_line = ["kubectl", *format_flags(client_settings), *map(str, arguments)]
        result = subprocess.run(command_line, capture_output=True, text=True, **options)
        assert not (check and result.returncode), result.stderr
        return result.stdout

    def is_ready():
        return run_kubectl("get", "--raw=/readyz") == "ok"

    with (
        run_server(["etcd", *format_flags(etcd_settings)], directory / "etcd.log", create_port_probe(etcd_port)),
        run_server(["kube-apiserver", *format_flags(server_settings)], directory / "server.log", is_ready),
    ):
        run_kubectl("create", "namespace", "kubeflow")
        yield run_kubectl


def get_object(kubectl, name):
    return json.loads(kubectl("get", name, "-n=kubeflow", "-o=json"))


def apply_patch(kubectl, name):
    """Run the command in the patch file's header comment, which must also be in the docs."""
    lines = Path("manifests/patches", name).read_text().splitlines()
    (command,) = (line.removeprefix("#").strip() for line in lines if line.startswith("#   kubectl"))
    assert command in Path("docs/kubeflow.md").read_text()
    kubectl(*command.split()[1:])


@pytest.mark.parametrize("overlay", OVERLAYS, ids=str)
def test_the_server_accepts_every_overlay(kubectl, overlay):
    response = json.loads(kubectl("apply", "-k", overlay, "--dry-run=server", "--validate=strict", "--output=json"))
    resources = response.get("items", [response])
    assert {resource["metadata"]["namespace"] for resource in resources} == {"kubeflow"}
    assert "Secret" not in {resource["kind"] for resource in resources}
    for launcher in (resource["data"] for resource in resources if resource["metadata"]["name"] == "kfp-launcher"):
        assert list(yaml.safe_load(launcher["providers"])) == [launcher["defaultPipelineRoot"].partition(":")[0]]


def test_the_service_account_has_only_the_permissions_that_a_run_needs(kubectl):
    kubectl("apply", "-k", "manifests/gcs")
    assert "iam.gke.io/gcp-service-account" in kubectl("get", "-n=kubeflow", "serviceaccount/aihe-runner", "-o=json")

    def is_allowed(action):
        account = "--as=system:serviceaccount:kubeflow:aihe-runner"
        return kubectl("auth", "can-i", *action.split(), "-n=kubeflow", account, check=False) == "yes\n"

    for action in ("get configmap/kfp-launcher", "get secret/aihe-storage", "get pods"):
        assert is_allowed(action), action
    assert not is_allowed("use serviceaccounts/aihe-runner")
    for action in ("get secret/mysql-secret", "list secrets", "create pods", "patch configmap/kfp-launcher"):
        assert not is_allowed(action), action


def test_the_api_server_patch_adds_only_the_allowlist(kubectl):
    labels, variable = {"app": "ml-pipeline"}, {"name": "LOG_LEVEL", "value": "info"}
    container = {"name": "ml-pipeline-api-server", "image": "registry.example/api-server:1", "env": [variable]}
    template = {"metadata": {"labels": labels}, "spec": {"containers": [container]}}
    deployment = {"apiVersion": "apps/v1", "kind": "Deployment", "metadata": {"name": "ml-pipeline"}}
    deployment["spec"] = {"selector": {"matchLabels": labels}, "template": template}
    kubectl("apply", "-n=kubeflow", "-f=-", input=json.dumps(deployment))
    expected = get_object(kubectl, "deployment/ml-pipeline")["spec"]
    allowlist = {"name": "ALLOWEDSERVICEACCOUNTS", "value": "aihe-runner"}
    expected["template"]["spec"]["containers"][0]["env"] = [allowlist, variable]
    for _ in range(2):
        apply_patch(kubectl, "service-accounts.yaml")
        assert get_object(kubectl, "deployment/ml-pipeline")["spec"] == expected


def test_the_dashboard_patches_allow_the_launcher_endpoint_and_keep_other_keys(kubectl):
    settings = {"bucketName": "mlpipeline", "ARTIFACTS_PROXY_ENABLED": "false"}
    config_map = {"apiVersion": "v1", "kind": "ConfigMap", "metadata": {"name": "pipeline-install-config"}}
    kubectl("apply", "-n=kubeflow", "-f=-", input=json.dumps(config_map | {"data": settings}))
    kubectl("apply", "-k", "manifests/minio")
    provider = yaml.safe_load(get_object(kubectl, "configmap/kfp-launcher")["data"]["providers"])["minio"]["default"]
    origin = f"{'http' if provider['disableSSL'] else 'https'}://{provider['endpoint']}"
    for name, change in [
        ("artifact-endpoints.yaml", {"ALLOWED_ARTIFACT_ENDPOINTS": origin}),
        ("artifact-proxy.yaml", {"ARTIFACTS_PROXY_ENABLED": "true"}),
    ]:
        apply_patch(kubectl, name)
        settings |= change
        assert get_object(kubectl, "configmap/pipeline-install-config")["data"] == settings


def test_the_user_and_the_controller_may_use_only_the_runner_in_the_profile(kubectl, tmp_path):
    overlay = shutil.copytree("manifests/multi-user", tmp_path / "multi-user")
    for name, placeholder, value in [
        ("kustomization.yaml", "namespace: kubeflow", "namespace: team"),
        ("access.yaml", "name: USER", "name: user@example.com"),
    ]:
        (overlay / name).write_text((overlay / name).read_text().replace(placeholder, value))
    kubectl("create", "namespace", "team")
    kubectl("apply", "-k", overlay)

    def can_use(user, account="aihe-runner", namespace="team"):
        attributes = {"verb": "use", "resource": "serviceaccounts", "name": account, "namespace": namespace}
        review = {"apiVersion": "authorization.k8s.io/v1", "kind": "SubjectAccessReview"}
        review["spec"] = {"user": user, "resourceAttributes": attributes}
        return json.loads(kubectl("create", "-f=-", "-o=json", input=json.dumps(review)))["status"]["allowed"]

    for user in ("user@example.com", "system:serviceaccount:kubeflow:ml-pipeline-scheduledworkflow"):
        assert can_use(user)
        assert not can_use(user, account="default") and not can_use(user, namespace="kubeflow")
    assert not can_use("other@example.com")


def test_a_pod_with_the_default_gpu_count_is_accepted_and_inherits_the_pull_secret(kubectl):
    pull_secrets = [{"name": "aihe-registry"}]
    kubectl("apply", "-k", "manifests/minio")
    kubectl("patch", "serviceaccount/aihe-runner", "-n=kubeflow", "-p", json.dumps({"imagePullSecrets": pull_secrets}))
    kubectl("apply", "-k", "manifests/minio")
    parameters = load_parameter_definitions("train")
    limits = {parameters["accelerator"]["defaultValue"]: parameters["gpus"]["defaultValue"]}
    container = {"name": "main", "image": "registry.example/aihe-train-extractor:1", "resources": {"limits": limits}}
    pod = {"apiVersion": "v1", "kind": "Pod", "metadata": {"name": "train"}}
    pod["spec"] = {"serviceAccountName": "aihe-runner", "containers": [container]}
    response = kubectl("create", "-n=kubeflow", "-f=-", "--dry-run=server", "-o=json", input=json.dumps(pod))
    spec = json.loads(response)["spec"]
    assert spec["imagePullSecrets"] == pull_secrets
    assert spec["containers"][0]["resources"]["requests"] == {"nvidia.com/gpu": "0"}
