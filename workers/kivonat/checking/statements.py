"""What a summary's sentence says that a court did, or of how a party fared."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from kivonat.checking.clauses import clause_span
from kivonat.checking.parsed import ParsedText
from kivonat.languages import language_for
from kivonat.languages.retelling import Patterns

Span = tuple[int, int]

_WORD = re.compile(r"[^\W\d]+")
_REACH = 300
_MOST_STATEMENTS = 20  # in a sentence


@dataclass(frozen=True)
class Statement:
    summary: ParsedText
    says: str  # an outcome's key, or a name in the table `says`
    start: int
    end: int
    is_negated: bool
    named: Span | None = None  # a party that is not the clause's subject

    @cached_property
    def token(self) -> int:
        """Its last."""
        return int(self.summary.spans[:, 0].searchsorted(self.end)) - 1

    @property
    def patterns(self) -> Patterns:
        return language_for(self.summary.language).retelling.patterns

    @cached_property
    def clause(self) -> Span:
        return clause_span(self.summary, self.token)

    def has(self, pattern: re.Pattern[str]) -> bool:
        """In its clause."""
        return bool(pattern.search(self.summary.text, *self.clause))

    @property
    def is_of_the_claim(self) -> bool:
        return self.has(language_for(self.summary.language).verdicts.claim) or self.has(self.patterns.claim)

    @property
    def is_of_costs(self) -> bool:
        return self.has(self.patterns.costs)

    @property
    def is_wholly(self) -> bool:
        return self.has(language_for(self.summary.language).verdicts.wholly)

    @property
    def is_partial(self) -> bool:
        """Of a mere part, anything may be true."""
        return self.has(language_for(self.summary.language).verdicts.partly) or self.has(
            self.patterns.limited
        )

    @cached_property
    def party(self) -> Span | None:
        """The last word of the name of whom it is about."""
        text, patterns = self.summary.text, self.patterns
        subject = patterns.subject.match(text, self.clause[0], self.start)
        words = _WORD.finditer(text, *subject.span()) if subject else ()
        names = [word.span() for word in words if not patterns.no_name.fullmatch(word[0])]
        asides = [found.span() for found in patterns.aside.finditer(text, self.clause[0], self.start)]
        names = [name for name in names if not any(start <= name[0] < end for start, end in asides)]
        return self.named or (names[-1] if names else None)

    @property
    def is_asserted(self) -> bool:
        sentence, text = self.summary.sentences[self.summary.sentence_of[self.token]], self.summary.text
        before = text[max(sentence.start, self.start - _REACH) : self.start]
        return not self.patterns.unreal.search(f"{before}\0{text[self.end : self.clause[1]]}")


def statements_in(summary: ParsedText, sentence: int) -> list[Statement]:
    found: list[Statement] = []
    for new in (*_verbs(summary, sentence), *_phrases(summary, sentence)):
        if len(found) < _MOST_STATEMENTS and all(new.token != old.token for old in found):
            found.append(new)
    return sorted((each for each in found if each.is_asserted), key=lambda each: each.start)


def _verbs(summary: ParsedText, sentence: int) -> Iterator[Statement]:
    for token, verb in summary.entities_in(sentence, "outcome").items():
        yield Statement(summary, verb.keys[0], verb.start, verb.end, bool(summary.is_negated[token]))
    well_founded = language_for(summary.language).verdicts.well_founded
    for token in summary.tokens_of(sentence).tolist():
        start, end = summary.spans[token].tolist()
        if well_founded.fullmatch(summary.text, start, end):
            # To find a claim or an appeal well founded is to grant it.
            is_denied = summary.is_negated[token - 1 : token + 1].sum() == 1
            yield Statement(summary, "dismissed" if is_denied else "granted", start, end, False)


def _phrases(summary: ParsedText, sentence: int) -> Iterator[Statement]:
    retelling, part = language_for(summary.language).retelling, summary.sentences[sentence]
    for says, pattern in retelling.says.items():
        for found in pattern.finditer(summary.text, part.start, part.end):
            before = summary.text[max(part.start, found.start() - _REACH) : found.start()]
            negation = retelling.patterns.negation
            is_negated = any(negation.search(before + found[0][:at]) for at in _word_starts(found[0]))
            if "name" not in pattern.groupindex:
                yield Statement(summary, says, *found.span(), is_negated)
            elif found["name"] != found[0] or not retelling.patterns.no_name.fullmatch(found[0]):
                yield Statement(summary, says, *found.span(), is_negated, found.span("name"))


def _word_starts(words: str) -> list[int]:
    return [word.start() for word in _WORD.finditer(words)]
