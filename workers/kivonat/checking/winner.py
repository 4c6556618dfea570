"""Whether a party fared as a summary says. None stands for not known."""

from collections.abc import Collection

from kivonat.checking.case import OTHER_SIDE, Case
from kivonat.checking.sides import NO_SUIT
from kivonat.checking.statements import Statement
from kivonat.languages.retelling import Side
from kivonat.languages.rulings import Act
from kivonat.reading.outcome import WINS

_WINS = ("won", "was favoured", "was found right", "succeeded")
OF_WINNING = (*_WINS, "lost", "failed")
OF_APPEALING = ("appealed", "had appealed")
OF_PAYING = ("was ordered", "must pay")
_BETWEEN_PERSONS = ("civil", "commercial", "labour")


def is_of_a_party(said: Statement) -> bool:
    """It may be a party that succeeds, or its appeal."""
    if said.says in ("succeeded", "failed"):
        return not (
            said.is_of_the_claim or said.has(said.patterns.remedy) or said.has(said.patterns.petition)
        )
    return said.says in (*OF_WINNING, *OF_APPEALING, *OF_PAYING, "sued")


def party_fared(said: Statement, side: Side, case: Case) -> bool | None:
    patterns = said.patterns
    if said.says == "sued":
        is_told = not (said.is_negated or said.has(patterns.earlier_round) or case.has_counterclaim)
        return side == "claimant" if is_told and case.reading.area not in NO_SUIT else None
    if said.says in OF_APPEALING:
        known = case.appellants if said.has(patterns.review) else {*case.ever_appealed, *case.appellants}
        return None if said.is_negated or case.reading.area == "constitutional" else _is_among(side, known)
    if said.has(patterns.earlier_round) or (
        case.reading.area == "constitutional" and said.has(patterns.suit)
    ):
        return None
    if said.says in OF_PAYING:
        return _pays(said, side, case)
    winner = side if (said.says in _WINS) != said.is_negated else OTHER_SIDE[side]
    if case.reading.area == "criminal":
        known_winner = case.winner_here if case.appellants or case.is_on_review else case.winner
        return None if said.has(patterns.limited) or not known_winner else winner == known_winner
    return _won_in_part(said, winner, case) if said.has(patterns.in_part) else _won(said, winner, case)


def _won(said: Statement, winner: Side, case: Case) -> bool | None:
    if case.winner:
        # An appeal on a side issue may succeed while the case is lost.
        is_of_this_round = said.has(said.patterns.this_round) or said.says == "succeeded"
        if is_of_this_round and case.winner_here == OTHER_SIDE[case.winner]:
            return None
        return None if case.has_counterclaim and said.has(said.patterns.limited) else winner == case.winner
    if said.has(said.patterns.limited):
        return None
    is_split = case.reading.outcome == "partly_granted" or case.reading.merits == "partly_granted"
    if is_split and said.is_wholly and not said.has(said.patterns.this_round):
        return False
    if case.has_remedy_succeeded and case.is_on_review and case.tells(said.patterns.several_parties):
        return None  # one of a side may have won at another's cost
    if case.winner_here:
        return winner == case.winner_here
    return False if is_split and winner == "defendant" and not case.is_on_review else None


def _won_in_part(said: Statement, winner: Side, case: Case) -> bool | None:
    """Each side of a split case won in part."""
    is_split = "partly_granted" in (case.reading.merits, case.reading.outcome)
    if said.has(said.patterns.mostly):
        known = case.winner or (None if case.is_on_review else case.winner_here)
        return winner == known if known else None
    if is_split or (case.reading.merits == "open" and winner == case.winner_here):
        return True
    if case.has_counterclaim or not case.winner:
        return None
    if winner == case.winner:
        return None if case.is_on_review else False
    return None if case.winner_here == winner or Act.COSTS | Act.CHANGES in case.acts else False


def _pays(said: Statement, side: Side, case: Case) -> bool | None:
    if said.is_of_costs:
        return None if said.is_negated else _is_among(side, case.payers)
    merits = case.reading.merits
    if side != "defendant" or case.reading.area not in _BETWEEN_PERSONS:
        return None
    if merits == "dismissed":
        return said.is_negated
    if said.is_negated:
        return False if merits == "granted" else None
    return False if case.acts & Act.REMANDS and not case.acts & (WINS | Act.UPHOLDS | Act.IN_PART) else None


def _is_among(side: Side, known: Collection[Side]) -> bool | None:
    return side in known if known else None
