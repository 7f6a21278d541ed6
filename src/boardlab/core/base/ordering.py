"""The order in which people expect names."""

import re


def natural(text: str) -> str:
    """Return a sort key under which 12 comes before 100, and a folder's files stay together."""
    return re.sub(r"\d+", lambda digits: digits[0].zfill(12), text.casefold()).replace("/", "\0")
