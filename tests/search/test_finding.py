"""A thing is found however it is written, on both back ends."""

import random
from xml.etree import ElementTree

import pytest
from msgspec.structs import replace

from kivonat.errors import Refused, SetupError
from kivonat.languages.citations import keys_of
from kivonat.messages import Brief, Voice
from kivonat.search.facts import query_from_facts
from kivonat.search.feed import feed_of
from kivonat.search.library import Library
from kivonat.search.opening import open_index
from kivonat.search.parsing import parse
from tests.search.conftest import fill, result
from tests.search.test_backends import EXAMPLES
from tests.support import json_lines, kivonat, shared_rows

ATOM = "{http://www.w3.org/2005/Atom}"


def found(library, typed, filters=None, **options):
    return {hit.id for hit in library.search(typed, filters or {}, size=50, **options).hits}


def filled(library, **texts):
    return fill(library, *(result(name, text) for name, text in texts.items()))


def test_every_form_of_a_word_finds_the_others(library):
    families = [
        ["felmondta", "felmondott", "felmondani", "felmondhatja", "felmondást"],
        ["megsértette", "megsérti", "megsértése"],
        ["megszerezte", "megszerzett", "megszerzése"],
        ["megtette", "megteszi", "megtenni"],
        ["teher", "terhet", "terhek"],
        ["ár", "árát", "áron"],
        ["út", "úton", "utat"],
        ["tárgyalóterem", "tárgyalótermet"],
        ["gépjármű", "gépjárművet"],
        ["adásvételi", "adás-vételi", "adás-\nvételi"],
        ["4200000", "4.200.000", "4 200 000"],
        ["kereset", "keresetet"],
        ["keresni", "kereste"],
        ["foglaló", "foglalót", "f\u043eglaló"],
        ["foglalta", "foglalja"],
        ["termék", "terméket"],
        ["áru"],
    ]
    fill(library, *(result(form, f"Ez a {form} volt.") for family in families for form in family))
    for family in families:
        for form in family:
            assert found(library, form.replace("\n", "")) == set(family), form
    assert found(library, '"adásvételi volt"') == found(library, '"adás-vételi volt"') == set(families[9])
    assert library.search("felmondani", {}).hits[0].id == "felmondani"
    assert {hit.matched_words[0] for hit in library.search("felmondta", {}).hits} == set(families[0])


def test_citations_as_people_type_them(library):
    filled(
        library,
        budget="A 2011. évi CXCV. törvény (a továbbiakban: Áht.) szól. Az Áht. 75. §-a.",
        other_act="A Ptk. 75. §-a és a Vtv. 5. §-a irányadó.",
        family="Az Egyezmény 8. cikke sérült.",
        torture="Az Egyezmény 3. cikke sérült.",
        local="A Köf.5.012/2016/4. és a Gfv.VII.30.192/2015/11. számú döntés irányadó.",
        privacy="Lásd a NAIH/2020/1234/5. számú határozatot és a GDPR 8. cikkét.",
    )
    fill(
        library,
        result("strasbourg", "A kérelem elfogadható.", case_number="931/13"),
        result("authority", "A kérelem alapos.", case_number="NAIH/2020/1234/5"),
        result("competition", "A kérelem alapos.", case_number="Vj-12/2020/5"),
    )
    for wanted, *spellings in [
        ({"budget"}, "Áht. 75. §", "aht 75 §", "2011. évi CXCV. törvény 75. §"),
        ({"family"}, "Egyezmény 8. cikk", "egyezmeny 8 cikk", "EJEE 8. cikk"),
        ({"torture"}, "Egyezmény 3. cikk", "3. cikk"),
        ({"privacy"}, "GDPR 8. cikk", "gdpr 8. cikk"),
        ({"local"}, "Köf.5.012/2016/4.", "kof 5012/2016", "Gfv. VII. 30. 192/2015/11.", "30.192/2015"),
        ({"strasbourg"}, "931/13"),
        ({"authority", "privacy"}, "NAIH/2020/1234/5.", "naih/2020/1234"),
        ({"competition"}, "Vj-12/2020/5", "VJ/12/2020"),
    ]:
        for typed in spellings:
            assert found(library, typed) == found(library, typed, match="all") == wanted, typed
    assert found(library, "", {"act": "aht"}) == {"budget"}
    assert found(library, "", {"act": ["régi Ptk.", "Egyezmény"]}) == {"other_act", "family", "torture"}
    assert library.search("Áht. 75. §", {}).hits[0].matched_words == ["Áht. 75. §-a"]


