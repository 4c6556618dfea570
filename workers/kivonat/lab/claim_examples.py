"""Right and wrong claims, as the learned verdict sees them."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from difflib import SequenceMatcher

import numpy as np
from numpy.typing import NDArray

from kivonat.checking.account import Account
from kivonat.checking.lawsuit import Lawsuit
from kivonat.checking.parsed import ParsedText, read_source, read_summary
from kivonat.checking.summary import Comparison
from kivonat.checking.twins import twins_of
from kivonat.checking.weighing import Described, Scales
from kivonat.lab.cases import Case
from kivonat.lab.truth import Mistake, Summary
from kivonat.languages import language_for
from kivonat.languages.spelling import clean_characters
from kivonat.messages import Verdict
from kivonat.models.folder import Model
from kivonat.models.part import fingerprint

_TWINS_A_SENTENCE = 2
_WORD = re.compile(r"\w+")


@dataclass(frozen=True)
class ClaimExample:
    decision: int  # its fingerprint
    claim: Described
    mistake: str | None
    is_changed: NDArray[np.bool_]  # by word, from the right claim
    is_made: bool  # by turning a right claim round, and not by a writer
    settled: Verdict | None  # by the rules, so that the learned verdict is never asked


def examples_of(case: Case, model: Model) -> list[ClaimExample]:
    truth = case.example.truth
    if not truth or not truth.all_summaries:
        return []
    maker = _Maker(case, model)
    return [each for summary in truth.all_summaries for each in maker.examples(summary)]


class _Maker:
    def __init__(self, case: Case, model: Model) -> None:
        self._source, self._model = read_source(case.source, case.reading), model
        self._lawsuit = Lawsuit(self._source, case.reading)
        self._scales = Scales(self._source, case.reading, model)
        self._decision = fingerprint(case.source.text)

    def examples(self, given: Summary) -> Iterator[ClaimExample]:
        sentences = [" ".join(clean_characters(each).split()) for each in given.summary]
        right = read_summary(" ".join(sentences), self._source)
        if len(right.sentences) != len(sentences):
            return
        account = Account(right, self._lawsuit)
        for number in range(len(sentences)):
            yield from self._example(right, number, account)
        made = [
            Mistake(number, twin.text, twin.mistake)
            for number in range(len(sentences))
            for twin in twins_of(right, number)[:_TWINS_A_SENTENCE]
        ]
        for mistake in (*given.errors, *made):
            number = mistake.sentence
            text = " ".join([*sentences[:number], clean_characters(mistake.text), *sentences[number + 1 :]])
            wrong = read_summary(text, self._source)
            if len(wrong.sentences) == len(sentences):
                account = Account(wrong, self._lawsuit)
                yield from self._example(
                    wrong, number, account, mistake.kind, sentences[number], mistake in made
                )

    def _example(
        self,
        summary: ParsedText,
        sentence: int,
        account: Account,
        mistake: str | None = None,
        right: str = "",
        is_made: bool = False,
    ) -> Iterator[ClaimExample]:
        if claim := self._scales.describe(summary, sentence, account):
            is_changed = _changed(summary, sentence, claim, right or summary.text_of(sentence))
            settled = None if is_made else self._settled(summary, sentence, account)
            yield ClaimExample(self._decision, claim, mistake, is_changed, is_made, settled)

    def _settled(self, summary: ParsedText, sentence: int, account: Account) -> Verdict | None:
        comparison = Comparison(summary, self._source, self._lawsuit.reading.merits, account, self._model)
        if comparison.faults_by_sentence({sentence: summary.tokens_of(sentence)})[sentence]:
            return "contradicted"
        return "supported" if account.bears_out(sentence) else None


def _changed(summary: ParsedText, sentence: int, claim: Described, right: str) -> NDArray[np.bool_]:
    """Where only a small word came or went, the next word of content counts as changed."""
    part, same = summary.sentences[sentence], language_for(summary.language).wording.same
    found = list(_WORD.finditer(summary.text, part.start, part.end))
    before, after = (
        [same.get(word.lower(), word.lower()) for word in words]
        for words in (_WORD.findall(right), [each[0] for each in found])
    )
    starts, ends = summary.spans[claim.words.tokens].T
    is_changed = np.zeros(len(starts), np.bool_)
    for change, _, _, first, end in SequenceMatcher(None, before, after, autojunk=False).get_opcodes():
        if change != "equal":
            start = found[min(first, len(found) - 1)].start()
            is_changed |= (starts < found[end - 1].end()) & (ends > start) & (end > first)
            is_changed[min(ends.searchsorted(start, "right"), len(ends) - 1)] = True
    return is_changed
