import json
import shutil
import subprocess

import pytest
import yaml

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
    assert [port["host_ip"] for port in ports] == ["127.0.0.1"] * 3


@pytest.mark.skipif(not shutil.which("kubectl"), reason="needs kubectl on PATH")
def test_kubernetes_scales_each_stage_alone():
    built = list(
        yaml.safe_load_all(subprocess.check_output(["kubectl", "kustomize", ROOT / "deploy/kubernetes"]))
    )
    deployments = {each["metadata"]["name"]: each["spec"] for each in built if each["kind"] == "Deployment"}
    scalers = [each["spec"] for each in built if each["kind"] == "HorizontalPodAutoscaler"]
    (settings,) = [each["metadata"]["name"] for each in built if each["kind"] == "ConfigMap"]
    assert sorted(scaler["scaleTargetRef"]["name"] for scaler in scalers) == sorted(deployments)
    for stage in STAGE_NAMES:
        spec = deployments[f"kivonat-{stage}"]
        assert (
            spec["selector"]["matchLabels"]["stage"]
            == spec["template"]["metadata"]["labels"]["stage"]
            == stage
        )
        assert spec["template"]["spec"]["containers"][0]["envFrom"][0]["configMapRef"]["name"] == settings


@pytest.mark.skipif(not shutil.which("promtool"), reason="needs Prometheus on PATH")
def test_the_scrape_configuration_and_the_alerts():
    subprocess.run(["promtool", "check", "config", ROOT / "deploy/prometheus.yml"], check=True)
    subprocess.run(["promtool", "test", "rules", ROOT / "tests/stream/alerts_test.yml"], check=True)
