"""Gaps in a text, each with four distractors."""

import re
from collections.abc import Iterator, Sequence
from math import sqrt
from random import Random

from msgspec import Struct

from kivonat.errors import Refused
from kivonat.languages.citations import find_citations
from kivonat.languages.entities import find_entities
from kivonat.languages.entity import blanked
from kivonat.languages.tagging import Tag
from kivonat.models.folder import default_model
from kivonat.readability.cloze.corpus import TOKEN, Corpus, are_forms_of_one_word

DEFAULT_SEED = 0
FEWEST_CORPUS_WORDS = 3000
FEWEST_TEXT_WORDS = 15
_DRAWN, _KEPT, _DISTRACTORS = 14, 2, 4
_WORDS_BETWEEN_GAPS = 3


class Item(Struct):
    start: int
    end: int
    answer: str
    pos: str | None = None
    distractors: list[str] = []
    options: list[str] = []  # the answer among the distractors, shuffled


def require_enough(corpus: Corpus) -> Corpus:
    words = sum(count for word, count in corpus.counts.items() if word.isalpha())
    if words < FEWEST_CORPUS_WORDS:
        raise Refused(
            "not_a_decision",
            f"the corpus has {words:,} words in {corpus.language}; Cloze needs {FEWEST_CORPUS_WORDS:,}",
        )
    return corpus


def smart_cloze(text: str, corpus: Corpus, seed: object = DEFAULT_SEED, gaps: int = 5) -> list[Item]:
    tokens, allowed = _tokens(text, corpus.language)
    own, random = Corpus([text], corpus.language), Random(f"{seed}")
    own_tags = {
        word: corpus.tag(word, own)
        for word in sorted(own.counts)
        if own.is_content(word) and corpus.is_content(word)
    }
    lower = [".", *(token[0].lower() for token in tokens), "."]
    targets = [at for at in allowed if tokens[at][0] in own_tags and own_tags[tokens[at][0]].pos != "unknown"]
    items: dict[int, Item] = {}
    for at in random.sample(targets, len(targets)):
        before, word, after = lower[at : at + 3]
        if any(
            abs(at - other) <= _WORDS_BETWEEN_GAPS or item.answer == word for other, item in items.items()
        ):
            continue
        tag = own_tags[word]
        dictionaries = (
            list(_inflected(own_tags, tag, corpus)),
            corpus.dictionary.get((tag.pos, tag.ending), []),
        )
        if distractors := _distractors((before, word, after), dictionaries, corpus, random):
            options = random.sample([word, *distractors], _DISTRACTORS + 1)
            items[at] = Item(*tokens[at].span(), word, tag.pos, distractors, options)
        if len(items) == gaps:
            break
    if not items:
        raise Refused(
            "not_a_decision", "no word of the text has four distractors; use a longer text or corpus"
        )
    return [items[at] for at in sorted(items)]


def plain_cloze(text: str, language: str, every: int) -> list[Item]:
    """Every nth word, to be written in. Where that is a name, a number or a citation, the next word."""
    tokens, allowed = _tokens(text, language)
    may_blank, items, count = set(allowed), [], 0
    for at, token in enumerate(tokens):
        if token[0][0].isalnum():
            count += 1
        if count >= every and at in may_blank:
            items.append(Item(*token.span(), token[0]))
            count = 0
    if not items:
        raise Refused("not_a_decision", f"the text is too short to blank one word in {every}")
    return items


def with_gaps(text: str, items: Sequence[Item]) -> list[str]:
    """The text before, between and after the gaps."""
    edges = [0, *(edge for item in items for edge in (item.start, item.end)), len(text)]
    return [text[start:end] for start, end in zip(edges[::2], edges[1::2], strict=True)]


def _tokens(text: str, language: str) -> tuple[list[re.Match[str]], list[int]]:
    """The text's tokens, and the indexes of those that may become gaps: no name, number or citation."""
    tokens = list(TOKEN.finditer(text))
    if (words := sum(token[0].isalpha() for token in tokens)) < FEWEST_TEXT_WORDS:
        raise Refused("not_a_decision", f"the text has {words} words; Cloze needs {FEWEST_TEXT_WORDS}")
    entities = find_entities(text, language, find_citations(text, language))
    free = blanked(text, (entity for entity in entities if entity.type != "outcome"))
    is_free = (
        token[0].isalpha() and token[0].islower() and "\0" not in free[slice(*token.span())]
        for token in tokens
    )
    return tokens, [at for at, each in enumerate(is_free) if each]


def _inflected(own_tags: dict[str, Tag], wanted: Tag, corpus: Corpus) -> Iterator[str]:
    """The text's own words of this part of speech, given this ending where they lack it."""
    vocabulary = default_model(corpus.language).vectors.vocabulary
    for word, tag in own_tags.items():
        if tag[:2] == wanted[:2]:
            yield word
        elif tag.pos == wanted.pos and tag.lemma:
            form, is_sure = corpus.tagger.forms(tag, wanted.ending)
            if is_sure or (
                (form in corpus.counts or form in vocabulary) and corpus.tag(form)[:2] == wanted[:2]
            ):
                yield form


def _distractors(
    around: tuple[str, str, str], dictionaries: Sequence[Sequence[str]], corpus: Corpus, random: Random
) -> list[str]:
    """Two from the text and two from the corpus, which makes up for what the text lacks."""
    before, word, after = around
    wanted = corpus.probability(*around)
    kept: list[str] = []
    for dictionary, until in zip(dictionaries, (_KEPT, _DISTRACTORS), strict=True):
        fitting = [
            each
            for each in dict.fromkeys(dictionary)
            if corpus.tagger.fits_after(before, each) and each not in around
        ]
        # A weighted draw without replacement, so that the corpus's odd words come up less often.
        drawn = sorted(fitting, key=lambda each: random.expovariate(sqrt(corpus.counts[each] + 1)))[:_DRAWN]
        # Those as likely as the target keep their drawn order; failing them, the likeliest.
        for each in sorted(drawn, key=lambda each: -min(corpus.probability(before, each, after), wanted)):
            if len(kept) < until and not any(are_forms_of_one_word(each, other) for other in (word, *kept)):
                kept.append(each)
    return kept if len(kept) == _DISTRACTORS else []
