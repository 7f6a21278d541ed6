"""The real app with the packaged models, and clients of its Scrabble routes."""

import secrets

import requests

from tests.study_server import Server
from tests.workspaces import Workspace


class Client:
    def __init__(self, url):
        self.url = url
        self.session = requests.Session()

    def __call__(self, method, path, **more):
        return self.session.request(method, f"{self.url}/api/scrabble/{path}", timeout=180, **more)

    def json(self, method, path, **more):
        reply = self(method, path, **more)
        assert reply.ok, reply.text
        return reply.json()

    @property
    def cookies(self):
        return dict(self.session.cookies)


class AppServer(Server):
    def __init__(self, folder, *options):
        super().__init__(Workspace(folder), folder / "study.db", *options, is_default=True)

    def member(self):
        """A client who has just joined the club, or the one user of an app without accounts."""
        client = Client(self.url)
        if "--club" in self.command:
            newcomer = {
                "name": secrets.token_hex(4),
                "password": "correct horse",
                "join_code": self.join_code,
            }
            client.session.post(
                f"{self.url}/api/account/register", json=newcomer
            ).raise_for_status()
        return client
