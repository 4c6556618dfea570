"""Word and bigram counts of a body of text, and its dictionary by part of speech."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from functools import cached_property
from itertools import pairwise

from kivonat.languages import language_for
from kivonat.languages.entity import fold
from kivonat.languages.tagging import Context, Tag, Tagger
from kivonat.models.morphology import tagger_of

TOKEN = re.compile(r"[^\W_]+(?:[-'’][^\W_]+)*|\S")
_SHORTEST_WORD = 4
_BIGRAM_SHARE = 0.8


class Corpus:
    def __init__(self, texts: Iterable[str], language: str) -> None:
        self.language = language
        self.counts: Counter[str] = Counter()
        self.before: dict[str, Context] = defaultdict(Context)
        self._written: Counter[str] = Counter()
        for text in texts:
            tokens = TOKEN.findall(text)
            self._written.update(tokens)
            lower = [".", *map(str.lower, tokens)]
            self.counts.update(lower)
            for (first, second), count in Counter(pairwise(lower)).items():
                self.before[second][first] += count
        self.size = self.counts.total()

    @property
    def tagger(self) -> Tagger:
        return tagger_of(self.language)

    def is_content(self, word: str) -> bool:
        """Whether the word may be a gap or a distractor. One that is mostly capitalised is a name."""
        wording = language_for(self.language).wording
        is_plain = word in wording.function_words or word in wording.fillers
        is_name = self._written[word] < self.counts[word] / 2
        return (
            word.isalpha() and word.islower() and len(word) >= _SHORTEST_WORD and not is_plain and not is_name
        )

    def tag(self, word: str, more: "Corpus | None" = None) -> Tag:
        context = Context(self.before.get(word, {}))
        context.update(more.before.get(word, {}) if more else {})
        return self.tagger.tag(word, context)

    @cached_property
    def dictionary(self) -> dict[tuple[str, str], list[str]]:
        """Words by part of speech and ending. One seen only once may be a typo, and is left out."""
        words = defaultdict(list)
        for word in sorted(
            word for word, count in self.counts.items() if count > 1 and self.is_content(word)
        ):
            tag = self.tag(word)
            words[tag.pos, tag.ending].append(word)
        return dict(words)

    def probability(self, before: str, word: str, after: str) -> float:
        """How likely the word is between these two, by the counts of word pairs."""
        return self._follows(before, word) * self._follows(word, after)

    def _follows(self, first: str, second: str) -> float:
        pairs = self.before[second][first] if second in self.before else 0
        alone = (self.counts[second] + 0.5) / self.size
        return _BIGRAM_SHARE * pairs / (self.counts[first] + 1) + (1 - _BIGRAM_SHARE) * alone


def are_forms_of_one_word(one: str, other: str) -> bool:
    """Whether they may be forms of one word, which would both be right answers."""
    one, other = fold(one), fold(other)
    return one[:5] == other[:5] or one in other or other in one
