"""The stage `learn`, with real searches and training on the small workspace's problems."""

import csv
import json

import pytest

from boardlab.core.base.stage import build, load_params
from boardlab.core.io.stored import read_table
from boardlab.go.learning import lines, rounds
from boardlab.go.stages import learn
from tests.workspaces import ok

TINY = "go.learn={rounds: 3, lines: 24, visits: 6, gate_visits: 4, first: 300, positions: 64}"


def test_rounds_search_training_problems_alone_and_resume_and_are_gated(workspace, monkeypatch):
    workspace.configure(TINY, "go.learn.learned=64", "go.learn.network={channels: 6, blocks: 1}")
    monkeypatch.chdir(workspace.path)
    monkeypatch.setattr(rounds, "SHARD", 12)
    params = load_params()
    searched = []
    read = lines.read

    def watched(network, teacher, row, *rest):
        if len(searched) == 20:
            searched.append(None)
            raise KeyboardInterrupt
        searched.append(row["split"])
        return read(network, teacher, row, *rest)

    monkeypatch.setattr(lines, "read", watched)
    with pytest.raises(KeyboardInterrupt):
        learn.run(params)
    (folder,) = (workspace / ".checkpoints/go-learn").iterdir()
    assert 0 < json.loads((folder / "round-0/gate.json").read_text())[rounds.DECIDES] < 1
    # The gates' files stand for a round that helps, one that gains nothing, and one that gains
    # less than the books alone do.
    shares = {"0": 0.5, "1": 0.6, "2": 0.6, "3": 0.7}
    shares |= {"1/control": 0.55, "2/control": 0.5, "3/control": 0.75}
    for name, share in shares.items():
        scores = {"first_move": 0, "first_move_searched": 0, rounds.DECIDES: share}
        path = folder / f"round-{name}/gate.json"
        path.parent.mkdir(exist_ok=True)
        path.write_text(json.dumps(scores))
    learn.run(params)

    assert set(searched[:20] + searched[21:]) == {"train"}
    assert len(searched[21:]) == 12 + 24 + 24  # The first file of lines was whole.
    with learn.FIGURES.open() as file:
        assert [row["kept"] for row in csv.DictReader(file)] == ["1", "1", "0", "0"]
    assert [path.name for path in workspace.path.glob("data/go/lessons/round-*")] == ["round-1"]
    assert "visits_on_right_moves" in ok(
        workspace.shell("dvc", "plots", "show", "--json", "go-rounds")
    )

    tables = [read_table(learn.LAYOUT.clean / f"{name}.parquet") for name in ("games", "problems")]
    encoding = params["go"]["models"]["reader"]["encoding"]
    without, with_lessons = (
        build(encoding | {"learned": count}).examples(*(each.to_dict("records") for each in tables))
        for count in (0, 500)
    )
    added = len(with_lessons.rows["train"]) - len(without.rows["train"])
    assert added == pytest.approx(500, abs=40)
