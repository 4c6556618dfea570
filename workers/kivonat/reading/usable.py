"""Which segments could stand in an extract."""

from kivonat.languages.cues import Cue
from kivonat.messages import Role
from kivonat.reading.outline import Outline

_USABLE_ROLES = {"disposition", "facts", "party", "lower_court", "reasoning"}
_FEWEST_WORDS = 3
_LONGEST_HEADING = 120


def usable_sentences(outline: Outline, roles: list[Role]) -> list[int]:
    usable = [i for i, role in enumerate(roles) if role in _USABLE_ROLES and i not in outline.headings]
    # Nothing else says what the first order does, so it stays even with a page number in it.
    order = next((index for index in usable if roles[index] == "disposition"), None)
    sentences = [index for index in usable if _is_sentence(outline, index)]
    return [index for index in sentences if index == order or not _has_furniture(outline, index)] or [
        index for index in usable if any(map(str.isalpha, outline.texts[index]))
    ]


def _is_sentence(outline: Outline, index: int) -> bool:
    """False for fragments, unknown headings, and page furniture alone."""
    text = outline.texts[index]
    if len(text) < _LONGEST_HEADING:
        words = sum(word[:2].isalpha() for word in text.split())
        has_stop = text.rstrip(')]}”"’')[-1:] in ".!?" or outline.cues[index] & Cue.ORDERS
        if words < _FEWEST_WORDS or not has_stop or (text[0] in "([{" and text.rstrip(".")[-1] in ")]}"):
            return False
    return True


def _has_furniture(outline: Outline, index: int) -> bool:
    text, furniture = outline.texts[index], outline.splitting.furniture
    return "\n" in text and any(
        len(line) < 60 and furniture.fullmatch(line.strip()) for line in text.split("\n")[1:-1]
    )