def test_operators(library):
    filled(library, a="Kötbér és késedelem.", b="Foglaló és késedelem.", c="Kötbér, Pp. 275. § (1) a) pont.")
    for typed, wanted in {
        "kötbér késedelem": "abc",
        "kötbér AND késedelem": "a",
        "kötbér ÉS késedelem": "a",
        "kötbér OR foglaló AND késedelem": "abc",
        "(kötbér OR foglaló) AND késedelem": "ab",
        '("kötbér és késedelem" VAGY foglaló)': "ab",
        "kötbér késedelem OR zálog": "a",
        "kötbér OR foglaló -késedelem": "c",
        "(Pp. 275. § (1) a) pont OR zálog) AND kötbér": "c",
        "AND foglaló OR": "b",
        "késedelem AND NOT kötbér": "b",
        "késedelem ÉS NEM kötbér": "b",
        "kötbér NOT késedelem": "c",
        'késedelem NOT "kötbér és késedelem"': "b",
        "KÖTBÉR NEM KÉSEDELEM": "abc",
        "kötbér -(foglaló OR késedelem)": "c",
        "késedelem NOT (kötbér AND késedelem)": "b",
        "(kötbér OR foglaló -zálog) AND késedelem": "ab",
        "(-zálog kötbér OR foglaló) AND késedelem": "ab",
        "(NOT kötbér)": "b",
        "»kötbér és késedelem«": "a",
        "foglaló AND § )": "b",
    }.items():
        assert found(library, typed) == set(wanted), typed
    assert found(library, "kötbér késedelem", match="all") == {"a"}
    pieces = [
        "AND",
        "OR",
        "NOT",
        "(",
        ")",
        '"',
        "-",
        "kötbér",
        "Pp.",
        "275.",
        "§",
        "a)",
        "1/2020",
        "a-b",
        "x/1",
        " ",
        " ",
    ]
    chance = random.Random(1)
    for _ in range(100):
        typed = chance.choice(["", " "]).join(chance.choices(pieces, k=chance.randint(1, 12)))
        assert found(library, typed, match="all") <= found(library, typed), typed


def test_filters(library):
    def decision(name, decided, court, area, merits):
        made = result(
            name, "A kötbér jár.", decided=decided, court=court, case_number=f"Pf.20.00{name}/2020/4."
        )
        return replace(made, brief=Brief(None, [], area, merits, None, []))

    fill(
        library,
        decision("1", "2020-03-15", "Kúria", "civil", "granted"),
        decision("2", "2021", "Egri Törvényszék", "labour", "dismissed"),
        decision("3", "2022-12-31", "Pécsi Ítélőtábla", "civil", "open"),
        decision("4", None, "Kúria", None, None),
    )
    for filters, wanted in [
        ({"since": "2020-03-16"}, "23"),
        ({"since": "2021-01-01", "until": "2022"}, "23"),
        ({"until": "2020. 03. 15."}, "1"),
        ({"court": ["kuria", "Egri Törvényszék"]}, "124"),
        ({"law_area": "civil", "merits": ["open", "dismissed"]}, "3"),
    ]:
        assert found(library, "kötbér", filters) == set(wanted), filters
    assert len(library.search("", {"court": "Kúria"}).facets["court"]) == 3
    emptied = library.search("kötbér", {"year": "1999"})
    assert (emptied.total, emptied.without_filters) == (0, 4)
    named = library.search("pf 20002/2020", {"court": "Kúria"})
    assert ([hit.id for hit in named.hits], named.despite_filters) == (["2"], 1)
    assert found(library, "pf 20002/2020 kötbér", {"court": "Kúria"}) == {"1", "4"}
    with pytest.raises(SetupError, match="`until` is not a date"):
        found(library, "", {"until": "2021-02-30"})


