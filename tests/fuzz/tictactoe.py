"""The reader of tic-tac-toe boards."""

import re

from boardlab.core.base.errors import BadRecord
from boardlab.core.io.archives import Member
from boardlab.tictactoe import board_files


def read_boards(data):
    for row in board_files.read(Member("boards.csv", data)):
        assert isinstance(row, BadRecord) or re.fullmatch("[xob]{9}", row.board)


READERS = {
    "boards": (
        read_boards,
        [
            b"x,x,x,o,o,b,b,b,b,positive\nx,o,x,o,x,o,o,x,o,negative\n",
            b"sep=;\nEndings\nTL;TM;TR;ML;MM;MR;BL;BM;BR;class\nX;X;X;O;O;B;B;B;B;TRUE\n",
            b'result\t9\t8\t7\t6\t5\t4\t3\t2\t1\n"1"\tb\tb\tb\tb\to\to\tx\tx\tx\n',
            b"% boards\nboard,x_wins\nxxx/oob/bbb,1\nx x x o o b b b b no\n",
        ],
    ),
}
