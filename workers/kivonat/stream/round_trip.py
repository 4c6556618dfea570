"""A batch of input through the workers and back, in input order."""

import time
from collections import deque
from collections.abc import Iterable, Iterator

import msgspec

from kivonat.documents import Item
from kivonat.errors import Refused, SetupError
from kivonat.messages import Decision, Result, Withdrawal
from kivonat.stream.client import Client
from kivonat.stream.dead_letters import letter_in

Answer = Result | Withdrawal | Refused

_MAX_WAITING = 512
_MAX_WAITING_CHARACTERS = 20_000_000
_SILENCE_SECONDS = 300


def round_trip(client: Client, items: Iterable[Item]) -> Iterator[tuple[str, Answer]]:
    """The client's topics must be this batch's own. Each decision travels under its number in the
    batch, so none supersedes another, and each has exactly one answer to wait for."""
    cluster = client.cluster
    batches = client.read(cluster.extracts, cluster.dead_letters, follow=True)
    waiting: deque[tuple[int, str, str, int]] = deque()  # number, origin, id, characters
    answers: dict[int, Answer] = {}

    def oldest() -> tuple[str, Answer]:
        number, origin, own_id, _ = waiting.popleft()
        deadline = time.monotonic() + _SILENCE_SECONDS
        while number not in answers:
            batch = next(batches)
            for record in batch:
                if int(record.key) >= number:  # an earlier one is a duplicate
                    is_result = record.topic == cluster.extracts
                    answers[int(record.key)] = (
                        msgspec.json.decode(record.value, type=Result)
                        if is_result
                        else Refused("stage_failed", letter_in(record).message)
                    )
            if not batch:
                client.flush()  # raises if the broker rejected a decision
            if time.monotonic() > deadline:
                raise SetupError(f"{origin}: no answer from the workers in {_SILENCE_SECONDS} seconds")
        answer = answers.pop(number)
        if isinstance(answer, Result):
            answer.id = own_id
        return origin, answer

    for number, (origin, content) in enumerate(items):
        if isinstance(content, Decision):
            waiting.append((number, origin, content.id, len(content.text)))
            try:
                client.publish(msgspec.structs.replace(content, id=str(number)))
            except Refused as refusal:
                answers[number] = refusal
        else:
            waiting.append((number, origin, "", 0))
            answers[number] = content
        while len(waiting) > _MAX_WAITING or sum(entry[3] for entry in waiting) > _MAX_WAITING_CHARACTERS:
            yield oldest()
    while waiting:
        yield oldest()
