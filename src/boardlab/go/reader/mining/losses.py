"""Checks that a move of a game lost a group, or let one off.

A problem for a book must be small and have few answers. A player's own mistake need not be either,
so this check reads the game's board first, and then shows as much of it as the fight needs.
"""

from boardlab.go import captures, tasks
from boardlab.go.reader.fight import FightReader
from boardlab.go.reader.mining import cut_outs
from boardlab.go.reader.mining.findings import (
    READ,
    Finding,
    Question,
    first_look,
    other_moves,
    read_move,
    value_after,
)
from boardlab.go.rules import Point, largest_chain

VISITS = 32
RESISTANCE = 64
"""The visits in which the opponent looks for a way to beat the answer."""
PLAIN = 0.35
"""How far from 0 the group's ownership must be, both after the answer and after a pass."""
LEAST_SWING = 0.95
"""How far apart those two must be."""
LOST = -0.3
"""After the move that was played, the ownership must be below this."""


def check(question: Question) -> Finding | None:
    """One move must plainly work where the game's move and a pass plainly fail."""
    group = question.stones
    about_chain = question._replace(stones=largest_chain(group))
    in_game = about_chain.fight_in_game()
    search = in_game.search().run(VISITS)
    solution = question.reader.conclude(in_game, search)
    if not solution.move or solution.is_ko or search.value < PLAIN:
        return None
    if not _decides(in_game, solution.move) or value_after(in_game, question.played) > LOST:
        return None
    if value_after(in_game, solution.move, RESISTANCE) < READ:
        return None
    area = group | captures.liberties(question.position, group)
    for board in cut_outs.widening(question.position, area):
        is_same_group = tasks.group_of(board, group) == group
        if not (is_same_group and board.allows(question.solver, solution.move)):
            continue
        fight = in_game if board == question.position else about_chain.fight_in(board)
        if fight is in_game or _is_same_fight(fight, solution.move):
            return _finding(question, fight, solution.move, solution.chance)
    return None


def _decides(fight: FightReader, answer: Point) -> bool:
    answered = value_after(fight, answer)
    passed = value_after(fight, None)
    return min(answered, -passed) >= PLAIN and answered - passed >= LEAST_SWING


def _is_same_fight(cut_out: FightReader, answer: Point) -> bool:
    """A first look rules out most cut-outs that have changed the fight, at little cost."""
    looks_alike = first_look(cut_out, None, images=1) < 0 < first_look(cut_out, answer, images=1)
    return looks_alike and _decides(cut_out, answer)


def _finding(question: Question, fight: FightReader, move: Point, chance: float) -> Finding | None:
    answer = read_move(fight, move)
    passing = read_move(fight, None)
    if not (answer and passing):
        return None
    others = (read_move(fight, point) for point in other_moves(fight, question.played, [move]))
    variations = [answer, *filter(None, others)]
    return Finding(question.life_or_death, fight, chance, variations, passing.moves[1:2])
