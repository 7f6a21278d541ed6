"""Downloads from Kaggle and submits to it, through the official client."""

import re
import sys
import time
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager, redirect_stdout, suppress
from io import StringIO
from pathlib import Path
from typing import Any, TypeVar

import requests
from requests.adapters import HTTPAdapter, Retry

from boardlab.core.base.console import note
from boardlab.core.base.errors import BoardlabError
from boardlab.core.base.files import atomic_folder, cache_folder, writable_cache
from boardlab.core.base.stage import Params
from boardlab.core.io.downloads import Transient, retrying

T = TypeVar("T")
SCORE_POLLS = 20


@contextmanager
def _time_limit(seconds: float) -> Iterator[None]:
    """The client sets no time-out and offers no way to, so set one beneath it.

    Its uploads would also wait out a stall eleven times, and log the signed URL each time.
    """
    send = HTTPAdapter.send

    def limited(adapter: HTTPAdapter, request: Any, **options: Any) -> requests.Response:
        options["timeout"] = seconds
        adapter.max_retries = Retry(0, read=False)
        return send(adapter, request, **options)

    HTTPAdapter.send = limited  # type: ignore[method-assign, assignment]
    try:
        yield
    finally:
        HTTPAdapter.send = send  # type: ignore[method-assign]


def _is_sound(archive: Path) -> bool:
    with (
        suppress(OSError, EOFError, RuntimeError, zipfile.BadZipFile, zlib.error),
        zipfile.ZipFile(archive) as opened,
    ):
        return opened.testzip() is None
    return False


class Competition:
    """Messages are our own, because the client's can hold signed URLs."""

    def __init__(self, name: str, settings: Params) -> None:
        self.name = name
        self.settings = settings
        self._api: Any = None

    def download(self) -> Path:
        """Return the competition's zip, fetched once into the user cache."""
        folder = cache_folder("kaggle") / self.name
        archive = folder / f"{self.name}.zip"
        if not _is_sound(archive):
            writable_cache("kaggle")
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
        # They are all zero for someone who has not submitted yet, and so is on no team.
        if limits.num_allowed_now < 1 and (limits.num_today or limits.num_total):
            spent = f"{limits.num_today} submissions today; try again tomorrow"
            if limits.limited_by_total:
                spent = f"{limits.num_total} submissions, the most that the competition allows"
            raise BoardlabError(f"Kaggle's quota is spent, so nothing was sent: {spent}.")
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
        return retrying(self.settings, tries)(self._try, action)

    def _try(self, action: Callable[[Any], T]) -> T:
        try:
            with _time_limit(self.settings["timeout"]), redirect_stdout(StringIO()):
                return action(self._signed_in())
        except requests.HTTPError as error:
            status = error.response.status_code if error.response is not None else 0
            kind = Transient if status == 429 or status >= 500 else BoardlabError
            raise kind(self._explain(status, error.response)) from None
        except requests.Timeout:
            raise Transient(
                f"Kaggle gave no answer for {self.settings['timeout']:g} seconds."
            ) from None
        except (requests.RequestException, ValueError):
            raise Transient(
                "Kaggle cannot be reached, or its answer was cut short. Check the network. "
                "The demo profile needs none: boardlab run --data demo."
            ) from None

    def _signed_in(self) -> Any:
        if self._api is None:
            import kaggle  # Importing it tries to sign in, and may use the network.
            from kagglesdk import get_access_token_from_env

            try:
                if not kaggle.api.config_values.get("auth_method"):
                    kaggle.api.authenticate()
            except SystemExit:
                pass
            if not kaggle.api.config_values.get("auth_method"):
                token, source = get_access_token_from_env()
                if token:  # The client passes over a bad token as if there were none.
                    raise BoardlabError(
                        f"Kaggle's token in {source} has expired or is invalid. Make a new one."
                    )
                raise BoardlabError(
                    "no Kaggle credentials were found. Set KAGGLE_API_TOKEN, or run `kaggle auth "
                    "login`, or point data.scrabble.competition.path at a zip that you have."
                )
            self._api = kaggle.api
        return self._api

    def _explain(self, status: int, response: requests.Response | None) -> str:
        said = self._reason(response)
        answer = f"(HTTP {status}: {said})" if said else f"(HTTP {status})"
        if status == 403 and (not said or re.search(r"(?i)\brules\b", said)):
            return (
                f"Kaggle refused {answer}. Accept the competition's rules at "
                f"https://www.kaggle.com/competitions/{self.name}/rules, if you have not."
            )
        known = {
            401: f"Kaggle rejected the credentials {answer}. If expired, make a new token.",
            429: f"Kaggle is limiting requests {answer}. Wait a few minutes.",
        }
        return known.get(status, f"Kaggle refused {answer}.")

    def _reason(self, response: requests.Response | None) -> str:
        """Return Kaggle's own words, less any secret."""
        try:
            body = response.json() if response is not None else {}
            said = str(body.get("error", body)["message"])
        except (ValueError, KeyError, TypeError, AttributeError):
            return ""
        for name in ("key", "token") if self._api else ():
            if secret := self._api.config_values.get(name):
                said = said.replace(secret, "***")
        return re.sub(r"\?\S+", "", said)  # A URL's signature is in its query.
