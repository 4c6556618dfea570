import asyncio
import os
import re
import subprocess
import uuid
from dataclasses import replace
from pathlib import Path
from types import SimpleNamespace

import pytest
import trustme
from aiokafka.conn import create_conn
from aiokafka.protocol.admin import CreateAclsRequest, DeleteAclsRequest

from kivonat.messages import Edit
from kivonat.stream.client import Client
from kivonat.stream.cluster import Cluster
from kivonat.stream.edits import send_edits
from kivonat.stream.ending import RESTARTED
from kivonat.stream.local.broker import local_broker
from kivonat.stream.local.kafka_release import find_java, kafka_jars
from kivonat.stream.topics import ensure_topics
from tests.ports import free_port
from tests.stream.harness import decision, letter_of, read, read_at_least, send
from tests.support import ROOT, kivonat

EXAMPLE = ROOT / "examples/first-instance-dog-bite.txt"


@pytest.fixture(scope="module")
def kafka(tmp_path_factory):
    """A broker with an authorizer. Only the user `limited` needs ACLs."""
    folder, authority = tmp_path_factory.mktemp("tls"), trustme.CA(key_type=trustme.KeyType.RSA)
    ports = {"SASL_SSL": free_port(), "SSL": free_port()}
    authority.cert_pem.write_to_path(folder / "ca.pem")
    own = authority.issue_cert("127.0.0.1", key_type=trustme.KeyType.RSA)
    own.private_key_pem.write_to_path(folder / "key.pem")
    key = subprocess.check_output(["openssl", "pkcs8", "-topk8", "-nocrypt", "-in", folder / "key.pem"])
    (folder / "broker.pem").write_bytes(key + own.cert_chain_pems[0].bytes())
    settings = {
        "listener.security.protocol.map": (
            "PLAINTEXT:PLAINTEXT,CONTROLLER:PLAINTEXT,SASL_SSL:SASL_SSL,SSL:SSL"
        ),
        "ssl.keystore.type": "PEM",
        "ssl.keystore.location": folder / "broker.pem",
        "ssl.truststore.type": "PEM",
        "ssl.truststore.location": folder / "ca.pem",
        "listener.name.ssl.ssl.client.auth": "required",
        "ssl.principal.mapping.rules": "RULE:^.*$/editor/",
        "sasl.enabled.mechanisms": "SCRAM-SHA-512",
        "listener.name.sasl_ssl.scram-sha-512.sasl.jaas.config": (
            "org.apache.kafka.common.security.scram.ScramLoginModule required;"
        ),
        "authorizer.class.name": "org.apache.kafka.metadata.authorizer.StandardAuthorizer",
        "super.users": "User:ANONYMOUS;User:editor",
    }
    listeners = ",".join(f"{name}://127.0.0.1:{port}" for name, port in ports.items())
    with local_broker(None, 0, print, settings, listeners) as broker:
        tool = [find_java(), "-cp", kafka_jars(print) / "*", "kafka.admin.ConfigCommand", "--alter"]
        for user in ("editor", "limited"):
            login = ["--user", user, "--add-config", "SCRAM-SHA-512=[password=titok]"]
            subprocess.run([*tool, "--bootstrap-server", broker.address, *login], check=True)
        yield SimpleNamespace(address=broker.address, folder=folder, ports=ports)


@pytest.fixture
def secured(kafka):
    """The variables that let a client in."""
    return os.environ | {
        "KIVONAT_BROKER": f"127.0.0.1:{kafka.ports['SASL_SSL']}",
        "KIVONAT_TLS_CA": str(kafka.folder / "ca.pem"),
        "KIVONAT_SASL_USER": "editor",
        "KIVONAT_SASL_PASSWORD": "titok",
    }


@pytest.mark.parametrize(
    ("wrong", "cause"),
    [
        ({"KIVONAT_SASL_PASSWORD": "rossz"}, "refused the user or the password"),
        ({"KIVONAT_SASL_MECHANISM": "SCRAM-SHA-256"}, "--sasl-mechanism"),
        ({"KIVONAT_TLS_CA": "{other_authority}"}, "unable to get local issuer"),
        ({"KIVONAT_BROKER": "localhost:{port}"}, "Hostname mismatch"),
    ],
)
def test_a_lasting_fault_stops_even_a_restarted_worker_with_its_cause(secured, tmp_path, wrong, cause):
    trustme.CA().cert_pem.write_to_path(tmp_path / "other.pem")
    places = {"other_authority": tmp_path / "other.pem", "port": secured["KIVONAT_BROKER"].split(":")[1]}
    settings = secured | {name: value.format(**places) for name, value in wrong.items()} | {RESTARTED: "1"}
    for command in (["topics"], ["worker", "segment"]):
        done = kivonat(*command, env=settings)
        assert (done.returncode, cause in done.stderr) == (2, True), done.stderr
        assert settings["KIVONAT_SASL_PASSWORD"] not in done.stderr


