import pytest
from playwright.sync_api import expect

from boardlab.go.similarity.index import index_path
from boardlab.go.similarity.library import Library
from tests.go.study.pages import press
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


@pytest.fixture
def visit(open_page):
    """Opens the app at Go in a new browser."""

    def visit(server, device="desktop", rank=True, url=None, **options):
        page = open_page(url or server.url, "", device, **options)
        if rank:
            press(page, "Beginner (18k)")
            expect(page.locator("#why")).to_contain_text("Your chance")
        return page

    return visit
