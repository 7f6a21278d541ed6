import csv

import pytest

from boardlab.core.base.errors import BadRecord, BoardlabError
from boardlab.core.io.archives import Member
from boardlab.scrabble import rules
from boardlab.scrabble.formats import competition, submission, turns_table, words
from boardlab.scrabble.game import replay
from boardlab.scrabble.slips import misscored
from tests.scrabble import gcg_text
from tests.workspaces import DEMO, boardlab

GAME = """#player1 Zoë Zoë Example
#player2 =NA Second
#note a note
that runs on
#unknown pragma
>Zoë: ?AEJNQO 8g JOE +20 20
>=NA: AEILNRT H7 T(O)ILNER +10 10
>=NA: AEILNRT -- -10 0
>Zoë: ?AINQOU -QO +0 20
>=NA: AEILNRT G8 JAR +11 11 CROSS,WORDS
>=NA: UNKNOWN (challenge) +5 16
>Zoë: ?AAINUU -4
>=NA: EEILNTT - +0
>Zoë: ?AAINUU 10G .AIn +3 23
>Zoë: (EEILNTT) +14 37
>=NA: EEILNTT (time) +-10 6
>=NA: EEILNTT (EEILNTT) -7 -1
"""


def events(game):
    return [turn.event[:-1] for turn in replay(game)]


def test_every_event_is_converted_to_kaggles_columns(tmp_path):
    (tmp_path / "a.GCG").write_text(GAME.replace("\n", " \r\n"), encoding="cp1252")
    (tmp_path / "broken.gcg").write_text(">a: ABCDEFG 1A CAB +7 7")
    result = boardlab("scrabble", "convert", tmp_path, "--out", tmp_path / "out")
    assert "skipped broken.gcg, line 1" in result.err
    assert (tmp_path / "out/turns_train.csv").read_text("utf-8").splitlines()[1:] == [
        "1,1,Zoë,?AEJNOQ,8G,JOE,20,20,Play",
        "1,2,'=NA,AEILNRT,H7,T.ILNER,10,10,Play",
        "1,3,'=NA,AEILNRT,NA,--,-10,0,Exchange",
        "1,4,Zoë,?AINOQU,NA,-QO,0,20,Exchange",
        "1,5,'=NA,AEILNRT,G8,.AR,11,11,Play",
        "1,6,'=NA,NA,NA,(challenge),5,16,Challenge",
        "1,7,Zoë,?AAINUU,NA,-4,0,20,Exchange",
        "1,8,'=NA,EEILNTT,NA,-,0,16,Pass",
        "1,9,Zoë,?AAINUU,10G,.AIn,3,23,Play",
        "1,10,Zoë,NA,NA,(EEILNTT),14,37,End",
        "1,11,'=NA,EEILNTT,NA,(time),-10,6,Timeout",
        "1,12,'=NA,EEILNTT,NA,(EEILNTT),-7,-1,Six-Zero Rule",
    ]
    ((_, _, again),) = competition.read_path(tmp_path / "out")
    assert events(again) == events(gcg_text.parse("a", GAME))


def test_a_withdrawn_phony_leaves_the_board():
    turns = replay(gcg_text.parse("a", GAME))
    assert turns[3].board == turns[1].board != turns[2].board


def test_a_wrong_score_is_reported():
    game = gcg_text.parse("a", ">a: ABCDEFG 8G CAB +15 15")
    assert [slip.within(game) for slip in misscored(replay(game))] == [
        "a, line 1: 8G CAB is recorded as 15 points but scores 14"
    ]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("#board-layout SuperCrosswordGame", "SuperCrosswordGame is not English Scrabble"),
        ("#game-type wordsmog", "wordsmog"),
        ("#lexicon RD28", "RD28 is not an English lexicon"),
        (">a: ÄBCDEFG 8G BÄD +20 20", "not English tiles"),
        (">a: ABCDEFG 8Q CAB +14 14", "8Q is not a square"),
        (">a: ABCDEFG 8G C.B +14 14", "8H, which is empty"),
        (">a: ABCDEFG -- -14 0", "no play to withdraw"),
        ("Dear diary", "not a GCG event"),
    ],
)
def test_what_cannot_be_scored_is_refused_by_name(text, message):
    with pytest.raises(BadRecord, match=f"a, line 1.*{message}"):
        replay(gcg_text.parse("a", text))


