"""`convert`: bad files beside good ones, and tables for people."""

import csv
import json

import openpyxl
import pytest

from tests.workspaces import DEMO, boardlab

GAME = "#player1 x;=1+1 X\n#player2 =b B\n>x;=1+1: AEINQRT -QR +0 0\n>=b: ABCERTU 8E TRUE +8 8\n"


def test_every_text_of_the_workbook_is_typed_as_text(tmp_path):
    (tmp_path / "a.gcg").write_text(GAME)
    assert (
        boardlab("scrabble", "convert", tmp_path / "a.gcg", "--out", tmp_path, "--xlsx").status == 0
    )
    book = openpyxl.load_workbook(tmp_path / "games.xlsx")
    assert book.sheetnames == ["turns_train", "games", "scores"]
    assert list(book["turns_train"].values)[1:] == [
        (1, 1, "x;=1+1", "AEINQRT", None, "-QR", 0, 0, "Exchange"),
        (1, 2, "=b", "ABCERTU", "8E", "TRUE", 8, 8, "Play"),
    ]
    cells = [cell for sheet in book for row in sheet for cell in row if isinstance(cell.value, str)]
    assert {(cell.data_type, cell.number_format) for cell in cells} == {("s", "@")}
    with (tmp_path / "turns_train.csv").open() as file:
        assert [row["move"] for row in csv.DictReader(file)] == ["-QR", "TRUE"]


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("b.json", '{"a": ', "is not JSON"),
        ("b.json", json.dumps([[]] * 250_001), "over 500,000 values"),
        ("b.zip", "PK\3\4", "cannot be read"),
        (
            "b.gcg",
            GAME + ">=b: ABC - +0 8" + " x" * 200,
            "line 5: the event has over 300 characters",
        ),
    ],
    ids=["cut", "dense", "zip", "long"],
)
def test_a_bad_file_is_named_and_counted(tmp_path, name, text, message):
    (folder := tmp_path / "games").mkdir()
    (folder / "a.gcg").write_bytes((DEMO["scrabble"] / "sample.gcg").read_bytes())
    (folder / name).write_text(text)
    done = boardlab("scrabble", "convert", folder, "--out", tmp_path / "out", "--json")
    assert done.json["games"] == 1 and message in done.err and "1 of 2 skipped" in done.err
    assert message in boardlab("scrabble", "convert", folder / name, "--out", tmp_path).error
