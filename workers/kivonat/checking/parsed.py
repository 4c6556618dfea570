"""A text as a row of tokens, in which an entity is one token and a negation is a mark on the next word."""

import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

from kivonat.checking.courts import instances_among, name_instances
from kivonat.languages import language_for
from kivonat.languages.citations import find_citations
from kivonat.languages.entities import find_entities
from kivonat.languages.entity import Entity, blanked, date, fold
from kivonat.languages.terms import opposite_of, term_of
from kivonat.messages import Citation, Role
from kivonat.messages.internal import Particulars, Reading, Segment, Source
from kivonat.models.vectors import Floats, Indexes
from kivonat.reading.splitter import split

Hashes = NDArray[np.uint32]

EDGE = 0  # the token before and after each sentence
_LONGEST_NAME = 200
_FRAME = 100  # segments
_DAY = re.compile(r"(\d{4})-(\d\d)-(\d\d)")
_LABEL = re.compile(r"\.?\s?\([^\d()]{5,100}\)")
_LIST_ITEM = re.compile(r"[ \t(]*\d\d?[.)]\s")
_TOKEN = re.compile(r"[^\W\d_]+|\0+")
# No act is inherited across a capital letter.
_SEAM = "\n\nX.\n\n"


@dataclass(frozen=True)
class ParsedText:
    text: str
    language: str
    sentences: Sequence[Segment]
    entities: dict[int, Entity]  # by token
    terms: Hashes
    shapes: Hashes  # as terms, but an entity counts by its type
    spans: Indexes
    sentence_of: Indexes
    is_negated: NDArray[np.bool_]
    is_content: NDArray[np.bool_]
    instances: dict[str, str]  # of the named courts
    roles: Sequence[Role] = ()  # of a decision's sentences
    decided: str | None = None
    own_keys: frozenset[str] = frozenset()  # of a decision's own court, number and date

    def word(self, token: int) -> str:
        return self.text[self.spans.item(token, 0) : self.spans.item(token, 1)]

    def text_of(self, sentence: int) -> str:
        return self.text[self.sentences[sentence].start : self.sentences[sentence].end]

    def tokens_of(self, sentence: int) -> Indexes:
        first, end = np.searchsorted(self.sentence_of, [sentence, sentence + 1])
        return np.arange(first + 1, min(end, len(self.terms) - 1))

    def role_at(self, token: int) -> Role | None:
        return self.roles[int(self.sentence_of[token])] if self.roles else None

    def says(self, sentence: int, pattern: re.Pattern[str]) -> bool:
        """Remembered, since a table may be one sentence in which each value asks the same."""
        if (sentence, pattern) not in self._said:
            self._said[sentence, pattern] = bool(pattern.search(self.text_of(sentence)))
        return self._said[sentence, pattern]

    @cached_property
    def _said(self) -> dict[tuple[int, re.Pattern[str]], bool]:
        return {}

    def entities_in(self, sentence: int, kind: str) -> dict[int, Entity]:
        """By token."""
        return {token: self.entities[token] for token in self.tokens_in(sentence, kind)}

    def tokens_in(self, sentence: int, kind: str) -> list[int]:
        tokens = self.by_type.get(kind, [])
        first, end = (
            bisect_left(tokens, at) for at in self.sentence_of.searchsorted([sentence, sentence + 1])
        )
        return tokens[first:end]

    def label_of(self, token: int) -> frozenset[int]:
        """The words by which a provision is named, as in `Article 10 (freedom of expression)`."""
        entity = self.entities.get(token)
        if not entity or not entity.section or not (found := _LABEL.match(self.text, entity.end)):
            return frozenset()
        inside = slice(token + 1, bisect_left(self.spans[:, 0], found.end(), token))
        return frozenset(self.terms[inside][self.is_content[inside]].tolist())

    def frame_of(self, token: int) -> list[int]:
        """The terms from the word of content before it to the token after it."""
        return list(self.terms[self._content_before(token) : token + 2].tolist())

    def gap_around(self, token: int) -> tuple[int, int]:
        """The text inside its frame, where its negation and its prefix stand."""
        sentence, before = self.sentences[self.sentence_of[token]], self._content_before(token)
        start = sentence.start if self.terms[before] == EDGE else int(self.spans[before, 1])
        return start, sentence.end if self.terms[token + 1] == EDGE else int(self.spans[token + 1, 0])

    def _content_before(self, token: int) -> int:
        return next(at for at in range(token - 1, -1, -1) if self.terms[at] == EDGE or self.is_content[at])

    @cached_property
    def tells_of_a_dissent(self) -> bool:
        return bool(language_for(self.language).verdicts.dissent.search(self.text))

    @cached_property
    def by_type(self) -> dict[str, list[int]]:
        tokens = defaultdict(list)
        for token, entity in self.entities.items():
            tokens[entity.type].append(token)
        return tokens

    @cached_property
    def by_key(self) -> dict[str, list[int]]:
        tokens = defaultdict(list)
        for token, entity in self.entities.items():
            for key in set(entity.implies):
                tokens[key].append(token)
        return tokens

    @cached_property
    def _words(self) -> list[str]:
        return sorted(set(_TOKEN.findall(fold(self.text))))

    def has_word(self, word: str) -> bool:
        """In any form: one of the two words begins with most of the other."""
        word, wording = fold(word), language_for(self.language).wording
        if any(word in names and any(map(self._has, names)) for names in wording.synonyms):
            return True
        root = wording.shortest_root
        stem = word[: max(root, len(word) - 3)]
        at = bisect_left(self._words, stem)
        if len(stem) >= root - 1 and any(found.startswith(stem) for found in self._words[at : at + 1]):
            return True
        shortest = min(root, max(root - 2, len(word) - 2), len(word))
        return any(self._has(word[:end]) for end in range(shortest, min(len(word), 40) + 1))

    @cached_property
    def initials(self) -> set[str]:
        return {initials_of(self.word(token)) for token in self.by_type.get("name", ())}

    def _has(self, word: str) -> bool:
        at = bisect_left(self._words, word)
        return self._words[at : at + 1] == [word]

    @cached_property
    def signature(self) -> bytes:
        return signature_of(self, np.arange(len(self.terms)))

    @cached_property
    def _counts(self) -> tuple[Hashes, Indexes]:
        return np.unique(self.terms, return_counts=True)

    def counts(self, terms: Hashes) -> Indexes:
        known, counts = self._counts
        places = np.minimum(np.searchsorted(known, terms), len(known) - 1)
        return np.where(known[places] == terms, counts[places], 0)

    @cached_property
    def _by_term(self) -> tuple[Hashes, Indexes]:
        order = np.argsort(self.terms, kind="stable")
        return self.terms[order], order

    def uses(self, terms: Hashes) -> Indexes:
        """The tokens of these distinct terms, in reading order."""
        ordered, tokens = self._by_term
        runs = map(slice, ordered.searchsorted(terms), ordered.searchsorted(terms, "right"))
        return np.sort(np.concatenate([tokens[:0], *(tokens[run] for run in runs)]))

    def sentences_with(self, terms: Hashes) -> NDArray[np.bool_]:
        """By sentence and term."""
        unique, columns = np.unique(terms, return_inverse=True)
        tokens = self.uses(unique)
        held = np.zeros((len(self.sentences), len(unique)), np.bool_)
        held[self.sentence_of[tokens], np.searchsorted(unique, self.terms[tokens])] = True
        return held[:, columns]

    def rarities(self, terms: Hashes) -> Floats:
        """Near 1 for a term that the text has once, and near 0 for one in every sentence."""
        scale = np.log(len(self.sentences) + 10)
        return np.asarray(np.clip(1 - np.log(np.maximum(self.counts(terms), 1)) / scale, 0.05, 1), np.float32)


