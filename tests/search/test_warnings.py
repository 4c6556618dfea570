"""Is it still good law? Every text here is fictional."""

import pytest
from msgspec import to_builtins
from msgspec.structs import replace

import kivonat
from kivonat.editing.applying import anchored, edited
from kivonat.languages.treatments import treatments_of
from kivonat.messages import Edit, Withdrawn, parse_input
from kivonat.search.feed import feed_of
from kivonat.search.graph import decisions_cited_as, links_of
from kivonat.search.library import Library
from kivonat.search.opening import open_index
from tests.search.conftest import fill, result
from tests.stages.test_treatments import PRECEDENT, on_review

CHANGED = "A törvényszék az elsőfokú bíróság ítéletét megváltoztatja, és a keresetnek helyt ad."
APPEAL = (
    "Győri Törvényszék\nAz ügy száma: 2.Pf.20.300/2021/4.\n"
    "Az elsőfokú bíróság neve és a határozat száma: Győri Járásbíróság 4.P.20.100/2020/15.\n"
    "Rendelkező rész\nA törvényszék az elsőfokú bíróság ítéletét {}.\n"
    "Indokolás\nA bíróság a tanúkat nem hallgatta meg, ezért a tényállás hiányos."
)
FIRST = result(
    "first",
    "A bíróság a keresetet elutasítja.\nIndokolás\nA kereset nem alapos.\n"
    "A bérlő az óvadékot nem követelheti vissza, mert a lakásban kárt okozott.",
    court="Győri Járásbíróság",
    case_number="4.P.20.100/2020/15.",
    decided="2020-11-03",
    not_citable="Nem hivatkozható <b>2023</b> óta.",
)
SECOND = result(
    "second",
    f"""Győri Törvényszék mint másodfokú bíróság
2.Pf.20.200/2021/6.
A törvényszék a Győri Járásbíróság 2020. november 3. napján kelt 4.P.20.100/2020/15. számú ítélete ellen
a felperes fellebbezése folytán meghozta a következő
ítéletet:
{CHANGED}
Indokolás
Az elsőfokú bíróság ítéletével a keresetet elutasította.
A fellebbezés alapos.
""",
    decided="2021-06-01",
)
SET_ASIDE = "A Kúria a jogerős ítéletet {}hatályon kívül helyezi, és {}."
REMANDED = "a másodfokú bíróságot új eljárásra utasítja"


def third(ruling):
    return result("third", on_review(ruling, second="megváltoztatta, és a keresetnek helyt adott"))


@pytest.fixture
def library(tmp_path):
    index = open_index(str(tmp_path / "index"), to_write=True)
    yield Library(index)
    index.close()


def warnings(library, name="first"):
    hit = next(each for each in library.search("", {}).hits if each.id == name)
    return [(each.treatment, each.by) + ("disturbed",) * each.is_disturbed for each in hit.warnings]


def test_a_warning_comes_with_the_later_decision_and_goes_with_it(library):
    assert warnings(fill(library, FIRST)) == []
    assert warnings(fill(library, SECOND)) == [("modifies", "second")]
    (warning,) = library.warnings([FIRST])["first"]
    assert (warning.sentence.text, warning.by_number_alone) == (CHANGED, False)
    assert warnings(fill(library, Withdrawn(id="second", version=1))) == []


def test_the_later_decision_may_arrive_first_and_may_be_a_departure(library):
    reasons = f"A Kúria a {PRECEDENT} számú ítéletben kifejtett álláspontját nem tartja fenn."
    fill(library, result("later", on_review(reasons=reasons)))
    fill(library, replace(FIRST, court="Legfelsőbb Bíróság", case_number="Pfv.20947/2014/5", decided="2014"))
    assert warnings(library) == [("departs", "later")]


