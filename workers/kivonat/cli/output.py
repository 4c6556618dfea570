"""Results go to standard output; progress and errors go to standard error."""

import re
import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import TypeVar

import msgspec
from rich import box
from rich.console import Console
from rich.padding import Padding
from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeElapsedColumn
from rich.table import Column, Table
from rich.text import Text

from kivonat.errors import Refused, SetupError

DONE, REFUSED, WRONG_CALL, FAILED_CHECK = 0, 1, 2, 3

Item = TypeVar("Item")

out = Console(markup=False, highlight=False, emoji=False)
err = Console(markup=False, highlight=False, emoji=False, stderr=True)

_CONTROLS = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")


def without_controls(text: str) -> str:
    return _CONTROLS.sub(" ", text)


def plain(text: str) -> str:
    """Users' text on one line, with nothing that a terminal would obey."""
    return " ".join(without_controls(text).split())


def say(message: str) -> None:
    err.print(without_controls(message), soft_wrap=True)


def complain(message: str) -> None:
    err.print(f"kivonat: {without_controls(message)}", style="red", soft_wrap=True)


class Refusals:
    """Reports refused input as it is met, and gives the exit status at the end."""

    def __init__(self) -> None:
        self.status = DONE

    def report(self, origin: str, refusal: Refused) -> None:
        complain(f"{origin}: {refusal}")
        self.status = REFUSED


def print_json(value: object) -> None:
    sys.stdout.buffer.write(msgspec.json.encode(value) + b"\n")
    sys.stdout.buffer.flush()


def print_heading(name: str, *facts: str | None) -> None:
    out.print(
        Text.assemble((plain(name), "bold"), "  ", (plain(" · ".join(filter(None, facts))), "cyan")),
        soft_wrap=True,
    )


def print_indented(line: Text, depth: int) -> None:
    """Wrap the text on a terminal. A pipe gets each line whole."""
    if out.is_terminal:
        out.print(Padding(line, (0, 0, 0, depth), expand=False))
    else:
        out.print(Text(" " * depth) + line, soft_wrap=True)


def print_table(titles: Sequence[str], rows: Iterable[Sequence[str]]) -> None:
    """Text in the first column and figures in the others. A narrow terminal wraps it; nothing is cut."""
    columns = [
        Column(title.replace(" ", "\n"), justify="right" if n else "left") for n, title in enumerate(titles)
    ]
    table = Table(*columns, box=box.SIMPLE_HEAD, show_edge=False, padding=(0, 0, 0, 1))
    for row in rows:
        table.add_row(*map(plain, row))
    Console(markup=False, highlight=False, emoji=False, width=1000).print(table)


@contextmanager
def writing(path: Path) -> Iterator[None]:
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        yield
    except OSError as error:
        raise SetupError(f"cannot write {path}: {error.strerror}") from None
    say(f"Wrote {path}")


def with_progress(items: Iterable[Item], what: str, total: int | None = None) -> Iterator[Item]:
    """Yield the items, counting them on standard error when that is a terminal."""
    columns = (what, BarColumn(), MofNCompleteColumn(), TimeElapsedColumn())
    with Progress(
        *columns, console=err, transient=True, disable=not err.is_terminal, redirect_stdout=out.is_terminal
    ) as progress:
        yield from progress.track(items, total=total)
