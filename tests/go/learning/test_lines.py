"""Starts off the book, the lines that are read from them, and what those teach."""

import numpy as np
import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st

from boardlab.core.io.inference import MAIN, Network
from boardlab.core.training.export import export
from boardlab.go.encodings.reading import flags
from boardlab.go.encodings.reading.lessons import Tree
from boardlab.go.encodings.reading.windows import Window
from boardlab.go.encodings.views import View, after
from boardlab.go.learning import batches, labels, lines, starts
from boardlab.go.learning.lines import Choice, Line
from boardlab.go.learning.starts import Start
from boardlab.go.models.reader_net import ReaderNet
from boardlab.go.reader.evaluator import Evaluator
from boardlab.go.reader.reader import Reader
from boardlab.go.rules import without_liberties
from tests.go.boards import P, problems, read

KILL = read(f"(;SZ[9]{P}(;B[ba];W[aa];B[ca]C[Correct])(;B[aa];W[ba]))")
VIEW = View(KILL.start, "B")
VITAL, BESIDE = (0, 1), (0, 2)


@pytest.fixture(scope="module")
def network():
    return Reader.find(model="packaged").network


@pytest.fixture
def fight(network):
    return lines.Fight(Evaluator(network, Window.of_problem(KILL)), network, VIEW)


@given(record=problems, seed=st.integers(0, 99))
def test_every_start_is_a_position_that_can_stand(network, record, seed):
    evaluate = Evaluator(network, Window.of_problem(record))
    if start := starts.of_problem(record, evaluate, np.random.default_rng(seed)):
        board = start.view.position.checked()
        assert not any(without_liberties(board.stones(side), board.empty) for side in "BW")


def test_a_tempting_move_is_never_the_books_and_loses_only_where_the_book_says(fight):
    tree = Tree(KILL)
    drawn = [starts.tempted(tree, fight.evaluate, np.random.default_rng(n)) for n in range(60)]
    known = {(start.view.mover, start.winner) for start in drawn if start}
    assert not {start.view for start in drawn if start} & set(tree.views.values())
    assert ("W", "W") in known and not known & {("W", "B"), ("B", "W")}
    assert any(winner is None for _, winner in known)


def test_a_wrong_move_is_read_out_to_its_refutation(fight):
    line = fight.read_out(Start(after(VIEW, BESIDE), "W"), 32)
    first = next(each for each in labels.lessons(line) if each.view == line.start.view)
    assert line.result > 0.8 and not line.goes_against_the_book
    assert len(line.searches) == 1  # The refutation makes two eyes, which ends the line.
    assert (first.wins, max(first.moves, key=lambda move: move[1])[0]) == (1, VITAL)


def test_the_winner_of_each_position_follows_from_the_end(fight):
    line = fight.read_out(Start(VIEW), 32)
    on_the_line = [each for each in labels.lessons(line) if each.ending]
    assert len(on_the_line) == len(line.searches) >= lines.PLAIN_MOVES
    assert all((each.wins > 0.5) == (each.view.mover == "B") for each in on_the_line)
    assert not any(each.moves for each in on_the_line if each.view.mover == "W")


def test_hindsight_overrules_a_search_that_was_wrong():
    searches = [
        [Choice(BESIDE, 30, 0.9), Choice(VITAL, 9, 0.6), Choice(None, 1, -1)],
        [Choice(VITAL, 30, 0.9)],
    ]
    taught = {
        each.view: each for each in labels.lessons(Line(Start(VIEW), (0, 5, 0, 7), searches, -1))
    }
    assert taught[VIEW].wins < 0.5 and not taught[VIEW].moves
    assert taught[after(VIEW, BESIDE)].moves == ((VITAL, 1),)
    assert taught[after(VIEW, VITAL)].wins == pytest.approx(0.2)
    assert after(VIEW, None) not in taught


def test_a_line_that_goes_against_the_book_teaches_only_the_books_word():
    start = Start(after(VIEW, BESIDE), "W")
    (lesson,) = labels.lessons(Line(start, (0, 5, 0, 7), [[Choice((0, 0), 30, -0.9)]], -1))
    assert (lesson.view, lesson.wins, lesson.moves) == (start.view, 1, ())


def test_batches_and_eight_bits_answer_as_the_plain_network_does(tmp_path, monkeypatch):
    windows = [Window(range(rows), range(columns), 19) for rows, columns in ((11, 6), (5, 7)) * 3]
    view = VIEW._replace(position=KILL.start._replace(size=19))
    samples = {"flags": np.stack([flags.encode(view, windows[0])] * 2)}
    torch.manual_seed(0)
    module = ReaderNet(12, 3, 1, 1, eight_bits=True)
    export(module, samples, tmp_path, MAIN)

    def ask(networks, window):
        evaluate = Evaluator(networks[0], window)
        return np.stack([evaluate(each).ownership for each in (view, after(view, VITAL))])

    class Plain:
        def run(self, inputs, _):
            return [each.detach().numpy() for each in module(torch.tensor(inputs["flags"]))[:3]]

    monkeypatch.setattr(batches, "BATCH", 4)
    batched = batches.in_step(ask, windows, [tmp_path], "cpu")
    for window, found in zip(windows, batched, strict=True):
        plain = ask([Plain()], window)
        assert found == pytest.approx(plain, abs=1e-5)
        assert 0 < abs(ask([Network(tmp_path)], window) - plain).max() < 0.02
