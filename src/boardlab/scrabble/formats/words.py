"""Word lists: a word a line, in either case, perhaps followed by a definition."""

import re
from itertools import islice
from pathlib import Path, PurePosixPath

from boardlab.core.base.console import note
from boardlab.core.base.errors import BoardlabError
from boardlab.core.io.archives import Member, members
from boardlab.core.io.text import decode

MAX_BYTES = 64 << 20
MAX_LINES = 2_000_000
SAMPLE = 50
"""The entries that show how a list is laid out."""

# Zyzzyva marks a word's lexicon with a trailing #, + or $, and its inner hooks with dots or dashes.
_START = r'^[^\S\n]*"?[-\xb7]?'
_END = r'[-\xb7]?[#+$*%^!]*"?(?=[\s,;:|]|$)'
_ENTRY = re.compile(rf"{_START}([A-Za-z]{{2,15}}){_END}(.*)", re.MULTILINE)
_UNREAD = re.compile(rf"(?!{_START}[A-Za-z]+{_END})^[^\S\n]*\w.*", re.MULTILINE)
_HOOKED, _HOOKLESS = (
    re.compile(rf"^{hooks}\t\W?[A-Z]{{2}}", re.MULTILINE) for hooks in ("[a-z]+", "")
)


def parse(file: Member) -> set[str]:
    """Return the playable words, in upper case. A line that begins with a symbol is a comment."""
    if len(file.data) > MAX_BYTES or max(map(file.data.count, b"\r\n")) > MAX_LINES:
        raise BoardlabError(
            f"{file.name} is too large for a word list: over {MAX_BYTES >> 20} MB or "
            f"{MAX_LINES:,} lines"
        )
    text = decode(file.data)
    first = [] if "\0" in text else list(islice(_ENTRY.finditer(text), SAMPLE))
    if not first:
        raise BoardlabError(f"{file.name} is not a word list: plain text, with one word a line")
    if _is_title(first):
        note(f"notice: {file.name}: {first[0][0][:60]!r} is taken for a title")
        del first[0]
    words = {entry[1].upper() for entry in _ENTRY.finditer(text, first[0].start())}
    if fault := _layout_fault(text, first, words):
        raise BoardlabError(f"{file.name} {fault}. Save it with one word a line, the word first.")
    if unread := _UNREAD.search(text, first[0].start()):
        line = text.count("\n", 0, unread.start()) + 1
        note(
            f"warning: {file.name}, line {line}: {unread[0][:40]!r} is not a word of A to Z. "
            "Every such line is left out."
        )
    return words


def _is_title(entries: list[re.Match[str]]) -> bool:
    """Say whether the first line is a title: several words, above entries that have no definitions
    or are not capitalised like it.
    """
    first, *others = entries
    if not (others and first[2].strip(" \t,;")):
        return False
    is_bare = len(others) > 2 and not any(entry[2].strip(" \t,;") for entry in others)
    return is_bare or (first[1].istitle() and not others[0][1].istitle())


def _layout_fault(text: str, first: list[re.Match[str]], words: set[str]) -> str | None:
    """Name the fault of a layout whose lines begin with something like a word, but would give the
    wrong list.
    """
    head = text[:100_000]
    if _HOOKED.search(head) and _HOOKLESS.search(head):
        return "has hooks before its words"
    if len(words) >= SAMPLE and all(list(word) == sorted(word) for word in words):
        return "lists alphagrams"
    run = [word for entry in first for word in re.findall(r"\w+", entry[0][:1000].upper())]
    is_sorted = run in (sorted(run), sorted(run, key=lambda word: (len(word), word)))
    if len(run) >= max(6, 2 * len(first)) and len(set(run)) > len(first) and is_sorted:
        return "has several words on a line"
    return None


def read_path(path: Path) -> set[str]:
    words = {word for file in members(path) for word in parse(file)}
    if not words:
        raise BoardlabError(f"{path} holds no word list")
    return words


def read_named(path: Path) -> dict[str, set[str]]:
    """Return lists by the name of their file: `CSW21.txt` is the lexicon CSW21."""
    return {PurePosixPath(file.name).stem.upper(): parse(file) for file in members(path)}


def write(path: Path, words: set[str]) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text("".join(f"{word}\n" for word in sorted(words)), newline="\n")
