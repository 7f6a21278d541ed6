"""Whether the default review blames what MAGPIE takes for a mistake, in real games.

MAGPIE has the review's words and leave values. On each turn with tiles in the bag it simulates its
own leading moves, the one played and the one advised. With one or two in the bag, its pre-endgame
solver then settles the contenders, if it can in time. It contradicts a listed turn if a longer look
finds the advice no better than the move played. The games are reviewed one at a time, and timed:
point BOARDLAB_CACHE at an empty folder for that.
"""

import time
from collections import defaultdict
from pathlib import Path

import click
import magpie
import pandas as pd
import scrabble_games

from boardlab.core.base.programs import cores
from boardlab.core.base.threads import mapped
from boardlab.scrabble.analysis.position import Outcome, Position
from boardlab.scrabble.engine.engine import Move
from boardlab.scrabble.formats.lists import WordList
from boardlab.scrabble.prediction.forecaster import Forecaster
from boardlab.scrabble.review import summaries
from boardlab.scrabble.review.judging import Judged
from boardlab.scrabble.review.summaries import Review

LEADING = 10
LATE_LEADING = 25
LATE = 7
DRAWS = 250
LISTED_DRAWS = 1500
SOLVER_SECONDS = 6
MISTAKE = 0.05


def ranked(
    program: magpie.Magpie, position: Position, leading: int, moves: list[Move], draws: int
) -> list[Outcome]:
    simulated = program.simulate(position, leading, moves, draws)
    if position.bag > 2 or position.known:
        return simulated
    contenders = [each.move for each in simulated[:2]]
    contenders += [m for m in moves if not any(position.are_same(m, c) for c in contenders)]
    solved, is_finished = program.pre_endgame(position, contenders, SOLVER_SECONDS, "4")
    return solved if is_finished else simulated


def find(position: Position, outcomes: list[Outcome], move: Move) -> Outcome:
    return next(each for each in outcomes if position.are_same(each.move, move))


def judge(program: magpie.Magpie, review: Review, turn: Judged) -> dict[str, object]:
    position = turn.position
    verdict = turn.verdict
    played = review.advisers[0].played(turn.turn, verdict.withdrawn)
    if not (played and turn.advice and position.bag):
        return {}
    advised = turn.advice.move
    moves = [played] if position.are_same(played, advised) else [played, advised]
    leading = LATE_LEADING if position.bag <= LATE else LEADING
    outcomes = ranked(program, position, leading, moves, DRAWS)
    found = {
        "game": verdict.game,
        "turn": verdict.turn_number,
        "bag": position.bag,
        "charged": verdict.loss_kind is not None,
        "win_lost": verdict.win_lost,
        "their_win_lost": outcomes[0].win_chance - find(position, outcomes, played).win_chance,
    }
    if turn in review.study.worst:
        both = ranked(program, position, 0, moves, LISTED_DRAWS)
        ours, theirs = (find(position, both, move) for move in (advised, played))
        found["contradicted"] = ours.worth <= theirs.worth
    return found


def timed_reviews(model: Forecaster, split: str, count: int) -> tuple[list[Review], pd.Series]:
    """Return the reviews of the first games in which both players' racks are known."""
    whole = [
        (game, turns)
        for game, turns in scrabble_games.held_out(split)
        if all(turn.rack_known for turn in turns if turn.event.is_choice)
    ]
    summaries.review(model, whole[-1:], None, None)  # It may have to be compiled.
    reviews = []
    seconds = []
    for each in whole[:count]:
        start = time.perf_counter()
        reviews.append(summaries.review(model, [each], None, None))
        seconds.append(time.perf_counter() - start)
    return reviews, pd.Series(seconds)


@click.command(help=__doc__)
@magpie.program_arguments
@click.option("--games", "count", default=30, show_default=True)
@click.option("--turns", type=click.Path(path_type=Path), help="Save each turn's figures as CSV.")
@scrabble_games.split_option
def main(binary: Path, winpct: Path, count: int, turns: Path | None, split: str) -> None:
    model = Forecaster.find()
    reviews, seconds = timed_reviews(model, split, count)
    click.echo(
        f"A review takes {seconds.mean():.1f} s on average, and {seconds.max():.1f} at most."
    )
    by_words: dict[WordList, list[tuple[Review, Judged]]] = defaultdict(list)
    for review in reviews:
        by_words[review.advisers[0].words.strict] += [(review, each) for each in review.games[0]]
    rows = []
    for words, asked in by_words.items():
        with magpie.prepared(binary, winpct, words, model.lists.leaves) as program:
            rows += mapped(lambda each: judge(program, *each), asked, "asking MAGPIE", cores())
    found = pd.DataFrame(filter(None, rows)).set_index("game")
    if turns:
        found.to_csv(turns)
    figures = {
        "listed turns that it contradicts": found.contradicted.dropna(),
        "its mistakes that are charged": found.charged[found.their_win_lost >= MISTAKE],
    }
    click.echo(scrabble_games.shares(figures))


if __name__ == "__main__":
    main()
