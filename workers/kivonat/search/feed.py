"""Hits as an Atom feed."""

import re
import uuid
from collections.abc import Callable, Sequence
from datetime import date
from xml.etree.ElementTree import Element, SubElement, tostring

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
        _add(entry, content="\n\n".join(" ".join(each.text.split()) for each in hit.sentences))
        if address_of:
            SubElement(entry, "link", href=address_of(hit))
    return bytes(tostring(feed, "utf-8", xml_declaration=True))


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
