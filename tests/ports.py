"""Ports for servers that a test starts later."""

import fcntl
import socket
import tempfile
from contextlib import ExitStack, suppress
from pathlib import Path

# Below those that the system hands out, so that no server that asks for any free port can get one meanwhile.
_PORTS = range(20_000, 32_000)
_CLAIMS = Path(tempfile.gettempdir()) / "kivonat-test-ports"
_held = ExitStack()


def free_port(count=1):
    """The first of `count` ports in a row. No other test process gets them while this one lives."""
    _CLAIMS.mkdir(exist_ok=True)
    for first in _PORTS[::count]:
        with suppress(OSError), ExitStack() as claims:
            for port in range(first, first + count):
                fcntl.flock(
                    claims.enter_context((_CLAIMS / str(port)).open("a")), fcntl.LOCK_EX | fcntl.LOCK_NB
                )
                socket.create_server(("127.0.0.1", port)).close()
            _held.enter_context(claims.pop_all())
            return first
    raise AssertionError("no port is free")
