"""One suite for both back ends."""

import sqlite3
from statistics import mean

import msgspec
import pytest

from kivonat.errors import SetupError
from kivonat.languages.entity import fold
from kivonat.messages import Withdrawn
from kivonat.search.backend import NoIndex
from kivonat.search.graph import links_of
from kivonat.search.library import Library
from kivonat.search.opening import open_index
from tests.search.conftest import fill, result
from tests.stages.test_structure import LABELS, example
from tests.support import json_lines, kivonat, shared_rows, write_rows

EXAMPLES = [result(name.split("-")[-1].removesuffix(".txt"), example(name)) for name in LABELS]


def ids(library, query, order="relevance", page=1, size=10, **filters):
    return [hit.id for hit in library.search(query, filters, order, page, size).hits]


def test_words(library):
    fill(
        library,
        result("damage", "A felperest súlyos kár érte a viharban."),
        result("arm", "A kar eltört. A kar gyógyult. A kar ismét fájt."),
        result("penalty", "A bíróság a kötbér összegéről ítéletet hozott."),
        result("both", "A kötbérrel a kárt is megtérítették, elmaradt hasznot nem."),
        result("english", "The tenants were awarded damages.", language="en"),
    )
    assert set(ids(library, "kötbért")) == set(ids(library, "kotbert")) == {"penalty", "both"}
    assert ids(library, "ítélet") == ids(library, "ITELETEBEN") == ["penalty"]
    assert ids(library, "kár")[-1] == "arm"
    assert ids(library, "kötbér kár zsiráf")[0] == "both"
    assert ids(library, '"elmaradt haszon"') == ids(library, "„elmaradt haszon”") == ["both"]
    assert ids(library, '"haszon elmaradt"') == []
    assert ids(library, "kötbér -kár") == ids(library, 'kötbér -"elmaradt haszon"') == ["penalty"]
    assert ids(library, "tenant") == ["english"]
    for stray in [
        '"kötbér',
        "kötbér)",
        "[kötbér",
        "§ kötbér",
        "kötbér*",
        "kötbér -",
        "\\kötbér\0",
        "kötbér\ud800",
    ]:
        assert set(ids(library, stray)) == {"penalty", "both"}
    assert ids(library, '§ ( " -') == []


def test_the_extract_and_the_headnote_count_for_more(library):
    text = example("first-instance-dog-bite.txt")
    aside = "\nZáradék: zálogjog."
    fill(
        library,
        result("in the text", text + aside),
        result("in the headnote", text, headnote="A zálogjog megszűnt."),
    )
    assert ids(library, "zálogjog") == ["in the headnote", "in the text"]


def test_case_numbers_and_provisions(library):
    fill(
        library,
        *EXAMPLES,
        result("cites it", "A Pfv.V.29.901/2025/6. számú döntés és a Ptk. 6:519. § (1) bekezdése irányadó."),
    )
    for spelling in [
        "Pfv.V.29.901/2025/6.",
        "Pfv.29901/2025/6",
        "pfv 29 901/2025",
        "Pfv_V_29_901_2025_6",
        "29.901/2025",
    ]:
        assert ids(library, spelling)[0] == "defect"
    for spelling in [
        "Ptk. 6:519. §",
        "ptk 6:519",
        "2013. évi V. törvény 6:519. § (1) bekezdés",
        '"Ptk. 6:519. §"',
    ]:
        assert "cites it" in ids(library, spelling)
        assert "dismissal" not in ids(library, spelling)
    assert ids(library, "Mt. 78. §") == ["dismissal"]


def test_filters_order_and_pages(library):
    facets = fill(library, *EXAMPLES).search("", {}).facets
    assert (facets["court"]["Kúria"], facets["year"]["2025"], facets["outcome"]["upheld"]) == (2, 2, 1)
    assert (
        facets["act"]["2016. évi CXXX. törvény"] == len(ids(library, "", act="2016. évi CXXX. törvény")) > 1
    )
    assert ids(library, "felperes", "date", court="Kúria") == ["defect", "dismissal"]
    assert ids(library, "felperes", "date", court=" kuria") == ["defect", "dismissal"]
    assert library.search("felperes", {"outcome": "upheld"}).facets["court"] == {"Kúria": 1}
    pages = [ids(library, "bíróság", page=page, size=2) for page in (1, 2, 3, 4)]
    assert [name for page in pages for name in page] == ids(library, "bíróság")
    assert list(map(len, pages)) == [2, 2, 1, 0]


