"""Keeps one caller's slow requests from taking all of the server's threads."""

import asyncio
from collections.abc import AsyncIterator
from weakref import WeakValueDictionary

from fastapi import Depends, Request

from boardlab.core.web.context import User, address_of

AT_ONCE = 2
"""One caller may use this many threads, which is half of them.

A caller's further requests wait without one.
"""

_TURNS: WeakValueDictionary[int | str, asyncio.Semaphore] = WeakValueDictionary()


def _turns_of(caller: int | str) -> asyncio.Semaphore:
    return _TURNS.setdefault(caller, asyncio.Semaphore(AT_ONCE))


async def _members_turn(user: User) -> AsyncIterator[None]:
    async with _turns_of(user):
        yield


async def _addresses_turn(request: Request) -> AsyncIterator[None]:
    async with _turns_of(address_of(request)):
        yield


BY_MEMBER = [Depends(_members_turn)]
BY_ADDRESS = [Depends(_addresses_turn)]
"""The routes that are used before logging in take their turns by this."""
