"""Decisions through real workers and a real broker under seeded faults. Each must be accounted for."""

import argparse
import asyncio
import json
import logging
import signal
import socket
import subprocess
import sys
import time
from collections import Counter
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import psutil
from aiokafka import AIOKafkaProducer
from aiokafka.errors import KafkaError
from varied import real_texts, varied

from kivonat.messages import STAGE_NAMES
from kivonat.stream import connections
from kivonat.stream.adapter.consumer import SESSION_SECONDS
from kivonat.stream.client import Client
from kivonat.stream.cluster import Cluster

PATIENCE_SECONDS = 600


class System:
    def __init__(self, folder, port):
        with socket.create_server(("127.0.0.1", port)) as probe:
            self.port = probe.getsockname()[1]
        self.cluster = Cluster(broker=f"127.0.0.1:{self.port}")
        self.folder, self.log, self.started = folder, (folder / "log").open("ab"), []
        self.start_broker()
        self.workers = {stage: [self.start_worker(stage)] for stage in STAGE_NAMES}

    def start(self, *arguments):
        command = [sys.executable, "-m", "kivonat", *map(str, arguments)]
        self.started.append(subprocess.Popen(command, stdout=self.log, stderr=self.log))
        return self.started[-1]

    def start_broker(self):
        ready = self.said().count("Ready at")
        self.broker = self.start("broker", "--dir", self.folder / "kafka", "--port", self.port)
        while self.said().count("Ready at") == ready:
            assert self.broker.poll() is None, self.said()
            time.sleep(0.2)

    def start_worker(self, stage):
        return self.start("worker", stage, "--broker", self.cluster.broker, "--metrics-port", 0)

    def said(self):
        return (self.folder / "log").read_text("utf-8")

    def stop(self):
        for process in reversed(self.started):
            process.send_signal(signal.SIGCONT)
            process.terminate()
        for process in self.started:
            process.wait(60)


async def replace(system, stage, number):
    old = system.workers[stage].pop(0)
    old.send_signal(number)
    system.workers[stage].append(system.start_worker(stage))
    await asyncio.sleep(2)


async def kill(system, stage):
    await replace(system, stage, signal.SIGKILL)


async def terminate(system, stage):
    await replace(system, stage, signal.SIGTERM)


async def pause(system, stage):
    """Past the session time-out, while a newcomer takes over."""
    sleeper = system.workers[stage][0]
    sleeper.send_signal(signal.SIGSTOP)
    newcomer = system.start_worker(stage)
    await asyncio.sleep(SESSION_SECONDS + 6)
    sleeper.send_signal(signal.SIGCONT)
    await asyncio.sleep(3)
    newcomer.terminate()


async def join_and_leave(system, stage):
    system.workers[stage].append(system.start_worker(stage))
    await asyncio.sleep(6)
    system.workers[stage].pop(0).terminate()


async def kill_broker(system, outage):
    await asyncio.sleep(4)  # a worker that has never reached a broker gives up
    for process in psutil.Process(system.broker.pid).children(recursive=True):
        if "java" in process.name():
            process.kill()
    await asyncio.to_thread(system.broker.wait)
    await asyncio.sleep(outage)
    await asyncio.to_thread(system.start_broker)


def faults(random, rounds):
    for _ in range(rounds):
        deck = [(kill, stage) for stage in STAGE_NAMES] + [
            (pause, "measure"),
            (kill_broker, random.choice([0, 5, 50][: 1 + 2 * (rounds > 1)])),
        ]
        deck += [(fault, random.choice(STAGE_NAMES)) for fault in (terminate, join_and_leave)]
        deck += [(pause, random.choice(STAGE_NAMES))] * (rounds > 1)
        yield from random.sample(deck, len(deck))


def traffic(count, random):
    """Messages, and how each id must end: with a version and whether it is withdrawn, or as a dead letter."""
    messages, wanted = [], {}
    for row in varied(real_texts(), count):
        name, kind = row["id"], random.random()
        if kind < 0.02:
            own, wanted[name] = [b"{" + name.encode()], "refused"
        elif kind < 0.10:
            own, wanted[name] = [row | {"version": 2}, row], (2, False)
        elif kind < 0.15:
            own, wanted[name] = [row, {"id": name, "version": 1, "withdrawn": True}, row], (1, True)
        else:
            own, wanted[name] = [row], (1, False)
        at = len(messages)
        for message in own:
            messages.insert(random.randint(max(0, at - 300), at), (name, message))
    return messages, wanted


