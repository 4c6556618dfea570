"""The names of Faust and aiokafka that the adapter relies on. A lost override would fail silently."""

import ast
import asyncio
import inspect
import re
from pathlib import Path

import faust
import pytest
from aiokafka import AIOKafkaConsumer
from aiokafka.admin import AIOKafkaAdminClient
from aiokafka.consumer.group_coordinator import GroupCoordinator

from kivonat import stream
from kivonat.stream.adapter import app, consumer
from kivonat.stream.cluster import Cluster
from kivonat.stream.progress import Progress

OVERRIDDEN = {
    app._App: {"_create_directories", "_new_transport"},
    consumer._Thread: {"_create_worker_consumer"},
    consumer.Consumer: {"_new_consumer_thread", "_getmany", "_add_gap", "perform_seek", "force_commit"},
}
USED = {
    consumer.Consumer.__base__: {"_thread", "_acked", "_acked_index", "_read_offset"},
    consumer._Thread.__base__: {"_consumer", "_ensure_consumer"},
    AIOKafkaConsumer: {"_coordinator"},
    GroupCoordinator: {"_pending_exception", "fetch_committed_offsets"},
    AIOKafkaAdminClient: {"_send_request"},
}


def pairs(table):
    return [(owner, name) for owner, names in table.items() for name in sorted(names)]


def foreign_private_names(path):
    """Private attributes that the file reads, and neither sets nor defines."""
    nodes = list(ast.walk(ast.parse(path.read_text("utf-8"))))
    attributes = [node for node in nodes if isinstance(node, ast.Attribute) and re.match("_[a-z]", node.attr)]
    own = {node.name for node in nodes if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef)}
    own |= {node.attr for node in attributes if isinstance(node.ctx, ast.Store)}
    return {node.attr for node in attributes} - own - {"_exit", "_replace", "_asdict"}  # Python's own


@pytest.fixture(scope="module")
def faust_source():
    return "".join(path.read_text("utf-8") for path in Path(faust.__file__).parent.rglob("*.py"))


@pytest.mark.parametrize(("owner", "name"), pairs(OVERRIDDEN))
def test_faust_still_has_and_calls_what_we_override(owner, name, faust_source):
    ours, theirs = vars(owner)[name], getattr(owner.__base__, name)
    assert list(inspect.signature(ours).parameters) == list(inspect.signature(theirs).parameters)
    assert inspect.iscoroutinefunction(ours) == inspect.iscoroutinefunction(theirs)
    assert f".{name}(" in faust_source


@pytest.mark.parametrize(("owner", "name"), pairs(USED))
def test_what_we_use_still_exists(owner, name):
    # Some attributes are set only once there is a connection, so look for the assignment.
    sources = (inspect.getsource(each) for each in owner.__mro__ if each is not object)
    assert hasattr(owner, name) or any(re.search(rf"self\.{name}(: .+)? = ", each) for each in sources)


def test_the_tables_are_complete_and_only_the_adapter_uses_private_names():
    for owner, names in OVERRIDDEN.items():
        assert {name for name in vars(owner) if name in dir(owner.__base__) and name[:2] != "__"} - {
            "_abc_impl",
            "logger",
        } == names
    listed = {name for _, name in pairs(USED)}
    for path in Path(stream.__file__).parent.rglob("*.py"):
        assert foreign_private_names(path) <= (listed if path.parent.name == "adapter" else set()), path


def test_faust_builds_our_consumer():
    async def build():
        built = app.build_app(Cluster(), "segment", Progress(), pytest.fail)
        built.finalize()
        return built.consumer

    built = asyncio.run(build())
    built._thread.thread_loop.close()
    assert (type(built), type(built._thread)) == (consumer.Consumer, consumer._Thread)
