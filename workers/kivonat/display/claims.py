"""A written summary's claims, each with its passage and its findings."""

from collections.abc import Sequence
from typing import NamedTuple

from kivonat.messages import Check, Claim, Finding, Passage, Verdict


class ClaimLine(NamedTuple):
    text: str
    verdict: Verdict
    passages: list[Passage]  # the claim's own, then any others that its findings rest on
    findings: list[Finding]


def summary_verdict(check: Check) -> Verdict:
    """The first release gave no verdict, and its `faithful` only meant that no error was found."""
    return check.verdict or ("unverified" if check.faithful else "contradicted")


def claim_lines(summary: str, check: Check) -> list[ClaimLine]:
    claims = check.claims or [Claim(0, len(summary), summary_verdict(check))]
    return [_line(summary, claim, check.findings) for claim in claims]


def _line(summary: str, claim: Claim, findings: Sequence[Finding]) -> ClaimLine:
    own = [each for each in findings if each.start < claim.end and claim.start < each.end]
    passages = {each.start: each for each in [claim.source, *(finding.source for finding in own)] if each}
    return ClaimLine(summary[claim.start : claim.end].strip(), claim.verdict, list(passages.values()), own)
