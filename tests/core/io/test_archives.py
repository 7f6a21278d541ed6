import bz2
import gzip
import io
import lzma
import tarfile
import zipfile

import pytest

from boardlab.core.base.errors import BoardlabError
from boardlab.core.io import archives

FILES = {"book/a.sgf": b"a" * 600, "book/é.SGF": b"b"}
LITTER = {"__MACOSX/book/._a.sgf": b"", "book/._a.sgf": b"", "notes.txt": b""}


def zipped(files, method=zipfile.ZIP_DEFLATED):
    with zipfile.ZipFile(buffer := io.BytesIO(), "w", method) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return buffer.getvalue()


def header(name, size, kind=tarfile.REGTYPE):
    info = tarfile.TarInfo(name)
    info.size, info.type = size, kind
    return info.tobuf(tarfile.GNU_FORMAT)


def tarred(files):
    entries = (header(n, len(data)) + data + bytes(-len(data) % 512) for n, data in files.items())
    return b"".join(entries) + bytes(1024)


def spoiled(data, at):
    return data[:at] + bytes([data[at] ^ 1]) + data[at + 1 :]


def by_name(value):
    return value if isinstance(value, str) else ""


@pytest.fixture
def read(tmp_path):
    def files(name, data, suffixes=(".sgf",)):
        (tmp_path / name).write_bytes(data)
        return dict(archives.members(tmp_path / name, suffixes))

    return files


ZIP, TAR = zipped(FILES | LITTER), tarred(FILES | LITTER)


@pytest.mark.parametrize(
    ("name", "data"),
    [
        ("my bóok.ZIP", ZIP),
        ("zip.sgf", ZIP),
        ("zip.tar.gz", ZIP),
        ("tar.zip", gzip.compress(TAR)),
        ("tar.gz", gzip.compress(TAR)),
        ("plain.tar.gz", TAR),
        ("a.TBZ2", bz2.compress(TAR)),
        ("download", lzma.compress(TAR, preset=0)),
        ("windows.zip", zipped({name.replace("/", "\\"): FILES[name] for name in FILES})),
        (
            "unflagged.zip",
            zipped({"book/a.sgf": b"a" * 600, "book/XX.SGF": b"b"}).replace(b"XX.", "é.".encode()),
        ),
        (
            "cp437.zip",
            zipped({"book/a.sgf": b"a" * 600, "book/X.SGF": b"b"}).replace(b"/X.", b"/\x82."),
        ),
        ("outward.tar", tarred({"../../book/a.sgf": b"a" * 600, "/book/./é.SGF": b"b"})),
        (
            "nested.tar",
            tarred({"book.zip": zipped({"a.sgf": b"a" * 600, "é.SGF.gz": gzip.compress(b"b")})}),
        ),
    ],
    ids=by_name,
)
def test_each_kind_of_archive_gives_the_same_files(read, name, data):
    assert read(name, data) == FILES


def test_a_compressed_file_loses_its_suffix(read):
    assert read("a.sgf.GZ", gzip.compress(b"a")) == {"a.sgf": b"a"}


def test_a_spreadsheet_and_a_wanted_archive_stay_whole(read):
    assert read("a.xlsx", ZIP, ("",)) == {"a.xlsx": ZIP}
    assert read("a.tar", tarred({"b.zip": ZIP}), ("",)) == {"b.zip": ZIP}


@pytest.mark.parametrize(
    ("name", "data", "message"),
    [
        ("cut.zip", ZIP[:-30], "cannot be read"),
        ("cut.tgz", gzip.compress(TAR)[:-9], "cannot be read"),
        ("cut.tar", TAR[:1600], "cut short or damaged at byte 1536"),
        ("header.tar", spoiled(TAR, 1540), "cut short or damaged at byte 1536"),
        ("sum.tgz", spoiled(gzip.compress(TAR), -6), "CRC"),
        ("bad.tar.bz2", spoiled(bz2.compress(TAR), 40), "cannot be read"),
        ("bad.tar.xz", spoiled(lzma.compress(TAR, preset=0), 60), "cannot be read"),
        ("inner.zip", zipped({"b.zip": b"text"}), r"b\.zip: the archive cannot be read"),
        ("locked.zip", spoiled(ZIP, ZIP.index(b"PK\1\2") + 8), r"a\.sgf needs a password"),
        ("bzip2.zip", zipped(FILES, zipfile.ZIP_BZIP2), "not compressed with Deflate"),
        ("a.rar", b"Rar!", "unpack it first"),
        ("name.tar", header("a", 1 << 30, tarfile.GNUTYPE_LONGNAME), "a header claims"),
        ("back.tar", header("a", -512), "a header claims"),
        ("claim.tar", header("a.sgf", 17 << 20), r"a\.sgf is over 16 MB"),
        (
            "deep.zip",
            zipped({"1.zip": zipped({"2.zip": zipped({"3.zip": zipped({"4.zip": ZIP})})})}),
            "nested over 3 deep",
        ),
    ],
    ids=by_name,
)
def test_a_fault_is_named_with_its_archive(read, name, data, message):
    with pytest.raises(BoardlabError, match=f"{name}.*{message}"):
        read(name, data)


@pytest.mark.parametrize(
    ("name", "make"),
    [
        ("a.zip", lambda zeros: zipped({"a.sgf": zeros})),
        ("a.sgf.gz", gzip.compress),
        ("unwanted.tgz", lambda zeros: gzip.compress(tarred({"a.bin": zeros}))),
        (
            "nested.zip",
            lambda zeros: zipped(dict.fromkeys(["a.zip", "b.zip"], zipped({"a.sgf": zeros[::2]}))),
        ),
    ],
)
def test_an_archive_may_not_expand_far_past_its_size(read, monkeypatch, name, make):
    monkeypatch.setattr(archives, "SMALL_BYTES", 1 << 20)
    with pytest.raises(BoardlabError, match=f"{name} expands to over (1 MB|200 times)"):
        read(name, make(bytes(1 << 20) + b"ab"))


def test_a_bomb_is_refused_before_its_end_is_reached(read, monkeypatch):
    monkeypatch.setattr(archives, "SMALL_BYTES", 2 << 20)
    with pytest.raises(BoardlabError, match="over 200 times its size"):
        read("a.gz", gzip.compress(bytes(8 << 20)) + b"never read" * 10_000)


@pytest.mark.parametrize("make", [zipped, tarred])
def test_too_many_members_are_refused_before_any_is_given(tmp_path, monkeypatch, make):
    monkeypatch.setattr(archives, "MAX_MEMBERS", 4)
    (tmp_path / "many").write_bytes(make(FILES | LITTER))
    with pytest.raises(BoardlabError, match="holds over 4 files"):
        next(archives.members(tmp_path / "many"))


def test_a_huge_sgf_file_is_refused_by_its_size(tmp_path):
    with (tmp_path / "huge.SGF").open("wb") as file:
        file.truncate(100 << 20)
    with pytest.raises(BoardlabError, match=r"huge\.SGF is over 16 MB"):
        next(archives.members(tmp_path, (".sgf",)))
