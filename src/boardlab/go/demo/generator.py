"""Generates life-and-death problems: grows an enclosure, solves it, and keeps its best fillings."""

import random
from collections.abc import Iterator
from typing import NamedTuple

from boardlab.go.demo.solver import Solver
from boardlab.go.reader.proofs.exact import State
from boardlab.go.record import ROOT, Move, Record
from boardlab.go.rules import (
    STRIDE,
    Colour,
    IllegalMove,
    Point,
    Position,
    bit,
    bits,
    chain,
    grow,
    largest_chain,
    other,
    points,
    whole_board,
)

SIZE = 19
BOARD = whole_board(SIZE)
EDGE = bits(point for point in points(BOARD) if 0 in point)
MOST_OPEN_POINTS = 9
LONGEST_LINE = 5

KINDS = (
    "Live at the vital point",
    "Live by widening the eye space",
    "Live by capturing",
    "Kill at the vital point",
    "Kill by narrowing the eye space",
    "Kill with a sacrifice",
    "Kill by making a dead shape",
)


class Generated(NamedTuple):
    record: Record
    kind: str
    kyu: int
    """An estimate from the length of the proof and the number of choices, not a measured grade."""
    core: str
    """This names the space round the answer. Problems that share it differ only further out."""


def _ring(stones: int) -> int:
    """Return the points beside a set or diagonal to it."""
    wide = (stones | stones << 1 | stones >> 1) & BOARD
    return (wide | wide << STRIDE | wide >> STRIDE) & BOARD & ~stones


def enclosure(rng: random.Random) -> tuple[Position, int] | None:
    """Return a white group round an eye space, with gaps in its wall; None if the gaps spoil it."""
    space = bit((0, rng.choice([0, 0, 1, 8])))
    for _ in range(rng.randint(3, 6)):
        options = list(points(grow(space) & BOARD & ~space))
        space |= bit(rng.choices(options, [3.0 ** -min(point) for point in options])[0])
    group = _ring(space)
    outline = space | group
    gaps = list(points(group & grow(_ring(outline))))
    weights = [4 if bit(point) & EDGE else 1 for point in gaps]
    group &= ~bits(rng.choices(gaps, weights, k=rng.randint(0, 4)))
    group = largest_chain(group)
    region = outline & ~group
    wall = _ring(outline)
    outside = BOARD & ~outline & ~wall
    solid = chain(wall & -wall, wall) == wall and chain(outside & -outside, outside) == outside
    if not solid or region.bit_count() > MOST_OPEN_POINTS or group.bit_count() < 5:
        return None
    return Position(SIZE, wall, group), region


def problems(solver: Solver, rng: random.Random) -> Iterator[Generated]:
    """Yield the enclosure's most natural problem of each kind, with Black to play."""
    found: dict[str, tuple[float, State, Point]] = {}
    for state in solver.moves:
        if (answer := _only_answer(solver, state)) and (kind := _kind(solver, state, answer)):
            position = state[0]
            stones = (position.black ^ solver.walls.black).bit_count() + rng.random() * 2
            stones += 0.7 * (position.white ^ solver.walls.white).bit_count()
            if kind not in found or stones < found[kind][0]:
                found[kind] = (stones, state, answer)
    for kind, (_, state, answer) in found.items():
        position, player = state
        tree: list[Move] = []
        _add_tries(solver, state, position, ROOT, 1, tree)
        prompt = "Kill the group." if player == "B" else "Make the group live."
        record = Record(position, player, tuple(tree), prompt)
        choices = len(solver.moves[state]) - 1
        depth = max(map(len, record.solution_lines()))
        kyu = 27 - choices - 3 * (depth // 2) - 2 * (kind == KINDS[5])
        space = chain(bit(answer), bits(solver.region) & ~chain(solver.walls.white, position.white))
        core = Record(Position(SIZE, space & position.empty, space & ~position.empty), player)
        yield Generated(record.turned(0, player == "W"), kind, kyu, f"{kind} {core.problem_id()}")


def _only_answer(solver: Solver, state: State) -> Point | None:
    """Return the one winning move, if there are others and they all provably lose."""
    position, player = state
    moves = solver.moves[state]
    if len(moves) < 5 or not solver.wins(player, state):
        return None
    if (grow(chain(solver.walls.white, position.white)) & position.empty).bit_count() < 2:
        return None
    undefeated = [point for point, after in moves.items() if not solver.wins(other(player), after)]
    return undefeated[0] if len(undefeated) == 1 else None


def _kind(solver: Solver, state: State, answer: Point) -> str | None:
    position, player = state
    after = solver.moves[state][answer][0]
    stone = bit(answer)
    captures = after.stones(other(player)) != position.stones(other(player))
    wall = chain(solver.walls.black, position.black)
    touches_wall = bool(grow(stone) & wall)
    if player == "W":
        return KINDS[2] if captures else KINDS[1] if touches_wall else KINDS[0]
    if captures:
        return None
    if touches_wall:
        return KINDS[4]
    if (grow(chain(stone, after.black)) & after.empty).bit_count() == 1:
        return KINDS[5]
    if chain(stone, after.black) != stone:
        return KINDS[6]
    return None if _ring(stone) & wall else KINDS[3]


def _legal(solver: Solver, state: State, board: Position) -> dict[Point, State]:
    """Return the solver's moves, less passing and a ko that `board` forbids."""
    legal = {}
    for point, after in solver.moves.get(state, {}).items():
        try:
            board.play(state[1], point)
        except IllegalMove:
            continue
        if point:
            legal[point] = after
    return legal


def _add_tries(
    solver: Solver, state: State, board: Position, parent: int, depth: int, tree: list[Move]
) -> None:
    """Add the player's moves: the winning ones first, then those with a proved refutation."""
    player: Colour = state[1]
    rival = other(player)
    won = solver.proofs[player]
    lost = solver.proofs[rival]
    outcomes = {"B": "The group is dead", "W": "The group lives"}
    success = outcomes[player]
    failure = outcomes[rival]
    tries = _legal(solver, state, board)
    for point in sorted((p for p in tries if tries[p] in won), key=lambda p: won[tries[p]]):
        next_board = board.play(player, point)
        replies = _legal(solver, tries[point], next_board) if depth < LONGEST_LINE else {}
        threats = [
            reply
            for reply, after in replies.items()
            if solver.moves[after][None] not in won and (player == "W" or won[after] > 1)
        ]
        threats.sort(key=lambda reply: -won[replies[reply]])
        tree.append(Move(parent, player, point, True, "" if threats else f"Correct. {success}."))
        node = len(tree) - 1
        for reply in threats[: 3 if depth == 1 else 1]:
            tree.append(Move(node, rival, reply, True))
            answered = next_board.play(rival, reply)
            _add_tries(solver, replies[reply], answered, len(tree) - 1, depth + 2, tree)
    for point in (p for p in tries if tries[p] in lost):
        replies = _legal(solver, tries[point], board.play(player, point))
        refutations = [reply for reply, after in replies.items() if after in lost]
        tree.append(Move(parent, player, point, False, "" if refutations else f"{failure}."))
        if refutations:
            reply = min(refutations, key=lambda reply: lost[replies[reply]])
            tree.append(Move(len(tree) - 1, rival, reply, False, f"{failure}."))
