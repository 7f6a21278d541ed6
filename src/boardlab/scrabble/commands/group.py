"""`boardlab scrabble`."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

import click

from boardlab.core.base.console import note, printable
from boardlab.core.base.description import SUBMIT
from boardlab.core.base.errors import BoardlabError
from boardlab.core.base.files import read_json, write_text
from boardlab.core.base.layout import Layout
from boardlab.core.base.stage import load_params
from boardlab.core.commands import outputs
from boardlab.core.commands.options import (
    PATH,
    answer,
    json_option,
    model_option,
    print_json,
    say_which,
    workspace_option,
)

if TYPE_CHECKING:
    from boardlab.scrabble.prediction.forecaster import Forecaster

paths_argument = click.argument("paths", nargs=-1, required=True, type=PATH, metavar="PATH...")
words_option = click.option("--words", type=PATH, help="Your word list. Default: the saved one.")
lexicon_option = click.option(
    "--lexicon",
    metavar="NAME",
    help="Such as NWL23 or CSW24. Default: the game's #lexicon, or else the saved one.",
)
game_argument = click.argument("game", metavar="GAME.gcg|POSITION.cgp")
turn_option = click.option("--turn", type=int, help="Of a game. Every event counts, from 1.")
WORKBOOK = "games.xlsx"


def _announced(workspace: Path, model: str | None) -> "Forecaster":
    from boardlab.scrabble.prediction.forecaster import Forecaster

    found = Forecaster.find(workspace, model)
    say_which(found.folder)
    return found


@click.group("scrabble")
def group() -> None:
    """Review Scrabble games, and predict a turn's points."""


@group.command()
@paths_argument
@click.option("--out", required=True, type=PATH, metavar="DIR")
@click.option("--xlsx", is_flag=True, help=f"Also write {WORKBOOK}, to open in a spreadsheet.")
@json_option
@workspace_option(expose_value=False, hidden=True)
def convert(paths: tuple[Path, ...], out: Path, xlsx: bool, as_json: bool) -> None:
    """Write GCG games as Kaggle's turns_train.csv, games.csv and scores.csv."""
    from boardlab.core.io import workbooks
    from boardlab.scrabble.formats import competition
    from boardlab.scrabble.review import games

    played = [(game, turns) for game, turns in games.load(paths) if turns]
    if not played:
        raise BoardlabError(f"{', '.join(map(str, paths))}: no turn has been played yet")
    tables = competition.as_tables(played)
    written = [out / f"{name}.csv" for name in tables]
    if xlsx:
        written.append(out / WORKBOOK)
    for path in written:
        outputs.spare(path, outputs.RECEIPTED, paths)
    if xlsx:
        workbooks.write(out / WORKBOOK, tables)
    competition.write(out, played)
    for path in written:
        outputs.keep_receipt(path)
    events = sum(len(turns) for _, turns in played)
    about = {"out": str(out), "games": len(played), "turns": events}
    answer(as_json, about, f"{out}: {len(played)} games, {events} turns")


@group.command()
@game_argument
@turn_option
@words_option
@lexicon_option
@click.option("--top", type=click.IntRange(0), default=10, show_default=True, help="0 lists all.")
@click.option("--exchanges", is_flag=True, help="List exchanges among the plays.")
@click.option("--simulate", is_flag=True, help="Rank the leading moves by how often they win.")
@click.option("--try", "typed", metavar="MOVE", help='Rank your move too, such as "8G WORD".')
@model_option
@workspace_option()
@json_option
def moves(
    game: str,
    turn: int | None,
    words: Path | None,
    lexicon: str | None,
    top: int,
    exchanges: bool,
    simulate: bool,
    typed: str | None,
    model: str | None,
    workspace: Path,
    as_json: bool,
) -> None:
    """Show the best plays by equity, before a turn of a game or in a CGP position."""
    from boardlab.scrabble.review import situations, text
    from boardlab.scrabble.review.choices import TurnAnalysis

    situation = situations.load(game, turn)
    analysis = TurnAnalysis.with_settings(_announced(workspace, model), situation, words, lexicon)
    found = analysis.options(top, exchanges, simulate, typed)
    used = f"Used {analysis.adviser.words.description}."
    if as_json:
        note(used)
        keys = ["location", "move", "points", "equity", "findable"]
        if simulate:
            keys += ["win_chance", "spread", "is_worse"]
        if typed is not None:
            keys += ["rank", "tried", "off_list", "unsure"]
        print_json([{key: getattr(option, key) for key in keys} for option in found])
        return
    click.echo(f"{text.position(situation)}\n")
    click.echo(text.options(situation.turn.board, found, simulate))
    click.echo(printable(f"\n{text.SIMULATED if simulate else text.STATIC}\n{used}"))