def initials_of(name: str) -> str:
    return "".join(word[0] for word in name.split()) if " " in name else name


def signature_of(parsed: ParsedText, tokens: Indexes) -> bytes:
    """Equal for the same words and values, however the values are spelled."""
    tokens = tokens[parsed.terms[tokens] != EDGE]
    return np.asarray(parsed.terms[tokens] + parsed.is_negated[tokens], "<u4").tobytes()


def read_source(source: Source, reading: Reading) -> ParsedText:
    entities = find_entities(source.text, source.language, reading.citations)
    roles = [label.role for label in reading.labels]
    frame = [
        part for part, role in zip(source.segments, roles, strict=True) if role in ("header", "disposition")
    ]
    courts = (
        entity
        for entity in entities
        if entity.type == "court" and any(part.start <= entity.start < part.end for part in frame[:_FRAME])
    )
    parsed = _read(source.text, source.language, source.segments, entities, instances_among(courts))
    own = reading.particulars
    return replace(parsed, roles=roles, decided=own.decided, own_keys=_own_keys(own, parsed))


def _own_keys(own: Particulars, parsed: ParsedText) -> frozenset[str]:
    court = find_entities((own.court or "")[:_LONGEST_NAME], parsed.language, ())
    name_instances(court, parsed.instances)
    number = [parsed.entities[at] for at in parsed.by_type.get("case_number", ())[:1]]
    day = _DAY.match(own.decided or "")
    dates = [date((0, 0), 0, int(day[1]), int(day[2]), int(day[3]))] if day else []
    court = court or [parsed.entities[at] for at in parsed.by_type.get("court", ())[:1]]
    return frozenset(key for entity in (*court, *number, *dates) for key in entity.implies)


