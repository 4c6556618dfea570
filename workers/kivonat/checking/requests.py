"""Whether a claim, an appeal or a petition fared as a summary says. None stands for not known."""

from kivonat.checking.lawsuit import OTHER_SIDE, Lawsuit
from kivonat.checking.statements import Statement
from kivonat.languages import language_for
from kivonat.languages.rulings import Act
from kivonat.reading.outcome import LOSES, UNDOES, WINS


def on_a_request(said: Statement, is_granted: bool, case: Lawsuit) -> bool | None:
    patterns, reading = said.patterns, case.reading
    # What was not admitted has failed, but it was not dismissed.
    is_loose = reading.outcome == "inadmissible" and said.says == "dismissed" and not said.is_of_the_claim
    if said.has(patterns.side_issue) or (is_loose and not is_granted and "dismissed" not in case.orders):
        return None
    is_a_petition = reading.area == "constitutional" or not case.is_on_review
    is_of_an_appeal = said.has(
        patterns.remedy if reading.area else language_for(said.summary.language).verdicts.appeal
    )
    if is_of_an_appeal and not said.has(patterns.claim):
        if case.is_on_review or reading.outcome == "inadmissible" or not reading.area:
            return _on_the_remedy(said, is_granted, case)
        return None
    if said.has(patterns.petition):
        if is_a_petition:
            return on_the_claim(said, is_granted, reading.merits or reading.outcome)
        return _on_the_remedy(said, is_granted, case) if reading.area == "criminal" else None
    if said.is_of_the_claim:
        if said.has(patterns.ones_claim) and case.has_several("claimant") and not case.winner:
            return None
        truth = on_the_claim(said, is_granted, reading.merits or reading.outcome)
        if truth is None and not is_granted and reading.outcome == "granted" and not case.is_on_review:
            return False if not case.acts & (LOSES | Act.DISMISSES_REQUEST) else None
        if reading.merits == "open" and not case.acts & (WINS if is_granted else LOSES):
            return False if case.acts & Act.REMANDS and not said.is_partial else None
        return truth if reading.area != "constitutional" else None
    if reading.area == "constitutional" and goes_on_about_the_petition(said):
        return on_the_claim(said, is_granted, reading.merits or reading.outcome)
    if said.token in said.summary.entities and not reading.area and not said.is_partial:
        return on_the_claim(said, is_granted, reading.outcome)
    return None


def goes_on_about_the_petition(said: Statement) -> bool:
    """As in `it examined the complaint, and found it well founded`."""
    text, patterns = said.summary.text, said.patterns
    start = said.summary.sentences[said.summary.sentence_of[said.token]].start
    return bool(patterns.petition_examined.search(text, start, said.start))


def _on_the_remedy(said: Statement, is_granted: bool, case: Lawsuit) -> bool | None:
    has_succeeded = case.has_remedy_succeeded
    # Before a court of review, an appeal is the one to the court below.
    is_earlier = len(case.reading.history) > 1 and case.reading.area not in ("criminal", None)
    if has_succeeded is None or (is_earlier and not said.has(said.patterns.review)):
        return None
    if not has_succeeded:
        # An appeal may be right on a point, or on the costs, and still change nothing.
        is_a_point = case.reading.outcome == "upheld" and (
            said.has(said.patterns.hardly) or (said.is_partial and case.acts & UNDOES)
        )
        return None if is_granted and is_a_point else not is_granted
    if len(case.appellants) > 1 or (not case.appellants and not said.has(said.patterns.review)):
        return None
    if is_granted and said.has(said.patterns.in_part):
        return True if case.acts & Act.IN_PART or case.reading.merits in ("partly_granted", "open") else None
    # A criminal court changes a judgment of its own motion too.
    is_mixed = case.acts & Act.IN_PART and (
        case.reading.area == "criminal" or any(map(case.has_several, OTHER_SIDE))
    )
    return None if said.is_partial or (is_mixed and not is_granted) else is_granted


def on_the_claim(said: Statement, is_granted: bool, fate: str | None) -> bool | None:
    if fate == "partly_granted":
        if is_granted and said.has(said.patterns.in_part):
            return True
        is_whole = said.is_wholly or (not is_granted and said.is_of_the_claim)
        return False if is_whole and not _is_hedged(said) else None
    if fate in ("dismissed", "inadmissible"):
        return not is_granted
    if fate == "granted":
        return None if said.is_partial else is_granted
    return None


def _is_hedged(said: Statement) -> bool:
    """Beside an award, `dismissed the claim` means the rest of it. `In full` means all."""
    summary, partly = said.summary, language_for(said.summary.language).verdicts.partly
    if said.is_wholly and said.has(said.patterns.claim):
        return said.has(said.patterns.narrowed)
    return said.is_partial or summary.says(int(summary.sentence_of[said.token]), partly)
