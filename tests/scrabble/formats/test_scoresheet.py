import pytest

from boardlab.scrabble.formats import gcg, gcg_writer, scoresheet
from boardlab.scrabble.formats.scoresheet import Entry
from boardlab.scrabble.game import Game, replay
from boardlab.scrabble.live import ChallengeRule, LiveGame
from tests.scrabble.self_play import greedy, typed

PLAYERS = ["ann", "bob"]


def points(*entries):
    scored = scoresheet.score(PLAYERS, entries)
    assert not scored.fault
    return [event.points for event in scored.events]


def test_a_correction_carries_through_the_later_turns():
    through = Entry("G8 .OW")
    assert points(Entry("8G CAT"), through) == [10, 9]
    assert points(Entry("8G HAT"), through) == [12, 10]


def test_challenges_take_a_play_off_or_add_to_it():
    entries = (Entry("8G QAD", challenge="withdrawn"), Entry("8G CAT", challenge="five-point"))
    assert points(*entries) == [26, -26, 10, 5]


def test_a_whole_rack_shows_which_letter_is_the_blank():
    assert points(Entry("8G CAT", "?ADEIRT")) == [4]


@pytest.mark.parametrize(
    ("entry", "cause"),
    [
        (Entry("1A DOG"), "touches no tile"),
        (Entry("G8 .OZ"), "no further Z"),
        (Entry("G8 .OO", "AEINRST"), "lacks OO"),
        (Entry("G8 .OO", "AEINRS"), "holds only 7"),
        (Entry("-", "AB1"), "only letters"),
        (Entry("-3", challenge="withdrawn"), "only a play"),
    ],
)
def test_the_first_fault_is_named_and_the_turns_before_it_stand(entry, cause):
    scored = scoresheet.score(PLAYERS, [Entry("8G ZA"), entry, Entry("-")])
    assert scored.fault.startswith("Turn 2: ") and cause in scored.fault
    assert len(scored.events) == 1


def test_six_scoreless_turns_end_the_game_if_the_racks_are_known():
    passes = [Entry("-", "ACDEQST"), Entry("-", "AEINRST")] * 3
    assert points(*passes)[-2:] == [-7, -19]
    assert not scoresheet.score(PLAYERS, [Entry("-")] * 6).is_over


@pytest.mark.parametrize("seed", range(8))
def test_a_game_copied_with_one_players_racks_comes_to_the_same_scores(seed):
    game = LiveGame.dealt(tuple(PLAYERS), ChallengeRule.VOID, str(seed))
    entries = []
    while not game.is_over:
        move = greedy(game.board, game.rack)
        entries.append(Entry(typed(move), "" if game.on_turn and move.tiles else game.rack))
        game = game.moved(move.location, move.move)
    scored = scoresheet.score(PLAYERS, entries)
    text = gcg_writer.text(Game("game", scored.events, players=PLAYERS))
    totals = {turn.event.nickname: turn.score for turn in replay(gcg.of_text("", text).parse())}
    assert scored.is_over and totals == {"ann": game.score(0), "bob": game.score(1)}
