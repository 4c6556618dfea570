"""A pasted statement of facts, as a query of its most telling words."""

import math
from collections import Counter

from kivonat.errors import Refused
from kivonat.search.analysis import analyser_of
from kivonat.search.library import Library
from kivonat.search.parsing import MAX_QUERY_CHARACTERS
from kivonat.search.wanted import MOST_WORDS

MAX_FACTS_CHARACTERS = 20_000
_MOST_WEIGHED = 400
_SHORTEST_WORD = 3


def query_from_facts(facts: str, library: Library) -> str:
    """The words that are frequent in the statement and rare in the index. Empty if the index has none."""
    if len(facts) > MAX_FACTS_CHARACTERS:
        raise Refused("too_large", f"the facts have more than {MAX_FACTS_CHARACTERS:,} characters")
    languages = library.languages()
    by_language = [_weights(facts, name, library, sum(languages.values())) for name in languages]
    weights = max(by_language, key=Counter.total, default=Counter())
    words = [word for word, _ in weights.most_common(MOST_WORDS)]
    while len(" ".join(words)) > MAX_QUERY_CHARACTERS:
        words.pop()
    return " ".join(words)


def _weights(facts: str, language: str, library: Library, decisions: int) -> Counter[str]:
    analyser = analyser_of(language)
    typed = analyser.words(facts.encode(errors="replace").decode())
    words = [each for each in typed if len(each) >= _SHORTEST_WORD and each.isalpha()]
    words = list(filter(analyser.is_content, words))
    word_of = {analyser.stems(word): word for word in sorted(words, key=len, reverse=True)}
    said = dict(Counter(map(analyser.stems, words)).most_common(_MOST_WEIGHED))
    held = library.index.frequencies("stems", list(said))
    weights: Counter[str] = Counter()
    for (stem, count), holders in zip(said.items(), held, strict=True):
        if holders:
            weights[word_of[stem]] = round(100 * (1 + math.log(count)) * math.log(1 + decisions / holders))
    return weights
