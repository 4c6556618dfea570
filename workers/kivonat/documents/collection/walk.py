"""Which pages to read, so that every row is met although no search reaches past the cap."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field

from msgspec import Struct

from kivonat.documents.collection.protocol import (
    ALL_YEARS,
    COLLEGES,
    NEWEST_FIRST,
    OLDEST_FIRST,
    PAGE_ROWS,
    ROW_CAP,
    CollectionRow,
    Page,
    Slice,
    Unavailable,
)
from kivonat.documents.collection.site import Site
from kivonat.errors import Say

WHOLE = Slice()

_MOST_PASSES = 10
_MOST_COLLEGES = 30


class Progress(Struct):
    """How far the walk has come. It is stored, so a change needs a new format of the state."""

    address: str
    slices: list[Slice]  # still to read
    newest: float | None  # whatever was indexed before this has been met, or is in those slices
    cap: int = ROW_CAP  # lower if the site turns out to stop sooner
    gaps: list[str] = []  # what is out of reach


@dataclass
class _Met:
    """What the pages of one slice have shown."""

    ids: set[str] = field(default_factory=set)
    colleges: set[str] = field(default_factory=set)
    years: set[str] = field(default_factory=set)
    total: int = 0
    ends_meet: bool = False
    has_slid: bool = False

    def add(self, page: Page) -> None:
        self.ids.update(row.id for row in page.rows)
        self.colleges.update(row.text("Kollegium") for row in page.rows)
        self.years.update(row.text("HatarozatEve") for row in page.rows)
        self.total = page.total or self.total
        self.has_slid |= page.has_slid

    @property
    def is_as_counted(self) -> bool:
        return len(self.ids) >= min(self.total, ROW_CAP)


def begin(site: Site) -> Progress:
    return Progress(site.address, [WHOLE], max(_times(site.page(WHOLE, NEWEST_FIRST)), default=None))


class Walk:
    def __init__(
        self, site: Site, progress: Progress, take: Callable[[list[CollectionRow]], bool], say: Say
    ) -> None:
        """`take` gets each page's rows, and tells whether any was new. Only then does `progress` move."""
        self._site, self._progress, self._take, self._say = site, progress, take, say

    def read_next_slice(self) -> None:
        part = self._progress.slices[0]
        try:
            parts = self._read(part)
        except Unavailable as error:
            if not error.is_refusal or part.college in (None, *COLLEGES):
                raise
            parts = self._give_up(f"{part}: some rows may be out of reach, since {error}")
        self._progress.slices[:1] = parts

    def read_news(self) -> None:
        """Whatever its year, a new or corrected row has a later time of indexing."""
        mark = self._progress.newest
        recent: dict[str, float | None] = {}
        has_news, expected = self._read_back_to(mark, recent)
        # Rows of one time may change places between two pages, and so hide each other.
        for _ in range(_MOST_PASSES if has_news else 0):
            if expected is not None and len(recent) < expected:
                _, expected = self._read_back_to(mark, recent)
        newest = max((time for time in (mark, *recent.values()) if time is not None), default=None)
        if expected is None and (has_news or newest != mark):
            # There may be more news than a search can reach.
            self._progress.slices, self._progress.gaps = [WHOLE], []
        self._progress.newest = newest

    def _read_back_to(self, mark: float | None, recent: dict[str, float | None]) -> tuple[bool, int | None]:
        """Adds the times of the rows since the mark. Tells whether any row was new, and how many rows the
        site has since the mark, which is known if an earlier one was reached."""
        has_news, earlier = False, []
        for page in _pages(self._site, WHOLE, NEWEST_FIRST):
            has_news |= (is_new := self._take(page.rows))
            for row in page.rows:
                if mark is not None and row.indexed is not None and row.indexed < mark:
                    earlier.append(row.place)
                else:
                    recent[row.id] = row.indexed
            if earlier and not is_new:  # a row may appear a little after its time
                break
        return has_news, min(earlier, default=None)

    def _read(self, part: Slice) -> list[Slice]:
        """Gives the smaller slices that must be read too."""
        is_range = part.years is not None and part.years[0] < part.years[1]
        if is_range and self._site.page(part, OLDEST_FIRST, size=1).total >= self._progress.cap:
            return _halves(part)
        met = _Met()
        for _ in range(_MOST_PASSES):
            before, met.has_slid = len(met.ids), False
            self._read_from_both_ends(part, met)
            if met.is_as_counted or (before == len(met.ids) > 0 and not met.has_slid):
                break
        if met.ends_meet or len(met.ids) <= met.total < self._progress.cap:
            if not met.is_as_counted:
                self._say(f"{part}: the site counts {met.total:,} rows, but showed {len(met.ids):,} ids")
            return []
        self._progress.cap = min(self._progress.cap, met.total or ROW_CAP)
        return _halves(part) if is_range else self._narrower(part, met)

    def _read_from_both_ends(self, part: Slice, met: _Met) -> None:
        """The two ends meet when the second reaches back to before the time at which the first stopped."""
        reached = float("-inf")
        for order in (OLDEST_FIRST, NEWEST_FIRST):
            for page in _pages(self._site, part, order):
                self._take(page.rows)
                met.add(page)
                if order == OLDEST_FIRST:
                    reached = max([reached, *_times(page)])
                    continue
                met.ends_meet |= any(time < reached for time in _times(page))
                if met.ends_meet and met.is_as_counted:
                    return

    def _narrower(self, part: Slice, met: _Met) -> list[Slice]:
        too_many = f"{part} has more rows than the site shows from both ends ({len(met.ids):,})"
        if part.college:
            return self._give_up(f"{too_many}; the rest are out of reach")
        if part == WHOLE:
            if met.years - set(map(str, range(ALL_YEARS[0], ALL_YEARS[1] + 1))):
                self._give_up(f"{too_many}; some have no year, and any others of those are out of reach")
            return [Slice(ALL_YEARS)]
        if "" in met.colleges:
            self._give_up(f"{too_many}; some have no college, and any others of those are out of reach")
        else:
            self._say(f"{too_many}; reading it by college, which would miss a row that has none")
        others = sorted(name for name in met.colleges if name and name.casefold() not in COLLEGES)
        return [Slice(part.years, college) for college in (*COLLEGES, *others[:_MOST_COLLEGES])]

    def _give_up(self, gap: str) -> list[Slice]:
        self._say(gap)
        self._progress.gaps.append(gap)
        return []


