"""The packaged reader, which knows ownership, searching and mining as it does for players."""

from dataclasses import replace

import pytest

from boardlab import api
from boardlab.go import tasks
from boardlab.go.encodings.views import View
from boardlab.go.formats import columns, record_files
from boardlab.go.reader import playout
from boardlab.go.reader.evaluator import Evaluator
from boardlab.go.reader.fight import FightReader
from boardlab.go.reader.mining import moments
from boardlab.go.reader.reader import Reader
from boardlab.go.record import sgf_point
from boardlab.go.rules import Position, bits, points
from boardlab.go.similarity.library import Library
from boardlab.go.study.background import fights
from tests.go.boards import read
from tests.go.study.samples import lost_corner
from tests.workspaces import DEMO


@pytest.fixture(scope="module")
def reader():
    return Reader.find(model="packaged")


def test_it_knows_ownership_without_the_network_that_it_started_from(reader):
    assert reader.knows_ownership and not reader.folder.is_pretrained


def test_it_says_that_its_data_is_the_public_data(reader):
    assert reader.folder.description == "reader (packaged), trained on the public data"


def test_the_search_solves_most_of_the_generated_problems_without_their_proofs(reader):
    entries = record_files.read_path(DEMO["go"] / "problems.sgf")[::21]
    searches = [reader.fight(entry.record).search().run(32) for entry in entries]
    firsts = [search.root.ranked()[0].move for search in searches]
    right = [move in entry.record.solutions() for move, entry in zip(firsts, entries, strict=True)]
    assert sum(right) >= 0.7 * len(right)


@pytest.mark.parametrize("size", [9, 19])
def test_a_lost_corner_is_cut_out_of_its_game_and_marked(tmp_path, size):
    (tmp_path / "game.sgf").write_text(lost_corner().replace("SZ[9]", f"SZ[{size}]"), "utf-8")
    (moment,) = api.Go(tmp_path).mine(tmp_path / "game.sgf", player="Émile")
    assert (moment.kind, moment.missed, moment.solutions) == ("live", True, ["ba"])
    assert "[gg]" not in moment.sgf and "TR[da][ab][bb][cb][db]" in moment.sgf


def test_mining_finds_life_and_death_and_tactics_with_legal_lines(reader):
    entries = record_files.read_path(DEMO["go"] / "games.sgf")[:40]
    found = [moment for entry in entries for moment in moments.mine(reader, entry)]
    kinds = {moment.kind for moment in found}
    assert kinds & set(tasks.LIFE_AND_DEATH) and kinds - set(tasks.LIFE_AND_DEATH)
    for moment in found:
        assert tasks.marked_stones(moment.record) == moment.group
        assert not moment.record.pruned()[1]


def test_passing_fails_in_the_packaged_problems(reader):
    rows = [row for row in Library(model="packaged").index.problems if "marked" in row["prompt"]]
    verdicts = [
        playout.respond(reader, playout.fight_of(reader, record), record, [None])[0]
        for record in map(columns.problem, rows[::250])
    ]
    assert sum(not each.works for each in verdicts) >= 0.8 * len(verdicts)


def test_a_worker_reuses_its_reading_between_moves_and_answers_alike(reader, tmp_path, monkeypatch):
    rows = [row for row in Library(model="packaged").index.problems if "marked" in row["prompt"]]
    for record in map(columns.problem, rows[::900]):
        (answer, *_) = record.solutions()
        fight = fights.of(tmp_path, "packaged", record)
        playout.respond(reader, fight, record, [None])
        before = fight.evaluate.remembered
        again = playout.respond(reader, fights.of(tmp_path, "packaged", record), record, [answer])
        fresh = playout.fight_of(reader, record)
        assert again == playout.respond(reader, fresh, record, [answer])
        assert fight.evaluate.remembered - before < fresh.evaluate.remembered

    assert fights.of(tmp_path, "packaged", record) is fight
    monkeypatch.setattr(fights, "MOST_POSITIONS", 1)
    assert fights.of(tmp_path, "packaged", record) is not fight


def test_a_corner_is_embedded_alike_on_any_board():
    small = read("(;SZ[9]AB[ih][hh][gh][fh][fi]AW[ig][hg][gg][fg][eg][eh][ei];B[hi]C[Correct])")

    def moved(point):
        return point[0] + 10, point[1] + 10

    black, white = (bits(map(moved, points(side))) for side in small.start[1:3])
    tree = (small.tree[0]._replace(point=moved(small.tree[0].point)),)
    large = replace(small, start=Position(19, black, white), tree=tree)
    first, second = Library(model="packaged").embed([small, large])
    assert sgf_point(large.solutions()[0]) == "rs" and first @ second > 0.999


@pytest.mark.parametrize("knows_ownership", [True, False])
def test_the_policy_is_the_same_whatever_was_asked_before(reader, knows_ownership):
    record = record_files.read_path(DEMO["go"] / "sample.sgf")[0].record
    view = View(record.start, record.to_play)
    fresh, asked = (FightReader(reader.network, knows_ownership, view) for _ in range(2))
    mean = Evaluator(reader.network, asked.evaluate.window).mean_over_symmetries(view, 8)
    assert not asked.refusal
    for fight in (fresh, asked):
        assert fight.evaluate(view).policy == pytest.approx(mean.policy)
