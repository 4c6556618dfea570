import os
import shutil
import uuid
from collections import Counter

import pytest
from hypothesis import settings
from playwright.sync_api import sync_playwright

from kivonat.search.library import Library
from kivonat.search.opening import open_index
from kivonat.stream.client import Client
from kivonat.stream.cluster import Cluster
from kivonat.stream.local.broker import local_broker
from kivonat.stream.topics import ensure_topics
from tests.search.real_opensearch import running_node
from tests.stream.harness import Running

# Several tests run at once, and more threads would only spin.
os.environ.setdefault("OMP_NUM_THREADS", "1")

settings.register_profile("seeded", derandomize=True, max_examples=150, deadline=None, database=None)
settings.load_profile("seeded")

# A test that uses one of these, even through another fixture, is marked `server`.
SERVER_FIXTURES = {
    "broker",
    "managed_broker",
    "kafka",
    "nodes",
    "opensearch",
    "browser",
    "site",
    "server",
    "start",
}
# Files with few tests that take long. They start first, so that no process is left working alone at the end.
LONGEST_FILES = {"test_soak", "test_three_brokers", "test_failures", "test_publishing", "test_packaging"}


@pytest.hookimpl(tryfirst=True)  # before `-m` selects
def pytest_collection_modifyitems(items):
    for item in items:
        if SERVER_FIXTURES.intersection(item.fixturenames):
            item.add_marker(pytest.mark.server)
    costly = Counter(item.path for item in items if any(map(item.get_closest_marker, ("server", "slow"))))
    items.sort(key=lambda item: (item.path.stem not in LONGEST_FILES, -costly[item.path]))


@pytest.fixture(scope="module")
def browser():
    # Not for the session: Playwright holds this thread's event loop, which other tests need.
    found = next(filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])), None)
    if not found:
        pytest.skip("needs Chromium on the PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=found)


@pytest.fixture
def page(browser):
    with browser.new_context(locale="hu-HU") as context:
        yield context.new_page()


@pytest.fixture(autouse=True)
def own_data_folder(tmp_path_factory, monkeypatch):
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path_factory.mktemp("data")))


@pytest.fixture(scope="session")
def broker():
    with local_broker(None, 0, print, {"log.cleaner.backoff.ms": 500}) as kafka:
        yield kafka.address


@pytest.fixture
def cluster(broker):
    cluster = Cluster(broker=broker, prefix=f"test-{uuid.uuid4().hex[:8]}", partitions=2)
    with Client(cluster) as client:
        client.call(ensure_topics(cluster))
    return cluster


@pytest.fixture
def start(tmp_path):
    started = []

    def start(*arguments, **options):
        started.append(Running(tmp_path / f"{len(started)}.log", arguments, **options))
        return started[-1]

    yield start
    for running in reversed(started):
        running.stop()
        print(running.output[-3000:])


@pytest.fixture(scope="session")
def opensearch():
    if "OPENSEARCH_HOME" not in os.environ:
        pytest.skip("needs OPENSEARCH_HOME, as .ci/run sets it")
    with running_node() as node:
        yield node


@pytest.fixture(params=["embedded", pytest.param("opensearch", marks=pytest.mark.server)])
def place(request, tmp_path):
    if request.param == "embedded":
        return str(tmp_path / "index")
    return f"{request.getfixturevalue('opensearch').url}/test-{uuid.uuid4().hex[:8]}"


@pytest.fixture
def library(place):
    index = open_index(place, to_write=True)
    yield Library(index)
    index.close()
