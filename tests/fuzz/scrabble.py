"""The Scrabble readers, each followed by what the commands do with its result."""

import io
import json
import struct
import tempfile
from contextlib import redirect_stderr, suppress
from pathlib import Path

import numpy as np

from boardlab.core.base.errors import BadRecord, BoardlabError
from boardlab.core.io.archives import Member
from boardlab.scrabble import slips
from boardlab.scrabble.engine import leaves
from boardlab.scrabble.formats import competition, gcg, turns_table, words
from boardlab.scrabble.game import replay
from boardlab.scrabble.review import games

GAME = """#character-encoding ISO-8859-2
#player1 Zoë Zoë Example
#player2 b Second
#lexicon CSW21
#note Variant: classic
#board-layout CrosswordGame
>Zoë: ?AEJNQO 8g JOE +20 20
#note a note
> that runs on
>b: AEILNRT H7 T(O)ILNER +10 10
>b: AEILNRT -- -10 0
>Zoë: ?AINQOU -QO +0 20
>b: AEILNRT G8 JAR +11 11 CROSS,WORDS
>b: UNKNOWN (challenge) +5 16
>Zoë: ?AAINUU -4
>b: EEILNTT - +0
>Zoë: ?AAINUU 10G .AIn +3 23
>Zoë: (EEILNTT) +14 37
>b: EEILNTT (time) +-10 6
>b: EEILNTT (EEILNTT) -7 -1
#rack1 ABC
#incomplete ABC
"""
HEADER = ",".join(competition.TURN_COLUMNS)
TABLES = f"""{HEADER}
1,1,NA,AEINRST,8G,NA,4,4,NA
1,2,b,?EORTVV,9H,TRUE,7.0,7,Play
1,3,b,?EORTVV,NA,--,-7,0,Exchange
1E+00,4,NA,EIQORST,NA,#NAME?,0,4,Exchange
1,5,b,NA,NA,(AB),8,8,End
\fsep=;
game_id;lexicon
1;"CSW21"
\fgame_id,nickname,rating
1,NA,"1,537.5"
\f{HEADER}
2,1,a,AEINRST,NA,NA,NA,NA,NA
"""


def use(game):
    if isinstance(game, BadRecord):
        return
    with suppress(BoardlabError), redirect_stderr(io.StringIO()):
        turns = replay(game)
        slips.of_game(game, turns), turns_table.rows(1, game, turns, "", "")
        assert all(abs(n) < 2**15 for t in turns for n in (t.event.points, t.score, t.lead))
        games.up_to(game, turns, len(turns) + 1)


def read_gcg(data):
    for game in gcg.read(Member("a.json" if data.startswith((b"{", b"[")) else "a.gcg", data)):
        use(game)


def read_tables(data):
    """The files are a form feed apart."""
    names = ("turns_train.csv", "games.csv", "scores.csv", "turns_test.csv")
    for number, _, game in competition.read(map(Member, names, data.split(b"\f"))):
        assert abs(number) < 2**63
        use(game)


def read_words(data):
    with redirect_stderr(io.StringIO()):
        found = words.parse(Member("words.txt", data))
    assert found
    assert all(w.isascii() and w.isalpha() and w.isupper() and 2 <= len(w) <= 15 for w in found)


def read_leaves(data):
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "a.klv").write_bytes(data)
        assert np.isfinite(leaves.read_path(Path(folder))).all()


READERS = {
    "gcg": (
        read_gcg,
        [GAME.encode(), GAME.encode("iso8859-2") * 2, json.dumps({"day": [GAME]}).encode()],
    ),
    "tables": (read_tables, [TABLES.encode(), TABLES.replace(",", "\t").encode()]),
    "words": (
        read_words,
        [b"# list\naa lava\nQI#\tlife force\r\n", 'My list\n"AA"\n·AB·\nAD\nAE\n'.encode("utf-16")],
    ),
    "klv": (
        read_leaves,
        [struct.pack("<5I3h", 3, 0x400001, 0x800002, 0x1C00000, 3, 512, 128, -256)],
    ),
}
