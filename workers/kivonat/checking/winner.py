"""Whether a party fared as a summary says. None stands for not known."""

from collections.abc import Collection

from kivonat.checking.lawsuit import OTHER_SIDE, Lawsuit
from kivonat.checking.sides import NO_SUIT
from kivonat.checking.statements import Statement
from kivonat.languages.retelling import Side
from kivonat.languages.rulings import Act, has_all
from kivonat.messages import Outcome
from kivonat.reading.outcome import LOSES, WINS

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


def party_fared(said: Statement, side: Side, case: Lawsuit) -> bool | None:
    patterns = said.patterns
    if said.says == "sued":
        is_told = not (said.is_negated or said.has(patterns.earlier_round) or case.has_counterclaim)
        return side == "claimant" if is_told and case.reading.area not in NO_SUIT else None
    if said.says in OF_APPEALING:
        return None if said.is_negated else _appealed(said, side, case)
    if said.has(patterns.earlier_round) or _is_of_something_else(said, case):
        return None
    if said.says in OF_PAYING:
        return _pays(said, side, case)
    winner = _winner(said, side)
    if case.reading.area == "criminal":
        known = case.winner_here if case.is_on_review or case.appellants else case.winner
        return None if said.has(patterns.limited) or not known else winner == known
    if _is_of_the_basis(said, case):
        return winner == "claimant"
    return _won_in_part(said, winner, case) if said.has(patterns.in_part) else _won(said, side, case)


def appeal_fared(said: Statement, side: Side, case: Lawsuit) -> bool | None:
    """One side's, where both may have appealed and the judgment was changed."""
    known = case.winner_here if case.reading.area == "criminal" else case.winner
    if (
        not known
        or not case.has_remedy_succeeded
        or said.has(said.patterns.limited)
        or said.has(said.patterns.side_issue)
    ):
        return None
    if said.says not in ("granted", "dismissed", "succeeded", "failed"):
        return None
    has_succeeded = (said.says in ("granted", "succeeded")) != said.is_negated
    return has_succeeded == (side == known)


def party_fared_below(said: Statement, side: Side, outcome: Outcome | None) -> bool | None:
    if outcome not in ("granted", "dismissed") or said.is_partial:
        return None
    return (_winner(said, side) == "claimant") == (outcome == "granted")


def _winner(said: Statement, side: Side) -> Side:
    return side if (said.says in _WINS) != said.is_negated else OTHER_SIDE[side]


def _is_of_something_else(said: Statement, case: Lawsuit) -> bool:
    """Such as a lost job, another instance, or the suit behind a constitutional complaint."""
    patterns = said.patterns
    if case.reading.area == "constitutional" and said.has(patterns.suit):
        return True
    if said.says in OF_WINNING and said.has(patterns.this_round):
        is_a_review = said.has(patterns.review)
        if not (case.is_on_review or case.appellants) or (len(case.reading.history) > 1 and not is_a_review):
            return True
    return said.has(patterns.prize) or (said.has(patterns.transitive) and not said.has(patterns.contest))


def _is_of_the_basis(said: Statement, case: Lawsuit) -> bool:
    """An interim judgment finds that the claim has one."""
    is_ruled = (case.acts & Act.INTERIM and case.acts & WINS) or case.reading.outcome == "modified"
    is_found = case.reading.merits == "open" and is_ruled
    is_hedged = said.has(said.patterns.in_part) and not said.has(said.patterns.mostly)
    return bool(is_found) and not is_hedged and (said.has(said.patterns.basis) or not case.is_on_review)


def _appealed(said: Statement, side: Side, case: Lawsuit) -> bool | None:
    """The reasons may not tell of every appeal, so only the header can rule one out."""
    is_a_review = said.has(said.patterns.review)
    if side in case.appellants or (side in case.ever_appealed and not is_a_review):
        return True if is_a_review or side in case.ever_appealed or len(case.reading.history) == 1 else None
    is_of_this_round = is_a_review or len(case.reading.history) == 1
    return False if is_of_this_round and case.stated_appellants and case.appellants else None


def _won(said: Statement, side: Side, case: Lawsuit) -> bool | None:
    winner, patterns = _winner(said, side), said.patterns
    if case.winner:
        # An appeal on a side issue may succeed while the case is lost.
        is_of_this_round = said.has(patterns.this_round) or said.says == "succeeded"
        if is_of_this_round and case.winner_here == OTHER_SIDE[case.winner]:
            return None
        if said.has(patterns.only_against) and winner == case.winner:
            return None  # it says too that the rest of the case went the other way
        return None if case.has_counterclaim and said.has(patterns.limited) else winner == case.winner
    is_against_all = said.has(patterns.against) and not any(map(case.has_several, OTHER_SIDE))
    if said.has(patterns.limited) and not is_against_all:
        return None
    is_split = "partly_granted" in (case.reading.outcome, case.reading.merits)
    if is_split and said.is_wholly and not said.has(patterns.this_round):
        return None if case.has_several(side) and said.says not in _WINS else False
    # One of a side may have won, and another lost.
    is_mixed = case.has_several(side) or (case.has_several(OTHER_SIDE[side]) and side not in case.appellants)
    if is_mixed and said.summary.says(int(said.summary.sentence_of[said.token]), patterns.one_of_them):
        return None
    if case.winner_here:
        return winner == case.winner_here
    return False if is_split and winner == "defendant" and not case.is_on_review else None


def _won_in_part(said: Statement, winner: Side, case: Lawsuit) -> bool | None:
    """Each side of a split case won in part."""
    is_split = "partly_granted" in (case.reading.merits, case.reading.outcome)
    if said.has(said.patterns.mostly):
        known = case.winner or _won_most(case)
        return winner == known if known else None
    if is_split or (case.reading.merits == "open" and winner == case.winner_here):
        return True
    if case.has_counterclaim or not case.winner:
        return None
    if winner == case.winner:
        return None if case.is_on_review else False
    return None if case.winner_here == winner or has_all(case.acts, Act.COSTS | Act.CHANGES) else False


def _won_most(case: Lawsuit) -> Side | None:
    if not case.is_on_review:
        is_nothing_dismissed = case.reading.outcome == "partly_granted" and not case.acts & LOSES
        return "claimant" if is_nothing_dismissed else case.winner_here
    # A defendant may win an appeal, and still have lost most of the case.
    return "claimant" if case.winner_here == "claimant" and not case.acts & Act.IN_PART else None


def _pays(said: Statement, side: Side, case: Lawsuit) -> bool | None:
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
