import hashlib
import io
import socket
import tarfile
import time

import pytest

from boardlab.core.base.errors import BoardlabError
from boardlab.core.io import downloads
from boardlab.core.io.archives import members
from boardlab.core.io.downloads import fetch

BODY = b"x,o,b\n" * 1000
SETTINGS = {"timeout": 0.3, "tries": 3, "backoff": 0}


@pytest.fixture(autouse=True)
def cache(tmp_path, monkeypatch):
    monkeypatch.setenv("BOARDLAB_CACHE", str(tmp_path / "cache"))
    return tmp_path / "cache"


@pytest.fixture
def out(tmp_path):
    (tmp_path / "out").mkdir()
    return tmp_path / "out"


def file_at(url):
    return {"url": f"{url}/boards.data", "sha256": hashlib.sha256(BODY).hexdigest()}


FAULTS = {
    "the connection was cut": lambda request: request.reply(BODY[:100], length=len(BODY)),
    "no answer for 0.3 seconds": lambda request: time.sleep(0.6),
    "HTTP 429": lambda request: request.reply(status=429, Retry_After=0),
    "HTTP 503": lambda request: request.reply(status=503),
    "do not match the digest": lambda request: request.reply(b"other"),
    "a web page": lambda request: request.reply(b"<!DOCTYPE html><title>Sign in</title>"),
}


@pytest.mark.parametrize("fault", FAULTS)
def test_a_passing_fault_is_retried(fault, serve, out):
    answers = iter([FAULTS[fault], lambda request: request.reply(BODY)])
    fetch(file_at(serve(lambda request: next(answers)(request))), out, SETTINGS)
    assert (out / "boards.data").read_bytes() == BODY


@pytest.mark.parametrize("fault", FAULTS)
def test_a_lasting_fault_is_named_and_leaves_no_file(fault, serve, out, cache):
    with pytest.raises(BoardlabError, match=fault):
        fetch(file_at(serve(FAULTS[fault])), out, SETTINGS)
    assert [path for path in (*out.iterdir(), *cache.rglob("*")) if path.is_file()] == []


def test_a_vanished_source_is_not_retried_and_the_way_out_is_named(serve, out):
    asked = []
    url = serve(lambda request: asked.append(1) or request.reply(status=404))
    with pytest.raises(BoardlabError, match=r"HTTP 404.*switch it off"):
        fetch(file_at(url), out, SETTINGS)
    assert len(asked) == 1


def test_with_no_network_the_message_names_the_demo(out):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        with pytest.raises(BoardlabError, match=r"no network.*--data demo"):
            fetch(file_at(f"http://127.0.0.1:{deaf.getsockname()[1]}"), out, SETTINGS)


def test_a_file_is_fetched_once_unless_its_cached_copy_is_damaged(serve, out, cache):
    asked = []
    file = file_at(serve(lambda request: asked.append(1) or request.reply(BODY)))
    for _ in range(2):
        fetch(file, out, SETTINGS)
    assert len(asked) == 1
    next(cache.rglob("boards.data")).write_bytes(b"damaged")
    fetch(file, out, SETTINGS)
    assert (len(asked), (out / "boards.data").read_bytes()) == (2, BODY)


def test_a_mirror_may_be_a_base_url(serve, out, monkeypatch):
    paths = []
    url = serve(lambda request: paths.append(request.path) or request.reply(BODY))
    monkeypatch.setenv("BOARDLAB_MIRROR", f"{url}/copy/")
    fetch(file_at("https://data.invalid/a"), out, SETTINGS)
    assert paths == ["/copy/data.invalid/a/boards.data"]


def test_an_archive_in_a_mirror_folder_is_checked_by_its_members(tmp_path, out, monkeypatch):
    archive = tmp_path / "mirror/data.invalid/abc.tar.gz"
    archive.parent.mkdir(parents=True)
    with tarfile.open(archive, "w:gz") as tar:
        for name in ("top/games/deep/a.sgf", "top/README", "../../escape"):
            info = tarfile.TarInfo(name)
            info.size = len(BODY)
            tar.addfile(info, io.BytesIO(BODY))
    listing = f"{hashlib.sha256(BODY).hexdigest()}  games/deep/a.sgf\n"
    file = {"url": "https://data.invalid/abc.tar.gz", "members": ["games/*.sgf"]}
    monkeypatch.setenv("DVC_ROOT", str(tmp_path))
    monkeypatch.setenv("BOARDLAB_MIRROR", "mirror")
    fetch(file | {"sha256": hashlib.sha256(listing.encode()).hexdigest()}, out, SETTINGS)
    assert list(members(out)) == [("games/deep/a.sgf", BODY)]
    pinned = file | {"sha256": hashlib.sha256(listing.encode()).hexdigest()}
    with monkeypatch.context() as patch:  # The cached zip is not unpacked again.
        patch.delattr(downloads, "members")
        fetch(pinned, out, SETTINGS)
    next((tmp_path / "cache").rglob("abc.zip")).write_bytes(b"damaged")
    fetch(pinned, out, SETTINGS)
    assert list(members(out)) == [("games/deep/a.sgf", BODY)]
    with pytest.raises(BoardlabError, match="digest"):
        fetch(file | {"sha256": "0" * 64}, out, SETTINGS)
