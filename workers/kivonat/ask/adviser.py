"""`ask`, from the question to its answers. It quotes the courts, and generates nothing."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import islice

import numpy as np
from msgspec import Struct

from kivonat.ask import ranking
from kivonat.ask.fit import fitting
from kivonat.ask.matching import Matcher
from kivonat.ask.question import Question, cleaned, in_known_parts, parts_of, rewrite
from kivonat.ask.ranking import Features, Steps
from kivonat.ask.recall import rarity_in, recall
from kivonat.ask.threads import Precedent
from kivonat.display.glosses import aliases_in
from kivonat.errors import Refused
from kivonat.languages import LANGUAGES
from kivonat.languages.spelling import detect_language
from kivonat.messages import LaterTreatment, Result, Sentence
from kivonat.models.asker import Asker, AskWeights
from kivonat.search.library import Library, Particulars, particulars_of
from kivonat.search.records import read_result

_READ_CASES = 8
_SECOND_STAGE_SENTENCES = 10
_SENTENCES_SHOWN = 2
_EARLIER_WEIGHT = 0.7
_CACHED_CASES = 100


class Reply(Particulars):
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


@dataclass(frozen=True)
class Recalled:
    matcher: Matcher
    cases: list[Precedent]
    features: list[Features]


class Adviser:
    def __init__(self, library: Library, asker: Asker, steps: Steps) -> None:
        self._library, self._steps = (
            library,
            replace(steps, encoder=steps.encoder and bool(asker.with_encoder)),
        )
        self._weights = asker.with_encoder if self._steps.encoder and asker.with_encoder else asker.plain
        # By the stored bytes, so that a correction or a withdrawal is never answered from memory.
        self._case = lru_cache(_CACHED_CASES)(self._read_case)

    def ask(self, typed: str, earlier: str = "", limit: int = 5) -> list[AnsweredPoint]:
        text, before = cleaned(typed), cleaned(earlier) if earlier.strip() else ""
        language = self._language_of(f"{before} {text}")
        texts = [text] if before else parts_of(text, language)
        return [self._answer(self.question_of(each, language, before), limit) for each in texts]

    def question_of(self, text: str, language: str, earlier: str = "") -> Question:
        question = rewrite(text, language, is_plain=not self._steps.rewrite, bridges=self._steps.bridge)
        if not earlier:
            return question
        before, own = rewrite(earlier, language), {keyword.stem for keyword in question.keywords}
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

    def candidates(self, question: Question, limit: int = 0) -> Recalled:
        index = self._library.index
        question = in_known_parts(question, index) if self._steps.rewrite else question
        matcher = Matcher(question, rarity_in(index, sum(self._library.languages().values())))
        recalled = recall(index, matcher, by_vectors=self._steps.vectors)
        stored = index.stored(list(recalled))
        read = [self._case(stored[name]) for name in recalled if name in stored]
        cases = [case for case in read if case and case.result.language == question.language]
        # Reading a decision's structure takes time, so its words alone decide whether that is worth it.
        cases.sort(
            key=lambda case: -recalled[case.result.id] / 4 - float(matcher.shares_in(case.whole).sum())
        )
        usable = (case for case in cases if case.thread.answers)
        order = list(recalled)
        cases = sorted(islice(usable, max(_READ_CASES, limit)), key=lambda case: order.index(case.result.id))
        features = ranking.thread_features(
            matcher, [case.thread for case in cases], with_encoder=self._steps.encoder
        )
        for row, case in zip(features, cases, strict=True):
            row["recall"] = recalled[case.result.id] / 4
            if self._steps.intent:
                row["area"] = _share(case.about.areas, question.area) / 8
                row["remedy"] = _share(case.about.remedies, question.remedy) / 8
        return Recalled(matcher, cases, features)

    def shortlist(self, matcher: Matcher, case: Precedent) -> tuple[list[Sentence], list[Features]]:
        """The case's holdings that share most with the question, and those of its extract."""
        weights = dict(
            zip(
                (word.root for word in (*matcher.own, *matcher.legal)),
                matcher.root_weights.tolist(),
                strict=True,
            )
        )

        def promise(answer: ranking.Answer) -> tuple[float, float]:
            return answer.traits["in the extract"], sum(weights.get(root, 0) for root in answer.bag.counts[1])

        answers = sorted(case.thread.answers, key=promise, reverse=True)[:_SECOND_STAGE_SENTENCES]
        rows = ranking.answer_features(matcher, answers)
        return [case.sentences[answer.id] for answer in answers], rows

    def replies(self, found: Recalled, weights: AskWeights, limit: int) -> list[Reply]:
        replies, warnings = [], self._library.warnings([case.result for case in found.cases])
        for at, case in enumerate(found.cases):
            sentences, rows = self.shortlist(found.matcher, case)
            scores = ranking.answer_scores([found.features[at]], [rows], weights)
            best = np.argsort(-scores, kind="stable")[:_SENTENCES_SHOWN].tolist()
            replies.append(
                _reply(
                    case.result, [(sentences[n], float(scores[n])) for n in best], warnings[case.result.id]
                )
            )
        return sorted(replies, key=lambda reply: -reply.score)[:limit]

    def _answer(self, question: Question, limit: int) -> AnsweredPoint:
        found = self.candidates(question, limit)
        shares_in = found.matcher.shares_in
        gists = [float(shares_in(case.thread.bags["gist"]).sum()) for case in found.cases]
        kept = fitting(found.matcher.question, [shares_in(case.whole) for case in found.cases], gists)
        found = Recalled(found.matcher, [found.cases[at] for at in kept], [found.features[at] for at in kept])
        legal = dict.fromkeys(word.word for word in found.matcher.legal)
        words = [keyword.word for keyword in question.keywords if keyword.root]
        replies = self.replies(found, self._weights, limit)
        return AnsweredPoint(question.point, words, list(legal), question.area, question.remedy, replies)

    def _language_of(self, text: str) -> str:
        """A few keywords do not show their language, so the index's counts."""
        counts = self._library.languages()
        try:
            return detect_language(text) if len(counts) != 1 else next(iter(counts))
        except Refused:
            return max(LANGUAGES, key=lambda name: counts.get(name, 0))

    def _read_case(self, stored: bytes) -> Precedent | None:
        result = read_result(stored)
        return Precedent(result, filtered=self._steps.filter) if isinstance(result, Result) else None


def _share(signs: Counter[str], wanted: str | None) -> float:
    return signs[wanted] / (signs.total() + 0.5) if wanted else 0


def _reply(result: Result, scored: Sequence[tuple[Sentence, float]], warnings: list[LaterTreatment]) -> Reply:
    purposes = {each.start: each.purpose for each in result.sentences}
    sentences = [
        Sentence(s.text, s.start, s.end, s.role, s.paragraph, round(score, 3), purposes.get(s.start))
        for s, score in scored
    ]
    return Reply(
        **particulars_of(result, warnings),
        sentences=sentences,
        score=sentences[0].score,
        dispute=next(filter(_tells_the_dispute, result.sentences), None),
        aliases=aliases_in((result.extract_check or result.check).findings),
    )


def _tells_the_dispute(sentence: Sentence) -> bool:
    """The first release's results have no purposes."""
    return sentence.purpose == "dispute" if sentence.purpose else sentence.role in ("facts", "party")
