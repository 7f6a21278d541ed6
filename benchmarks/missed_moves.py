"""Whether the miner finds the moves at which a player lost a group or let one off.

GNU Go's owl reader makes the list. A move is on it if a group of four stones or more would go
outright to whoever played first, if the move and the reply settle it against the player, and if it
ends the game that way. The miner finds that miss if it blames the same player for the same stones,
at that move or at an earlier one from which the group stayed unsettled.

The owl reader often errs about a group that is not enclosed. So with --katago, the list is also cut
down to the misses that KataGo confirms: the player owns the group before the move, and not after.
KataGo also makes a list of its own by that test, of the groups that end the game that way.

One of the miner's problems holds as in mined_problems.py. It holds in the game if, on the whole
board, the answer works and the move that was played does not. KataGo judges that too, for life and
death: the player must own the group after the answer, and not after the move.
"""

import time
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import compress
from pathlib import Path

import click
import diskcache
import go_games
import mined_problems
import shares
from gnugo import GnuGo, gnugo_option
from go_problems import split_option
from katago_misses import FEWEST_STONES, Judge, Miss

from boardlab.core.base.console import progress
from boardlab.go import tasks
from boardlab.go.formats.record_files import Entry
from boardlab.go.reader.mining import moments
from boardlab.go.reader.reader import Reader
from boardlab.go.record import NAMES, Record
from boardlab.go.rules import Point, Position, bit, bits, chains, grow, largest_chain, other, points


def groups_near(position: Position, moves: list[Point | None]) -> Iterator[int]:
    """Yield the groups that lie within two steps of some moves."""
    near = grow(grow(bits(filter(None, moves))))
    touched = (each for side in NAMES for each in chains(position.stones(side), near))
    for group in sorted({tasks.group_of(position, each) for each in touched}):
        if group.bit_count() >= FEWEST_STONES:
            yield group


def list_misses(program: str, game: Record) -> list[Miss]:
    """Return each miss that GNU Go sees in a game."""
    turns = list(game.replay())
    boards = [game.start, *(after for _, _, after in turns)]
    endings: dict[Point, bool] = {}
    misses: list[Miss] = []

    def is_taken(stone: Point, first: int, last: int) -> bool:
        return any(board.empty & bit(stone) for board in boards[first : last + 1])

    def ends_dead(stone: Point, turn: int) -> bool:
        if is_taken(stone, turn, len(turns)):
            return True
        if stone not in endings:
            endings[stone] = last_judge.attack(boards[-1], stone) == "succeeds"
        return endings[stone]

    def is_settled_against(stone: Point, turn: int, is_own: bool) -> bool:
        if is_taken(stone, turn, turn + 2):
            return is_own
        return (judge.defend if is_own else judge.attack)(boards[turn + 2], stone) == "fails"

    with GnuGo(program) as judge, GnuGo(program) as last_judge:
        for turn, (before, move, _) in enumerate(turns[:-1]):
            for group in groups_near(before, [move.point, turns[turn + 1][1].point]):
                stone = next(points(largest_chain(group)))
                is_own = bool(group & before.stones(move.colour))
                if ends_dead(stone, turn) != is_own or not judge.is_critical(before, stone):
                    continue
                if not is_settled_against(stone, turn, is_own):
                    continue
                first = turn
                while first >= 2 and not is_taken(stone, first - 2, first):
                    if not judge.is_critical(boards[first - 2], stone):
                        break
                    first -= 2
                misses = [each for each in misses if not each[1] & group]
                misses.append((range(first + 1, turn + 2, 2), group))
    return misses


def by_move(listed: Iterable[Miss], found: list[moments.Moment]) -> list[bool]:
    """Say of each listed move whether it was found. One move may lose a race for two groups."""
    results: dict[int, bool] = defaultdict(bool)
    for moves, stones in listed:
        results[moves[-1]] |= any(each.move in moves and each.group & stones for each in found)
    return list(results.values())


