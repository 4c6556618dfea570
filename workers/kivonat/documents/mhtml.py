"""A page saved as a single file, by Word or by a browser."""

import re
from codecs import BOM_UTF8
from email import message_from_bytes

from kivonat.documents.confined import Stopped, read_confined
from kivonat.documents.html import text_of_markup
from kivonat.documents.limits import MAX_MHTML_MEGABYTES, MAX_MHTML_SECONDS
from kivonat.documents.text import decode
from kivonat.errors import Refused

_DECLARED = re.compile(rb"(?i)<meta\b[^<>]{0,200}charset")


def read(data: bytes) -> str:
    """The library has no limit on the number of parts, nor on their depth."""
    try:
        page = read_confined(_first_page, data, MAX_MHTML_SECONDS, MAX_MHTML_MEGABYTES)
    except Stopped:
        limit = f"{MAX_MHTML_SECONDS} CPU seconds and {MAX_MHTML_MEGABYTES} MB"
        raise Refused("too_large", f"the MHTML page is over the limit of {limit}; save it as HTML") from None
    return text_of_markup(decode(page))


def _first_page(data: bytes) -> bytes:
    """Later parts hold pictures, frames and running heads."""
    archive = message_from_bytes(data.removeprefix(BOM_UTF8))
    pages = (part for part in archive.walk() if part.get_content_type() == "text/html")
    first = next(pages, None)
    page = None if first is None else first.get_payload(decode=True)
    is_whole = archive.get_content_type() in ("multipart/related", "text/html") and not archive.defects
    if first is None or not is_whole or not isinstance(page, bytes):
        raise Refused(
            "unreadable", "the file is an e-mail or a damaged MHTML page; save the decision as DOCX or HTML"
        )
    if b"\0" in page or page.startswith(BOM_UTF8):  # it tells its own encoding
        return page
    charset = first.get_content_charset("")
    if charset not in ("", "us-ascii") and not _DECLARED.search(page):
        page = b'<meta charset="%b">%b' % (charset.encode("ascii", "ignore"), page)
    # A browser saves the page's style sheets as parts of their own.
    sheets = (
        part.get_payload(decode=True) for part in archive.walk() if part.get_content_type() == "text/css"
    )
    return page + b"".join(b"<style>%b</style>" % each for each in sheets if isinstance(each, bytes))
