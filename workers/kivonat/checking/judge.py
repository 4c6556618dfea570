"""The verdict on each claim of a summary, in the steps that `claims` describes."""

from dataclasses import dataclass, field
from functools import cached_property

from kivonat.checking.account import Account
from kivonat.checking.case import Case
from kivonat.checking.claims import Evidence, SecondOpinion
from kivonat.checking.effort import sentences_to_check
from kivonat.checking.fault import Fault
from kivonat.checking.parsed import ParsedText
from kivonat.checking.quotation import Quotations
from kivonat.checking.retrieval import Retriever
from kivonat.checking.summary import Comparison
from kivonat.checking.twins import twins_of
from kivonat.messages import Verdict
from kivonat.messages.internal import Reading
from kivonat.models.folder import Model

_PASSAGES = 4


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
        self._case = Case(source, reading)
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
            judged |= self._weighed(summary, [number for number in claims if not judged[number]])
        return {number: each or Judged("unverified") for number, each in judged.items()}

    def _as_quoted(self, summary: ParsedText, sentence: int) -> Judged | None:
        originals = self._quotations.originals(summary, sentence)
        for original in filter(self._quotations.speaks_for_itself, originals):
            return Judged("supported", original)
        return Judged("unverified", originals[0]) if originals else None

    def _weighed(self, summary: ParsedText, sentences: list[int]) -> dict[int, Judged]:
        nearest = [self._retriever.nearest(summary.text_of(number), _PASSAGES) for number in sentences]
        evidence = [
            Evidence(
                summary.text_of(number),
                list(map(self._source.text_of, passages)),
                twins_of(summary, number),
                0.0,
                "unverified",
            )
            for number, passages in zip(sentences, nearest, strict=True)
        ]
        verdicts = self._second_opinion(evidence) if self._second_opinion else [e.verdict for e in evidence]
        judged = {}
        for number, passages, verdict in zip(sentences, nearest, verdicts, strict=True):
            part = summary.sentences[number]
            fault = Fault(part.start, part.end, "claim", "reversed", passages[0])
            judged[number] = Judged(verdict, passages[0], [fault] if verdict == "contradicted" else [])
        return judged

    @cached_property
    def _retriever(self) -> Retriever:
        return Retriever(self._source)
