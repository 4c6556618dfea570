"""A backlog through a real Kafka and six workers, with or without the indexer; then single decisions."""

import asyncio
import json
import time
from contextlib import contextmanager
from pathlib import Path
from statistics import median
from typing import NamedTuple

import psutil
from aiokafka import TopicPartition
from soak import System, total_lag

from kivonat.stream import connections

_WARM_UP = 60


class Backlog(NamedTuple):
    a_second: float
    cpu_ms: dict[str, float]  # for a decision, by process
    megabytes: dict[str, float]  # at the peak


def peak_megabytes(pid):
    return int(Path(f"/proc/{pid}/status").read_text().split("VmHWM:")[1].split()[0]) / 1024


@contextmanager
def running(folder):
    folder.mkdir()
    system = System(folder, 0)
    try:
        yield Stream(system)
    finally:
        system.stop()


class Stream:
    def __init__(self, system):
        self.system, self.cluster, self.indexer = system, system.cluster, None
        self.results = [TopicPartition(self.cluster.extracts, n) for n in range(self.cluster.partitions)]

    def start_indexer(self):
        place = "--index", self.system.folder / "index"
        self.indexer = self.system.start(
            "index", *place, "--broker", self.cluster.broker, "--metrics-port", 0
        )

    def backlog(self, rows):
        """All wait on the ingest topic, as in a backfill. The clock stops when the last is published or,
        with the indexer, searchable."""
        return asyncio.run(self._backlog(iter(rows)))

    def seconds_for_one(self, rows):
        """The median time from sending a decision to its result, with nothing else under way."""
        return asyncio.run(self._seconds_for_one(rows))

    async def _backlog(self, rows):
        async with (
            connections.producer(self.cluster) as producer,
            connections.consumer(self.cluster) as reader,
        ):
            done = await self._published(reader)
            done += await self._send(producer, (next(rows) for _ in range(_WARM_UP)))
            await self._until_done(reader, done)
            while await total_lag(self.cluster):
                await asyncio.sleep(0.5)
            first = self.system.workers["segment"].pop()
            first.terminate()
            first.wait()
            count = await self._send(producer, rows)
            joined = self.system.said().count("segment: reading")
            self.system.workers["segment"].append(self.system.start_worker("segment"))
            while self.system.said().count("segment: reading") == joined:
                await asyncio.sleep(0.02)
            before, started = self._cpu_seconds(), time.monotonic()
            await self._until_done(reader, done + count)
            seconds, after = time.monotonic() - started, self._cpu_seconds()
        return Backlog(
            count / seconds,
            {name: 1000 * (after[name] - before[name]) / count for name in after},
            {name: peak_megabytes(each.pid) for name, each in self._processes().items()},
        )

    async def _seconds_for_one(self, rows):
        async with (
            connections.producer(self.cluster) as producer,
            connections.consumer(self.cluster) as reader,
        ):
            reader.assign(self.results)
            await reader.seek_to_end()
            await asyncio.gather(*map(reader.position, self.results))
            waits = []
            for row in rows:
                started = time.monotonic()
                await self._send(producer, [row])
                await reader.getone()
                waits.append(time.monotonic() - started)
        return median(waits)

    async def _send(self, producer, rows):
        topic = self.cluster.decisions
        sent = [await producer.send(topic, json.dumps(row).encode(), row["id"].encode()) for row in rows]
        return len(await asyncio.gather(*sent))

    async def _published(self, reader):
        return sum((await reader.end_offsets(self.results)).values())

    async def _until_done(self, reader, count):
        while await self._published(reader) < count:
            await asyncio.sleep(0.2)
        while self.indexer and self._indexed() < count:
            await asyncio.sleep(0.2)

    def _indexed(self):
        if not (store := self.system.folder / "index/terms/meta.json").exists():
            return 0
        return sum(each["max_doc"] for each in json.loads(store.read_bytes())["segments"])

    def _processes(self):
        java = next(
            each for each in psutil.Process(self.system.broker.pid).children(True) if "java" in each.name()
        )
        ours = {stage: workers[0] for stage, workers in self.system.workers.items()}
        ours |= {"indexer": self.indexer} if self.indexer else {}
        return {name: psutil.Process(each.pid) for name, each in ours.items()} | {"broker": java}

    def _cpu_seconds(self):
        return {name: sum(each.cpu_times()[:2]) for name, each in self._processes().items()}
