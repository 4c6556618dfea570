"""What the collection's site is asked, and what it answers."""

import hashlib
import json
import re
from contextlib import suppress
from datetime import UTC, datetime
from typing import Any, NamedTuple
from urllib.parse import urlencode

from msgspec import Struct

from kivonat.documents.fields import text_of

SEARCH_PATH = "/AnonimizaltHatarozat/Search"
OLDEST_FIRST, NEWEST_FIRST = "IndexelesIdejeNovekvo", "IndexelesIdejeCsokkeno"
COLLEGES = ("büntető", "gazdasági", "közigazgatási", "munkaügyi", "polgári")
PAGE_ROWS = 100
ROW_CAP = 10_000  # no search reaches further
ALL_YEARS = (1900, 2099)

_DOTNET_TIME = re.compile(r"/Date\((\d{1,15})([+-]\d{4})?\)/")
_DOTTED_DAY = re.compile(r"\A(\d{4})\. ?(\d\d)\. ?(\d\d)\.?")


class Slice(Struct, frozen=True):
    """A part of the collection that can be searched alone. The whole has neither field."""

    years: tuple[int, int] | None = None
    college: str | None = None

    def __str__(self) -> str:
        years = "-".join(map(str, dict.fromkeys(self.years or ())))
        return ", ".join(filter(None, (years, self.college))) or "the whole collection"


class CollectionRow:
    def __init__(self, values: dict[str, Any], place: int = 0) -> None:
        self.values = values
        self.place = place  # in the search that showed it
        # One with no id is refused later, and needs a name until then.
        self.id = self.text("EgyediAzonosito") or f"IndexId {self.text('IndexId')}"
        self.indexed = _seconds(self.text("IndexelesIdeje"))  # by the server's clock

    def text(self, field: str) -> str:
        return str(text_of(self.values.get(field)) or "")

    @property
    def digest(self) -> str:
        """Of what must not be missed even if it changes with no new time of indexing."""
        notes = self.text("NemHivatkozhatoSzoveg"), self.text("Rezume")
        return hashlib.sha256(json.dumps(notes).encode()).hexdigest()[:16]

    @property
    def download_path(self) -> str | None:
        query = {"birosagName": "MeghozoBirosag", "ugyszam": "Azonosito", "azonosito": "IndexId"}
        values = {name: self.values.get(field) or "" for name, field in query.items()}
        return f"/hatarozat-letoltes/?{urlencode(values)}" if self.text("IndexId") else None


class Page(NamedTuple):
    rows: list[CollectionRow]
    total: int  # of the slice, up to the cap
    has_slid: bool = False  # rows have changed places since the page before


class Unavailable(Exception):
    """The site did not give what was asked. It may do so later."""

    def __init__(self, message: str, *, is_refusal: bool = False) -> None:
        super().__init__(message)
        self.is_refusal = is_refusal


def search_form(part: Slice, order: str, offset: int, size: int) -> dict[str, str | int]:
    form: dict[str, str | int] = {"ResultStartIndex": offset, "ResultCount": size, "Rendezes": order}
    form["NemHivatkozhato"] = "igen"  # those that may not be cited too
    if part.years:
        form["MeghozatalIdejeTol"], form["MeghozatalIdejeIg"] = part.years
    if part.college:
        form["Kollegium"] = part.college
    return form


def page_in(body: bytes, offset: int) -> Page:
    try:
        # There and back, so that half a character in one row does not spoil the page.
        reply = json.loads(json.dumps(json.loads(body), ensure_ascii=False).encode(errors="replace"))
    except (ValueError, RecursionError):
        raise Unavailable("the answer is not JSON", is_refusal=True) from None
    match reply:
        case {"Success": True, "Count": int(total), "List": list(rows)}:
            placed = enumerate(rows, offset)
            return Page([CollectionRow(row, at) for at, row in placed if isinstance(row, dict)], total)
        case {"Success": True, "Count": 0 | None} if offset == 0:
            return Page([], 0)
        case {"Success": False}:
            cause = str(reply.get("Message") or "no cause given")[:200]
            raise Unavailable(f"the site refused the search ({cause})", is_refusal=True)
    raise Unavailable("the answer has no list of rows")


def _seconds(time: str) -> float | None:
    """Since 1970. The times are only compared with each other, so a missing zone may be any."""
    if milliseconds := _DOTNET_TIME.fullmatch(time):
        return int(milliseconds[1]) / 1000
    with suppress(ValueError):
        parsed = datetime.fromisoformat(_DOTTED_DAY.sub(r"\1-\2-\3", time))
        return parsed.replace(tzinfo=parsed.tzinfo or UTC).timestamp()
    return None
