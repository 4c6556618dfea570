import json
import re
import shutil
import subprocess
from contextlib import suppress
from urllib.error import URLError
from urllib.parse import urlencode
from urllib.request import urlopen

import psutil
import pytest
import yaml

from kivonat.stream.local.broker import local_broker
from tests.ports import free_port
from tests.stream.harness import decision, eventually, flags, send, status_of, with_fault
from tests.support import ROOT


def queries():
    panels = json.loads((ROOT / "deploy/dashboard.json").read_bytes())["panels"]
    yield from (target["expr"] for panel in panels for target in panel["targets"])
    # A rule that does not fire has no answer, so ask for the value that it compares.
    for group in yaml.safe_load((ROOT / "deploy/alerts.yml").read_bytes())["groups"]:
        for rule in group["rules"]:
            # No request fails here, and a status has no series until it is given.
            yield re.sub(r" [<>] [\d.]+$", "", re.sub(r'status="5\d\d"', 'status="200"', rule["expr"]))


@pytest.mark.skipif(not shutil.which("prometheus"), reason="needs Prometheus on PATH")
def test_prometheus_answers_every_query_of_the_dashboard_and_the_rules(cluster, start, tmp_path):
    system = start("up", *flags(cluster)).wait_for("metrics at", 6)
    targets = re.findall(r"metrics at http://(127.0.0.1:\d+)", system.output)
    index, indexer_port, pages_port, web_port = tmp_path / "index", free_port(), free_port(), free_port()
    start("index", "--index", index, "--metrics-port", indexer_port, *flags(cluster))
    server = start("serve", "--wait", "--index", index, "--metrics-port", pages_port, "--port", web_port)
    server.wait_for("Search is at")
    targets += [f"127.0.0.1:{indexer_port}", f"127.0.0.1:{pages_port}"]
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
            urlopen(f"http://127.0.0.1:{web_port}/?q=secret")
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
    assert re.search(r'kivonat_merits_total{merits="\w+"} [1-9]', pages)
    counts = dict(re.findall(r'kivonat_summary_verdicts_total{verdict="(\w+)"} (\S+)', pages))
    assert (counts["supported"], counts["unverified"], float(counts["contradicted"]) > 0) == (
        "0.0",
        "0.0",
        True,
    )
    assert not re.search("secret|tenant|rent was", pages + system.output)
    catalogue = (ROOT / "docs/operations.md").read_text("utf-8")
    assert set(re.findall(r"# TYPE (kivonat_\w+)", pages)) == set(re.findall(r"`(kivonat_\w+)`", catalogue))


def test_health_and_liveness_fail_with_lag_and_no_progress(cluster, start, tmp_path):
    port = free_port()

    def health():
        return status_of(port, "/healthz"), status_of(port, "/livez")

    hangs = with_fault(tmp_path, "segment", "time.sleep(5)")
    options = "--metrics-port", port, "--stall-seconds", 2
    start("worker", "segment", *options, *flags(cluster), env=hangs).wait_for("reading 2")
    eventually(lambda: health() == (200, 200))
    send(cluster.decisions, cluster, decision("fatal"))
    eventually(lambda: health() == (503, 503))
    eventually(lambda: health() == (200, 200))


def test_an_idle_worker_tells_of_a_dead_broker_and_asks_for_no_restart(start, tmp_path):
    port = free_port()

    def state():
        with suppress(OSError):  # it may be starting afresh
            page = urlopen(f"http://127.0.0.1:{port}/metrics").read().decode()
            is_up = re.search(r'kivonat_broker_up{stage="rank"} (\d)', page)[1]
            return is_up, status_of(port, "/healthz"), status_of(port, "/livez")

    with local_broker(tmp_path / "kafka", 0, print) as kafka:
        worker = start("worker", "rank", "--broker", kafka.address, "--metrics-port", port).wait_for(
            "reading 6"
        )
        eventually(lambda: state() == ("1", 200, 200))
        # A frozen broker keeps its connections open, and a dead one does not.
        (java,) = psutil.Process(kafka.process.pid).children()
        java.suspend()
        eventually(lambda: state() == ("0", 503, 200))
        java.resume()
        eventually(lambda: state() == ("1", 200, 200))
        java.kill()
        eventually(lambda: state() == ("0", 503, 200))
    assert worker.process.poll() is None
