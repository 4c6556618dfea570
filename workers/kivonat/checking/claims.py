"""A summary's claims, and how each gets its verdict. A claim is one sentence.

In this order:

1. A claim with a `Fault` is contradicted. `summary.Comparison` gathers the faults: of values, of
   negations, and of who won or which court did what.
2. A sentence quoted from the decision in its own voice is supported (`quotation`).
   So is one that says no more than how the case went (`account`).
3. Any other claim is weighed against the decision, word by word (`weighing`). It is unverified unless
   the doubt is very low or very high. Its `twins` are weighed too: one that is clearly better
   contradicts it, and a close one blocks support (`leads`).
4. A `SecondOpinion`, such as an entailment model's, may then overrule step 3. It gets the `Evidence`
   of all the weighed claims at once, and gives a verdict for each.
"""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass

from kivonat.messages import Verdict
from kivonat.models.doubts import Doubts
from kivonat.models.entailment import EntailmentWeights


@dataclass(frozen=True)
class Evidence:
    """What bears on a claim that is neither a quotation nor at fault."""

    claim: str
    passages: list[str]  # sentences of the decision, the nearest first
    doubt: float  # the log odds that the claim is wrong
    verdict: Verdict
    is_mostly_new: bool = False  # so that it may not be supported


SecondOpinion = Callable[[Sequence[Evidence]], Sequence[Verdict]]


def verdict_by_doubt(doubt: float, part: Doubts | EntailmentWeights, *, is_mostly_new: bool) -> Verdict:
    if doubt > part.contradicted_above:
        return "contradicted"
    return "supported" if doubt < part.supported_below and not is_mostly_new else "unverified"


def worst_of(verdicts: Collection[Verdict]) -> Verdict:
    if "contradicted" in verdicts:
        return "contradicted"
    return "supported" if set(verdicts) == {"supported"} else "unverified"
