"""Searching ranges, with the real Optuna and the real DVC."""

import re
import shutil
import subprocess
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import optuna
import pytest
from optuna.distributions import CategoricalDistribution, FloatDistribution, IntDistribution

from boardlab.core.base import trials
from boardlab.experiments import runs
from boardlab.experiments.grid import Trial
from boardlab.experiments.runner import GIVEN_UP, running
from boardlab.experiments.search import policy, space, studies
from boardlab.settings import compose
from tests.paths import ROOT
from tests.workspaces import Workspace, environment, ok

BEST = "tictactoe.models.best"
RATE, HIDDEN = f"{BEST}.train.optimizer.lr", f"{BEST}.network.hidden"


@pytest.fixture(scope="module")
def current():
    return compose.composed(ROOT)


@pytest.mark.parametrize(
    ("text", "distribution"),
    [
        ("interval(0.001,0.1)", FloatDistribution(0.001, 0.1)),
        ("interval(1,5)", FloatDistribution(1, 5)),
        ("tag(log,interval(1e-3,0.1))", FloatDistribution(0.001, 0.1, log=True)),
        ("log(interval(1e-3,0.1))", FloatDistribution(0.001, 0.1, log=True)),
        ("int(interval(8,64))", IntDistribution(8, 64)),
        ("tag(log,int(interval(8,64)))", IntDistribution(8, 64, log=True)),
        ("range(8,33,8)", IntDistribution(8, 32, step=8)),
        ("choice(8,16)", CategoricalDistribution(["8", "16"])),
        ("8", CategoricalDistribution(["8"])),
    ],
)
def test_hydras_grammar_gives_optunas_distributions(current, text, distribution):
    assert space.parse([f"{RATE}={text}"], "tictactoe", current) == {RATE: distribution}


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ([f"{RATE}=interval(0.1,0.001)"], "is no range"),
        ([f"{RATE}=tag(log,interval(0,1))"], "is no range"),
        ([f"{RATE}=interval(-1,1)"], "greater than 0"),
        ([f"{HIDDEN}=interval(8,64)"], "write int(interval("),
        (["tictactoe.split.train=interval(0.5,0.9)"], "could not be compared"),
        ([f"{RATE}=interval(0.1,1)", "--storage", "shared.db"], "git's origin"),
    ],
)
def test_a_bad_search_is_refused_before_any_run(built, arguments, message):
    assert message in built.boardlab("sweep", "tictactoe", *arguments).error


@pytest.mark.parametrize("direction", ["minimize", "maximize"])
def test_only_a_curve_in_the_worst_quarter_is_given_up(direction):
    study = optuna.create_study(direction=direction, pruner=policy.pruner())

    def given_up_at(level, epochs):
        curve = policy.Curve(trial := study.ask())
        for epoch in range(1, epochs + 1):
            if curve.is_hopeless(epoch / epochs, level + epochs / epoch):
                study.tell(trial, state=optuna.trial.TrialState.PRUNED)
                return epoch / epochs
        study.tell(trial, level)
        return None

    assert [given_up_at(level, 20) for level in (1, 2, 3, 4, 5)] == [None] * 5
    assert [given_up_at(9, 20), given_up_at(9, 100), given_up_at(3, 100)] == [0.25, 0.25, None]


def test_the_leaders_differ_from_each_other_and_from_the_current_settings():
    study = optuna.create_study(direction="maximize")
    for width, value in [(1, 0.5), (32, 0.9), (8, 0.8), (8, 0.8), (4, 0.7)]:
        trial = study.ask()
        trial.set_user_attr(policy.POINT, {"width": str(width)})
        study.tell(trial, value)
    assert [each.number for each in policy.leaders(policy.ranked(study), {"width": 32})] == [2, 4]


@pytest.mark.filterwarnings("ignore:Heartbeat of storage")
def test_workers_make_up_for_a_lost_trial_and_keep_to_the_budget(tmp_path):
    storage = studies.Storage(tmp_path, None)
    study = storage.study("s")
    study.tell(study.ask(), 1.0)
    study.ask()  # Its process was killed.
    with ThreadPoolExecutor(3) as pool:
        workers = studies.Workers(storage, SimpleNamespace(is_stopping=False), pool, 3)
        workers.fill(study, 6, lambda trial: 0.0)
    assert [trial.state.name for trial in study.trials].count("COMPLETE") == 6
    assert len(study.trials) == 7


@pytest.mark.slow
def test_a_hopeless_trial_is_ended_and_leaves_nothing_behind(workspace):
    seen = []

    def is_hopeless(line):
        seen.extend(filter(None, [trials.point_in(line, "best")]))
        return len(seen) == 3

    trial = Trial("slow-trial1", [f"{BEST}.train.epochs=5000"], "a test", "predict")
    with running(workspace.path, "tictactoe", 1) as (runner, _):
        assert runner.run(trial, is_hopeless) == GIVEN_UP
    assert [done for done, _ in seen] == [0.0002, 0.0004, 0.0006]
    assert not runs.experiments(workspace.path)
    assert not [*workspace.path.glob(".dvc/tmp/exps/standalone/*/dvc.yaml")]
    assert not (workspace / ".checkpoints/slow-trial1").exists()


@pytest.mark.slow
def test_two_clones_share_a_search_and_reach_one_verdict(workspace, browser, tmp_path):
    ok(workspace.shell("dvc", "remote", "add", "--default", "store", tmp_path / "store"))
    ok(workspace.shell("git", "commit", "-am", "Add a remote"))
    ok(workspace.shell("dvc", "push"))
    ok(workspace.shell("git", "clone", "--bare", ".", tmp_path / "origin.git"))
    clones = [Workspace(tmp_path / name) for name in ("one", "two")]
    for clone in clones:
        ok(workspace.shell("git", "clone", tmp_path / "origin.git", clone.path))
        shutil.copytree(workspace / "conf/local", clone / "conf/local")
        ok(clone.shell("dvc", "pull"))
    search = ["sweep", "tictactoe", f"{RATE}=tag(log,interval(0.00001,0.0001))", "--name", "lr"]
    search += ["--trials", "2", "--seeds", "2", "--storage", str(tmp_path / "search.db"), "--json"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True}
    started = [
        subprocess.Popen(["boardlab", *search], cwd=each.path, env=environment(), **pipes)
        for each in clones
    ]
    said = [process.communicate()[0] for process in started]
    assert [process.returncode for process in started] == [0, 0], said
    made = [set(re.findall(r"\] (lr-\S+)", each)) for each in said]
    assert all(made) and not made[0] & made[1] and len(made[0] | made[1]) >= 2 + 3 * 2
    assert re.search(r"about \d\d:\d\d left", "".join(said))

    one, two = clones
    again = one.boardlab(*search, "--html", tmp_path / "search.html")
    assert "] lr-" not in again.err and again.json == two.boardlab("compare", "lr", "--json").json
    base, *leaders = again.json
    assert base["name"] == "lr-0" and [run["seed"] for run in base["runs"]] == [1, 2]
    assert len(leaders) == 2 and all(each["difference"] < 0 for each in leaders)
    assert "other ranges" in one.boardlab(*search, f"{HIDDEN}=choice(4,8)").error
    page = browser.new_page(viewport={"width": 360, "height": 640})
    page.goto((tmp_path / "search.html").as_uri())
    assert page.get_by_text("Each trial's accuracy by train.optimizer.lr").is_visible()
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    page.close()
