"""The clause around a token, and whose act it tells."""

from bisect import bisect_left
from typing import Literal

from kivonat.languages.entity import Entity, fold
from kivonat.languages.verdicts import verdicts_of
from kivonat.stages.checking.reading import Reading

Speaker = Literal["own", "other", "unnamed"]  # `own` is the deciding court

_OBJECT_REACH = 40
_MOST_COURTS = 20
_CLAUSE_REACH = 600  # a table may be one sentence, however long


def clause_span(reading: Reading, token: int) -> tuple[int, int]:
    sentence, (start, end) = reading.sentences[reading.sentence_of[token]], reading.spans[token].tolist()
    breaks = verdicts_of(reading.language).clause_break
    first, last = (
        min(max(sentence.start, start - _CLAUSE_REACH), start),
        min(sentence.end, end + _CLAUSE_REACH),
    )
    before = [found.end() for found in breaks.finditer(reading.text, first, start)]
    after = breaks.search(reading.text, end, last)
    return before[-1] if before else first, after.start() if after else last


def clause_of(reading: Reading, token: int) -> str:
    return reading.text[slice(*clause_span(reading, token))]


def goes_on(summary: Reading, token: int) -> bool:
    """What follows a wrong verb, such as `és új eljárást rendelt el`, would not fit the right one."""
    end = summary.sentences[summary.sentence_of[token]].end
    return bool(verdicts_of(summary.language).goes_on.search(summary.text, int(summary.spans[token, 1]), end))


def court_before(reading: Reading, token: int) -> Entity | None:
    """The sentence's last court before the token that stands as a subject."""
    owned = verdicts_of(reading.language).of_a_court
    tokens = reading.by_type.get("court", [])
    end = bisect_left(tokens, token)
    for at in reversed(tokens[max(0, end - _MOST_COURTS) : end]):
        court = reading.entities[at]
        if reading.sentence_of[at] != reading.sentence_of[token]:
            break
        if not court.ending and not owned.match(reading.text, court.end):
            return court
    return None


def speaker_at(summary: Reading, token: int, source: Reading) -> Speaker:
    if court := court_before(summary, token):
        return "own" if court.stands_in(source.own_keys) else "other"
    number = int(summary.sentence_of[token])
    if any(at < token for at in summary.entities_in(number, "name")):
        return "other"
    sentence = summary.sentences[number]
    end = min(sentence.end, int(summary.spans[token, 1]) + _OBJECT_REACH)
    named = verdicts_of(source.language).other_speaker.findall(summary.text, sentence.start, end)
    if not named:
        return "unnamed"
    # `Az ítélőtábla` is the deciding court if that is one.
    is_own = all(any(key.endswith(fold(name)) for key in source.own_keys) for name in named)
    return "own" if is_own else "other"
