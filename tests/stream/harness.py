"""Real processes and a plain Kafka client, as an operator would have them."""

import asyncio
import json
import os
import subprocess
import time
from contextlib import suppress
from urllib.error import HTTPError
from urllib.request import urlopen

import psutil
from aiokafka import AIOKafkaProducer
from aiokafka.admin.config_resource import ConfigResource, ConfigResourceType

from kivonat.stream import connections
from kivonat.stream.client import Client
from tests.support import KIVONAT, ROOT

TEXT = (
    "The tenant rented a shop from the landlord in the spring. The roof of the shop leaked during the "
    "first winter. The landlord did not repair the roof after three written notices. The court finds that "
    "the landlord broke the lease. The tenant was therefore entitled to withhold a part of the rent."
)


def decision(name, version=1, **fields):
    return {"id": name, "version": version, "language": "en", "text": TEXT} | fields


def letter_of(name):
    origin = {"timestamp": 0, "topic": "gone", "partition": 0, "offset": 0}
    cause = {"stage": "rank", "cause": "stage_failed", "message": "it failed"}
    return {"id": name, "origin": origin, "input": json.dumps(decision(name))} | cause


def flags(cluster):
    return ["--broker", cluster.broker, "--prefix", cluster.prefix, "--partitions", str(cluster.partitions)]


def eventually(probe, seconds=120):
    deadline = time.monotonic() + seconds
    while not (found := probe()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.1)
    return found


def send(topic, cluster, *values, key=None, partition=0):
    async def produce():
        async with AIOKafkaProducer(bootstrap_servers=cluster.broker, max_request_size=2**24) as producer:
            for value in values:
                raw = json.dumps(value).encode() if isinstance(value, dict) else value
                await producer.send(topic, raw, key, partition)

    asyncio.run(produce())


def read(topic, cluster):
    with Client(cluster) as client:
        return [json.loads(record.value) for batch in client.read(topic) for record in batch]


def read_at_least(count, topic, cluster):
    return eventually(lambda: len(rows := read(topic, cluster)) >= count and rows)


def keys_in(topic, cluster):
    with Client(cluster) as client:
        return {record.key.decode() for batch in client.read(topic) for record in batch}


def alter(cluster, topic, settings):
    async def run():
        async with connections.admin(cluster) as admin:
            values = {name: str(value) for name, value in settings.items()}
            await admin.alter_configs([ConfigResource(ConfigResourceType.TOPIC, topic, values)])

    with Client(cluster) as client:
        client.call(run())


def status_of(port, path):
    try:
        return urlopen(f"http://127.0.0.1:{port}{path}").status
    except HTTPError as error:
        return error.code


def with_fault(folder, stage, statement):
    """An environment in which the stage runs this statement on the decision named `fatal`."""
    (folder / "sitecustomize.py").write_text(f"""
import os, time
from dataclasses import replace
from kivonat.stages.pipeline import STAGES

def faulty(first, *others, real=STAGES[{stage!r}].function):
    if getattr(first, "decision", first).id == "fatal":
        {statement}
    return real(first, *others)

STAGES[{stage!r}] = replace(STAGES[{stage!r}], function=faulty)
""")
    return os.environ | {"PYTHONPATH": os.pathsep.join([str(folder), str(ROOT / "workers")])}


def is_alive(process):
    with suppress(psutil.NoSuchProcess):
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    return False


class Running:
    def __init__(self, log, arguments, **options):
        self._log = log
        with log.open("wb") as output:
            command = [*KIVONAT, *map(str, arguments)]
            self.process = subprocess.Popen(command, stdout=output, stderr=output, **options)

    @property
    def output(self):
        return self._log.read_text("utf-8")

    def wait_for(self, words, times=1):
        eventually(lambda: self.process.poll() is not None or self.output.count(words) >= times)
        assert self.output.count(words) >= times, self.output
        return self

    def family(self):
        return psutil.Process(self.process.pid).children(recursive=True)

    def stop(self):
        self.process.terminate()
        return self.process.wait(90)
