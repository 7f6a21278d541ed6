"""Fetches a source's files: from the user cache, `BOARDLAB_MIRROR` or the network."""

import hashlib
import os
import shutil
import time
from fnmatch import fnmatchcase
from pathlib import Path
from urllib.parse import urlsplit

import requests
from tqdm import tqdm

from boardlab.core.base.console import bar_options, note
from boardlab.core.base.errors import BoardlabError
from boardlab.core.base.files import atomic, cache_folder
from boardlab.core.base.stage import Params
from boardlab.core.io.archives import MAX_ARCHIVE_BYTES, Member, members, pack

_OFFLINE = (
    "Check the network, or set BOARDLAB_MIRROR to a copy of the data. "
    "The demo profile needs neither: boardlab run --data demo"
)


class _Transient(Exception):
    """A failure that another try may not meet."""

    def __init__(self, message: str, wait: float = 0) -> None:
        super().__init__(message)
        self.wait = wait


def sha256(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def fetch(file: Params, folder: Path, settings: Params) -> None:
    """Put one of a source's `files` in `folder`, checked against its digest.

    GitHub's archives are not byte-stable, so a file with `members` is checked by those members
    and stored as a zip of them alone.
    """
    name = file["url"].rpartition("/")[2]
    cached = cache_folder("downloads") / file["sha256"] / name
    if not (cached.exists() and _accept(cached, file, folder)):
        _download(file, cached, folder, settings)


def _download(file: Params, cached: Path, folder: Path, settings: Params) -> None:
    location = _locate(file["url"])
    for attempt in range(1, settings["tries"] + 1):
        try:
            with atomic(cached) as scratch:
                if isinstance(location, Path):
                    shutil.copyfile(location, scratch)
                else:
                    _get(location, scratch, settings["timeout"])
                if not _accept(scratch, file, folder):
                    raise _Transient(_mismatch(scratch, file))
            return
        except _Transient as error:
            if attempt == settings["tries"] or isinstance(location, Path):
                raise BoardlabError(f"{_shown(location)}: {error}") from None
            note(f"{cached.name}: try {attempt} of {settings['tries']} failed; trying again")
            time.sleep(max(error.wait, settings["backoff"] * 2 ** (attempt - 1)))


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
    """A location for messages, less any password."""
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
                raise _Transient(status, min(int(wait), 60) if wait.isdecimal() else 0)
            if not response.ok:
                raise BoardlabError(
                    f"{_shown(url)}: {status}. If the source has vanished, give it a `path` to a "
                    "copy, or switch it off with `files=[]` (see docs/data.md)."
                )
            size = int(response.headers.get("Content-Length", 0)) or None
            bar = tqdm(desc=url[-30:], total=size, unit="B", unit_scale=True, **bar_options())
            with target.open("wb") as out, bar:
                for chunk in response.iter_content(1 << 16):
                    bar.update(out.write(chunk))
                    if out.tell() > MAX_ARCHIVE_BYTES:
                        raise BoardlabError(f"{_shown(url)} is over {MAX_ARCHIVE_BYTES >> 30} GB")
    except requests.exceptions.ChunkedEncodingError:
        raise _Transient("the connection was cut before the file ended") from None
    except requests.RequestException as error:
        if "timed out" in str(error):
            raise _Transient(f"no answer for {timeout:g} seconds. {_OFFLINE}") from None
        raise _Transient(f"no network connection to the server. {_OFFLINE}") from None


def _accept(download: Path, file: Params, folder: Path) -> bool:
    """Store the download in `folder` if its digest is right."""
    name = file["url"].rpartition("/")[2]
    if "members" not in file:
        if sha256(download) != file["sha256"]:
            return False
        shutil.copyfile(download, folder / name)
        return True
    try:
        inner = [Member(m.name.partition("/")[2], m.data) for m in members(download)]
    except BoardlabError:
        return False
    kept = sorted(m for m in inner if any(fnmatchcase(m.name, p) for p in file["members"]))
    listing = "".join(f"{hashlib.sha256(m.data).hexdigest()}  {m.name}\n" for m in kept)
    if hashlib.sha256(listing.encode()).hexdigest() != file["sha256"]:
        return False
    pack(kept, folder / f"{name.partition('.')[0]}.zip")
    return True


def _mismatch(download: Path, file: Params) -> str:
    with download.open("rb") as stream:
        if stream.read(512).lstrip().lower().startswith((b"<!doctype html", b"<html")):
            return "the server sent a web page instead of the file"
    return f"the contents do not match the digest {file['sha256']}"
