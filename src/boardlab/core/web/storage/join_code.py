"""The code that the organiser hands out, without which nobody can make an account.

It has 59 random bits, so wrong guesses need no limit that could shut out other newcomers.
"""

import re
import secrets

from boardlab.core.web.storage import settings
from boardlab.core.web.storage.database import Database

_ALPHABET = "23456789abcdefghjkmnpqrstuvwxyz"
"""Digits and letters, less those that look like one another."""
_GROUPS = 3
_GROUP_LENGTH = 4


def current(database: Database) -> str:
    """Return the club's code, which is made when it is first needed and then outlasts restarts."""
    if code := settings.get(database, settings.JOIN_CODE):
        return code
    with database.transaction():
        return settings.get(database, settings.JOIN_CODE) or renew(database)


def renew(database: Database) -> str:
    code = "-".join(
        "".join(secrets.choice(_ALPHABET) for _ in range(_GROUP_LENGTH)) for _ in range(_GROUPS)
    )
    settings.put(database, settings.JOIN_CODE, code)
    return code


def matches(database: Database, typed: str) -> bool:
    """Say whether `typed` is the code, whatever its case, spaces and dashes."""
    return secrets.compare_digest(_plain(typed), _plain(current(database)))


def _plain(code: str) -> str:
    return re.sub("[^0-9a-z]", "", code.lower())
