"""The Faust worker that every stage runs in."""

import asyncio
import logging
import os
import signal
from contextlib import suppress
from typing import Any, NoReturn

import faust
import faust.transport.drivers.aiokafka  # now, so that forked workers share it
from threadpoolctl import threadpool_limits

from kivonat.errors import SetupError
from kivonat.messages import Origin
from kivonat.stream import connections, metrics, wire
from kivonat.stream.delivery import Outbox
from kivonat.stream.job import Job
from kivonat.stream.step import Step
from kivonat.stream.topics import ensure_topics

log = logging.getLogger(__name__)

_STOP_SECONDS = 8


class _App(faust.App):
    def _create_directories(self) -> None:
        """There are no tables, so leave no empty data folder in the user's."""


def run_worker(job: Job) -> NoReturn:
    """Work until SIGTERM or SIGINT, then end the process."""
    logging.basicConfig(level=logging.ERROR, format=f"%(asctime)s {job.stage}: %(message)s", force=True)
    logging.getLogger("kivonat").setLevel(logging.ERROR if job.quiet else logging.INFO)
    # A new cluster says this until it has made its offsets topic, and the client retries.
    logging.root.handlers[0].addFilter(lambda line: "CoordinatorNotAvailable" not in line.getMessage())
    threadpool_limits(1)  # the matrices are small: more BLAS threads only spin
    asyncio.run(_work(job))


def _abort(error: BaseException) -> NoReturn:
    # Raising would let Faust restart the agent and commit past the record that failed.
    is_setup = isinstance(error, SetupError)
    log.error("stopped: %s", error if is_setup else repr(error))
    os._exit(2 if is_setup else 1)


async def _work(job: Job) -> NoReturn:
    try:
        job.setup.verify()
        await ensure_topics(job.cluster)
        if job.metrics_at:
            log.info("metrics at %s", metrics.serve(job.stage, *job.metrics_at))
        async with connections.producer(job.cluster) as producer:
            await _run_until_stopped(_build_app(job, Outbox(producer, _abort)))
            os._exit(0)
    except Exception as error:
        _abort(error)


async def _run_until_stopped(app: Any) -> None:
    stop = asyncio.Event()
    for number in (signal.SIGINT, signal.SIGTERM):
        asyncio.get_running_loop().add_signal_handler(number, stop.set)
    starting = asyncio.create_task(app.start())
    while not stop.is_set():
        if starting.done():
            starting.result()
        if app.crashed or app.should_stop:
            raise app.crash_reason or RuntimeError("Faust stopped by itself")
        with suppress(TimeoutError):
            await asyncio.wait_for(stop.wait(), 0.5)
    # Commits and leaves the group. What is not committed in time is done again.
    await asyncio.wait([asyncio.create_task(app.stop())], timeout=_STOP_SECONDS)


def _build_app(job: Job, outbox: Outbox) -> Any:
    app: Any = _App(
        job.cluster.group_of(job.stage),
        broker=[f"kafka://{server}" for server in job.cluster.servers],
        key_serializer="raw",
        value_serializer="raw",
        web_enabled=False,
        topic_allow_declare=False,
        topic_disable_leader=True,
        table_standby_replicas=0,
        stream_buffer_maxsize=256,
        stream_recovery_delay=0,
        broker_commit_interval=1,
        broker_session_timeout=10,
        broker_heartbeat_interval=1,
        consumer_auto_offset_reset="earliest",
    )
    step = Step(job.stage, job.cluster, job.setup)

    async def on_assigned(*_: object, **__: object) -> None:
        if step.ledger:
            step.ledger.doubt()
        log.info("reading %s", job.cluster.input_of(job.stage))

    async def handle(stream: Any) -> None:
        try:
            async for event in stream.noack().events():
                message = event.message
                while step.ledger and not step.ledger.is_current(message.partition):
                    await outbox.drain()
                    await step.ledger.catch_up(message.partition)
                record = step.answer(message.key, message.value, _origin_of(message), message.partition)
                await outbox.send(record, event.ack)
        except Exception as error:
            _abort(error)

    app.on_partitions_assigned.connect(on_assigned)
    app.agent(app.topic(job.cluster.input_of(job.stage)), name=job.stage, concurrency=1)(handle)
    app.finalize()
    return app


def _origin_of(message: Any) -> Origin:
    carried = wire.read_header(message.headers or [], wire.ORIGIN_HEADER, Origin)
    return carried or Origin(
        round(message.timestamp * 1000), message.topic, message.partition, message.offset
    )
