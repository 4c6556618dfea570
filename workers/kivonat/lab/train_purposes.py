"""Learning keywords and what sentences are good for: from labels, from editors' picks, or from headnotes."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from kivonat.choosing.keywords import Roots, keyword_features, roots_of
from kivonat.choosing.purpose_features import purpose_features
from kivonat.lab.cases import Case
from kivonat.lab.progress import Progress
from kivonat.lab.train_linear import Rows, as_linear, fit, sparse_rows
from kivonat.lab.truth import Truth, among
from kivonat.languages.cues import Cue, having
from kivonat.models.folder import default_model
from kivonat.models.linear import Linear, chance
from kivonat.models.part import fingerprint
from kivonat.models.purposes import Purposes, RootCounts
from kivonat.models.vectors import Floats

_DISPUTE, _HOLDING, _USEFUL, _QUESTION = range(4)
_NOT_A_FIRST_CHOICE = 0.4
_KEYWORD_FREEDOM = 0.3
_FREEDOM, _GRAM_SCALE = 0.11, 3.5
_MOST_DECISIONS_COUNTED = 2**16 - 1
# Past this many, a sample stands for the sentences that are good for little. Each takes kilobytes.
_MOST_SENTENCES = 500_000


def train_purposes(cases: Sequence[Case], earlier: Purposes | None, progress: Progress) -> Purposes:
    """An earlier model keeps its keywords, and gives way only as far as the cases teach otherwise."""
    # Roots are large and quick to find, so they are found anew each time and never kept.
    prints = [fingerprint(case.source.text) for case in cases]
    root_counts = earlier.root_counts if earlier else _count(dict(zip(prints, cases, strict=True)))
    keywords = earlier.keywords if earlier else _train_keywords(cases, root_counts)

    rows, targets, shares, copies = [], [], [], Counter(prints)
    room, random = _MOST_SENTENCES / sum(len(case.candidates) for case in cases), np.random.default_rng(0)
    for case, mark in zip(progress.counted(cases, "Describing decisions"), prints, strict=True):
        roots = _roots_to_learn_from(case)
        rare = root_counts.rarities(roots.hashes, is_counted=not earlier)
        features = purpose_features(roots, rare, chance(keywords.scores(keyword_features(roots, rare))[:, 0]))
        wanted, known = _targets(case, chance(earlier.sentences.scores(features)).T if earlier else None)
        chances = np.maximum(wanted.max(axis=0), room).clip(max=1)
        is_kept = random.random(len(chances)) < chances
        rows.append(sparse_rows(features)[is_kept])
        targets.append(wanted[:, is_kept])
        shares.append((known * case.example.weight / copies[mark] / chances)[:, is_kept])
    taught = earlier and earlier.sentences
    before = np.concatenate([taught.matrix(features.names), taught.grams]).T if taught else [None] * 4
    weights = [
        fit(
            [
                Rows(row, wanted[score], share[score])
                for row, wanted, share in zip(rows, targets, shares, strict=True)
            ],
            len(features.names),
            _FREEDOM,
            _GRAM_SCALE,
            before[score],
        )
        for score in progress.counted(
            (_DISPUTE, _HOLDING, _USEFUL, _QUESTION), "Fitting the sentences' scores"
        )
    ]
    return Purposes(
        vectors=default_model(cases[0].source.language).vectors_digest,
        root_counts=root_counts,
        keywords=keywords,
        sentences=as_linear(features.names, np.column_stack(weights)),
        trained_on=sorted({*prints, *(earlier.trained_on if earlier else ())}),
    )


def _roots_to_learn_from(case: Case) -> Roots:
    """A headnote that gives the answer must not be a feature too."""
    roots = roots_of(case.candidates)
    return roots if case.references else replace(roots, headnote="")


def _count(by_decision: dict[int, Case]) -> RootCounts:
    counted = [roots_of(case.candidates).hashes for case in by_decision.values()][:_MOST_DECISIONS_COUNTED]
    hashes, counts = np.unique(np.concatenate(counted), return_counts=True)
    return RootCounts(len(counted), hashes.astype("<u4").tobytes(), counts.astype("<u2").tobytes())


def _train_keywords(cases: Sequence[Case], root_counts: RootCounts) -> Linear:
    lessons = []
    for case in cases:
        roots = _roots_to_learn_from(case)
        rare = root_counts.rarities(roots.hashes, is_counted=True)
        features = keyword_features(roots, rare)
        if case.example.truth and (terms := tuple(map(str.lower, case.example.truth.terms))):
            spelled = roots.words.spelled(np.arange(len(roots.of_word)))
            is_key = roots.mean(np.array([word.lower().startswith(terms) for word in spelled])) > 0.4
        else:
            is_key = roots.are_in(" ".join(case.references)) & (rare > 0.6) & (roots.uses > 2)
        lessons.append(Rows(sparse_rows(features), is_key.astype(np.float32), np.ones(len(rare), np.float32)))
    return as_linear(features.names, fit(lessons, len(features.names), _KEYWORD_FREEDOM)[:, None])


def _targets(case: Case, expected: Floats | None) -> tuple[Floats, Floats]:
    """A row for each score: what each candidate should get, and whether the case says so at all.

    `expected` has the earlier model's chances, in the same rows."""
    candidates, truth = case.candidates, case.example.truth
    is_own, is_reason = candidates.spoken_by("reasoning", "disposition"), candidates.spoken_by("reasoning")
    known = np.array([np.ones_like(is_own), is_own, np.ones_like(is_own), is_reason], np.float32)
    asks = having(candidates.cues, Cue.QUESTION)
    if truth and case.is_labelled:
        return _from_labels(case, truth, asks), known
    overlaps = case.overlaps(case.references or [case.headnote or ""])
    if not case.references:
        # A headnote gives the court's reasons alone, and shares only some of its words with any sentence.
        overlaps *= is_reason
        known[:], known[_HOLDING] = 0, is_reason
    picked = (overlaps / max(float(overlaps.max()), 0.1)) ** 2
    useful = np.maximum(picked, case.overlaps(case.example.acceptable) > 0.8)
    wanted = np.array([picked * ~is_own, picked * is_reason, useful, picked * asks], np.float32)
    return (_filled_in(wanted, expected) if case.references and expected is not None else wanted), known


