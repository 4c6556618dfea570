"""Which of the case numbers in a decision are its own, and which are of the judgments under review."""

from bisect import bisect_right

from kivonat.languages.citations import case_of, find_citations
from kivonat.languages.cues import Cue
from kivonat.messages import Citation, Work
from kivonat.stages.structure.outline import Outline


def mark_relations(work: Work, outline: Outline) -> None:
    cases = [cited for cited in work.citations if cited.kind == "case"]
    if not cases:
        return
    own = set(map(_case, find_citations(work.decision.case_number or "", work.language)))
    appealed = set()
    for cited in cases:
        index = max(0, bisect_right(work.segments, cited.start, key=lambda part: part.start) - 1)
        role, cues = work.segments[index].role, outline.cues[index]
        # The story of the case names a judgment as it tells what that ruled.
        is_told = role in ("facts", "party", "lower_court") and cues & Cue.RULED
        is_named = outline.layout.other_case.match(outline.text, cited.end) and not cues & Cue.PRACTICE
        if role in ("header", "disposition") or (is_told and is_named):
            appealed.add(_case(cited))
    for cited in cases:
        cited.relation = "own" if _case(cited) in own else "appealed" if _case(cited) in appealed else None


def _case(cited: Citation) -> str:
    return case_of(cited.key) or cited.key
