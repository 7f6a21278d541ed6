"""Checks a capture, a ladder, a net or a connection. A capture is proved, by `captures`.

Of a connection, only that a pass loses the stones is proved.

The network has two smaller parts. It must find that the stones really change hands, since a chain
can be short of liberties and yet be dead or alive whoever plays. It also reads the wrong moves.
"""

from boardlab.go import captures
from boardlab.go.captures import Hunt, Line
from boardlab.go.reader.mining import cut_outs
from boardlab.go.reader.mining.findings import (
    Finding,
    Question,
    first_look,
    other_moves,
    read_move,
    variation,
)
from boardlab.go.rules import Position, bit, bits, chain, other, points
from boardlab.go.tasks import Kind

MOST_ANSWERS = 3
SAFE_LIBERTIES = captures.MOST_MOVES + 1
SHORTEST_LADDER = 7
"""A ladder needs this many moves, counting those of both sides.

A shorter chase is a plain capture.
"""
PLAIN = 0.3

Answers = list[Line]
"""A proved line for each right first move, the best first."""


def check(question: Question) -> Finding | None:
    answers = prove(question, question.position)
    if not 0 < len(answers) <= MOST_ANSWERS:
        return None
    kind = kind_of(question, answers)
    if question.stones.bit_count() == 1 and kind not in ("Ladder", "Net"):
        return None
    area = question.stones | bits(filter(None, answers[0]))
    for cut_out in cut_outs.around(question.position, area):
        proved = prove(question, cut_out)
        is_same_problem = {line[0] for line in proved} == {line[0] for line in answers}
        is_same_kind = is_same_problem and kind_of(question, proved) == kind
        if is_same_kind and (found := _read(question, cut_out, kind, proved)):
            return found
    return None


def prove(question: Question, position: Position) -> Answers:
    return (_connections if question.is_defence else _captures)(question, position)


def _captures(question: Question, position: Position) -> Answers:
    hunt = Hunt(question.stones, other(question.solver))
    ladders = {line[0]: line for line in hunt.ladders(position)}
    quick = {line[0]: line for line in hunt.quick_captures(position)}
    touching = captures.liberties(position, question.stones)

    def order(line: Line) -> tuple[bool, int]:
        """A net is better than a ladder, which a stone on its path could break later."""
        is_net = bool(line[0] and not bit(line[0]) & touching)
        return not is_net, len(line)

    return sorted((ladders | quick).values(), key=order)


def _connections(question: Question, position: Position) -> Answers:
    """The chain is lost if its owner passes, and each answer joins it to friends with room."""
    solver = question.solver
    stones = question.stones
    answers: Answers = []
    for point in points(captures.liberties(position, stones)):
        if not position.allows(solver, point):
            continue
        after = position.play(solver, point)
        joined = chain(stones, after.stones(solver))
        friends = joined & ~stones & ~bit(point)
        has_room = captures.liberties(after, joined).bit_count() >= SAFE_LIBERTIES
        if friends.bit_count() >= 2 and has_room:
            answers.append((point,))
    return answers if answers and Hunt(stones, solver).is_caught(position) else []


def kind_of(question: Question, answers: Answers) -> Kind:
    if question.is_defence:
        return "Connect"
    touching = captures.liberties(question.position, question.stones)
    if not bits(filter(None, answers[0][:1])) & touching:
        return "Net"
    return "Ladder" if len(answers[0]) >= SHORTEST_LADDER else "Capture"


def _read(question: Question, cut_out: Position, kind: Kind, answers: Answers) -> Finding | None:
    fight = question.fight_in(cut_out)
    firsts = [line[0] for line in answers]
    if first_look(fight, firsts[0], images=1) < PLAIN or first_look(fight, None, images=1) > 0:
        return None
    passing = read_move(fight, None)
    if not passing or passing.is_right:
        return None
    variations = [variation(_while_forced(question, cut_out, line), True) for line in answers]
    for point in other_moves(fight, question.played, firsts):
        outcome = read_move(fight, point)
        if outcome and outcome.is_right:
            return None  # Another move seems to work, and nothing proves it.
        if outcome:
            variations.append(outcome)
    return Finding(kind, fight, 1.0, variations, passing.moves[1:2], is_proved=kind != "Connect")


def _while_forced(question: Question, position: Position, line: Line) -> Line:
    """End a line where the solver has a choice, so that no other good move is called wrong."""
    solver = question.solver
    for length in range(1, len(line) - 1, 2):
        position = position.play(solver, line[length - 1]).play(other(solver), line[length])
        if line[length] is None or len(_captures(question, position)) > 1:
            return line[:length]
    return line
