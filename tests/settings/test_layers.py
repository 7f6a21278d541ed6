"""No edit is silently ignored."""

import pytest

from boardlab.core.base.stage import load_params
from boardlab.settings import editing, reconcile
from tests.workspaces import edit, ok

BEST, EPOCHS = "conf/scrabble/models/best.yaml", "scrabble.models.best.train.epochs"


def test_an_edit_that_a_later_file_overrides_names_that_file(here):
    edit(here / BEST, "epochs: 10", "epochs: 30")
    said = ok(here.boardlab("configure"))
    assert f"{EPOCHS} is 30 in {BEST}" in said and "conf/data/demo.yaml overrides it with 6" in said
    edit(here / BEST, "width: 40", "width: 41")
    assert "overrides" not in ok(here.boardlab("configure"))
    here.configure("scrabble.models.best.network.width=8")
    edit(here / BEST, "width: 41", "width: 42")
    assert "conf/local/overrides.yaml overrides it with 8" in ok(here.boardlab("configure"))


@pytest.mark.parametrize(
    ("path", "old"), [(BEST, "epochs: 10"), ("conf/go/models/best.yaml", "epochs: 3")]
)
def test_an_overridden_edit_stops_every_run_until_configure_has_named_it(here, path, old):
    edit(here / path, old, "epochs: 30")
    stopped = here.shell("python", "-m", "boardlab.settings.check").error
    assert "demo.yaml overrides" in stopped and "boardlab configure" in stopped
    assert here.boardlab("run").error == stopped
    here.configure()
    assert not ok(here.shell("python", "-m", "boardlab.settings.check"))


def test_an_edit_is_weighed_against_the_profile_that_a_run_switches_to(here):
    edit(here / "conf/go/models/reader.yaml", "positions: 300000", "positions: 7000")
    for flags in ([], ["--dry"]):
        assert "full.yaml overrides" in here.boardlab("run", "--data", "full", *flags).error
    assert load_params(here.path)["data"]["profile"] == "demo"

    reconcile.before_run(here.path, ["data=public"])
    assert load_params(here.path)["go"]["models"]["reader"]["encoding"]["positions"] == 7000


def test_explain_shows_each_layers_value(here):
    here.configure(f"{EPOCHS}=2")
    rows = [
        line.split()[1:]
        for line in ok(here.boardlab("configure", "--explain", EPOCHS)).splitlines()
    ]
    assert rows[1:] == [
        [BEST, "10"],
        ["conf/data/demo.yaml", "6"],
        ["conf/local/overrides.yaml", "2", "wins"],
    ]
    assert f"nearest is {EPOCHS}" in here.boardlab("configure", "--explain", EPOCHS[:-1]).error


@pytest.mark.parametrize(
    ("key", "value", "file"),
    [
        (EPOCHS, 9, "conf/data/demo.yaml"),
        ("scrabble.models.best.network.width", 96, BEST),
        (
            "scrabble.models.reference.train.optimizer.lr",
            1e-5,
            "conf/scrabble/models/reference.yaml",
        ),
        ("tictactoe.models.reference.network.start", None, "conf/tictactoe/models/reference.yaml"),
        ("go.models.best.calibrate.blocks.edge.whiten", 0.9, "conf/go/models/best.yaml"),
        ("trainer.gradient_clip_val", 1.0, "conf/trainer/auto.yaml"),
    ],
)
def test_a_setting_is_committed_to_the_file_that_decides_it_and_nothing_else_moves(
    here, key, value, file
):
    from boardlab.settings.compose import differences

    before, lines = load_params(here.path), set((here / file).read_text().splitlines())
    here.configure(
        f"+{key}=3" if key != "tictactoe.models.reference.network.start" else "trainer=auto"
    )
    assert editing.commit(here.path, {key: value}, [])[key].as_posix() == file
    here.configure()
    assert {k: now for k, (_, now) in differences(before, load_params(here.path)).items()} == {
        key: value
    }
    assert len(set((here / file).read_text().splitlines()) - lines) == 1
