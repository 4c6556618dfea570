import os
import uuid

import pytest

import kivonat
from kivonat.search.entries import entry_of
from kivonat.search.library import Library
from kivonat.search.opening import open_index
from tests.search.real_opensearch import running_node


@pytest.fixture(scope="package")
def opensearch():
    if "OPENSEARCH_HOME" not in os.environ:
        pytest.skip("needs OPENSEARCH_HOME, as .ci/run sets it")
    with running_node() as node:
        yield node


@pytest.fixture(params=["embedded", "opensearch"])
def place(request, tmp_path):
    if request.param == "embedded":
        return str(tmp_path / "index")
    return f"{request.getfixturevalue('opensearch').url}/test-{uuid.uuid4().hex[:8]}"


@pytest.fixture
def library(place):
    index = open_index(place, to_write=True)
    yield Library(index)
    index.close()


def result(name, text, version=1, **fields):
    return kivonat.extract(kivonat.Decision(name, text, version, fields.pop("language", "hu"), **fields))


def fill(library, *results):
    library.index.write(list(map(entry_of, results)))
    return library
