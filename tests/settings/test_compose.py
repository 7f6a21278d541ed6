import pytest
import yaml

from boardlab.core.base.stage import build, built, load_params
from tests.paths import ROOT
from tests.workspaces import Workspace


def test_the_committed_params_are_the_composed_defaults(here):
    committed = Workspace(ROOT).shell("git", "show", "HEAD:params.yaml")
    if committed.status:
        pytest.skip("this is not a git checkout")
    # The working copy is what will be committed, unless it holds a profile or an experiment.
    assert load_params(here.path) in (yaml.safe_load(committed.out), load_params(ROOT)), (
        "params.yaml is not conf/'s. After `dvc exp apply`, run `boardlab keep workspace`."
    )


@pytest.mark.parametrize(
    "choice",
    [
        "data=public",
        "data=kaggle",
        "trainer=gpu",
        "trainer=ddp",
        "+debug=default",
        "+logger=csv",
        "+callbacks=[early_stopping,lr_monitor]",
        "+trainer.accumulate_grad_batches=2",
        "+trainer.fast_dev_run=true",
        "+trainer.profiler=simple",
        "trainer.precision=16-mixed",
        "go/models@go.models.reference=adagrad",
    ],
)
def test_every_config_composes_and_builds(here, choice):
    before = load_params(here.path)
    here.configure(choice)
    params = load_params(here.path)
    assert params != before
    for game in ("tictactoe", "go", "scrabble"):
        for model in params[game]["models"].values():
            network = build(model["network"])
            weights = [] if hasattr(network, "fit") else list(network.parameters())
            assert not weights or build(model["train"]["optimizer"], weights).param_groups
    assert "_target_" not in str(built(params["trainer"]))
    here.configure(f"~{choice.partition('=')[0].lstrip('+')}")
    assert load_params(here.path) == before


def test_a_group_that_is_set_to_null_is_left_out(here):
    here.configure("data=public", "go/models@go.models.reference=null")
    assert list(load_params(here.path)["go"]["models"]) == ["best", "reader"]


def test_a_profile_and_a_value_stay_until_they_are_changed(here):
    here.configure("data=public", "go.split.test=0.2")
    here.configure()
    params = load_params(here.path)
    assert (params["data"]["profile"], params["go"]["split"]["test"]) == ("public", 0.2)
    here.configure("--reset")
    assert load_params(here.path)["data"]["profile"] == "demo"


@pytest.mark.parametrize(
    ("override", "message"),
    [
        ("go.models.best.train.epoch=3", "nearest is go.models.best.train.epochs"),
        ("+go.split.tset=0.1", "nearest is go.split.test"),
        ("+go.models.best.network.chanels=8", "nearest is go.models.best.network.channels"),
        ("+go.models.reference.train.optimizer.beta=1", "optimizer.betas"),
        ("go.models.best.train.epochs=0", "go.models.best.train.epochs is 0"),
        ("go.models.best.network.blocks=-1", "go.models.best.network.blocks is -1"),
        ("scrabble.split.test=0.95", "nothing to train on"),
        ("data=pubic", "public"),
        ("data.go.games.path=nowhere", "does not exist"),
        ("+go.models.best.code.network=src/nowhere.py", "does not exist"),
        ("go.models.best.network._target_=boardlab.go.nets.Net", "no module boardlab.go.nets"),
        ("+trainer.gradient_clip_vall=1", "nearest is trainer.gradient_clip_val"),
        ("trainer.gradient_clip_val=1", "Write + before"),
        ("trainer.precision=half", "trainer.precision"),
        ("+debug=defualt", "default"),
        ("~debug", "not among the overrides"),
    ],
)
def test_a_bad_setting_is_named_and_changes_nothing(here, override, message):
    before = (here / "params.yaml").read_text()
    assert message in here.boardlab("configure", override).error
    assert (here / "params.yaml").read_text() == before
    assert not (here / "conf/local/overrides.yaml").exists()
