"""What the source says that the lower courts did."""

from typing import cast

from kivonat.checking.clauses import clause_of, court_before
from kivonat.checking.courts import FIRST
from kivonat.checking.parsed import ParsedText
from kivonat.languages import language_for
from kivonat.messages import Outcome

_MOST_VERBS = 200
_FRAME = ("header", "disposition", "dissent")


def told_verbs(source: ParsedText) -> dict[int, str]:
    """By token, the verbs of outcome outside the ruling."""
    return {
        at: source.entities[at].keys[0]
        for at in source.by_type.get("outcome", [])[:_MOST_VERBS]
        if source.role_at(at) not in _FRAME and not source.is_negated[at]
    }


def is_about_the_whole_claim(parsed: ParsedText, token: int) -> bool:
    verdicts = language_for(parsed.language).verdicts
    clause = clause_of(parsed, token)
    return bool(verdicts.claim.search(clause)) and not verdicts.partly.search(
        verdicts.goes_on.split(clause)[0]
    )


def verbs_on_the_claim(source: ParsedText, court: str) -> dict[str, int]:
    """What this court did with the claim, and the token that says so. Empty if it did so only in part."""
    claim = language_for(source.language).verdicts.claim
    told = {
        at: verb
        for at, verb in told_verbs(source).items()
        if verb in ("granted", "dismissed") and claim.search(clause_of(source, at))
        if (subject := court_before(source, at)) and court in subject.implies
    }
    is_whole = all(is_about_the_whole_claim(source, at) for at in told)
    return {verb: at for at, verb in reversed(told.items())} if is_whole else {}


def fate_of_the_claim(source: ParsedText, outcome: Outcome | None) -> Outcome | None:
    """A judgment that is upheld at every instance leaves a claim or a charge as the first court left it."""
    if outcome != "upheld":
        return outcome
    told = set(told_verbs(source).values())
    first = {*verbs_on_the_claim(source, FIRST), *told & {"convicted", "acquitted"}}
    return cast(Outcome, first.pop()) if len(first) == 1 and not told & {"modified", "quashed"} else None
