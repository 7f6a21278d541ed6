import zipfile

import pytest
from hypothesis import given
from hypothesis import strategies as st

from boardlab.core.base.console import table
from boardlab.core.base.errors import BoardlabError
from boardlab.core.base.files import atomic, atomic_folder
from boardlab.core.io import archives, tables


def test_a_failed_write_keeps_the_old_output_and_leaves_nothing_else(tmp_path):
    (tmp_path / "file").write_text("old")
    with pytest.raises(BoardlabError, match="disk full"), atomic(tmp_path / "file") as scratch:
        scratch.write_text("half")
        raise OSError("disk full")
    with (
        pytest.raises(BoardlabError, match="disk full"),
        atomic_folder(tmp_path / "folder") as scratch,
    ):
        (scratch / "part").write_text("half")
        raise OSError("disk full")
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == {"file": "old"}


def test_folders_and_archives_yield_the_wanted_files_without_litter(tmp_path):
    (tmp_path / "a.SGF").write_bytes(b"a")
    (tmp_path / "notes.txt").write_bytes(b"n")
    names = ["book/b.sgf", "__MACOSX/book/._b.sgf", ".hidden.sgf"]
    archives.pack([archives.Member(name, b"b") for name in names], tmp_path / "more.ZIP")
    assert list(archives.members(tmp_path, (".sgf",))) == [("a.SGF", b"a"), ("book/b.sgf", b"b")]


def test_an_archive_that_expands_past_the_limit_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(archives, "MAX_FILE_BYTES", 1 << 20)
    big = [archives.Member("a.sgf", bytes(2 << 20))]
    archives.pack(big, tmp_path / "big.zip", zipfile.ZIP_DEFLATED)
    with pytest.raises(BoardlabError, match=r"a\.sgf is over 1 MB"):
        list(archives.members(tmp_path / "big.zip"))


def test_a_damaged_archive_is_named(tmp_path):
    (tmp_path / "bad.zip").write_bytes(b"not a zip")
    with pytest.raises(BoardlabError, match=r"bad\.zip: the archive cannot be read"):
        list(archives.members(tmp_path / "bad.zip"))


@given(st.text("=+-@'a ", max_size=5))
def test_text_for_a_spreadsheet_is_never_a_formula_and_reads_back(text):
    assert not tables.inert(text).startswith(("=", "+", "-", "@"))
    assert tables.revive(tables.inert(text)) == text


def test_a_users_text_cannot_drive_the_terminal():
    assert "\x1b" not in table(["name"], [["\x1b[2Jann"]])
