"""Archives, and bytes to text."""

import bz2
import gzip
import io
import lzma
import tarfile
import tempfile
import zipfile
from pathlib import Path

from boardlab.core.io.archives import members
from boardlab.core.io.text import decode

FOLDER = tempfile.TemporaryDirectory()


def read_archive(data):
    (path := Path(FOLDER.name, "upload")).write_bytes(data)
    for name, content in members(path, (".sgf",), 1 << 20):
        assert not {"", ".", ".."} & set(name.encode().decode().split("/"))
        assert "\r" not in decode(content)


def read_tar(data):
    """Headers get their checksums, which a mutation would otherwise almost never survive."""
    blocks = [bytearray(data[at : at + 512]) for at in range(0, len(data), 512)]
    for block in blocks:
        if block[257:262] == b"ustar":
            block[148:156] = b" " * 8
            block[148:156] = b"%06o\0 " % sum(block)
    read_archive(b"".join(blocks))


def zipped(name, data, method):
    with zipfile.ZipFile(buffer := io.BytesIO(), "w", method) as archive:
        archive.writestr(name, data)
    return buffer.getvalue()


def tarred(name, form):
    entry = tarfile.TarInfo(name)
    entry.size = 3
    return entry.tobuf(form) + b"(;)".ljust(512 * 3, b"\0")


ZIP = zipped("é/a.sgf", "(;B[aa])".encode("utf-16"), zipfile.ZIP_DEFLATED)
TARS = [tarred("é.sgf", tarfile.PAX_FORMAT), tarred("a/" * 60 + "a.sgf", tarfile.GNU_FORMAT)]
PACKED = [codec.compress(TARS[0]) for codec in (gzip, bz2, lzma)]

READERS = {
    "archives": (read_archive, [ZIP, zipped("b.zip", ZIP, zipfile.ZIP_STORED), *PACKED]),
    "tar": (read_tar, TARS),
}
