"""What `boardlab promote` copies of Scrabble, and how it scores the copy."""

import shutil
from pathlib import Path

import numpy as np
import pandas as pd

from boardlab.core.base.arrays import Array, Arrays
from boardlab.core.base.files import write_json
from boardlab.core.base.layout import Layout
from boardlab.core.base.stage import Params
from boardlab.core.io import first_use, tensors
from boardlab.core.io.model_folder import ModelFolder
from boardlab.core.io.stored import read_table
from boardlab.core.stats.model_selection import best_model
from boardlab.scrabble.encodings.choices import vocabulary
from boardlab.scrabble.formats import strict_words
from boardlab.scrabble.formats.lists import Lists
from boardlab.scrabble.formats.turns_table import to_predict
from boardlab.scrabble.game import BOT
from boardlab.scrabble.prediction.forecaster import Forecaster
from boardlab.scrabble.prediction.resources import RESOURCES

MEASURES = ("rmse",)
TOLERANCE = 0.02
UNSETTLED = (
    "The two collections of games state no terms, and no word list's terms mention trained "
    "weights. No game and no word list of theirs is packaged: only the weights, counts of how "
    "often words were played, and the words that stood in three games or more."
)
LIMITS = (
    "The packaged copy knows nobody. It judges a player's strength only by their other turns in "
    "the games that it is given, later ones too. Its figures are for all the held-out games given "
    "together, and under one_game for each given alone."
)


def copy_models(layout: Layout, params: Params, target: Path) -> list[ModelFolder]:
    """The copy has no word lists, no player's name, and nothing that is keyed by one."""
    name = best_model(layout, "rmse", min, among=params["scrabble"]["models"])
    source = ModelFolder("scrabble", layout.model(name))
    copy = source.copy_for_players(target / name)
    effects = {"model": source.calibration["effects"]["model"] | {"players": {}}}
    copy.save_calibration(source.calibration | {"effects": effects})
    resources = copy.path / RESOURCES
    stored = source.path / RESOURCES
    turns = read_table(layout.clean / "turns.parquet")
    memory = _anonymous(tensors.load(stored).memory, turns)
    tensors.save(resources, tensors.Encoded({}, {}, memory), source.profile)
    shutil.copytree(Lists(stored).leaves, Lists(resources).leaves)
    Lists(resources).folder.mkdir()
    shutil.copyfile(Lists(stored).attested, Lists(resources).attested)
    sources = first_use.pinned(params["data"]["scrabble"], strict_words.SOURCES)
    write_json(resources / first_use.FILE, sources)
    return [copy]


def _anonymous(memory: Arrays, turns: pd.DataFrame) -> dict[str, Array]:
    kept = dict(memory)
    if "players" in memory:
        kept |= {name: memory[name][:0] for name in ("players", "tallies")}
    if "entries" in memory:
        played = vocabulary.formed(turns)
        is_shared = ~np.isin(memory["entries"], played.key + played.salt)
        kept |= {name: memory[name][is_shared] for name in ("entries", "counts")}
    return kept


def predictions(folder: ModelFolder, layout: Layout, split: str) -> dict[str, pd.DataFrame]:
    """Forecast the games as one review of them all would, and as a review of each alone."""
    turns = read_table(layout.clean / "turns.parquet")
    turns = turns[turns.split == split].reset_index(drop=True)
    turns["wanted"] = to_predict(turns)
    for_one_game = turns.game_id.astype(str) + " " + turns.nickname
    apart = turns.assign(nickname=for_one_game.where(turns.nickname != BOT, BOT))
    online, offline = (Forecaster(folder, may_download) for may_download in (True, False))
    return {
        "packaged": _forecast(online, turns),
        "offline": _forecast(offline, turns),
        "one_game": _forecast(online, apart),
    }


def _forecast(model: Forecaster, turns: pd.DataFrame) -> pd.DataFrame:
    expected = np.zeros(len(turns))
    for lexicon, part in turns.groupby("lexicon"):
        words = model.lists.for_lexicon(str(lexicon))
        expected[part.index] = model.forecast(part.reset_index(drop=True), words).expected
    return turns.assign(expected=expected)
