"""Results go to standard output; progress and errors go to standard error."""

import re
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from textwrap import shorten
from typing import TypeVar

import msgspec
from rich import box
from rich.console import Console
from rich.padding import Padding
from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeElapsedColumn
from rich.table import Column, Table
from rich.text import Text

from kivonat.display.card import Case, Line, extract_lines, heading_of, lines_of
from kivonat.errors import Refused, SetupError
from kivonat.languages.card import card_table
from kivonat.messages import Check, Result, Withdrawal, Withdrawn

DONE, REFUSED, WRONG_CALL = 0, 1, 2

Item = TypeVar("Item")

out = Console(markup=False, highlight=False, emoji=False)
err = Console(markup=False, highlight=False, emoji=False, stderr=True)

_CONTROLS = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")


def plain(text: str) -> str:
    """Users' text on one line, with nothing that a terminal would obey."""
    return " ".join(_CONTROLS.sub(" ", text).split())


def say(message: str) -> None:
    err.print(_CONTROLS.sub(" ", message), soft_wrap=True)


def complain(message: str) -> None:
    err.print(f"kivonat: {_CONTROLS.sub(' ', message)}", style="red", soft_wrap=True)


class Refusals:
    """Reports refused input as it is met, and gives the exit status at the end."""

    def __init__(self) -> None:
        self.status = DONE

    def report(self, origin: str, refusal: Refused) -> None:
        complain(f"{origin}: {refusal}")
        self.status = REFUSED


def print_answers(
    answers: Iterable[tuple[str, Result | Withdrawal | Refused]],
    as_json: bool,
    keep: Callable[[str, Result | Withdrawn], None] | None = None,
) -> int:
    """Print what became of each input of a batch, and give the exit status."""
    refusals = Refusals()
    versions: dict[str, int] = {}
    for origin, answer in with_progress(answers, "Extracting"):
        if isinstance(answer, Refused):
            refusals.report(origin, answer)
            continue
        version = versions.get(answer.id, 0) if answer.version is None else answer.version
        versions[answer.id] = max(version, versions.get(answer.id, 0))
        result = answer.marker(version) if isinstance(answer, Withdrawal) else answer
        print_result(result, as_json)
        if keep:
            keep(origin, result)
    return refusals.status


def print_json(value: object) -> None:
    sys.stdout.buffer.write(msgspec.json.encode(value) + b"\n")
    sys.stdout.buffer.flush()


def print_result(result: Result | Withdrawn, as_json: bool) -> None:
    if as_json:
        print_json(result)
    elif isinstance(result, Withdrawn):
        extent = "in every version" if result.all_versions is True else f"up to version {result.version}"
        out.print(Text.assemble((plain(result.id), "bold"), f"  withdrawn {extent}\n"))
    else:
        _print_readable(result)


def _print_readable(result: Result) -> None:
    lines = extract_lines(result, (result.extract_check or result.check).findings, result.language)
    chosen = {line.sentence.start: line for line in lines}
    every = lines_of(result, result.segments or [], result.language)
    _print_card_heading(result)
    for line in every or lines:
        _print_line(chosen.get(line.sentence.start, line), "" if line.sentence.start in chosen else "dim")
    if result.extract_check:
        out.print(f"  The summary is {'' if result.check.faithful else 'not '}faithful.")
        print_findings(result.check)
    out.print()


def print_card(case: Case, lines: Sequence[Line]) -> None:
    _print_card_heading(case)
    for line in lines:
        _print_line(line)
    out.print()


def _print_card_heading(case: Case) -> None:
    heading, words = heading_of(case, case.language), card_table(case.language).words
    if heading.title:
        _print_indented(Text(plain(heading.title), "bold"), 0)
    print_heading(case.id, *heading.particulars)
    if verdict := plain(str(heading.verdict)):
        _print_indented(Text(verdict, "bold" if heading.verdict.is_known else ""), 0)
    if heading.keywords:
        _print_indented(Text(plain(f"{words.keywords}: {', '.join(heading.keywords)}"), "dim"), 0)
    if not case.sentences:
        _print_indented(Text(words.no_text, "dim"), 2)


def print_heading(name: str, *facts: str | None) -> None:
    out.print(
        Text.assemble((plain(name), "bold"), "  ", (plain(" · ".join(filter(None, facts))), "cyan")),
        soft_wrap=True,
    )


def _print_line(line: Line, style: str = "") -> None:
    paragraph = f"[{line.sentence.paragraph}] " if line.sentence.paragraph else ""
    label = ", ".join(filter(None, [line.purpose, line.speaker]))
    text = Text.assemble((f"{paragraph}{label} › ".lstrip(), "yellow" if line.is_anothers else "green"))
    for run in line.runs:
        text.append(_CONTROLS.sub(" ", run.text), style)
        if run.gloss:
            text.append(f" [= {plain(run.gloss)}]", "dim")
    _print_indented(text, 2)
    for note in line.notes:
        _print_indented(Text(f"! {plain(note)}", "yellow"), 4)


def _print_indented(line: Text, depth: int) -> None:
    """Wrap the text on a terminal. A pipe gets each line whole."""
    if out.is_terminal:
        out.print(Padding(line, (0, 0, 0, depth), expand=False))
    else:
        out.print(Text(" " * depth) + line, soft_wrap=True)


def print_findings(check: Check) -> None:
    for finding in check.findings:
        words = shorten(plain(finding.text), 60, placeholder="…")
        meant = f" → {plain(finding.suggestion)}" if finding.suggestion else ""
        _print_indented(
            Text(f"! {finding.problem.replace('_', ' ')} ({finding.type}): {words}{meant}", "yellow"), 2
        )
        if finding.source and not check.faithful:
            _print_indented(Text(f"source: {plain(finding.source.text)}", "dim"), 4)
    if check.repaired:
        _print_indented(Text(f"repaired: {plain(check.repaired)}", "green"), 2)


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
