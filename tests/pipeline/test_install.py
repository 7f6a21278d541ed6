"""boardlab installed in an environment of its own, with only the dependencies that it declares."""

import json
import os
import re
import subprocess
import sys

import pytest
import requests

from tests.paths import ROOT
from tests.workspaces import SMALL, Workspace, environment, ok

pytestmark = pytest.mark.slow


def first_problem(workspace, folder, env):
    """What the study app serves when it is started from another folder."""
    command = (
        "boardlab",
        "go",
        "study",
        "--no-browser",
        "--port",
        "0",
        "--db",
        "study.db",
        "--model",
        "reader",
    )
    env = environment(**env, BOARDLAB_WORKSPACE=str(workspace.path))
    with subprocess.Popen(command, cwd=folder, env=env, stderr=subprocess.PIPE, text=True) as app:
        try:
            url = next(
                found[0] for line in app.stderr if (found := re.search(r"http://\S+/", line))
            )
            assert all(requests.get(url + page, timeout=60).ok for page in ("", "static/main.js"))
            return requests.get(f"{url}api/next?mode=book", timeout=60).json()["id"]
        finally:
            app.kill()


def test_a_wheel_and_a_git_url_each_run_the_demo_and_the_study_app(tmp_path):
    """The second workspace shares the first's DVC cache, so what is the same is not run twice.

    The networks are small, as `.ci/run` also runs the demo at its full size.
    """
    outside = Workspace(tmp_path)
    ok(outside.shell(sys.executable, "-m", "venv", "env"))
    env = {"PATH": os.pathsep.join([str(tmp_path / "env/bin"), os.environ["PATH"]])}
    env["PYTHONDONTWRITEBYTECODE"] = ""  # Or every stage would compile torch's source again.
    pip = ("env/bin/python", "-m", "pip")
    ok(outside.shell(*pip, "wheel", "--no-deps", ROOT))
    (wheel,) = tmp_path.glob("boardlab-*.whl")
    for name, origin, run in (
        ("wheel", wheel, ("boardlab", "run")),
        ("git", f"git+{ROOT.as_uri()}", ("dvc", "repro")),
    ):
        ok(outside.shell(*pip, "uninstall", "--yes", "boardlab"))
        ok(outside.shell(*pip, "install", "--no-compile", "-c", ROOT / "constraints.txt", origin))
        ok(outside.shell("boardlab", "init", name, **env))
        workspace = Workspace(tmp_path / name)
        for part in ("dvc.yaml", "conf/data/public.yaml"):
            assert (workspace / part).read_bytes() == (ROOT / part).read_bytes()
        ok(workspace.shell("dvc", "cache", "dir", "--local", tmp_path / "dvc-cache", **env))
        ok(workspace.shell("boardlab", "configure", *SMALL, **env))
        ok(workspace.shell(*run, **env))
        assert (workspace / "outputs/report.html").exists()
        assert workspace.metrics("tictactoe")["best"]["accuracy"] == 1
        index = json.loads((workspace / "outputs/go/index/problems.json").read_text())
        assert first_problem(workspace, tmp_path, env) == index["problems"][0]["id"]
        sample = workspace / "src/boardlab/scrabble/demo/sample.gcg"
        ok(workspace.shell("boardlab", "scrabble", "review", sample, "--html", "r.html", **env))


def test_the_players_install_is_light_and_plays_from_a_wheel_and_a_git_url(tmp_path):
    outside = Workspace(tmp_path)
    ok(outside.shell(sys.executable, "-m", "venv", "env"))
    pip = ("env/bin/python", "-m", "pip")
    ok(outside.shell(*pip, "wheel", "--no-deps", ROOT / "play"))
    (wheel,) = tmp_path.glob("boardlab_play-*.whl")
    ok(outside.shell(*pip, "install", "--no-compile", "-c", ROOT / "constraints.txt", wheel))
    installed = {each["name"].lower() for each in outside.shell(*pip, "list", "--format=json").json}
    assert not installed & {"torch", "pytorch-lightning", "dvc", "hydra-core", "kaggle"}
    ok(outside.shell("env/bin/python", ROOT / "scripts/check_play.py"))
    ok(outside.shell(*pip, "uninstall", "--yes", "boardlab-play"))
    ok(outside.shell(*pip, "install", "--no-compile", f"git+{ROOT.as_uri()}#subdirectory=play"))
    verdict = outside.shell("env/bin/boardlab", "tictactoe", "judge", "xxxoobbbb", "--json")
    assert verdict.json[0]["x_wins"] and "packaged" in verdict.err
