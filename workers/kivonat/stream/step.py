"""One stage's answer to one record: the record to send on, a dead letter, or nothing."""

import logging
import time
import traceback
from pathlib import Path

import msgspec

from kivonat.errors import Refused, SetupError
from kivonat.messages import DeadLetter, Origin, Result, StageName, Withdrawn
from kivonat.stages.pipeline import result_of, run_stage
from kivonat.stages.setup import Setup
from kivonat.stream import metrics, wire
from kivonat.stream.cluster import MAX_VALUE_BYTES, STAGE_NAMES, Cluster
from kivonat.stream.versions import STANDING_HEADER, Ledger, settle
from kivonat.stream.wire import Parcel, Record

log = logging.getLogger(__name__)

_MAX_KEY_BYTES = 2**15


class Step:
    def __init__(self, stage: StageName, cluster: Cluster, setup: Setup) -> None:
        self._stage = stage
        self._cluster = cluster
        self._setup = setup
        self._output = cluster.output_of(stage)
        self._is_first = stage == STAGE_NAMES[0]
        self.ledger = Ledger(cluster) if stage == STAGE_NAMES[-1] else None

    def answer(self, key: bytes | None, value: bytes | None, origin: Origin, partition: int) -> Record | None:
        """Raises only for a fault that is not the message's, which must stop the worker."""
        parcel = None
        try:
            parcel = wire.parse_ingest(key, value) if self._is_first else wire.unpack(value)
            record = self._pass_on(parcel, origin, partition)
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
            value = msgspec.json.encode(parcel.input)
        letter = DeadLetter(
            id=parcel.input.id if parcel else None,
            stage=self._stage,
            cause=cause,
            message=message[:1000],
            origin=origin,
        )
        return Record(self._cluster.dead_letters, key and key[:_MAX_KEY_BYTES], _enclose(letter, value), [])

    def _pass_on(self, parcel: Parcel, origin: Origin, partition: int) -> Record | None:
        if work := parcel.work:
            run_stage(self._stage, work, self._setup)
            metrics.STAGE_SECONDS.labels(self._stage).observe(work.measures.stage_seconds[self._stage])
        # Publishers partition in different ways. From here on, an id has one partition.
        key = parcel.input.id.encode()
        if not self.ledger:
            return Record(self._output, key, wire.pack(parcel), wire.origin_header(origin))

        standings = self.ledger.of(partition)
        standing = settle(standings.get(key), parcel.input, origin)
        if standing is None:
            return None
        has_text = work and not standing.withdrawn
        result = (
            result_of(work) if work and has_text else Withdrawn(id=key.decode(), version=standing.version)
        )
        value = wire.to_json(result)
        standings[key] = standing
        _observe(result, origin)
        return Record(self._output, key, value, [wire.header(STANDING_HEADER, standing)], partition)


def _enclose(letter: DeadLetter, value: bytes | None) -> bytes:
    try:
        full = msgspec.structs.replace(letter, input=None if value is None else value.decode())
    except UnicodeDecodeError:
        full = msgspec.structs.replace(letter, input_base64=value)
    encoded = msgspec.json.encode(full)
    return encoded if len(encoded) <= MAX_VALUE_BYTES else msgspec.json.encode(letter)


def _observe(result: Result | Withdrawn, origin: Origin) -> None:
    metrics.RESULTS.labels(result.status).inc()
    metrics.END_TO_END_SECONDS.observe(max(0, time.time() - origin.timestamp / 1000))
    if isinstance(result, Result):
        for finding in result.check.findings:
            metrics.FINDINGS.labels(finding.type).inc()
        if result.sentences:
            metrics.COMPRESSION.observe(result.measures.compression)
            metrics.COVERAGE.observe(result.measures.coverage)
