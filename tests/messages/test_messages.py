import msgspec
import pytest

import kivonat
from kivonat.messages import MAX_CHARACTERS, Decision, Result, parse_input
from kivonat.messages.internal import Reading
from kivonat.stages.dossier import Dossier
from kivonat.stages.pipeline import advance
from kivonat.stages.setup import Setup
from kivonat.stream.parcels import input_of
from tests.support import ROOT

TEXT = min((ROOT / "examples").glob("*.txt")).read_text("utf-8")


def as_row(message):
    return msgspec.json.decode(msgspec.json.encode(message))


def test_a_result_names_what_was_read_from_the_text():
    assert kivonat.extract(TEXT).inferred[:3] == ["court", "case_number", "decided"]
    given = Decision("a", TEXT, court="Kúria", decided="2025. 10. 01.", headnote="Elvi tartalom.")
    assert kivonat.extract(given).inferred == ["case_number"]
    assert kivonat.extract("A bíróság a keresetet elutasítja.").inferred == []


def test_a_result_published_again_keeps_only_what_the_publisher_said():
    again = parse_input(as_row(kivonat.extract(Decision("a", TEXT, court="Kúria"))))
    assert (again.court, again.case_number, again.decided, again.headnote) == ("Kúria", None, None, None)


def test_without_the_field_all_particulars_are_the_publishers():
    row = as_row(kivonat.extract(TEXT))
    del row["inferred"]
    assert msgspec.convert(row, Result).inferred == []
    assert parse_input(row).court == row["court"] is not None


def test_a_later_stages_dead_letter_holds_no_guess():
    dossier = advance(Dossier.of(Decision("a", TEXT, court="Kúria")), "rank", Setup())
    assert dossier[Reading].particulars.decided
    assert input_of(dossier) == Decision("a", TEXT, court="Kúria")


@pytest.mark.parametrize("name", sorted(set(Decision.__struct_fields__) - {"id", "version"}))
def test_every_field_has_a_limit(name):
    limit = MAX_CHARACTERS[name]
    row = {"id": "a", "text": "b"}
    assert len(getattr(parse_input(row | {name: "x" * limit}), name)) == limit
    with pytest.raises(kivonat.Refused, match=f"the {name} has .* the limit is {limit:,}") as refusal:
        parse_input(row | {name: "x" * (limit + 1)})
    assert refusal.value.cause == "too_large"