def test_no_warning_where_the_court_the_serial_or_a_date_disagrees(library):
    namesakes = [
        replace(FIRST, id="town", court="Pécsi Járásbíróság"),
        replace(FIRST, id="tier", court="Győri Törvényszék"),
        replace(FIRST, id="serial", case_number="4.P.20.100/2020/9."),
        replace(FIRST, id="afterwards", decided="2022"),
        replace(FIRST, id="day", decided="2020-03-01"),
        replace(FIRST, id="renamed", court="Győri Városi Bíróság", decided="2020"),
        replace(FIRST, id="unnamed", court=None, decided=None),
    ]
    found = fill(library, SECOND, *namesakes).warnings(namesakes)
    alone = {name: each.by_number_alone for name, some in found.items() for each in some}
    assert alone == {"renamed": False, "unnamed": True}
    assert {each.id for each in decisions_cited_as(library, "P.20100/2020/15", SECOND)} == set(alone)


@pytest.mark.parametrize(
    ("one", "other", "is_same"),
    [
        ("Pest Megyei Bíróság", "Budapest Környéki Törvényszék", True),
        ("Fővárosi Bíróság", "FŐVÁROSI TÖRVÉNYSZÉK", True),
        ("A Magyar Köztársaság Legfelsőbb Bírósága", "Kúria", True),
        ("Fővárosi Bíróság", "Fővárosi Ítélőtábla", False),
        ("Pesti Központi Kerületi Bíróság", "Budai Központi Kerületi Bíróság", False),
    ],
)
def test_a_court_outlasts_its_name(one, other, is_same):
    court_of = treatments_of("hu").court_of
    assert court_of(one)
    assert (court_of(one) == court_of(other)) is is_same


def test_a_warning_falls_with_the_decision_that_gave_it(library):
    fill(library, FIRST, SECOND, third(SET_ASIDE.format("részben ", REMANDED)))
    assert warnings(library) == [("modifies", "second", "disturbed")]
    for version, sequel in enumerate([REMANDED, "az elsőfokú bíróság ítéletét helybenhagyja"], 2):
        fill(library, replace(third(SET_ASIDE.format("", sequel)), version=version))
        assert (warnings(library), warnings(library, "second")) == ([], [("quashes", "third")])
    annulled = """IV/1000/2023.
Az Alkotmánybíróság tanácsa alkotmányjogi panasz tárgyában meghozta a következő
határozatot:
Az Alkotmánybíróság a Kúria Pfv.III.20.300/2022/7. számú ítéletét megsemmisíti.
Indokolás
[1] Az indítványozó alkotmányjogi panaszt terjesztett elő."""
    fill(library, result("fourth", annulled))
    assert (warnings(library), warnings(library, "second")) == ([("modifies", "second")], [])
    assert [each.id for each in links_of(library, FIRST).chain] == ["first", "second", "third", "fourth"]
    assert not links_of(library, library.result("fourth")).cites


def test_the_chain_has_the_instances_that_the_index_lacks(library):
    chain = links_of(fill(library, FIRST, third(SET_ASIDE.format("", REMANDED))), FIRST).chain
    assert [(each.id, each.court, each.outcome) for each in chain[1:]] == [
        (None, "Győri Törvényszék", "modified"),
        ("third", "Kúria", "quashed"),
    ]


def test_the_publishers_notice_survives_reprocessing():
    assert kivonat.extract(parse_input(to_builtins(FIRST))).not_citable == "Nem hivatkozható <b>2023</b> óta."


def test_a_feed_warns_and_says_who_speaks(library):
    later = result("later", APPEAL.format("hatályon kívül helyezi"), decided="2021-05-04")
    fill(library, FIRST, later)
    feed = feed_of(library.search("óvadék", {}).hits, "", "").decode()
    assert "! Hatályon kívül helyezte vagy megsemmisítette" in feed
    assert "! A közzétevő szerint nem hivatkozható" in feed
    assert "Kereset elutasítva" in feed
    assert "a bíróság szerint › A bérlő az óvadékot" in feed


@pytest.mark.parametrize(("outcome", "wanted"), [("quashed", ["quashes"]), ("upheld", []), (None, [])])
def test_an_editor_supplies_an_outcome_that_was_not_understood(library, outcome, wanted):
    later = result("later", APPEAL.format("félreteszi"), decided="2021-05-04")
    assert later.outcome is None
    fill(library, FIRST, edited(later, anchored(Edit(1, "Anna"), later, [], {"outcome": outcome})))
    warnings = library.warnings([FIRST])["first"]
    assert [each.treatment for each in warnings] == wanted
    assert all("félreteszi" in each.sentence.text for each in warnings)
