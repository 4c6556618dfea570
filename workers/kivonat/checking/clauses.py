"""The clause around a token, and whose act it tells."""

from bisect import bisect_left
from typing import Literal

from kivonat.checking.parsed import ParsedText
from kivonat.languages import language_for
from kivonat.languages.entity import Entity, fold

Speaker = Literal["own", "other", "unnamed"]  # `own` is the deciding court

_OBJECT_REACH = 40
_MOST_COURTS = 20
_CLAUSE_REACH = 600  # a table may be one sentence, however long


def clause_span(parsed: ParsedText, token: int) -> tuple[int, int]:
    sentence, (start, end) = parsed.sentences[parsed.sentence_of[token]], parsed.spans[token].tolist()
    breaks = language_for(parsed.language).verdicts.clause_break
    first, last = (
        min(max(sentence.start, start - _CLAUSE_REACH), start),
        min(sentence.end, end + _CLAUSE_REACH),
    )
    before = [found.end() for found in breaks.finditer(parsed.text, first, start)]
    after = breaks.search(parsed.text, end, last)
    return before[-1] if before else first, after.start() if after else last


def clause_of(parsed: ParsedText, token: int) -> str:
    return parsed.text[slice(*clause_span(parsed, token))]


def goes_on(summary: ParsedText, token: int) -> bool:
    """What follows a wrong verb, such as `and ordered a retrial`, would not fit the right one."""
    end = summary.sentences[summary.sentence_of[token]].end
    return bool(
        language_for(summary.language).verdicts.goes_on.search(
            summary.text, int(summary.spans[token, 1]), end
        )
    )


def court_before(parsed: ParsedText, token: int) -> Entity | None:
    """The sentence's last court before the token that stands as a subject."""
    owned = language_for(parsed.language).verdicts.of_a_court
    tokens = parsed.by_type.get("court", [])
    end = bisect_left(tokens, token)
    for at in reversed(tokens[max(0, end - _MOST_COURTS) : end]):
        court = parsed.entities[at]
        if parsed.sentence_of[at] != parsed.sentence_of[token]:
            break
        if not court.ending and not owned.match(parsed.text, court.end):
            return court
    return None


def speakers_named(summary: ParsedText, token: int) -> list[str]:
    """Those in its sentence, up to its object, who may not be the deciding court."""
    sentence = summary.sentences[summary.sentence_of[token]]
    end = min(clause_span(summary, token)[1], int(summary.spans[token, 1]) + _OBJECT_REACH)
    return language_for(summary.language).verdicts.other_speaker.findall(summary.text, sentence.start, end)


def speaker_at(summary: ParsedText, token: int, source: ParsedText) -> Speaker:
    if court := court_before(summary, token):
        return "own" if court.stands_in(source.own_keys) else "other"
    number = int(summary.sentence_of[token])
    if any(at < token for at in summary.entities_in(number, "name")):
        return "other"
    named = speakers_named(summary, token)
    if not named:
        return "unnamed"
    # `The court of appeal` is the deciding court if that is one.
    is_own = all(any(key.endswith(fold(name)) for key in source.own_keys) for name in named)
    return "own" if is_own else "other"
