"""What a scraper saves when the server fails, or wants to know who is asking."""

import re

from kivonat.errors import Refused
from kivonat.languages.sites import site_words

_LONGEST_NOTICE = 3_000

_PHRASES = (
    r"bad request|unauthori[sz]ed|forbidden|(page |file )?not found|request time-?out|too many requests"
    r"|(internal )?server error|bad gateway|service (temporarily )?unavailable|gateway time-?out"
    r"|access denied|request rejected|just a moment|attention required"
)
_CODE = r"[45]\d\d"
_OPENING = re.compile(
    rf"""\W*+(?:
      (?:http\S*\ |error:?\ )+{_CODE}\b                      # HTTP Error 503
    | {_CODE}\W+(?-x:{_PHRASES}|error)                       # 502 Bad Gateway
    | (?-x:{_PHRASES})\W*$                                   # Just a moment...
    )""",
    re.VERBOSE | re.IGNORECASE | re.MULTILINE,
)
# In a title the code is enough, whatever the language, unless it is part of a longer number.
_TITLE = re.compile(rf"\W*+(?:\w++\W++)?{_CODE}(?:$|[\s:-]|\.\d{{1,2}}\s)")
_JSON_REPLY = re.compile(r'\s*\{\s*"\w+"\s*:')
_ENOUGH_HINTS = 2


def refuse_error_page(text: str, titles: tuple[str, ...] = (), *, asks_who_is_there: bool = False) -> None:
    """A decision may well be about a website, so a text that speaks as a court does is let through."""
    if len(text) > _LONGEST_NOTICE:
        return
    words = site_words()
    titles = tuple(title[:_LONGEST_NOTICE] for title in titles)
    if words.decision.search(text) and not words.excerpt.search(text) and not _OPENING.match(text):
        return
    if any(map(_OPENING.match, (text, *titles))) or any(map(_TITLE.match, titles)) or _JSON_REPLY.match(text):
        raise Refused("not_a_decision", "the file is a web server's error page; download the decision again")
    shown = "\n".join((*titles, text))
    hints = sum(bool(hint.search(shown)) for hint in words.hints)
    if (
        asks_who_is_there
        or words.notice.search(shown)
        or words.excerpt.search(text)
        or hints >= _ENOUGH_HINTS
    ):
        raise Refused(
            "not_a_decision",
            "the file is a robot check, or a login, maintenance or error page; download the decision again",
        )
