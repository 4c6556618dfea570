"""Whether a sentence is suspended as a summary says. None stands for not known."""

from kivonat.checking.lawsuit import Lawsuit
from kivonat.checking.statements import Statement
from kivonat.languages import language_for

OF_A_PUNISHMENT = ("suspended", "executable", "put on probation")


def was_punished(said: Statement, case: Lawsuit, *, by_a_lower_court: bool) -> bool | None:
    source, patterns = case.source, said.patterns
    if case.reading.area != "criminal" or said.is_negated:
        return None
    if said.says == "put on probation":
        return None if case.tells(language_for(source.language).retelling.says[said.says]) else False
    is_suspended = _is_suspended(case)
    if is_suspended is None or (by_a_lower_court and case.has_remedy_succeeded is not False):
        return False if said.says == "suspended" and not case.tells(patterns.suspended) else None
    if by_a_lower_court and len(case.reading.history) > 1:
        return None
    return is_suspended == (said.says == "suspended")


def _is_suspended(case: Lawsuit) -> bool | None:
    """In the end. Of several accused, each may have fared differently."""
    patterns = language_for(case.source.language).retelling.patterns
    if not case.tells(patterns.suspended):
        return False if case.tells(patterns.prison) else None
    if case.tells(patterns.several_accused) or case.tells(patterns.suspension_ends):
        return None
    if case.orders_it(patterns.suspended):
        return True
    if case.is_on_review or case.reading.outcome == "inadmissible":
        told = (at for at, role in enumerate(case.source.roles) if role == "lower_court")
        is_kept = case.has_remedy_succeeded is False
        return True if is_kept and any(case.source.says(at, patterns.suspended) for at in told) else None
    return False if case.orders_it(patterns.prison) else None
