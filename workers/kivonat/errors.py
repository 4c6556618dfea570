"""The two kinds of failure that callers must tell apart."""

from collections.abc import Callable
from importlib.util import find_spec
from typing import Literal

Cause = Literal[
    "not_json",
    "wrong_schema",
    "too_large",
    "unreadable",
    "not_a_decision",
    "unsupported_language",
    "stage_failed",
    "killed_worker",
]


class Refused(ValueError):
    """This input is at fault, and trying again will not help. The message never quotes the decision."""

    def __init__(self, cause: Cause, message: str) -> None:
        super().__init__(cause, message)
        self.cause: Cause = cause
        self.message = message

    def __str__(self) -> str:
        return self.message


Say = Callable[[str], None]  # a note for the user, which is no error
OnRefusal = Callable[[str, Refused], None]  # with the origin of the input


class SetupError(Exception):
    """The installation or the call is at fault (a missing model, no broker), so no input is to blame."""


def require_extra(extra: str, *modules: str) -> None:
    if not all(map(find_spec, modules)):
        raise SetupError(f'this needs the `{extra}` extra; in a clone, run: pip install ".[{extra}]"')
