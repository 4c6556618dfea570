"""Each row of the manual's table of failures that the soak and `test_workers` do not cause."""

import asyncio
import json
import subprocess

from aiokafka import AIOKafkaProducer, TopicPartition

from kivonat.errors import SetupError
from kivonat.messages import Origin
from kivonat.stream import connections, wire
from kivonat.stream.client import Client
from kivonat.stream.topics import ensure_topics
from kivonat.stream.versions import STANDING_HEADER, Standing
from tests.stream.harness import (
    TEXT,
    alter,
    decision,
    eventually,
    flags,
    keys_in,
    read,
    read_at_least,
    send,
    with_fault,
)
from tests.support import KIVONAT, json_lines, kivonat


def call(cluster, awaitable):
    with Client(cluster) as client:
        return client.call(awaitable)


def lag_of(stage, cluster):
    async def lag():
        async with connections.admin(cluster) as admin, connections.consumer(cluster) as reader:
            stored = await admin.list_consumer_group_offsets(cluster.group_of(stage))
            ends = await reader.end_offsets([TopicPartition(cluster.input_of(stage), n) for n in range(2)])
            return sum(end - (stored[part].offset if part in stored else 0) for part, end in ends.items())

    try:
        return call(cluster, lag())
    except SetupError:  # a new broker has no coordinator yet
        return -1


def test_aborted_transactions_are_passed_over_and_a_new_topic_is_read_from_its_start(cluster, start):
    async def publish():
        async with AIOKafkaProducer(
            bootstrap_servers=cluster.broker, transactional_id=cluster.prefix
        ) as producer:
            for number in range(9):
                await producer.begin_transaction()
                value = json.dumps(decision(f"t{number}")).encode()
                await producer.send_and_wait(cluster.decisions, value, partition=0)
                await (producer.commit_transaction() if number % 2 else producer.abort_transaction())

    async def make_anew():
        async with connections.admin(cluster) as admin:
            await admin.delete_topics([cluster.decisions])
        await asyncio.sleep(0.5)
        await ensure_topics(cluster)

    asyncio.run(publish())
    start("worker", "segment", *flags(cluster))
    eventually(lambda: lag_of("segment", cluster) == 0)
    wanted = {"t1", "t3", "t5", "t7"}
    assert keys_in(cluster.output_of("segment"), cluster) == wanted

    # More records than the old position, so that no offset is out of range.
    call(cluster, make_anew())
    send(cluster.decisions, cluster, *(decision(f"n{number}") for number in range(40)))
    wanted |= {f"n{number}" for number in range(40)}
    eventually(lambda: keys_in(cluster.output_of("segment"), cluster) == wanted)
    eventually(lambda: lag_of("segment", cluster) == 0)


def test_a_record_that_kills_the_worker_becomes_a_dead_letter(cluster, start, tmp_path):
    send(cluster.decisions, cluster, decision("before"), decision("fatal"), decision("after"))
    system = start("up", *flags(cluster), env=with_fault(tmp_path, "rank", "os.kill(os.getpid(), 9)"))
    (letter,) = read_at_least(1, cluster.dead_letters, cluster)
    assert (letter["id"], letter["stage"], letter["cause"]) == ("fatal", "rank", "killed_worker")
    assert json.loads(letter["input"])["text"] == TEXT
    eventually(lambda: keys_in(cluster.extracts, cluster) == {"before", "after"})
    eventually(lambda: lag_of("rank", cluster) == 0)
    assert "the rank worker ended" in system.output


def test_oversize_records_become_dead_letters(cluster, start):
    alter(cluster, cluster.output_of("segment"), {"max.message.bytes": 1_100_000})
    alter(cluster, cluster.dead_letters, {"max.message.bytes": 1_100_000})
    big = [decision("past the limit", text="a " * 2_500_001), decision("past the topic's", text=TEXT * 4000)]
    send(cluster.decisions, cluster, *big, decision("small"))
    start("worker", "segment", *flags(cluster))
    letters = read_at_least(2, cluster.dead_letters, cluster)
    assert {(each["cause"], each["input"], each["origin"]["offset"]) for each in letters} == {
        ("too_large", None, 0),
        ("too_large", None, 1),
    }
    eventually(lambda: keys_in(cluster.output_of("segment"), cluster) == {"small"})


def test_a_missing_model_stops_the_worker_with_no_dead_letter(cluster, tmp_path):
    send(cluster.decisions, cluster, decision("a"))
    done = kivonat("worker", "segment", "--model", tmp_path / "gone", *flags(cluster))
    assert (done.returncode, "no usable model" in done.stderr) == (2, True)
    assert read(cluster.dead_letters, cluster) == []


def test_late_writes_withdrawals_and_a_new_model_on_a_compacting_topic(cluster, start):
    quick = {"segment.ms": 1000, "max.compaction.lag.ms": 1000, "cleanup.policy": "compact"}
    system = start("up", *flags(cluster))
    send(cluster.decisions, cluster, decision("a", 2), decision("b"))
    read_at_least(2, cluster.extracts, cluster)

    # What a `measure` worker writes when it was cut off with version 1 still unsent.
    with Client(cluster) as client:
        newer = next(r for batch in client.read(cluster.extracts) for r in batch if r.key == b"a")
        value = json.dumps(json.loads(newer.value) | {"version": 1}).encode()
        header = wire.header(STANDING_HEADER, Standing(1, False, Origin(0, "", 0, 0)))
        client.send(wire.Record(cluster.extracts, b"a", value, [header], newer.partition))
        client.flush()
    history = read_at_least(4, cluster.extracts, cluster)
    assert [row["version"] for row in history if row["id"] == "a"] == [2, 1, 2]

    system.stop()
    alter(cluster, cluster.extracts, quick)
    start("up", "--method", "jogtar", *flags(cluster))
    kivonat("withdraw", "b", *flags(cluster))
    # Nothing more is published, and still the text goes.
    eventually(
        lambda: (
            {row["status"] for row in read(cluster.extracts, cluster) if row["id"] == "b"} == {"withdrawn"}
        )
    )

    with subprocess.Popen(
        [*KIVONAT, "results", "--json", *flags(cluster)], stdout=subprocess.PIPE
    ) as results:
        assert kivonat("publish", "-", *flags(cluster), stdin=results.stdout).returncode == 0
    send(cluster.decisions, cluster, decision("b"), decision("a", 1))
    eventually(
        lambda: "jogtar" in json.dumps(read(cluster.extracts, cluster)) and not lag_of("measure", cluster)
    )
    shown = json_lines(kivonat("results", "--json", *flags(cluster)).stdout)
    assert sorted((row["id"], row["version"], row.get("made_by", {}).get("method")) for row in shown) == [
        ("a", 2, "jogtar"),
        ("b", 1, None),
    ]
