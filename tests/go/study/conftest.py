import pytest

from tests.study_server import Server


@pytest.fixture
def start(built, tmp_path):
    servers = []

    def start(*options, workspace=built):
        servers.append(Server(workspace, tmp_path / "study.db", *options))
        return servers[-1]

    yield start
    for server in servers:
        if server.process.poll() is None:
            server.kill()
