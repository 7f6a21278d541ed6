"""A player's own settings hold in every folder."""

import pytest

from tests.workspaces import DEMO, boardlab, ok

GAME = DEMO["scrabble"] / "sample.gcg"


@pytest.fixture(autouse=True)
def own_folders(tmp_path, monkeypatch):
    monkeypatch.setenv("BOARDLAB_CONFIG", str(tmp_path / "config"))
    monkeypatch.chdir(tmp_path)
    (tmp_path / "game.gcg").write_text(GAME.read_text().replace("#lexicon", "#note"))


def words_used(game):
    return boardlab("scrabble", "moves", game, "--turn", 1, "--json").err


def test_a_lexicon_and_a_list_are_saved_used_elsewhere_and_forgotten(tmp_path, monkeypatch):
    (tmp_path / "mine.txt").write_text("QI\nQUIZ\n")
    ok(boardlab("settings", "lexicon=csw21", "words=mine.txt"))
    (elsewhere := tmp_path / "another project").mkdir()
    (elsewhere / "params.yaml").write_text("epochs: 3")
    monkeypatch.chdir(elsewhere)
    assert "the word list mine.txt" in words_used(tmp_path / "game.gcg")
    assert boardlab("settings", "words=", "--json").json == {"lexicon": "CSW21", "words": None}
    assert "for CSW21" in words_used(tmp_path / "game.gcg")


@pytest.mark.parametrize(
    ("change", "said"),
    [
        ("lexicon=Klingon", "is unknown"),
        ("words=absent.txt", "absent.txt"),
        ("colour=red", "one of"),
    ],
)
def test_a_bad_setting_saves_nothing(change, said):
    assert said in boardlab("settings", "lexicon=NWL23", change).error
    assert boardlab("settings", "--json").json["lexicon"] is None


def test_a_damaged_file_is_named(tmp_path):
    (tmp_path / "config").mkdir()
    (tmp_path / "config/settings.json").write_text("[")
    assert "settings.json is not JSON" in boardlab("settings").error
