from itertools import permutations

import pytest

from kivonat.messages import Decision, Origin, Withdrawal
from kivonat.stream.versions import settle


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
    ],
)
def test_neither_overtaking_nor_a_replay_changes_what_stands(messages, version, withdrawn):
    arrivals = [(message, Origin(0, "t", 0, offset)) for offset, message in enumerate(messages)]
    for order in permutations(arrivals):
        held = None
        for round_ in (order, arrivals):
            for message, origin in round_:
                held = settle(held, message, origin) or held
            assert (held.version, held.withdrawn) == (version, withdrawn)


def test_a_duplicate_does_not_undo_a_replacement_of_the_same_version():
    first, second = Origin(0, "t", 0, 0), Origin(0, "t", 0, 1)
    held = settle(settle(None, text(1), first), text(1), second)
    assert settle(held, text(1), first) is None
    assert settle(held, text(1), second) == held
