"""Which court a summary's statement is about."""

from typing import Literal

from kivonat.checking.clauses import court_before, speaker_at, speakers_named
from kivonat.checking.courts import FIRST, SECOND, THIRD
from kivonat.checking.lawsuit import Lawsuit
from kivonat.checking.statements import Statement
from kivonat.languages.entity import fold
from kivonat.messages import Instance

Actor = Instance | Literal["own", "other", "unnamed"]  # `own` is the deciding court


def actor_of(said: Statement, case: Lawsuit) -> Actor:
    summary, history, patterns = said.summary, case.reading.history, said.patterns
    court = court_before(summary, said.token)
    # In `the trial court…, but the county court…`, the second is no entity.
    later = patterns.kind_of_court.findall(summary.text, court.end, said.start) if court else []
    if later and any(key.endswith(fold(later[-1])) for key in case.source.own_keys):
        return "own"
    speaker = "other" if later else speaker_at(summary, said.token, case.source)
    if speaker != "other":
        return "own" if said.has(patterns.own_speaker) else speaker
    written = later or ([summary.text[slice(*court.core)]] if court else speakers_named(summary, said.token))
    name = written[-1] if written else ""
    named = [each for each in history if name and fold(each.court or "").endswith(fold(name))]
    if len(named) == 1:
        return named[0]
    in_order: list[Actor] = [*history, "own"] if history else []
    for actor, pattern in zip(in_order, (patterns.first_instance, patterns.second_instance), strict=False):
        if pattern.search(name):
            return actor
    return "other"


def names_its_court(said: Statement) -> bool:
    """In its own clause."""
    court = court_before(said.summary, said.token)
    return (court is not None and court.start >= said.clause[0]) or said.has(said.patterns.kind_of_court)


def telling_of(lower: Instance, case: Lawsuit) -> int:
    """The source's sentence that tells what a lower court did."""
    source, key = case.source, (FIRST, SECOND, THIRD)[min(case.reading.history.index(lower), 2)]
    told = [at for at in case.told_verbs if source.role_at(at) == "lower_court"] or case.told_verbs
    own = (at for at in told if (court := court_before(source, at)) and key in court.implies)
    token = next(own, told[0] if told else None)
    return int(source.sentence_of[token]) if token else case.passage