def holds(judge: GnuGo, game: Record, moment: moments.Moment) -> tuple[bool, bool]:
    """Say whether a problem holds as it is shown, and whether it does in the game."""
    record = moment.record
    before, _, played = list(game.replay())[moment.move - 1]
    answered = before.play(record.to_play, record.solutions()[0])
    answer_wins, move_wins = (
        mined_problems.is_won(judge, board, record, moment.kind) for board in (answered, played)
    )
    return all(mined_problems.checks(judge, record, moment.kind)), answer_wins and not move_wins


def hold_for_katago(judge: Judge, game: Record, found: list[moments.Moment]) -> list[bool]:
    turns = list(game.replay())
    questions = []
    for moment in (each for each in found if each.kind in tasks.LIFE_AND_DEATH):
        before, move, played = turns[moment.move - 1]
        answered = before.play(move.colour, moment.record.solutions()[0])
        questions += [(board, other(move.colour), moment.group) for board in (answered, played)]
    theirs = judge.movers_shares(questions)
    return [answer < 0 < move for answer, move in zip(theirs[::2], theirs[1::2], strict=True)]


def once(kept: diskcache.Cache, question: str, ask: Callable[[], list]) -> list:
    """Return a judge's list, which is asked for only if it has not been kept."""
    if question not in kept:
        kept[question] = ask()
    return kept[question]


@click.command(help=__doc__)
@go_games.source_option
@split_option
@click.option("--games", "count", default=100, show_default=True)
@click.option("--listed", "most_listed", type=int, help="Have GNU Go list only so many games.")
@click.option("--model", default="packaged", show_default=True, help="A name, or a folder.")
@click.option("--cache", type=Path, help="A folder in which to keep the judges' lists.")
@gnugo_option
@click.option("--katago", "second", nargs=2, type=Path, metavar="PROGRAM NETWORK")
def main(
    source: Path | None,
    split: str,
    count: int,
    most_listed: int | None,
    model: str,
    cache: Path | None,
    gnugo: str,
    second: tuple[Path, Path] | None,
) -> None:
    reader = Reader.find(model=model)
    kept = diskcache.Cache(cache)
    games = go_games.held_out(source, split, count)
    recalled = []
    confirmed = []
    held = []
    recalled_of_katago = []
    held_for_katago = []
    katago = second and Judge(*second)
    seconds = 0.0
    with GnuGo(gnugo) as judge:
        for game in progress(games, "mining and judging games"):
            entry = Entry("game", game, {"PB": "B", "PW": "W"})
            start = time.thread_time()
            found = [m for side in NAMES for m in moments.mine(reader, entry, side, is_review=True)]
            seconds += time.thread_time() - start
            held += [holds(judge, game, each) for each in found]
            if katago:
                its_own = once(kept, f"KataGo's list {game}", partial(katago.misses, game))
                recalled_of_katago += by_move(its_own, found)
                held_for_katago += hold_for_katago(katago, game, found)
            if game not in games[:most_listed]:
                continue
            listed = once(kept, f"GNU Go {game}", partial(list_misses, gnugo, game))
            recalled += by_move(listed, found)
            if katago:
                agreed = once(kept, f"KataGo {game}", partial(katago.confirms, game, listed))
                confirmed += by_move(compress(listed, agreed), found)
    results = {
        "GNU Go's misses that are found": recalled,
        "of those that KataGo confirms": confirmed,
        "KataGo's own that are found": recalled_of_katago,
        "the miner's that hold": [as_shown for as_shown, _ in held],
        "the miner's that hold in the game": [in_game for _, in_game in held],
        "of life and death, in KataGo's view": held_for_katago,
    }
    click.echo(shares.as_table(results))
    click.echo(f"{len(games)} games, at {seconds / len(games) / 2:.2f} processor seconds a player")


if __name__ == "__main__":
    main()
