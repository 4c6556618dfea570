"""The verdict on each claim of a summary, in the steps that `claims` describes."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property

from kivonat.checking.account import Account
from kivonat.checking.claims import Evidence, SecondOpinion
from kivonat.checking.effort import sentences_to_check
from kivonat.checking.fault import Fault
from kivonat.checking.lawsuit import Lawsuit
from kivonat.checking.parsed import ParsedText
from kivonat.checking.quotation import Quotations
from kivonat.checking.summary import Comparison
from kivonat.checking.weighing import Scales, Weighed
from kivonat.messages import Verdict
from kivonat.messages.internal import Reading
from kivonat.models.folder import Model


@dataclass(frozen=True)
class Judged:
    verdict: Verdict
    passage: int | None = None  # a sentence of the source
    faults: list[Fault] = field(default_factory=list)


class Judge:
    def __init__(
        self, source: ParsedText, reading: Reading, model: Model, second_opinion: SecondOpinion | None
    ) -> None:
        self._source, self._reading, self._model = source, reading, model
        self._second_opinion = second_opinion
        self._case = Lawsuit(source, reading)
        self._quotations = Quotations(source, reading)

    def judge(self, summary: ParsedText) -> dict[int, Judged]:
        """By sentence, in their order."""
        claims = [number for number in range(len(summary.sentences)) if len(summary.tokens_of(number))]
        judged = {number: self._as_quoted(summary, number) for number in claims}
        if (to_check := sentences_to_check(summary, self._source)) is not None:
            account = Account(summary, self._case)
            comparison = Comparison(summary, self._source, self._reading.merits, account, self._model)
            for number, faults in comparison.faults_by_sentence(to_check).items():
                if faults:
                    judged[number] = Judged("contradicted", faults[0].sentence, faults)
                elif account.bears_out(number):
                    judged[number] = Judged("supported", account.judgements_in(number)[0].sentence)
            judged |= self._weighed(summary, [number for number in claims if not judged[number]], account)
        return {number: each or Judged("unverified") for number, each in judged.items()}

    def _as_quoted(self, summary: ParsedText, sentence: int) -> Judged | None:
        originals = self._quotations.originals(summary, sentence)
        for original in filter(self._quotations.speaks_for_itself, originals):
            return Judged("supported", original)
        return Judged("unverified", originals[0]) if originals else None

    def _weighed(self, summary: ParsedText, sentences: list[int], account: Account) -> dict[int, Judged]:
        weighed = {number: self._scales.weigh(summary, number, account) for number in sentences}
        verdicts: Sequence[Verdict] = [each.verdict for each in weighed.values()]
        if self._second_opinion:
            verdicts = self._second_opinion([self._evidence(summary, *each) for each in weighed.items()])
        judged = {}
        for (number, each), verdict in zip(weighed.items(), verdicts, strict=True):
            part = summary.sentences[number]
            fault = each.suspect or Fault(part.start, part.end, "claim", "reversed", each.passages[0])
            is_wrong = verdict == "contradicted"
            judged[number] = (
                Judged(verdict, fault.sentence, [fault]) if is_wrong else Judged(verdict, each.passages[0])
            )
        return judged

    def _evidence(self, summary: ParsedText, sentence: int, weighed: Weighed) -> Evidence:
        passages = list(map(self._source.text_of, weighed.passages))
        return Evidence(
            summary.text_of(sentence),
            passages,
            weighed.doubt,
            weighed.verdict,
            weighed.is_mostly_new,
        )

    @cached_property
    def _scales(self) -> Scales:
        return Scales(self._source, self._reading, self._model)
