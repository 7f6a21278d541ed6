"""Fixtures: a web server, a browser, the real data, and a small workspace that DVC has run."""

import gc
import os
import shutil
import socket
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest
from filelock import FileLock
from hypothesis import HealthCheck, settings
from playwright.sync_api import expect, sync_playwright

from tests.go.study.pages import DEVICES, NOTE_CLICKS
from tests.workspaces import Workspace, build

# Two workers that each spin two OpenMP threads on two cores run ten times slower.
os.environ["OMP_NUM_THREADS"] = "1"
os.environ["DVC_NO_ANALYTICS"] = "1"
os.environ.pop("BOARDLAB_WORKSPACE", None)
os.environ["BOARDLAB_OFFLINE"] = "1"  # Only `downloading` lets the packaged models fetch anything.
os.environ["BOARDLAB_CONFIG"] = str(Path(__file__).parent / "no settings")
# Only `mirrored` may see the mirror. The second name carries it on to xdist's workers.
MIRROR = os.environ.setdefault("BOARDLAB_TEST_MIRROR", os.environ.pop("BOARDLAB_MIRROR", ""))
gc.set_threshold(50_000)  # Otherwise each worker spends much of its time looking through torch.

settings.register_profile(
    "quick",
    derandomize=True,
    deadline=None,
    max_examples=60,
    database=None,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("quick")


def pytest_collection_modifyitems(items):
    """One worker starts building the workspace while the other runs the tests that need none."""
    needy = [item for item in items if "built" in item.fixturenames]
    items[:] = [*needy[:1], *(item for item in items if item not in needy), *needy[1:]]


@pytest.fixture(scope="session")
def mirrored():
    """Finds a file of the real data by its name."""
    if not MIRROR or not Path(MIRROR).is_dir():
        pytest.skip("BOARDLAB_MIRROR does not name a folder with the real data")
    return lambda name: next(Path(MIRROR).resolve().rglob(name))


@pytest.fixture(scope="session")
def built(tmp_path_factory, worker_id):
    """A workspace after `boardlab run`, made once for all workers. Tests only read it.

    Runs that name one BOARDLAB_TEST_FOLDER share it too.
    """
    base = tmp_path_factory.getbasetemp()
    own = base if worker_id == "master" else base.parent
    folder = Path(os.environ.get("BOARDLAB_TEST_FOLDER", own), "built")
    with FileLock(f"{folder}.lock"):
        if not folder.exists():
            build(folder)
    assert (folder / "outputs/scrabble/submission.csv").exists(), "the pipeline did not finish"
    return Workspace(folder)


@pytest.fixture
def workspace(built, tmp_path):
    """A copy of `built` that a test may change."""
    return built.copy(tmp_path / "workspace")


@pytest.fixture
def downloading(monkeypatch, tmp_path):
    """Lets first-use downloads run, from a mirror that the test gives, into an empty cache."""

    def start(mirror):
        monkeypatch.delenv("BOARDLAB_OFFLINE", raising=False)
        monkeypatch.setenv("BOARDLAB_MIRROR", str(mirror))
        monkeypatch.setenv("BOARDLAB_CACHE", str(tmp_path / "cache"))

    return start


@pytest.fixture
def unreachable():
    """The address of a loopback port that this test holds, and does not listen on."""
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        yield f"http://127.0.0.1:{held.getsockname()[1]}"


@pytest.fixture
def serve():
    """Starts a loopback server that passes each request to a function; gives its address."""
    servers = []

    def start(answer):
        class Handler(BaseHTTPRequestHandler):
            def do_GET(self):
                self.body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
                answer(self)

            do_POST = do_PUT = do_GET

            def reply(self, body=b"", status=200, length=None, **headers):
                self.send_response(status)
                for name, value in {"Content_Length": length or len(body), **headers}.items():
                    self.send_header(name.replace("_", "-"), str(value))
                self.end_headers()
                self.wfile.write(body)

            def log_message(self, *args):
                pass

        servers.append(ThreadingHTTPServer(("127.0.0.1", 0), Handler))
        threading.Thread(target=servers[-1].serve_forever, args=[0.02], daemon=True).start()
        return f"http://127.0.0.1:{servers[-1].server_port}"

    yield start
    for server in servers:
        server.shutdown()
        server.server_close()


@pytest.fixture(scope="module")
def browser():
    program = next(
        filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None
    )
    if program is None:
        pytest.skip("there is no chromium on PATH")
    expect.set_options(timeout=20_000)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=["--disable-quic"])


@pytest.fixture(params=DEVICES)
def device(request):
    return request.param


@pytest.fixture
def open_page(browser):
    """Opens the app in a new browser. No script may fail, or ask anything of another site."""
    contexts, errors = [], []

    def open_page(url, path, device, cookies=None, **options):
        contexts.append(context := browser.new_context(**DEVICES[device], **options))
        context.add_init_script(NOTE_CLICKS)
        context.add_cookies(
            [{"name": k, "value": v, "url": url} for k, v in (cookies or {}).items()]
        )
        context.on("weberror", lambda error: errors.append(error.error))
        context.on("request", lambda sent: sent.url.startswith(url) or errors.append(sent.url))
        page = context.new_page()
        page.goto(url + path)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert errors == []
