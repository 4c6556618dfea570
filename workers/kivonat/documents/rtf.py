"""RTF. Only striprtf's tables serve: its reader loses list numbers and keeps deleted text."""

from collections.abc import Iterable
from itertools import chain, groupby, pairwise
from operator import itemgetter

from kivonat.documents.limits import too_much_text
from kivonat.documents.office_characters import at_height
from kivonat.documents.rtf_commands import BARRIER, PARAGRAPH_END
from kivonat.documents.rtf_groups import Look, Story, runs_of
from kivonat.documents.rtf_source import cut
from kivonat.documents.rtf_text import decode
from kivonat.errors import Refused
from kivonat.messages import MAX_TEXT_CHARACTERS
from kivonat.reading.notes import with_notes

_LONGEST_LABEL = 100


def read(data: bytes) -> str:
    if data.find(b"{") != data.find(b"\\rtf") - 1 or b"{" not in data:
        # Whatever took the braces took backslashes too, so commands cannot be told from words.
        raise Refused("unreadable", "the file is damaged RTF that has lost its braces; download it again")
    runs = groupby(runs_of(cut(data)), itemgetter(0))
    text = _laid_out((look, BARRIER.join(map(itemgetter(1), alike))) for look, alike in runs if look)
    # \u spells a character past U+FFFF as two halves.
    return text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")


def _laid_out(stretches: Iterable[tuple[Look, bytes]]) -> str:
    """Each text box follows the paragraph that it hangs on, and the notes follow all."""
    body: list[str] = []
    notes: list[list[str]] = []
    boxes: list[list[str]] = []
    labels: dict[Story, str] = {}  # each waits for its paragraph's text
    length, was_label = 0, False
    for (look, escaped), (_, following) in pairwise(chain(stretches, [(Look(Story.BODY), b"")])):
        story = body
        if look.story is not Story.BODY:
            stories = notes if look.story is Story.NOTE else boxes
            if look.opens_story or not stories:
                stories.append([])
            story = stories[-1]
        text = _shown(look, escaped, story[-1] if story else "\n", following)
        length += len(text)
        if length > MAX_TEXT_CHARACTERS:
            raise too_much_text()
        if look.is_label:
            labels[look.story] = (labels.get(look.story, "")[:_LONGEST_LABEL] if was_label else "") + text
        elif text:
            if (label := labels.pop(look.story, "")) and text[0] != "\n":
                story.append("•\t" if label == "o\t" else label)  # Word's hollow bullet is a letter
            if boxes and story is body and "\n" in text:
                text = text.replace("\n", "\n" + _emptied(boxes), 1)
            story.append(text)
        elif PARAGRAPH_END in escaped:  # a hidden paragraph shows no number
            labels.pop(look.story, "")
        was_label = look.is_label
    ending = "\n" + _emptied(boxes) if boxes else ""
    return with_notes("".join(body) + ending, map("".join, notes))


def _shown(look: Look, escaped: bytes, before: str, following: bytes) -> str:
    if look.is_unseen:
        return "\n" if PARAGRAPH_END in escaped and before[-1] != "\n" else ""
    text = decode(
        escaped, look.font, look.fallback_length, (before[-1].encode(errors="ignore"), following[:1])
    )
    return at_height(text, look.height, before) if look.height else text


def _emptied(boxes: list[list[str]]) -> str:
    text = "".join("".join(box).rstrip("\n") + "\n" for box in boxes if box)
    boxes.clear()
    return text
