"""The Faust app of one stage."""

from collections.abc import Callable
from typing import Any, NoReturn

import faust

from kivonat.messages import StageName
from kivonat.stream.adapter.consumer import Transport
from kivonat.stream.cluster import Cluster
from kivonat.stream.progress import Progress


class _App(faust.App):
    def _create_directories(self) -> None:
        """There are no tables, so Faust's data folder would only litter the working directory."""

    def _new_transport(self) -> Any:
        """Faust chooses its transport by the broker's URL scheme, and would not find ours."""
        return Transport(self.conf.broker_consumer, self, loop=self.loop)


def build_app(
    cluster: Cluster, stage: StageName, progress: Progress, abort: Callable[[BaseException], NoReturn]
) -> Any:
    context = cluster.tls_context()
    # For Faust's own producer, which connects though it sends nothing.
    # Faust ignores a TLS context that is not inside the credentials.
    credentials: Any = context and faust.SSLCredentials(context)
    if cluster.sasl_user:
        credentials = faust.SASLCredentials(
            username=cluster.sasl_user,
            password=cluster.sasl_password,
            ssl_context=context,
            mechanism=cluster.sasl_mechanism,
        )
    app: Any = _App(
        cluster.group_of(stage),
        broker=[f"kafka://{server}" for server in cluster.servers],
        broker_credentials=credentials,
        # Faust acknowledges what it cannot decode, even ahead of unfinished records. So we decode.
        key_serializer="raw",
        value_serializer="raw",
        web_enabled=False,
        # Faust would make topics with one copy and none of our settings.
        topic_allow_declare=False,
        topic_disable_leader=True,
        table_standby_replicas=0,
        stream_buffer_maxsize=256,
        stream_recovery_delay=0,
        broker_commit_interval=1,
    )
    app.cluster, app.progress, app.abort = cluster, progress, abort  # for `Consumer`, which Faust makes
    return app
