"""Decisions that list questions which they answer, put to an index of them all."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from kivonat.ask.candidates import Finder, gate_features
from kivonat.ask.likeness import Likeness
from kivonat.ask.passages import Precedent
from kivonat.ask.question import rewrite
from kivonat.ask.ranking import Steps
from kivonat.lab.corpus import Example
from kivonat.lab.train_answering import Hearing, Pool, spread_of
from kivonat.lab.truth import among
from kivonat.messages import Result
from kivonat.models.asker import Spread
from kivonat.search.backend import Backend
from kivonat.search.library import Library

_KINDS = ("lay", "lawyer", "keywords")


@dataclass(frozen=True)
class Docket:
    index: Backend
    decisions: list[tuple[Example, Result]]

    @cached_property
    def spread(self) -> Spread:
        return spread_of([result for _, result in self.decisions])

    def hearings(self, steps: Steps, apart: Mapping[str, Sequence[str]] = {}) -> list[Hearing]:
        """An uncovered question lacks its own decision, and any that `apart` lists for that decision."""
        finder, hearings = Finder(Library(self.index), self.spread, steps), []
        for example, result in self.decisions:
            if not has_questions(example) or not len((case := Precedent(result)).answers):
                continue
            for text, kind, answering in _questions(example, case):
                question = rewrite(text, result.language, is_plain=not steps.rewrite, bridges=steps.bridge)
                likeness = finder.likeness_to(question)
                pools = (
                    _pool(finder, likeness, []),
                    _pool(finder, likeness, [result.id, *apart.get(result.id, ())]),
                )
                hearings.append(Hearing(result.id, kind, *pools, likeness.of_sentences(case), answering))
        return hearings


def has_questions(example: Example) -> bool:
    return bool(example.questions or (example.truth and example.truth.asked))


def _pool(finder: Finder, likeness: Likeness, without: Sequence[str]) -> Pool:
    found = finder.candidates(likeness, without)
    return Pool(
        [each.case.result.id for each in found],
        [each.features for each in found],
        [gate_features(likeness, each) for each in found],
    )


def _questions(example: Example, case: Precedent) -> Iterator[tuple[str, str, NDArray[np.bool_]]]:
    """Each with its kind, and which sentences answer it. Where those are not marked, the extract's do."""
    sentences = [case.sentences[at] for at in case.answers]
    spans = np.array([(each.start, each.end) for each in sentences])
    for asked in example.truth.asked if example.truth else []:
        yield asked.text, asked.kind, among(spans, asked.answer)
    good = " ".join(" ".join([*example.references, *example.acceptable]).split())
    answering = np.array([not good or " ".join(each.text.split()) in good for each in sentences])
    for number, text in enumerate(example.questions):
        yield text, _KINDS[number] if len(example.questions) == len(_KINDS) else "questions", answering
