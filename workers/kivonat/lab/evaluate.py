"""Every way of making an extract, run on the same cases, never by a ranker that has learned from them."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import product
from typing import Literal, get_args

import numpy as np

from kivonat.errors import OnRefusal, Refused, SetupError
from kivonat.lab.cases import Case, prepare
from kivonat.lab.corpus import Example
from kivonat.lab.readers_test import readers_test
from kivonat.lab.train_choosing import CHOOSING_PARTS, train_choosing
from kivonat.lab.train_ranker import FEWEST_CASES
from kivonat.models.folder import Model
from kivonat.stages.rank import extract_from
from kivonat.stages.setup import Count, Selector, Setup, Switch, Vectoriser

Against = Literal["references", "headnote"]

_MOST_TO_LEAVE_ONE_OUT = 20
_USUAL_FOLDS = 5


@dataclass(frozen=True)
class Run:
    """One method's sentences for each case; None where it has nothing to offer."""

    name: str
    extracts: list[list[str] | None]
    is_yardstick: bool = False
    readers_test: dict[str, float] = field(default_factory=dict)


def cases_of(
    examples: Iterable[Example], setup: Setup, against: Against, on_refusal: OnRefusal
) -> list[Case]:
    usual = Setup(model=setup.model, language=setup.language)
    cases = []
    for example in examples:
        try:
            cases.append(_with_references(prepare(example, usual), against))
        except Refused as refusal:
            on_refusal(example.origin, refusal)
    if not cases:
        raise Refused("not_a_decision", "there is no row with a text and a reference to score against")
    return cases


def _with_references(case: Case, against: Against) -> Case:
    headnote = case.headnote
    if against == "headnote":
        case = replace(case, references=[headnote] if headnote else [])
    if not any(case.reference_words):
        hint = "; to score against its headnote, add --against headnote" if headnote else ""
        raise Refused("wrong_schema", f"the row has no `{against}` to score against{hint}")
    if not len(case.candidates):
        raise Refused("not_a_decision", "the row's text has no sentence to choose")
    return case


def grid_of(setup: Setup, *, with_encoder: bool) -> list[Setup]:
    vectorisers = [name for name in get_args(Vectoriser) if with_encoder or name != "encoder"]
    return [
        replace(
            setup,
            vectoriser=vectoriser,
            filter=switch,
            selector=selector,
            count=count,
            sentences=setup.sentences if count == "fixed" else Setup.sentences,
        )
        for vectoriser, switch, selector, count in product(
            vectorisers, get_args(Switch), get_args(Selector), get_args(Count)
        )
    ]


def fair_models(cases: Sequence[Case], setup: Setup, folds: int | None) -> tuple[list[Model], str]:
    """For each case a model whose ranker has not seen it, and a sentence on how that was arranged."""
    models = [setup.model_for(case.source.language) for case in cases]
    seen = {
        type(part)
        for model, case in zip(models, cases, strict=True)
        for kind in CHOOSING_PARTS
        if (part := model.optional_part(kind, case.source.language))
        # An older release repaired less of the text before it trained on it.
        and part.has_seen([case.source.text, case.example.decision.text])
    }
    if folds is None and not seen:
        return models, "The ranker was not trained on these decisions."
    count = min(len(cases), folds or (len(cases) if len(cases) <= _MOST_TO_LEAVE_ONE_OUT else _USUAL_FOLDS))
    why = "The model has learned from these decisions, so its" if folds is None else "The"
    if len({case.source.language for case in cases}) > 1 or len(cases) * (count - 1) // count < FEWEST_CASES:
        raise SetupError(
            f"{why} ranker has to be trained again in folds, "
            f"which needs one language and {FEWEST_CASES} decisions outside each fold"
        )
    # Copies of one text share a fold.
    texts = {text: n for n, text in enumerate(dict.fromkeys(case.source.text for case in cases))}
    fold_of = [texts[case.source.text] % count for case in cases]
    if len(texts) < 2:
        raise SetupError("the rows all have the same text, so none can be left out of training")
    base, usual = models[0].without(*seen), Setup(model=setup.model, language=setup.language)
    unseen = [replace(prepare(case.example, usual, base), references=case.references) for case in cases]
    trained = {}
    for fold in set(fold_of):
        others = [case for case, own in zip(unseen, fold_of, strict=True) if own != fold]
        trained[fold] = base.with_parts(*train_choosing(others, base, usual))
    how = "leaving one out" if count == len(cases) else f"in {count} folds"
    return [trained[fold] for fold in fold_of], f"{why} ranker was trained afresh, {how}."


def runs_of(cases: Sequence[Case], models: Sequence[Model], setups: Sequence[Setup]) -> Iterator[Run]:
    prepared: dict[object, list[Case]] = {}
    for setup in setups:
        way = setup.vectoriser, setup.filter, setup.chosen_selector == "ranker"
        if way not in prepared:
            prepared[way] = [
                prepare(case.example, setup, model) for case, model in zip(cases, models, strict=True)
            ]
        ready = prepared[way]
        extracts = [
            extract_from(case.candidates, model, setup) for case, model in zip(ready, models, strict=True)
        ]
        texts = [case.source.texts(extract.chosen) for case, extract in zip(ready, extracts, strict=True)]
        yield Run(setup.name, list(texts), readers_test=readers_test(ready, extracts))


def yardsticks(cases: Sequence[Case], count: int) -> Iterator[Run]:
    """All but the headnote choose among the filter's candidates."""
    choosers: dict[str, Callable[[Case], Iterable[int]]] = {
        "lead": lambda case: range(min(count, len(case.candidates))),
        "longest": lambda case: np.argsort(-case.candidates.lengths, kind="stable")[:count].tolist(),
        "oracle": lambda case: _oracle(case, count),
    }
    for name, rows in choosers.items():
        extracts = [[c.candidates.texts[row] for row in sorted(rows(c))] for c in cases]
        yield Run(name, list(extracts), is_yardstick=True)
    headnotes = [
        [headnote] if (headnote := case.headnote) and headnote not in case.references else None
        for case in cases
    ]
    if any(headnotes):
        yield Run("headnote", headnotes, is_yardstick=True)


def _oracle(case: Case, count: int) -> list[int]:
    """Greedy, knowing the reference."""
    rows: list[int] = []
    promising = np.argsort(-case.overlaps(case.references) * case.candidates.lengths)[:100].tolist()
    for _ in range(min(count, len(promising))):
        rows.append(
            max((row for row in promising if row not in rows), key=lambda r: case.rouge_2([*rows, r]))
        )
    return rows
