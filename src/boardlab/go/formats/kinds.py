"""A problem's chapter, as one of the classes that a network learns to tell apart."""

import zlib

KINDS = 256


def kind_of(book: str, chapter: str) -> int:
    return zlib.crc32(f"{book} {chapter}".encode()) % KINDS
