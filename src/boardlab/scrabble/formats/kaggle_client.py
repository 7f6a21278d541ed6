"""Downloads from Kaggle and submits to it, through the official client."""

import re
import sys
import time
import zipfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager, redirect_stdout
from io import StringIO
from pathlib import Path
from typing import Any, TypeVar

import requests
from requests.adapters import HTTPAdapter, Retry

from boardlab.core.base.console import note
from boardlab.core.base.errors import BoardlabError
from boardlab.core.base.files import atomic_folder, cache_folder
from boardlab.core.base.stage import Params

T = TypeVar("T")
SCORE_POLLS = 20


@contextmanager
def _time_limit(seconds: float) -> Iterator[None]:
    """The client sets no time-out and offers no way to, so set one beneath it.

    Its uploads would also wait out a stall eleven times, and log the signed URL each time.
    """
    send = HTTPAdapter.send

    def limited(adapter: HTTPAdapter, request: Any, **options: Any) -> requests.Response:
        options["timeout"], adapter.max_retries = seconds, Retry(0, read=False)
        return send(adapter, request, **options)

    HTTPAdapter.send = limited  # type: ignore[method-assign, assignment]
    try:
        yield
    finally:
        HTTPAdapter.send = send  # type: ignore[method-assign]


class Competition:
    """Messages are our own, because the client's can hold signed URLs."""

    def __init__(self, name: str, settings: Params) -> None:
        self.name, self.settings = name, settings
        self._api: Any = None

    def download(self) -> Path:
        """The competition's zip, fetched once into the user cache."""
        folder = cache_folder("kaggle") / self.name
        archive = folder / f"{self.name}.zip"
        if not archive.exists():
            with atomic_folder(folder) as scratch:
                quiet = not sys.stderr.isatty()
                self._call(
                    lambda api: api.competition_download_files(self.name, str(scratch), True, quiet)
                )
                if not zipfile.is_zipfile(scratch / archive.name):
                    raise BoardlabError(f"Kaggle did not send a zip file for {self.name}")
        return archive

    def submit(self, file: Path, message: str) -> str | None:
        """Send `file` once, never twice, and return its public score, or None if that is late."""
        limits = self._call(lambda api: api.competition_get_submission_limits(self.name))
        if limits.num_allowed_now < 1:
            raise BoardlabError(
                f"Kaggle's quota is spent ({limits.num_today} submissions today), so nothing was "
                "sent. Try again tomorrow."
            )
        try:
            sent = self._call(
                lambda api: api.competition_submit(str(file), message, self.name, True), tries=1
            )
        except BoardlabError as error:
            raise BoardlabError(
                f"{error} It was not sent again: see whether it arrived, at "
                f"https://www.kaggle.com/competitions/{self.name}/submissions"
            ) from None
        if not sent.ref:
            raise BoardlabError(f"Kaggle did not take the submission: {sent.message}")
        note(f"Kaggle took the file as submission {sent.ref}; waiting for its score")
        for _ in range(SCORE_POLLS):
            try:
                entries = self._call(lambda api: api.competition_submissions(self.name))
            except BoardlabError as error:  # To fail now would invite a second submission.
                note(f"warning: the submission stands, but its score is unknown. {error}")
                return None
            for entry in entries or ():
                if entry.ref == sent.ref and entry.status.name == "ERROR":
                    raise BoardlabError(f"Kaggle refused the submission: {entry.error_description}")
                if entry.ref == sent.ref and entry.status.name == "COMPLETE":
                    return entry.public_score
            time.sleep(3 * self.settings["backoff"])
        return None

    def _call(self, action: Callable[[Any], T], tries: int | None = None) -> T:
        for attempt in range(tries or self.settings["tries"]):
            if attempt:
                time.sleep(self.settings["backoff"] * 2 ** (attempt - 1))
            try:
                with _time_limit(self.settings["timeout"]), redirect_stdout(StringIO()):
                    return action(self._signed_in())
            except requests.HTTPError as error:
                status = error.response.status_code if error.response is not None else 0
                failure = self._explain(status, error.response)
                if status != 429 and status < 500:
                    break
            except requests.Timeout:
                failure = f"Kaggle gave no answer for {self.settings['timeout']:g} seconds."
            except (requests.RequestException, ValueError):
                failure = (
                    "Kaggle cannot be reached, or its answer was cut short. Check the network. "
                    "The demo profile needs none: boardlab run --data demo."
                )
        raise BoardlabError(failure)

    def _signed_in(self) -> Any:
        if self._api is None:
            import kaggle  # Importing it tries to sign in, and may use the network.

            try:
                if not kaggle.api.config_values.get("username"):
                    kaggle.api.authenticate()
            except SystemExit:
                pass
            if not kaggle.api.config_values.get("username"):
                raise BoardlabError(
                    "no Kaggle credentials were found. Set KAGGLE_API_TOKEN, or run `kaggle auth "
                    "login`, or point data.scrabble.competition.path at a zip that you have."
                )
            self._api = kaggle.api
        return self._api

    def _explain(self, status: int, response: requests.Response | None) -> str:
        known = {
            401: "Kaggle rejected the credentials (HTTP 401). Make a new token.",
            403: "Kaggle refused (HTTP 403). Accept the competition's rules at "
            f"https://www.kaggle.com/competitions/{self.name}/rules first.",
            429: "Kaggle is limiting requests (HTTP 429). Wait a few minutes.",
        }
        try:
            said = f": {response.json()['message']}" if response is not None else ""
        except (ValueError, KeyError, TypeError):
            said = ""
        for name in ("key", "token") if self._api else ():
            if secret := self._api.config_values.get(name):
                said = said.replace(secret, "***")
        said = re.sub(r"\?\S+", "", said)  # A URL's signature is in its query.
        return known.get(status, f"Kaggle answered HTTP {status}{said}.")
