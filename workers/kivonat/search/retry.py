"""Waiting for a back end that does not answer yet."""

import time
from collections.abc import Callable

from kivonat.search.backend import Say, Unavailable, Value

RETRY_SECONDS = 2


class Retry:
    """Repeats an action for as long as it fails with one of the errors `on`. Any other passes through."""

    def __init__(self, say: Say, on: tuple[type[Exception], ...] = (Unavailable,)) -> None:
        self._say, self._errors = say, on
        self.is_waiting = False

    def __call__(self, action: Callable[[], Value]) -> Value:
        while True:
            try:
                value = action()
            except self._errors as error:
                if not self.is_waiting:
                    self._say(f"{error}. Waiting for it.")
                self.is_waiting = True
                time.sleep(RETRY_SECONDS)
            else:
                if self.is_waiting:
                    self._say("The index answers now.")
                self.is_waiting = False
                return value
