"""Letting a rush of actions in a few at a time.

Worked on all at once, they evict each other's open files and cached states, so each costs twice as much and
the backlog never clears.
"""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from weakref import WeakKeyDictionary

AT_ONCE = 2
LONGEST_STAY = 0.5
"""Seconds. A slower action gives up its place and goes on, so that it holds up no other server."""

_places: WeakKeyDictionary[object, asyncio.Semaphore] = WeakKeyDictionary()


@asynccontextmanager
async def admitted(bot: object) -> AsyncIterator[None]:
    """``bot`` is anything that there is one of for each running bot."""
    places, inside = _places.setdefault(bot, asyncio.Semaphore(AT_ONCE)), [True]

    def leave() -> None:
        if inside:
            inside.clear()
            places.release()

    await places.acquire()
    overstay = asyncio.get_running_loop().call_later(LONGEST_STAY, leave)
    try:
        yield
    finally:
        overstay.cancel()
        leave()
