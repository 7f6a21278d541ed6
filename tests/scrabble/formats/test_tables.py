"""Kaggle's tables, as spreadsheets and pandas save them."""

import pytest

from boardlab.core.base.errors import BoardlabError
from boardlab.core.io import tables
from boardlab.core.io.archives import Member
from boardlab.scrabble.formats import cells, competition

FILES = {
    "turns_train.csv": ",".join(competition.TURN_COLUMNS) + "\n1,1,a,AEINRST,8G,AT,4,4,Play\n",
    "games.csv": "game_id,lexicon\n1,CSW21\n",
    "scores.csv": "game_id,nickname,rating\n1,a,1500\n",
}


def points(text):
    return cells.whole("points", text)


def read(files):
    return list(competition.read(Member(name, text.encode()) for name, text in files.items()))


@pytest.mark.parametrize(
    ("reader", "value", "texts"),
    [
        (points, 12, ["12.0", "12,0", "12.000", "1.2E+01", "1,20e1", "+12", "'12"]),
        (points, -16, ["-16.00", "(16)", "\N{MINUS SIGN}16", "\N{EN DASH}16"]),
        (cells.game_id, 1, ["1E+00", "1.00E+00", "1.0"]),
        (cells.game_id, 12345, ["12,345", "12.345", "12 345", "12'345", "12,345.00", "1.2345E4"]),
        (cells.game_id, 12000, ["12,000", "12.000,0", "12000.000"]),
        (cells.rating, 1740.5, ["1740,5", "1,740.5", "1.740,50", "1740.500", "1.7405E+03"]),
        (cells.rating, 950, ["950.000"]),
    ],
)
def test_a_number_is_read_by_what_its_column_can_hold(reader, value, texts):
    assert [reader(text) for text in texts] == [value] * len(texts)


@pytest.mark.parametrize(
    ("rack", "move", "kind", "expected"),
    [
        ("AEELRTU", "True", "Play", ("AEELRTU", "TRUE")),
        ("?AEEFLT", "FALSCH", "Play", ("?AEEFLT", "FALsE")),
        ("AEFLSUX", "FAUX", "Play", ("AEFLSUX", "FAUX")),
        ("AEILRST", "", "Exchange", ("AEILRST", "")),
        ("AEINRST", "", "Play", ("AEINRST", "NA")),
        ("?AINNST", "NaN", "Play", ("?AINNST", "NaN")),
        ("NULL", "NULL", "Play", ("NULL", "NULL")),
        ("NAN", "NAN", "Play", ("NAN", "NAN")),
        ("AFIMNRT", "INF", "Play", ("AFIMNRT", "INF")),
        ("NA", "MAR", "Play", ("", "MAR")),
        ("#N/A", "\N{HORIZONTAL ELLIPSIS}S", "Play", ("", "...S")),
        ("AEIOQRS", "\N{EN DASH}QO", "Exchange", ("AEIOQRS", "-QO")),
        ("AEIOQRS", "=-QO", "Exchange", ("AEIOQRS", "-QO")),
    ],
)
def test_the_rack_settles_a_retyped_move(rack, move, kind, expected):
    event = cells.event(2, "a", rack, "8e", move, "0", kind)
    assert (event.rack, event.move, event.location) == (*expected, "8E")


@pytest.mark.parametrize(
    "change",
    [
        lambda text: "sep=;\r\n" + text.replace(",", ";"),
        lambda text: "One, two, three, four, five, six\n" + text.replace(",", "\t"),
        lambda text: text.replace("game_id", "GameID").replace("\n1,", "\n1E+00,"),
        lambda text: text.replace("\n", ",,\n").replace("\n1,", '\n"1" ,'),
    ],
)
def test_the_tables_read_the_same_however_they_are_saved(change):
    ((number, _, game),) = read({name: change(text) for name, text in FILES.items()})
    assert (number, game.details, game.ratings) == (1, {"lexicon": "CSW21"}, {"a": 1500})
    assert [event[:-1] for event in game.events] == [("a", "AEINRST", "8G", "AT", 4, "Play")]


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("games.csv", "game_id\n1.23E+04", "line 2: game_id '1.23E.04' has lost its last digits"),
        ("games.csv", "game_id\n1.000\n2.000", "three decimals or a thousands separator"),
        ("games.csv", "game_id\n1.5", "line 2: game_id '1.5' is no whole number"),
        ("games.csv", "game_id\n" + "9" * 20, "line 2: .* is too large"),
        ("games.csv", 'game_id,lexicon\n1,"CSW21\n2,NWL20', "line 2: a quote is never closed"),
        ("games.csv", "game_id,lexicon\n1,CSW21\n1,NWL20", "line 3: game 1 has another row"),
        ("scores.csv", "game_id,nickname,rating\n1,a,1500\n1,a,1600", "line 3: .* second"),
        ("old/games.csv", "game_id\n2", "games.csv and old/games.csv differ"),
    ],
)
def test_an_ambiguous_table_is_refused(name, text, message):
    with pytest.raises(BoardlabError, match=message):
        read(FILES | {name: text})


@pytest.mark.parametrize(
    ("row", "message"),
    [
        ("1,1,a,AEINNST,8G,,4,4,Play", "the play '' may have been NA or NAN"),
        ("1,1,a,AEINRST,8G,AT,4.5,4,Play", "points '4.5' is no whole number"),
        ("1,1,a,AEINRST,8G,AT,65540,4,Play", "points '65540' is too large"),
        ("1,1,,AEINRST,8G,AT,4,4,Play", "the game's nicknames are blank"),
        ("1,1,a,A,NA,-,0,0,Pass\n" * 501, "the game has over 500 events"),
    ],
    ids=["move", "fraction", "size", "names", "events"],
)
def test_a_row_that_settles_nothing_drops_its_game(row, message):
    ((_, _, fault),) = read(
        FILES | {"turns_train.csv": f"{','.join(competition.TURN_COLUMNS)}\n{row}"}
    )
    assert str(fault) == f"turns_train.csv, line 2: {message}"


@pytest.mark.parametrize(
    ("unit", "times", "message"),
    [
        (b"\r", tables.MAX_LINES + 1, "over 10,000,000 lines"),
        (b",", tables.LONGEST_LINE + 1, "line 1 has over 100,000 characters"),
    ],
)
def test_a_table_past_a_limit_is_refused(unit, times, message):
    with pytest.raises(BoardlabError, match=message):
        list(tables.rows(Member("t", unit * times)))


def test_a_table_that_a_spreadsheet_has_cut_short_is_refused(monkeypatch):
    monkeypatch.setattr(tables, "SPREADSHEET_ROWS", 3)
    assert len(list(tables.rows(Member("t", b"a\n" * 4)))) == 4
    with pytest.raises(BoardlabError, match="a spreadsheet has cut off the rest"):
        list(tables.rows(Member("t", b"a\n" * 3)))


def test_a_rating_under_another_nickname_is_reported(capsys):
    ((_, _, game),) = read(FILES | {"scores.csv": "game_id,nickname,rating\n1,#NAME?,1500\n"})
    assert "a" not in game.ratings and "'#NAME?' in game 1" in capsys.readouterr().err
