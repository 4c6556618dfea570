"""Takes each saved edit to the results topic or, with no Kafka, to the index, until that shows it."""

import threading
import time
from contextlib import closing

from kivonat.desk.changes import Changes
from kivonat.editing.applying import edited, revision_of
from kivonat.errors import Refused, SetupError
from kivonat.messages import Edit, Result, Withdrawn
from kivonat.search.backend import Backend, Busy, Say
from kivonat.search.indexer import Indexer
from kivonat.search.library import Library
from kivonat.search.opening import open_index
from kivonat.search.records import read_result
from kivonat.stream.cluster import Cluster
from kivonat.stream.edits import send_edits

_ROUND_SECONDS = 2
_LOOK_AGAIN_SECONDS = 300  # at edits that were delivered, or sent and never seen
_IDS_AT_ONCE = 200


class Courier:
    def __init__(self, changes: Changes, index: Backend, place: str, cluster: Cluster, say: Say) -> None:
        self._changes, self._index, self._place, self._cluster, self._say = (
            changes,
            index,
            place,
            cluster,
            say,
        )
        self._woken = threading.Event()
        self._done: dict[str, object] = {}  # by id: how things stood when nothing more was to be done

    def start(self) -> None:
        threading.Thread(target=self._keep_delivering, daemon=True).start()

    def wake(self) -> None:
        self._woken.set()

    def _keep_delivering(self) -> None:
        said, looked_at = None, time.monotonic()
        while True:
            self._woken.clear()
            if time.monotonic() > looked_at + _LOOK_AGAIN_SECONDS:
                self._done, looked_at = {}, time.monotonic()
            try:
                self.deliver()
                said = None
            except Exception as error:
                if (problem := _worded(error)) != said:
                    self._say(f"Edits show on the pages, but wait to be passed on: {problem}")
                said = problem
            self._woken.wait(_ROUND_SECONDS)

    def deliver(self) -> None:
        if not (revisions := self._changes.revisions()):
            return
        identity, ranks = self._index.identity, self._index.ranks(list(revisions))
        states = {name: (identity, rank, revisions[name]) for name, rank in ranks.items()}
        changed = [name for name, state in states.items() if self._done.get(name) != state]
        for at in range(0, len(changed), _IDS_AT_ONCE):
            stored = self._index.stored(some := changed[at : at + _IDS_AT_ONCE])
            behind = [name for name in stored if self._is_behind(read_result(stored[name]), *revisions[name])]
            if behind:
                self._pass_on(self._changes.latest_edits(behind))
            self._done |= {name: states[name] for name in some}

    def _is_behind(self, found: Result | Withdrawn | Refused, revision: int, version: int) -> bool:
        """Also erases the edits of a decision that was withdrawn."""
        if isinstance(found, Refused):
            return False
        if isinstance(found, Withdrawn):
            if found.version >= version:  # an index that is catching up may be at an older withdrawal
                self._changes.erase(found.id, revision)
            return False
        erase_if_withdrawn_meanwhile(self._changes, found)
        return revision_of(found) < revision

    def _pass_on(self, edits: dict[str, Edit]) -> None:
        if self._cluster.broker:
            send_edits(self._cluster, edits)
            return
        with closing(open_index(self._place, to_write=True)) as index:
            indexer = Indexer(index, lambda name, refusal: self._say(f"{name}: {refusal}"), self._say)
            for result in Library(index).results(list(edits)):  # read again, now that none other writes
                indexer.add(result.id, edited(result, edits[result.id]))
            indexer.flush()


def erase_if_withdrawn_meanwhile(changes: Changes, result: Result) -> None:
    """The decision is back, but its result tells that a withdrawal removed the edit."""
    if isinstance(result.edit, Edit) and result.edit.withdrawn:
        changes.erase(result.id, result.edit.revision)


def _worded(error: Exception) -> str:
    if isinstance(error, Busy):
        return f"{error}. If it follows Kafka, give `serve` the same --broker"
    return str(error) if isinstance(error, SetupError) else type(error).__name__  # its words may quote text