def _halves(part: Slice) -> list[Slice]:
    """The later years first, since readers want those most."""
    first, last = part.years or ALL_YEARS
    middle = (first + last) // 2
    return [Slice((middle + 1, last)), Slice((first, middle))]


def _pages(site: Site, part: Slice, order: str) -> Iterator[Page]:
    """Each page begins with the last row of the one before. If it does not, rows have moved up past its
    start, as when one is deleted or indexed again, so the page before is read once more."""
    seen: set[tuple[str, float | None]] = set()
    held: list[CollectionRow] = []
    offset, size, step = 0, PAGE_ROWS, 1
    while True:
        page = site.page(part, order, offset, size)
        keys = [(row.id, row.indexed) for row in page.rows]
        has_slid = offset > 0 and bool(keys) and keys[0] not in seen
        seen.update(keys)
        step = max(step, len(keys) - 1)
        reach = min(page.total, ROW_CAP)
        if has_slid:
            held = page.rows + held
            offset = max(0, offset - step)
        else:
            yield Page(page.rows + held, page.total, has_slid=bool(held))
            if not keys or offset + len(keys) >= reach:
                return
            held = []
            offset += max(1, len(keys) - 1)
        size = max(1, min(PAGE_ROWS, reach - offset))


def _times(page: Page) -> list[float]:
    return [row.indexed for row in page.rows if row.indexed is not None]
