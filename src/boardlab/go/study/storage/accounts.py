"""Accounts for a club: argon2 passwords, session tokens, and a limit on guessing."""

import hashlib
import secrets
import sqlite3
import threading
import time
from collections import deque

from argon2 import PasswordHasher
from argon2.exceptions import VerificationError

from boardlab.go.study.errors import Refused
from boardlab.go.study.storage.database import Database

SESSION_SECONDS = 30 * 24 * 3600
WINDOW_SECONDS, TRIES_PER_NAME, TRIES_PER_ADDRESS = 300, 5, 60


def _digest(token: str) -> str:
    return hashlib.sha256(token.encode()).hexdigest()


class Accounts:
    def __init__(self, database: Database) -> None:
        self._database, self._hasher = database, PasswordHasher()
        self._decoy = self._hasher.hash(secrets.token_hex())
        self._tries: deque[tuple[float, str, str]] = deque()
        self._lock = threading.Lock()
        self._hashing = threading.Semaphore(2)  # Each hash takes 64 MB.

    def register(self, name: str, password: str, address: str) -> str:
        self._count_try("", address)
        with self._hashing:
            hashed = self._hasher.hash(password)
        try:
            self._database.write(
                "INSERT INTO users (name, password) VALUES (?, ?)", [(name, hashed)]
            )
        except sqlite3.IntegrityError:
            raise Refused(409, "That name is taken.") from None
        return self._start_session(
            self._database.rows("SELECT id FROM users WHERE name = ?", name)[0][0]
        )

    def log_in(self, name: str, password: str, address: str) -> str:
        """A session token. An unknown name takes as long, and gets the same answer."""
        attempt = self._count_try(name.casefold(), address)
        found = self._database.rows(
            "SELECT id, password FROM users WHERE name = ? AND password NOT NULL", name
        )
        try:
            with self._hashing:
                self._hasher.verify(found[0]["password"] if found else self._decoy, password)
        except VerificationError:
            raise Refused(401, "The name or the password is wrong.") from None
        with self._lock:
            self._tries.remove(attempt)
        return self._start_session(found[0]["id"])

    def log_out(self, token: str) -> None:
        self._database.write("DELETE FROM sessions WHERE digest = ?", [[_digest(token)]])

    def user(self, token: str) -> int | None:
        query = "SELECT user FROM sessions WHERE digest = ? AND expires > ?"
        found = self._database.rows(query, _digest(token), time.time())
        return found[0][0] if found else None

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
