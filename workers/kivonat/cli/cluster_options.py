"""What the commands that talk to Kafka share."""

import signal
import sys
from typing import Annotated

from cyclopts import Parameter

from kivonat.stream.cluster import Cluster

ClusterOptions = Annotated[Cluster, Parameter(name="*", group="Kafka")]
DEFAULT_CLUSTER = Cluster()


def exit_on_signals(status: int | None = None) -> None:
    """Unwind on Ctrl-C and SIGTERM, so that what was started is stopped."""
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda number, _: sys.exit(128 + number if status is None else status))
