"""The real server, started as a user starts it, on a free loopback port."""

import re
import signal
import subprocess

import requests

from tests.workspaces import environment


class Server:
    def __init__(self, workspace, db, *options):
        self.db, self.port = db, 0
        self.command = [
            "boardlab",
            "go",
            "study",
            "--workspace",
            workspace.path,
            "--db",
            db,
            *options,
        ]
        self.start()

    def start(self):
        command = [*self.command, "--no-browser", "--port", str(self.port)]
        self.process = subprocess.Popen(
            command, env=environment(), stderr=subprocess.PIPE, text=True
        )
        line = self.process.stderr.readline()
        assert line.startswith("Studying at"), line + self.process.stderr.read()
        self.url, self.port = re.search(r"(http://\S+:(\d+))/", line).groups()

    def kill(self):
        self.process.send_signal(signal.SIGKILL)
        assert "Traceback" not in self.process.communicate()[1]

    def client(self):
        session = requests.Session()
        return lambda method, path, **more: session.request(
            method, f"{self.url}/api/{path}", timeout=60, **more
        )
