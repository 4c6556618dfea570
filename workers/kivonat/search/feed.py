"""Hits as an Atom feed."""

import re
import uuid
from collections.abc import Callable, Iterator, Sequence
from datetime import date
from xml.etree.ElementTree import Element, SubElement, tostring

from kivonat.display.card import extract_lines, heading_of
from kivonat.display.cautions import cautions_of
from kivonat.languages.card import card_table
from kivonat.search.keys import day_of
from kivonat.search.library import Hit

FEED_ENTRIES = 50
_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_UNDATED = "1970-01-01T00:00:00Z"


def feed_of(
    hits: Sequence[Hit], title: str, search: str, address_of: Callable[[Hit], str] | None = None
) -> bytes:
    """`search` identifies the feed. It is the feed's own address if the decisions have addresses too."""
    feed = Element("feed", xmlns="http://www.w3.org/2005/Atom")
    _add(feed, id=_urn(search), title=title, updated=max(map(_updated, hits), default=_UNDATED))
    _add(SubElement(feed, "author"), name="Kivonat")
    if address_of:
        SubElement(feed, "link", rel="self", href=search)
    for hit in hits:
        entry = SubElement(feed, "entry")
        names = [hit.brief.subject if hit.brief else None, hit.court, hit.case_number]
        _add(entry, id=_urn(hit.id), title=" · ".join(filter(None, names)) or hit.id, updated=_updated(hit))
        _add(entry, content="\n\n".join(filter(None, _card_of(hit))))
        if address_of:
            SubElement(entry, "link", href=address_of(hit))
    return bytes(tostring(feed, "utf-8", xml_declaration=True))


def _card_of(hit: Hit) -> Iterator[str]:
    """Bare sentences would pass a party's claim, or a quashed judgment, off as the law."""
    words = card_table(hit.language).words
    if hit.not_citable:
        yield f"! {words.warnings['not_citable']}: {hit.not_citable}"
    for each in cautions_of(hit.warnings, hit.language):
        yield " ".join([f"! {each.what}: {each.later}", *each.notes])
    yield str(heading_of(hit, hit.language).verdict)
    for line in extract_lines(hit, hit.notes, hit.language):
        yield " › ".join(filter(None, [line.label, "".join(run.text for run in line.runs)]))
        yield from (f"! {note}" for note in line.notes)
    if hit.edited:
        yield f"{words.edited}: {hit.edited.by}"


def _add(parent: Element, **texts: str) -> None:
    for name, text in texts.items():
        SubElement(parent, name).text = _NOT_IN_XML.sub(" ", text)


def _urn(name: str) -> str:
    return uuid.uuid5(uuid.NAMESPACE_URL, _NOT_IN_XML.sub(" ", name)).urn


def _updated(hit: Hit) -> str:
    """The day of the decision, since a result does not say when it was made."""
    day = day_of(hit.decided)
    try:
        return f"{date(day // 10_000, day // 100 % 100 or 1, day % 100 or 1)}T00:00:00Z"
    except ValueError:
        return _UNDATED
