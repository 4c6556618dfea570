"""Contrast candidates for one place in a summary, and how well the source bears each out."""

from collections import defaultdict
from collections.abc import Set
from dataclasses import dataclass
from itertools import takewhile
from typing import Any

import numpy as np
from numpy.typing import NDArray

from kivonat.checking.parsed import EDGE, Hashes, ParsedText
from kivonat.languages.entity import Entity
from kivonat.models.checker import ContrastKind, Glosses
from kivonat.models.vectors import Floats, Indexes

LABELS_OF = "label of "  # before a section, among the glosses
_REACH = 24
_RUN = 10
_NEAR_QUOTATION = 0.5
MOST_MENTIONS = 400
_OFFSETS = np.delete(np.arange(-_REACH, _REACH + 1), _REACH)
_NEGATION_MOVES = np.arange(-1, 2)
_MENTION_FEATURES = (
    *("near", "middle", "far", "near, same side", "middle, squared", "far, squared"),
    *("one each side", "two on a side", "run", "run's weight", "whole", "same ending", "own voice", "ruling"),
    *("passage", "passage, same ending", "best passage"),
)
FEATURES = (
    *_MENTION_FEATURES,
    "label",
    "label here",
    "topic, same ending",
    "topic",
    "gloss",
    "mentions",
    "all mentions",
    "repeated",
    "none",
)


@dataclass(frozen=True)
class Slot:
    """A token with the rest of its sentence, edges included."""

    terms: Hashes
    shapes: Hashes
    place: int
    ending: str
    label: frozenset[int] = frozenset()  # the words in brackets after it

    def neighbours(self) -> set[int]:
        """The words that may gloss it: those after it, and before it unless they follow another like it."""
        kind = self.shapes[self.place]
        after = takewhile(lambda at: self.shapes[at] != kind, range(self.place + 1, len(self.terms))[:5])
        has_rival = kind in self.shapes[max(0, self.place - 8) : self.place]
        before = () if has_rival else range(max(0, self.place - 5), self.place)
        return {int(self.terms[at]) for at in (*before, *after)}


@dataclass(frozen=True)
class Contrast:
    """Candidate 0 is the original, even with no mention. The last row of `features` is "none of them"."""

    mentions: list[list[int]]  # source tokens, by candidate
    best_mentions: list[int | None]
    features: Floats

    @property
    def kind(self) -> ContrastKind:
        """For entities."""
        return "quoted" if self.features[:, FEATURES.index("far")].max() > _NEAR_QUOTATION else "paraphrased"

    def feature(self, candidate: int, name: str) -> float:
        return float(self.features[candidate, FEATURES.index(name)])


def slot_at(parsed: ParsedText, token: int) -> Slot:
    sentence = parsed.tokens_of(int(parsed.sentence_of[token]))
    first, end = max(sentence[0] - 1, token - 2 * _REACH), min(sentence[-1] + 2, token + 2 * _REACH)
    entity = parsed.entities.get(token)
    return Slot(
        parsed.terms[first:end],
        parsed.shapes[first:end],
        token - first,
        entity.ending if entity else "",
        parsed.label_of(token),
    )


def value_candidates(entity: Entity, source: ParsedText) -> list[list[int]]:
    """The entity's own mentions, then those of each other value of its type that it does not agree with."""
    own = {token for key in (*entity.keys, *entity.accepts) for token in source.by_key.get(key, ())}
    if entity.type != "name":
        own = {token for token in own if entity.stands_in(set(source.entities[token].implies))} or own
    rivals, implied = defaultdict(list), set(entity.implies)
    for token in source.by_type.get(entity.type, ()):
        other = source.entities[token]
        if other.stands_in(implied):
            own |= {token} if own or entity.section else set()
        elif token not in own and len({entity.family, other.family} - {""}) < 2:
            # Another section is one rival, whichever of its parts is cited.
            rivals[other.section if other.section not in ("", entity.section) else other.keys].append(token)
    return [sorted(own), *rivals.values()]


def polarity_candidates(parsed: ParsedText, token: int, source: ParsedText) -> list[list[int]]:
    """The word's mentions that agree with it, and the rest."""
    tokens = source.uses(parsed.terms[token : token + 1])
    ours, theirs = (
        each.is_negated.take(at[:, None] + _NEGATION_MOVES, mode="clip")
        for each, at in ((parsed, np.array([token])), (source, tokens))
    )
    # A negation may move to the next word: `did not find it founded` is `found it unfounded`.
    agrees = (source.is_negated[tokens] == parsed.is_negated[token]) | (
        theirs.sum(axis=1) % 2 == ours.sum() % 2
    )
    return [tokens[agrees].tolist(), tokens[~agrees].tolist()]


