"""One stage's answer to one record: the record to send on, a dead letter, or nothing."""

import logging
import time
import traceback
from pathlib import Path
from typing import NamedTuple

import msgspec

from kivonat.editing.applying import applied
from kivonat.errors import Refused, SetupError
from kivonat.messages import STAGE_NAMES, DeadLetter, Edit, Origin, Result, StageName, Withdrawn
from kivonat.stages.dossier import Dossier
from kivonat.stages.pipeline import advance
from kivonat.stages.result import result_of
from kivonat.stages.setup import Setup
from kivonat.stream import metrics, wire
from kivonat.stream.cluster import FRAMING_BYTES, Cluster
from kivonat.stream.edits import edit_in
from kivonat.stream.ledger import Ledger
from kivonat.stream.parcels import Parcel, input_of, pack, parse_ingest, unpack
from kivonat.stream.results import result_in
from kivonat.stream.topic_settings import DAY_MS
from kivonat.stream.versions import STANDING_HEADER, Standing, settle
from kivonat.stream.wire import Record

log = logging.getLogger("worker")

_MAX_KEY_BYTES = 2**15


class Editing(NamedTuple):
    """Says that a record is an edit."""

    published: bytes | None  # the result that it is for


class Step:
    def __init__(
        self, stage: StageName, cluster: Cluster, setup: Setup, settings: dict[str, dict[str, str]]
    ) -> None:
        """`settings` are the topics' own, by topic."""
        self._stage = stage
        self._cluster = cluster
        self._setup = setup
        self._output = cluster.output_of(stage)
        self._is_first = stage == STAGE_NAMES[0]
        self._limits = {
            topic: cluster.record_limit(settings.get(topic, {})) - FRAMING_BYTES for topic in cluster.topics
        }
        segment_ms = int(settings.get(cluster.extracts, {}).get("segment.ms", DAY_MS))
        self.ledger = Ledger(cluster, segment_ms / 1000) if stage == STAGE_NAMES[-1] else None

    def answer(
        self,
        key: bytes | None,
        value: bytes | None,
        origin: Origin,
        partition: int,
        is_killer: bool = False,
        editing: Editing | None = None,
    ) -> Record | None:
        """Raises only for a fault that is not the message's, which must stop the worker."""
        parcel = None
        try:
            if not editing and not (is_killer and self._is_first):  # reading it may be what kills
                parcel = (
                    parse_ingest(key, value) if self._is_first else unpack(value, is_last=bool(self.ledger))
                )
            if is_killer:
                raise Refused("killed_worker", "the worker's process ended repeatedly, last on this record")
            if parcel:
                record = self._pass_on(parcel, None if self._is_first else value, origin, partition)
            else:
                record = self._apply(edit_in(value), key or b"", editing and editing.published, partition)
        except Refused as refusal:
            cause, message = str(refusal.cause), refusal.message
        except (SetupError, OSError, MemoryError, ImportError):
            raise
        except Exception as error:
            # The exception's own words may quote the decision.
            place = traceback.extract_tb(error.__traceback__)[-1]
            cause = "stage_failed"
            message = f"{type(error).__name__} at {Path(place.filename).name}:{place.lineno}"
        else:
            metrics.MESSAGES.labels(self._stage, "passed" if record else "superseded").inc()
            return record
        metrics.MESSAGES.labels(self._stage, "refused").inc()
        metrics.DEAD_LETTERS.labels(self._stage, cause).inc()
        log.info("dead letter (%s) from %s/%d@%d", cause, origin.topic, origin.partition, origin.offset)
        if parcel and not self._is_first:
            value = msgspec.json.encode(input_of(parcel))
        letter = DeadLetter(
            id=input_of(parcel).id if parcel else None,
            stage=self._stage,
            cause=cause,
            message=message[:1000],
            origin=origin,
        )
        topic = self._cluster.dead_letters
        return Record(topic, key and key[:_MAX_KEY_BYTES], _enclose(letter, value, self._limits[topic]), [])

    def _pass_on(
        self, parcel: Parcel, arrived: bytes | None, origin: Origin, partition: int
    ) -> Record | None:
        if isinstance(parcel, Dossier):
            parcel = advance(parcel, self._stage, self._setup)
            metrics.STAGE_SECONDS.labels(self._stage).observe(parcel.seconds[self._stage])
        # Publishers partition in different ways. From here on, an id has one partition.
        key = input_of(parcel).id.encode()
        if not self.ledger:
            return Record(
                self._output,
                key,
                pack(parcel, self._limits[self._output], arrived),
                wire.origin_header(origin),
            )

        held = self.ledger.standing_of(partition, key)
        standing, is_published = settle(held, input_of(parcel), origin)
        if not is_published:
            self.ledger.amend(partition, key, standing)
            return None
        result = (
            result_of(parcel)
            if isinstance(parcel, Dossier) and not standing.withdrawn
            else Withdrawn(id=key.decode(), version=standing.version)
        )
        record = self._publish(result, standing, held.edit if held else None, partition)
        # A reprocessed decision keeps its old origin, and would pass for a very slow one.
        if not held or origin != held.last_arrival:
            metrics.observe(result, origin, time.time())
        return record

    def _apply(self, edit: Edit, key: bytes, published: bytes | None, partition: int) -> Record | None:
        """An id that has no result here has nothing to edit, and the pages send its edit again later."""
        assert self.ledger
        held = self.ledger.standing_of(partition, key)
        if not held or not published or (held.edit and held.edit.revision >= edit.revision):
            return None
        if isinstance(result := result_in(published), Refused):
            raise result
        return self._publish(result, held, edit, partition)

    def _publish(
        self, result: Result | Withdrawn, standing: Standing, edit: Edit | None, partition: int
    ) -> Record:
        assert self.ledger
        if edit:
            result = applied(edit, result)
            standing = msgspec.structs.replace(standing, edit=result.edit)
        key, value = result.id.encode(), wire.to_json(result, self._limits[self._output])
        self.ledger.note(partition, key, standing)
        return Record(self._output, key, value, [wire.header(STANDING_HEADER, standing)], partition)


def _enclose(letter: DeadLetter, value: bytes | None, limit: int) -> bytes:
    try:
        full = msgspec.structs.replace(letter, input=None if value is None else value.decode())
    except UnicodeDecodeError:
        full = msgspec.structs.replace(letter, input_base64=value)
    encoded = msgspec.json.encode(full)
    return encoded if len(encoded) <= limit else msgspec.json.encode(letter)
