"""Bytes to text, as editors and spreadsheets save it."""

import re
from itertools import islice

_UNICODE = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
_EAST_ASIAN = ("cp932", "euc_jp", "iso2022_jp", "cp949", "gb18030", "big5")
ENCODINGS = (*_UNICODE, "cp1252", *_EAST_ASIAN, "cp1251")
"""What a file that declares nothing may be in. docs/data.md names them."""

_STANDS_FOR = {
    "utf-8": ENCODINGS,
    "ascii": ENCODINGS,
    "iso8859-1": ("cp1252", *_EAST_ASIAN),  # SGF's default, which East Asian editors leave in
    "shift_jis_2004": ("cp932",),
    "euc_kr": ("cp949",),
}
"""The declarations that programs write for more than they name."""


def decode(data: bytes, declared: str = "") -> str:
    """The text, with every line ending in `\\n`.

    A declaration narrows the choice to itself and UTF-8, as editors convert a file and leave it.
    """
    return _text(data, declared).replace("\r\n", "\n").replace("\r", "\n")


def _text(data: bytes, declared: str) -> str:
    if declared.lower() == "utf-8":
        text = data.decode("utf-8-sig", "replace")
        if text.count("\N{REPLACEMENT CHARACTER}") <= len(data) - len(text):  # at most a cut name
            return text
    import chardet
    from chardet.registry import lookup_encoding

    name = lookup_encoding(declared) if declared else None
    is_possible = name and b"CA[".decode(name, "replace") == "CA["  # It was read as ASCII.
    choices = _STANDS_FOR.get(name, (name,)) if name and is_possible else ENCODINGS
    found = chardet.detect(
        _telling(data),
        include_encodings={"utf-8", "utf-8-sig", *choices},
        no_match_encoding=choices[0],
        compat_names=False,
    )
    return data.decode(found["encoding"] or choices[0], "replace")


def _telling(data: bytes) -> bytes:
    """The stretches beyond ASCII: in a long record, the moves would drown a comment."""
    if b"\0" in data:  # UTF-16 or 32, which cannot be cut at any byte
        return data
    stretches = re.finditer(rb"(?:[\x80-\xff][\0-\x7f]{0,16}+)++", data)
    parts = (data[max(0, each.start() - 8) : each.end()] for each in islice(stretches, 999))
    return b"".join(parts) or data