def read_summary(summary: str, source: ParsedText) -> ParsedText:
    """Its citations are read as if it ended the decision, so that `Pp.` means the same act in both."""
    head = source.text + _SEAM
    citations = [
        Citation(found.kind, found.key, found.start - len(head), found.end - len(head), found.also)
        for found in find_citations(head + summary, source.language, source.decided)
        if found.start >= len(head)
    ]
    entities = find_entities(summary, source.language, citations)
    sentences = split(summary, source.language)
    entities = [entity for entity in entities if not _is_layout(entity, summary)]
    return _read(summary, source.language, sentences, entities, source.instances)


def _is_layout(entity: Entity, summary: str) -> bool:
    """The number of a list's item, or capitals where all are."""
    if entity.type == "name":
        return summary.isupper()
    line = summary.rfind("\n", 0, entity.start) + 1
    item = _LIST_ITEM.match(summary, line)
    return entity.type == "number" and item is not None and entity.end <= item.end()


def _read(
    text: str, language: str, sentences: Sequence[Segment], found: list[Entity], instances: dict[str, str]
) -> ParsedText:
    name_instances(found, instances)
    wording = language_for(language).wording
    entities: dict[int, Entity] = {}
    rows: list[tuple[int, int, int, int, int, bool, bool]] = [(EDGE, EDGE, 0, 0, 0, False, False)]
    sentence, is_negated = 0, False
    for start, end, entity in _tokens(text, found):
        while sentence + 1 < len(sentences) and start >= sentences[sentence + 1].start:
            sentence, is_negated = sentence + 1, False
            rows.append((EDGE, EDGE, start, start, sentence, False, False))
        if entity:
            entities[len(rows)] = entity
            term, shape, is_content = crc32(" ".join(entity.keys).encode()), crc32(entity.type.encode()), True
        else:
            word = text[start:end].lower()
            is_negated = is_negated or word in wording.negations
            if (word in wording.negations or word in wording.particles) and word not in wording.same:
                continue
            if opposite := opposite_of(word, language):
                word, is_negated = opposite, not is_negated
            term = shape = crc32(term_of(word, language).encode())
            is_content = word not in wording.function_words
        rows.append((term, shape, start, end, sentence, is_negated and is_content, is_content))
        is_negated = is_negated and not is_content
    rows.append((EDGE, EDGE, len(text), len(text), sentence, False, False))
    table = np.array(rows, np.intp)
    terms, shapes = table[:, :2].T.astype(np.uint32)
    negated, content = table[:, 5:].T.astype(np.bool_)
    return ParsedText(
        text,
        language,
        sentences,
        entities,
        terms,
        shapes,
        table[:, 2:4],
        table[:, 4],
        negated,
        content,
        instances,
    )


def _tokens(text: str, entities: list[Entity]) -> Iterator[tuple[int, int, Entity | None]]:
    waiting = entities[::-1]
    for found in _TOKEN.finditer(blanked(text, entities)):
        if found[0][0] != "\0":
            yield *found.span(), None
        while waiting and waiting[-1].start < found.end():
            entity = waiting.pop()
            yield entity.start, entity.end, entity
