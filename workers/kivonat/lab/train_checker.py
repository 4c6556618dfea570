"""Train `check` on contrast pairs that the corpus itself supplies."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import chain
from random import Random
from typing import get_args

import numpy as np

from kivonat.checking import support
from kivonat.checking.absence import absent_spans
from kivonat.checking.contrast import (
    FEATURES,
    LABELS_OF,
    Slot,
    contrast,
    polarity_candidates,
    slot_at,
    value_candidates,
)
from kivonat.checking.parsed import ParsedText, read_source, read_summary, signature_of
from kivonat.lab.cases import Case
from kivonat.lab.fitting import by_name, listwise, logistic
from kivonat.languages.spelling import clean_characters
from kivonat.models.checker import ContrastKind, ContrastWeights, Glosses, Support
from kivonat.models.lexicon import Lexicon
from kivonat.models.part import fingerprint
from kivonat.models.vectors import Floats

Choice = tuple[ContrastKind, Floats, int]  # the candidates' features, and which is right

FEWEST_CHOICES = 100
FEWEST_SUMMARIES = 20
_MOST_CASES = 150
_SLOTS_A_CASE = 40
_DECAY = 0.05
_SUMMARY_REPEATS = 8
# Without labels, the wrong summaries are other decisions', which teaches only to doubt a whole sentence.
_DOUBT_WITHOUT_LABELS = -4.0


def train_selector(cases: Sequence[Case]) -> ContrastWeights | None:
    random = Random(0)
    cases = list({case.source.text: case for case in cases}.values())
    cases = random.sample(cases, min(len(cases), _MOST_CASES))
    choices: list[Choice] = []
    parsed_texts = [
        (
            source := read_source(c.source, c.reading),
            [read_summary(text, source) for text in _right_summaries(c)],
        )
        for c in cases
    ]
    besides = [_words_beside_sections([source, *summaries]) for source, summaries in parsed_texts]
    counts = Counter(chain.from_iterable(besides))
    for (source, summaries), own in zip(parsed_texts, besides, strict=True):
        # What this decision itself taught is taken out, as it will be for a new one.
        sections = {section for section, _ in own}
        glosses = _glosses(
            (pair, count - (pair in own)) for pair, count in counts.items() if pair[0] in sections
        )
        choose = partial(_choice, source=source, glosses=glosses)
        for summary in summaries:
            for is_value, token in _slots(summary, source, random):
                if _is_paraphrase(summary, token, source):
                    choices += [choose(summary, token, is_value, slot_at(summary, token))] * _SUMMARY_REPEATS
        for is_value, token in _slots(source, source, random):
            # As quoted, as reworded, or with its own sentence hidden, so that only indirect evidence is left.
            kind, slot = random.random(), slot_at(source, token)
            hidden = int(source.sentence_of[token]) if kind > 0.65 else None
            slot = _reworded(slot, random) if 0.2 < kind <= 0.65 else slot
            choices.append(_choice(source, token, is_value, slot, hidden, source=source, glosses={}))
    shared = {section for (section, _), count in counts.items() if count > 1}
    asked = {kind: [each for each in choices if each[0] == kind] for kind in get_args(ContrastKind)}
    if min(map(len, asked.values())) < FEWEST_CHOICES:
        return None
    return ContrastWeights(
        weights={kind: _rank(each) for kind, each in asked.items()},
        glosses=_glosses(each for each in sorted(counts.items()) if each[0][0] in shared),
        trained_on=_prints(cases),
    )


def _words_beside_sections(parsed_texts: Sequence[ParsedText]) -> set[tuple[str, int]]:
    return {
        (name, term)
        for parsed in parsed_texts
        for content in [set(parsed.terms[parsed.is_content].tolist())]
        for token, entity in parsed.entities.items()
        if entity.section
        for slot in [slot_at(parsed, token)]
        for name, terms in (
            (entity.section, slot.neighbours() & content),
            (LABELS_OF + entity.section, slot.label),
        )
        for term in terms
    }


def _glosses(counts: Iterable[tuple[tuple[str, int], int]]) -> Glosses:
    glosses: Glosses = {}
    for (section, term), count in counts:
        if count:
            glosses.setdefault(section, {})[term] = count
    return glosses


def _prints(cases: Sequence[Case]) -> list[int]:
    return sorted({fingerprint(case.source.text) for case in cases})


def _right_summaries(case: Case) -> list[str]:
    """A row's `summary` is what needs checking, so it counts only where it is labelled as right."""
    decision = case.example.decision
    texts = [
        *case.references,
        decision.headnote,
        decision.summary if case.example.hallucinated is False else None,
    ]
    return [clean_characters(text) for text in dict.fromkeys(texts) if text and text.strip()]


