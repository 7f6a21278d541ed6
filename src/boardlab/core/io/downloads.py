"""Fetches a source's files: from the user cache, `BOARDLAB_MIRROR` or the network."""

import hashlib
import os
import shutil
from fnmatch import fnmatchcase
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import requests
from tenacity import (
    RetryCallState,
    Retrying,
    retry_if_exception_type,
    stop_after_attempt,
    wait_exponential,
)
from tqdm import tqdm

from boardlab.core.base.console import bar_options, note
from boardlab.core.base.errors import BoardlabError
from boardlab.core.base.files import atomic, cache_folder, sha256, writable_cache, write_text
from boardlab.core.base.stage import Params
from boardlab.core.io.archives import MAX_ARCHIVE_BYTES, Member, members, pack

_OFFLINE = (
    "Check the network, or set BOARDLAB_MIRROR to a copy of the data. "
    "The demo profile needs neither: boardlab run --data demo"
)


class Transient(BoardlabError):
    """A failure that another try may not meet."""

    def __init__(self, message: str, wait: float = 0) -> None:
        super().__init__(message)
        self.wait = wait


class Unreachable(Transient):
    """The server gave no answer."""


def fetch(file: Params, folder: Path, settings: Params) -> None:
    """Put one of a source's `files` in `folder`, checked against its digest.

    GitHub's archives are not byte-stable, so a file with `members` is checked by those members
    and stored as a zip of them alone. The cache keeps that zip, under its own digest.
    """
    cached = _cached(file)
    if not is_cached(file):
        writable_cache("downloads")
        _download(file, cached, settings)
        if "members" in file:
            write_text(cached.with_name("sha256"), sha256(cached))
    shutil.copyfile(cached, folder / cached.name)


def is_cached(file: Params) -> bool:
    cached = _cached(file)
    seal = cached.with_name("sha256")
    wanted = seal.read_text("utf-8", "replace") if seal.exists() else file["sha256"]
    return cached.exists() and sha256(cached) == wanted


def _cached(file: Params) -> Path:
    name = file["url"].rpartition("/")[2]
    if "members" in file:
        name = f"{name.partition('.')[0]}.zip"
    return cache_folder("downloads") / file["sha256"] / name


def retrying(settings: Params, tries: int | None = None, **options: Any) -> Retrying:
    """Return a policy that tries again after a `Transient`, as the settings and the server ask."""
    backoff = wait_exponential(multiplier=settings["backoff"])
    return Retrying(
        retry=retry_if_exception_type(Transient),
        stop=stop_after_attempt(tries or settings["tries"]),
        wait=lambda state: max(backoff(state), state.outcome.exception().wait),  # type: ignore[union-attr]
        reraise=True,
        **options,
    )


def _download(file: Params, cached: Path, settings: Params) -> None:
    location = _locate(file["url"])

    def attempt() -> None:
        with atomic(cached) as scratch:
            if isinstance(location, Path):
                shutil.copyfile(location, scratch)
            else:
                _get(location, scratch, settings["timeout"])
            if not _accept(scratch, file):
                raise Transient(_mismatch(scratch, file))

    def announce(state: RetryCallState) -> None:
        tries = f"{state.attempt_number} of {settings['tries']}"
        note(f"{cached.name}: try {tries} failed; trying again")

    try:
        retrying(settings, 1 if isinstance(location, Path) else None, before_sleep=announce)(
            attempt
        )
    except Transient as error:
        raise type(error)(f"{_shown(location)}: {error}") from None


def _locate(url: str) -> str | Path:
    mirror = os.environ.get("BOARDLAB_MIRROR")
    if not mirror:
        return url
    relative = url.partition("://")[2]
    if mirror.startswith(("http://", "https://")):
        return f"{mirror.rstrip('/')}/{relative}"
    # A queued experiment runs in a copy; a relative mirror is relative to the original.
    path = Path(os.environ.get("DVC_ROOT", "")) / Path(mirror).expanduser() / relative
    if not path.is_file():
        raise BoardlabError(f"BOARDLAB_MIRROR is {mirror}, which has no file {relative}")
    return path


def _shown(location: str | Path) -> str:
    """Return a location for messages, less any password."""
    if isinstance(location, Path):
        return str(location)
    parts = urlsplit(location)
    return parts._replace(netloc=parts.netloc.rpartition("@")[2]).geturl()


def _get(url: str, target: Path, timeout: float) -> None:
    try:
        with requests.get(url, stream=True, timeout=timeout) as response:
            status = f"HTTP {response.status_code} {response.reason}"
            if response.status_code in (408, 429) or response.status_code >= 500:
                wait = response.headers.get("Retry-After", "")
                raise Transient(status, min(int(wait), 60) if wait.isdecimal() else 0)
            if not response.ok:
                raise BoardlabError(
                    f"{_shown(url)}: {status}. If the source has vanished, give it a `path` to a "
                    "copy, or switch it off with `files=[]` (see docs/training/data.md)."
                )
            size = int(response.headers.get("Content-Length", 0)) or None
            bar = tqdm(desc=url[-30:], total=size, unit="B", unit_scale=True, **bar_options())
            with target.open("wb") as out, bar:
                for chunk in response.iter_content(1 << 16):
                    bar.update(out.write(chunk))
                    if out.tell() > MAX_ARCHIVE_BYTES:
                        raise BoardlabError(f"{_shown(url)} is over {MAX_ARCHIVE_BYTES >> 30} GB")
    except requests.exceptions.ChunkedEncodingError:
        raise Transient("the connection was cut before the file ended") from None
    except requests.RequestException as error:
        if "timed out" in str(error):
            raise Unreachable(f"no answer for {timeout:g} seconds. {_OFFLINE}") from None
        raise Unreachable(f"no network connection to the server. {_OFFLINE}") from None


def _accept(download: Path, file: Params) -> bool:
    """Say whether the digest is right. An archive is then cut down to its wanted members."""
    if "members" not in file:
        return sha256(download) == file["sha256"]
    inner = (Member(m.name.partition("/")[2], m.data) for m in members(download))
    try:
        kept = sorted(m for m in inner if any(fnmatchcase(m.name, p) for p in file["members"]))
    except BoardlabError:
        return False
    listing = "".join(f"{hashlib.sha256(m.data).hexdigest()}  {m.name}\n" for m in kept)
    if hashlib.sha256(listing.encode()).hexdigest() != file["sha256"]:
        return False
    pack(kept, download)
    return True


def _mismatch(download: Path, file: Params) -> str:
    with download.open("rb") as stream:
        if stream.read(512).lstrip().lower().startswith((b"<!doctype html", b"<html")):
            return "the server sent a web page instead of the file"
    return f"the contents do not match the digest {file['sha256']}"
