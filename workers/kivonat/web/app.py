"""The web application, and the server that runs it."""

import ipaddress
import socket
from collections.abc import Callable, Sequence
from importlib.metadata import version
from pathlib import Path

import uvicorn
from fastapi import FastAPI, Response
from fastapi.exceptions import RequestValidationError
from fastapi.staticfiles import StaticFiles
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect

from kivonat.errors import Refused, SetupError
from kivonat.web import api, asking, checking, cloze, edit_api, editing, editors, finding, login, pages
from kivonat.web.errors import explain
from kivonat.web.guard import Guard
from kivonat.web.metrics import Measured
from kivonat.web.site import Site
from kivonat.web.slots import CLIENT_LEFT

_LOCAL_NAMES = ("localhost", "127.0.0.1", "::1")


def build_app(site: Site, hosts: Sequence[str] | None, per_minute: int) -> FastAPI:
    # FastAPI's own pages of documentation load scripts from elsewhere.
    app = FastAPI(title="Kivonat", version=version("kivonat"), docs_url=None, redoc_url=None)
    app.state.site = site
    for routes in (pages, login, editors, api, finding, asking, checking, cloze, editing, edit_api):
        app.include_router(routes.router)
    app.mount("/static", StaticFiles(directory=Path(__file__).parent / "static"))
    for kind in (HTTPException, RequestValidationError, Refused, SetupError, Exception):
        app.add_exception_handler(kind, explain)
    app.add_exception_handler(ClientDisconnect, lambda *_: Response(status_code=CLIENT_LEFT))
    app.add_middleware(Guard, hosts=hosts, per_minute=per_minute)
    app.add_middleware(Measured)
    app.openapi()["components"]["schemas"] |= api.SCHEMAS
    return app


def listen(host: str, port: int | None, usual_port: int) -> socket.socket:
    """Open the listening socket. With no port, take the usual one, or else a free one."""
    for candidate in [usual_port, 0] if port is None else [port]:
        try:
            return socket.create_server(
                (host, candidate), family=socket.AF_INET6 if ":" in host else socket.AF_INET
            )
        except (OSError, OverflowError) as error:
            problem = f"cannot listen on {host}:{candidate}: {error}"
    raise SetupError(problem)


def is_loopback(listener: socket.socket) -> bool:
    return ipaddress.ip_address(listener.getsockname()[0]).is_loopback


def run_server(
    site: Site,
    listener: socket.socket,
    public_hosts: Sequence[str],
    per_minute: int,
    say: Callable[[str], None],
) -> None:
    host, port = listener.getsockname()[:2]
    hosts = (
        [*_LOCAL_NAMES, host, *map(str.lower, public_hosts)]
        if is_loopback(listener) or public_hosts
        else None
    )
    app = build_app(site, hosts, per_minute)
    # Without this, each answer on a kept connection waits 40 ms for an acknowledgement.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    say(f"Search is at http://{f'[{host}]' if ':' in host else host}:{port}/")
    # No access log: a query may tell what a client is in trouble for.
    config = uvicorn.Config(
        app, log_level="error", access_log=False, server_header=False, timeout_graceful_shutdown=3
    )
    uvicorn.Server(config).run([listener])
