"""A summary's account of who won and of what each court did, held against the decision."""

from dataclasses import dataclass

import numpy as np

from kivonat.checking.clauses import goes_on
from kivonat.checking.fault import Edit, Fault
from kivonat.checking.instances import Actor, actor_of, names_its_court, telling_of
from kivonat.checking.lawsuit import Lawsuit
from kivonat.checking.parsed import ParsedText
from kivonat.checking.punishment import OF_A_PUNISHMENT, was_punished
from kivonat.checking.ruling import ON_A_JUDGMENT, a_lower_court_did, some_court_did, this_court_did
from kivonat.checking.several import is_anothers_fate
from kivonat.checking.sides import Sides
from kivonat.checking.statements import Span, Statement, statements_in
from kivonat.checking.winner import (
    OF_APPEALING,
    OF_PAYING,
    OF_WINNING,
    appeal_fared,
    is_of_a_party,
    party_fared,
    party_fared_below,
)
from kivonat.languages import language_for
from kivonat.languages.entities import substitute
from kivonat.languages.retelling import Side
from kivonat.messages import Instance
from kivonat.models.vectors import Indexes


@dataclass(frozen=True)
class Judgement:
    said: Statement
    is_borne_out: bool | None  # None if that is not known
    sentence: int  # of the source
    party: Span | None = None  # its name, if it is about one

    @property
    def words(self) -> list[Span]:
        """Of the summary: those that say no more than what was judged."""
        said = self.said
        frame = said.patterns.frame.finditer(said.summary.text, *said.clause)
        return [(said.start, said.end), *filter(None, [self.party]), *(found.span() for found in frame)]


