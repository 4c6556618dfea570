import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kivonat.languages.citations import (
    act_of,
    case_of,
    citations_in_query,
    defined_aliases,
    find_citations,
    keys_of,
    section_of,
)

PTK, OLD_PTK = "2013. évi V. törvény", "1959. évi IV. törvény"
PP, OLD_PP = "2016. évi CXXX. törvény", "1952. évi III. törvény"
quick = settings(max_examples=150, derandomize=True, deadline=None, database=None)


def keys(text, decided=None, language="hu"):
    return [key for citation in find_citations(text, language, decided) for key in keys_of(citation)]


@pytest.mark.parametrize(
    ("written", "kind", "key"),
    [
        ("Gfv.VI.30.091/2025/4.", "case", "Gfv.30091/2025/4"),
        ("Gfv.30091/2025/4", "case", "Gfv.30091/2025/4"),
        ("12. P. 20.385/2008/5.", "case", "P.20385/2008/5"),
        ("106.K.704.924/2020/10.", "case", "K.704924/2020/10"),
        ("C-26/13", "case", "C-26/13"),
        ("BH 2020.7.201", "report", "BH 2020.201"),
        ("EBH2018. K.17.", "report", "EBH 2018.K.17"),
        ("BDT 2019.4012.", "report", "BDT 2019.4012"),
        ("3/2022. JEH határozat", "uniformity", "3/2022. JE"),
        ("4/2021. Polgári jogegységi határozat", "uniformity", "4/2021. PJE"),
        ("1/2014. (VI. 30.) PK véleményben", "opinion", "1/2014. PK"),
        ("PK 32.", "opinion", "PK 32"),
        ("8/2011. (II. 18.) AB határozatával", "constitutional", "8/2011. AB"),
        ("IV/2058/2025.", "constitutional", "IV/2058/2025"),
        ("1994. évi XIX. törvénnyel", "act", "1994. évi XIX. törvény"),
        ("Egyezmény 6. cikkének 1. bekezdése", "provision", "Egyezmény 6. cikk 1."),
        ("137/B/1991.", "constitutional", "137/B/1991"),
        ("2011. évi CLXI. tv.", "act", "2011. évi CLXI. törvény"),
        ("93/13/EGK irányelv", "act", "93/13/EGK irányelv"),
        ("326/2011. (XII. 28.) Korm. rendeletet", "decree", "326/2011. Korm. rendelet"),
        ("Ptk. 6:98. § (2) bekezdése", "provision", f"{PTK} 6:98. § (2)"),
        ("Ptk. 209/B. § -ának (1) bekezdés a) pontja", "provision", f"{OLD_PTK} 209/B. § (1) a)"),
        ("régi Pp. 228. §. (1) bek.", "provision", f"{OLD_PP} 228. § (1)"),
        ("1952. évi III. törvény 3. §-a", "provision", f"{OLD_PP} 3. §"),
        ("Alaptörvény XXVIII. cikk (1) bekezdése", "provision", "Alaptörvény XXVIII. cikk (1)"),
    ],
)
def test_a_citation_is_found_whole(written, kind, key):
    text = f"Lásd a {written} szerint."
    found = [(each.kind, each.key, text[each.start : each.end]) for each in find_citations(text, "hu")]
    assert found == [(kind, key, written)]


@pytest.mark.parametrize(
    ("text", "decided", "expected"),
    [
        ("Pp. 78. §", "2010-01-05", [f"{OLD_PP} 78. §"]),
        ("Pp. 78. §", "2019-01-05", ["Pp. 78. §"]),
        (f"{OLD_PP} (a továbbiakban: Pp.) szerint. A Pp. 78. §", "2019", [OLD_PP, f"{OLD_PP} 78. §"]),
        (f"{OLD_PP} (rPp.) szerint. A Pp. 78. §", "2019", [OLD_PP, f"{PP} 78. §"]),
        ("Xtv. 16–18. §-ai", None, ["Xtv. 16. §", "Xtv. 17. §", "Xtv. 18. §"]),
        ("Xtv. 1. § (1) és (3) bekezdése, 5. §-a", None, ["Xtv. 1. § (1)", "Xtv. 1. § (3)", "Xtv. 5. §"]),
        ("Xtv. 1. §-a és a helyi rendelet 2. §-a, 3. §-a", None, ["Xtv. 1. §", "2. §", "3. §"]),
        ("2019. május 6-án 1/2 részben, a 2018/2019. tanévben", None, []),
    ],
)
def test_a_provision_gets_the_act_that_the_decision_means(text, decided, expected):
    assert keys(text, decided) == expected


