"""The Faust worker that every stage runs in."""

import asyncio
import logging
import os
import signal
from contextlib import nullcontext
from functools import partial
from itertools import count
from typing import Any, NoReturn

from aiokafka.errors import KafkaError
from threadpoolctl import threadpool_limits

from kivonat.messages import STAGE_NAMES, Origin
from kivonat.process import collect_garbage_seldom
from kivonat.stages.check import load_entailment
from kivonat.stream import connections, metrics, monitor, wire
from kivonat.stream.adapter.app import build_app
from kivonat.stream.connections import NoBroker
from kivonat.stream.crash_detector import CrashDetector
from kivonat.stream.delivery import Outbox
from kivonat.stream.edits import is_edit
from kivonat.stream.ending import abort, is_restart, leave_if_paused, stopping
from kivonat.stream.job import Job
from kivonat.stream.ledger import Ledger
from kivonat.stream.progress import Progress
from kivonat.stream.pulse import Pulse
from kivonat.stream.step import Editing, Step
from kivonat.stream.topics import ensure_topics, read_settings

log = logging.getLogger("worker")

_STOP_SECONDS = 8
_UPKEEP_SECONDS = 2
_FIRST_ATTEMPTS = 20
_FIRST_PORT = 9401


def run_worker(job: Job) -> NoReturn:
    """Work until SIGTERM or SIGINT, then end the process."""
    logging.basicConfig(level=logging.CRITICAL, format=f"%(asctime)s {job.stage}: %(message)s", force=True)
    # Faust's and aiokafka's own messages may quote records, so only ours are shown.
    logging.root.handlers[0].addFilter(logging.Filter(log.name))
    log.setLevel(logging.ERROR if job.quiet else logging.INFO)
    threadpool_limits(1)  # the matrices are small: more BLAS threads only spin
    collect_garbage_seldom()
    asyncio.run(_work(job))


async def _work(job: Job) -> NoReturn:
    step = None
    try:
        job.setup.verify()
        job.cluster.verify()
        if job.stage == "check":
            # Before it joins the group: importing torch would hold up the heartbeats.
            load_entailment(job.setup)
        progress, pulse = Progress(), Pulse(job.cluster, abort)
        if job.metrics_at:
            log.info("metrics at %s", _serve_metrics(job, progress, pulse))
        await _reach_topics(job)
        step = Step(job.stage, job.cluster, job.setup, await read_settings(job.cluster))
        async with connections.producer(job.cluster, linger_ms=0) as producer:
            worker = _Worker(job, step, Outbox(producer, abort), progress)
            await worker.run_until_stopped()
            os._exit(0)
    except Exception as error:
        abort(error, has_connected=step is not None)


def _serve_metrics(job: Job, progress: Progress, pulse: Pulse) -> str:
    def problem() -> str | None:
        if not pulse.is_up():
            return "Kafka does not answer"
        return "stalled" if progress.stalled_seconds() > job.stall_seconds else None

    def hang() -> str | None:
        """Time without a broker does not count: a restart would not bring it back."""
        return "stalled" if min(progress.stalled_seconds(), pulse.up_seconds()) > job.stall_seconds else None

    assert job.metrics_at
    metrics.start_counting(job.stage)
    metrics.LAG.labels(job.stage).set_function(progress.lag)
    metrics.STALLED_SECONDS.labels(job.stage).set_function(progress.stalled_seconds)
    metrics.BROKER_UP.labels(job.stage).set_function(pulse.is_up)
    return monitor.serve(*job.metrics_at, _FIRST_PORT + STAGE_NAMES.index(job.stage), problem, hang)


async def _reach_topics(job: Job) -> None:
    """Wait for Kafka. Give up only on the first start, when the address may be wrong."""
    for attempt in count():
        try:
            await ensure_topics(job.cluster)
            return
        except (NoBroker, KafkaError):
            if attempt >= _FIRST_ATTEMPTS and not is_restart():
                raise
            if not attempt:
                log.warning("waiting for Kafka at %s", ", ".join(job.cluster.servers))
            await asyncio.sleep(1)


