"""How much of a summary's sentence the source has, beyond its entities."""

import numpy as np
from numpy.typing import NDArray

from kivonat.checking.parsed import ParsedText
from kivonat.models.lexicon import Lexicon
from kivonat.models.vectors import Floats, Indexes

_MOST_TERMS = 200
FEATURES = (
    "always",
    "new words",
    "new share",
    "rarest new",
    "new weight",
    "new pairs",
    "apart",
    "best two",
    "length",
    "source",
    "in the lead",
    "unlike",
    "far words",
)


def new_words(summary: ParsedText, tokens: Indexes, source: ParsedText) -> Indexes:
    """The sentence's words of content that the source lacks in every form."""
    return np.array(
        [
            token
            for token in tokens[
                summary.is_content[tokens] & (source.counts(summary.terms[tokens]) == 0)
            ].tolist()
            if token not in summary.entities and not source.has_word(summary.word(token))
        ],
        np.intp,
    )


def rarities(summary: ParsedText, tokens: Indexes, lexicon: Lexicon) -> Floats:
    return np.asarray(
        lexicon.encode([summary.word(token) for token in tokens.tolist()]).rarities / 255, np.float32
    )


def features(summary: ParsedText, tokens: Indexes, source: ParsedText, lexicon: Lexicon) -> Floats:
    content = summary.terms[tokens[summary.is_content[tokens]]]
    count = max(len(content), 1)
    new = new_words(summary, tokens, source)
    rarity = rarities(summary, new, lexicon)
    unlike = _unlikeness(summary, new, source, lexicon)
    held = source.sentences_with(content[:_MOST_TERMS])
    together = (held[:, 1:] & held[:, :-1]).any(axis=0)
    best = held[held.sum(axis=1).argmax()]
    values = [
        1,
        np.log1p(len(new)),
        len(new) / count,
        rarity.max(initial=0),
        np.log1p(np.square(rarity).sum()),
        1 - np.isin(_pairs(summary.terms[tokens]), _pairs(source.terms)).sum() / max(len(tokens) - 1, 1),
        1 - together.sum() / max(count - 1, 1),
        (held | best).sum(axis=1).max() / count,
        np.log(count / 10),
        np.log(min(len(source.terms), 2000) / 400),
        held[:3].any(axis=0).sum() / count,
        unlike.max(initial=0) * 3,
        np.log1p(3 * unlike.sum()),
    ]
    return np.array(values, np.float32)


def _unlikeness(summary: ParsedText, tokens: Indexes, source: ParsedText, lexicon: Lexicon) -> Floats:
    """How far each word's vector is from the nearest of the source's words."""
    theirs = {source.word(token) for token in np.flatnonzero(source.is_content)[:2000].tolist()}
    cosines = (
        lexicon.encode(list(map(summary.word, tokens.tolist()))).vectors
        @ lexicon.encode(sorted(theirs)).vectors.T
    )
    return np.asarray(1 - cosines.max(axis=1, initial=0), np.float32)


def nearest_sentence(summary: ParsedText, tokens: Indexes, source: ParsedText) -> int:
    terms = summary.terms[tokens[summary.is_content[tokens]]][:_MOST_TERMS]
    return int((source.sentences_with(terms) @ source.rarities(terms)).argmax())


def _pairs(terms: NDArray[np.uint32]) -> NDArray[np.uint32]:
    return np.asarray(terms[:-1] * np.uint32(2654435761) + terms[1:], np.uint32)
