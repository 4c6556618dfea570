"""Results and hits on the terminal, as cards."""

from collections.abc import Callable, Iterable, Sequence

from rich.text import Text

from kivonat.cli.claims import print_check
from kivonat.cli.output import (
    Refusals,
    out,
    plain,
    print_heading,
    print_indented,
    print_json,
    with_progress,
    without_controls,
)
from kivonat.display.card import Case, Line, extract_lines, heading_of, lines_of
from kivonat.display.cautions import Found, cautions_of
from kivonat.errors import Refused
from kivonat.languages.card import card_table
from kivonat.messages import Edited, Result, Withdrawal, Withdrawn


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
        print_check("The summary", result.summary or "", result.check, depth=2)
    out.print()


def print_card(case: Found, lines: Sequence[Line], matches: Sequence[Line] = ()) -> None:
    _print_card_heading(case)
    _print_warnings(case)
    for line in lines:
        _print_line(line)
    if matches:
        print_indented(Text(f"{card_table(case.language).words.matches}:", "dim"), 0)
    for line in matches:
        _print_line(line)
    out.print()


def _print_card_heading(case: Case) -> None:
    heading, words = heading_of(case, case.language), card_table(case.language).words
    if heading.title:
        print_indented(Text(plain(heading.title), "bold"), 0)
    print_heading(case.id, *heading.particulars)
    if verdict := plain(str(heading.verdict)):
        print_indented(Text(verdict, "bold" if heading.verdict.is_known else ""), 0)
    if heading.keywords:
        print_indented(Text(plain(f"{words.keywords}: {', '.join(heading.keywords)}"), "dim"), 0)
    if isinstance(case.edited, Edited):
        print_indented(Text(plain(f"{words.edited}: {case.edited.by}, {case.edited.at}"), "green"), 0)
    if case.not_citable:
        print_indented(Text(plain(f"! {words.warnings['not_citable']}: {case.not_citable}"), "bold red"), 0)
    if not case.sentences:
        print_indented(Text(words.no_text, "dim"), 2)


def _print_warnings(case: Found) -> None:
    for each in cautions_of(case.warnings, case.language):
        print_indented(Text(plain(f"! {each.what}: {each.later} ({each.warning.by})"), "bold red"), 0)
        for line in (each.sentence, *each.notes):
            print_indented(Text(plain(line), "red"), 4)


def _print_line(line: Line, style: str = "") -> None:
    paragraph = f"[{line.sentence.paragraph}] " if line.sentence.paragraph else ""
    label = line.label
    text = Text.assemble((f"{paragraph}{label} › ".lstrip(), "yellow" if line.is_anothers else "green"))
    for run in line.runs:
        words = without_controls(run.text)
        if run.is_match:
            # A pipe or a file shows no colour.
            text.append(words if out.is_terminal else f"«{words}»", "bold reverse")
        else:
            text.append(words, style)
        if run.gloss:
            text.append(f" [= {plain(run.gloss)}]", "dim")
    print_indented(text, 2)
    for note in line.notes:
        print_indented(Text(f"! {plain(note)}", "yellow"), 4)
