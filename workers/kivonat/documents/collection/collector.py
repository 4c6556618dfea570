"""Each new row of the collection, with its file, to a destination. The state never runs ahead of that."""

from collections import Counter
from time import monotonic
from typing import Protocol

from msgspec.structs import replace

from kivonat.documents.collection.protocol import CollectionRow, Unavailable
from kivonat.documents.collection.site import File, Site
from kivonat.documents.collection.state import Kept, State
from kivonat.documents.collection.walk import Walk, begin
from kivonat.documents.columns import COLLECTION_FIELDS
from kivonat.documents.document import Document
from kivonat.documents.fields import message_of
from kivonat.errors import Refused, Say
from kivonat.messages import Decision, Withdrawal

_COMMIT_SECONDS = 0.5
_MOST_FAILURES_IN_A_ROW = 10
_MOST_ROUNDS_BETWEEN_TRIES = 64


class Destination(Protocol):
    def keep(self, message: Decision | Withdrawal, file: File | None) -> None: ...

    def flush(self) -> None:
        """Returns when all that was kept is safe."""

    def tidy(self) -> None:
        """Called after each round."""


class Collector:
    def __init__(self, site: Site, destination: Destination, state: State, say: Say) -> None:
        self._site, self._destination, self._state, self._say = site, destination, state, say
        self._progress = state.progress()
        if self._progress and self._progress.address != site.address:
            say(f"The last run was from {self._progress.address}, so the whole listing is read again")
            self._progress = None
        self._known_gaps = list(self._progress.gaps) if self._progress else []
        for gap in self._known_gaps:
            say(gap)
        self._rounds = self._failures_in_a_row = 0
        self._committed_at = monotonic()
        self.counts: Counter[str] = Counter()  # of the latest round, by what became of the row

    @property
    def waiting(self) -> int:
        """How many rows are to be tried again."""
        return self._state.count_postponed()

    @property
    def summary(self) -> str:
        done = ", ".join(f"{count:,} {what}" for what, count in self.counts.items()) or "nothing new"
        return f"Collected {done}" + (f"; {waiting:,} to try again" if (waiting := self.waiting) else "")

    @property
    def found_a_gap(self) -> bool:
        return bool(self._progress and set(self._progress.gaps) - set(self._known_gaps))

    def catch_up(self) -> None:
        """One round: what is left of the backfill, the news, and the rows that failed. Raises Unavailable
        if the site is down; the next round goes on from there."""
        self.counts.clear()
        self._failures_in_a_row = 0
        try:
            progress = self._progress = self._progress or begin(self._site)
            walk = Walk(self._site, progress, self._take, self._say)
            has_read_news = False
            while progress.slices or not has_read_news:
                if progress.slices:
                    walk.read_next_slice()
                else:
                    walk.read_news()
                    has_read_news = True
                self._commit()
            self._try_again()
        except Unavailable:
            self._end_round()
            raise
        self._end_round()

    def _end_round(self) -> None:
        self._commit()
        self._destination.tidy()

    def _take(self, rows: list[CollectionRow]) -> bool:
        has_news = False
        for row in rows:
            if self._state.is_new(row):
                has_news = True
                self._try(row, 0)
                if self._failures_in_a_row >= _MOST_FAILURES_IN_A_ROW:
                    raise Unavailable(f"{_MOST_FAILURES_IN_A_ROW} downloads in a row have failed")
        self._commit()
        if has_news and self._progress and self._progress.slices:
            self._say(f"{self.summary} so far; reading {self._progress.slices[0]}")
        return has_news

    def _try_again(self) -> None:
        """All in a run's first round, and then the more seldom the more often a row has failed."""
        self._failures_in_a_row = 0
        for row, tries in self._state.postponed():
            is_due = self._rounds % min(2 ** (tries - 1), _MOST_ROUNDS_BETWEEN_TRIES) == 0
            if is_due and self._failures_in_a_row < _MOST_FAILURES_IN_A_ROW:
                self._try(row, tries)
        self._rounds += 1

    def _try(self, row: CollectionRow, tries: int) -> None:
        try:
            kept = self._collect(row, self._state.kept(row))
        except (Unavailable, Refused) as error:
            self._say(f"{row.id[:200]}: {error}. It will be tried again later.")
            self._state.postpone(row, tries + 1)
            self._failures_in_a_row += isinstance(error, Unavailable)
        else:
            self._state.settle(row, kept)
            self._failures_in_a_row = 0
        if monotonic() - self._committed_at > _COMMIT_SECONDS:
            self._commit()

    def _collect(self, row: CollectionRow, before: Kept) -> Kept:
        # By the time of indexing, so that a correction also wins over what another collector sent.
        version = max(int(row.indexed or 0), before.version + 1)
        path = row.download_path
        values = {field: row.values.get(field) for field in COLLECTION_FIELDS}
        decision = message_of(values | {"url": path and self._site.address + path}, version)
        assert isinstance(decision, Decision)
        file = self._site.file(path, row.id) if path else None
        if file and (text := _text_of(file)):
            self._destination.keep(replace(decision, text=text), file)
            self.counts["corrected" if before.stands else "new"] += 1
        elif decision.headnote:
            self._destination.keep(replace(decision, url=None), None)
            self.counts["with only a principle"] += 1
        elif before.stands:
            self._destination.keep(Withdrawal(id=row.id, version=before.version, withdrawn=True), None)
            self._say(f"{row.id}: it was indexed again with no file, so its earlier text is withdrawn")
            self.counts["withdrawn"] += 1
            return Kept(before.version, False)
        else:
            self._say(f"{row.id}: the row has no file")
            self.counts["with no file"] += 1
            return before
        return Kept(version, True)

    def _commit(self) -> None:
        self._destination.flush()
        self._state.commit(self._progress)
        self._committed_at = monotonic()


def _text_of(file: File) -> str:
    """Empty if the file is whole but blank."""
    content = Document("", "", file.data).read().content
    if isinstance(content, Refused) and "holds no text" not in content.message:
        raise content
    return content.text if isinstance(content, Decision) else ""