def contrast(slot: Slot, candidates: list[list[int]], source: ParsedText, glosses: Glosses) -> Contrast:
    tokens = np.array([token for mentions in candidates for token in mentions], np.intp)
    owners = np.repeat(np.arange(len(candidates)), list(map(len, candidates)))
    topics = _topics(slot, tokens, owners, len(candidates), source)
    is_alike = _has_ending(slot.ending, tokens, source)
    alike_topics = _topics(slot, tokens[is_alike], owners[is_alike], len(candidates), source)
    if len(tokens) > MOST_MENTIONS:
        kept = _likeliest(slot, tokens, source)
        tokens, owners = tokens[kept], owners[kept]
    by_mention = _mention_features(slot, tokens, source)
    features = np.zeros((len(candidates) + 1, len(FEATURES)), np.float32)
    np.maximum.at(features[:, : len(_MENTION_FEATURES)], owners, by_mention)
    sections = [
        entity.section if each and (entity := source.entities.get(each[0])) else "" for each in candidates
    ]
    others = set(np.delete(slot.terms, slot.place).tolist())
    by_candidate: dict[str, NDArray[Any]] = {
        "topic": topics,
        "topic, same ending": alike_topics,
        "mentions": np.log1p(list(map(len, candidates))) / 3,
        "all mentions": np.log1p(4 * np.bincount(owners, by_mention[:, 4], len(candidates))),
        "repeated": np.array([bool(each) and source.terms.item(each[0]) in others for each in candidates]),
    }
    if any(sections):
        by_candidate["gloss"] = _recalled(slot, sections, glosses)
    if any(sections) and slot.label:
        by_candidate["label"] = (
            _rates(slot.label, [LABELS_OF + name for name in sections], glosses) > 0
        ).mean(axis=1) ** 3
        by_candidate["label here"] = np.array([_labelled_alike(slot, each, source) for each in candidates])
    for name, column in by_candidate.items():
        features[:-1, FEATURES.index(name)] = column
    features[-1, -1] = 1
    order = np.argsort(by_mention[:, :11].sum(axis=1), kind="stable")
    best = dict(zip(owners[order].tolist(), tokens[order].tolist(), strict=True))
    return Contrast(candidates, [best.get(number) for number in range(len(candidates))], features)


def _topics(slot: Slot, tokens: Indexes, owners: Indexes, count: int, source: ParsedText) -> Floats:
    """A mention heads the text after it: how much of the summary's nearby words each candidate heads."""
    shares = np.zeros(count, np.float32)
    distances = np.abs(np.arange(len(slot.terms)) - slot.place)
    is_near = (distances > 0) & (distances < 12)
    terms, first = np.unique(slot.terms[is_near], return_index=True)
    uses = source.uses(terms)
    uses = uses[source.is_content[uses]]
    if len(uses) and len(tokens):
        order = np.argsort(tokens)
        heads = owners[order][np.maximum(np.searchsorted(tokens[order], uses + 5) - 1, 0)]
        weights = source.rarities(terms) * np.exp(-distances[is_near][first] / 5)
        by_use = (weights / np.maximum(source.counts(terms), 1))[np.searchsorted(terms, source.terms[uses])]
        shares += np.bincount(heads, by_use, count) / (by_use.sum() + 0.3)
    return shares


def _labelled_alike(slot: Slot, mentions: list[int], source: ParsedText) -> float:
    labels = map(source.label_of, mentions[:MOST_MENTIONS])
    return max((len(slot.label & each) / len(slot.label | each) for each in labels), default=0)


def _rates(terms: Set[int], sections: list[str], glosses: Glosses) -> Floats:
    """By section and term: how often the corpus had the term there, against the section's commonest."""
    counts = np.array([[glosses.get(name, {}).get(term, 0) for term in terms] for name in sections])
    most = np.array([[1 + max(glosses.get(name, {}).values(), default=0)] for name in sections])
    return np.asarray(counts / most, np.float32)


def _recalled(slot: Slot, sections: list[str], glosses: Glosses) -> Floats:
    """The best sign among the words: one that the corpus had beside this section, and not the rest."""
    rates = _rates(slot.neighbours(), sections, glosses)
    return np.asarray(4 * (rates**3 / (rates.sum(axis=0) + 0.02) ** 2).max(axis=1, initial=0), np.float32)


def _window(values: Hashes, tokens: Indexes, offsets: Indexes) -> Hashes:
    return values.take(tokens[:, None] + offsets, mode="clip")


