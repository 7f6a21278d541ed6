"""The people of the public games: how strong each is, and who is held out of the opponent's fit."""

import pandas as pd

from boardlab.scrabble import lexicons, rules
from boardlab.scrabble.analysis.position import Position
from boardlab.scrabble.formats import turns_table
from boardlab.scrabble.formats.lists import Lists
from boardlab.scrabble.game import END, PASS, SIX_ZERO
from boardlab.scrabble.lexicons import Family

COLLECTOR = "the collector"
"""One expert collected the tournament games, and plays in them under many spellings of a name."""
_SPELLINGS = r"jd|magra.*|jesse(_?d.*)?"
FEWEST_GAMES = 8
"""With fewer games than this, a player's average says too little."""


def annotated(turns: pd.DataFrame, lists: Lists) -> pd.DataFrame:
    """Return the turns of finished games, with each one's `player` and its game's `family`."""
    names = turns.nickname.str.lower()
    is_collector = (turns.source == "tournament") & names.str.fullmatch(_SPELLINGS)
    american = lists.strict[Family.AMERICAN].words
    stood = turns.words[turns_table.stood(turns)].groupby(turns.game_id).agg(" ".join)
    told = stood.map(lambda text: lexicons.told_by(text.split(), american, lists.open.words))
    turns = turns.assign(
        player=(turns.source + " " + names).mask(is_collector, COLLECTOR),
        family=turns.game_id.map(told).fillna(Family.AMERICAN),
    )
    ended = turns.turn_type.isin([END, SIX_ZERO]).groupby(turns.game_id).transform("any")
    has_two = turns.groupby("game_id").player.transform("nunique") == 2
    has_collector = is_collector.groupby(turns.game_id).transform("any")
    return turns[ended & has_two & (has_collector | (turns.source != "tournament"))]


def players(turns: pd.DataFrame) -> pd.DataFrame:
    """Return each regular player's `games`, `points` a game, and whether they are `held_out`.

    Every second club player is held out, in order of points. So are all the collector's opponents,
    since one of them may play under two names.
    """
    scores = turns.points.astype(int).groupby([turns.player, turns.game_id]).sum()
    table = scores.groupby("player").agg(games="size", points="mean").sort_values("points")
    table = table[table.games >= FEWEST_GAMES]
    is_club = pd.Series(table.index.str.startswith("club "), table.index)
    held_out = (is_club.cumsum() % 2 == 0).where(is_club, table.index != COLLECTOR)
    return table.assign(held_out=held_out)


def choices(turns: pd.DataFrame) -> pd.DataFrame:
    """Return the turns on which a person chose a move from a known rack.

    A pass while an exchange is allowed is nearly always a lost challenge, and so is left out.
    """
    is_over = turns.board.map(rules.tiles_left) == turns.rack.str.len()
    is_penalty = (turns.turn_type == PASS) & (is_over | (turns.bag >= rules.RACK_SIZE))
    return turns[turns_table.to_predict(turns) & ~is_penalty]


def positions(turns: pd.DataFrame) -> list[Position]:
    return list(map(Position, turns.board, turns.rack, turns.lead))
