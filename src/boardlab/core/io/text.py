"""Bytes to text, as editors and spreadsheets save it."""

import codecs

import chardetng_py
import webencodings

UTF_8 = "utf-8-sig"
_MARKS = {
    UTF_8: (codecs.BOM_UTF8,),
    "utf-32": (codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE),
    "utf-16": (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE),
}
_KANJI_FOLLOW = b"\x1b$B"
"""This begins a text in ISO-2022-JP, whose bytes would pass for UTF-8."""


def decode(data: bytes, declared: str = "") -> str:
    """Return the text, with every line ending in `\\n`."""
    text = data.decode(encoding_of(data, declared), "replace")
    return text.replace("\r\n", "\n").replace("\r", "\n")


def encoding_of(data: bytes, declared: str = "") -> str:
    """Return UTF-8 if that is valid, or else the declared encoding, or else the detected one.

    UTF-8 comes first because editors convert a file and leave its declaration.
    """
    if _is_valid(data, UTF_8) and _KANJI_FOLLOW not in data:
        return UTF_8
    for encoding, marks in _MARKS.items():
        if data.startswith(marks):
            return encoding
    named = _codec(declared)
    if named and not named.startswith("utf") and _is_valid(data, named):
        return named
    detected: str = chardetng_py.detect(data)
    return _codec(detected) or detected


def _codec(label: str) -> str | None:
    """A label means what it does in a browser: `Shift_JIS`, say, has Windows' extra characters."""
    found = webencodings.lookup(label)
    return found.codec_info.name if found else None


def _is_valid(data: bytes, encoding: str) -> bool:
    try:
        data.decode(encoding)
    except (UnicodeError, LookupError):
        return False
    return True
