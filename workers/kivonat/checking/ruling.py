"""A summary that has a court do what it did not."""

from kivonat.checking import history
from kivonat.checking.clauses import clause_of, court_before, goes_on, speaker_at
from kivonat.checking.fault import Edit, Fault
from kivonat.checking.parsed import ParsedText
from kivonat.languages import language_for
from kivonat.languages.entities import substitute
from kivonat.messages import Outcome

_ON_APPEAL = ("upheld", "quashed", "modified")
# By what the summary says: the outcomes of which that cannot be true.
_CONTRADICTS: dict[str, tuple[Outcome, ...]] = {
    "upheld": ("quashed", "modified", "granted"),
    "upheld in full": ("quashed", "modified", "granted"),
    "quashed": ("upheld", "dismissed", "inadmissible"),
    "modified": ("upheld", "dismissed", "inadmissible"),
    "dismissed": ("granted",),
    "granted": ("dismissed", "inadmissible"),
    "granted the claim": ("dismissed", "inadmissible"),
    "dismissed the whole claim": ("granted", "partly_granted"),
    "granted the whole claim": ("dismissed", "inadmissible", "partly_granted"),
    "dismissed the appeal": ("granted", "quashed"),
    "granted the appeal": ("dismissed", "inadmissible", "upheld"),
    "admitted": ("inadmissible",),
    "inadmissible": ("granted", "dismissed"),
    "convicted": ("acquitted",),
    "acquitted": ("convicted",),
    "not upheld": ("upheld",),
    "not quashed": ("quashed",),
    "not acquitted": ("acquitted",),
    "not convicted": ("convicted",),
}

_OPPOSITES = {"raised": "lowered", "lowered": "raised"}


def contradiction(
    summary: ParsedText, token: int, source: ParsedText, outcome: Outcome | None
) -> Fault | None:
    verb = _verb_at(summary, token)
    if not verb:
        return None
    speaker = speaker_at(summary, token, source)
    if speaker == "other":
        return _of_a_lower_court(summary, token, verb, source)
    if speaker == "unnamed" and verb in _ON_APPEAL and verb in history.told_verbs(source).values():
        return None
    said = _statement(summary, token, verb)
    is_on_the_merits = said.endswith(("claim", "convicted", "acquitted"))
    real = history.fate_of_the_claim(source, outcome) if is_on_the_merits else outcome
    ruling = [number for number, role in enumerate(source.roles) if role == "disposition"]
    orders = {
        entity.keys[0]: at
        for number in ruling
        for at, entity in source.entities_in(number, "outcome").items()
    }
    is_one_of_them = verb in orders and outcome != "partly_granted" and said != "upheld in full"
    is_contradicted = real in _CONTRADICTS.get(said, ()) or _OPPOSITES.get(verb) in orders
    if not is_contradicted or not ruling or is_one_of_them:
        return None
    first = next(iter(orders.values()), None)
    is_clear = len(orders) == 1 and verb in _ON_APPEAL and outcome in orders.keys() & {"upheld", "quashed"}
    edit = _edit(summary, token, source, first) if first and is_clear else None
    return _reversed(summary, token, int(source.sentence_of[first]) if first else ruling[-1], edit)


def _of_a_lower_court(summary: ParsedText, token: int, verb: str, source: ParsedText) -> Fault | None:
    court = court_before(summary, token)
    if not court or verb not in ("granted", "dismissed"):
        return None
    done = history.verbs_on_the_claim(source, court.keys[0])
    if not done or verb in done or not history.is_about_the_whole_claim(summary, token):
        return None
    return _reversed(summary, token, int(source.sentence_of[min(done.values())]))


def _reversed(summary: ParsedText, token: int, sentence: int, edit: Edit | None = None) -> Fault:
    start, end = summary.spans[token].tolist()
    return Fault(start, end, "outcome", "reversed", sentence, edit)


def _edit(summary: ParsedText, token: int, source: ParsedText, order: int) -> Edit | None:
    if goes_on(summary, token):
        return None
    return substitute(
        source.language, summary.text, summary.entities[token], source.text, source.entities[order]
    )


def _verb_at(summary: ParsedText, token: int) -> str | None:
    """To find a claim or an appeal well founded is to grant it."""
    if entity := summary.entities.get(token):
        if entity.type != "outcome":
            return None
        return f"not {entity.keys[0]}" if summary.is_negated[token] else entity.keys[0]
    verdicts, (start, end) = language_for(summary.language).verdicts, summary.spans[token].tolist()
    if not verdicts.well_founded.fullmatch(summary.text, start, end):
        return None
    clause = clause_of(summary, token)
    if verdicts.partly.search(clause) or not (
        verdicts.claim.search(clause) or verdicts.appeal.search(clause)
    ):
        return None
    return "dismissed" if summary.is_negated[token - 1 : token + 1].sum() == 1 else "granted"


def _statement(summary: ParsedText, token: int, verb: str) -> str:
    """The verb with its object, as `_CONTRADICTS` has them. Of a mere part, anything may be true."""
    verdicts, clause = language_for(summary.language).verdicts, clause_of(summary, token)
    is_partial = summary.says(int(summary.sentence_of[token]), verdicts.partly)
    is_whole = verdicts.wholly.search(clause) and not is_partial
    if verb not in ("granted", "dismissed"):
        if verb.startswith("not") and is_partial:
            return ""
        return "upheld in full" if verb == "upheld" and is_whole else verb
    if verdicts.appeal.search(clause):
        return f"{verb} the appeal"
    is_of_the_claim = verdicts.claim.search(clause)
    if is_whole or (verb == "dismissed" and is_of_the_claim and not is_partial):
        return f"{verb} the whole claim"
    if verb == "granted":
        return "granted the claim" if is_of_the_claim else verb
    return "" if verdicts.partly.search(clause) else verb
