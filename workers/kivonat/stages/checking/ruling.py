"""A summary that has the deciding court do what its ruling does not."""

from kivonat.languages.entities import substitute
from kivonat.languages.wording import wording_of
from kivonat.messages import Outcome
from kivonat.stages.checking.fault import Fault
from kivonat.stages.checking.reading import Reading

_ON_APPEAL = ("upheld", "quashed", "modified")
# By what the summary says: the outcomes of which that cannot be true.
_CONTRADICTS: dict[str, tuple[Outcome, ...]] = {
    "upheld": ("quashed", "modified", "granted"),
    "quashed": ("upheld", "dismissed", "inadmissible"),
    "modified": ("upheld", "dismissed", "inadmissible"),
    "dismissed": ("granted",),
    "granted": ("dismissed", "inadmissible"),
    "dismissed the whole claim": ("granted", "partly_granted"),
    "granted the whole claim": ("dismissed", "inadmissible", "partly_granted"),
    "dismissed the appeal": ("granted", "quashed"),
    "granted the appeal": ("dismissed", "inadmissible", "upheld"),
    "admitted": ("inadmissible",),
    "inadmissible": ("granted", "dismissed"),
    "convicted": ("acquitted",),
    "acquitted": ("convicted",),
}
_OBJECT_REACH = 40


def contradiction(summary: Reading, token: int, source: Reading, outcome: Outcome | None) -> Fault | None:
    verb = _verb_at(summary, token)
    if not verb or not is_the_deciding_courts(summary, token, source):
        return None
    said = verb + _object_of(summary, token, verb)
    is_of_a_part = said == "dismissed" and wording_of(summary.language).partly.search(
        _clause_of(summary, token)
    )
    if outcome not in _CONTRADICTS[said] or is_of_a_part:
        return None
    ruling = [number for number, part in enumerate(source.sentences) if part.role == "disposition"]
    orders = {
        source.entities[at].keys[0]: at
        for at in source.by_type.get("outcome", ())
        if source.sentence_of[at] in ruling
    }
    if not ruling or (verb in orders and outcome != "partly_granted"):
        return None
    first, edit = next(iter(orders.values()), None), None
    if first and len(orders) == 1 and all(name in _ON_APPEAL for name in (said, *orders)):
        old, new = summary.entities[token], source.entities[first]
        edit = substitute(source.language, summary.text, old, source.text, new)
    start, end = summary.spans[token].tolist()
    return Fault(
        start,
        end,
        "outcome",
        "reversed",
        ruling[-1] if first is None else int(source.sentence_of[first]),
        edit,
    )


def _verb_at(summary: Reading, token: int) -> str | None:
    """To find a claim or an appeal well founded is to grant it."""
    if entity := summary.entities.get(token):
        return entity.keys[0] if entity.type == "outcome" and not summary.is_negated[token] else None
    wording, (start, end) = wording_of(summary.language), summary.spans[token].tolist()
    if not wording.well_founded.fullmatch(summary.text, start, end):
        return None
    clause = _clause_of(summary, token)
    if wording.partly.search(clause) or not (wording.claim.search(clause) or wording.appeal.search(clause)):
        return None
    return "dismissed" if summary.is_negated[token - 1 : token + 1].sum() == 1 else "granted"


def _clause_of(summary: Reading, token: int) -> str:
    sentence, (start, end) = summary.sentences[summary.sentence_of[token]], summary.spans[token].tolist()
    before, after = summary.text[sentence.start : start], summary.text[end : sentence.end]
    return before.rpartition(", ")[2] + " " + after.partition(", ")[0]


def _object_of(summary: Reading, token: int, verb: str) -> str:
    wording, clause = wording_of(summary.language), _clause_of(summary, token)
    if verb not in ("granted", "dismissed"):
        return ""
    if wording.appeal.search(clause):
        return " the appeal"
    sentence = summary.sentences[summary.sentence_of[token]]
    is_bare = verb == "dismissed" and wording.claim.search(clause)
    is_whole = (is_bare or wording.wholly.search(clause)) and not wording.partly.search(
        summary.text, sentence.start, sentence.end
    )
    return " the whole claim" if is_whole else ""


def is_the_deciding_courts(summary: Reading, token: int, source: Reading) -> bool:
    """By the last court before the verb that has no ending; with none, unless someone else is named."""
    sentence = summary.sentences[summary.sentence_of[token]]
    courts = [summary.entities[at] for at in summary.by_type.get("court", ()) if at < token]
    subjects = [court for court in courts if court.start >= sentence.start and not court.ending]
    owned = wording_of(source.language).of_a_court
    if subjects := [court for court in subjects if not owned.match(summary.text, court.end)]:
        return subjects[-1].stands_in(source.own_keys)
    if any(
        sentence.start <= summary.entities[at].start and at < token for at in summary.by_type.get("name", ())
    ):
        return False
    end = min(sentence.end, int(summary.spans[token, 1]) + _OBJECT_REACH)
    return not wording_of(source.language).other_speaker.search(summary.text, sentence.start, end)
