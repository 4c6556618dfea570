"""Throughput, latency and memory through a real Kafka, beside the in-process rate of the same run."""

import argparse
import asyncio
import json
import subprocess
import sys
import time
from pathlib import Path
from statistics import quantiles
from tempfile import TemporaryDirectory

import psutil
from aiokafka import TopicPartition
from soak import System, total_lag
from varied import real_texts, varied

from kivonat.messages import MAX_TEXT_CHARACTERS, STAGE_NAMES
from kivonat.stream import connections

ALL_DECISIONS = 235_000


def extract_rate(folder, count, jobs=1, copies=1):
    """Of the whole command, start-up included, on a folder of text files."""
    command = [sys.executable, "-m", "kivonat", "extract", folder, "--json", "--jobs", str(jobs)]
    started = time.monotonic()
    running = [subprocess.Popen(command, stdout=subprocess.DEVNULL) for _ in range(copies)]
    assert {process.wait() for process in running} == {0}
    return copies * count / (time.monotonic() - started)


def peak_megabytes(process):
    return int(Path(f"/proc/{process.pid}/status").read_text().split("VmHWM:")[1].split()[0]) / 1024


def cpu_seconds(system):
    java = next(each for each in psutil.Process(system.broker.pid).children(True) if "java" in each.name())
    processes = {stage: psutil.Process(workers[0].pid) for stage, workers in system.workers.items()}
    return {name: sum(each.cpu_times()[:2]) for name, each in (processes | {"broker": java}).items()}


class Bench:
    def __init__(self, system, producer, reader):
        self.system, self.cluster, self.producer, self.reader = system, system.cluster, producer, reader
        self.results = [TopicPartition(self.cluster.extracts, n) for n in range(self.cluster.partitions)]

    async def send(self, row):
        return await self.producer.send(self.cluster.decisions, json.dumps(row).encode(), row["id"].encode())

    async def published(self):
        return sum((await self.reader.end_offsets(self.results)).values())

    async def through(self, rows, while_waiting=lambda: None):
        wanted = await self.published() + len(rows)
        await asyncio.gather(*[await self.send(row) for row in rows])
        while_waiting()
        started = time.monotonic()
        while await self.published() < wanted:
            await asyncio.sleep(0.2)
        return time.monotonic() - started

    async def backlog(self, rows):
        """All wait on the ingest topic before `segment` starts."""
        self.system.workers["segment"].pop().terminate()
        before = {}

        def start():
            self.system.workers["segment"].append(self.system.start_worker("segment"))
            before.update(cpu_seconds(self.system))

        rate = len(rows) / await self.through(rows, start)
        costs = {
            name: 1000 * (spent - before[name]) / len(rows)
            for name, spent in cpu_seconds(self.system).items()
        }
        print("CPU ms a decision:", ", ".join(f"{name} {cost:.1f}" for name, cost in costs.items()))
        return rate

    async def latencies(self, rows, rate):
        self.reader.assign(self.results)
        await self.reader.seek_to_end()
        sent, waits = {}, []

        async def publish():
            started = time.monotonic()
            for number, row in enumerate(rows):
                await asyncio.sleep(started + number / rate - time.monotonic())
                sent[row["id"].encode()] = time.monotonic()
                await self.send(row)

        publishing = asyncio.create_task(publish())
        while len(waits) < len(rows):
            waits.append(-sent[(await self.reader.getone()).key] + time.monotonic())
        await publishing
        return waits

    async def takeover(self, rows):
        killed = self.system.workers["rank"].pop()
        joined = self.system.said().count("rank: reading 3")
        self.system.workers["rank"].append(self.system.start_worker("rank"))
        while self.system.said().count("rank: reading 3") < joined + 2:
            await asyncio.sleep(0.2)
        killed.kill()
        return await self.through(rows)

    def memory(self):
        return ", ".join(
            f"{stage} {peak_megabytes(self.system.workers[stage][0]):.0f}" for stage in STAGE_NAMES
        )


async def through_kafka(system, rows, in_process):
    async with (
        connections.producer(system.cluster) as producer,
        connections.consumer(system.cluster) as reader,
    ):
        bench = Bench(system, producer, reader)
        await bench.through(rows[:60])
        while await total_lag(system.cluster):
            await asyncio.sleep(0.5)
        rate = await bench.backlog(rows)
        print(f"Kafka: {rate:.0f} a second, {rate / in_process:.2f} of one core in process")
        print(f"{ALL_DECISIONS:,} decisions would take {ALL_DECISIONS / rate / 60:.0f} minutes")
        print(f"Peak MB with {len(rows):,} waiting: {bench.memory()}")
        waits = quantiles(await bench.latencies(rows[:200], rate / 10), n=20)
        print(f"At {rate / 10:.0f} a second: median {waits[9]:.2f} s, 95% within {waits[18]:.2f} s")

        rebalances = system.said().count("reading")
        text = "\n".join(row["text"] for row in rows[:400])[:MAX_TEXT_CHARACTERS]
        seconds = await bench.through([{"id": "limit", "text": text}])
        rebalances = system.said().count("reading") - rebalances
        print(
            f"{len(text):,} characters: {seconds:.1f} s, {rebalances} rebalances; peak MB: {bench.memory()}"
        )
        print(f"A killed worker's partitions were done after {await bench.takeover(rows[:30]):.1f} s")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--decisions", type=int, default=20_000)
    parser.add_argument("--files", type=int, default=5000, help="how many of them `extract` reads")
    options = parser.parse_args()
    rows = list(varied(real_texts(), options.decisions))
    with TemporaryDirectory() as name:
        files = Path(name, "files")
        files.mkdir()
        for row in rows[: options.files]:
            (files / f"{row['id']}.txt").write_text(row["text"], "utf-8")
        count = len(rows[: options.files])
        one, two, most = (extract_rate(files, count, *each) for each in ((1, 1), (2, 1), (1, 2)))
        print(f"extract: {one:.0f} a second; --jobs 2 gives {two / one:.2f} times that")
        print(f"Two separate commands, which is all that this machine's cores allow: {most / one:.2f} times")
        system = System(Path(name))
        try:
            asyncio.run(through_kafka(system, rows, one))
        finally:
            system.stop()


if __name__ == "__main__":
    main()
