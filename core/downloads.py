"""Downloads, over HTTPS only."""

import errno
import http.client
import socket
import ssl
import urllib.error
import urllib.request
from collections.abc import Iterator
from pathlib import Path

from core.errors import TreebenchError
from core.files import write_atomically
from core.progress import SILENT, Progress

MAX_BYTES = 2 * 2**30
TIMEOUT_SECONDS = 30  # of silence

_UNREACHABLE = (errno.ECONNREFUSED, errno.ENETUNREACH, errno.EHOSTUNREACH, errno.ENETDOWN)


class DownloadError(TreebenchError):
    """`status` is the HTTP status, such as 404, if the server refused."""

    def __init__(self, url: str, cause: str, status: int | None = None) -> None:
        super().__init__(url, cause, status)
        self.url, self.cause, self.status = url, cause, status

    def __str__(self) -> str:
        return f"Could not download {self.url}: {self.cause}."


def download_file(
    url: str,
    path: Path,
    progress: Progress = SILENT,
    max_bytes: int = MAX_BYTES,
    endings: tuple[bytes, ...] = (),
) -> None:
    """`path`, whose folder must exist, appears only once the whole file has arrived.

    Where the server does not mark the file's end, one that lacks all of the `endings` counts as cut off.
    """
    with write_atomically(path) as stream:
        for chunk in _chunks(url, progress, max_bytes, endings):
            stream.write(chunk)


class _OnlyHttps(urllib.request.BaseHandler):
    def default_open(self, request: urllib.request.Request) -> None:
        """Called before every request, redirected ones too."""
        if request.type != "https":
            raise urllib.error.URLError(f"{request.full_url} is not an HTTPS address")


def _chunks(url: str, progress: Progress, max_bytes: int, endings: tuple[bytes, ...]) -> Iterator[bytes]:
    stage = f"Downloading {url.rpartition('/')[2]}"
    progress.update(None, stage)
    opener = urllib.request.build_opener(_OnlyHttps)
    opener.addheaders = [("User-Agent", "treebench")]
    try:
        with opener.open(url, timeout=TIMEOUT_SECONDS) as response:
            expected, received, tail = response.length, 0, b""
            while chunk := response.read1(2**16):
                received, tail = received + len(chunk), (tail + chunk)[-64:]
                if max(received, expected or 0) > max_bytes:
                    raise DownloadError(url, f"it is larger than the limit of {max_bytes:,} bytes")
                progress.update(received / expected if expected else None, stage)
                yield chunk
            is_unmarked = expected is None and not response.chunked
            if received < (expected or 0) or (is_unmarked and endings and not tail.endswith(endings)):
                raise http.client.IncompleteRead(b"")
    except urllib.error.HTTPError as error:
        error.close()
        raise DownloadError(url, f"the server answered with status {error.code}", error.code) from error
    except (OSError, http.client.HTTPException, ValueError) as error:
        raise DownloadError(url, _cause(error)) from error


def _cause(error: Exception) -> str:
    reason = error.reason if isinstance(error, urllib.error.URLError) else error
    if isinstance(reason, ssl.SSLCertVerificationError):
        return f"the server's certificate is not trusted ({reason.verify_message})"
    if isinstance(reason, http.client.IncompleteRead | ConnectionResetError | ssl.SSLEOFError):
        return "the connection was cut off"
    if isinstance(reason, TimeoutError):
        return "the server stopped answering"
    if isinstance(reason, socket.gaierror) or getattr(reason, "errno", None) in _UNREACHABLE:
        return "the server cannot be reached; check the network"
    return str(getattr(reason, "strerror", None) or reason)
