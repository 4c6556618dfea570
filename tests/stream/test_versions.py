import json
from itertools import permutations

import pytest

from kivonat.errors import SetupError
from kivonat.messages import Decision, Origin, Withdrawal
from kivonat.stream import wire
from kivonat.stream.client import Client
from kivonat.stream.results import result_in
from kivonat.stream.versions import settle
from tests.stream.harness import decision, flags, read_at_least


def text(version):
    return Decision("a", "text", version)


def gone(version=None):
    return Withdrawal(id="a", version=version, withdrawn=True)


@pytest.mark.parametrize(
    ("messages", "version", "withdrawn"),
    [
        ([text(2), text(1)], 2, False),
        ([text(1), gone(2), text(2)], 2, True),
        ([text(3), gone(2)], 3, False),
        ([text(1), text(2), gone()], 2, True),
        ([text(1), gone(), text(2)], 2, False),
        ([gone(), text(1)], 1, False),
        ([text(2), gone(), text(1)], 2, True),
        ([text(1), gone(), text(1)], 1, True),
    ],
)
def test_neither_overtaking_nor_a_replay_changes_what_stands(messages, version, withdrawn):
    arrivals = [(message, Origin(0, "t", 0, offset)) for offset, message in enumerate(messages)]
    for order in permutations(arrivals):
        held = None
        for round_ in (order, arrivals):
            for message, origin in round_:
                held, _ = settle(held, message, origin)
            assert (held.version, held.withdrawn) == (version, withdrawn)


def test_a_duplicate_does_not_undo_a_replacement_of_the_same_version():
    first, second = Origin(0, "t", 0, 0), Origin(0, "t", 0, 1)
    held, _ = settle(settle(None, text(1), first)[0], text(1), second)
    assert settle(held, text(1), first) == (held, False)
    assert settle(held, text(1), second) == (held, True)


def test_an_overtaken_withdrawal_is_remembered_across_a_restart(cluster, start):
    system = start("up", *flags(cluster))
    first, second, third = (wire.origin_header(Origin(time, "t", 0, 0)) for time in (1, 2, 3))

    def arrive(message, origin):
        with Client(cluster) as client:
            client.send(wire.Record(cluster.decisions, b"a", json.dumps(message).encode(), origin))
            client.flush()

    arrive(decision("a", 1), third)
    arrive({"id": "a", "withdrawn": True}, second)
    assert [row["status"] for row in read_at_least(2, cluster.extracts, cluster)] == ["ok", "ok"]
    system.stop()
    start("up", *flags(cluster))
    arrive(decision("a", 2), first)
    assert read_at_least(3, cluster.extracts, cluster)[-1]["status"] == "withdrawn"


def test_a_newer_format_of_results_is_not_passed_over():
    with pytest.raises(SetupError, match="format 2"):
        result_in(b'{"format": 2, "status": "withdrawn"}')
