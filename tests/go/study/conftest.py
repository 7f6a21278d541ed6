import pytest
from playwright.sync_api import expect

from boardlab.go.similarity.index import index_path
from boardlab.go.similarity.library import Library
from tests.go.study.pages import DEVICES, NOTE_CLICKS, press
from tests.study_server import Server
from tests.workspaces import Workspace


@pytest.fixture(scope="session")
def index_of_best(built):
    """The workspace's own may be the reader's."""
    return Library(built.path, "best").index


@pytest.fixture
def best_only(built, index_of_best, tmp_path):
    """As the workspaces of the first release are. The packaged reader reads for it."""
    (link := tmp_path / "best only/models/go/best").parent.mkdir(parents=True)
    link.symlink_to(built / "models/go/best")
    index_of_best.save(index_path(tmp_path / "best only"))
    return Workspace(tmp_path / "best only")


@pytest.fixture
def start(best_only, tmp_path):
    servers = []

    def start(*options, workspace=best_only, is_default=False):
        servers.append(Server(workspace, tmp_path / "study.db", *options, is_default=is_default))
        return servers[-1]

    yield start
    for server in servers:
        if server.process.poll() is None:
            server.kill()


@pytest.fixture(params=DEVICES)
def device(request):
    return request.param


@pytest.fixture
def visit(browser):
    """Opens the app in a new browser. No script may fail, or ask anything of another site."""
    contexts, errors = [], []

    def visit(server, device="desktop", rank=True, url=None, **options):
        url = url or server.url
        contexts.append(context := browser.new_context(**DEVICES[device], **options))
        context.add_init_script(NOTE_CLICKS)
        context.on("weberror", lambda error: errors.append(error.error))
        context.on("request", lambda sent: sent.url.startswith(url) or errors.append(sent.url))
        page = context.new_page()
        page.goto(url)
        if rank:
            press(page, "Beginner (18k)")
            expect(page.locator("#why")).to_contain_text("Your chance")
        return page

    yield visit
    for context in contexts:
        context.close()
    assert errors == []
