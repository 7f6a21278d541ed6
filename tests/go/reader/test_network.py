"""The pretrained weights, the inputs, and what the trees teach."""

import gzip
import os
import subprocess

import numpy as np
import pytest
import torch
from hypothesis import given

from boardlab.core.base.errors import BoardlabError
from boardlab.core.training.data import bucketed
from boardlab.go.encodings.reading import examples, flags, lessons
from boardlab.go.encodings.reading.windows import HEIGHT, WIDTH, Window
from boardlab.go.encodings.views import View, after
from boardlab.go.formats import columns, katago_network, point_flags
from boardlab.go.models.reader_net import ReaderNet, layout_of
from boardlab.go.record import coordinate
from boardlab.go.rules import bits, points
from tests.go.boards import position, problems, read

NETWORK = "g170-b6c96-*.bin.gz"
LADDER = position(". . . .", ". . X .", ". X O .", ". . . X")
CORNER = position(". . . X O .", "X X X X O .", "O O O O O .", ". . . . . .", ". X . O X .")
KATAGO = """
logToStderr = false
logAllGTPCommunication = false
logSearchInfo = false
rules = japanese
numSearchThreads = 1
maxVisits = 1
"""


@pytest.fixture(scope="module")
def weights(mirrored):
    return katago_network.read(mirrored(NETWORK))


def marked(board, flag, mover="B"):
    seen = flags.encode(View(board, mover), Window.around(0, board.size))
    return set(map(tuple, np.argwhere(seen >> flag & 1).tolist()))


def test_a_ladder_works_until_a_stone_stands_in_its_way():
    assert marked(LADDER, point_flags.LADDERED) == {(2, 2)}
    assert marked(LADDER, point_flags.LADDER_MOVE) == {(2, 3), (3, 2)}
    assert marked(LADDER, point_flags.LADDER_MOVE, "W") == set()
    broken = LADDER._replace(white=LADDER.white | bits([(1, 4), (4, 1)]))
    assert marked(broken, point_flags.LADDERED) == set()


@pytest.mark.parametrize("board", [LADDER, CORNER, CORNER._replace(size=19)])
def test_the_outputs_are_katagos(weights, mirrored, board, tmp_path):
    if not (program := os.environ.get("BOARDLAB_TEST_KATAGO")):
        pytest.skip("BOARDLAB_TEST_KATAGO does not name the program")
    size = board.size
    stones = " ".join(f"{c} {coordinate(p, size)}" for c in "BW" for p in points(board.stones(c)))
    komi = board.white.bit_count() - board.black.bit_count()  # KataGo charges a point a stone.
    (tmp_path / "gtp.cfg").write_text(KATAGO)
    said = subprocess.run(
        [program, "gtp", "-model", mirrored(NETWORK), "-config", "gtp.cfg"],
        input=f"boardsize {size}\nkomi {komi}\nset_position {stones}\nkata-raw-nn 0\nquit\n",
        cwd=tmp_path,
        capture_output=True,
        text=True,
        check=True,
    ).stdout.split()
    policy, white = (
        np.nan_to_num(np.array(said[said.index(key) + 1 :][: size * size], float))
        for key in ("policy", "whiteOwnership")
    )
    network = ReaderNet(96, 6, 0, 0).eval()
    network.start_from(weights)
    seen = flags.encode(View(board, "B"), Window.around(0, size))
    with torch.no_grad():
        logits, _, ownership, *_ = network(torch.from_numpy(seen[None]))
    assert -ownership.tanh().numpy().ravel() == pytest.approx(white, abs=1e-3)
    ours = logits.softmax(1).numpy().ravel() * (policy > 0)
    assert ours / ours.sum() == pytest.approx(policy / policy.sum(), abs=1e-3)


def test_the_network_of_ten_blocks_says_where_it_gathers(mirrored):
    layout = layout_of(katago_network.read(mirrored("g170e-b10c128-*.bin.gz")))
    assert layout == {"channels": 128, "blocks": 10, "gathering": [4, 7]}


def test_a_network_of_another_size_or_a_damaged_file_is_refused(weights, mirrored, tmp_path):
    with pytest.raises(BoardlabError, match="channels: 96, blocks: 6"):
        ReaderNet(24, 3, 0, 0).start_from(weights)
    whole = gzip.decompress(mirrored(NETWORK).read_bytes())
    for data in (b"<html>", gzip.compress(whole[:100_000]), gzip.compress(b"name 14 22 19")):
        (tmp_path / "net.gz").write_bytes(data)
        with pytest.raises(BoardlabError, match=r"net\.gz is not a gzipped KataGo network"):
            katago_network.read(tmp_path / "net.gz")


def test_padding_changes_no_output():
    torch.manual_seed(0)
    network = ReaderNet(12, 3, 1, 1).eval()
    seen = flags.encode(View(CORNER, "B"), Window.around(0, 9))
    with torch.no_grad():
        bare, padded = (network(torch.from_numpy(x[None])) for x in (seen, np.pad(seen, (0, 3))))
    assert padded[2][:, :9, :9].numpy() == pytest.approx(bare[2].numpy(), abs=1e-5)
    assert padded[-1].numpy() == pytest.approx(bare[-1].numpy(), abs=1e-5)


KILL = read(
    "(;SZ[9]AW[ab][bb][cb][db][da]AB[ac][bc][cc][dc][ec][eb][ea]"
    "(;B[ba];W[aa];B[ca]C[Correct])(;B[aa];W[ba]))"
)


def test_a_tree_teaches_the_winner_of_each_position_and_that_passing_loses():
    start, *rest = lessons.of_problem(KILL, np.random.default_rng(0))
    assert (start.wins, start.moves) == (True, (((0, 1), 1),))
    first = {each.view: each for each in rest}
    right, wrong, passed = (first[after(start.view, p)] for p in ((0, 1), (0, 0), None))
    assert (right.wins, wrong.wins, passed.wins) == (False, True, True)
    assert wrong.moves == (((0, 1), 1),) and passed.ending == wrong.ending != start.ending


def test_the_pretrained_network_teaches_who_owns_the_group(weights):
    rows = [
        {"id": f"{at}", "split": split, "book": "", "chapter": ""} | columns.problem_row(KILL)
        for at, split in enumerate(("train", "validation", "test", "near_test"))
    ]
    arrays, splits, memory = examples.of_books([], rows, 200, weights, "cpu")
    assert memory is weights and len(splits["validation"]) == 1
    assert (arrays["kind"] >= 0).sum() == 1  # The held-out copies teach nothing.
    theirs = arrays["flags"][0] >> point_flags.THEIRS & 1 > 0
    assert arrays["owners"][0][theirs].mean() > 64


@given(problems)
def test_a_window_is_cut_down_to_where_the_action_is(record):
    point = next(points(record.start.black))
    action = np.zeros((record.start.size,) * 2)
    action[point] = 1
    window = Window.around(0, record.start.size).focused(action)
    assert min(window.shape) <= HEIGHT and max(window.shape) <= WIDTH
    assert bits([point]) & window.area & ~window.cut_edge


def test_batches_hold_one_bucket_and_every_row_once():
    rows, buckets = np.arange(403), np.arange(403) % 4
    order = bucketed(rows, buckets, 10, seed=0, epoch=0)
    assert sorted(order) == list(rows) and list(order) != list(bucketed(rows, buckets, 10, 0, 1))
    assert sum(len(set(batch)) > 1 for batch in buckets[order[:400]].reshape(-1, 10)) <= 3
