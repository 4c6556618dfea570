import json
import shutil
import subprocess

import pytest
import yaml

from kivonat.cli.main import app
from kivonat.messages import STAGE_NAMES
from kivonat.stream.local.kafka_release import KAFKA_VERSION
from tests.support import ROOT


def options_of(arguments):
    """What the command line makes of a container's arguments. It raises for one that it does not know."""
    return app.parse_args(arguments, exit_on_error=False)[1].arguments


@pytest.fixture(scope="module")
def built():
    if not shutil.which("kubectl"):
        pytest.skip("needs kubectl on PATH")
    output = subprocess.check_output(["kubectl", "kustomize", ROOT / "deploy/kubernetes"])
    return list(yaml.safe_load_all(output))


def of_kind(kind, built):
    return {each["metadata"]["name"]: each.get("spec") for each in built if each["kind"] == kind}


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

    (job,) = yaml.safe_load((ROOT / "deploy/prometheus.yml").read_bytes())["scrape_configs"]
    scraped = {name: each["port"] for each in job["dns_sd_configs"] for name in each["names"]}
    ours = {name: service for name, service in services.items() if "build" in service}
    assert scraped == {
        name: options_of(service["command"]).get("metrics_port")
        or int(service["environment"]["KIVONAT_METRICS_PORT"])
        for name, service in ours.items()
    }


def test_kubernetes_scales_each_stage_alone(built):
    deployments, (settings,) = of_kind("Deployment", built), of_kind("ConfigMap", built)
    scaled = {each["scaleTargetRef"]["name"] for each in of_kind("HorizontalPodAutoscaler", built).values()}
    assert scaled == set(deployments) - {"kivonat-indexer", "kivonat-pages"}
    for stage in STAGE_NAMES:
        spec = deployments[f"kivonat-{stage}"]
        assert (
            spec["selector"]["matchLabels"]["stage"]
            == spec["template"]["metadata"]["labels"]["stage"]
            == stage
        )
        assert spec["template"]["spec"]["containers"][0]["envFrom"][0]["configMapRef"]["name"] == settings


def test_every_pod_is_scraped_has_certificates_and_outlives_an_outage(built):
    for spec in of_kind("Deployment", built).values():
        pod = spec["template"]
        (container,) = pod["spec"]["containers"]
        values = {"POD_IP": "::1", "STAGE": pod["metadata"]["labels"].get("stage")}
        options = options_of(
            [values[word[2:-1]] if word.startswith("$(") else word for word in container["args"]]
        )
        ports = {port["name"]: port["containerPort"] for port in container["ports"]}
        assert (
            options["metrics_port"]
            == ports["metrics"]
            == int(pod["metadata"]["annotations"]["prometheus.io/port"])
        )
        assert container["livenessProbe"]["httpGet"]["path"] == "/livez"
        mounts = {mount["name"]: mount["mountPath"] for mount in container["volumeMounts"]}
        assert mounts["tls"] == "/etc/kivonat/tls"
        assert set(mounts) == {volume["name"] for volume in pod["spec"]["volumes"]}


def test_the_indexer_and_the_pages_share_a_volume_and_the_service_finds_the_pages_alone(built):
    pods = {name: spec["template"] for name, spec in of_kind("Deployment", built).items()}

    def matching(labels):
        return {name for name, pod in pods.items() if labels.items() <= pod["metadata"]["labels"].items()}

    assert matching(of_kind("Service", built)["kivonat-pages"]["selector"]) == {"kivonat-pages"}
    (claim,), pair = of_kind("PersistentVolumeClaim", built), {"kivonat-indexer", "kivonat-pages"}
    for spec in (pods[name]["spec"] for name in pair):
        assert {"claimName": claim} in [volume.get("persistentVolumeClaim") for volume in spec["volumes"]]
        (rule,) = spec["affinity"]["podAffinity"]["requiredDuringSchedulingIgnoredDuringExecution"]
        assert matching(rule["labelSelector"]["matchLabels"]) == pair


@pytest.mark.skipif(not shutil.which("promtool"), reason="needs Prometheus on PATH")
def test_the_scrape_configuration_and_the_alerts():
    subprocess.run(["promtool", "check", "config", ROOT / "deploy/prometheus.yml"], check=True)
    subprocess.run(["promtool", "test", "rules", ROOT / "tests/stream/alerts_test.yml"], check=True)