def _likeliest(slot: Slot, tokens: Indexes, source: ParsedText) -> Indexes:
    around = _window(source.terms, tokens, _OFFSETS[_REACH // 2 : -_REACH // 2])
    shared = (np.isin(around, slot.terms) * source.rarities(around)).sum(axis=1)
    return np.argsort(-shared, kind="stable")[:MOST_MENTIONS]


def _mention_features(slot: Slot, tokens: Indexes, source: ParsedText) -> Floats:
    distances = np.arange(len(slot.terms)) - slot.place
    is_context = (distances != 0) & (slot.terms != EDGE) & (np.abs(distances) <= _REACH)
    distances, terms = distances[is_context], slot.terms[is_context]
    weights = source.rarities(terms) * np.where(source.counts(terms) > 0, 1, 0.5)
    # By mention, place in the source, and word of the summary.
    matches = _window(source.terms, tokens, _OFFSETS)[:, :, None] == terms
    mention, place, word = np.unravel_index(np.flatnonzero(matches), matches.shape)
    sentences = source.sentence_of[np.clip(tokens[:, None] + _OFFSETS, 0, len(source.terms) - 1)]
    closeness = np.where(sentences == source.sentence_of[tokens, None], 1, 0.4).astype(np.float32)
    closeness = closeness[mention, place]
    pairs, cells = place * len(terms) + word, mention * len(terms) + word

    def shared(reach: float, allowed: NDArray[np.bool_] | bool = True) -> Floats:
        """The share of the summary's nearby words that stand about as near to the mention."""
        further = np.maximum(np.abs(_OFFSETS)[:, None] - np.abs(distances), 0)
        strengths = (np.exp(-further / reach) * allowed).astype(np.float32).take(pairs) * closeness
        found = np.zeros((len(tokens), len(terms)), np.float32)
        np.maximum.at(found.ravel(), cells, strengths)
        nearby = weights * np.exp(-np.abs(distances) / reach)
        return np.asarray(found @ nearby / (nearby.sum() + 0.1), np.float32)

    near, middle, far = shared(2), shared(6), shared(30)
    (left, left_weight, to_start), (right, right_weight, to_end) = (
        _run(slot, tokens, source, s) for s in (-1, 1)
    )
    roles = [source.roles[sentence] for sentence in source.sentence_of[tokens].tolist()]
    is_alike = _has_ending(slot.ending, tokens, source)
    passages = _passages(terms, weights**2 * np.exp(-np.abs(distances) / 12), source)
    passage = passages[source.sentence_of[tokens]]
    best_passage = (passage / max(passages.max(), 0.1)) ** 3
    columns = [
        near,
        middle,
        far,
        shared(3, np.sign(_OFFSETS)[:, None] == np.sign(distances)),
        middle**2,
        far**2,
        np.minimum(left, right) >= 1,
        np.maximum(left, right) >= 2,
        np.log1p(left + right) / 2,
        np.log1p(left_weight + right_weight),
        to_start & to_end,
        near * is_alike,
        middle * [role in ("reasoning", "disposition", "headnote") for role in roles],
        middle * [role == "disposition" for role in roles],
        passage,
        passage * is_alike,
        best_passage,
    ]
    return np.array(columns, np.float32).T


def _has_ending(ending: str, tokens: Indexes, source: ParsedText) -> NDArray[np.bool_]:
    entities = map(source.entities.get, tokens.tolist())
    return np.array([(entity.ending if entity else "") == ending for entity in entities], np.bool_)


def _passages(terms: Hashes, weights: Floats, source: ParsedText) -> Floats:
    """For each sentence of the source, the share of these words that it has, or at a third its neighbours."""
    held = source.sentences_with(terms).astype(np.float32)
    near = np.pad(held, ((1, 1), (0, 0))) / 3
    return np.asarray(np.maximum(held, np.maximum(near[2:], near[:-2])) @ weights / (weights.sum() + 0.1))


def _run(
    slot: Slot, tokens: Indexes, source: ParsedText, side: int
) -> tuple[Indexes, Floats, NDArray[np.bool_]]:
    """How far the same words follow on one side, their rarity, and whether they reach the sentence's end."""
    ours = slot.shapes[slot.place :: side][1 : _RUN + 1]
    same = np.cumprod(_window(source.shapes, tokens, side * np.arange(1, len(ours) + 1)) == ours, axis=1)
    lengths = same.sum(axis=1)
    rarities = source.rarities(slot.terms[slot.place :: side][1 : _RUN + 1])
    return lengths, np.asarray(same @ rarities, np.float32), lengths == len(ours)
