import json
import re
import shutil
import subprocess
from contextlib import suppress
from urllib.error import HTTPError, URLError
from urllib.parse import urlencode
from urllib.request import urlopen

import pytest
import yaml

from tests.stream.harness import decision, eventually, flags, free_port, send, with_fault
from tests.support import ROOT


def queries():
    panels = json.loads((ROOT / "deploy/dashboard.json").read_bytes())["panels"]
    yield from (target["expr"] for panel in panels for target in panel["targets"])
    # A rule that does not fire has no answer, so ask for the value that it compares.
    for rule in yaml.safe_load((ROOT / "deploy/alerts.yml").read_bytes())["groups"][0]["rules"]:
        yield re.sub(r" [<>] [\d.]+$", "", rule["expr"])


@pytest.mark.skipif(not shutil.which("prometheus"), reason="needs Prometheus on PATH")
def test_prometheus_answers_every_query_of_the_dashboard_and_the_rules(cluster, start, tmp_path):
    system = start("up", *flags(cluster)).wait_for("metrics at", 6)
    targets = re.findall(r"metrics at http://(127.0.0.1:\d+)", system.output)
    scraping = {"job_name": "kivonat", "scrape_interval": "1s", "static_configs": [{"targets": targets}]}
    (tmp_path / "prometheus.yml").write_text(json.dumps({"scrape_configs": [scraping]}))
    address = f"127.0.0.1:{free_port()}"
    command = [
        "prometheus",
        "--config.file=prometheus.yml",
        "--storage.tsdb.path=data",
        f"--web.listen-address={address}",
    ]
    waiting = set(queries())

    def all_answered():
        send(cluster.decisions, cluster, decision("a", summary="The rent was £5."), b"secret words")
        with suppress(URLError):
            for query in list(waiting):
                answer = json.load(urlopen(f"http://{address}/api/v1/query?{urlencode({'query': query})}"))
                if any(series["value"][1] != "NaN" for series in answer["data"]["result"]):
                    waiting.remove(query)
        return not waiting

    with subprocess.Popen(command, cwd=tmp_path, stderr=subprocess.DEVNULL) as prometheus:
        try:
            eventually(all_answered)
        finally:
            print(waiting)
            prometheus.terminate()

    pages = "".join(urlopen(f"http://{target}/metrics").read().decode() for target in targets)
    assert 'kivonat_findings_total{problem="extrinsic",type="amount"}' in pages
    assert not re.search("secret|tenant|rent was", pages + system.output)
    catalogue = (ROOT / "docs/operations.md").read_text("utf-8")
    assert set(re.findall(r"# TYPE (kivonat_\w+)", pages)) == set(re.findall(r"`(kivonat_\w+)`", catalogue))


def test_health_fails_only_with_lag_and_no_progress(cluster, start, tmp_path):
    port = free_port()

    def health():
        try:
            return urlopen(f"http://127.0.0.1:{port}/healthz").status
        except HTTPError as error:
            return error.code

    hangs = with_fault(tmp_path, "segment", "time.sleep(5)")
    options = "--metrics-port", port, "--stall-seconds", 2
    start("worker", "segment", *options, *flags(cluster), env=hangs).wait_for("reading 2")
    assert health() == 200
    send(cluster.decisions, cluster, decision("fatal"))
    eventually(lambda: health() == 503)
    eventually(lambda: health() == 200)