class _Worker:
    def __init__(self, job: Job, step: Step, outbox: Outbox, progress: Progress) -> None:
        self._job, self._step, self._outbox, self._progress = job, step, outbox, progress
        self._crashes = CrashDetector(outbox)
        self._turn = asyncio.Lock()  # a record, the sending or the upkeep, never two
        self._app = app = build_app(job.cluster, job.stage, progress, abort)
        app.on_partitions_assigned.connect(self._on_assigned)
        app.agent(app.topic(job.cluster.input_of(job.stage)), name=job.stage, concurrency=1)(self._handle)
        app.finalize()

    async def run_until_stopped(self) -> None:
        app = self._app
        for number in (signal.SIGINT, signal.SIGTERM):
            signal.signal(number, lambda *_: stopping.set())
        if self._step.ledger:
            leave_if_paused()
        tasks = list(map(asyncio.create_task, [app.start(), self._keep_up(), self._keep_sending()]))
        while not stopping.is_set():
            for task in filter(asyncio.Task.done, tasks):
                task.result()
            if app.crashed or app.should_stop:
                raise app.crash_reason or ConnectionError("Faust stopped by itself")
            await asyncio.sleep(0.2)
        # Commits and leaves the group. What is not committed in time is done again.
        tasks[1].cancel()
        await asyncio.wait([asyncio.create_task(app.stop())], timeout=_STOP_SECONDS)

    async def _on_assigned(self, _: object, assigned: set[Any], **__: object) -> None:
        self._crashes.start_again()
        if self._step.ledger:
            self._step.ledger.take_over(partition.partition for partition in assigned)
        log.info("reading %d partitions of %s", len(assigned), self._job.cluster.input_of(self._job.stage))

    async def _handle(self, stream: Any) -> None:
        try:
            # Without `noack`, Faust acknowledges a record even if handling it fails.
            async for event in stream.noack().events():
                async with self._turn:
                    await self._answer(event)
        except Exception as error:
            abort(error)

    async def _answer(self, event: Any) -> None:
        message, step = event.message, self._step
        editing = await self._consult(step.ledger, message) if step.ledger else None
        async with self._crashes.watch(self._app.consumer, tuple(message.tp), message.offset) as is_killer:
            record = step.answer(
                message.key, message.value, _origin_of(message), message.partition, is_killer, editing
            )
        self._outbox.hold(record, partial(self._finish, event))

    async def _consult(self, ledger: Ledger, message: Any) -> Editing | None:
        """Brings the ledger up to date. An edit needs its result too, and a rebalance may come meanwhile."""
        while True:
            while not ledger.is_current(message.partition):
                await ledger.catch_up(message.partition, self._outbox, self._progress.move)
            if not is_edit(message.headers or []):
                return None
            published = await ledger.published(message.partition, message.key, self._outbox)
            if ledger.is_current(message.partition):
                return Editing(published)

    def _finish(self, event: Any) -> None:
        self._progress.finish(tuple(event.message.tp), event.message.offset)
        event.ack()

    async def _keep_sending(self) -> None:
        while True:
            await self._outbox.end_of_run()
            async with self._turn:
                await self._outbox.send_held()

    async def _keep_up(self) -> None:
        app, ledger = self._app, self._step.ledger
        async with connections.consumer(self._job.cluster) if ledger else nullcontext() as reader:
            while True:
                await asyncio.sleep(_UPKEEP_SECONDS)
                app.consumer.raise_group_error()
                if app.rebalancing or not app.consumer.flow_active:
                    continue
                await app.consumer.read_end_offsets()
                if ledger:
                    async with self._turn:
                        await ledger.keep_up(reader, self._outbox, self._progress.move)


def _origin_of(message: Any) -> Origin:
    carried = wire.read_header(message.headers or [], wire.ORIGIN_HEADER, Origin)
    return carried or Origin(
        round(message.timestamp * 1000), message.topic, message.partition, message.offset
    )
