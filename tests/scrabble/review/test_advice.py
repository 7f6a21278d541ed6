import pytest

from boardlab import api
from boardlab.scrabble.analysis import analyst
from boardlab.scrabble.analysis.position import Outcome, Position
from boardlab.scrabble.engine.engine import PASS
from boardlab.scrabble.review import advice
from tests.workspaces import DEMO

SAMPLE = DEMO["scrabble"] / "sample.gcg"
WORDS = ("--words", DEMO["scrabble"] / "words.txt.gz")
LINES = SAMPLE.read_text().splitlines()


@pytest.fixture
def review(built, tmp_path):
    """Of the sample, with some turns' lines changed."""

    def review(*options, turns=30, **changed):
        lines = [changed.get(f"t{at - 2}", line) for at, line in enumerate(LINES[: turns + 3])]
        (tmp_path / "game.gcg").write_text("\n".join(lines))
        return built.boardlab("scrabble", "review", tmp_path / "game.gcg", *WORDS, *options)

    return review


def test_the_samples_endgame_is_solved_and_the_review_follows_the_solver(built, review):
    ending = built.boardlab("scrabble", "endgame", SAMPLE, "--turn", 29, *WORDS, "--json").json
    assert (ending["spread"], ending["exact"]) == (34, True)
    assert ending["line"][0]["move"] == ".O"
    *_, rob, oos, end = review("--json").json["turns"]
    assert (rob["method"], rob["spread_lost"], rob["equity_lost"]) == ("exact", 4, 5)
    assert (oos["advice"], oos["spread_lost"], oos["best_move"]) == (ending["line"][0], 18, "OOS")
    assert (rob["win_chance"], rob["win_lost"], end["method"]) == (1, 0, None)
    assert "Proven" in built.boardlab("scrabble", "endgame", SAMPLE, "--turn", 29).out
    assert "turn 3 is not" in built.boardlab("scrabble", "endgame", SAMPLE, "--turn", 3).error
    assert "turn 1: the bag" in built.boardlab("scrabble", "endgame", SAMPLE, "--turn", 1).error


def test_an_endgame_that_is_not_proven_or_not_searched_blames_nobody(built, review, monkeypatch):
    short = ("scrabble", "endgame", SAMPLE, "--turn", 27, "--nodes", 50)
    assert not built.boardlab(*short, "--json").json["exact"]
    assert "not proven" in built.boardlab(*short).out
    quick = review("--json", "--quick").json["turns"][26]
    monkeypatch.setattr(analyst, "USUAL", analyst.USUAL._replace(endgame=50))
    cut = review("--json").json["turns"][26]
    for turn in (quick, cut):
        assert (turn["method"], turn["spread_lost"], turn["loss_kind"]) == ("static", None, None)
    assert "not proven" in cut["remark"]


def test_a_deep_review_simulates_and_forgives_what_is_within_the_noise(review):
    turns = review("--json", "--deep", turns=5).json["turns"]
    opening, phony, withdrawal = turns[:3]
    assert opening["method"] == "simulated" and 0.3 < opening["win_chance"] < 0.8
    assert phony["spread_lost"] > 10 and phony["win_lost"] > 0 and phony["loss_kind"] == "phony"
    assert withdrawal["method"] is None
    assert "not both" in review("--deep", "--quick").error


def test_moves_are_simulated_or_solved_with_the_one_played(built):
    def simulated(turn):
        command = ("scrabble", "moves", SAMPLE, "--turn", turn, *WORDS, "--simulate", "--json")
        return [move for move in built.boardlab(*command, "--top", 0).json if move["spread"]]

    middle, ending = simulated(7), simulated(29)
    assert "BEA." in [move["move"] for move in middle] and not middle[0]["is_worse"]
    assert middle[-1]["is_worse"] and middle[-1]["win_chance"] < middle[0]["win_chance"]
    assert ending[0]["spread"] == 261 - 325 + 34
    worse = {(move["location"], move["move"]): move["is_worse"] for move in ending}
    assert worse["D12", ".OOS"] and not worse["2M", ".O"]


def test_findable_is_one_chance_in_moves_the_review_and_the_api(built, review):
    moves = built.boardlab("scrabble", "moves", SAMPLE, "--turn", 7, *WORDS, "--top", 0, "--json")
    chances = [move["findable"] for move in moves.json]
    turn = review("--json", "--quick").json["turns"][6]
    assert all(0 <= chance < 1 for chance in chances) and sum(chances[:20]) > sum(chances[-20:])
    scrabble = api.Scrabble(built.path, model="best", words=WORDS[1])
    assert turn["findable"] == chances[0] == scrabble.moves(SAMPLE, 7)[0].findable
    assert [t.findable for t in scrabble.predict(SAMPLE) if t.turn_number == 7] == chances[:1]
    scores = built.metrics("scrabble")["best"]
    assert scores["findable"]["calibration_error"] < 0.05 and scores["win_chance"]["brier"] < 0.25


