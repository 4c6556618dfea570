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
    is_found = False
    alleged: set[str] = set()  # the articles that anyone holds to be violated
    cleared: set[str] = set()
    for text, role in zip(outline.texts, roles, strict=True):
        sentence = text[:_SENTENCE_REACH]
        if not (articles := rulings.article.compiled.findall(sentence)):
            continue
        rest, denials = rulings.no_violation.compiled.subn("", sentence)
        finds = bool(rulings.violation.search(rest))
        alleged.update(filter(None, articles if finds else []))
        if role in own_roles and not rulings.not_a_finding.search(sentence):
            is_found = is_found or finds
            cleared.update(articles if denials else [])
    if is_found:
        return "partly_granted" if cleared else "granted"
    # A digest may leave out the complaint that succeeded.
    return "dismissed" if cleared and alleged <= cleared else None
