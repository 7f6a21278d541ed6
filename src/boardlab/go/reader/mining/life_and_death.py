"""Checks that one move decides whether a group lives."""

from boardlab.go import captures, tasks
from boardlab.go.reader.fight import FightReader
from boardlab.go.reader.mining import cut_outs
from boardlab.go.reader.mining.findings import (
    READ,
    VISITS,
    Finding,
    Question,
    first_look,
    other_moves,
    read_move,
    variation,
)
from boardlab.go.rules import Point, largest_chain

MOST_ANSWERS = 3
WORKS = 0.4
"""After the answer, the network's first value must be above this."""
FAILS = -0.2
"""After a pass, the network's first value must be below this."""
PLAIN = 0.5
"""After a search, both of those values must be this far from 0."""
IMAGES = 2


def by_search(question: Question) -> Finding | None:
    """Passing must plainly fail and few moves plainly work, on a cut-out and in the game."""
    position = question.position
    group = question.stones
    if captures.liberties(position, largest_chain(group)).bit_count() < 2:
        return None
    in_game = question.fight_in_game()
    if group & ~in_game.evaluate.window.area or first_look(in_game, None, IMAGES) > FAILS:
        return None
    for cut_out in cut_outs.around(position, group | captures.liberties(position, group)):
        is_same_group = tasks.group_of(cut_out, group) == group
        if is_same_group and (found := _read(question, question.fight_in(cut_out), in_game)):
            return found
    return None


def _read(question: Question, fight: FightReader, in_game: FightReader) -> Finding | None:
    def works_in_game(point: Point | None) -> bool:
        is_legal = question.position.allows(question.solver, point)
        return is_legal and first_look(in_game, point, IMAGES) > WORKS

    if first_look(fight, None, IMAGES) > FAILS:
        return None
    search = fight.search().run(VISITS)
    solution = question.reader.conclude(fight, search)
    if not solution.move or search.value < READ:
        return None
    if first_look(fight, solution.move, IMAGES) < WORKS or not works_in_game(solution.move):
        return None
    answer = read_move(fight, solution.move, PLAIN)
    if not (answer and answer.is_right):
        return None
    passing = read_move(fight, None, PLAIN)
    if not passing or passing.is_right:
        return None
    variations = [answer]
    for point in other_moves(fight, question.played, [solution.move]):
        outcome = read_move(fight, point)
        if outcome and outcome.is_right == works_in_game(point):
            variations.append(outcome)
        elif outcome and outcome.is_right:
            return None  # Leaving stones out has made another answer.
    if sum(each.is_right for each in variations) > MOST_ANSWERS:
        return None
    return Finding(question.life_or_death, fight, solution.chance, variations, passing.moves[1:2])


def by_proof(question: Question) -> Finding | None:
    """Every move within a small enclosed group is proved right or wrong."""
    reader = question.reader
    position = question.position
    group = question.stones
    area = group | captures.liberties(position, group)
    fights = map(question.fight_in, cut_outs.around(position, area))
    fight = next((each for each in fights if each.proof), None)
    if not (fight and fight.proof):
        return None
    solution = reader.answer(fight)
    known = dict.fromkeys([solution.move, *fight.proof.moves[fight.state]])
    variations = []
    for point in filter(None, known):
        verdict = reader.judge(fight, [point])
        variations.append(variation((point, *verdict.line), verdict.works))
    punishment = reader.judge(fight, [None]).line[:1]
    is_proved = fight.proof.enclosure.has_safe_wall(position)
    kind = question.life_or_death
    return Finding(kind, fight, solution.chance, variations, punishment, is_proved)