def test_an_easier_play_is_better_than_the_one_made(built, review):
    eased = [turn for turn in review("--json", "--quick").json["turns"] if turn["likely"]]
    assert len(eased) > 5 and all(turn["spread_lost"] for turn in eased)
    scrabble = api.Scrabble(built.path, model="best", words=WORDS[1])
    for turn in eased[:4]:
        moves = scrabble.moves(SAMPLE, turn["turn_number"], top=0)
        easier = next(m for m in moves if [m.location, m.move] == [*turn["likely"].values()][:2])
        assert moves[0].equity - easier.equity < turn["equity_lost"]


def test_the_range_always_holds_the_expected_points(review):
    judged = [turn for turn in review("--json", "--quick").json["turns"] if turn["method"]]
    assert len(judged) == 28 and all(t["low"] <= t["expected"] <= t["high"] for t in judged)


def test_a_rack_that_the_tiles_left_show_to_be_partial_is_not_judged(review):
    turn = review("--json", t7=">sim99: ABE N7 BEA. +10 27").json["turns"][6]
    assert (turn["remark"], turn["best"], turn["spread_lost"]) == ("rack unknown", None, None)


def test_a_pass_after_the_end_is_not_charged(review):
    result = review("--json", t30=f">BetterBot: IIR - +0 325\n{LINES[-1]}").json
    assert result["turns"][29]["remark"] == "after the end"
    assert result["players"] == review("--json").json["players"]


@pytest.mark.parametrize("tiles", ["4", "QZ"])
def test_an_exchange_of_unknown_tiles_has_an_unknown_loss(review, tiles):
    result = review("--json", turns=4, t4=f">BetterBot: EFFLNQS -{tiles} +0 18")
    turn, (bot, _) = result.json["turns"][3], result.json["players"]
    assert (turn["spread_lost"], turn["equity_lost"], bot["turns_costed"]) == (None, None, 1)
    assert ("QZ is exchanged, but the rack is EFFLNQS" in result.err) == (tiles == "QZ")


@pytest.mark.parametrize("way", [1, -1])
def test_an_ending_that_moves_the_points_between_the_players_is_no_six_zero(review, way):
    ending = [">sim99: (IIR) +3 274", ">BetterBot: IIR (IIR) -3 322"][::way]
    turns = review("--json", "--quick", t30="\n".join(ending)).json["turns"]
    assert [turn["turn_type"] for turn in turns[-2:]] == ["End", "End"]


def test_a_rack_that_was_not_recorded_is_deduced_once_the_bag_is_empty(review):
    hidden = {"t28": ">BetterBot: 7L RO. +12 325", "t29": ">sim99: D12 .OOS +10 271"}
    assert review("--json", **hidden).json["turns"][27:] == review("--json").json["turns"][27:]


def test_by_default_no_turn_is_listed_or_charged_much_by_equity_alone(review):
    result = review("--json").json
    static = [turn for turn in result["turns"] if turn["method"] == "static"]
    assert static and all((turn["spread_lost"] or 0) <= advice.FEW_POINTS for turn in static)
    assert all(turn["turn_number"] < 22 or "not proven" in turn["remark"] for turn in static)
    assert {turn["method"] for turn in result["study"]["turns"]} <= {"simulated", "exact"}


def test_a_loss_is_never_more_than_the_chance_that_there_was(review):
    for depth in ([], ["--quick"]):
        turns = [t for t in review("--json", *depth).json["turns"] if t["win_lost"] is not None]
        assert len(turns) > 20 and all(0 <= t["win_lost"] <= t["win_chance"] <= 1 for t in turns)


def test_the_chance_of_winning_knows_the_rack(review):
    good, bad = (
        review("--json", "--quick", turns=1, t1=f">BetterBot: {rack} - +0 0").json["turns"][0]
        for rack in ("AEINRST", "QUUVVWW")
    )
    assert good["win_chance"] > bad["win_chance"] + 0.1


def test_after_five_scoreless_turns_a_pass_that_wins_is_not_charged(built, tmp_path):
    passes = [">bob: DEFGHIO - +0 0", ">ann: ABELNOU - +0 66"] * 3
    (game := tmp_path / "game.gcg").write_text("\n".join([">ann: AEINRST 8H RETAINS +66", *passes]))
    last = built.boardlab("scrabble", "review", game, "--json").json["turns"][-1]
    assert (last["win_chance"], last["spread_lost"], last["loss_kind"]) == (1, 0, None)


@pytest.mark.parametrize(
    ("bag", "is_exact", "win_lost", "equity_lost", "charged"),
    [
        (5, False, 0.01, 6, 6),
        (5, False, 0.01, -3, 0),
        (5, False, 0.01, 40, 20),
        (5, False, 0.2, -3, 20),
        (1, True, 0.0, -3, 20),
        (30, False, 0.01, -3, 20),
    ],
)
def test_a_close_simulation_near_the_end_needs_equity_to_agree(
    bag, is_exact, win_lost, equity_lost, charged
):
    position = Position((b"E" * (86 - bag)).ljust(225, b"\0"), "AEINRST", 0)
    best = Outcome(PASS._replace(equity=equity_lost), 0.5, 20, False, is_exact)
    own = Outcome(PASS._replace(equity=0), 0.5 - win_lost, 0, True, is_exact)
    assert advice._points_lost(position, best, own) == charged
    assert advice._is_mistake(position, best, own) == bool(charged)
