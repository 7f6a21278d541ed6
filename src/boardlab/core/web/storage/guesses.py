"""The limit on wrong passwords, which stops a guesser without stopping the account's owner.

Each client has its own few tries at each account. A client is a browser in which the owner has
logged in before, known by its device cookie, or else an address. Unknown clients also share a
larger limit, against a guesser with many addresses. This is OWASP's device cookie scheme.
"""

import hmac
import secrets
import threading
import time
from collections import deque
from contextlib import suppress
from typing import NamedTuple

from boardlab.core.web.errors import Refused

WINDOW_SECONDS = 300
TRIES_PER_CLIENT = 5
TRIES_BY_STRANGERS = 100


def new_device_token(password_hash: str) -> str:
    """Return proof that a browser has logged in to an account, good until its password changes."""
    nonce = secrets.token_hex(12)
    return f"{nonce}.{_signature(nonce, password_hash)}"


def is_device_of(token: str, password_hash: str) -> bool:
    nonce, _, signature = token.partition(".")
    return hmac.compare_digest(signature.encode(), _signature(nonce, password_hash).encode())


def _signature(nonce: str, password_hash: str) -> str:
    return hmac.new(password_hash.encode(), nonce.encode(), "sha256").hexdigest()[:32]


class Guess(NamedTuple):
    at: float
    account: str
    client: str
    is_stranger: bool


class Guesses:
    def __init__(self) -> None:
        self._recent: deque[Guess] = deque()
        self._lock = threading.Lock()

    def count(self, account: str, client: str, is_stranger: bool) -> Guess:
        """A try counts before the password is checked, so parallel guesses gain nothing."""
        with self._lock:
            now = time.monotonic()
            while self._recent and self._recent[0].at < now - WINDOW_SECONDS:
                self._recent.popleft()
            earlier = [each for each in self._recent if each.account == account]
            by_client = sum(each.client == client for each in earlier)
            by_strangers = sum(each.is_stranger for each in earlier) if is_stranger else 0
            if by_client >= TRIES_PER_CLIENT or by_strangers >= TRIES_BY_STRANGERS:
                raise Refused(
                    429,
                    "Too many wrong passwords. Wait five minutes, use a browser in which you have "
                    "logged in before, or ask the organiser to reset your password.",
                )
            self._recent.append(guess := Guess(now, account, client, is_stranger))
            return guess

    def forgive(self, guess: Guess) -> None:
        """Take back a try, since its password was right."""
        with self._lock, suppress(ValueError):  # It may have left the window meanwhile.
            self._recent.remove(guess)
