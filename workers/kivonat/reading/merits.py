"""Where the claim or charge stands after each decision. What does not follow from their words is None."""

from kivonat.languages.rulings import Act, Acts, has_all
from kivonat.messages import Merits
from kivonat.reading.history import FIRST, Step
from kivonat.reading.outcome import LOSES, ON_THE_MERITS, WINS

_AT_FIRST_INSTANCE: tuple[Merits, ...] = ("granted", "partly_granted", "dismissed", "convicted", "acquitted")


def merits_after(steps: list[Step]) -> Merits | None:
    """The steps are oldest first."""
    *earlier, step = steps
    acts, outcome = step.acts, step.outcome
    before = merits_after(earlier) if earlier else None
    if outcome in ("upheld", "inadmissible"):
        return before
    if acts & Act.REOPENS or (acts & Act.REMANDS and (step.level > FIRST or outcome == "other")):
        return "open"
    if step.level == FIRST:
        if acts & Act.INTERIM and acts & WINS:
            return "open"
        if outcome == "dismissed" and not acts & (LOSES | Act.DISMISSES_REQUEST):
            return None  # only a side issue was decided
        return next((merits for merits in _AT_FIRST_INSTANCE if merits == outcome), None)
    if outcome != "modified" or acts & Act.ENDS:
        return None
    if has_all(acts, Act.SETS_ASIDE | Act.RESTORES) and len(earlier) > 1:
        first = merits_after(earlier[:1])
        if not acts & (ON_THE_MERITS | Act.CHANGES):
            return _restored(acts, first, before)
        before = first
    if acts & (Act.CONVICTS | Act.ACQUITS) or before in ("convicted", "acquitted"):
        return _of_charge(acts, before)
    if acts & Act.DISMISSES and not acts & (Act.GRANTS | Act.DISMISSES_REST | Act.LOWERS | Act.RAISES):
        return None if _may_leave_an_award(acts, before) else "dismissed"
    if acts & Act.INTERIM or before == "open":
        return "open" if acts & WINS or (acts & Act.INTERIM and not acts & LOSES) else None
    return _of_claim(acts, before, bool(earlier and earlier[0].acts & Act.SEVERAL))


def _may_leave_an_award(acts: Acts, before: Merits | None) -> bool:
    """A court says "dismisses the claim" even of the one part that it changes."""
    if acts & Act.WHOLLY or before == "dismissed":
        return False
    return bool(acts & Act.ONE_PART or (before == "granted" and acts & (Act.SPARES | Act.UPHOLDS)))


def _restored(acts: Acts, first: Merits | None, second: Merits | None) -> Merits | None:
    """The appeal's judgment is set aside, and the first one upheld."""
    if not acts & Act.IN_PART or first == second:
        return first
    is_mixed = {first, second} == {"granted", "dismissed"}
    return "partly_granted" if is_mixed or first == "partly_granted" else None


def _of_charge(acts: Acts, before: Merits | None) -> Merits | None:
    if acts & Act.CONVICTS:
        return "convicted"
    if acts & Act.ACQUITS:
        # What stands beside the acquittal may be another count, or another person's conviction.
        leaves_some = acts & (Act.IN_PART | Act.SPARES) and not acts & Act.ONE_ACCUSED
        return None if (leaves_some or acts & Act.SEVERAL) and before != "acquitted" else "acquitted"
    return before


def _of_claim(acts: Acts, before: Merits | None, had_several_awards: bool) -> Merits | None:
    leaves_some = acts & (Act.UPHOLDS | Act.IN_PART | Act.SPARES)
    if acts & (Act.LOWERS | Act.DISMISSES_REST) or (acts & (WINS | Act.RAISES) and acts & LOSES):
        return "partly_granted"
    if acts & (WINS | Act.RAISES):
        if acts & Act.WHOLLY:
            return "granted"
        if acts & Act.UPHOLDS and before in ("dismissed", "partly_granted"):
            return "partly_granted"
        # An award that replaces another may be the smaller one.
        had_won = before in ("granted", "partly_granted")
        return None if leaves_some or had_won or acts & Act.RAISES else "granted"
    if acts & Act.DISMISSES_REQUEST and not leaves_some:
        return "dismissed"
    if acts & Act.DISMISSES_PART:
        if before == "granted":
            may_leave_some = leaves_some or had_several_awards or acts & Act.ONE_PART
            return "partly_granted" if acts & Act.UPHOLDS else None if may_leave_some else "dismissed"
        is_some_left = before == "partly_granted" and had_several_awards and not acts & Act.WHOLLY
        return "partly_granted" if is_some_left else None
    return before if acts & Act.DETAIL else None
