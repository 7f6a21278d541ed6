"""Whether the advice may be played, judged by the official word lists.

Few of our games name a lexicon. One in which two or more words of CSW21 alone stood is taken for
Collins, and any other for North American. Each is reviewed with a `#lexicon` line, without one, and
with its official list. A correction is a play that is advised on a turn that is charged.
"""

from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from pathlib import Path

import click
import pandas as pd
import scrabble_games

from boardlab.core.base.console import table
from boardlab.core.base.programs import cores
from boardlab.core.base.threads import mapped
from boardlab.core.stats.bootstrap import interval95, resampled_means
from boardlab.scrabble.formats.lists import WordList
from boardlab.scrabble.game import Turn, withdrawn
from boardlab.scrabble.prediction.forecaster import Forecaster
from boardlab.scrabble.review import knowledge
from boardlab.scrabble.review.advice import Adviser, Depth
from boardlab.scrabble.review.games import Replayed
from boardlab.scrabble.review.word_lists import ListChooser, Words

AMERICAN = "NWL2020"
COLLINS = "CSW21"
OFFICIAL, NAMED, UNNAMED = "the official list", "#lexicon", "no #lexicon"
LIST = click.Path(exists=True, path_type=Path)


def plays_that_stood(turns: list[Turn]) -> list[tuple[Turn, set[str]]]:
    off = withdrawn(turns)
    return [(t, set(t.play.words)) for at, t in enumerate(turns) if t.play and at not in off]


def label(turns: list[Turn], official: dict[str, WordList]) -> str:
    stood = {word for _, words in plays_that_stood(turns) for word in words}
    collins_only = (stood & official[COLLINS].words) - official[AMERICAN].words
    return COLLINS if len(collins_only) >= 2 else AMERICAN


def corrections(adviser: Adviser, turns: list[Turn], depth: Depth) -> Iterator[set[str]]:
    """Yield the words of each correction."""
    off = withdrawn(turns)
    for at, (turn, position) in enumerate(zip(turns, knowledge.positions(turns), strict=True)):
        if turn.event.is_choice and turn.rack_known and not turn.is_after_the_end:
            played = adviser.played(turn, at in off)
            advice = adviser.look_ahead(position, played, adviser.static(position, played), depth)
            if (advice.spread_lost or advice.win_lost) and (play := position.play(advice.move)):
                yield set(play.words)


def report(found: pd.DataFrame) -> str:
    """`found` has a row for each game and way of reviewing it."""
    by_official = found[found.way == OFFICIAL].set_index("game").illegal.map(len)
    figures = {}
    ratios = []
    for (way, name), part in found[found.way != OFFICIAL].groupby(["way", "lexicon"]):
        part = part.set_index("game")
        figures[f"{name}, {way}: corrections that are illegal"] = part.illegal.explode().dropna()
        figures[f"{name}, {way}: valid plays doubted"] = part.doubted.explode().dropna()
        games = part.index.to_numpy()
        ours = part.illegal.map(len).to_numpy(float)
        theirs = by_official[games].to_numpy(float)
        resampled = resampled_means(ours, games) / resampled_means(theirs, games)
        interval = interval95(resampled).values()
        ratios.append((f"{name}, {way}", len(games), ours.sum() / theirs.sum(), *interval))
    header = ("corrections, over the official list's", "games", "ratio", "low", "high")
    return f"{scrabble_games.shares(figures)}\n\n{table(header, ratios)}"


@click.command(help=__doc__)
@click.argument("nwl2020", type=LIST)
@click.argument("csw21", type=LIST)
@click.option("--model", help="A name, a folder or `packaged`.")
@click.option("--games", "count", type=int, help="Default: all.")
@click.option("--quick", is_flag=True, help="Advise by equity alone, as `review --quick` does.")
@scrabble_games.split_option
def main(
    nwl2020: Path, csw21: Path, model: str, count: int | None, quick: bool, split: str
) -> None:
    trained = Forecaster.find(model=model)
    official = {AMERICAN: WordList(nwl2020), COLLINS: WordList(csw21)}
    choice = ListChooser(trained.lists, None)
    adviser_for = cache(lambda words: Adviser(trained, words))

    def rows_of(replayed: Replayed) -> list[dict[str, object]]:
        game, turns = replayed
        name = label(turns, official)
        valid = official[name].words
        ways = {
            OFFICIAL: Words(official[name], official[name], OFFICIAL),
            NAMED: choice.for_game(replace(game, details={"lexicon": name}), turns),
            UNNAMED: choice.for_game(replace(game, details={}), turns),
        }
        rows: list[dict[str, object]] = []
        for way, words in ways.items():
            adviser = adviser_for(words)
            advised = corrections(adviser, turns, "quick" if quick else "default")
            illegal = [not each <= valid for each in advised]
            valid_plays = (words for _, words in plays_that_stood(turns) if words <= valid)
            doubted = [bool(adviser.doubts(sorted(words)).off_list) for words in valid_plays]
            about = {"game": game.name, "lexicon": name, "way": way}
            rows.append(about | {"illegal": illegal, "doubted": doubted})
        return rows

    found = mapped(rows_of, scrabble_games.held_out(split)[:count], "reviewing", cores())
    click.echo(report(pd.DataFrame([row for rows in found for row in rows])))


if __name__ == "__main__":
    main()
