"""Every row is met, whatever the cap, the ties and the changes on the way."""

from types import SimpleNamespace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kivonat.documents.collection.protocol import COLLEGES, CollectionRow, page_in, search_form
from kivonat.documents.collection.walk import Walk, begin
from tests.collection.fake_site import FakeSite


class Walker:
    """Asks the fake site with no socket between, and downloads nothing."""

    def __init__(self, source):
        self.source, self.address = source, source.url
        self.met, self.notes, self.progress = {}, [], None

    def page(self, part, order, offset=0, size=100):
        form = search_form(part, order, offset, size)
        self.source.searches.append(form)
        self.source.before_search(form)
        respond = self.source.search(form)
        return page_in(respond(SimpleNamespace(answer=lambda status, body: body)), offset)

    def take(self, rows):
        new = {row.id: row.values for row in rows if self.met.get(row.id) != row.values}
        self.met |= new
        return bool(new)

    def catch_up(self):
        self.progress = self.progress or begin(self)
        walk = Walk(self, self.progress, self.take, self.notes.append)
        for step in (walk.read_news, lambda: None):
            while self.progress.slices:
                walk.read_next_slice()
            step()
        return self


def test_a_small_collection_takes_few_searches(source):
    source.fill(30)
    assert Walker(source).catch_up().met == source.rows
    assert len(source.searches) == 4


def test_past_the_real_cap_from_both_ends(source):
    source.fill(10_050, college=None, file=b"-")
    assert Walker(source).catch_up().met == source.rows


def test_by_years_and_colleges(source):
    source.cap, source.page_rows = 20, 7
    source.fill(25, "old", year=1988)
    source.fill(38, "none", year=2019, college=None)
    for college in (*COLLEGES, "katonai"):
        source.fill(30, college, year=2020, college=college)
    walker = Walker(source).catch_up()
    assert (walker.met, walker.progress.gaps) == (source.rows, [])
    assert walker.notes == [
        "2020 has more rows than the site shows from both ends (40); "
        "reading it by college, which would miss a row that has none"
    ]


@pytest.mark.parametrize(
    ("options", "gap"),
    [
        (
            {},
            "2020, polgári has more rows than the site shows from both ends (40); the rest are out of reach",
        ),
        ({"college": None}, "some have no college"),
        ({"year": 0}, "some have no year"),
    ],
)
def test_what_is_out_of_reach_is_told(source, options, gap):
    source.cap = 20
    source.fill(50, **options)
    walker = Walker(source).catch_up()
    assert len(walker.met) == 40
    assert [gap in each for each in walker.progress.gaps] == [True]


def test_ties_that_change_places(source):
    source.page_rows, source.shuffles_ties = 10, True
    for group in "abc":
        source.index(group)
        source.fill(25, group, tie=True)
    walker = Walker(source).catch_up()
    assert walker.met == source.rows
    source.fill(25, "later", tie=True)
    assert walker.catch_up().met == source.rows


def test_news_stops_soon_after_the_last_row_seen(source):
    source.page_rows = 10
    source.fill(200)
    walker = Walker(source).catch_up()
    source.index("same second", tie=True)
    source.fill(15, "old year", year=1999)
    source.index("K-3")
    source.searches.clear()
    assert walker.catch_up().met == source.rows
    assert len(source.searches) <= 5


def test_more_news_than_a_search_reaches(source):
    source.cap = 20
    source.fill(5)
    walker = Walker(source).catch_up()
    for year in range(2010, 2015):
        source.fill(15, year, year=year)
    assert walker.catch_up().met == source.rows


@settings(max_examples=60)
@given(st.lists(st.lists(st.tuples(st.booleans(), st.integers(0, 59)), max_size=6), max_size=25))
def test_rows_that_go_or_move_during_the_walk_hide_no_others(changes):
    with FakeSite() as source:
        source.cap, source.page_rows = 35, 5
        for number in range(60):
            source.index(f"K-{number}", year=2018 + number % 3)

        def change(_):
            for is_deleted, number in changes.pop() if changes else []:
                if is_deleted:
                    source.rows.pop(f"K-{number}", None)
                else:
                    source.index(f"K-{number}", year=2018 + number % 3)

        source.before_search = change
        walker = Walker(source).catch_up()
        changes.clear()
        assert source.rows.items() <= walker.catch_up().met.items()


@pytest.mark.parametrize(
    "time",
    [
        "2024-05-06T10:00:00",
        "2024-05-06T12:00:00.0000000+02:00",
        "2024. 05. 06. 10:00:00",
        "/Date(1714989600000)/",
    ],
)
def test_the_time_of_indexing(time):
    assert CollectionRow({"IndexelesIdeje": time}).indexed == 1714989600