@group.command()
@game_argument
@turn_option
@words_option
@lexicon_option
@click.option("--nodes", type=click.IntRange(1), help="How long to search. Default: 500,000.")
@model_option
@workspace_option()
@json_option
def endgame(
    game: str,
    turn: int | None,
    words: Path | None,
    lexicon: str | None,
    nodes: int | None,
    model: str | None,
    workspace: Path,
    as_json: bool,
) -> None:
    """Solve a game from before a turn at which the bag is empty, or such a CGP position."""
    from boardlab.scrabble.review import situations, text
    from boardlab.scrabble.review.choices import TurnAnalysis

    situation = situations.load(game, turn)
    analysis = TurnAnalysis.with_settings(_announced(workspace, model), situation, words, lexicon)
    ending = analysis.endgame(nodes)
    note(f"Used {analysis.adviser.words.description}.")
    line = [dict(zip(("location", "move", "points"), m, strict=False)) for m in ending.line]
    shown = f"{text.position(situation)}\n\n{text.endgame(situation.turn, ending)}"
    answer(as_json, ending._asdict() | {"line": line}, shown)


@group.command()
@paths_argument
@words_option
@lexicon_option
@click.option(
    "--player", multiple=True, metavar="NAME", help="Whose games; repeat for each spelling."
)
@click.option("--deep", is_flag=True, help="Simulate every turn, and for longer.")
@click.option("--quick", is_flag=True, help="Take a first look, by equity alone.")
@click.option("--html", type=PATH, metavar="FILE", help="Also write a page with boards and a quiz.")
@click.option("--study", type=PATH, metavar="FILE", help="Save the missed words, for Zyzzyva.")
@model_option
@workspace_option()
@json_option
def review(
    paths: tuple[Path, ...],
    words: Path | None,
    lexicon: str | None,
    player: tuple[str, ...],
    deep: bool,
    quick: bool,
    html: Path | None,
    study: Path | None,
    model: str | None,
    workspace: Path,
    as_json: bool,
) -> None:
    """Review a GCG game turn by turn, or a folder of games for a player's trend and study list."""
    from boardlab.scrabble.review import games, history, page, summaries, text, word_lists

    if deep and quick:
        raise click.UsageError("Give --deep or --quick, not both.")
    if html and study and html.resolve() == study.resolve():
        raise click.UsageError("Give --html and --study different files.")
    words = word_lists.own(workspace, words)
    skipped = list[str]()
    outputs.spare(html, outputs.PAGE, [*paths, words])
    outputs.spare(study, outputs.RECEIPTED, [*paths, words])
    played = history.load(paths, skipped)
    played = games.of_player(played, player, skipped) if player else played
    if html and len(played) > 1:
        outputs.spare_folder(page.games_folder(html), outputs.PAGE)
    result = summaries.review(
        *(_announced(workspace, model), played, words, player[0] if player else None, lexicon),
        depth="deep" if deep else "quick" if quick else "default",
    )
    if html:
        page.write(html, result, played, skipped)
        note(f"wrote {html}")
    if study:
        write_text(study, "".join(f"{each.word}\n" for each in result.study.words))
        outputs.keep_receipt(study)
        note(f"wrote {len(result.study.words)} words to {study}")
    if as_json:
        print_json(result.as_json() | {"skipped": skipped})
    else:
        click.echo(text.review(result, played))


@group.command()
@click.option("--upload", is_flag=True, help="Send the file to Kaggle, and print its score.")
@click.option("--message", default="boardlab", show_default=True, help="Shown on Kaggle.")
@workspace_option()
@json_option
@click.pass_obj
def submit(
    run_stage: Callable[..., None], upload: bool, message: str, workspace: Path, as_json: bool
) -> None:
    """Stage: write and validate submission.csv. Only --upload sends anything."""
    from boardlab.scrabble.formats.kaggle_client import Competition

    run_stage(workspace, "scrabble", SUBMIT)
    outputs = Layout("scrabble", workspace).outputs
    params = load_params(workspace)
    about = read_json(outputs / "submission.json")
    if upload:
        name = params["data"]["scrabble"]["competition"]["kaggle"]
        if about["rehearsal"] or about["data"] == "demo" or not name:
            raise BoardlabError(
                f"this submission is for the {about['data']} data, not the competition's, so it "
                "was not sent. First: boardlab run scrabble --data kaggle"
            )
        about["score"] = Competition(name, params["download"]).submit(
            outputs / "submission.csv", message
        )
    if as_json:
        print_json(about)
    elif upload:
        click.echo(f"Kaggle's public score: {about['score'] or 'not ready yet; see the site'}")
