"""Bytes to text, as editors and spreadsheets save it."""

import codecs


def decode(data: bytes) -> str:
    """UTF-16 if its mark says so, else UTF-8, else Windows-1252; every line ends in `\\n`."""
    wide = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    try:
        text = data.decode("utf-16" if wide else "utf-8-sig")
    except UnicodeDecodeError:
        text = data.decode("cp1252", errors="replace")
    return text.replace("\r\n", "\n").replace("\r", "\n")