@pytest.mark.parametrize(
    ("query", "language", "expected"),
    [
        ("gfv vi 30091/2025/4", "hu", ["Gfv.30091/2025/4"]),
        ("karterites ptk 6:519", "hu", [f"{PTK} 6:519. §"]),
        ("pp 78", "hu", [f"{OLD_PP} 78. §", f"{PP} 78. §", "Pp. 78. §"]),
        ("2013 evi v tv", "hu", [PTK]),
        ("6:519", "hu", [f"{PTK} 6:519. §"]),
        ("vgtv. 7. §", "hu", ["Vgtv. 7. §"]),
        ("bh2019 123", "hu", ["BH 2019.123"]),
        ("8/2011 ab", "hu", ["8/2011. AB"]),
        ("alaptorveny xxviii cikk", "hu", ["Alaptörvény XXVIII. cikk"]),
        ('kötbér " § (', "hu", []),
        ("38 cfr 3.304(f)", "en", ["38 C.F.R. § 3.304(f)"]),
    ],
)
def test_a_typed_query_gives_every_key_it_may_mean(query, language, expected):
    assert citations_in_query(query, language) == expected


def test_english_citations():
    text = "38 U.S.C.A. \ufffd\ufffd 1110, 5107(b), 1 Vet.App. 308; Pub. L. No. 106-475"
    expected = ["38 U.S.C. § 1110", "38 U.S.C. § 5107(b)", "1 Vet. App. 308", "Pub. L. 106-475"]
    assert keys(text, language="en") == expected


@pytest.mark.parametrize(
    ("key", "parts"),
    [
        (f"{PTK} 6:98. § (2) a)", (PTK, f"{PTK} 6:98. §", None)),
        (PTK, (PTK, None, None)),
        ("78. § (1)", (None, "78. §", None)),
        ("Gfv.30091/2025/4", (None, None, "Gfv.30091/2025")),
        ("38 C.F.R. § 3.304(f)", ("38 C.F.R.", "38 C.F.R. § 3.304", None)),
    ],
)
def test_keys_come_apart(key, parts):
    assert (act_of(key), section_of(key), case_of(key)) == parts


@pytest.mark.parametrize(
    ("text", "language", "name", "meaning"),
    [
        ("Ezt a Minta Bank Zrt. (a továbbiakban: Bank) adta.", "hu", "Bank", "Minta Bank Zrt."),
        (f"Sérti a perről szóló {PP} (Pp.) elveit.", "hu", "Pp.", f"perről szóló {PP}"),
        (f"Ez a díjról és a perről szóló {PP} (Dtv.)", "hu", "Dtv.", f"díjról és a perről szóló {PP}"),
        ("He has a traumatic brain injury (TBI).", "en", "TBI", "traumatic brain injury"),
    ],
)
def test_a_definition_gives_its_meaning(text, language, name, meaning):
    assert [(alias.name, alias.meaning) for alias in defined_aliases(text, language)] == [(name, meaning)]


@quick
@given(
    st.integers(1, 699), st.lists(st.sampled_from(["", " ", "  ", "\n", "\u00a0"]), min_size=3, max_size=3)
)
def test_respelling_keeps_the_key(number, gaps):
    assert keys(f"Ptk.{gaps[0]}6:{number}.{gaps[1]}§{gaps[2]}(2) bekezdése") == [f"{PTK} 6:{number}. § (2)"]
    assert keys(f"Pfv.{gaps[0]}IV.{gaps[1]}20.{number:03}/2017/7.") == [f"Pfv.20{number:03}/2017/7"]


PIECES = "§|cikk|Ptk.|Pp.|1|6:5|2013| |. |.|/|-|,|(|)|(1)|a) pont|évi|V.| törvény"
PIECES += "|BH|PK|AB|U.S.C.|(a továbbiakban: "


@quick
@given(st.lists(st.sampled_from(PIECES.split("|")) | st.text(max_size=2), max_size=60).map("".join))
def test_any_text_gives_ordered_spans_within_it(text):
    for language in ("hu", "en"):
        end = 0
        for citation in find_citations(text, language, text[:10]):
            assert end <= citation.start < citation.end <= len(text)
            end = citation.end
        assert all(0 <= alias.start < alias.end <= len(text) for alias in defined_aliases(text, language))
        assert all(citations_in_query(text, language))


