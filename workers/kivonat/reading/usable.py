"""Which segments could stand in an extract."""

from kivonat.languages.cues import Cue
from kivonat.messages import Role
from kivonat.reading.outline import Outline

_USABLE_ROLES = {"disposition", "facts", "party", "lower_court", "reasoning"}
_FEWEST_WORDS = 3
_LONGEST_HEADING = 120


def usable_sentences(outline: Outline, roles: list[Role]) -> list[int]:
    usable = [i for i, role in enumerate(roles) if role in _USABLE_ROLES and i not in outline.headings]
    sentences = [at for at in usable if _is_sentence(outline, at) and not _is_unfit(outline, at, roles[at])]
    return sentences or [index for index in usable if any(map(str.isalpha, outline.texts[index]))]


def _is_unfit(outline: Outline, index: int, role: Role) -> bool:
    """A defendant's personal data before the conviction, or what would follow from a rejected view."""
    text = outline.texts[index]
    if role == "disposition":
        return not outline.cues[index] & Cue.ORDERS and bool(outline.splitting.personal_data.search(text))
    return role == "reasoning" and bool(outline.kind and outline.kind.supposed.match(text))


def _is_sentence(outline: Outline, index: int) -> bool:
    """False for fragments, unknown headings, and page furniture alone."""
    text = outline.texts[index]
    if len(text) < _LONGEST_HEADING:
        words = sum(word[:2].isalpha() for word in text.split())
        has_stop = text.rstrip(')]}”"’')[-1:] in ".!?" or outline.cues[index] & Cue.ORDERS
        has_stop = has_stop or bool(text[-1] == ";" and outline.kind and outline.kind.holding.match(text))
        if words < _FEWEST_WORDS or not has_stop or (text[0] in "([{" and text.rstrip(".")[-1] in ")]}"):
            return False
    return True
