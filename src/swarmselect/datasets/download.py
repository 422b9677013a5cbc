"""Downloading one file, with patience for a server that is busy or breaks off."""

import requests
from requests.adapters import HTTPAdapter
from urllib3 import BaseHTTPResponse, Retry

TIMEOUT_SECONDS = 60
RETRIES = 3
BACK_OFF_SECONDS = 1.0  # the waits are 0, 2 and 4 times this
LONGEST_WAIT_SECONDS = 120
PASSING_FAULTS = (408, 429, 500, 502, 503, 504)


class _Retry(Retry):
    def get_retry_after(self, response: BaseHTTPResponse) -> float | None:
        """Trying the next source is better than a long wait."""
        seconds = super().get_retry_after(response)
        if seconds and seconds > LONGEST_WAIT_SECONDS:
            raise ValueError(f"the server answered {response.status} and asks for a long wait")
        return seconds


def download(url: str) -> bytes:
    """The content at an address. A failure raises OSError or ValueError with its cause."""
    retry: Retry = _Retry(
        RETRIES,
        other=0,  # such as an expired certificate, which does not pass
        status_forcelist=PASSING_FAULTS,
        backoff_factor=BACK_OFF_SECONDS,
        raise_on_status=False,
    )
    while True:
        try:
            return _get(url, retry)
        except requests.RequestException as error:
            # The adapter retries until a response begins, but not a transfer that is cut later.
            if not (isinstance(error, requests.exceptions.ChunkedEncodingError) and retry.total):
                raise OSError(_cause(error)) from error
            retry = retry.increment("GET", url)
            retry.sleep()


def _get(url: str, retry: Retry) -> bytes:
    with requests.Session() as session:
        for scheme in ("http://", "https://"):
            session.mount(scheme, HTTPAdapter(max_retries=retry))
        response = session.get(url, timeout=TIMEOUT_SECONDS)
    response.raise_for_status()
    return response.content


def _cause(error: requests.RequestException) -> str:
    if error.response is not None:
        return f"the server answered {error.response.status_code}"
    return f"the download failed ({type(error).__name__})"
