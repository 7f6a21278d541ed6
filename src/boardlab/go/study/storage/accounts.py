"""Accounts for a club: argon2 passwords, session tokens, and a limit on guessing."""

import hashlib
import secrets
import sqlite3
import threading
import time
import unicodedata
from collections import deque
from contextlib import suppress

from argon2 import PasswordHasher
from argon2.exceptions import VerificationError

from boardlab.go.study.errors import Refused
from boardlab.go.study.storage.database import Database

SESSION_SECONDS = 30 * 24 * 3600
WINDOW_SECONDS, TRIES_PER_NAME, TRIES_PER_ADDRESS = 300, 5, 60


def _digest(token: str) -> str:
    return hashlib.sha256(token.encode()).hexdigest()


def folded(name: str) -> str:
    """The same for names that differ only in case, or in how their accents are encoded."""
    return unicodedata.normalize("NFKC", unicodedata.normalize("NFKC", name).casefold())


class Accounts:
    def __init__(self, database: Database) -> None:
        self._database, self._hasher = database, PasswordHasher()
        self._decoy = self._hasher.hash(secrets.token_hex())
        self._tries: deque[tuple[float, str, str]] = deque()
        self._lock = threading.Lock()
        self._hashing = threading.Semaphore(2)  # Each hash takes 64 MB.

    def register(self, name: str, password: str, address: str) -> str:
        self._count_try("", address)
        hashed = self._hash(password)
        with self._database.transaction():
            if self._named(name):
                raise Refused(409, "That name is taken.")
            query = "INSERT INTO users (name, password) VALUES (?, ?)"
            return self._start_session(self._database.insert(query, name, hashed))

    def log_in(self, name: str, password: str, address: str) -> str:
        """A session token. An unknown name takes as long, and gets the same answer."""
        if (user := self._verified(name, password, address)) is None:
            raise Refused(401, "The name or the password is wrong.")
        return self._start_session(user)

    def change_password(self, user: int, old: str, new: str, address: str) -> str:
        """A new session token, since every login under the old password ends."""
        name = self._database.rows("SELECT name FROM users WHERE id = ?", user)[0][0]
        if self._verified(name, old, address) != user:
            raise Refused(403, "The current password is wrong.")
        self._set_password(user, new)
        return self._start_session(user)

    def reset_password(self, name: str) -> str:
        """A random password, for the organiser to hand over."""
        if not (found := self._named(name)):
            raise Refused(404, f"there is no member called {name}")
        self._set_password(found[0]["id"], password := secrets.token_hex(6))
        return password

    def log_out(self, token: str) -> None:
        self._database.write("DELETE FROM sessions WHERE digest = ?", [[_digest(token)]])

    def user(self, token: str) -> int | None:
        query = "SELECT user FROM sessions WHERE digest = ? AND expires > ?"
        found = self._database.rows(query, _digest(token), time.time())
        return found[0][0] if found else None

    def _named(self, name: str) -> list[sqlite3.Row]:
        """Schema 1 let both `Émile` and `émile` register, so there may be two. The exact leads."""
        members = self._database.rows(
            "SELECT id, name, password FROM users WHERE password NOT NULL"
        )
        found = [member for member in members if folded(member["name"]) == folded(name)]
        return sorted(found, key=lambda member: member["name"] != name)

    def _verified(self, name: str, password: str, address: str) -> int | None:
        attempt = self._count_try(folded(name), address)
        hashes = {member["id"]: member["password"] for member in self._named(name)}
        for user, hashed in (hashes or {None: self._decoy}).items():
            with suppress(VerificationError), self._hashing:
                self._hasher.verify(hashed, password)
                with self._lock:
                    self._tries.remove(attempt)
                return user
        return None

    def _hash(self, password: str) -> str:
        with self._hashing:
            return self._hasher.hash(password)

    def _set_password(self, user: int, password: str) -> None:
        hashed = self._hash(password)
        with self._database.transaction():
            self._database.write("UPDATE users SET password = ? WHERE id = ?", [(hashed, user)])
            self._database.write("DELETE FROM sessions WHERE user = ?", [[user]])

    def _start_session(self, user: int) -> str:
        token, now = secrets.token_urlsafe(32), time.time()
        self._database.write("DELETE FROM sessions WHERE expires <= ?", [[now]])
        self._database.write(
            "INSERT INTO sessions VALUES (?, ?, ?)", [(_digest(token), user, now + SESSION_SECONDS)]
        )
        return token

    def _count_try(self, name: str, address: str) -> tuple[float, str, str]:
        """A try counts before the password is checked, so parallel guesses gain nothing."""
        with self._lock:
            now = time.monotonic()
            while self._tries and self._tries[0][0] < now - WINDOW_SECONDS:
                self._tries.popleft()
            for_name = sum(each[1] == name for each in self._tries) if name else 0
            from_address = sum(each[2] == address for each in self._tries)
            if for_name >= TRIES_PER_NAME or from_address >= TRIES_PER_ADDRESS:
                raise Refused(429, "Too many tries. Wait five minutes.")
            self._tries.append((now, name, address))
            return self._tries[-1]