def test_a_client_certificate_lets_in_and_its_lack_is_named(kafka):
    folder, ports = kafka.folder, kafka.ports
    options = "--broker", f"127.0.0.1:{ports['SSL']}", "--tls-ca", folder / "ca.pem"
    assert kivonat("topics", *options, "--tls-cert", folder / "broker.pem").returncode == 0
    done = kivonat("topics", *options)
    assert (done.returncode, "--tls-cert" in done.stderr) == (2, True), done.stderr


def test_a_plain_password_needs_tls():
    done = kivonat("topics", "--sasl-user", "a", "--sasl-password", "b", "--sasl-mechanism", "PLAIN")
    assert (done.returncode, "--tls" in done.stderr) == (2, True)


OPERATIONS = {"Read": 3, "Write": 4, "Create": 5, "Delete": 6, "Describe": 8, "DescribeConfigs": 10}
TOPIC, GROUP, LITERAL, PREFIXED, ALLOW = 2, 3, 3, 4, 3


def documented_acls(command):
    """From the manual's table, so that the manual is what is tested."""
    manual = (ROOT / "docs/operations.md").read_text("utf-8").partition("### ACLs")[2].partition("\n## ")[0]
    rows = [line.split("|")[1:4] for line in manual.splitlines() if line.startswith("| `")]
    (row,) = [row for row in rows if f"`{command}`" in row[0]]
    return [
        (kind, name, operation)
        for kind, cell in zip((TOPIC, GROUP), row[1:], strict=True)
        for clause in cell.split(";")
        for operation in re.findall(r"\b[A-Z]\w+", clause.partition("`")[0])
        for name in re.findall(r"`kivonat(\S+)`", clause)
    ]


@pytest.fixture
def own(kafka):
    """Topics of this test's own, as the administrator reaches them."""
    cluster = Cluster(broker=kafka.address, prefix=f"acl-{uuid.uuid4().hex[:8]}", partitions=1)
    with Client(cluster) as client:
        client.call(ensure_topics(cluster))
    return cluster


def allow_only(cluster, acls):
    async def grant():
        connection = await create_conn("127.0.0.1", int(cluster.broker.split(":")[1]))
        await connection.send(DeleteAclsRequest(1, None, 1, "User:limited", None, 1, 1))
        for kind, name, operation in acls:
            pattern = PREFIXED if name.endswith("*") else LITERAL
            resource = kind, cluster.prefix + name.rstrip("*"), pattern
            await connection.send(
                CreateAclsRequest(*resource, "User:limited", "*", OPERATIONS[operation], ALLOW)
            )
        connection.close()

    asyncio.run(grant())


@pytest.fixture
def limited(secured, own):
    return secured | {"KIVONAT_SASL_USER": "limited", "KIVONAT_PREFIX": own.prefix, "KIVONAT_PARTITIONS": "1"}


def test_each_command_works_with_its_documented_acls_alone(own, limited, start, tmp_path):
    def run(command, *arguments):
        allow_only(own, documented_acls(command))
        done = kivonat(*command.split(), *arguments, env=limited)
        assert done.returncode == 0, (command, done.stderr)
        return done.stdout + done.stderr

    run("publish", EXAMPLE)
    run("withdraw", "another")
    send(own.decisions, own, b"not JSON")
    allow_only(own, documented_acls("up"))
    system = start("up", env=limited)
    read_at_least(2, own.extracts, own)
    read_at_least(1, own.dead_letters, own)
    assert system.stop() == 0

    assert EXAMPLE.stem in run("results", "--json")
    assert "Indexed" in run("index", "--once", "--index", tmp_path / "index")
    run("reprocess")
    allow_only(own, documented_acls("serve --broker"))
    user = {"sasl_user": "limited", "sasl_password": limited["KIVONAT_SASL_PASSWORD"]}
    address = {"broker": limited["KIVONAT_BROKER"], "tls_ca": Path(limited["KIVONAT_TLS_CA"])}
    send_edits(replace(own, **user, **address), {"a": Edit(1)})
    assert "not_json" in run("dead-letters list")
    assert "Replayed 1" in run("dead-letters replay")
    assert "not_json" not in run("dead-letters list")
    run("topics", "--prefix", f"{own.prefix}.new")
    assert '"ok"' in run("run", EXAMPLE, "--json")


@pytest.mark.parametrize("lacking", [(TOPIC, "Read"), (TOPIC, "Write"), (GROUP, "Read")], ids=str)
def test_a_missing_acl_stops_a_worker(own, limited, lacking):
    send(own.decisions, own, decision("a"))
    allow_only(own, [acl for acl in documented_acls("worker") if (acl[0], acl[2]) != lacking])
    done = kivonat("worker", "segment", env=limited | {RESTARTED: "1"}, timeout=90)
    assert (done.returncode, "lacks an ACL" in done.stderr) == (2, True), done.stderr


def test_replay_sends_nothing_unless_it_may_mark_it(own, limited):
    send(own.dead_letters, own, letter_of("a"))
    allow_only(
        own, [acl for acl in documented_acls("dead-letters replay") if acl[1:] != (".replayed", "Write")]
    )
    done = kivonat("dead-letters", "replay", env=limited)
    assert (done.returncode, ".replayed" in done.stderr) == (2, True), done.stderr
    assert read(own.decisions, own) == []
