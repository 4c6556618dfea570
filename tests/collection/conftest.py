from contextlib import closing

import pytest

from kivonat.documents.collection import site as site_module
from kivonat.documents.collection.collector import Collector
from kivonat.documents.collection.folder import collecting_into_folder
from kivonat.documents.collection.site import Site
from tests.collection.fake_site import FakeSite


@pytest.fixture
def source():
    with FakeSite() as source:
        yield source


@pytest.fixture
def waits(monkeypatch):
    """The seconds before each request, which are not really waited."""
    waits = []
    monkeypatch.setattr(site_module, "sleep", waits.append)
    return waits


@pytest.fixture
def notes():
    return []


@pytest.fixture
def out(tmp_path):
    return tmp_path / "out"


@pytest.fixture
def collect(source, out, waits, notes):
    """One run into the folder, as `--once` does it."""

    def collect(pause=None):
        with closing(Site(source.url, pause, notes.append)) as site, collecting_into_folder(out) as opened:
            collector = Collector(site, *opened, notes.append)
            collector.catch_up()
            return collector.summary

    return collect