class Account:
    def __init__(self, summary: ParsedText, case: Lawsuit, sides: Sides | None = None) -> None:
        self._summary, self._case, self.sides = summary, case, sides or Sides(summary, case)
        self._judged: dict[int, list[Judgement]] = {}

    def of(self, twin: ParsedText) -> "Account":
        """In which the parties' names mean what they do in this one."""
        return Account(twin, self._case, self.sides)

    def judgements_in(self, sentence: int) -> list[Judgement]:
        if sentence not in self._judged:
            statements = statements_in(self._summary, sentence)
            # Beside the winner, a verb with no court tells the end of the case.
            tells_the_end = any(said.says in OF_WINNING and is_of_a_party(said) for said in statements)
            self._judged[sentence] = [self._judge(said, tells_the_end) for said in statements]
        return self._judged[sentence]

    def faults_in(self, sentence: int) -> dict[int, Fault]:
        """By token."""
        judged = self.judgements_in(sentence)
        is_alone = sum(not each.is_borne_out for each in judged) == 1
        wrong = [each for each in judged if each.is_borne_out is False]
        if any(each.said.says in ON_A_JUDGMENT for each in wrong):
            wrong = [each for each in wrong if each.said.says != "remanded"]  # it only follows
        return {each.said.token: self._fault(each, is_alone) for each in wrong}

    def tokens_left(self, sentence: int) -> Indexes:
        """All but the words that are true by how the case went, even if the decision has none of them."""
        judged, tokens = self.judgements_in(sentence), self._summary.tokens_of(sentence)
        starts, ends = self._summary.spans[tokens].T
        is_left = np.ones(len(tokens), np.bool_)
        for start, end in (span for each in judged if each.is_borne_out for span in each.words):
            is_left &= (ends <= start) | (end <= starts)
        return tokens[
            is_left | np.isin(tokens, [each.said.token for each in judged if not each.is_borne_out])
        ]

    def bears_out(self, sentence: int) -> bool:
        """Whether it says nothing else."""
        judged, left = self.judgements_in(sentence), self.tokens_left(sentence)
        tokens = self._summary.tokens_of(sentence)
        denied = self._summary.spans[tokens[self._summary.is_negated[tokens]], 1].tolist()
        # A denial is read only in a statement, or on the word just before it.
        is_read = all(any(each.said.start - 1 <= end <= each.said.end for each in judged) for end in denied)
        return bool(judged) and is_read and not self._summary.is_content[left].any()

    def _judge(self, said: Statement, tells_the_end: bool) -> Judgement:
        case, actor = self._case, actor_of(said, self._case)
        if (actor == "own" or (actor == "unnamed" and not case.is_on_review)) and is_anothers_fate(
            said, case
        ):
            return Judgement(said, False, case.passage)
        if is_of_a_party(said):
            return self._of_a_party(said, actor)
        if said.says in OF_A_PUNISHMENT:
            truth = was_punished(said, case, by_a_lower_court=actor not in ("own", "unnamed"))
            return Judgement(said, truth, case.passage)
        if isinstance(actor, Instance) and said.says not in ("stands", "falls"):
            return Judgement(said, a_lower_court_did(said, actor.outcome), telling_of(actor, case))
        if actor == "own" or (actor == "unnamed" and tells_the_end):
            truth = this_court_did(said, case)
        else:
            truth = some_court_did(said, case) if actor == "unnamed" else None
        is_of_this_round = (
            actor == "own" or len(case.reading.history) == 1 or said.has(said.patterns.petition)
        )
        if truth is None and actor != "other" and is_of_this_round and (side := self._appellant_in(said)):
            truth = appeal_fared(said, side, case)
        order = case.orders.get(said.says)
        return Judgement(said, truth, int(case.source.sentence_of[order]) if order else case.passage)

    def _appellant_in(self, said: Statement) -> Side | None:
        """Whose appeal its clause is about."""
        text, pattern = (
            self._summary.text,
            language_for(self._summary.language).retelling.says.get("had appealed"),
        )
        owner = pattern and pattern.search(text, *said.clause)
        return (
            self.sides.side_of(owner["name"])
            if owner and not said.patterns.no_name.fullmatch(owner["name"])
            else None
        )

    def _of_a_party(self, said: Statement, actor: Actor) -> Judgement:
        case = self._case
        find_side = self.sides.side_by_the_decision if said.says == "sued" else self.sides.side_of
        side = find_side(self._summary.text[slice(*said.party)]) if said.party else None
        if side and isinstance(actor, Instance) and said.says in OF_WINNING and names_its_court(said):
            truth = party_fared_below(said, side, actor.outcome)
            return Judgement(said, truth, telling_of(actor, case), said.party)
        if not side or not _is_for_this_case(said, actor):
            return Judgement(said, None, case.passage, said.party)
        told = case.ever_appealed if said.says in OF_APPEALING else case.payers if said.is_of_costs else {}
        sentence = told.get(side, min(told.values(), default=case.passage))
        return Judgement(said, party_fared(said, side, case), sentence, said.party)

    def _fault(self, judged: Judgement, is_alone: bool) -> Fault:
        said, spans = judged.said, self._summary.spans
        if judged.party and said.says not in OF_WINNING and (said.says not in OF_PAYING or said.is_of_costs):
            start, end = spans[spans[:, 1].searchsorted(judged.party[1])].tolist()
            return Fault(start, end, "party", "intrinsic", judged.sentence)
        edit = self._edit(said) if is_alone else None
        return Fault(said.start, said.end, "outcome", "reversed", judged.sentence, edit)

    def _edit(self, said: Statement) -> Edit | None:
        """The ruling's verb, if it has but one and no further order hangs on the wrong one."""
        summary, case, source = self._summary, self._case, self._case.source
        outcome, verb = case.reading.outcome, summary.entities.get(said.token)
        if outcome not in ("upheld", "quashed") or list(case.orders) != [outcome]:
            return None
        if not verb or said.says not in ON_A_JUDGMENT or said.is_negated or goes_on(summary, said.token):
            return None
        if isinstance(actor_of(said, case), Instance):
            return None
        return substitute(
            source.language, summary.text, verb, source.text, source.entities[case.orders[outcome]]
        )


def _is_for_this_case(said: Statement, actor: Actor) -> bool:
    """The winner may be an authority, but an order must be this court's."""
    if said.says in OF_PAYING:
        return actor in ("own", "unnamed")
    is_of_another_court = isinstance(actor, Instance) or (actor == "other" and names_its_court(said))
    return said.says not in OF_WINNING or not is_of_another_court
