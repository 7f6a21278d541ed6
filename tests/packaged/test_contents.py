"""What is in the package: how much, from where, and nothing that is other people's."""

import json
import zlib

import numpy as np
import pandas as pd
import pytest

from boardlab.core.base.files import sha256
from boardlab.core.base.games import GAMES
from boardlab.core.base.packaged import packaged_folder
from boardlab.go import captures, diagram, tasks
from boardlab.go.formats import columns
from boardlab.go.formats.problems import ONE_DAN
from boardlab.go.reader.mining.cut_outs import MOST_STONES
from boardlab.go.rules import other
from boardlab.go.similarity.index import PACKAGED, Index
from boardlab.scrabble.encodings.choices import vocabulary
from boardlab.scrabble.formats import gcg

FILES = [path for game in GAMES for path in packaged_folder(game).rglob("*") if path.is_file()]
CARDS = [path for path in FILES if path.name == "card.json"]
SCRABBLE = packaged_folder("scrabble") / "best"


@pytest.fixture(scope="module")
def mined():
    served = pd.DataFrame(Index.load(PACKAGED).problems)
    assert served.title.str.contains("from games|Generated").all()
    return served[served.title.str.contains("from games")]


def test_it_all_fits_in_25_megabytes():
    assert len(CARDS) == 4 and sum(path.stat().st_size for path in FILES) < 25e6


@pytest.mark.parametrize("path", CARDS, ids=lambda path: f"{path.parts[-4]}/{path.parts[-2]}")
def test_a_card_vouches_for_every_file_of_a_public_run(path):
    card, folder = json.loads(path.read_bytes()), path.parent
    own = [each for each in FILES if each.is_relative_to(folder) and each != path]
    assert card["sha256"] == {each.relative_to(folder).as_posix(): sha256(each) for each in own}
    assert card["profile"] == ("full" if card["model"] == "go/reader" else "public")
    assert not card["promoted"]["has_uncommitted_edits"]
    assert card["promoted"]["lock"] and card["unsettled_terms"]


def test_no_word_list_and_no_network_of_others_is_packaged():
    assert {path.name for path in FILES if path.suffix == ".txt"} == {"attested.txt"}
    assert {path.name for path in FILES if path.suffix == ".onnx"} == {"model.onnx"}


def test_scrabble_knows_no_player():
    calibration = json.loads((SCRABBLE / "calibration.json").read_bytes())
    assert [each["players"] for each in calibration["effects"].values()] == [{}]
    assert not np.load(SCRABBLE / "resources/memory/players.npy").size


def test_no_word_count_is_keyed_by_a_real_players_name(mirrored):
    games = [game for game in gcg.read_path(mirrored("quackle.json")) if hasattr(game, "players")]
    salts = {zlib.crc32(name.lower().encode()) + 8 for game in games for name in game.players}
    (key,) = vocabulary.keys(np.array(["QI"]))
    entries = np.load(SCRABBLE / "resources/memory/entries.npy")
    assert key + vocabulary.BY_AMATEURS in entries and len(salts) > 10
    assert not np.isin([key + salt for salt in salts], entries).any()


def test_the_problems_are_many_and_half_of_them_easy(mined):
    assert len(mined) >= 2000 and (mined["rank"] <= ONE_DAN - 8).mean() >= 0.5
    kinds = mined.chapter.value_counts()
    assert kinds[["Capture", "Ladder", "Net", "Connect"]].sum() >= 300 and kinds.min() >= 50


def test_each_problem_is_one_marked_task_on_a_small_board(mined):
    for row in mined.to_dict("records"):
        record = columns.problem(row)
        marked, start = tasks.marked_stones(record), record.start
        owner = record.to_play if row["chapter"] in ("Live", "Connect") else other(record.to_play)
        assert marked and not marked & ~start.stones(owner), row["id"]
        assert (start.black | start.white).bit_count() <= MOST_STONES
        assert max(map(len, diagram.bounds(record))) <= 16 and record.solutions()
        assert len(list(record.replay())) == len(record.tree)


def test_the_answers_to_captures_can_be_proved_again(mined):
    sample = mined[mined.chapter.isin(["Capture", "Ladder", "Net"])].sample(100, random_state=0)
    for record in map(columns.problem, sample.to_dict("records")):
        hunt = captures.Hunt(tasks.marked_stones(record), other(record.to_play))
        lines = hunt.ladders(record.start) + hunt.quick_captures(record.start)
        assert set(record.solutions()) == {line[0] for line in lines}
