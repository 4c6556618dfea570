"""Filling an index in batches, and telling what became of each record."""

from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from typing import Literal

from kivonat.editing.applying import applied
from kivonat.errors import OnRefusal, Refused, SetupError
from kivonat.messages import Edit, Result, Withdrawn
from kivonat.search.backend import Backend, Damaged, Entry, NoIndex, Rank, Say
from kivonat.search.entries import entry_of
from kivonat.search.records import Record, Unreadable, edits_in, read_result, unreadable
from kivonat.search.retry import Retry

Fate = Literal["indexed", "withdrawn", "outranked", "unknown_id", "set_aside"]

_BATCH_BYTES = 32 * 2**20
_BATCH_RECORDS = 5000
_LOWEST: Rank = (0, False)
_NEVER_SEEN: Rank = (0, True)  # what a withdrawal of an unknown id leaves
_WORDS: dict[Fate, str] = {
    "withdrawn": "Withdrawn",
    "outranked": "Outranked by what the index holds",
    "unknown_id": "Withdrawals of an unknown id",
    "set_aside": "Set aside",
}


@dataclass
class _Change:
    origin: str
    entry: Entry
    fate: Fate
    covers_held: bool = False  # it applies to whatever version the index has
    edit: Edit | None = None  # that the record came with


class Indexer:
    def __init__(
        self,
        index: Backend,
        on_refusal: OnRefusal,
        say: Say,
        retry: Retry | None = None,
        on_fate: Callable[[Fate], None] = lambda _: None,
        replaces: Backend | None = None,
    ) -> None:
        """In a rebuild, `replaces` is the old index, whose edits are kept."""
        self._replaces = replaces
        self.index, self.retry = index, retry or Retry(say)
        self._on_refusal, self._say, self._on_fate = on_refusal, say, on_fate
        self._batch: list[_Change] = []
        self._bytes = 0
        self._fates: Counter[Fate] = Counter()

    @property
    def has_results(self) -> bool:
        return self._fates.total() > self._fates["set_aside"]

    @property
    def summary(self) -> str:
        indexed = self._fates["indexed"]
        others = (f" {words}: {self._fates[fate]:,}." for fate, words in _WORDS.items() if self._fates[fate])
        return f"Indexed {indexed:,} result{'' if indexed == 1 else 's'}.{''.join(others)}"

    def add(self, origin: str, record: Record) -> None:
        found = record if isinstance(record, Unreadable) else entry_or_why(record)
        if isinstance(found, Entry):
            assert not isinstance(record, Unreadable)
            fate: Fate = "withdrawn" if isinstance(record, Withdrawn) else "indexed"
            all_versions = isinstance(record, Withdrawn) and record.all_versions is True
            self._batch.append(_Change(origin, found, fate, all_versions, record.edit or None))
            self._bytes += len(found.stored)
        elif found.id is None:
            self._on_refusal(origin, found.refusal)
            self._count("set_aside")
        else:
            self._report_set_aside(origin, found.id, found.refusal)
            blank = _blank(found.id, found.rank or _LOWEST)
            self._batch.append(_Change(origin, blank, "set_aside", covers_held=found.rank is None))
        if self._bytes > _BATCH_BYTES or len(self._batch) >= _BATCH_RECORDS:
            self.flush()

    def flush(self) -> None:
        batch, self._batch, self._bytes = self._batch, [], 0
        if not batch:
            return
        held = self.retry(partial(self.index.ranks, list({change.entry.id for change in batch})))
        edits = self._edits_held(batch, list(held))
        standing: dict[str, _Change] = {}
        for change in batch:
            if self._settle(change, held.get(change.entry.id)):
                change.entry = _keeping_the_edit(change, edits)
                standing[change.entry.id], held[change.entry.id] = change, change.entry.rank
        rejected = self._write([change.entry for change in standing.values()])
        if failed := self._write([_blank(name, held[name]) for name in rejected]):
            raise SetupError(f"the index takes not even an empty record: {failed.popitem()[1]}")
        for name, reason in rejected.items():
            standing[name].fate = "set_aside"
            self._report_set_aside(standing[name].origin, name, Refused("stage_failed", reason))
        for change in batch:
            self._count(change.fate)

    def promote(self) -> None:
        """End a rebuild."""
        if self._replaces:
            self._replaces.close()
            self._replaces = None
        self.retry(self.index.promote)

    def _edits_held(self, batch: list[_Change], held_ids: list[str]) -> dict[str, Edit]:
        edits = {}
        if self._replaces:
            with suppress(Damaged, NoIndex):  # the pages bring them back from the feedback
                edits = self.retry(partial(edits_in, self._replaces, [each.entry.id for each in batch]))
        return edits | self.retry(partial(edits_in, self.index, held_ids))

    def _settle(self, change: _Change, held: Rank | None) -> bool:
        """Gives the change its fate, and tells whether it is to be written."""
        name, (version, is_withdrawal) = change.entry.id, change.entry.rank
        if held is None or (is_withdrawal and held == _NEVER_SEEN):
            if is_withdrawal:
                change.fate = "unknown_id"
            if is_withdrawal and change.covers_held:
                unknown = Refused("not_a_decision", f"nothing was withdrawn: the index has no {name!r}")
                self._on_refusal(change.origin, unknown)
            return True
        if change.covers_held and held[0] > version:
            raised = Withdrawn(id=name, version=held[0])
            change.entry = entry_of(raised) if is_withdrawal else replace(change.entry, rank=(held[0], False))
        if change.entry.rank >= held:
            return True
        if is_withdrawal and not held[1]:
            self._say(f"{change.origin}: {name!r} stays, since the index has its version {held[0]}.")
        if change.fate != "set_aside":
            change.fate = "outranked"
        return False

    def _write(self, entries: list[Entry]) -> dict[str, str]:
        return self.retry(partial(self.index.write, entries)) if entries else {}

    def _report_set_aside(self, origin: str, name: str, why: Refused) -> None:
        self._on_refusal(origin, Refused(why.cause, f"{why}; {name!r} is set aside, with any older version"))

    def _count(self, fate: Fate) -> None:
        self._fates[fate] += 1
        self._on_fate(fate)


def entry_or_why(result: Result | Withdrawn) -> Entry | Unreadable:
    try:
        return entry_of(result)
    except SetupError:
        raise  # such as a missing model, for which no record is to blame
    except Refused as refusal:
        why = refusal
    except Exception as error:
        why = Refused("stage_failed", f"indexing raised {type(error).__name__}")  # its words may quote text
    return unreadable(why, result.id, result.version)


def _keeping_the_edit(change: _Change, edits: dict[str, Edit]) -> Entry:
    """A result that does not know of an id's latest edit gets it here. `edits` is kept up to date."""
    entry, own, held = change.entry, change.edit, edits.get(change.entry.id)
    if held and entry.stored and held.revision > (own.revision if own else 0):
        result = read_result(entry.stored)
        assert not isinstance(result, Refused)
        result = applied(held, result)
        entry, own = entry_of(result), result.edit or None
    if own:
        edits[entry.id] = own
    return entry


def _blank(name: str, rank: Rank) -> Entry:
    """Hides older versions. Unlike a withdrawal, it gives way to a good copy of the same version."""
    return Entry(name, rank, b"", {})
