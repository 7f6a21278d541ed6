"""Word lists and leave values."""

import json
import struct
from itertools import combinations

import pytest

from boardlab.core.base.errors import BoardlabError
from boardlab.core.io.archives import Member
from boardlab.scrabble import rules
from boardlab.scrabble.engine import leaves
from boardlab.scrabble.formats import words

LAST, ACCEPTS = 1 << 22, 1 << 23


def parse(text):
    return words.parse(Member("w", text.encode()))


@pytest.mark.parametrize(
    "text",
    [
        "aa\r\nna \r\n\r\nNULL\r\nTrue",
        "MY LIST 2024\nAA\nNA\nNULL\nTRUE",
        "Club words, with meanings\n\nAA\tlava\nNA\tno\nNULL\tto void\nTRUE\treal",
        '"AA","lava"\n"NA","no"\n"NULL","to void"\n"TRUE","real"',
        "AA\xb7\n\xb7NA\xb7#\n-NULL+\n\xb7TRUE\treal",
        "AA\xa0lava\nNA|no\nNULL: to void\nTRUE;real",
    ],
)
def test_a_list_reads_the_same_in_any_layout(text):
    assert parse(text) == {"AA", "NA", "NULL", "TRUE"}


def test_a_line_that_is_left_out_is_named(capsys):
    assert parse("# list\nAA\nA\nantidisestablishment\nstraße\n") == {"AA"}
    assert "w, line 5: 'straße' is not a word" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("AA AB AD AE\nAG AH AI AL", "several words on a line"),
        ("AA,AB,ZA,AAH,AAL,ABA", "several words on a line"),
        ("bcf\tAA\thls\n\tAAHED\t", "hooks before its words"),
        ("\n".join(map("".join, combinations("ABCDEFGH", 3))), "alphagrams"),
        ("Q: AA\nA: AA", "not a word list"),
        ("\n" * (words.MAX_LINES + 1), "too large"),
    ],
    ids=["spaces", "commas", "hooks", "alphagrams", "quiz", "size"],
)
def test_a_layout_that_would_give_the_wrong_words_is_refused(text, message):
    with pytest.raises(BoardlabError, match=f"w .*{message}"):
        parse(text)


def klv(nodes, values, kind="h"):
    layout = f"<{len(nodes) + 2}I{len(values)}{kind}"
    return struct.pack(layout, len(nodes), *nodes, len(values), *values)


def test_leave_values_follow_the_trie(tmp_path):
    nodes = [1 | LAST, 2 | ACCEPTS, 1 << 24 | ACCEPTS | LAST]
    (tmp_path / "a.klv").write_bytes(klv(nodes, [512, 128, -256]))
    table = leaves.read_path(tmp_path)
    assert sorted(table[table != 0]) == [-1, 0.5, 2]


@pytest.mark.parametrize(
    ("name", "data", "message"),
    [
        ("a.klv", klv([1, *[1] * 200, 1 | LAST], []), "do not match"),
        ("a.klv2", klv([1, ACCEPTS | LAST], [25.2], "f"), "not 16 bits"),
        ("a.json", b"[" * 100_000, "recursion"),
        (
            "a.json",
            json.dumps(
                dict.fromkeys(("tile", "repeat"), dict.fromkeys(rules.TILES)) | {"imbalance": 0}
            ).encode(),
            "not finite",
        ),
    ],
    ids=["cycle", "floats", "nesting", "null"],
)
def test_damaged_leave_values_are_refused(tmp_path, name, data, message):
    (tmp_path / name).write_bytes(data)
    with pytest.raises(BoardlabError, match=message):
        leaves.read_path(tmp_path / name)
