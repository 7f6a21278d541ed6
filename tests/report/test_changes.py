"""The Markdown for a pull request."""

import json

import pytest

from tests.workspaces import edit, ok

SINCE = ("report", "--since", "HEAD", "--markdown")
TREES = "scrabble.models.rack_only.network.max_iter"


def test_rounding_noise_is_no_change(workspace):
    metrics = workspace.metrics("scrabble")
    metrics["best"]["rmse"] += 1e-4
    (workspace / "metrics/scrabble.json").write_text(json.dumps(metrics))
    (workspace / "src/boardlab/cli/go.py").write_text("")
    ok(workspace.shell("dvc", "commit", "--force", "scrabble-predict"))
    assert ok(workspace.boardlab(*SINCE)).splitlines() == [
        "Nothing changed since <code>HEAD</code> that the models depend on."
    ]


def test_what_was_not_reproduced_gets_no_figures(workspace):
    workspace.configure(f"{TREES}=1")
    with (workspace / "src/boardlab/go/models/fight_net.py").open("a") as source:
        source.write("\n")
    shown = ok(workspace.boardlab(*SINCE))
    assert (
        "`scrabble-train@rack_only` has not run" in shown and "`go-train@best` has not run" in shown
    )
    assert TREES in shown and "verdict" not in shown and "tictactoe" not in shown


def test_an_edit_of_conf_alone_is_a_change(workspace):
    edit(workspace / "conf/go/models/reader.yaml", "games: 3600", "games: 5")
    assert "no effect on this profile's settings: <code>conf/go" in ok(workspace.boardlab(*SINCE))
    edit(workspace / "conf/tictactoe/models/best.yaml", "hidden: 32", "hidden: 2")
    shown = ok(workspace.boardlab(*SINCE))
    assert "network.hidden" in shown and "Not reproduced" in shown and "verdict" not in shown


@pytest.mark.slow
def test_a_verdict_is_paired_if_the_old_rows_are_at_hand(workspace):
    workspace.configure("tictactoe.models.best.train.epochs=1")
    ok(workspace.shell("dvc", "repro", "tictactoe-predict"))
    paired = ok(workspace.boardlab(*SINCE))
    ok(workspace.shell("dvc", "gc", "--workspace", "--force"))
    unpaired = ok(workspace.boardlab(*SINCE))
    assert "**worse**" in paired and "unpaired" not in paired and "unpaired" in unpaired
    assert paired.count("| same") == 1 and "on the demo data" in paired
