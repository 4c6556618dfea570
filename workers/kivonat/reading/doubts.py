"""Signs that speak against an outright win: who pays the costs, and how far the appeal succeeded."""

from kivonat.languages.cues import Cue
from kivonat.languages.rulings import Act, Rulings
from kivonat.messages import Merits, Role
from kivonat.reading.history import Step
from kivonat.reading.merits import merits_after
from kivonat.reading.outcome import squeezed
from kivonat.reading.outline import Outline


def is_belied_by_costs(
    merits: Merits | None, step: Step, header: str, ruling: list[str], rulings: Rulings
) -> bool:
    """Who wins outright is not the only one to pay, unless the appeal was about costs."""
    if merits not in ("granted", "dismissed") or (step.outcome == "upheld" and step.acts & Act.COSTS):
        return False
    orders = [letters for letters in map(squeezed, ruling) if rulings.party_costs.search(letters)]
    claimant_pays = any(map(rulings.claimant_pays.search, orders))
    defendant_pays = any(map(rulings.defendant_pays.search, orders))
    if merits == "dismissed":
        # After a dismissal is upheld, a defendant may pay for an appeal of its own.
        return defendant_pays and not claimant_pays and step.outcome != "upheld"
    is_award = bool(step.acts & Act.GRANTS)
    is_shared = is_award and any(map(rulings.costs_shared.search, orders))
    return (claimant_pays or is_shared) and not defendant_pays and not rulings.no_loser.search(header)


def is_belied_by_verdict(
    merits: Merits | None, steps: list[Step], outline: Outline, roles: list[Role], rulings: Rulings
) -> bool:
    """An appeal that is founded only in part seldom turns a loss into an outright win."""
    *earlier, step = steps
    if merits not in ("granted", "dismissed") or step.outcome != "modified" or step.acts & Act.WHOLLY:
        return False
    if earlier and merits_after(earlier) == merits:
        return False
    verdicts = (i for i, role in enumerate(roles) if role == "reasoning" and outline.cues[i] & Cue.VERDICT)
    first = next(verdicts, None)
    return first is not None and bool(rulings.partly_founded.search(outline.texts[first]))