def test_a_subpoint_narrows_its_point():
    (found,) = find_citations("a 649. § (1) bekezdés a) pont aa) alpontja szerint", "hu")
    assert (found.key, list(found.also)) == ("649. § (1) aa)", [])


@pytest.mark.parametrize("dash", "-–—―\u2010\u2011\u2012\u2212", ids=ord)
def test_any_dash_is_a_hyphen(dash):
    text = "A C-987/17. számú ügy, a Ptk. 6:238-6:239. §-ai és 6:247. §-ának (1)-(2) bekezdése"
    sections = ["6:238. §", "6:239. §", "6:247. § (1)", "6:247. § (2)"]
    assert keys(text.replace("-", dash)) == ["C-987/17", *(f"{PTK} {each}" for each in sections)]
    assert citations_in_query(f"c{dash}987/17", "hu") == ["C-987/17"]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("A Ptk. 6:247. paragrafusának (3) bekezdése", [f"{PTK} 6:247. § (3)"]),
        ("A Ptk. 6:247. par. (3) bek.", [f"{PTK} 6:247. § (3)"]),
        ("A Ptk. 339. szakasza és 355. szakasza", [f"{OLD_PTK} 339. §", f"{OLD_PTK} 355. §"]),
        (f"Az {OLD_PP} 3. szakaszával", [f"{OLD_PP} 3. §"]),
        ("a 12. szakasz (2) bekezdése", ["12. § (2)"]),
        ("A Ptk. 339. §-a szerint az út 2. szakaszán", [f"{OLD_PTK} 339. §"]),
        ("Egyezmény 6. cikk 1. paragrafusa", ["Egyezmény 6. cikk"]),
        ("Az eljárás 2. szakaszában az M0 1. szakasza és a MÁV 3. szakasza", []),
    ],
)
def test_a_section_may_be_written_in_words(text, expected):
    assert keys(text) == expected


@pytest.mark.parametrize(
    ("name", "year", "act"),
    [
        ("új Pp.", "2017", PP),
        ("ÚJ Pp.", "2017", PP),
        ("„új” Pp.", "2017", PP),
        ('"régi" Pp.', "2035", OLD_PP),
        ("új Pp.", "2015", "új Pp."),
        ("régi Pp.", "2017", OLD_PP),
        ("új Btk.", "2012", "2012. évi C. törvény"),
        ("új Btk.", "2010", "új Btk."),
        ("új Be.", "2004", "1998. évi XIX. törvény"),
        ("új Be.", "2017", "2017. évi XC. törvény"),
        ("régi Be.", "2017", "1998. évi XIX. törvény"),
        ("új Ptk.", "2013", "új Ptk."),  # its sections have a book's number
        ("új Étv.", "2024", "új Étv."),
        ("Étv.", "2019", "1997. évi LXXVIII. törvény"),
        ("Etv.", "2019", "Etv."),
        ("Árt.", "2010", "Árt."),
        ("Akr.", "2019", "2016. évi CL. törvény"),
        ("Polgári Törvénykönyv", "2010", OLD_PTK),
    ],
)
def test_a_name_means_an_act_only_where_no_other_can_be_meant(name, year, act):
    assert keys(f"Lásd: {name} 170. §", year) == [f"{act} 170. §"]


def test_a_namesake_is_kept_apart():
    food, building = "2003. évi LXXXII. törvény", "1997. évi LXXVIII. törvény"
    assert keys(f"A {food} szerint. Az Étv. 3. §", "2005") == [food, "Étv. 3. §"]
    defined = f"A {food} (Etv.) és az {building} (Étv.) szerint. Az Etv. 3. §-a és az Étv. 4. §-a"
    assert keys(defined, "2005")[2:] == [f"{food} 3. §", f"{building} 4. §"]
    assert "Etv. 3. §" in citations_in_query("Etv. 3. §", "hu")


@pytest.mark.parametrize(("state", "act"), [("MAGYARORSZÁG", "1978. évi IV. törvény"), ("ROMÁNIA", "Btk.")])
def test_another_states_code_is_not_the_hungarian_one(state, act):
    assert keys(f"MINTA {state} ELLENI ÜGYE\nA Büntető Törvénykönyv 237. §-a", "2003") == [f"{act} 237. §"]
