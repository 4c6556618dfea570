"""What will become of the messages that a command sends, by the rule that `measure` applies."""

from collections.abc import Collection, Iterator
from contextlib import suppress
from itertools import chain
from typing import Any, NamedTuple

import msgspec
from aiokafka.partitioner import DefaultPartitioner

from kivonat.errors import Refused, SetupError
from kivonat.messages import Decision, Origin, Withdrawal
from kivonat.stream import wire
from kivonat.stream.client import Client
from kivonat.stream.parcels import input_of, parse_ingest
from kivonat.stream.reading import ends_of
from kivonat.stream.results import standing_of
from kivonat.stream.versions import Standing, settle


class Sent(NamedTuple):
    """A message on the ingest topic. A decision's text is left out."""

    message: Decision | Withdrawal
    origin: Origin


class Fate(NamedTuple):
    """What becomes of one message."""

    takes_effect: bool
    standing: Standing  # after the message
    is_known: bool  # whether a version of this id came before it
    is_certain: bool  # false if it hangs on an earlier message that has no result yet


class _Named(msgspec.Struct):
    id: str | int


class Forecast:
    """Made before sending, so that what was there can be told from what this command adds.

    Raises SetupError if the results topic cannot be read."""

    def __init__(self, client: Client) -> None:
        self._client = client
        cluster = client.cluster
        ends = client.call(ends_of(cluster, cluster.extracts, cluster.decisions))
        self._results = {part: end for part, end in ends.items() if part.topic == cluster.extracts}
        self._ingest = {part: end for part, end in ends.items() if part.topic == cluster.decisions}
        self.saw_ingest = True

    def fates(self, sent: list[Sent]) -> list[Fate]:
        ids = {message.id for message, _ in sent}
        settled = self._standings(ids)
        held = dict(settled)
        known = {name for name, standing in settled.items() if standing.rank != (0, True)}

        def look_at_ingest(ends: dict[Any, int]) -> None:
            for message, origin in self._earlier(ids, ends):
                held[message.id], _ = settle(held.get(message.id), message, origin)
                if isinstance(message, Decision):
                    known.add(message.id)

        usual = _partitions_holding(ids, self._ingest)
        look_at_ingest(usual)
        # Another client may have chosen another partition. Look there before calling an id unknown.
        if any(isinstance(message, Withdrawal) and message.id not in known for message, _ in sent):
            look_at_ingest({part: end for part, end in self._ingest.items() if part not in usual})

        fates = []
        for message, origin in sent:
            name = message.id
            held[name], takes_effect = _effect(held.get(name), message, origin)
            settled[name], without_the_unsettled = _effect(settled.get(name), message, origin)
            fates.append(Fate(takes_effect, held[name], name in known, takes_effect == without_the_unsettled))
            if isinstance(message, Decision):
                known.add(name)
        return fates

    def _standings(self, ids: set[str]) -> dict[str, Standing]:
        names = {name.encode(): name for name in ids}
        standings: dict[str, Standing] = {}
        for record in self._records(_partitions_holding(ids, self._results)):
            name = names.get(record.key)
            standing = name and standing_of(record)
            if name and standing and standing.rank >= standings.get(name, standing).rank:
                standings[name] = standing
        return standings

    def _earlier(self, ids: set[str], ends: dict[Any, int]) -> Iterator[Sent]:
        """The messages already on the ingest topic. Settling one that has its result changes nothing."""
        try:
            for record in self._records(ends):
                with suppress(Refused, msgspec.DecodeError, UnicodeDecodeError):
                    if not record.value or str(msgspec.json.decode(record.value, type=_Named).id) in ids:
                        yield Sent(input_of(parse_ingest(record.key, record.value)), _origin_of(record))
        except SetupError:
            self.saw_ingest = False

    def _records(self, ends: dict[Any, int]) -> Iterator[Any]:
        starts = {part: 0 for part, end in ends.items() if end}
        return chain.from_iterable(self._client.read_from(starts, ends=ends) if starts else [])


def _effect(held: Standing | None, message: Decision | Withdrawal, origin: Origin) -> tuple[Standing, bool]:
    standing, is_published = settle(held, message, origin)
    if isinstance(message, Withdrawal):
        return standing, standing.withdrawn
    return standing, is_published and not standing.withdrawn


def _partitions_holding(ids: Collection[str], ends: dict[Any, int]) -> dict[Any, int]:
    numbers, choose = list(range(len(ends))), DefaultPartitioner()
    chosen = {choose(name.encode(), numbers, numbers) for name in ids}
    return {part: end for part, end in ends.items() if part.partition in chosen}


def _origin_of(record: Any) -> Origin:
    return wire.read_header(record.headers, wire.ORIGIN_HEADER, Origin) or wire.origin_at(record)
