import pytest

from tests.scrabble.study.app_server import AppServer


@pytest.fixture
def start(tmp_path):
    """Starts the app on this test's own database. Its first Scrabble answer takes seconds."""
    servers = []

    def start(*options):
        servers.append(AppServer(tmp_path, *options))
        return servers[-1]

    yield start
    for server in servers:
        if server.process.poll() is None:
            server.kill()


@pytest.fixture(scope="session")
def club(tmp_path_factory):
    """One app for all the tests that can share it, each as a member of their own."""
    server = AppServer(tmp_path_factory.mktemp("club"), "--club")
    yield server
    server.kill()


@pytest.fixture
def call(club):
    """A new member's client, for the routes under /api/scrabble."""
    return club.member()


@pytest.fixture
def visit(open_page):
    """Opens a page of a client's app, such as `games`, logged in as that client is."""

    def visit(call, path, device="desktop", **options):
        return open_page(call.url, f"/scrabble/{path}", device, call.cookies, **options)

    return visit
