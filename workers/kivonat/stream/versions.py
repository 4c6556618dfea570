"""Which version of a decision stands on the results topic."""

from aiokafka import TopicPartition
from msgspec import Struct, structs

from kivonat.messages import Decision, Origin, Withdrawal
from kivonat.stream.cluster import Cluster
from kivonat.stream.reading import batches
from kivonat.stream.wire import read_header

STANDING_HEADER = "kivonat-standing-1"


class Standing(Struct, frozen=True, gc=False):
    """What is known of an id. Each result carries it as a header, so the topic is the only store."""

    version: int
    withdrawn: bool
    since: Origin  # when this version first arrived
    cleared: Origin | None = None  # the latest withdrawal that named no version


def settle(held: Standing | None, message: Decision | Withdrawal, origin: Origin) -> Standing | None:
    """What stands after this message, or None if the message is superseded."""
    if message.version is None:
        if held is None:
            return Standing(0, True, origin, origin)
        # "Seen so far" goes by arrival on the ingest topic, so a replay spares what came later.
        if origin < held.since and not held.withdrawn:
            return None
        return structs.replace(held, withdrawn=True, cleared=max(origin, held.cleared or origin))
    withdrawn = isinstance(message, Withdrawal)
    if held is None:
        return Standing(message.version, withdrawn, origin)
    if message.version < held.version:
        return None
    if message.version == held.version:
        return None if held.withdrawn and not withdrawn else structs.replace(held, withdrawn=withdrawn)
    # A withdrawal can overtake its decision on another ingest partition.
    overtaken = held.cleared is not None and origin < held.cleared
    return Standing(message.version, withdrawn or overtaken, origin, held.cleared)


class Ledger:
    """The standing of each id, by partition of the results topic."""

    def __init__(self, cluster: Cluster) -> None:
        self._cluster = cluster
        self._standings: dict[int, dict[bytes, Standing]] = {}
        self._read_to: dict[int, int] = {}
        self._current: set[int] = set()

    def doubt(self) -> None:
        """After a rebalance, another worker may have written to any partition."""
        self._current.clear()

    def is_current(self, partition: int) -> bool:
        return partition in self._current

    def of(self, partition: int) -> dict[bytes, Standing]:
        return self._standings.setdefault(partition, {})

    async def catch_up(self, partition: int) -> None:
        self._current.add(partition)  # first, so that a rebalance while reading is not forgotten
        start = {TopicPartition(self._cluster.extracts, partition): self._read_to.get(partition, 0)}
        async for batch in batches(self._cluster, start):
            for record in batch:
                if standing := read_header(record.headers, STANDING_HEADER, Standing):
                    self.of(partition)[record.key] = standing
                self._read_to[partition] = record.offset + 1
