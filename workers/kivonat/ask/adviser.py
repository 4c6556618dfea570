"""`ask`, from the question to its answers. It quotes the courts, and generates nothing."""

from dataclasses import replace

import numpy as np
from msgspec import Struct, structs

from kivonat.ask.candidates import Finder, gate_features
from kivonat.ask.likeness import Likeness
from kivonat.ask.passages import Precedent
from kivonat.ask.question import Question, cleaned, parts_of, rewrite
from kivonat.ask.ranking import Steps, column_scores, scores_of
from kivonat.ask.topic import is_about_law
from kivonat.display.glosses import aliases_in
from kivonat.errors import Refused
from kivonat.languages import LANGUAGES
from kivonat.languages.citations import find_citations
from kivonat.languages.spelling import detect_language
from kivonat.messages import Sentence
from kivonat.models.asker import Asker, weights_for_decisions
from kivonat.search.library import Library, Particulars, particulars_of

SENTENCES_SHOWN = 2
_MOST_RELATED = 3
_EARLIER_WEIGHT = 0.7


class Reply(Particulars, kw_only=True):
    """A decision, and its sentences that answer."""

    score: float
    sentences: list[Sentence]
    dispute: Sentence | None  # what the case was about, from its extract
    aliases: dict[str, str]  # the short names that its extract uses, with their meanings

    def shown(self) -> list[Sentence]:
        """The dispute first, unless it is one of the answers."""
        is_new = self.dispute and all(each.start != self.dispute.start for each in self.sentences)
        return [self.dispute, *self.sentences] if self.dispute and is_new else self.sentences


class AnsweredPoint(Struct):
    """One thing that was asked. With no answers, nothing fits."""

    point: str
    keywords: list[str]
    legal_words: list[str]
    area: str | None
    remedy: str | None
    answers: list[Reply]
    related: list[Reply]  # near to the question, but no answer to it


class Adviser:
    def __init__(self, library: Library, asker: Asker, steps: Steps) -> None:
        self._library, self._weights = library, weights_for_decisions(asker)
        self._finder = Finder(library, self._weights.spread, steps)

    def ask(self, typed: str, earlier: str = "", limit: int = 5) -> list[AnsweredPoint]:
        text, before = cleaned(typed), cleaned(earlier) if earlier.strip() else ""
        language = self._language_of(f"{before} {text}")
        texts = [text] if before else parts_of(text, language)
        return [self._answer(each, before, language, limit) for each in texts]

    def _answer(self, text: str, earlier: str, language: str, limit: int) -> AnsweredPoint:
        own, before = rewrite(text, language), rewrite(earlier, language)
        question = _following(own, before) if earlier and is_about_law(before, follows_up=False) else own
        answers: list[Reply] = []
        related: list[Reply] = []
        numbers = _case_numbers(text, language)
        if numbers or is_about_law(own, follows_up=question is not own):
            likeness = self._finder.likeness_to(question)
            answers, related = self._replies(likeness, limit)
            if numbers := numbers or _case_numbers(earlier, language):
                answers, related = self._of_cases(numbers, likeness, answers + related, limit)
        legal = dict.fromkeys(word.word for keyword in question.keywords for word in keyword.legal)
        words = [keyword.word for keyword in question.keywords if keyword.root]
        return AnsweredPoint(
            question.point, words, list(legal), question.area, question.remedy, answers, related
        )

    def _replies(self, likeness: Likeness, limit: int) -> tuple[list[Reply], list[Reply]]:
        """Those that answer, and those that are only near."""
        found, gate = self._finder.candidates(likeness), self._weights.gate
        scores = scores_of([each.features for each in found], self._weights.cases)
        order = np.argsort(-scores, kind="stable")
        fits = scores_of([gate_features(likeness, each) for each in found], gate.weights)
        # The gate is fitted on best candidates. The others' odds are less by as much as they trail.
        odds = np.minimum.accumulate((fits + scores - scores.max(initial=-np.inf))[order])
        answering, near = (int((odds >= least).sum()) for least in (gate.answers_from, gate.related_from))

        def replies(places: range) -> list[Reply]:
            return [self._reply(likeness, found[order[at]].case, float(odds[at])) for at in places]

        related = range(answering, near)[: min(limit, _MOST_RELATED)]
        return replies(range(answering)[:limit]), replies(related)

    def _of_cases(
        self, numbers: list[str], likeness: Likeness, near: list[Reply], limit: int
    ) -> tuple[list[Reply], list[Reply]]:
        """No other decision answers a question about a numbered one, however alike their words are."""
        held = {each.id: each for key in numbers[:limit] for each in self._library.numbered(key)}
        cases = map(Precedent, list(held.values())[:limit])
        odds = self._weights.gate.answers_from
        answers = [self._reply(likeness, case, odds) for case in cases if len(case.answers)]
        return answers, [each for each in near if each.id not in held][: min(limit, _MOST_RELATED)]

    def _reply(self, likeness: Likeness, case: Precedent, odds: float) -> Reply:
        scores = column_scores(likeness.of_sentences(case), self._weights.sentences)
        best = np.argsort(-scores, kind="stable")[:SENTENCES_SHOWN].tolist()
        # Reasons alone can mislead: what the court made of them is always shown.
        decisive = [*np.flatnonzero(case.traits["headnote"]), *np.flatnonzero(case.traits["first ruling"])]
        if decisive and not set(best) & set(decisive):
            best.append(decisive[0])
        chosen = [(case.sentences[case.answers[at]], round(float(scores[at]), 3)) for at in best]
        result = case.result
        return Reply(
            **particulars_of(result, self._library.warnings([result])[result.id]),
            sentences=[
                structs.replace(each, score=score, purpose=case.purposes.get(each.start))
                for each, score in chosen
            ],
            score=round(odds, 3),
            dispute=next(filter(_tells_the_dispute, result.sentences), None),
            aliases=aliases_in((result.extract_check or result.check).findings),
        )

    def _language_of(self, text: str) -> str:
        """A few keywords do not show their language, so the index's counts."""
        counts = self._library.languages()
        try:
            return detect_language(text) if len(counts) != 1 else next(iter(counts))
        except Refused:
            return max(LANGUAGES, key=lambda name: counts.get(name, 0))


def _case_numbers(text: str, language: str) -> list[str]:
    return list(dict.fromkeys(each.key for each in find_citations(text, language) if each.kind == "case"))


def _following(question: Question, before: Question) -> Question:
    own = {keyword.stem for keyword in question.keywords}
    carried = [
        replace(each, is_in_point=False, weight=_EARLIER_WEIGHT)
        for each in before.keywords
        if each.stem not in own
    ]
    return replace(
        question,
        content=f"{before.content} {before.point} {question.content}",
        keywords=question.keywords + carried,
        areas=question.areas + before.areas,
        signs=question.signs + before.signs,
    )


def _tells_the_dispute(sentence: Sentence) -> bool:
    """The first release's results have no purposes."""
    return sentence.purpose == "dispute" if sentence.purpose else sentence.role in ("facts", "party")
