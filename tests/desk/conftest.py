"""One fictional decision, and a desk over a real index and feedback store."""

from contextlib import closing

import pytest

from kivonat.desk.changes import Changes
from kivonat.desk.correcting import Correction, correct
from kivonat.desk.courier import Courier
from kivonat.desk.edited_library import EditedLibrary
from kivonat.desk.feedback import Feedback
from kivonat.search.indexer import Indexer
from kivonat.search.library import Library
from kivonat.search.opening import open_index
from kivonat.stream.cluster import Cluster
from tests.search.conftest import result
from tests.support import ROOT

TEXT = (ROOT / "examples/labour-review-late-dismissal.txt").read_text("utf-8")
FIRST = (
    "A munkáltató ezek tisztázására vizsgálatot folytathat, a határidő kezdetét azonban nem választhatja meg."
)
SECOND = next(each.text for each in result("a", TEXT).sentences if each.purpose == "dispute")
REWORDED = TEXT.replace(FIRST, FIRST.replace("nem választhatja meg", "nem határozhatja meg"))
MOVED = TEXT.replace("\n", "\nKijavított szöveg.\n", 1)


def spans(text, *sentences):
    return [(text.index(each), text.index(each) + len(each)) for each in sentences]


def fail(*words):
    raise AssertionError(words)


class Desk:
    def __init__(self, place, folder):
        self.place, self.feedback = place, Feedback(folder / "feedback.sqlite")
        self.changes = Changes(self.feedback)
        self.index(result("a", TEXT))
        self.library = EditedLibrary(open_index(place), self.changes)

    def index(self, *records):
        with closing(open_index(self.place, to_write=True)) as index:
            indexer = Indexer(index, fail, fail)
            for record in records:
                indexer.add("", record)
            indexer.flush()

    def correct(self, editor="Anna", action="edit", sentences=None, name="a", **values):
        now = self.library.result(name)
        chosen = sentences and spans(now.text, *sentences)
        return correct(self.changes, now, Correction(editor, action, chosen, values))

    def deliver(self):
        Courier(self.changes, self.library.index, self.place, Cluster(), fail).deliver()

    def indexed(self):
        """As a program that knows nothing of the desk sees it."""
        return Library(open_index(self.place))


@pytest.fixture
def desk(tmp_path):
    return Desk(str(tmp_path / "index"), tmp_path)
