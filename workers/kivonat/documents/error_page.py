"""What a scraper saves when the server fails."""

import re

from kivonat.errors import Refused

_LONGEST_PAGE = 2_000
_PHRASES = (
    r"bad request|unauthori[sz]ed|forbidden|(page |file )?not found|request time-?out|too many requests"
    r"|(internal )?server error|bad gateway|service (temporarily )?unavailable|gateway time-?out"
    r"|access denied|request rejected|just a moment|attention required"
)
_CODE = r"[45]\d\d"
_OPENING = re.compile(
    rf"(?im)\W*(?:(?:http\S* |error:? )+{_CODE}\b|{_CODE}\W+(?:{_PHRASES}|error)|(?:{_PHRASES})\W*$)"
)
# In a title the code is enough, whatever the language, unless it is part of a longer number.
_TITLE = re.compile(rf"\W*(?:\w+\W+)?{_CODE}(?:$|[\s:-])")


def refuse_error_page(text: str, titles: tuple[str, ...] = ()) -> None:
    if len(text) > _LONGEST_PAGE:
        return
    if any(map(_OPENING.match, (text, *titles))) or any(map(_TITLE.match, titles)):
        raise Refused("not_a_decision", "the file is a web server's error page; download the decision again")
