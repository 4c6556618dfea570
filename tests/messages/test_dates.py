import json
from datetime import date

import msgspec
import pytest
from hypothesis import given
from hypothesis import strategies as st

import kivonat
from kivonat.messages import Decision, parse_input
from kivonat.messages.dates import checked_date
from kivonat.stream.parcels import parse_ingest
from tests.support import ROOT

TEXT = (ROOT / "examples/first-instance-dog-bite.txt").read_text("utf-8")
IMPOSSIBLE = {
    "45418": "count of days",
    "45418.5": "count of days",
    "6/5/24": "no year of four digits",
    "24.05.06.": "no year of four digits",
    "6-May-24": "no year of four digits",
    "1714953600000": "no year of four digits",
    "9999-99-99": "no year of four digits",
    "9999-12-31": "no year of four digits",
    "0001-01-01T00:00:00": "no year of four digits",
    "6/5/2024 0:00": "year last",
    "2024-02-30": "no day of the calendar",
    "2024. 13. 01.": "no day of the calendar",
    "2024. május 32.": "no day of the calendar",
    "20241301": "no day of the calendar",
    "1900-01-00": "no day of the calendar",
    "1899-12-30": "an empty date",
}


@pytest.mark.parametrize(("written", "cause"), IMPOSSIBLE.items())
def test_what_cannot_be_a_date_is_refused_at_every_door(written, cause):
    with pytest.raises(kivonat.Refused, match=cause):
        parse_ingest(b"a", json.dumps({"id": "a", "text": TEXT, "decided": written}).encode())
    with pytest.raises(kivonat.Refused, match=cause):
        kivonat.extract(Decision("a", TEXT, decided=written))


@pytest.mark.parametrize(
    "written",
    ["", "2014", "2020-03", "2019-2020", "2024. június 5.", "2024-06-05T10:00:00Z", "May 6, 2024", "unknown"],
)
def test_other_wording_is_kept(written):
    assert checked_date(written) == written


@given(st.dates(date(1900, 1, 1), date(2099, 12, 31)))
def test_every_day_is_a_date(day):
    assert checked_date(day.isoformat()) == checked_date(f"{day:%Y%m%d}") == day.isoformat()


@pytest.mark.parametrize("stored", ["45418", "2024. február 30.", "2024. II. 30."])
def test_a_stored_result_with_such_a_date_gets_that_of_its_text(stored):
    result = msgspec.to_builtins(kivonat.extract(TEXT)) | {"decided": stored, "inferred": []}
    again = kivonat.extract(parse_input(result))
    assert (again.decided, again.inferred) == ("2024-05-23", ["decided"])