def test_a_part_alone_and_a_statement_of_facts(library):
    def decision(name, facts, reasoning, **fields):
        made = result(name, f"{facts} {reasoning}", **fields)
        cut = len(facts)
        return replace(
            made, voices=[Voice(0, cut, "facts", 1), Voice(cut + 1, len(made.text), "reasoning", 2)]
        )

    bite, debt = "A szomszéd kutyája megharapta a postást.", "A kölcsön a Ptk. 6:383. §-a szerint lejárt."
    fill(library, decision("a", bite, debt), decision("b", debt, bite, headnote="A zálog elévült."))
    for typed in ("kutya", '"megharapta a postást"'):
        assert (found(library, typed, within="facts"), found(library, typed, within="reasoning")) == (
            {"a"},
            {"b"},
        )
    assert found(library, "ptk 6:383", within="reasoning") == {"a"}
    assert (found(library, "zálog", within="headnote"), found(library, "kutya", within="headnote")) == (
        {"b"},
        set(),
    )
    words = query_from_facts("Tegnap egy kutya rátámadt a postásra, AND -elszaladt. " * 100, library)
    assert sorted(words.split()) == ["kutya", "postásra"]
    with pytest.raises(Refused, match="20,000"):
        query_from_facts("a" * 20_001, library)


def test_a_result_with_no_voices_is_searched_by_part(library):
    fill(library, *(replace(each, voices=None, brief=None) for each in EXAMPLES))
    assert found(library, "kutya", within="facts") == {"bite"}


def test_the_command_and_its_feed(tmp_path):
    place, markup = str(tmp_path / "index"), "<b>&\x01]]>"
    library = fill(
        Library(open_index(place, to_write=True)), *EXAMPLES, replace(result(markup, "Zálog."), court=markup)
    )
    feed = ElementTree.fromstring(feed_of(library.search("zálog", {}).hits, markup, markup))
    assert feed.findtext(f"{ATOM}title") == feed.findtext(f"{ATOM}entry/{ATOM}title") == "<b>& ]]>"
    library.index.close()
    courts = ("--court", "Kúria", "--court", "Pécsi Ítélőtábla", "--since", "2010-10")
    feed = ElementTree.fromstring(kivonat("search", *courts, "--atom", "--index", place).stdout.encode())
    days = [entry.findtext(f"{ATOM}updated") for entry in feed.iter(f"{ATOM}entry")]
    assert (len(days), days[-1], days) == (3, "2010-10-14T00:00:00Z", sorted(days, reverse=True))
    done = kivonat("search", "--facts", "-", "--json", "--index", place, input="Megharapott egy kutya.")
    assert json_lines(done.stdout)[0]["id"] == "bite"


@pytest.mark.slow
def test_every_citation_of_the_shared_decisions_finds_its_own(tmp_path):
    names = ("decisions", "other", "echr", "authorities", "briefs", "written")
    results = [result(row["id"], row["text"]) for name in names for row in shared_rows(f"hu/{name}.jsonl")]
    index = fill(Library(open_index(str(tmp_path / "index"), to_write=True)), *results).index
    holders = {}
    for each in results:
        spellings = [each.case_number] if each.case_number else []
        for citation in each.citations:
            spellings += [each.text[citation.start : citation.end], *keys_of(citation)]
        for typed in spellings:
            holders.setdefault(typed, set()).add(each.id)
    hits = {typed: dict(index.search(parse(typed, ["hu"], index).matching, 200).hits) for typed in holders}
    index.close()
    assert len(holders) > 1000
    assert [typed for typed, ids in holders.items() if ids - set(hits[typed])] == []


def test_an_id_with_half_a_character_is_unknown(library):
    assert library.result("\ud800") is None