def _filled_in(wanted: Floats, expected: Floats) -> Floats:
    """What picks do not say is taken from the earlier model, which would otherwise unlearn it."""
    # A sentence picked from the court's reasons may tell the dispute, and hold nothing.
    of_dispute = expected[_DISPUTE] / np.maximum(expected[_DISPUTE] + expected[_HOLDING], 1e-9)
    filled = wanted.copy()
    filled[_DISPUTE] += wanted[_HOLDING] * of_dispute
    filled[_HOLDING] *= 1 - of_dispute
    # A card has few places, so a sentence that was left off it need not be a bad one.
    return np.asarray(np.maximum(filled, _NOT_A_FIRST_CHOICE * expected), np.float32)


def _from_labels(case: Case, truth: Truth, asks: NDArray[np.bool_]) -> Floats:
    spans = case.candidates.spans
    is_useful = among(spans, truth.useful)
    # An editor's first choices count for more, and a sentence that may stand is not wholly wrong.
    merit = np.where(among(spans, truth.extract), 1, _NOT_A_FIRST_CHOICE)
    dispute, holding = (
        np.where(among(spans, each), merit, 0.1 * is_useful) for each in (truth.dispute, truth.holdings)
    )
    question = (
        asks & is_useful & ~among(spans, truth.holdings)
        if truth.question is None
        else among(spans, truth.question)
    )
    useful = np.where(
        among(spans, truth.dispute + truth.holdings + truth.extract),
        merit,
        0.8 * _NOT_A_FIRST_CHOICE * is_useful,
    )
    return np.array([dispute, holding, useful, question], np.float32)
