import json
import shutil
import subprocess

import pytest

from kivonat.stream.cluster import STAGE_NAMES
from kivonat.stream.local.kafka_release import KAFKA_VERSION
from tests.support import ROOT


@pytest.mark.skipif(not shutil.which("docker-compose"), reason="needs docker-compose on PATH")
def test_compose_has_every_stage_and_publishes_on_loopback_alone():
    config = subprocess.check_output(["docker-compose", "config", "--format", "json"], cwd=ROOT)
    services = json.loads(config)["services"]
    assert [services[stage]["command"] for stage in STAGE_NAMES] == [
        ["worker", stage] for stage in STAGE_NAMES
    ]
    assert services["kafka"]["image"].endswith(f":{KAFKA_VERSION}")
    ports = [port for service in services.values() for port in service.get("ports", [])]
    assert [port["host_ip"] for port in ports] == ["127.0.0.1"] * 2
