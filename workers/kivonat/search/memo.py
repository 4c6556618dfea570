"""A bounded cache by word. Unlike `lru_cache` it keeps no order, which on a whole text costs the most."""

from collections.abc import Callable

from kivonat.search.backend import Value


class _Memo(dict[str, Value]):
    def __init__(self, work: Callable[[str], Value], most: int) -> None:
        self._work, self._most = work, most

    def __missing__(self, word: str) -> Value:
        if len(self) >= self._most:
            self.clear()
        value = self[word] = self._work(word)
        return value


def memo(work: Callable[[str], Value], most: int) -> Callable[[str], Value]:
    """When it holds so many words, it starts afresh."""
    return _Memo(work, most).__getitem__
