"""Drills: what becomes one, how an answer is graded, when it returns, and what is exported."""

import io
import json
import time
import zipfile
from contextlib import closing
from itertools import pairwise

import pytest

from boardlab.core.web.storage.database import LOCAL_USER, Database
from boardlab.scrabble.study.storage.drills import Drills
from tests.scrabble.study.samples import add, answer, missed_bingo, question, reviewed

DAY = 24 * 3600


@pytest.fixture
def ann(call):
    reviewed(call, missed_bingo())
    return call


def test_only_the_players_own_mistakes_are_asked_and_nothing_is_given_away(ann):
    asked = question(ann)
    assert (asked["rack"], asked["board"], asked["lead"]) == ("AEINRST", "." * 225, 0)
    assert set(asked) == {"id", "game", "is_new", "rack", "board", "lead", "known"}
    ann.json("PATCH", "me", json={"names": ["Bob"]})
    assert question(ann) is None and question(ann, "anagram") is None


def test_a_move_is_right_if_it_is_within_the_noise_of_the_best(ann):
    asked = question(ann)
    assert "misses the centre" in answer(ann, asked, "1A RAT").json()["detail"]
    assert question(ann) == asked
    graded = answer(ann, asked, None).json()
    assert graded["is_right"] is False and 590 < graded["due"] - time.time() <= 600
    best = graded["solution"]["best"]
    row, column = best["location"][:-1], best["location"][-1]
    mirrored = f"{chr(64 + int(row))}{ord(column) - 64} {best['move']}"
    answers = {
        f"{best['location']} {best['move']}": (True, "the best move"),
        mirrored: (True, "as good as the best"),
        "8G RAT": (False, "played in the game"),
        "8H SIT": (False, "That loses"),
        "exchange AI": (False, "That loses"),
        "8B TSRNIEA": (False, "lacks TSRNIEA"),
    }
    for given, (is_right, remark) in answers.items():
        again = answer(ann, asked, given, token=given).json()
        assert (again["is_right"], again["due"]) == (is_right, graded["due"]), given
        assert remark in again["remark"]
    assert question(ann) is None


def test_another_word_of_an_anagrams_letters_is_neither_right_nor_wrong(ann):
    missed = ann.json("GET", f"games/{question(ann)['game']['id']}")["review"]["verdicts"][0]
    word = missed["advice"]["move"]
    asked = question(ann, "anagram")
    assert asked["rack"] == "AEINRST"
    other = answer(ann, asked, "retinas" if word == "RETAINS" else "retains").json()
    assert (other["is_right"], other["solution"]) == (None, None)
    assert "each of the 7 letters" in answer(ann, asked, "RAT").text
    graded = answer(ann, asked, word).json()
    assert graded["is_right"] and graded["due"] > time.time() + DAY / 2
    assert len(graded["solution"]["anagrams"]) > 4 and word not in graded["solution"]["anagrams"]


def test_the_same_mistake_twice_is_one_drill_and_the_export_has_everything(ann, club):
    reviewed(ann, missed_bingo("../Cy", "no date"))
    answer(ann, question(ann), "8G RAT")
    progress = ann.json("GET", "progress")
    assert (progress["games"], progress["undated"], progress["answered"]) == (2, 1, 1)
    assert progress["counts"]["position"]["later"] == progress["counts"]["anagram"]["new"] == 1
    assert [each["kind"] for each in progress["kinds"][:2]] == ["all", "missed bingo"]

    packed = ann("GET", "export").content
    archive = zipfile.ZipFile(io.BytesIO(packed))
    kept = json.loads(archive.read("scrabble.json"))
    assert [len(kept[part]) for part in ("games", "losses", "drills", "answers")] == [2, 2, 2, 1]
    assert sorted(archive.read("missed-words.txt").decode().strip()) == list("AEINRST")
    assert len(archive.namelist()) == 6 and not any(".." in name for name in archive.namelist())
    again = add(club.member(), {"export.zip": packed})
    assert (len(again["games"]), again["skipped"]) == (2, 0)


def test_right_answers_widen_the_gap_and_one_that_is_sent_twice_counts_once(tmp_path):
    with closing(Database(tmp_path / "study.db")) as database:
        drills = Drills(database, LOCAL_USER)
        times = [1e9]
        for token in "abc":
            times.append(drills.answer("WORD", token, "WORD", True, times[-1]))
        gaps = [later - earlier for earlier, later in pairwise(times)]
        assert DAY <= gaps[0] < gaps[1] < gaps[2]
        assert drills.answer("WORD", "c", "WORD", True, times[-1]) == times[-1]
        assert drills.answer("WORD", "d", "DROW", False, times[-1]) == times[-1] + 600
        assert drills.tally() == (4, 3)
