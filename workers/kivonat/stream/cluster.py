"""Which Kafka is used, and what the topics are called there."""

import re
import uuid
from dataclasses import asdict, dataclass
from typing import Any, ClassVar

from kivonat.errors import SetupError
from kivonat.messages import STAGE_NAMES, StageName
from kivonat.stream.security import Security

LOOPBACK = "127.0.0.1"
DEFAULT_PORT = 9092

# It holds a text at the limit with its vectors. A topic or a cluster may allow less.
MAX_RECORD_BYTES = 64 * 2**20
# Just under Kafka's default, and above the size of our batches.
SMALLEST_RECORD_LIMIT = 10**6
# Leaves room for the key, the headers and the framing.
FRAMING_BYTES = 2**16


@dataclass(frozen=True, kw_only=True)
class Cluster(Security):
    """Where the topics are.

    Parameters
    ----------
    broker
        HOST:PORT of an existing Kafka, or several with commas. Without it, `run` and `up` start their
        own, and other commands use 127.0.0.1:9092.
    prefix
        What the names of topics and consumer groups begin with.
    partitions
        Partitions of a new topic: the most workers that can share a stage.
    replication
        Copies of a new topic. Without it, three, or one a broker on a smaller cluster.
    max_record_bytes
        The largest record. A topic that allows less lowers it.
    """

    broker: str | None = None
    prefix: str = "kivonat"
    partitions: int = 6
    replication: int | None = None
    max_record_bytes: int = MAX_RECORD_BYTES
    is_temporary: ClassVar[bool] = False

    def verify(self) -> None:
        if not re.fullmatch(r"[A-Za-z0-9][A-Za-z0-9._-]{0,199}", self.prefix):
            raise SetupError("--prefix takes up to 200 ASCII letters, digits, dots, dashes and underscores")
        if self.partitions < 1 or (self.replication is not None and self.replication < 1):
            raise SetupError("--partitions and --replication must be 1 or more")
        if not SMALLEST_RECORD_LIMIT <= self.max_record_bytes <= MAX_RECORD_BYTES:
            raise SetupError(f"--max-record-bytes takes {SMALLEST_RECORD_LIMIT} to {MAX_RECORD_BYTES}")
        self.client_settings()
        for server in self.servers:
            address = re.fullmatch(r"(?:[\w.-]+|\[[0-9A-Fa-f:]+\]):([0-9]{1,5})", server)
            if not address or not 0 < int(address[1]) < 2**16:
                raise SetupError(f"--broker takes HOST:PORT, not {server!r}")

    @property
    def servers(self) -> list[str]:
        return [server.strip() for server in (self.broker or f"{LOOPBACK}:{DEFAULT_PORT}").split(",")]

    def for_one_run(self) -> "TemporaryCluster":
        """The same Kafka, with topics that nobody else uses."""
        own: dict[str, Any] = {"prefix": f"{self.prefix}.run-{uuid.uuid4().hex[:12]}", "partitions": 1}
        return TemporaryCluster(**asdict(self) | own)

    def record_limit(self, topic_settings: dict[str, str]) -> int:
        return min(self.max_record_bytes, int(topic_settings.get("max.message.bytes", MAX_RECORD_BYTES)))

    def connection(self) -> dict[str, Any]:
        """What every aiokafka client is made with."""
        return {"bootstrap_servers": self.servers, "client_id": "kivonat"} | self.client_settings()

    @property
    def decisions(self) -> str:
        return f"{self.prefix}.decisions"

    @property
    def extracts(self) -> str:
        return f"{self.prefix}.extracts"

    @property
    def dead_letters(self) -> str:
        return f"{self.prefix}.dead-letters"

    @property
    def topics(self) -> list[str]:
        return [*map(self.input_of, STAGE_NAMES), self.extracts, self.dead_letters]

    def input_of(self, stage: StageName) -> str:
        return self.decisions if stage == STAGE_NAMES[0] else f"{self.prefix}.to-{stage}"

    def output_of(self, stage: StageName) -> str:
        return self.topics[STAGE_NAMES.index(stage) + 1]

    def group_of(self, reader: str) -> str:
        return f"{self.prefix}.{reader}"


class TemporaryCluster(Cluster):
    """The topics of one `run`: they keep records for a day, and are deleted when it ends."""

    is_temporary = True
