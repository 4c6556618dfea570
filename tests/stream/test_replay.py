import asyncio

from aiokafka import TopicPartition

from kivonat.stream import connections, dead_letters
from kivonat.stream.client import Client
from kivonat.stream.topics import ensure_topics
from tests.stream.harness import alter, letter_of, read, send


def waiting(cluster):
    with Client(cluster) as client:
        return [dead_letters.letter_in(record).id for record in dead_letters.records(client)]


def replay(cluster):
    with Client(cluster) as client:
        return [refusal and refusal.cause for _, refusal in dead_letters.replay(client)]


def commit_as_the_first_release_did(cluster, offset):
    async def commit():
        async with connections.consumer(cluster, cluster.group_of("replay")) as consumer:
            consumer.assign([partition := TopicPartition(cluster.dead_letters, 0)])
            await consumer.commit({partition: offset})

    asyncio.run(commit())


def test_old_marks_are_honoured_and_no_mark_depends_on_a_groups_offsets(cluster):
    send(cluster.dead_letters, cluster, letter_of("old"), letter_of("new"))
    commit_as_the_first_release_did(cluster, 1)
    assert waiting(cluster) == ["new"]
    replay(cluster)

    commit_as_the_first_release_did(cluster, 0)  # where an expired offset leaves a reader
    send(cluster.dead_letters, cluster, letter_of("newest"))
    assert waiting(cluster) == ["newest"]
    replay(cluster)
    assert [row["id"] for row in read(cluster.decisions, cluster)].count("new") == 1
    assert waiting(cluster) == []


def test_marks_do_not_hide_the_letters_of_a_topic_made_anew(cluster):
    async def make_anew():
        async with connections.admin(cluster) as admin:
            await admin.delete_topics([cluster.dead_letters])
        await asyncio.sleep(0.5)
        await ensure_topics(cluster)

    send(cluster.dead_letters, cluster, letter_of("a"), letter_of("b"))
    replay(cluster)
    asyncio.run(make_anew())
    send(cluster.dead_letters, cluster, letter_of("c"))
    assert waiting(cluster) == ["c"]


def test_a_letter_too_large_for_the_ingest_topic_does_not_stop_the_others(cluster):
    alter(cluster, cluster.decisions, {"max.message.bytes": 1_100_000})
    send(cluster.dead_letters, cluster, letter_of("large") | {"input": "a" * 1_200_000}, letter_of("small"))
    assert replay(cluster) == ["too_large", None]
    assert [row["id"] for row in read(cluster.decisions, cluster)] == ["small"]