def test_the_demo_games_score_as_recorded_and_survive_gcg():
    games = [
        game
        for _, asked, game in competition.read_path(DEMO["scrabble"] / "competition.zip")
        if not asked
    ]
    for game in games:
        turns = replay(game)
        assert not misscored(turns)
        assert events(gcg_text.parse("a", gcg_text.write(game, turns))) == events(game)
    moves = {(event.turn_type, event.move) for game in games for event in game.events}
    assert {("Exchange", "--"), ("Challenge", "(challenge)"), ("Timeout", "(time)")} <= moves
    assert any("NA" in game.players for game in games)


def test_one_short_rack_rules_out_all_of_that_players_turns():
    game = gcg_text.parse(
        "a", ">a: ABCDEFG 8G CAB +14\n>b: AEIORST G8 .AT +6\n>a: DE I8 .ED +7\n>b: EIORSUU -UU +0"
    )
    frame = turns_table.frame(turns_table.rows(1, game, replay(game), "club", "train"))
    assert turns_table.to_predict(frame).tolist() == [False, True, False, True]
    assert frame.bag.tolist() == [86, 83, 81, 79]


def read_tables(folder, turns, delimiter=","):
    header = ["Turn Type", "extra", *reversed(competition.TURN_COLUMNS[:-1])]
    rows = [[row[-1], "", *reversed(row[:-1])] for row in (line.split(",") for line in turns)]
    for name, content in (
        ("Turns_Train", [["My export"], [], header, *reversed(rows)]),
        ("games", [["game_id", "lexicon"], ["1", "CSW21"]]),
        ("scores", [["game_id", "nickname", "rating"], ["1", "NA", "1537,5"], ["1", "b", "NA"]]),
    ):
        with (folder / f"{name}.csv").open("w", newline="", encoding="utf-8-sig") as file:
            csv.writer(file, delimiter=delimiter).writerows(content)
    ((_, _, game),) = competition.read_path(folder)
    return game


@pytest.mark.parametrize("delimiter", ",;\t")
def test_na_and_a_spreadsheets_damage_are_read_by_context(tmp_path, delimiter):
    turns = [
        "1,1,NA,AEINRST,8G,NA,4,4,NA",
        "1,2,b,?EORTVV,9H,TRUE,7.0,7,Play",
        "1,3,b,?EORTVV,NA,\N{EN DASH},-7,0,Exchange",
        "1,4,NA,EIQORST,NA,#NAME?,0,4,exchange",
    ]
    game = read_tables(tmp_path, turns, delimiter)
    assert [(e.nickname, e.move, e.points, e.turn_type) for e in game.events] == [
        ("NA", "NA", 4, "Play"),
        ("b", "TRuE", 7, "Play"),
        ("b", "--", -7, "Exchange"),
        ("NA", "", 0, "Exchange"),
    ]
    assert (game.ratings, game.details) == ({"NA": 1537.5}, {"lexicon": "CSW21"})


def test_a_damaged_play_drops_its_game_with_the_line(tmp_path):
    fault = read_tables(tmp_path, ["1,1,a,AEINRST,8G,#NAME?,4,4,Play"])
    assert "Turns_Train.csv, line 4: '#NAME?' is not a play" in str(fault)


def test_a_word_list_may_have_any_case_definitions_and_comments():
    text = "# my list\n// more\naa a kind of lava\nQI#\tlife force\n  Null\nNAN\ndon't\nA\n"
    assert words.parse(Member("w", text.encode())) == {"AA", "QI", "NULL", "NAN"}


@pytest.mark.parametrize(
    "text",
    [
        "id,points\n1,2\n2,2",
        "game_id,points\n1,2",
        "game_id,points\n1,2\n1,2",
        "game_id,points\n1,2\n2,nan",
    ],
)
def test_a_faulty_submission_is_refused(tmp_path, text):
    (tmp_path / "s.csv").write_text(text)
    with pytest.raises(BoardlabError, match="submission"):
        submission.validate(tmp_path / "s.csv", [1, 2])


def test_the_board_has_the_standard_premiums():
    assert [rules.PREMIUMS.count(kind) for kind in "dtDT"] == [24, 12, 17, 8]
