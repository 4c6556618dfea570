"""A Kafka that is someone else's: it caps the record size, has its own defaults, and checks ACLs."""

import asyncio
import shutil
import subprocess
import uuid

import pytest
from aiokafka.admin import NewTopic
from aiokafka.conn import create_conn
from aiokafka.protocol.admin import CreateAclsRequest

from kivonat.stream import connections
from kivonat.stream.cluster import Cluster
from kivonat.stream.local import broker as local
from kivonat.stream.local.kafka_release import kafka_jars
from kivonat.stream.topic_settings import settings_of
from kivonat.stream.topics import ensure_topics, read_settings
from tests.stream.harness import TEXT, alter, decision, eventually, flags, keys_in, send
from tests.support import kivonat, write_rows

CAP = 8 * 2**20
POLICY = f"""
public class Cap implements org.apache.kafka.server.policy.CreateTopicPolicy {{
    public void configure(java.util.Map<String, ?> settings) {{}}
    public void close() {{}}
    public void validate(RequestMetadata request) {{
        if (Long.parseLong(request.configs().getOrDefault("max.message.bytes", "0")) > {CAP})
            throw new org.apache.kafka.common.errors.PolicyViolationException("max.message.bytes too high");
    }}
}}
"""
READ, WRITE = 3, 4


@pytest.fixture(scope="module")
def managed_broker(tmp_path_factory):
    if not shutil.which("javac"):
        pytest.skip("needs javac, for the broker's policy")
    folder, jars = tmp_path_factory.mktemp("policy"), kafka_jars(print)
    (folder / "Cap.java").write_text(POLICY)
    subprocess.run(["javac", "-proc:none", "-cp", jars / "*", folder / "Cap.java"], check=True)
    shutil.move(shutil.make_archive(str(folder), "zip", folder), folder / "policy.jar")
    for jar in jars.glob("*.jar"):
        (folder / jar.name).symlink_to(jar)
    settings = {
        "create.topic.policy.class.name": "Cap",
        "unclean.leader.election.enable": "true",
        "log.retention.bytes": 2**40,
        "authorizer.class.name": "org.apache.kafka.metadata.authorizer.StandardAuthorizer",
        "allow.everyone.if.no.acl.found": "true",
    }
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(local, "kafka_jars", lambda _: folder)
        with local.local_broker(None, 0, print, settings) as kafka:
            patch.undo()
            yield kafka.address


@pytest.fixture
def managed(managed_broker):
    return Cluster(broker=managed_broker, prefix=f"test-{uuid.uuid4().hex[:8]}", partitions=2)


def allow(cluster, topic, operation, user="ANONYMOUS"):
    """A topic that has an ACL is closed to all else."""

    async def grant():
        connection = await create_conn("127.0.0.1", int(cluster.broker.split(":")[1]))
        topic_kind, literal, allowed = 2, 3, 3
        await connection.send(
            CreateAclsRequest(topic_kind, topic, literal, f"User:{user}", "*", operation, allowed)
        )
        connection.close()

    asyncio.run(grant())


def test_new_topics_get_the_largest_limit_that_the_cluster_allows(managed):
    asyncio.run(ensure_topics(managed))
    limits = [settings["max.message.bytes"] for settings in asyncio.run(read_settings(managed)).values()]
    assert limits == [str(CAP)] * len(managed.topics)


def test_the_first_releases_topics_keep_working_with_what_they_inherited(managed):
    async def create():
        async with connections.admin(managed) as admin:
            for topic in managed.topics:
                settings = settings_of(managed, topic) | {"max.message.bytes": str(CAP)}
                settings.pop("retention.bytes", None)
                await admin.create_topics([NewTopic(topic, 2, 1, topic_configs=settings)])

    asyncio.run(create())
    done = kivonat("topics", *flags(managed))
    assert done.returncode == 0, done.stderr
    assert "--add-config retention.bytes=-1" in done.stderr
    assert "--add-config unclean.leader.election.enable=false" in done.stderr


def test_the_right_to_write_the_ingest_topic_is_enough(managed, tmp_path):
    asyncio.run(ensure_topics(managed))
    alter(managed, managed.decisions, {"max.message.bytes": 10**6})
    send(managed.extracts, managed, b"{}", key=b"d0", partition=0)
    send(managed.extracts, managed, b"{}", key=b"d0", partition=1)
    for topic in managed.topics:
        allow(managed, topic, WRITE, "ANONYMOUS" if topic == managed.decisions else "another")
    eventually(lambda: not any(asyncio.run(read_settings(managed)).values()))

    # The topic's limit cannot be read, so only the broker can tell.
    rows = [decision(f"d{n}", text=TEXT * (5000 if n in (200, 201) else 20)) for n in range(400)]
    done = kivonat("publish", write_rows(tmp_path / "rows.jsonl", rows), *flags(managed))
    assert done.returncode == 1, done.stderr
    for words in ("(id d200)", "(id d201)", "Sent 398 ", "Could not check"):
        assert words in done.stderr
    assert "Published" not in done.stderr

    # It now sees the results topic, and still may not read it.
    allow(managed, managed.extracts, WRITE)
    done = kivonat("withdraw", "d0", *flags(managed))
    assert (done.returncode, "Sent 1 " in done.stderr, "Could not check" in done.stderr) == (0, True, True)

    allow(managed, managed.extracts, READ)
    done = kivonat("publish", write_rows(tmp_path / "rows.jsonl", rows[:1]), *flags(managed))
    assert (done.returncode, "Could not check what is still on its way" in done.stderr) == (0, True)

    allow(managed, managed.decisions, READ)
    assert len(keys_in(managed.decisions, managed)) == 398
