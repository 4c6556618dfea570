"""Which of the case numbers in a decision are its own, and which are of the judgments under review."""

from bisect import bisect_right

from msgspec.structs import replace

from kivonat.languages.citations import case_of, find_citations
from kivonat.languages.cues import Cue
from kivonat.messages import Citation, Role
from kivonat.reading.outline import Outline


def with_relations(
    citations: list[Citation], case_number: str | None, outline: Outline, roles: list[Role]
) -> list[Citation]:
    cases = [cited for cited in citations if cited.kind == "case"]
    if not cases:
        return citations
    appealed = set()
    for cited in cases:
        index = max(0, bisect_right(outline.segments, cited.start, key=lambda part: part.start) - 1)
        role, cues = roles[index], outline.cues[index]
        # The story of the case names a judgment as it tells what that ruled.
        is_told = role in ("facts", "party", "lower_court") and cues & Cue.RULED
        is_named = outline.layout.other_case.match(outline.text, cited.end) and not cues & Cue.PRACTICE
        if role in ("header", "disposition") or (is_told and is_named):
            appealed.add(_case(cited))
    own = set(map(_case, find_citations(case_number or "", outline.language)))
    relations = dict.fromkeys(appealed, "appealed") | dict.fromkeys(own, "own")
    return [
        replace(cited, relation=relations.get(_case(cited))) if cited.kind == "case" else cited
        for cited in citations
    ]


def _case(cited: Citation) -> str:
    return case_of(cited.key) or cited.key
