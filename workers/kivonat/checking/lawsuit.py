"""What a decision shows of how its case went, for a summary's statements to be held against."""

import re
from dataclasses import dataclass
from functools import cached_property
from itertools import takewhile

from kivonat.checking.parsed import ParsedText
from kivonat.languages import language_for
from kivonat.languages.retelling import Side
from kivonat.languages.rulings import Acts
from kivonat.messages.internal import Reading
from kivonat.reading.outcome import LONGEST_RULING, acts_of, clauses_of

OTHER_SIDE: dict[Side, Side] = {"claimant": "defendant", "defendant": "claimant"}
_WINNERS: dict[str | None, Side] = {
    "granted": "claimant",
    "convicted": "claimant",
    "dismissed": "defendant",
    "acquitted": "defendant",
}
_REACH = 4000  # characters of a header, or of a sentence
_MOST_SENTENCES = 400
_MOST_VERBS = 200


@dataclass(frozen=True)
class Lawsuit:
    source: ParsedText
    reading: Reading

    @cached_property
    def ruling(self) -> list[int]:
        """Its sentences."""
        return [at for at, role in enumerate(self.source.roles) if role == "disposition"][:LONGEST_RULING]

    @cached_property
    def passage(self) -> int:
        """The sentence that tells the result. A report without a ruling ends its reasons with it."""
        reasons = [at for at, role in enumerate(self.source.roles) if role == "reasoning"]
        if self.orders:
            return int(self.source.sentence_of[min(self.orders.values())])
        return next(iter(self.ruling or reasons[::-1]), 0)

    def orders_it(self, pattern: re.Pattern[str]) -> bool:
        return any(self.source.says(at, pattern) for at in self.ruling)

    def tells(self, pattern: re.Pattern[str]) -> bool:
        """Anywhere."""
        if pattern not in self._told:
            self._told[pattern] = bool(pattern.search(self.source.text))
        return self._told[pattern]

    @cached_property
    def _told(self) -> dict[re.Pattern[str], bool]:
        return {}

    @property
    def has_counterclaim(self) -> bool:
        return self.tells(language_for(self.source.language).retelling.patterns.counterclaim)

    @cached_property
    def told_verbs(self) -> list[int]:
        """The tokens of the verbs of outcome outside the ruling."""
        verbs = self.source.by_type.get("outcome", [])[:_MOST_VERBS]
        return [at for at in verbs if self.source.role_at(at) not in ("header", "disposition", "dissent")]

    @cached_property
    def orders(self) -> dict[str, int]:
        """The ruling's verbs of outcome, each with its token."""
        return {
            entity.keys[0]: at
            for number in self.ruling
            for at, entity in self.source.entities_in(number, "outcome").items()
        }

    @cached_property
    def is_on_review(self) -> bool:
        return bool(self.reading.history) or self.reading.outcome in ("upheld", "modified", "quashed")

    @cached_property
    def acts(self) -> Acts:
        return self.acts_in(self.ruling)

    def acts_in(self, sentences: list[int]) -> Acts:
        rulings = language_for(self.source.language).rulings
        clauses = [each for at in sentences for each in clauses_of(self.source.text_of(at), rulings)]
        return acts_of(clauses, rulings, on_review=self.is_on_review)

    @property
    def winner(self) -> Side | None:
        """Of the whole case, if one side won it all."""
        return _WINNERS.get(self.reading.merits)

    def has_several(self, side: Side) -> bool:
        patterns = language_for(self.source.language).retelling.patterns
        return self.tells(patterns.several_claimants if side == "claimant" else patterns.several_defendants)

    @cached_property
    def stated_appellants(self) -> set[Side]:
        """As the header names them."""
        rulings, roles = language_for(self.source.language).rulings, self.source.roles
        header = " ".join(self.source.text_of(at) for at, role in enumerate(roles) if role == "header")
        signs = zip(OTHER_SIDE, (rulings.claimant_appeals, rulings.defendant_appeals), strict=True)
        return {side for side, sign in signs if sign.search(header[:_REACH])}

    @cached_property
    def appellants(self) -> set[Side]:
        """Who brought the case to this court. Empty if that is not known."""
        if self.reading.area == "constitutional" or not (
            self.is_on_review or self.reading.outcome == "inadmissible"
        ):
            return set()
        review = language_for(self.source.language).retelling.patterns.review
        is_first_appeal = len(self.reading.history) == 1
        told = {side for side, _, words in self._appeals if is_first_appeal or review.search(words)}
        return self.stated_appellants or told

    @cached_property
    def ever_appealed(self) -> dict[Side, int]:
        """At any instance, each with a sentence that says so."""
        return {side: at for side, at, _ in reversed(self._appeals)}

    @cached_property
    def _appeals(self) -> list[tuple[Side, int, str]]:
        patterns = language_for(self.source.language).retelling.patterns
        signs = list(zip(OTHER_SIDE, (patterns.claimant_appealed, patterns.defendant_appealed), strict=True))
        return [
            (side, at, found[0])
            for at in range(min(len(self.source.sentences), _MOST_SENTENCES))
            for side, sign in signs
            if (found := sign.search(self.source.text_of(at)[:_REACH]))
        ]

    @cached_property
    def has_remedy_succeeded(self) -> bool | None:
        """Whether the appeal or the petition to this court achieved anything."""
        outcome = self.reading.outcome
        if outcome in ("upheld", "dismissed", "inadmissible"):
            return False
        return None if outcome in (None, "other", "convicted", "acquitted") else True

    @cached_property
    def winner_here(self) -> Side | None:
        """Before this court: by the fate of the appeal, or else by who pays the costs."""
        if (
            self.reading.area == "criminal"
            and self.has_remedy_succeeded
            and (by_the_sentence := self._favoured)
        ):
            return by_the_sentence
        if len(self.appellants) == 1 and self.has_remedy_succeeded is not None:
            [appellant] = self.appellants
            return appellant if self.has_remedy_succeeded else OTHER_SIDE[appellant]
        return OTHER_SIDE[next(iter(self.payers))] if len(self.payers) == 1 else None

    @property
    def _favoured(self) -> Side | None:
        """By a change of the sentence that goes one way only."""
        is_milder, is_harsher = bool(self.orders.keys() & {"lowered", "acquitted"}), "raised" in self.orders
        return None if is_milder == is_harsher else "defendant" if is_milder else "claimant"

    @cached_property
    def payers(self) -> dict[Side, int]:
        """Who is ordered to pay costs, each with the sentence."""
        patterns = language_for(self.source.language).retelling.patterns
        signs = list(zip(OTHER_SIDE, (patterns.claimant_pays, patterns.defendant_pays), strict=True))
        # An order on costs is routine, and follows the ruling.
        first = min(self.ruling, default=len(self.source.roles))
        roles = enumerate(self.source.roles[first : first + LONGEST_RULING], first)
        orders = [at for at, _ in takewhile(lambda each: each[1] in ("disposition", "routine"), roles)]
        texts = {at: self.source.text_of(at)[:_REACH] for at in reversed(orders)}
        return {
            side: at
            for at, text in texts.items()
            for side, sign in signs
            if patterns.costs.search(text) and sign.search(text)
        }
