"""Accounts for a club: argon2 passwords and session tokens."""

import hashlib
import secrets
import sqlite3
import threading
import time
import unicodedata
from collections.abc import Sequence
from typing import NamedTuple

from argon2 import PasswordHasher
from argon2.exceptions import VerificationError

from boardlab.core.web.errors import Refused
from boardlab.core.web.storage import guesses, join_code
from boardlab.core.web.storage.database import Database

SESSION_SECONDS = 30 * 24 * 3600


class Client(NamedTuple):
    """Whoever gives a password."""

    address: str
    devices: Sequence[str]
    """The device tokens of the accounts that have logged in from this browser."""


class Login(NamedTuple):
    user: int
    session: str
    device: str


def _digest(token: str) -> str:
    return hashlib.sha256(token.encode()).hexdigest()


def folded(name: str) -> str:
    """Return one spelling for names that differ only in case or in encoding of accents."""
    return unicodedata.normalize("NFKC", unicodedata.normalize("NFKC", name).casefold())


class Accounts:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._hasher = PasswordHasher()
        self._decoy = self._hasher.hash(secrets.token_hex())
        self._guesses = guesses.Guesses()
        self._hashing = threading.Semaphore(2)  # Each hash takes 64 MB.

    def register(self, name: str, password: str, code: str) -> Login:
        if not code.strip():
            raise Refused(403, "A new account needs the club's join code. Ask the organiser.")
        if not join_code.matches(self._database, code):
            raise Refused(403, "That is not the club's join code. Ask the organiser.")
        hashed = self._hash(password)
        with self._database.transaction():
            if self._named(name):
                raise Refused(409, "That name is taken.")
            query = "INSERT INTO users (name, password) VALUES (?, ?)"
            return self._start_session(self._database.insert(query, name, hashed))

    def log_in(self, name: str, password: str, client: Client) -> Login:
        """An unknown name takes as long as a wrong password, and gets the same answer."""
        if (user := self._verified(name, password, client)) is None:
            raise Refused(401, "The name or the password is wrong.")
        return self._start_session(user)

    def change_password(self, user: int, old: str, new: str) -> Login:
        """Every login under the old password ends, so this gives a new one."""
        hashed = self._password_hash(user)
        guess = self._guesses.count(hashed, "logged in", is_stranger=False)
        if not self._is_right(old, hashed, guess):
            raise Refused(403, "The current password is wrong.")
        self._set_password(user, new)
        return self._start_session(user)

    def reset_password(self, name: str) -> str:
        """Give a member a random password, and return it for the organiser to hand over."""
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

    def _verified(self, name: str, password: str, client: Client) -> int | None:
        hashes = {member["id"]: member["password"] for member in self._named(name)}
        guess = self._count_guess(name, sorted(hashes.values()), client)
        for user, hashed in (hashes or {None: self._decoy}).items():
            if self._is_right(password, hashed, guess):
                return user
        return None

    def _is_right(self, password: str, hashed: str, guess: guesses.Guess) -> bool:
        try:
            with self._hashing:
                self._hasher.verify(hashed, password)
        except VerificationError:
            return False
        self._guesses.forgive(guess)
        return True

    def _password_hash(self, user: int) -> str:
        return self._database.rows("SELECT password FROM users WHERE id = ?", user)[0][0]

    def _count_guess(self, name: str, hashes: list[str], client: Client) -> guesses.Guess:
        """Guesses count against a password, so a reset by another process lifts the limit."""
        account = " ".join([folded(name), *hashes])
        for token in client.devices:
            if any(guesses.is_device_of(token, hashed) for hashed in hashes):
                return self._guesses.count(account, token, is_stranger=False)
        return self._guesses.count(account, client.address, is_stranger=True)

    def _hash(self, password: str) -> str:
        with self._hashing:
            return self._hasher.hash(password)

    def _set_password(self, user: int, password: str) -> None:
        hashed = self._hash(password)
        with self._database.transaction():
            self._database.write("UPDATE users SET password = ? WHERE id = ?", [(hashed, user)])
            self._database.write("DELETE FROM sessions WHERE user = ?", [[user]])

    def _start_session(self, user: int) -> Login:
        token = secrets.token_urlsafe(32)
        now = time.time()
        with self._database.transaction():
            self._database.write("DELETE FROM sessions WHERE expires <= ?", [[now]])
            row = (_digest(token), user, now + SESSION_SECONDS)
            self._database.write("INSERT INTO sessions VALUES (?, ?, ?)", [row])
        return Login(user, token, guesses.new_device_token(self._password_hash(user)))