def _is_paraphrase(summary: ParsedText, token: int, source: ParsedText) -> bool:
    return signature_of(summary, summary.tokens_of(int(summary.sentence_of[token]))) not in source.signature


def _slots(parsed: ParsedText, source: ParsedText, random: Random) -> Iterator[tuple[bool, int]]:
    values = list(parsed.entities)
    negatable = np.isin(parsed.terms, source.terms[source.is_negated]) | parsed.is_negated
    for is_value, tokens in (
        (True, values),
        (False, np.flatnonzero(negatable & parsed.is_content).tolist()),
    ):
        yield from ((is_value, token) for token in random.sample(tokens, min(len(tokens), _SLOTS_A_CASE)))


def _choice(
    parsed: ParsedText,
    token: int,
    is_value: bool,
    slot: Slot,
    hidden: int | None = None,
    *,
    source: ParsedText,
    glosses: Glosses,
) -> Choice:
    if is_value:
        candidates = value_candidates(parsed.entities[token], source)
    else:
        candidates = polarity_candidates(parsed, token, source)
    own, *others = [[at for at in mentions if source.sentence_of[at] != hidden] for mentions in candidates]
    rivals = contrast(slot, [own, *filter(None, others)], source, glosses if is_value else {})
    kind = rivals.kind if is_value else "negated"
    return (kind, rivals.features, 0) if own else (kind, rivals.features[1:], len(rivals.features) - 2)


def _reworded(slot: Slot, random: Random) -> Slot:
    """With some words dropped, some replaced by unknown ones, and perhaps its two halves swapped."""
    share = random.uniform(0.1, 0.4)
    order = [at for at in range(1, len(slot.terms) - 1) if at == slot.place or random.random() > share]
    cut = random.randrange(len(order)) if random.random() < 0.5 else 0
    order = [0, *order[cut:], *order[:cut], len(slot.terms) - 1]
    is_new = np.array([random.random() < share for _ in order])
    terms, shapes = (np.where(is_new, np.uint32(1), hashes[order]) for hashes in (slot.terms, slot.shapes))
    return replace(slot, terms=terms, shapes=shapes, place=order.index(slot.place))


def _rank(choices: Sequence[Choice]) -> dict[str, float]:
    rows = np.concatenate([features for _, features, _ in choices])
    wanted = np.concatenate([np.arange(len(features)) == answer for _, features, answer in choices])
    # No likeness may count against a candidate: a corpus's quirks would otherwise become false alarms.
    never_negative = [name not in ("repeated", "none", "mentions") for name in FEATURES]
    return by_name(
        FEATURES, listwise(rows, [len(each[1]) for each in choices], wanted, never_negative, _DECAY)
    )


def train_support(cases: Sequence[Case], lexicon: Lexicon) -> Support | None:
    """From rows labelled `hallucinated`; failing those, from each decision's own summaries and another's."""
    labelled = [
        case for case in cases if case.example.hallucinated is not None and case.example.decision.summary
    ]
    if len({case.example.hallucinated for case in labelled}) == 2:
        pairs = [
            (case, str(case.example.decision.summary), bool(case.example.hallucinated)) for case in labelled
        ]
    else:
        labelled, own = [], [(case, text) for case in cases[:_MOST_CASES] for text in _right_summaries(case)]
        others = zip(own, own[len(own) // 2 :] + own[: len(own) // 2], strict=True)
        pairs = [(case, text, False) for case, text in own] + [
            (case, text, True) for (case, _), (_, text) in others
        ]
    rows, labels, is_open = [], [], []
    for case, text, is_wrong in pairs:
        source = read_source(case.source, case.reading)
        summary = read_summary(clean_characters(text), source)
        for tokens in map(summary.tokens_of, range(len(summary.sentences))):
            rows.append(support.features(summary, tokens, source, lexicon))
            labels.append(is_wrong)
            entities = (summary.entities[token] for token in tokens.tolist() if token in summary.entities)
            is_open.append(not labelled or not any(absent_spans(each, summary, source) for each in entities))
    if min(sum(labels), len(labels) - sum(labels)) < FEWEST_SUMMARIES:
        return None
    # Both classes weigh the same, but a sentence that an absent entity settles has no say.
    wrong = np.array(labels)
    shares = np.where(wrong, 0.5 / wrong.mean(), 0.5 / (1 - wrong.mean())) * is_open
    weights = logistic(np.array(rows), wrong, shares, 2)
    weights[0] += 0 if labelled else _DOUBT_WITHOUT_LABELS
    return Support(
        weights=by_name(support.FEATURES, weights), trained_on=_prints([case for case, _, _ in pairs])
    )
