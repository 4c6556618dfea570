"""Sending what stands on the results topic through the stages again."""

from collections.abc import Iterator

import msgspec

from kivonat.errors import Refused
from kivonat.messages import Origin, Result, parse_input
from kivonat.stream.client import Client
from kivonat.stream.results import place_of, result_in, standing_of, standing_records


def reprocess_results(client: Client) -> Iterator[tuple[str, Refused | None]]:
    """Yields each decision's id, and why it was not sent if it was not. Withdrawn ones are left out."""
    for record in standing_records(client, follow=False):
        result = result_in(record.value or b"")
        if isinstance(result, Refused):
            yield place_of(record), result
        elif isinstance(result, Result):
            # With the origin that it already has, it loses to whatever has arrived since, or will.
            standing = standing_of(record)
            oldest = Origin(0, record.topic, record.partition, record.offset)
            origin = standing.last_arrival if standing else oldest
            try:
                client.publish(parse_input(msgspec.to_builtins(result)), origin)
            except Refused as refusal:
                yield result.id, refusal
            else:
                yield result.id, None
    client.flush()
