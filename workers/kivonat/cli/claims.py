"""The check of a written summary, on the terminal."""

from textwrap import shorten

from rich.text import Text

from kivonat.cli.output import plain, print_indented
from kivonat.display.claims import ClaimLine, claim_lines, summary_verdict
from kivonat.messages import Check

_COLOURS = {"supported": "green", "contradicted": "red", "unverified": "yellow"}


def print_check(name: str, summary: str, check: Check, depth: int = 0) -> None:
    verdict = summary_verdict(check)
    caution = " (not approved: compare it with the decision)" if verdict == "unverified" else ""
    print_indented(Text.assemble((plain(name), "bold"), "  ", (verdict, _COLOURS[verdict]), caution), depth)
    if not check.verdict:
        note = "An earlier release checked this for errors only. `kivonat reprocess` checks each claim."
        print_indented(Text(note, "dim"), depth + 2)
    for line in claim_lines(summary, check):
        _print_claim(line, depth + 2)
    if check.repaired:
        print_indented(Text(f"repaired: {plain(check.repaired)}", "green"), depth + 2)


def _print_claim(line: ClaimLine, depth: int) -> None:
    print_indented(Text.assemble((f"{line.verdict} › ", _COLOURS[line.verdict]), plain(line.text)), depth)
    for finding in line.findings:
        words = shorten(plain(finding.text), 60, placeholder="…")
        meant = f" → {plain(finding.suggestion)}" if finding.suggestion else ""
        problem = finding.problem.replace("_", " ")
        print_indented(Text(f"! {problem} ({finding.type}): {words}{meant}", "yellow"), depth + 2)
    label = "nearest" if line.verdict == "unverified" else "source"
    for passage in line.passages:
        print_indented(Text(f"{label}: {plain(passage.text)}", "dim"), depth + 2)
