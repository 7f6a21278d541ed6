"""Named values that belong to a database as a whole."""

from boardlab.core.web.storage.database import Database

JOIN_CODE = "join code"
RESTORATION = "restoration"
"""A token that changes whenever a backup is restored, which tells a running app to read again."""


def get(database: Database, name: str) -> str | None:
    found = database.rows("SELECT value FROM settings WHERE name = ?", name)
    return found[0]["value"] if found else None


def put(database: Database, name: str, value: str) -> None:
    database.write("REPLACE INTO settings VALUES (?, ?)", [(name, value)])
