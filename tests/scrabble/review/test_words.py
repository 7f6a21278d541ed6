"""Which words a review proposes, and which it doubts."""

import pytest

from boardlab.scrabble import lexicons
from boardlab.scrabble.formats import strict_words
from boardlab.scrabble.formats.lists import PACKAGED, WordList, slurs
from boardlab.scrabble.lexicons import Family

COLLINS_GAME = [
    ">ann: EEIORUZ 8G ZO +22",
    ">bob: ABGJNOU H8 .B +4",
    ">ann: EEIORUU 9H .RU +6",
    ">bob: AAGJNOU J9 .G +3",
    ">ann: EEIIOUY 10J .U +3",
]


@pytest.fixture
def ask(built, tmp_path):
    def ask(command, *lines, options=(), workspace=built):
        (game := tmp_path / "game.gcg").write_text("\n".join(lines))
        return workspace.boardlab("scrabble", command, game, *options)

    return ask


@pytest.fixture
def openings(ask):
    """The words that are proposed for a rack on the empty board."""

    def openings(rack, pragma="", *options, **where):
        lines = [pragma, "#player1 ann ann", "#player2 bob bob", f"#rack1 {rack}"]
        options = ("--turn", 1, "--top", 0, "--json", *options)
        return {move["move"] for move in ask("moves", *lines, options=options, **where).json}

    return openings


def test_a_collins_word_is_proposed_only_in_a_game_that_is_known_to_be_collins(openings):
    assert {"ZO", "JA", "EE"} <= openings("AEEJOZQ", "#lexicon CSW21")
    for pragma in ("#lexicon NWL23", "", "#lexicon SSWL2016"):
        proposed = openings("AEEJOZQ", pragma)
        assert "ZA" in proposed and not {"ZO", "JA", "EE"} & proposed
    assert "PAVEN" not in openings("AELNPQV", "#lexicon NWL23")


def test_a_two_letter_word_is_not_proposed_before_its_edition(openings):
    assert "OK" in openings("KOVVWWQ", "#lexicon NWL20") - openings("KOVVWWQ", "#lexicon TWL06")


def test_ecwl_is_the_common_english_lexicon(openings, ask):
    assert "AE" in openings("AEINRST", "#lexicon NWL23") - openings("AEINRST", "#lexicon ECWL")
    result = ask("review", "#lexicon ECWL", ">ann: AEINRST 8G RAIN +8", options=["--json"])
    assert "Common English" in result.json["words"]


def test_an_unknown_lexicon_is_named(ask):
    game = ["#lexicon SSWL2016", ">ann: AEINRST 8G RAIN +8"]
    assert "SSWL2016 is unknown" in ask("review", *game).err
    assert "KLINGON is unknown" in ask("review", *game, options=["--lexicon", "KLINGON"]).error


def test_a_saved_lexicon_serves_the_games_that_name_none(openings, workspace):
    workspace.configure("scrabble.lexicon=CSW21")
    assert "ZO" in openings("OZVVWWQ", workspace=workspace)
    assert "ZO" not in openings("OZVVWWQ", "#lexicon NWL23", workspace=workspace)
    assert "ZO" not in openings("OZVVWWQ", "", "--lexicon", "twl06", workspace=workspace)


def test_the_lexicon_is_told_from_the_words_that_stood(ask):
    told, untold = (
        ask("review", *lines, options=["--quick", "--json"]).json
        for lines in (COLLINS_GAME, COLLINS_GAME[:2])
    )
    assert "Collins word list, as the words that stood" in told["words"]
    assert "both allow" in untold["words"]
    assert [turn["off_list"] for turn in untold["turns"]] == [[], []]


def test_a_users_own_list_wins_over_any_lexicon(ask, tmp_path):
    (own := tmp_path / "own.txt").write_text("TAR\n")
    mine = ask("review", ">ann: AEINRST 8G RAIN +8", options=["--lexicon", "NWL20", "--words", own])
    assert "not in the list: RAIN" in mine.out and "is used" in mine.err


def test_a_phony_that_stood_is_judged_as_played_and_never_advised(ask):
    (turn,) = ask("review", ">ann: AEJQVXZ 8D ZAJQVXE +142", options=["--json"]).json["turns"]
    assert (turn["spread_lost"], turn["off_list"]) == (0, ["ZAJQVXE"])
    assert turn["advice"]["move"] != "ZAJQVXE"


@pytest.mark.parametrize("depth", [[], ["--quick"]])
def test_a_play_that_was_challenged_off_is_never_advised(ask, depth):
    game = [">ann: EIQTUYZ 8E QUIZ +44", ">ann: EIQTUYZ -- -44"]
    result = ask("review", *game, options=["--json", *depth]).json
    assert "QUIZ" not in {result["turns"][0]["advice"]["move"], result["turns"][0]["best_move"]}
    assert "QUIZ" not in [word["word"] for word in result["study"]["words"]]


@pytest.mark.parametrize("pragma", ["", "#lexicon CSW21", "#lexicon ECWL"])
def test_no_slur_is_proposed(openings, pragma):
    for word in ("DAGO", "WOP", "JEW"):
        assert word in slurs() and word not in openings(word.ljust(7, "V")[:5] + "QX", pragma)


def test_the_packaged_lists_hold_no_abbreviation_or_slur():
    for name in ("words", "american", "vetted", "common"):
        words = WordList(PACKAGED / f"{name}.txt.gz").words
        assert not words & {"AC", "EQ", "YR", *slurs()}
    twos = {word for word in WordList(PACKAGED / "vetted.txt.gz").words if len(word) == 2}
    assert twos == lexicons.AMERICAN_TWOS and len(twos) == 107


def test_a_short_word_is_strict_only_if_something_vouches_for_it():
    strict = strict_words.american({"QIN", "CAT", "ZO", "RETAINS"}, {"CAT", "DOG"})
    assert strict - lexicons.AMERICAN_TWOS == {"CAT", "RETAINS"}


@pytest.mark.parametrize(
    ("name", "family"),
    [
        ("NWL23", Family.AMERICAN),
        ("CSW24", Family.COLLINS),
        ("ECWL", Family.COMMON),
        ("SSWL", None),
    ],
)
def test_a_lexicons_family_is_known_by_its_name(name, family):
    assert lexicons.family(name) == family
