"""Costly work takes turns. It waits on the event loop, so that no thread of search is held up."""

import asyncio
from collections.abc import AsyncIterator, Awaitable
from contextlib import asynccontextmanager
from typing import TypeVar

from fastapi import HTTPException, Request

from kivonat.web.metrics import BUSY_SLOTS

CLIENT_LEFT = 499  # as nginx counts it
MAX_WAIT_SECONDS = 15

Value = TypeVar("Value")


class Slots:
    def __init__(self, at_once: int, may_wait: int) -> None:
        self._free = asyncio.Semaphore(at_once)
        self._room = at_once + may_wait

    @asynccontextmanager
    async def turn(self, request: Request) -> AsyncIterator[None]:
        if not self._room:
            raise _busy()
        self._room -= 1
        try:
            await self._acquire(request)
            try:
                with BUSY_SLOTS.track_inprogress():
                    yield
            finally:
                self._free.release()
        finally:
            self._room += 1

    async def _acquire(self, request: Request) -> None:
        try:
            await while_wanted(request, self._free.acquire(), MAX_WAIT_SECONDS)
        except TimeoutError:
            raise _busy() from None


async def while_wanted(request: Request, work: Awaitable[Value], seconds: float) -> Value:
    """Cancels the work when the client leaves or the time is up. The request's body must have been read."""
    timeout = asyncio.timeout(seconds)

    async def watch() -> None:
        while (await request.receive())["type"] != "http.disconnect":
            pass
        if not timeout.expired():
            timeout.reschedule(0)

    watcher = asyncio.create_task(watch())
    try:
        async with timeout:
            return await work
    except TimeoutError:
        if watcher.done():
            raise HTTPException(CLIENT_LEFT, "the client left") from None
        raise
    finally:
        watcher.cancel()


def _busy() -> HTTPException:
    return HTTPException(503, "busy", {"Retry-After": str(MAX_WAIT_SECONDS)})
