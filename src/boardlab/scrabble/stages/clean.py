"""Replay and rescore every game into one turns table, split by game, and tidy the word lists."""

import shutil
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

import pandas as pd

from boardlab.core.base import profiles
from boardlab.core.base.console import note, progress
from boardlab.core.base.errors import BadRecord, BoardlabError
from boardlab.core.base.files import atomic_folder
from boardlab.core.base.layout import Layout
from boardlab.core.base.stage import Params, main
from boardlab.core.io.record_counts import RecordCounts
from boardlab.core.stats import splits
from boardlab.scrabble import slips
from boardlab.scrabble.formats import competition, gcg, strict_words, turns_table, words
from boardlab.scrabble.formats.lists import Lists
from boardlab.scrabble.game import BOT, EXCHANGE, Game, replay
from boardlab.scrabble.lexicons import AMERICAN_TWOS, COLLINS_TWOS

LAYOUT = Layout("scrabble")
ROWS_PER_FRAME = 50_000
PLAYS_THAT_NAME_A_GAME = 8
"""Two records of one game may differ in their endings, or be each other's mirror image."""


def _games() -> Iterator[tuple[str, int, bool, Game | BadRecord]]:
    """Yield the source, an id, whether the competition asks about it, and the game."""
    number = 0
    if (LAYOUT.raw / "competition").exists():
        for game_id, is_asked, game in competition.read_path(LAYOUT.raw / "competition"):
            number = max(number, game_id)
            yield "competition", game_id, is_asked, game
    for source in ("club", "tournament"):
        for game in gcg.read_path(LAYOUT.raw / source) if (LAYOUT.raw / source).exists() else ():
            number += 1
            yield source, number, False, game


def _rows(settings: Params, counts: RecordCounts, asked: list[int]) -> Iterator[tuple[object, ...]]:
    seen = set()
    for source, game_id, is_asked, game in progress(_games(), "replaying games"):
        if is_asked:
            asked.append(game_id)
        try:
            if isinstance(game, BadRecord):
                raise game
            turns = replay(game)
            plays = [turn.play.words[0] for turn in turns if turn.play]
            key = " ".join(plays[:PLAYS_THAT_NAME_A_GAME])
            if not is_asked:  # An asked game needs an answer, whatever its faults.
                if not plays:
                    raise BadRecord("no turns", f"{game.name}: no tile is played")
                if faults := slips.misscored(turns):
                    raise BadRecord("a score differs from ours", faults[0].within(game))
                if key in seen:
                    raise BadRecord(
                        "duplicate", f"{game.name}: the same opening plays as another game"
                    )
                seen.add(key)
        except BadRecord as error:
            counts.drop(source, error)
            continue
        counts.count(source)
        split = "asked" if is_asked else splits.assign(key, settings)
        yield from turns_table.rows(game_id, game, turns, source, split)


def _words(name: str) -> set[str]:
    """Read a source of words. One that is switched off has none."""
    return words.read_path(LAYOUT.raw / name) if (LAYOUT.raw / name).exists() else set()


def _tidy_lists(folder: Path, turns: pd.DataFrame) -> None:
    for name in ("words", "common", "spelling"):
        if not (LAYOUT.raw / name).exists():
            raise BoardlabError(f"data.scrabble.{name} is switched off, but the models need it")
    lists = Lists(folder)
    sources = {name: _words(name) for name in strict_words.SOURCES}
    collins_only = (sources["words"] - sources["american"]) | (COLLINS_TWOS - AMERICAN_TWOS)
    attested = strict_words.attested(turns[turns.split == splits.TRAIN], collins_only)
    sure = strict_words.write_lists(lists, sources, attested)
    words.write(lists.attested, attested & sure)
    own = words.read_named(LAYOUT.raw / "lexicons") if (LAYOUT.raw / "lexicons").exists() else {}
    for name, entries in own.items():
        words.write(lists.folder / "own" / f"{name}.txt", entries)
    if lacking := sorted(set(turns.lexicon.unique()) - own.keys() - {"SCOWL"}):
        listed = ", ".join(name or "games that name none" for name in lacking)
        note(
            f"notice: no word list was given for {listed}, so the open lists serve and validity is "
            "approximate. Point data.scrabble.lexicons.path at a folder of files like CSW21.txt."
        )


def run(params: Params) -> None:
    counts = RecordCounts()
    profile = profiles.of_input(LAYOUT.raw)
    frames: list[pd.DataFrame] = []
    asked: list[int] = []
    rows = _rows(params["scrabble"]["split"], counts, asked)
    while len(part := turns_table.frame(islice(rows, ROWS_PER_FRAME))) or not frames:
        frames.append(part)
    turns = pd.concat(frames, ignore_index=True)
    wanted = turns_table.to_predict(turns)
    if lost := int(((turns.turn_type == EXCHANGE) & (turns.move == "")).sum()):
        note(f"notice: {lost} exchanges have lost their tiles, as when a spreadsheet shows #NAME?")
    for source, group in turns[["source", "is_choice", "usable"]].groupby("source"):
        counts.count(f"{source} turns", records=int(wanted[group.index].sum()))
        others = group[~wanted[group.index]]
        leaks = int((others.is_choice & ~others.usable).sum())
        counts.count(f"{source} turns", "not predicted: the player's racks leak", leaks)
        counts.count(f"{source} turns", "not predicted: bookkeeping or hidden", len(others) - leaks)
    with atomic_folder(LAYOUT.clean) as folder:
        counts.close(folder)
        profiles.write(folder, profile)
        if not {splits.TRAIN, splits.VALIDATION, splits.TEST} <= set(turns.split[wanted].unique()):
            raise BoardlabError(
                f"data.scrabble has {turns.game_id[wanted].nunique()} usable games: too few to "
                "train, validate and test"
            )
        _tidy_lists(folder, turns)
        if (turns.nickname == BOT).any() and (LAYOUT.raw / "leaves").exists():
            target = Lists(folder).bot_leaves
            shutil.copytree(LAYOUT.raw / "leaves", target, copy_function=shutil.copyfile)
        turns.to_parquet(folder / "turns.parquet", index=False, row_group_size=ROWS_PER_FRAME)
        pd.DataFrame({"game_id": asked}, dtype="int64").to_parquet(folder / "asked.parquet")


if __name__ == "__main__":
    main(run)
