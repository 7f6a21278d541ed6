"""The text of an SGF file, whose `CA` is often missing or wrong.

It is decoded before it is parsed, since in Shift-JIS, GBK and Big5 `]` and `\\` occur inside
characters. A record may hold just a name or two, which is too little for a statistical detector.
"""

import codecs
import re
from contextlib import suppress
from json import detect_encoding

from boardlab.core.io.text import decode

_SUPERSETS = {
    "gb2312": "gb18030",
    "gbk": "gb18030",
    "shift_jis": "cp932",
    "euc_kr": "cp949",
    "big5": "cp950",
}
_EVERYDAY = {
    "utf-8": rb"[\xc2-\xdf][\x80-\xbf]|[\xe0-\xef][\x80-\xbf]{2}|[\xf0-\xf4][\x80-\xbf]{3}",
    "cp1252": rb"(?<![\x80-\xff])(?:"
    rb"[\x80\x85\x91-\x94\x96\x97\xa0\xa1\xa9\xab\xb0\xb4\xbb\xbd\xbf]"
    rb"(?:[\x85\x92\x94\xa0]{1,2}|[\xc0-\xff]{1,3}(?=[a-z]))?"
    rb"|(?:(?<=[A-Za-z])[\x8a\x8e\x9a\x9c\x9e\xc0-\xff]{1,3}"
    rb"|[\x8a\x8e\x9a\x9c\x9e\xc0-\xff]{1,3}(?=[A-Za-z])|[\xc0-\xff])[\x85\x92\x94\xa0]{0,2}"
    rb")(?![\x80-\xff]|\\\])",
    "cp932": rb"[\x81-\x83\x88-\x98][\x40-\xfc]",
    "cp949": rb"[\xa1-\xa3\xb0-\xc8][\xa1-\xfe]",
    "gb18030": rb"[\xa1-\xa3\xb0-\xd7][\xa1-\xfe]",
    "euc_jp": rb"[\xa1-\xa5\xb0-\xcf][\xa1-\xfe]",
    "cp950": rb"[\xa1-\xc6][\x40-\x7e\xa1-\xfe]",
    "cp1251": rb"[\xc0-\xff]?[\xe0-\xff\xb8]++",
}
"""The bytes of each charset's punctuation and everyday letters. The first wins a tie."""
_ASCII = bytes(range(128))
_SAMPLE_BYTES = 1 << 14


def text(data: bytes) -> str:
    if detect_encoding(data) != "utf-8":
        return decode(data)
    if b"\x1b$B" in data and data.isascii():
        return data.decode("iso2022_jp", errors="replace")
    with suppress(UnicodeDecodeError):
        return data.decode()
    return data.decode(_charset(data), errors="replace")


def _charset(data: bytes) -> str:
    """The declared charset, unless the bytes fit it badly and another one well."""
    first = len(data) - len(data.lstrip(_ASCII))
    sample = data[max(0, first - 1) : first + _SAMPLE_BYTES]
    fits = {name: _fit(sample, pattern) for name, pattern in _EVERYDAY.items()}
    best, declared = max(fits, key=fits.__getitem__), _declared(data)
    if declared is None or (declared == "utf-8" and fits[declared] < 0.7):
        return best if fits[best] > 0.5 else "cp1252"
    return best if fits.get(declared, 1) <= 0.5 and fits[best] > 0.9 else declared


def _fit(sample: bytes, everyday: bytes) -> float:
    """The share of the bytes above 127 that are part of everyday characters."""
    found = b"".join(re.findall(b"(%s)|[\x80-\xff]{1,2}" % everyday, sample))
    return len(found.translate(None, _ASCII)) / len(sample.translate(None, _ASCII))


def _declared(data: bytes) -> str | None:
    """What `CA` names, if SGF can be written in it. Editors write Latin-1 whatever the text is."""
    if found := re.search(rb"(?<![A-Z])CA\s*+\[\s*+([-\w]{1,30})\s*+\]", data):
        with suppress(LookupError, ValueError):
            name, probe = codecs.lookup(found[1].decode()).name, rb"(;C[\u0041+-])"
            is_usable = probe.decode(name, errors="replace") == probe.decode()
            if is_usable and name not in ("iso8859-1", "ascii"):
                return _SUPERSETS.get(name, name)
    return None
