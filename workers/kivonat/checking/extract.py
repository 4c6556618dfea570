"""The check of an extract: a note on whatever in it could mislead."""

from collections.abc import Iterator, Sequence

from kivonat.checking.passage import passage_of
from kivonat.languages.citations import defined_aliases
from kivonat.messages import Check, Claim, Finding, Verdict
from kivonat.messages.internal import Reading, Segment, Source
from kivonat.reading.flaws import Flaw, flaws_of


def check_extract(source: Source, reading: Reading, chosen: Sequence[int]) -> Check:
    text, findings, claims = source.decision.text, [], []
    aliases = list(_unexplained_aliases(source, chosen))
    offset = 0  # the extract is its sentences, one a line
    for index in chosen:
        part = source.segments[index]
        flaws = [
            *flaws_of(source, reading, index, chosen),
            *(each for each in aliases if part.start <= each.span[0] < part.end),
        ]
        # A whole sentence is its own evidence. What was cut off may have changed its meaning.
        verdict: Verdict = "unverified" if any(flaw.problem == "cut" for flaw in flaws) else "supported"
        quoted = passage_of(text, part.start, part.end)
        claims.append(Claim(offset, offset + part.end - part.start, verdict, quoted))
        for flaw in flaws:
            start, end = max(flaw.span[0], part.start), min(flaw.span[1], part.end)
            shift, passage = offset - part.start, passage_of(text, *flaw.source)
            findings.append(
                Finding(
                    text[start:end],
                    start + shift,
                    end + shift,
                    flaw.type,
                    flaw.problem,
                    passage,
                    flaw.meaning,
                )
            )
        offset += part.end - part.start + 1
    faithful = all(claim.verdict == "supported" for claim in claims)
    return Check(
        faithful, findings=findings, verdict="supported" if faithful else "unverified", claims=claims
    )


def _unexplained_aliases(source: Source, chosen: Sequence[int]) -> Iterator[Flaw]:
    """The first use of each short name that the decision defines outside the extract."""
    text, parts = source.text, [source.segments[index] for index in chosen]
    extract = "\n".join(source.texts(chosen))
    used = [alias for alias in defined_aliases(text, source.language) if alias.name in extract]
    seen = {alias.name for alias in used if any(part.start < alias.end <= part.end for part in parts)}
    for alias in used:
        is_plain_word = alias.name.islower() and alias.name.split()[0] in alias.meaning
        if alias.name not in seen and alias.meaning not in extract and not is_plain_word:
            seen.add(alias.name)
            if use := next((span for part in parts for span in _uses(alias.name, text, part)), None):
                yield Flaw("alias", "unexplained", use, (alias.start, alias.end), alias.meaning)


def _uses(name: str, text: str, part: Segment) -> Iterator[tuple[int, int]]:
    """At the start of a word. A short name without a full stop must also end that word."""
    may_go_on = len(name) >= 5 or name[-1] == "."
    start = text.find(name, part.start, part.end)
    while start >= 0:
        end = start + len(name)
        goes_on = end < part.end and text[end].isalnum()
        if not text[start - 1 : start].isalnum() and (may_go_on or not goes_on):
            yield start, end
        start = text.find(name, start + 1, part.end)
