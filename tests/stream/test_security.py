import os
import subprocess

import pytest
import trustme

from kivonat.stream.local.broker import local_broker
from kivonat.stream.local.kafka_release import find_java, kafka_jars
from tests.stream.harness import free_port
from tests.support import ROOT, json_lines, kivonat

EXAMPLE = ROOT / "examples/first-instance-dog-bite.txt"


@pytest.fixture(scope="module")
def secured(tmp_path_factory):
    """A broker with a SASL_SSL listener, and the variables that let a client in."""
    folder, authority, port = (
        tmp_path_factory.mktemp("tls"),
        trustme.CA(key_type=trustme.KeyType.RSA),
        free_port(),
    )
    authority.cert_pem.write_to_path(folder / "ca.pem")
    own = authority.issue_cert("127.0.0.1", key_type=trustme.KeyType.RSA)
    own.private_key_pem.write_to_path(folder / "key.pem")
    key = subprocess.check_output(["openssl", "pkcs8", "-topk8", "-nocrypt", "-in", folder / "key.pem"])
    (folder / "broker.pem").write_bytes(key + own.cert_chain_pems[0].bytes())
    settings = {
        "listener.security.protocol.map": "PLAINTEXT:PLAINTEXT,CONTROLLER:PLAINTEXT,SASL_SSL:SASL_SSL",
        "ssl.keystore.type": "PEM",
        "ssl.keystore.location": folder / "broker.pem",
        "sasl.enabled.mechanisms": "SCRAM-SHA-512",
        "listener.name.sasl_ssl.scram-sha-512.sasl.jaas.config": (
            "org.apache.kafka.common.security.scram.ScramLoginModule required;"
        ),
    }
    with local_broker(None, 0, print, settings, f"SASL_SSL://127.0.0.1:{port}") as kafka:
        tool = [find_java(), "-cp", kafka_jars(print) / "*", "kafka.admin.ConfigCommand", "--alter"]
        user = [
            "--entity-type",
            "users",
            "--entity-name",
            "editor",
            "--add-config",
            "SCRAM-SHA-512=[password=titok]",
        ]
        subprocess.run([*tool, "--bootstrap-server", kafka.address, *user], check=True)
        yield os.environ | {
            "KIVONAT_BROKER": f"127.0.0.1:{port}",
            "KIVONAT_TLS_CA": str(folder / "ca.pem"),
            "KIVONAT_SASL_USER": "editor",
            "KIVONAT_SASL_PASSWORD": "titok",
        }


def test_the_whole_chain_over_scram_and_tls(secured):
    done = kivonat("run", EXAMPLE, "--json", env=secured)
    assert [row["status"] for row in json_lines(done.stdout)] == ["ok"], done.stderr


@pytest.mark.parametrize("wrong", ["password", "authority"])
def test_a_wrong_password_or_an_unknown_certificate_is_refused(secured, wrong):
    settings = (
        dict(secured, KIVONAT_SASL_PASSWORD="rossz")
        if wrong == "password"
        else dict(secured, KIVONAT_TLS="1")
    )
    if wrong == "authority":
        del settings["KIVONAT_TLS_CA"]
    done = kivonat("topics", env=settings)
    assert (done.returncode, "password" in done.stderr) == (2, True)
    assert settings["KIVONAT_SASL_PASSWORD"] not in done.stderr


def test_a_plain_password_needs_tls():
    done = kivonat("topics", "--sasl-user", "a", "--sasl-password", "b", "--sasl-mechanism", "PLAIN")
    assert (done.returncode, "--tls" in done.stderr) == (2, True)
