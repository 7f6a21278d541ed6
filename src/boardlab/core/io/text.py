"""Bytes to text, as editors and spreadsheets save it."""

from json import detect_encoding


def decode(data: bytes) -> str:
    """UTF-16 or 32, marked or not, else UTF-8, else Windows-1252; every line ends in `\\n`."""
    encoding = detect_encoding(data)
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError:
        text = data.decode("cp1252" if encoding == "utf-8" else encoding, errors="replace")
    return text.replace("\r\n", "\n").replace("\r", "\n")
