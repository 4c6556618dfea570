import re

import pytest

from tests.stream.harness import Running


def places(folder):
    return "--index", folder / "index", "--feedback", folder / "feedback.sqlite"


def address_of(server):
    return re.search(r"at (http://\S+)/", server.wait_for("Search is at").output)[1]


@pytest.fixture(scope="module")
def site(folder):
    """Serves the index in the module's own `folder`."""
    server = Running(folder / "log", ["serve", *places(folder), "--port", 0, "--no-encoder"])
    yield address_of(server)
    assert server.stop() == 0
    assert "Traceback" not in server.output
