"""A run uses the settings that the user last gave, or stops and names the command that does."""

import contextlib
import io
import random
import re

import pytest
import yaml

from boardlab.core.base.errors import BoardlabError
from boardlab.core.base.stage import load_params
from boardlab.settings import check, code, compose, reconcile
from tests.workspaces import Workspace, edit, fresh, ok

BEST = "conf/tictactoe/models/best.yaml"
HIDDEN = "tictactoe.models.best.network.hidden"
EPOCHS = "tictactoe.models.best.train.epochs"


def best(workspace):
    model = load_params(workspace.path)["tictactoe"]["models"]["best"]
    return model["network"]["hidden"], model["train"]["epochs"]


def run_check(workspace):
    """Run the stage as `dvc repro` does, and give what it said."""
    with contextlib.chdir(workspace.path), contextlib.redirect_stderr(io.StringIO()) as said:
        check.run(load_params())
    return said.getvalue()


def experiment(workspace, *arguments):
    return workspace.shell("dvc", "exp", "run", "check", *arguments)


@pytest.fixture
def new(tmp_path):
    """A workspace with git and DVC, in which nothing has run."""
    return fresh(tmp_path / "new")


def test_dvc_repro_trains_an_edit_of_conf(workspace):
    before = workspace.metrics("tictactoe")["best"]["accuracy"]
    edit(workspace / BEST, "hidden: 32", "hidden: 2")
    assert "tictactoe-train@best" in workspace.shell("dvc", "repro", "tictactoe-submit").stages_run
    assert workspace.metrics("tictactoe")["best"]["accuracy"] < before
    assert workspace.shell("dvc", "status", "--json").json.keys() == {"report"}


def test_a_hand_edit_lasts_until_conf_changes_that_key(here):
    edit(here / "params.yaml", "hidden: 32", "hidden: 2")
    assert "boardlab keep workspace" in run_check(here)
    reconcile.before_run(here.path, ["data=public"])
    assert best(here) == (2, 50) and load_params(here.path)["data"]["profile"] == "public"
    edit(here / BEST, "epochs: 50", "epochs: 7")
    run_check(here)
    assert best(here) == (2, 7)
    edit(here / BEST, "hidden: 32", "hidden: 8")
    assert "boardlab keep" not in run_check(here)
    assert best(here) == (8, 7)


def test_configuring_one_key_leaves_a_hand_edit_of_another(here):
    edit(here / "params.yaml", "hidden: 32", "hidden: 2")
    here.configure(f"{EPOCHS}=7")
    assert best(here) == (2, 7)
    here.configure(f"{HIDDEN}=32")
    assert best(here) == (32, 7)


def test_a_hand_edit_may_add_and_remove_keys(here):
    params = load_params(here.path)
    params["trainer"]["gradient_clip_val"] = 1.0
    del params["go"]["models"]["reference"]
    (here / "params.yaml").write_text(yaml.safe_dump(params))
    reconcile.before_run(here.path, [])
    reconcile.before_run(here.path, ["data=demo"])
    assert load_params(here.path) == params


def test_edits_of_both_stop_every_run_and_lose_neither(here):
    edit(here / BEST, "epochs: 50", "epochs: 7")
    edit(here / "params.yaml", "hidden: 32", "hidden: 2")
    for _ in range(2):
        with pytest.raises(BoardlabError, match="boardlab configure && dvc repro"):
            run_check(here)
    for command in (["run"], ["tictactoe", "train"], ["sweep", "tictactoe", f"{HIDDEN}=4"]):
        assert "both may have been edited" in here.boardlab(*command).error
    assert best(here) == (2, 50)
    assert re.search(rf"{HIDDEN} +2 +32", here.boardlab("configure").err)
    assert best(here) == (32, 7)


def test_the_same_edit_after_git_restored_both_files_is_not_taken_for_a_hand_edit(here):
    original = {name: (here / name).read_text() for name in ("params.yaml", BEST)}
    edit(here / BEST, "hidden: 32", "hidden: 2")
    run_check(here)
    for name, text in original.items():
        (here / name).write_text(text)
    load_params(here.path)  # This takes longer than one tick of the file system's clock.
    edit(here / BEST, "hidden: 32", "hidden: 2")
    with pytest.raises(BoardlabError, match="boardlab configure"):
        run_check(here)


def test_without_a_readable_lock_a_disagreement_stops_dvc_repro(here):
    (here / "params.lock").write_text("<<<<<<< HEAD\nparams: a\n=======\n")
    edit(here / BEST, "hidden: 32", "hidden: 2")
    with pytest.raises(BoardlabError, match="boardlab configure"):
        run_check(here)
    reconcile.before_run(here.path, [])
    assert best(here) == (2, 50) and not run_check(here)


