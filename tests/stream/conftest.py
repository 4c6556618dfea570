import pytest


@pytest.fixture(autouse=True)
def without_search(monkeypatch):
    monkeypatch.setenv("KIVONAT_NO_SEARCH", "1")