async def publish(cluster, messages, seconds, random):
    """As another client would: to any partition, and again if it is unsure."""
    pace, waiting = seconds / len(messages), list(reversed(messages))
    while waiting:
        try:
            async with AIOKafkaProducer(bootstrap_servers=cluster.broker, acks="all") as producer:
                while waiting:
                    due = time.monotonic() + pace * 10
                    sent = []
                    for name, message in waiting[-10:]:
                        value = message if isinstance(message, bytes) else json.dumps(message).encode()
                        partition = random.randrange(cluster.partitions)
                        sent.append(await producer.send(cluster.decisions, value, name.encode(), partition))
                    await asyncio.gather(*sent)
                    del waiting[-10:]
                    await asyncio.sleep(due - time.monotonic())
        except KafkaError:
            await asyncio.sleep(1)


async def total_lag(cluster):
    lag = 0
    async with connections.admin(cluster) as admin, connections.consumer(cluster) as reader:
        for stage in STAGE_NAMES:
            stored = await admin.list_consumer_group_offsets(cluster.group_of(stage))
            ends = await reader.end_offsets(list(stored))
            lag += sum(ends[part] - stored[part].offset for part in stored) + cluster.partitions - len(stored)
    return lag


async def soak(system, messages, random, rounds):
    publishing = asyncio.create_task(publish(system.cluster, messages, 55 * rounds, Random(random.random())))
    await asyncio.sleep(10)
    for fault, argument in faults(random, rounds):
        print(f"{fault.__name__} {argument}", flush=True)
        await fault(system, argument)
    await publishing
    deadline = time.monotonic() + PATIENCE_SECONDS
    while lag := await total_lag(system.cluster):
        assert all(workers[0].poll() is None for workers in system.workers.values()), "a worker stopped"
        assert time.monotonic() < deadline, f"the lag stays at {lag}"
        await asyncio.sleep(1)
    await asyncio.sleep(3)  # for `measure` to answer a late write


def account(cluster, wanted):
    ended, results = {}, Counter()
    with Client(cluster) as client:
        for record in (record for batch in client.read(cluster.dead_letters) for record in batch):
            ended[record.key.decode()] = "refused"
        for record in (record for batch in client.read(cluster.extracts) for record in batch):
            result = json.loads(record.value)
            state = result["version"], result["status"] == "withdrawn"
            before = ended.get(result["id"], (0, False))
            results["results"] += 1
            results["repeated"] += state == before
            results["written late"] += before != "refused" and state < before
            ended[result["id"]] = state if before != "refused" else "both"
    wrong = {name: (ended.get(name), end) for name, end in wanted.items() if ended.get(name) != end}
    print(f"{len(wanted) - len(wrong):,} of {len(wanted):,} ended as they should; {dict(results)}")
    return wrong


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--decisions", type=int, default=20_000)
    parser.add_argument("--rounds", type=int, default=4, help="how often each kind of fault happens")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--port", type=int, default=0, help="the broker's; 0 is any free one")
    options = parser.parse_args()
    logging.disable()  # the publisher's retries
    random = Random(options.seed)
    messages, wanted = traffic(options.decisions, random)
    with TemporaryDirectory() as folder:
        system = System(Path(folder), options.port)
        try:
            asyncio.run(soak(system, messages, random, options.rounds))
            stopped = [stage for stage, workers in system.workers.items() if workers[0].poll() is not None]
            wrong = account(system.cluster, wanted)
        finally:
            system.stop()
            print(
                *(line for line in system.said().splitlines() if "afresh" in line or "stopped:" in line),
                sep="\n",
            )
    if wrong or stopped:
        sys.exit(f"workers that stopped: {stopped}; found and wanted: {dict(list(wrong.items())[:10])}")


if __name__ == "__main__":
    main()
