"""MinIO and S3 buckets."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import urlsplit

import certifi
import urllib3
from minio import Minio, credentials
from minio.commonconfig import CopySource
from minio.error import MinioException, S3Error

from aihe.errors import AiheError, translate_write_errors
from aihe.storage.locations import FileInfo

_AWS_ENDPOINT = "https://s3.amazonaws.com"
_AUTH_ERROR_CODES = ("AccessDenied", "InvalidAccessKeyId", "SignatureDoesNotMatch", "ExpiredToken", "InvalidToken")
# By scheme, in order of precedence.
_ENDPOINT_VARIABLES = {
    "minio": ("MINIO_ENDPOINT", "AWS_ENDPOINT_URL"),
    "s3": ("AWS_ENDPOINT_URL_S3", "AWS_ENDPOINT_URL"),
}
_CREDENTIAL_VARIABLES = {
    "minio": "MINIO_ACCESS_KEY and MINIO_SECRET_KEY",
    "s3": "AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY",
}

# Each names a service that issues a role's credentials. Without one, the EC2 metadata service is asked.
_ROLE_VARIABLES = (
    "AWS_WEB_IDENTITY_TOKEN_FILE",
    "AWS_CONTAINER_CREDENTIALS_RELATIVE_URI",
    "AWS_CONTAINER_CREDENTIALS_FULL_URI",
)


class _RoleProvider(credentials.IamAwsProvider):
    """The credentials of the machine's or pod's IAM role. The base class has no timeout."""

    def __init__(self, pool: urllib3.PoolManager) -> None:
        if any(map(os.environ.get, _ROLE_VARIABLES)):
            super().__init__(http_client=pool)
        else:
            # Outside EC2 nothing answers at the metadata address, so the timeout is short.
            super().__init__(
                custom_endpoint=os.environ.get("AWS_EC2_METADATA_SERVICE_ENDPOINT", "").rstrip("/"),
                http_client=urllib3.PoolManager(timeout=1, retries=1),
            )

    def retrieve(self) -> credentials.Credentials:
        try:
            return super().retrieve()
        except (urllib3.exceptions.HTTPError, OSError, KeyError) as error:
            raise ValueError("The role has no credentials") from error  # ChainedProvider expects a ValueError.


class S3Store:
    """The `Store` for one `bucket`. `scheme`, minio or s3, selects the environment variables that configure it."""

    def __init__(self, scheme: str, bucket: str) -> None:
        self._bucket = bucket
        self._uri = f"{scheme}://{bucket}"
        self._credential_variables = _CREDENTIAL_VARIABLES[scheme]
        variables = _ENDPOINT_VARIABLES[scheme]
        self._endpoint_variable = next(filter(os.environ.get, variables), variables[0])
        endpoint = os.environ.get(self._endpoint_variable) or (_AWS_ENDPOINT if scheme == "s3" else "")
        url = urlsplit(endpoint if "://" in endpoint else f"https://{endpoint}")
        if not url.netloc or "@" in endpoint or url.path.strip("/") or url.scheme not in ("http", "https"):
            raise AiheError(
                f"{self._uri}: set {self._endpoint_variable} to the server's URL, such as http://localhost:9000."
            )
        self._endpoint = f"{url.scheme}://{url.netloc}"
        # The client's default pool makes six attempts, each with a five-minute timeout.
        pool = urllib3.PoolManager(
            timeout=urllib3.Timeout(connect=5, read=60),
            retries=urllib3.Retry(total=4, backoff_factor=0.3, status_forcelist=[429, 500, 502, 503, 504]),
            ca_certs=os.environ.get("SSL_CERT_FILE") or certifi.where(),
            maxsize=10,
        )
        providers: list[credentials.Provider] = [credentials.EnvAWSProvider(), credentials.AWSConfigProvider()]
        if endpoint == _AWS_ENDPOINT:
            providers.append(_RoleProvider(pool))
        else:
            providers.insert(0 if scheme == "minio" else 1, credentials.EnvMinioProvider())
        with self._translate_errors():
            provider = credentials.ChainedProvider(providers)
            provider.retrieve()  # Fails before any request to the store.
            self._client = Minio(
                url.netloc,
                secure=url.scheme == "https",
                region=os.environ.get("AWS_REGION") if scheme == "s3" else None,
                credentials=provider,
                http_client=pool,
            )

    def list_files(self, prefix: str) -> dict[str, FileInfo]:
        with self._translate_errors():
            return {
                str(item.object_name): FileInfo(item.size or 0, item.last_modified.timestamp(), str(item.etag))
                for item in self._client.list_objects(self._bucket, prefix, recursive=True)
                if item.last_modified
            }

    def exists(self, key: str) -> bool:
        """Use a listing: a HEAD response has no body to distinguish a missing bucket from a missing file."""
        with self._translate_errors():
            return any(item.object_name == key for item in self._client.list_objects(self._bucket, key))

    def download(self, key: str, path: Path) -> None:
        with self._translate_errors(), translate_write_errors(path):
            self._client.fget_object(self._bucket, key, str(path))

    def upload(self, path: Path, key: str) -> None:
        with self._translate_errors():
            self._client.fput_object(self._bucket, key, str(path), part_size=16 * 2**20)

    def copy(self, source_key: str, target_key: str) -> None:
        with self._translate_errors():
            self._client.copy_object(self._bucket, target_key, CopySource(self._bucket, source_key))

    def delete(self, key: str) -> None:
        with self._translate_errors():
            self._client.remove_object(self._bucket, key)

    @contextmanager
    def _translate_errors(self) -> Iterator[None]:
        try:
            yield
        except S3Error as error:
            if error.code == "NoSuchBucket":
                problem = f"there is no such bucket at {self._endpoint}. Check its name, or create it"
            elif error.code in _AUTH_ERROR_CODES:
                problem = (
                    f"{self._endpoint} refused the key ({error.code}). "
                    f"Check {self._credential_variables}, and the key's permissions"
                )
            else:
                problem = f"{self._endpoint} returned {error.code}: {str(error.message).rstrip('.')}"
            raise AiheError(f"{self._uri}: {problem}.") from None
        except (urllib3.exceptions.HTTPError, MinioException) as error:
            cause = type(getattr(error, "reason", None) or error).__name__
            raise AiheError(
                f"{self._uri}: no S3 service answers at {self._endpoint} ({cause}). "
                f"Check that it is running, and the scheme, host and port in {self._endpoint_variable}."
            ) from None
        except ValueError as error:
            problem = str(error)
            if "credentials" in problem:
                problem = f"no credentials were found. Set {self._credential_variables}"
            raise AiheError(f"{self._uri}: {problem}.") from None
