import numpy as np
import pytest

from boardlab.core.base.errors import BoardlabError
from boardlab.core.io.archives import Member, members
from boardlab.core.stats import logistic
from boardlab.tictactoe import baselines, board_files, encoding, rules, symmetry
from boardlab.tictactoe.stages.clean import split
from tests.workspaces import DEMO


def labelled(path):
    return [(row.board, row.x_wins) for file in members(path) for row in board_files.read(file)]


def test_the_endings_are_the_boards_that_play_reaches():
    reached, frontier = set(), {"b" * 9}
    for mark in "xoxoxoxox":
        moved = {b[:i] + mark + b[i + 1 :] for b in frontier for i in range(9) if b[i] == "b"}
        reached |= {board for board in moved if rules.has_line(board, mark) or "b" not in board}
        frontier = moved - reached
    assert sorted(rules.endings()) == sorted(reached)
    assert (len(reached), len(set(map(symmetry.family, reached)))) == (958, 138)


def test_the_demo_file_lists_the_endings():
    expected = [(board, rules.has_line(board, "x")) for board in rules.endings()]
    assert labelled(DEMO["tictactoe"] / "endings.csv") == expected


def test_the_demo_file_is_the_uci_file(mirrored):
    assert labelled(DEMO["tictactoe"] / "endings.csv") == labelled(mirrored("tic-tac-toe.data"))


@pytest.mark.parametrize(
    "text",
    [
        "x,x,x,o,o,b,b,b,b,positive",
        "Endings\n\nTL;TM;TR;ML;MM;MR;BL;BM;BR;class\nX;X;X;O;O;B;B;B;B;TRUE",
        "result\t9\t8\t7\t6\t5\t4\t3\t2\t1\npositive\tb\tb\tb\tb\to\to\tx\tx\tx",
        "board,x_wins\nxxxoobbbb,True",
        "sep=;\nx;x;x;o;o;b;b;b;b;1,0;;",
        "x x x o o b b b b positive",
        "xxx|oob|bbb|yes",
        "xxx/oob/bbb,1",
        "Noughts, crosses, boxes\nclass;board;id\n1;XXXOOBBBB;0",
        "class,winner,1,2,3,4,5,6,7,8,9\nWAHR,x,x,x,x,o,o,b,b,b,b",
        "centre,top left,top centre,top right,middle left,middle right,bottom left,bottom centre,"
        "bottom right,result\no,x,x,x,o,b,b,b,b,1",
        "% ARFF\n@attribute a {b,o,x}\n@data\nx,x,x,o,o,b,b,b,b,positive\n% end",
    ],
)
def test_a_table_reads_the_same_in_any_layout(text):
    assert [row[1:] for row in board_files.read(Member("f", text.encode()))] == [
        ("xxxoobbbb", True)
    ]


@pytest.mark.parametrize("first", ["xxxoobbbz", "xo.x....o", "x,x,x,o,,,,,,positive", "xxxo"])
def test_a_damaged_first_row_is_not_taken_for_a_title(first):
    fault, row = board_files.read(Member("f", f"{first}\nxxxoobbbb".encode()))
    assert "f, line 1" in str(fault) and row.board == "xxxoobbbb"


def test_too_large_a_file_is_refused():
    with pytest.raises(BoardlabError, match="f is over 8 MB"):
        list(board_files.read(Member("f", bytes(board_files.MAX_BYTES + 1))))


def test_a_shuffled_file_gets_the_same_split_and_the_second_split_keeps_twins_together():
    labels = {board: rules.has_line(board, "x") for board in rules.endings()}
    table = split(labels, {"train": 0.8, "seed": 200})
    assert table.equals(split(dict(reversed(labels.items())), {"train": 0.8, "seed": 200}))
    assert table.split.value_counts().to_dict() == {"train": 766, "test": 192}
    assert set(table.family[table.apart_test]).isdisjoint(table.family[~table.apart_test])
    train = table[table.split == "train"]
    start, cells = np.array([[1, 2, 0, 4, 0, 0, 1, 4, 0]]), encoding.encode(train.board)["board"]
    weights = baselines.perceptron_pass(start, cells, train.x_wins.to_numpy())
    assert weights.tolist() == [[7, 6, 8, 4, 7, 4, 6, 6, 7]]


def test_calibration_stays_finite_when_the_classes_separate_and_refuses_one_class():
    margins = np.linspace(-3, 3, 100)
    chances = logistic.probability(margins, logistic.fit(margins, margins > 0, "boards"))
    assert 0 < chances[0] < 0.05 and 0.95 < chances[-1] < 1
    with pytest.raises(BoardlabError, match="only one class"):
        logistic.fit(margins, margins > 9, "boards")
