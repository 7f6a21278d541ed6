"""`boardlab scrabble`."""

from dataclasses import asdict
from pathlib import Path

import click

from boardlab.cli.shared import (
    PATH,
    json_option,
    model_option,
    print_json,
    warn_if_demo,
    workspace_option,
)
from boardlab.cli.stages import STAGES, add_stages, run_stage
from boardlab.core.base.console import note, printable, table
from boardlab.core.base.errors import BoardlabError
from boardlab.core.base.files import read_json, write_text
from boardlab.core.base.layout import Layout
from boardlab.core.base.stage import load_params

paths_argument = click.argument("paths", nargs=-1, required=True, type=PATH, metavar="PATH...")
words_option = click.option("--words", type=PATH, help="Your word list. Default: scrabble.words.")


@click.group("scrabble")
def group() -> None:
    """Review Scrabble games, and predict a turn's points."""


@group.command()
@paths_argument
@click.option("--out", required=True, type=PATH, metavar="DIR")
@json_option
@workspace_option(expose_value=False, hidden=True)
def convert(paths: tuple[Path, ...], out: Path, as_json: bool) -> None:
    """Write GCG games as Kaggle's turns_train.csv, games.csv and scores.csv."""
    from boardlab.scrabble.formats import competition
    from boardlab.scrabble.review import games

    played = [(game, turns) for game, turns in games.load(paths) if turns]
    if not played:
        raise BoardlabError(f"{', '.join(map(str, paths))}: no turn has been played yet")
    competition.write(out, played)
    events = sum(len(turns) for _, turns in played)
    if as_json:
        print_json({"out": str(out), "games": len(played), "turns": events})
    else:
        click.echo(f"{out}: {len(played)} games, {events} turns")


@group.command()
@click.argument("game", type=PATH, metavar="GAME.gcg")
@click.option("--turn", required=True, type=int, help="Every event counts, from 1.")
@words_option
@click.option("--top", type=click.IntRange(0), default=10, show_default=True, help="0 lists all.")
@click.option("--exchanges", is_flag=True, help="List exchanges among the plays.")
@model_option()
@workspace_option()
@json_option
def moves(
    game: Path,
    turn: int,
    words: Path | None,
    top: int,
    exchanges: bool,
    model: str,
    workspace: Path,
    as_json: bool,
) -> None:
    """Show the board before a turn, and the best plays by equity."""
    from boardlab.scrabble import diagram
    from boardlab.scrabble.engine import leaves, lexicon
    from boardlab.scrabble.engine.engine import Engine
    from boardlab.scrabble.prediction.forecaster import Forecaster
    from boardlab.scrabble.review import games

    played = games.load([game])
    if len(played) > 1:
        raise BoardlabError(f"{game} holds {len(played)} games; give one")
    board, name, rack = games.position(*played[0], turn)
    trained = Forecaster(workspace, model)
    lists = trained.lists
    listed = games.word_list(workspace, lists, words, played)
    engine = Engine(lexicon.load(listed), leaves.read_path(lists.leaves))
    found = engine.plays(board, rack, top or None) + engine.exchanges(board, rack) * exchanges
    found = sorted(found, key=lambda move: -move.equity)[: top or None]
    warn_if_demo(trained.profile)
    used = f"Used {games.describe(listed)}."
    if as_json:
        note(used)
        print_json(
            [dict(zip(("location", "move", "points", "equity"), m, strict=False)) for m in found]
        )
        return
    rows = [(*move[:4], "?" * (listed.is_open and bool(move.location))) for move in found]
    click.echo(printable(f"{diagram.draw(board)}\n\nTurn {turn}: {name} holds {rack}\n"))
    click.echo(table(("at", "play", "points", "equity", ""), rows, 1) if rows else "No legal play.")
    click.echo(printable(f"\n{games.STATIC}\n{used}"))


@group.command()
@paths_argument
@words_option
@click.option(
    "--player", multiple=True, metavar="NAME", help="Whose games; repeat for each spelling."
)
@click.option("--html", type=PATH, metavar="FILE", help="Also write a page with boards and charts.")
@model_option()
@workspace_option()
@json_option
def review(
    paths: tuple[Path, ...],
    words: Path | None,
    player: tuple[str, ...],
    html: Path | None,
    model: str,
    workspace: Path,
    as_json: bool,
) -> None:
    """Review a GCG game turn by turn, or a folder of games for a player's trend."""
    from boardlab.scrabble.prediction.forecaster import Forecaster
    from boardlab.scrabble.review import games, summaries, text

    played = games.load(paths)
    played = games.of_player(played, player) if player else played
    result = summaries.review(
        Forecaster(workspace, model), played, words, player[0] if player else None
    )
    warn_if_demo(result.profile)
    if html:
        from boardlab.scrabble.review import page

        write_text(html, page.render(result, played))
        note(f"wrote {html}")
    if not as_json:
        click.echo(text.review(result))
        return
    print_json(
        {
            "words": result.words,
            "verified": result.verified,
            "model": result.model,
            "turns": [asdict(verdict) for verdicts in result.games for verdict in verdicts],
            "players": [asdict(summary) for summary in result.players],
            "trend": [{"game": name} | asdict(summary) for name, summary in result.trend],
        }
    )


@group.command()
@click.option("--upload", is_flag=True, help="Send the file to Kaggle, and print its score.")
@click.option("--message", default="boardlab", show_default=True, help="Shown on Kaggle.")
@workspace_option()
@json_option
def submit(upload: bool, message: str, workspace: Path, as_json: bool) -> None:
    """Stage: write and validate submission.csv. Only --upload sends anything."""
    from boardlab.scrabble.formats.kaggle_client import Competition

    run_stage(workspace, "scrabble", "submit")
    outputs, params = Layout("scrabble", workspace).outputs, load_params(workspace)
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


add_stages(group, STAGES[:-1])
