"""A real OpenSearch node on loopback, from the installation that OPENSEARCH_HOME names."""

import json
import os
import shutil
import signal
import subprocess
import tempfile
from contextlib import contextmanager, suppress
from pathlib import Path
from urllib.error import URLError
from urllib.request import Request, urlopen

from kivonat.stream.local.kafka_release import find_java
from tests.ports import free_port
from tests.stream.harness import eventually


class Node:
    def __init__(self, folder):
        self._home, self._port = folder / "home", free_port()
        self.url = f"http://127.0.0.1:{self._port}"
        # OpenSearch refuses to run as root, and another user may not reach the installation.
        self._user = "nobody" if os.geteuid() == 0 else None
        installed = Path(os.environ["OPENSEARCH_HOME"])
        shutil.copytree(installed, self._home)
        own_java = installed.parents[1] / "lib/jvm"
        shutil.copytree(own_java if own_java.exists() else find_java().resolve().parents[1], folder / "java")
        (self._home / "plugins").mkdir(exist_ok=True)
        self._variables = {
            "PATH": "/usr/bin:/bin",
            "OPENSEARCH_JAVA_HOME": str(folder / "java"),
            "OPENSEARCH_TMPDIR": str(folder),
            "OPENSEARCH_JAVA_OPTS": "-Xms512m -Xmx512m -XX:TieredStopAtLevel=1",
        }
        if self._user:
            subprocess.run(["chown", "-R", self._user, folder], check=True)

    def start(self):
        settings = {
            "discovery.type": "single-node",
            "network.host": "127.0.0.1",
            "http.port": self._port,
            "transport.port": free_port(),
            "cluster.routing.allocation.disk.threshold_enabled": "false",
        }
        command = [
            self._home / "bin/opensearch",
            "-q",
            *(f"-E{name}={value}" for name, value in settings.items()),
        ]
        self.process = subprocess.Popen(
            command, cwd=self._home, env=self._variables, user=self._user, start_new_session=True
        )
        eventually(self._answers, 240)

    def _answers(self):
        assert self.process.poll() is None, "OpenSearch stopped"
        with suppress(URLError, ConnectionError):
            return urlopen(f"{self.url}/_cluster/health?wait_for_status=yellow").status == 200

    def ask(self, method, path, body=None):
        data = None if body is None else json.dumps(body).encode()
        request = Request(f"{self.url}/{path}", data, {"Content-Type": "application/json"}, method=method)
        return json.load(urlopen(request))

    def kill(self):
        os.killpg(self.process.pid, signal.SIGKILL)
        self.process.wait()


@contextmanager
def running_node():
    with tempfile.TemporaryDirectory(prefix="kivonat-opensearch-") as folder:
        node = Node(Path(folder))
        try:
            node.start()
            # As on AWS. One shard would hide whatever is counted shard by shard.
            settings = {"number_of_shards": 5, "number_of_replicas": 0}
            node.ask("PUT", "_template/five", {"index_patterns": ["*"], "settings": settings})
            yield node
        finally:
            with suppress(ProcessLookupError):
                node.kill()
