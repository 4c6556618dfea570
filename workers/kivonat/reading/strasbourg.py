"""Whether the European Court of Human Rights found a violation."""

from typing import Literal

from kivonat.languages.rulings import Rulings
from kivonat.messages import Role
from kivonat.reading.outline import Outline

_SENTENCE_REACH = 2000


def fate_of_application(
    outline: Outline, roles: list[Role], rulings: Rulings
) -> Literal["granted", "partly_granted", "dismissed"] | None:
    own_roles = ("disposition",) if "disposition" in roles else ("reasoning", "routine")
    is_found = is_denied = is_in_doubt = False
    for text, role in zip(outline.texts, roles, strict=True):
        sentence = text[:_SENTENCE_REACH]
        if not rulings.article.search(sentence) or rulings.not_a_finding.search(sentence):
            continue
        rest, denials = rulings.no_violation.subn("", sentence)
        finds = bool(rulings.violation.search(rest))
        if role in own_roles:
            is_found, is_denied = is_found or finds, is_denied or bool(denials)
        elif role in ("facts", "lower_court") and "disposition" not in own_roles:
            is_in_doubt = is_in_doubt or finds  # it may be the court's own finding after all
    if is_found:
        return "partly_granted" if is_denied else "granted"
    return "dismissed" if is_denied and not is_in_doubt else None
