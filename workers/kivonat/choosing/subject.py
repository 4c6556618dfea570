"""A decision's keywords and its subject line."""

from collections import Counter
from itertools import chain

import numpy as np

from kivonat.choosing.keywords import Roots
from kivonat.languages.naming import NEIGHBOURS, Phrases, Use
from kivonat.messages.internal import Source
from kivonat.models.morphology import naming_for
from kivonat.models.vectors import Floats

MOST_KEYWORDS = 6
MOST_WORDS = 14
_MOST_IN_SUBJECT = 3
_ROOTS_TRIED = 16
_USES_READ = 12
_REACH = 100  # characters on each side of a word, enough for its neighbours
_EVIDENCE = 200_000  # characters that the language is given to read
_BLANKS = [""] * NEIGHBOURS
_SAME_LETTERS = 6
_OUTSIDE_THE_EXTRACT = 0.5
_TELLING_LENGTH = 20
# A longer phrase is preferred when it has this share of the uses.
_USUAL = 0.3


def keywords_of(roots: Roots, keyness: Floats, chosen_rows: list[int]) -> list[str]:
    """The usual noun phrases of the likeliest roots, the most telling first."""
    naming = naming_for(roots.candidates.source.language)
    if not naming:
        return []
    phrases = naming.phrases(roots.words.text[:_EVIDENCE])
    is_in_extract, bounds = np.zeros(len(keyness), np.bool_), roots.words.bounds
    for row in chosen_rows:
        is_in_extract[roots.of_word[bounds[row] : bounds[row + 1]]] = True
    chances = np.where(is_in_extract, keyness, keyness * _OUTSIDE_THE_EXTRACT)
    worths: dict[str, float] = {}
    for root in np.argsort(-chances, kind="stable")[:_ROOTS_TRIED].tolist():
        if phrase := _usual_phrase(phrases, _uses(roots, root)):
            # A compound or a phrase says more than a short word.
            worths.setdefault(phrase, chances[root] * min(len(phrase), _TELLING_LENGTH) ** 0.5)
        if len(worths) > MOST_KEYWORDS + 1:
            break
    keywords: list[str] = []
    for phrase in sorted(worths, key=worths.__getitem__, reverse=True):
        if not any(_repeats(phrase, earlier) for earlier in keywords):
            keywords.append(phrase)
    return keywords[:MOST_KEYWORDS]


def subject_of(source: Source, keywords: list[str]) -> str | None:
    """The kind of case, and then the first keywords that add to it."""
    naming = naming_for(source.language)
    kind = naming.kind_of_case(source.text[:_EVIDENCE], MOST_WORDS) if naming else None
    room = MOST_WORDS - (len(kind.split()) + 1 if kind else 0)
    details: list[str] = []
    for keyword in keywords:
        is_new = not (kind and _repeats(keyword, kind))
        if is_new and len(keyword.split()) <= room and len(details) < _MOST_IN_SUBJECT + (not kind):
            details.append(keyword)
            room -= len(keyword.split())
    subject = " – ".join(filter(None, [kind, ", ".join(details)]))
    return subject[0].upper() + subject[1:] if subject else None


def _uses(roots: Roots, root: int) -> list[Use]:
    """Some of a root's uses, from all over the decision."""
    words, text = roots.words, roots.words.text
    starts = words.starts[roots.of_word == root]
    uses: list[Use] = []
    for start in starts[:: -(-len(starts) // _USES_READ)].tolist():
        # With the word's first letter, the last token before it is the word's own beginning.
        before = text[max(0, start - _REACH) : start + 1].rsplit(None, NEIGHBOURS + 1)
        after = text[start : start + _REACH].split(None, NEIGHBOURS + 1)
        after[0] = before.pop()[:-1] + after[0]
        uses.append((_BLANKS + before)[-NEIGHBOURS:] + (after + _BLANKS)[: NEIGHBOURS + 1])
    return uses


def _usual_phrase(phrases: Phrases, uses: list[Use]) -> str | None:
    counts = Counter(chain.from_iterable(map(phrases.around, uses)))
    if not counts:
        return None
    most = max(counts.values())
    if usual := [phrase for phrase, count in counts.items() if count >= max(2, _USUAL * most)]:
        return max(usual, key=lambda phrase: (phrase.count(" "), counts[phrase] * len(phrase)))
    # Words that met only once may not belong together.
    return min(counts, key=lambda phrase: phrase.count(" ")) if len(uses) < 4 else None


def _repeats(phrase: str, other: str) -> bool:
    """Whether most words of either stand in the other, even as parts of compounds."""
    return _is_mostly_in(phrase, other.lower()) or _is_mostly_in(other.lower(), phrase)


def _is_mostly_in(phrase: str, other: str) -> bool:
    words = phrase.split()
    return 2 * sum(word[: max(_SAME_LETTERS, len(word) - 3)] in other for word in words) > len(words)
