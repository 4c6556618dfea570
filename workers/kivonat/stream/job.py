"""All that a worker is told. It is pickled whole for a child, so new settings need no forwarding."""

from dataclasses import dataclass

from kivonat.messages import StageName
from kivonat.stages.setup import Setup
from kivonat.stream.cluster import Cluster


@dataclass(frozen=True)
class Job:
    stage: StageName
    cluster: Cluster
    setup: Setup
    metrics_at: tuple[str, int | None] | None = None
    quiet: bool = False
    stall_seconds: float = 60
