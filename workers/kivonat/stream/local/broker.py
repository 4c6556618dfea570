"""One Apache Kafka node in KRaft mode, on loopback."""

import base64
import fcntl
import socket
import subprocess
import tempfile
import time
import uuid
from collections.abc import Callable, Iterator, Mapping
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import IO

from kivonat.errors import SetupError
from kivonat.stream.cluster import LOOPBACK, MAX_RECORD_BYTES
from kivonat.stream.local.child import child
from kivonat.stream.local.kafka_release import KAFKA_VERSION, find_java, kafka_jars

_START_SECONDS = 180
_JAVA_OPTIONS = [
    "-Xms256m",
    "-Xmx1g",
    # The quick compiler and the simple collector start sooner, and leave the cores to the workers.
    "-XX:TieredStopAtLevel=1",
    "-XX:+UseSerialGC",
    "-XX:-UsePerfData",
    "-Djava.net.preferIPv4Stack=true",
    "-Dorg.slf4j.simpleLogger.defaultLogLevel=warn",
    "-Dorg.slf4j.simpleLogger.showDateTime=true",
]


@dataclass(frozen=True)
class Broker:
    address: str
    process: "subprocess.Popen[bytes]"
    log: IO[bytes]

    def watch(self) -> None:
        if self.process.poll() is not None:
            raise SetupError(f"the local Kafka stopped. The end of its log:\n{_tail(self.log)}")


@contextmanager
def local_broker(
    folder: Path | None,
    port: int,
    report: Callable[[str], None],
    more: Mapping[str, object] | None = None,
    listener: str = "",
) -> Iterator[Broker]:
    """With no folder, the data is temporary. Port 0 is any free one. Tests add settings and a listener."""
    port, controller_port = _free_ports(port, 0)
    java = [str(find_java()), *_JAVA_OPTIONS, "-cp", str(kafka_jars(report) / "*")]
    report(f"Starting Apache Kafka {KAFKA_VERSION} on {LOOPBACK}:{port}")
    with ExitStack() as stack:
        home = folder or Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="kivonat-")))
        home = home.absolute()
        log = stack.enter_context(_claim(home))
        settings = home / "kafka.properties"
        values = {**_settings(home / "kafka", port, controller_port, listener), **(more or {})}
        settings.write_text("".join(f"{name}={value}\n" for name, value in values.items()), "ascii")
        java.insert(1, f"-Djava.io.tmpdir={home}")  # where the codecs unpack their native code
        if not (home / "kafka" / "meta.properties").exists():
            _format(java, settings, log)
        command = [*java, "kafka.Kafka", str(settings)]
        process = stack.enter_context(child("guard", "" if folder else str(home), *command, log=log))
        broker = Broker(f"{LOOPBACK}:{port}", process, log)
        _wait_until_listening(broker, port)
        yield broker


@contextmanager
def _claim(home: Path) -> Iterator[IO[bytes]]:
    """Open the broker's log, whose lock keeps a second broker out of the folder."""
    with ExitStack() as stack:
        try:
            home.mkdir(mode=0o700, parents=True, exist_ok=True)
            log = stack.enter_context((home / "kafka.log").open("a+b"))
            fcntl.flock(log, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            raise SetupError(f"another Kafka is using {home}; stop it, or choose another --dir") from None
        except OSError as error:
            raise SetupError(f"cannot keep Kafka's data in {home}: {error.strerror}") from None
        yield log


def _free_ports(*wanted: int) -> list[int]:
    with ExitStack() as stack:
        try:
            servers = [stack.enter_context(socket.create_server((LOOPBACK, port))) for port in wanted]
        except (OSError, OverflowError) as error:
            raise SetupError(f"cannot listen on port {wanted[0]} ({error}); choose another --port") from None
        return [server.getsockname()[1] for server in servers]


def _settings(data: Path, port: int, controller_port: int, listener: str) -> dict[str, object]:
    if "," in str(data):
        raise SetupError(f"Kafka cannot use a folder with a comma in its path: {data.parent}")
    listeners = ",".join(filter(None, [f"PLAINTEXT://{LOOPBACK}:{port}", listener]))
    return {
        "process.roles": "broker,controller",
        "node.id": 1,
        "controller.quorum.voters": f"1@{LOOPBACK}:{controller_port}",
        "controller.listener.names": "CONTROLLER",
        "listeners": f"{listeners},CONTROLLER://{LOOPBACK}:{controller_port}",
        "advertised.listeners": listeners,
        "log.dirs": _escaped(str(data)),
        "auto.create.topics.enable": "false",
        "message.max.bytes": MAX_RECORD_BYTES,
        "socket.receive.buffer.bytes": -1,
        "socket.send.buffer.bytes": -1,
        "group.initial.rebalance.delay.ms": 0,
        "offsets.topic.num.partitions": 1,
        "offsets.topic.replication.factor": 1,
        "transaction.state.log.num.partitions": 1,
        "transaction.state.log.replication.factor": 1,
        "transaction.state.log.min.isr": 1,
        "log.cleaner.dedupe.buffer.size": 32 * 2**20,
        # A lone node need not wait long to learn that its earlier self is gone.
        "broker.heartbeat.interval.ms": 500,
        "broker.session.timeout.ms": 6000,
    }


def _escaped(text: str) -> str:
    """A value of a Java properties file, which is read as Latin-1."""
    units = text.encode("utf-16-be").hex(" ", 2).split()
    return "".join(f"\\u{unit}" for unit in units)


def _format(java: list[str], settings: Path, log: IO[bytes]) -> None:
    cluster_id = base64.urlsafe_b64encode(uuid.uuid4().bytes).decode().rstrip("=")
    command = [
        *java,
        "kafka.tools.StorageTool",
        "format",
        f"--cluster-id={cluster_id}",
        f"--config={settings}",
    ]
    if subprocess.run(command, stdin=subprocess.DEVNULL, stdout=log, stderr=log).returncode:
        raise SetupError(f"Kafka could not prepare its folder:\n{_tail(log)}")


def _wait_until_listening(broker: Broker, port: int) -> None:
    deadline = time.monotonic() + _START_SECONDS
    while time.monotonic() < deadline:
        broker.watch()
        with socket.socket() as probe:
            if probe.connect_ex((LOOPBACK, port)) == 0:
                return
        time.sleep(0.05)
    raise SetupError(f"Kafka did not start in {_START_SECONDS} seconds:\n{_tail(broker.log)}")


def _tail(log: IO[bytes]) -> str:
    log.seek(max(0, log.seek(0, 2) - 2000))
    return log.read().decode(errors="replace")
