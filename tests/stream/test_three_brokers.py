"""A real cluster of three KRaft nodes, one of which is killed."""

import asyncio
import logging
import subprocess
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from dataclasses import replace

import pytest
from aiokafka.errors import KafkaError

from kivonat.messages import parse_input
from kivonat.stream import connections
from kivonat.stream.client import Client
from kivonat.stream.cluster import Cluster
from kivonat.stream.local.kafka_release import find_java, kafka_jars
from kivonat.stream.topics import ensure_topics, read_settings
from tests.ports import free_port
from tests.stream.harness import decision, eventually, flags, keys_in, read


@pytest.fixture
def nodes(tmp_path):
    """By node id: its address and its process."""
    ports = {node: (free_port(), free_port()) for node in (1, 2, 3)}
    java = [
        find_java(),
        "-Xmx256m",
        "-XX:TieredStopAtLevel=1",
        "-XX:+UseSerialGC",
        "-cp",
        kafka_jars(print) / "*",
    ]

    def prepare(node):
        port, controller_port = ports[node]
        settings = {
            "process.roles": "broker,controller",
            "node.id": node,
            "controller.quorum.voters": ",".join(f"{each}@127.0.0.1:{ports[each][1]}" for each in ports),
            "controller.listener.names": "CONTROLLER",
            "listeners": f"PLAINTEXT://127.0.0.1:{port},CONTROLLER://127.0.0.1:{controller_port}",
            "log.dirs": tmp_path / f"kafka-{node}",
            "auto.create.topics.enable": "false",
            "group.initial.rebalance.delay.ms": 0,
            "offsets.topic.num.partitions": 3,
            "log.cleaner.dedupe.buffer.size": 2**22,
            "broker.heartbeat.interval.ms": 500,
            "broker.session.timeout.ms": 6000,
        }
        file = tmp_path / f"{node}.properties"
        file.write_text("".join(f"{name}={value}\n" for name, value in settings.items()))
        subprocess.run(
            [*java, "kafka.tools.StorageTool", "format", "-t", "A" * 21 + "g", "-c", file], check=True
        )
        return file

    with ExitStack() as stack, ThreadPoolExecutor() as pool:
        started = {}
        for node, file in zip(ports, list(pool.map(prepare, ports)), strict=True):
            log = stack.enter_context(file.with_suffix(".log").open("wb"))
            process = stack.enter_context(
                subprocess.Popen([*java, "kafka.Kafka", file], stdout=log, stderr=log)
            )
            stack.callback(process.kill)
            started[node] = f"127.0.0.1:{ports[node][0]}", process
        yield started


def broker_count(cluster):
    async def count():
        async with connections.admin(cluster) as admin:
            return len((await admin.describe_cluster())["brokers"])

    try:
        return asyncio.run(count())
    except (connections.NoBroker, KafkaError):
        return 0


def first_partition(cluster, topic):
    async def describe():
        async with connections.admin(cluster) as admin:
            return (await admin.describe_topics([topic]))[0]["partitions"][0]

    return asyncio.run(describe())


def test_killing_a_leader_loses_nothing_and_new_topics_can_lose_another_copy(nodes, start):
    cluster = Cluster(broker=",".join(address for address, _ in nodes.values()), partitions=3)
    logging.getLogger("aiokafka").setLevel(logging.CRITICAL)
    eventually(lambda: broker_count(cluster) == 3)
    system = start("up", *flags(cluster)).wait_for("reading 3", 6)
    names = [str(number) for number in range(400)]
    partition = first_partition(cluster, cluster.decisions)
    assert len(partition["replicas"]) == 3

    with Client(cluster) as client:
        for name in names:
            client.publish(parse_input(decision(name)))
            if name == "200":
                client.flush()
            if name == "250":  # with records in flight, from the publisher and between the stages
                nodes[partition["leader"]][1].kill()
        client.flush()
    eventually(lambda: broker_count(cluster) == 2)
    eventually(lambda: keys_in(cluster.extracts, cluster) == set(names), 180)
    assert read(cluster.dead_letters, cluster) == []
    assert system.process.poll() is None

    late = replace(cluster, prefix="late")
    asyncio.run(ensure_topics(late))
    for topic, settings in asyncio.run(read_settings(late)).items():
        assert int(settings["min.insync.replicas"]) < len(first_partition(late, topic)["replicas"])
