"""Goes through games, and gives each event its verdict."""

from collections import defaultdict
from dataclasses import dataclass
from typing import Any

from boardlab.core.base.programs import cores
from boardlab.core.base.threads import mapped
from boardlab.scrabble import slips
from boardlab.scrabble.analysis.position import Position
from boardlab.scrabble.formats import turns_table
from boardlab.scrabble.formats.lists import WordList
from boardlab.scrabble.game import Game, Turn, withdrawn
from boardlab.scrabble.prediction.forecaster import Forecaster
from boardlab.scrabble.review import knowledge, luck, verdicts
from boardlab.scrabble.review.advice import Advice, Adviser, Depth
from boardlab.scrabble.review.games import Replayed
from boardlab.scrabble.review.verdicts import Decision, TurnReview, rounded


@dataclass
class Judged:
    """An event with its verdict. Only a choice from a known rack has `advice`."""

    game: int
    """This is the place of the turn's game among those reviewed."""
    turn: Turn
    position: Position
    verdict: TurnReview
    advice: Advice | None = None


def judge(
    model: Forecaster,
    games: list[Replayed],
    advisers: list[Adviser],
    forecasts: list[list[Any]],
    depth: Depth,
) -> list[list[Judged]]:
    """Each game has its adviser. The turns of all games are shared among the cores."""
    weights = model.folder.calibration.get("findable")
    reviewed = [_unjudged(at, *games[at], adviser) for at, adviser in enumerate(advisers)]

    def judge_choice(each: Judged) -> None:
        adviser = advisers[each.game]
        at = each.verdict.turn_number - 1
        played = adviser.played(each.turn, each.verdict.withdrawn)
        choice = Decision(each.position, played, forecasts[each.game][at])
        each.advice = verdicts.judge(each.verdict, choice, adviser, depth, weights)
        each.verdict.luck = rounded(luck.of_turn(adviser.engine, games[each.game][1], at), 1)

    # The last turns take longest, so they go first, and no core is left waiting at the end.
    choices = [each for game in reviewed for each in reversed(game) if _is_judged(each.turn)]
    mapped(judge_choice, choices, "reviewing turns", 1 if depth == "quick" else cores())
    return reviewed


def _is_judged(turn: Turn) -> bool:
    return turn.event.is_choice and turn.rack_known and not turn.is_after_the_end


def _unjudged(number: int, game: Game, turns: list[Turn], adviser: Adviser) -> list[Judged]:
    """Return what can be said of each event without its rack."""
    off = withdrawn(turns)
    wrong = slips.of_game(game, turns)
    found = []
    for at, (turn, position) in enumerate(zip(turns, knowledge.positions(turns), strict=True)):
        name, rack, where, move, points, kind, line = turn.event
        verdict = TurnReview(game.name, at + 1, name, kind, rack, where, move, points, at in off)
        verdict.slips = [slip.text for slip in wrong if slip.line == line]
        if turn.play and not verdict.withdrawn:
            verdict.off_list = adviser.doubts(turn.play.words).off_list
        if turn.event.is_choice and turn.is_after_the_end:
            verdict.remark = "after the end"
        elif turn.event.is_choice and not turn.rack_known:
            verdict.remark = "rack unknown"
            verdict.win_chance = rounded(adviser.chance_without_rack(position))
        found.append(Judged(number, turn, position, verdict))
    return found


def forecast(model: Forecaster, games: list[Replayed], lists: list[WordList]) -> list[list[Any]]:
    """Return a row for each turn of each game."""
    rows: dict[WordList, list[tuple[object, ...]]] = defaultdict(list)
    for number, (each, words) in enumerate(zip(games, lists, strict=True)):
        rows[words] += turns_table.rows(number, *each, "", "")
    forecasts: list[list[Any]] = [[] for _ in games]
    for words in filter(rows.get, rows):
        turns = turns_table.frame(rows[words])
        for row in model.forecast(turns, words).assign(game=turns.game_id).itertuples():
            forecasts[row.game].append(row)
    return forecasts
