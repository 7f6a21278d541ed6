"""Proofs of capture, on drawn boards and against a search that tries every move."""

from hypothesis import given, settings
from hypothesis import strategies as st

from boardlab.go.captures import Hunt
from boardlab.go.record import sgf_point
from boardlab.go.rules import Position, bit, bits, chains, other, points, without_liberties


def drawn(text):
    """X is Black, O is White, and Q is the white chain to catch."""
    rows = [row.split() for row in text.strip().splitlines()]

    def where(*marks):
        return bits((r, c) for r, row in enumerate(rows) for c, m in enumerate(row) if m in marks)

    return Position(len(rows), where("X"), where("O", "Q")), Hunt(where("Q"), "W")


def firsts(lines):
    return {sgf_point(line[0]) for line in lines}


OPEN = """
    . . . . . . . . .
    . . X X . . . . .
    . X Q . . . . . .
    . X . . . . . . .
    . . . . . . . . .
    . . . . . . . . .
    . . . . . . {} . .
    . . . . . . . . .
    . . . . . . . . .
"""


def test_a_ladder_works_until_a_stone_lies_on_its_path():
    position, hunt = drawn(OPEN.format("."))
    assert firsts(hunt.ladders(position)) == {"dc", "cd"}
    position, hunt = drawn(OPEN.format("O"))
    assert not hunt.ladders(position)


def test_a_net_holds_whatever_lies_on_the_ladders_path():
    position, hunt = drawn(OPEN.format("O"))
    assert "dd" in firsts(hunt.quick_captures(position))


def test_a_ko_is_no_capture():
    position, hunt = drawn("""
        . X O . .
        X Q . O .
        . X O . .
        . . . . .
        . . . . .
    """)
    assert not hunt.is_caught(position)


def can_take(position, stone, mover, moves_left):
    """Black is the attacker, and both sides try every move."""
    if not position.white & stone:
        return True
    if not moves_left:
        return False
    legal = (p for p in (*points(position.empty), None) if position.allows(mover, p))
    results = (
        can_take(position.play(mover, p), stone, other(mover), moves_left - (mover == "B"))
        for p in legal
    )
    return any(results) if mover == "B" else all(results)


@settings(max_examples=150)
@given(st.lists(st.sampled_from("XXO."), min_size=16, max_size=16))
def test_every_quick_capture_holds_against_every_reply(marks):
    black, white = (bits(divmod(at, 4) for at in range(16) if marks[at] == m) for m in "XO")
    position = Position(4, black, white)
    if without_liberties(black, position.empty) or without_liberties(white, position.empty):
        return
    for stones in chains(white):
        stone = bit(next(points(stones)))
        for line in Hunt(stones, "W").quick_captures(position):
            assert can_take(position.play("B", line[0]), stone, "W", 2)