@pytest.mark.parametrize(
    ("path", "old", "new"),
    [
        ("conf/config.yaml", "data: demo", "data: public"),
        ("conf/config.yaml", "trainer: auto", "trainer: ddp"),
        ("conf/go/default.yaml", "  - _self_", "  - models@models.more: adagrad\n  - _self_"),
    ],
)
def test_an_edit_that_changes_the_stages_stops_dvc_repro(here, path, old, new):
    before = load_params(here.path)
    edit(here / path, old, new)
    with pytest.raises(BoardlabError, match=r"To train what conf/ says: boardlab run$"):
        run_check(here)
    assert load_params(here.path) == before
    reconcile.before_run(here.path, [])
    assert load_params(here.path) == compose.composed(here.path) != before


def test_boardlab_run_drops_the_link_to_a_file_that_has_been_deleted(here):
    source = here / "mine.py"
    source.write_text("from torch.optim import AdamW as Mine\n")
    edit(here / BEST, "torch.optim.AdamW", "mine.Mine")
    run_check(here)
    link = here / code.LINKS / "mine.py"
    assert link.is_symlink()
    source.unlink()
    edit(here / BEST, "mine.Mine", "torch.optim.AdamW")
    reconcile.before_run(here.path, [])
    assert not link.is_symlink()


def test_an_invalid_edit_does_not_reach_params(here):
    edit(here / BEST, "epochs: 50", "epochs: 0")
    with pytest.raises(BoardlabError, match=f"{EPOCHS} is 0"):
        run_check(here)
    assert best(here) == (32, 50)


def test_a_clone_without_the_local_overrides_reproduces_what_was_committed(here):
    here.configure(f"{HIDDEN}=2")
    (here / compose.LOCAL).unlink()
    assert not run_check(here) and best(here) == (2, 50)


def test_local_overrides_outlast_a_pull_of_somebody_elses_params(here):
    theirs = {name: (here / name).read_text() for name in ("params.yaml", "params.lock")}
    here.configure(f"{HIDDEN}=2")
    for name, text in theirs.items():
        (here / name).write_text(text)
    run_check(here)
    assert best(here) == (2, 50)


def test_after_any_edits_one_at_a_time_each_key_has_its_last_value(here):
    rng = random.Random(0)
    last = {"hidden": 32, "epochs": 50}
    for value in range(101, 109):
        key = rng.choice(sorted(last))
        if rng.random() < 0.5:
            (here / BEST).write_text(
                re.sub(rf"\b{key}: \d+", f"{key}: {value}", (here / BEST).read_text())
            )
        else:
            edit(here / "params.yaml", f" {key}: {last[key]}\n", f" {key}: {value}\n")
        last[key] = value
        reconcile.adopt(here.path, reconcile.for_repro(here.path))
        assert best(here) == (last["hidden"], last["epochs"])


@pytest.mark.slow
def test_an_experiments_values_are_its_own_and_get_no_warning(new):
    assert experiment(new, "-S", f"{EPOCHS}=0").status
    reconcile.before_run(new.path, [])
    for arguments, values in (
        ([f"{HIDDEN}=2"], (2, 50)),
        ([f"{EPOCHS}=7"], (32, 7)),
        ([], (32, 50)),
    ):
        said = ok(experiment(new, *(f"--set-param={each}" for each in arguments)))
        assert "conf/" not in said and best(new) == values


@pytest.mark.slow
@pytest.mark.parametrize("how", ["apply", "branch", "commit", "hand"])
def test_dvc_exp_run_stops_before_it_undoes_adopted_values(new, workspace, how):
    if how == "apply":  # DVC checks every output out, so each stage must have run.
        new = workspace
    new.configure("trainer=cpu")
    ok(new.shell("git", "commit", "--allow-empty", "-am", "Use the CPU"))
    if how == "hand":
        edit(new / "params.yaml", "hidden: 32", "hidden: 2")
        ok(new.shell("dvc", "repro", "check"))
    elif how == "commit":
        ok(experiment(new, "-S", f"{HIDDEN}=2"))
        ok(new.shell("git", "commit", "-am", "Narrow"))
    else:
        ok(experiment(new, "--temp", "-S", f"{HIDDEN}=2", "-n", "narrow"))
        ok(new.shell("dvc", "exp", how, "narrow"))
    if how == "branch":
        ok(new.shell("git", "checkout", "narrow-branch"))
    assert "boardlab keep" in new.boardlab("sweep", "tictactoe", f"{EPOCHS}=7").error
    for arguments in ([], ["-S", f"{EPOCHS}=7"]):
        stopped = experiment(new, *arguments)
        assert stopped.status and "boardlab keep workspace" in stopped.err
        assert best(new) == (2, 50)
    if how == "commit":
        new.configure()
    else:
        ok(new.boardlab("keep", "workspace"))
    ok(experiment(new))
    assert best(new) == (32 if how == "commit" else 2, 50)


@pytest.mark.slow
def test_a_committed_edit_of_conf_reaches_a_clones_dvc_repro(new, tmp_path):
    edit(new / BEST, "hidden: 32", "hidden: 2")
    ok(new.shell("git", "commit", "-am", "Narrow"))
    ok(new.shell("git", "clone", ".", tmp_path / "clone"))
    clone = Workspace(tmp_path / "clone")
    ok(clone.shell("dvc", "repro", "check"))
    assert best(clone) == (2, 50)
