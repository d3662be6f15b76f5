"""Google Cloud Storage buckets."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import requests
from google.api_core import exceptions
from google.auth.exceptions import GoogleAuthError
from google.cloud import storage
from google.cloud.storage.exceptions import DataCorruption, InvalidResponse
from google.cloud.storage.retry import DEFAULT_RETRY

from aihe.errors import AiheError, translate_write_errors
from aihe.storage.locations import FileInfo

_LOGIN_HINT = (
    "Run `gcloud auth application-default login`, set GOOGLE_APPLICATION_CREDENTIALS, or use Workload Identity"
)
# A lookup precedes every transfer. Its short timeout detects an outage sooner than the client's default two minutes.
_LOOKUP_RETRY = DEFAULT_RETRY.with_timeout(15)


class GcsStore:
    """The `Store` for one GCS `bucket`, using application default credentials."""

    def __init__(self, bucket: str) -> None:
        self._uri = f"gs://{bucket}"
        with self._translate_errors():
            self._bucket = storage.Client(project=None).bucket(bucket)

    def list_files(self, prefix: str) -> dict[str, FileInfo]:
        with self._translate_errors():
            blobs = self._bucket.list_blobs(prefix=prefix, retry=_LOOKUP_RETRY)
            return {blob.name: FileInfo(blob.size, blob.updated.timestamp(), str(blob.generation)) for blob in blobs}

    def exists(self, key: str) -> bool:
        """Use a listing, which distinguishes a missing bucket from a missing file."""
        with self._translate_errors():
            blobs = self._bucket.list_blobs(prefix=key, delimiter="/", retry=_LOOKUP_RETRY)
            return any(blob.name == key for blob in blobs)

    def download(self, key: str, path: Path) -> None:
        with self._translate_errors(), translate_write_errors(path):
            self._bucket.blob(key).download_to_filename(str(path))

    def upload(self, path: Path, key: str) -> None:
        with self._translate_errors():
            self._bucket.blob(key, chunk_size=16 * 2**20).upload_from_filename(str(path))

    def copy(self, source_key: str, target_key: str) -> None:
        with self._translate_errors():
            self._bucket.copy_blob(self._bucket.blob(source_key), self._bucket, target_key, retry=DEFAULT_RETRY)

    def delete(self, key: str) -> None:
        with self._translate_errors():
            self._bucket.delete_blobs([key], on_error=lambda _: None)

    @contextmanager
    def _translate_errors(self) -> Iterator[None]:
        try:
            yield
        except GoogleAuthError as error:
            raise AiheError(f"{self._uri}: no usable credentials ({type(error).__name__}). {_LOGIN_HINT}.") from None
        except exceptions.Unauthorized, exceptions.Forbidden:
            raise AiheError(
                f"{self._uri}: access denied; the account needs the role storage.objectUser. {_LOGIN_HINT}."
            ) from None
        except exceptions.NotFound:
            raise AiheError(f"{self._uri}: there is no such bucket or file. Check its name, or create it.") from None
        except (exceptions.GoogleAPIError, requests.RequestException, InvalidResponse, DataCorruption) as error:
            cause = type(getattr(error, "cause", None) or error).__name__
            raise AiheError(
                f"{self._uri}: the service does not answer, or returned an error ({cause}). Try again later."
            ) from None
        except ValueError as error:
            raise AiheError(f"{self._uri}: {error}") from None
