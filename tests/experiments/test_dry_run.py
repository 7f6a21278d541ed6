"""`boardlab run --dry`."""

from tests.workspaces import edit, ok


def steps(workspace, *arguments):
    found = workspace.boardlab("run", "--dry", "--json", *arguments).json
    return {step["stage"]: (step["is_certain"], step["cause"]) for step in found}


def test_it_names_what_an_edit_would_rerun_and_changes_nothing(workspace):
    assert ok(workspace.boardlab("run", "--dry")) == "Nothing would run.\n"
    edit(workspace / "src/boardlab/go/models/corner_cnn.py", "import torch", "import  torch")
    edit(workspace / "conf/tictactoe/models/best.yaml", "hidden: 32", "hidden: 8")
    before = ok(workspace.shell("git", "diff"))
    found = steps(workspace)
    assert found["go-train@reference"] == (True, "code: src/boardlab/go/models/corner_cnn.py")
    assert found["tictactoe-train@best"] == (True, "settings: tictactoe.models.best.network.hidden")
    assert found["go-calibrate@reference"] == (False, "after go-train@reference")
    assert "report" in found and "go-train@best" not in found
    assert not any(stage.startswith("scrabble") for stage in found)
    assert ok(workspace.shell("git", "diff")) == before


def test_a_profile_is_only_tried(workspace):
    before = (workspace / "conf/local/overrides.yaml").read_text()
    found = steps(workspace, "tictactoe", "--data", "public")
    assert found["tictactoe-download"][0] and all(name.startswith("tictactoe") for name in found)
    assert (workspace / "conf/local/overrides.yaml").read_text() == before
