"""aiokafka clients with the settings that the delivery promises rest on."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import AbstractAsyncContextManager, asynccontextmanager, suppress
from typing import Any

from aiokafka import AIOKafkaConsumer, AIOKafkaProducer
from aiokafka.admin import AIOKafkaAdminClient
from aiokafka.errors import KafkaConnectionError, KafkaError, NodeNotReadyError

from kivonat.errors import SetupError
from kivonat.stream.cluster import MAX_RECORD_BYTES, Cluster
from kivonat.stream.denial import denial_in
from kivonat.stream.pulse import raise_if_denied

_CONNECT_SECONDS = 20
_CLOSE_SECONDS = 3


class NoBroker(SetupError):
    """No Kafka could be reached. It may come back."""


def admin(cluster: Cluster) -> AbstractAsyncContextManager[Any]:
    client = AIOKafkaAdminClient(**cluster.connection())
    return _connected(cluster, client, client.close)


def producer(cluster: Cluster, linger_ms: int = 60) -> AbstractAsyncContextManager[Any]:
    # Idempotence keeps the order through retries, and waits for every in-sync replica.
    client = AIOKafkaProducer(
        **cluster.connection(),
        enable_idempotence=True,
        max_request_size=MAX_RECORD_BYTES,
        max_batch_size=900_000,
        linger_ms=linger_ms,
    )
    return _connected(cluster, client, client.stop)


def consumer(cluster: Cluster, group: str | None = None) -> AbstractAsyncContextManager[Any]:
    client = AIOKafkaConsumer(
        **cluster.connection(), group_id=group, enable_auto_commit=False, auto_offset_reset="earliest"
    )
    return _connected(cluster, client, client.stop)


@asynccontextmanager
async def _connected(cluster: Cluster, client: Any, close: Any) -> AsyncIterator[Any]:
    try:
        try:
            await asyncio.wait_for(client.start(), _CONNECT_SECONDS)
        except (KafkaError, OSError) as error:
            if denial := denial_in(error):
                raise denial from None
            await raise_if_denied(cluster)
            hint = "start one with `kivonat up`, or name one with --broker"
            if cluster.is_secured:
                hint = "check the address, and whether that port takes TLS and SASL"
            raise NoBroker(
                f"no Kafka answers at {', '.join(cluster.servers)} ({type(error).__name__}); {hint}"
            ) from None
        yield client
    except (KafkaConnectionError, NodeNotReadyError):
        await raise_if_denied(cluster)  # the first address may be right, and a broker's own wrong
        raise
    except KafkaError as error:
        raise denial_in(error) or error from None
    finally:
        # Closing waits for a broker that may be gone. Whoever sends has awaited its answers by now.
        with suppress(KafkaError, TimeoutError, asyncio.CancelledError):
            await asyncio.wait_for(close(), _CLOSE_SECONDS)