def test_corrections_and_withdrawals(library):
    old, new = result("a", "A bérlő kötbért fizetett."), result("a", "A bérlő foglalót fizetett.", 2)
    fill(library, old, new, old)
    assert (ids(library, "kötbér"), ids(library, "foglaló")) == ([], ["a"])
    fill(library, Withdrawn(id="a", version=2))
    fill(library, new)
    assert (ids(library, "bérlő"), ids(library, ""), library.result("a")) == ([], [], None)
    assert b"fizetett" not in library.index.stored(["a"])["a"]
    assert ids(fill(library, result("a", "A bérlő elköltözött.", 3)), "bérlő") == ["a"]


def test_links_keep_appeals_apart_from_precedents(library):
    appeal = EXAMPLES[3]
    below = result("below", "A kereset alapos.", case_number="6.G.49.072/2009/19.", decided="2010-04-20")
    later = result(
        "later",
        "A kereset alapos. A Gf.IV.39.904/2010/5. számú eseti döntés irányadó, lásd BH 2019.123.",
    )
    fill(library, *EXAMPLES, below, later)
    links = links_of(library, appeal)
    assert ([each.id for each in links.appealed], [each.id for each in links.cited_by]) == (
        ["below"],
        ["later"],
    )
    assert not links.cites
    links = links_of(library, below)
    assert ([each.id for each in links.appealed_in], links.cited_by) == ([appeal.id], [])
    assert {(each.id, each.name) for each in links_of(library, later).cites} == {
        (appeal.id, appeal.case_number),
        (None, "BH 2019.123."),
    }


def test_similar_decisions(library):
    twin = result(
        "twin", "A kutya megharapta a felperest, ezért az állattartó sérelemdíjat fizet a támadásért."
    )
    assert fill(library, *EXAMPLES, twin).similar(twin)[0].id == "bite"


@pytest.mark.slow
def test_the_keyword_queries_of_real_decisions(library):
    rows = shared_rows("hu/decisions.jsonl")
    others = shared_rows("hu/other.jsonl") + shared_rows("hu/echr.jsonl")
    fill(library, *(result(row["id"], row["text"]) for row in rows + others))
    for spell in (str, fold):
        ranks = [ids(library, spell(row["labels"][0]["questions"][2])).index(row["id"]) + 1 for row in rows]
        print("MRR", mean(1 / rank for rank in ranks))
        assert mean(1 / rank for rank in ranks) >= 0.9


@pytest.mark.slow
def test_the_commands_and_a_rebuild(place, tmp_path):
    rows = [*msgspec.to_builtins(EXAMPLES), {"id": "x", "text": "A decision, not a result."}]
    done = kivonat("index", write_rows(tmp_path / "results.jsonl", rows), "--index", place)
    assert (done.returncode, "results.jsonl:6: not a result" in done.stderr) == (1, True)
    assert [
        hit["id"] for hit in json_lines(kivonat("search", "kötbért", "--index", place, "--json").stdout)
    ] == ["penalty"]
    before = open_index(place).identity
    one = write_rows(tmp_path / "one.jsonl", rows[:1])
    for useless in ([write_rows(tmp_path / "none.jsonl", rows[-1:])], [one, tmp_path / "missing.jsonl"]):
        done = kivonat("index", *useless, "--index", place, "--rebuild")
        assert (done.returncode, "unchanged" in done.stderr, open_index(place).identity) == (1, True, before)
    done = kivonat("search", "kár", "--court", "Egri", "--index", place)
    assert "--court may be: Egri Törvényszék" in done.stderr
    kivonat("index", one, "--index", place, "--rebuild")
    assert open_index(place).identity != before
    assert ids(Library(open_index(place)), "") == ["defect"]


def test_a_missing_index_is_named(place):
    with pytest.raises(NoIndex, match="there is no index"):
        open_index(place)


def test_a_newer_format_and_a_folder_of_other_files_are_left_alone(tmp_path):
    open_index(str(tmp_path / "index"), to_write=True).close()
    sqlite3.connect(tmp_path / "index/results.sqlite").execute("PRAGMA user_version = 9").close()
    for folder, words in ((tmp_path / "index", "format 9"), (tmp_path, "not an index")):
        with pytest.raises(SetupError, match=words):
            open_index(str(folder), to_write=True, rebuild=True)


@pytest.mark.parametrize("password", ["titok#", "titok?", "titok/", "[titok"])
def test_a_password_is_never_quoted(password):
    with pytest.raises(SetupError) as error:
        open_index(f"https://admin:{password}@127.0.0.1:1/kivonat")
    assert "titok" not in str(error.value)
