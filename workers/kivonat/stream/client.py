"""Kafka for the commands, as plain blocking calls."""

import asyncio
import logging
import threading
import time
from collections.abc import AsyncGenerator, Awaitable, Callable, Iterator
from concurrent.futures import wait
from contextlib import AsyncExitStack, suppress
from typing import Any, Self, TypeVar

from aiokafka.errors import KafkaError

from kivonat.errors import SetupError
from kivonat.messages import Decision, Origin, Withdrawal
from kivonat.stream import reading, wire
from kivonat.stream.cluster import Cluster
from kivonat.stream.sender import Sender
from kivonat.stream.topics import read_settings

Value = TypeVar("Value")

_ANSWER_SECONDS = 60


class Client:
    """The event loop has a thread of its own, so sending goes on while a file is read, and a signal
    interrupts the caller alone. `watch` is called while waiting, and raises if waiting is pointless."""

    def __init__(self, cluster: Cluster, watch: Callable[[], None] = lambda: None) -> None:
        cluster.verify()
        self.cluster = cluster
        self.watch = watch
        self._loop = asyncio.new_event_loop()
        self._open = AsyncExitStack()
        self._senders: dict[str, Sender] = {}

    def __enter__(self) -> Self:
        # Its retries are noise here: a failure reaches the caller as one clear error.
        logging.getLogger("aiokafka").setLevel(logging.CRITICAL)
        threading.Thread(target=self._loop.run_forever, daemon=True).start()
        return self

    def __exit__(self, *_: object) -> None:
        with suppress(TimeoutError):
            asyncio.run_coroutine_threadsafe(self._close(), self._loop).result(10)
        self._loop.call_soon_threadsafe(self._loop.stop)

    async def _close(self) -> None:
        await self._open.aclose()
        if others := asyncio.all_tasks() - {asyncio.current_task()}:
            for task in others:
                task.cancel()
            await asyncio.wait(others, timeout=1)

    def call(self, awaitable: Awaitable[Value]) -> Value:
        async def run() -> Value:
            return await awaitable

        future = asyncio.run_coroutine_threadsafe(run(), self._loop)
        deadline = time.monotonic() + _ANSWER_SECONDS
        try:
            while not wait([future], 0.2).done:
                self.watch()
                if time.monotonic() > deadline:
                    raise SetupError(f"Kafka has not answered for {_ANSWER_SECONDS} seconds")
            return future.result()
        except KafkaError as error:
            raise SetupError(f"Kafka failed: {error}") from None
        finally:
            future.cancel()

    def publish(self, message: Decision | Withdrawal, origin: Origin | None = None) -> Any:
        """With an origin, the message takes that place in the order of arrival."""
        headers = wire.origin_header(origin) if origin else []
        value = wire.to_json(message)
        return self.send(wire.Record(self.cluster.decisions, message.id.encode(), value, headers))

    def send(self, record: wire.Record) -> Any:
        """Raises Refused if the record is too large. It is safe, and the future that this gives holds
        the broker's answer, only once `flush` has returned."""
        return self.call(self._send(record))

    async def _send(self, record: wire.Record) -> Any:
        if (topic := record.topic) not in self._senders:
            self._senders[topic] = Sender(self.cluster, (await read_settings(self.cluster, topic))[topic])
            self._open.push_async_callback(self._senders[topic].close)
        return await self._senders[topic].send(record)

    def flush(self) -> None:
        for sender in self._senders.values():
            self.call(sender.drain())

    def read(self, *topics: str, follow: bool = False) -> Iterator[list[Any]]:
        partitions = self.call(reading.partitions_of(self.cluster, *topics))
        return self.read_from(dict.fromkeys(partitions, 0), follow=follow)

    def read_from(
        self, starts: dict[Any, int], *, follow: bool = False, ends: dict[Any, int] | None = None
    ) -> Iterator[list[Any]]:
        batches = reading.batches(self.cluster, starts, follow=follow, ends=ends)
        self._open.push_async_callback(_close_reader, batches)
        while (batch := self.call(anext(batches, None))) is not None:
            self.watch()
            yield batch


async def _close_reader(batches: AsyncGenerator[list[Any], None]) -> None:
    with suppress(RuntimeError):  # it was cancelled in mid-read, and is closing itself
        await batches.aclose()
