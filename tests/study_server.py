"""The real server, started as a user starts it, on a free loopback port."""

import re
import signal
import subprocess
import time
from contextlib import suppress

import psutil
import requests

from tests.workspaces import environment


class Server:
    def __init__(self, workspace, db, *options, is_default=False):
        """Unless `is_default`, the workspace's own model is named, since it is the demo's."""
        self.db, self.port = db, 0
        self.command = ["boardlab", "go", "study", "--workspace", workspace.path, "--db", db]
        self.command += (
            options if is_default else ["--model", workspace.model_for("go", "study"), *options]
        )
        self.start()

    def start(self):
        command = [*self.command, "--no-browser", "--port", str(self.port)]
        self.process = subprocess.Popen(
            command, env=environment(), stderr=subprocess.PIPE, text=True
        )
        line = self.process.stderr.readline()
        assert line.startswith("Studying at"), line + self.process.stderr.read()
        self.url, self.port = re.search(r"(http://\S+:(\d+))/", line).groups()
        if "--club" in self.command:
            self.join_code = self.process.stderr.readline().split()[-1]

    def kill(self, how=signal.SIGKILL):
        """The workers share its standard error, so this returns only once they have ended too."""
        self.process.send_signal(how)
        errors = self.process.communicate(timeout=60)[1]
        if how == signal.SIGKILL:  # A worker that was just starting finds its server gone.
            assert all("spawn_main" in each for each in errors.split("Traceback")[1:]), errors
        else:
            assert "Traceback" not in errors and "Warning" not in errors, errors

    def kill_workers(self):
        """The result is whether there were any."""
        children = psutil.Process(self.process.pid).children()
        workers = []
        with suppress(psutil.Error):
            workers = [each for each in children if "spawn_main" in " ".join(each.cmdline())]
            for worker in workers:
                worker.kill()
        return bool(workers)

    def client(self):
        session = requests.Session()
        return lambda method, path, **more: session.request(
            method, f"{self.url}/api/{path}", timeout=60, **more
        )


def eventually(ask, seconds=120):
    """The first true value that `ask` gives."""
    for _ in range(20 * seconds):
        if value := ask():
            return value
        time.sleep(0.05)
    raise AssertionError("it never happened")


def begin_upload(call, files, **params):
    form = [("files", (name, data)) for name, data in files.items()]
    reply = call("POST", "uploads", files=form, params=params)
    assert reply.ok, reply.text
    return reply.json()["id"]


def upload_state(call, job):
    return next(each for each in call("GET", "uploads").json() if each["id"] == job)


def upload(call, files, **params):
    """Send files by their names, and give the summary once the job is done."""
    job = begin_upload(call, files, **params)
    eventually(lambda: upload_state(call, job)["state"] in ("done", "failed"))
    ended = upload_state(call, job)
    assert ended["state"] == "done", ended
    return ended["summary"]
