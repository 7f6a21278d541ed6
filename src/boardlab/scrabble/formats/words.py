"""Word lists: a word a line, in either case, perhaps followed by a definition."""

import re
from pathlib import Path, PurePosixPath

from boardlab.core.archives import Member, members
from boardlab.core.base.errors import BoardlabError
from boardlab.core.text import decode

# Zyzzyva marks words with a trailing #, +, $ or the like.
_ENTRY = re.compile(r'^[ \t]*"?([A-Z]{2,15})[#+$*%^!]*"?(?:[ \t,;:]|$)', re.MULTILINE)


def parse(file: Member) -> set[str]:
    """The playable words, in upper case. Lines that begin with anything else are comments."""
    text = decode(file.data)
    words = set() if "\0" in text else set(_ENTRY.findall(text.upper()))
    if not words:
        raise BoardlabError(f"{file.name} is not a word list: plain text, with one word a line")
    return words


def read_path(path: Path) -> set[str]:
    return {word for file in members(path) for word in parse(file)}


def read_named(path: Path) -> dict[str, set[str]]:
    """Lists by the name of their file: `CSW21.txt` is the lexicon CSW21."""
    return {PurePosixPath(file.name).stem.upper(): parse(file) for file in members(path)}


def write(path: Path, words: set[str]) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text("".join(f"{word}\n" for word in sorted(words)), newline="\n")
