import uuid

import pytest

from kivonat.stream.client import Client
from kivonat.stream.cluster import Cluster
from kivonat.stream.local.broker import local_broker
from kivonat.stream.topics import ensure_topics
from tests.stream.harness import Running


@pytest.fixture(scope="session")
def broker():
    with local_broker(None, 0, print, {"log.cleaner.backoff.ms": 500}) as kafka:
        yield kafka.address


@pytest.fixture
def cluster(broker):
    cluster = Cluster(broker=broker, prefix=f"test-{uuid.uuid4().hex[:8]}", partitions=2)
    with Client(cluster) as client:
        client.call(ensure_topics(cluster))
    return cluster


@pytest.fixture
def start(tmp_path):
    started = []

    def start(*arguments, **options):
        started.append(Running(tmp_path / f"{len(started)}.log", arguments, **options))
        return started[-1]

    yield start
    for running in reversed(started):
        running.stop()
        print(running.output[-3000:])
