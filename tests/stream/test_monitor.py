from urllib.error import HTTPError
from urllib.request import urlopen

import pytest

from kivonat.stream import monitor


@pytest.mark.parametrize("host", ["127.0.0.1", "::1"])
def test_a_problem_fails_health_and_only_a_hang_fails_liveness(host):
    address = monitor.serve(host, 0, 0, lambda: "Kafka does not answer")
    assert urlopen(address).status == 200
    assert urlopen(address.replace("/metrics", "/livez")).status == 200
    with pytest.raises(HTTPError) as failure:
        urlopen(address.replace("/metrics", "/healthz"))
    assert (failure.value.code, failure.value.read()) == (503, b"Kafka does not answer\n")
