"""What a ruling does."""

from kivonat.languages import language_for
from kivonat.languages.cues import Cue
from kivonat.languages.layout import Bench
from kivonat.messages import Outcome, Role
from kivonat.reading.outline import Outline

_RULING_REACH = 4000


def find_outcome(outline: Outline, roles: list[Role], bench: Bench) -> Outcome | None:
    rulings = language_for(outline.language).rulings
    ruling = [text for text, role in zip(outline.texts, roles, strict=True) if role == "disposition"]
    if not ruling:
        # A report without the operative part still ends its reasons with the result.
        reasons = [index for index, role in enumerate(roles) if role == "reasoning"][-2:]
        wanted = (Cue.RULED, Cue.SUMS_UP, bench.own)
        ruling = [outline.texts[i] for i in reasons if all(outline.cues[i] & cue for cue in wanted)][-1:]
    letters = "".join(" ".join(ruling)[:_RULING_REACH].lower().split())
    for orders in dict.fromkeys((rulings.side_issue.sub("", letters), letters)):
        for outcome, needs in rulings.outcomes:
            if all(pattern.search(orders) for pattern in needs):
                return outcome
    return None
