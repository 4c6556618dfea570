"""The errors about money that mislead most: a claim told as an award, one sum for another, and who pays."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import islice

from kivonat.checking.clauses import clause_of, clause_span, speaker_at
from kivonat.checking.fault import Fault
from kivonat.checking.parsed import ParsedText
from kivonat.languages import language_for
from kivonat.languages.entity import Entity
from kivonat.messages import Merits

_PURPOSE_REACH = 80
_MOST_PARTIES = _MOST_MENTIONS = 20


@dataclass(frozen=True)
class Sum:
    """What a text says of one mention of an amount."""

    parsed: ParsedText
    token: int

    @property
    def amount(self) -> Entity:
        return self.parsed.entities[self.token]

    @property
    def sentence(self) -> int:
        return int(self.parsed.sentence_of[self.token])

    @property
    def is_ruled(self) -> bool:
        return self.parsed.role_at(self.token) == "disposition"

    @cached_property
    def is_claimed(self) -> bool:
        demands = language_for(self.parsed.language).verdicts.demands
        if self.parsed.role_at(self.token) == "header":
            return True
        return not self.is_ruled and self.parsed.says(self.sentence, demands)

    @cached_property
    def is_former(self) -> bool:
        former, amount = language_for(self.parsed.language).verdicts.former_sum, self.amount
        return bool(former.match(amount.ending[-3:]) or former.match(self.parsed.text, amount.end))

    @cached_property
    def is_awarded(self) -> bool:
        awards = language_for(self.parsed.language).verdicts.awards
        return not (self.is_claimed or self.is_former) and bool(
            awards.search(clause_of(self.parsed, self.token))
        )

    @cached_property
    def purpose(self) -> str | None:
        start, end = self.amount.end, clause_span(self.parsed, self.token)[1]
        pattern = language_for(self.parsed.language).verdicts.purpose
        found = pattern.match(self.parsed.text, start, min(end, start + _PURPOSE_REACH))
        return found[1] if found else None

    @cached_property
    def parties(self) -> list[Entity]:
        parties = (self.parsed.entities[at] for at in self.parsed.tokens_in(self.sentence, "party"))
        return list(islice((party for party in parties if not party.is_soft), _MOST_PARTIES))

    @cached_property
    def payers(self) -> list[Entity]:
        text, pattern = self.parsed.text, language_for(self.parsed.language).verdicts.payer
        start, end = clause_span(self.parsed, self.token)
        return [
            party
            for party in self.parties
            if start <= party.start < end
            and pattern.match(f"{text[start : party.core[0]]}\0{text[party.core[1] : end]}")
        ]


class Payments:
    def __init__(self, summary: ParsedText, source: ParsedText, merits: Merits | None) -> None:
        self._summary, self._source, self._merits = summary, source, merits
        self._sums = {token: Sum(source, token) for token in source.by_type.get("amount", ())}

    def bears_out(self, token: int) -> bool:
        """Whether the source tells of this amount as the summary does: as ruled, or as claimed."""
        if self._summary.entities[token].type != "amount":
            return False
        said = Sum(self._summary, token)
        return not self._other_sum(said) and any(
            (said.is_awarded and told.is_ruled) or ((said.is_claimed or said.is_former) and told.is_claimed)
            for told in self._mentions(said)
        )

    def faults_in(self, sentence: int) -> Iterator[Fault]:
        wrong_parties: dict[int, Fault] = {}
        for token, amount in self._summary.entities_in(sentence, "amount").items():
            said = Sum(self._summary, token)
            if not said.is_awarded or not (mentions := self._mentions(said)):
                continue
            if other := self._mere_claim(said, mentions) or self._other_sum(said):
                yield Fault(amount.start, amount.end, "amount", "intrinsic", other.sentence)
            else:
                wrong_parties |= {fault.start: fault for fault in _wrong_parties(said, mentions)}
        yield from wrong_parties.values()

    def _mentions(self, said: Sum) -> list[Sum]:
        tokens = self._source.by_key.get(said.amount.keys[0], [])[:_MOST_MENTIONS]
        return [self._sums[at] for at in tokens if at in self._sums]

    def _mere_claim(self, said: Sum, mentions: list[Sum]) -> Sum | None:
        if not all(told.is_claimed for told in mentions):
            return None
        is_own = speaker_at(self._summary, said.token, self._source) != "other"
        return mentions[0] if is_own and self._merits in ("partly_granted", "dismissed", "open") else None

    def _other_sum(self, said: Sum) -> Sum | None:
        """The one that the source gives for this purpose, where it gives this amount for another."""
        purposes = {told.purpose for told in self._mentions(said)} - {None}
        if not said.purpose or not purposes or said.purpose in purposes:
            return None
        rivals = [told for told in self._sums.values() if told.purpose == said.purpose]
        return next((told for told in rivals if told.is_ruled or not said.is_awarded), None)


def _wrong_parties(said: Sum, mentions: list[Sum]) -> Iterator[Fault]:
    """One who is said to pay while the source has another do so, and that other if he is named too."""
    orders = [told for told in mentions if not told.is_claimed and told.payers]
    payers = {_side_of(party) for told in orders for party in told.payers}
    wrong = [party for party in said.payers if _side_of(party) not in payers]
    if orders and wrong and len(wrong) == len(said.payers):
        for party in said.parties:
            if party in wrong or _side_of(party) in payers:
                yield Fault(party.start, party.end, "party", "intrinsic", orders[0].sentence)


def _side_of(party: Entity) -> str:
    """Without its ordinal."""
    return party.implies[-1]
