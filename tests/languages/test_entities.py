import pytest
from hypothesis import given
from hypothesis import strategies as st

from kivonat.languages.citations import find_citations
from kivonat.languages.entities import find_entities, substitute
from kivonat.languages.hu.endings import article_for, inflect, inflect_day


def entities(text, language="hu"):
    return find_entities(text, language, find_citations(text, language))


@pytest.mark.parametrize(
    ("kind", "spellings"),
    [
        (
            "amount",
            [
                "2,5 millió forint",
                "2.500.000 Ft",
                "2 500 000,- Ft-ot",
                "kétmillió-ötszázezer forinttal",
                "2,5 M Ft",
                "2 millió 500 ezer forint",
            ],
        ),
        (
            "date",
            [
                "2020. 05. 06.",
                "2020. május 6-án",
                "2020. évi május hó 6. napján",
                "2020.V.6.",
                "2020-05-06",
                "2020. máj. 6-i",
            ],
        ),
        ("duration", ["15 napon", "tizenöt napos", "15 (tizenöt) nap"]),
        ("percentage", ["12,5%-os", "12,5 százalékkal"]),
        ("party", ["I. rendű alperes", "I.r. alperesnek", "elsőrendű alperest", "1. r. alperes"]),
        ("party", ["I-III. rendű alperesek", "I., II. és III. r. alpereseket"]),
        ("case_number", ["Gfv.VI.30.091/2025/4.", "Gfv.30091/2025/4"]),
        ("provision", ["Ptk. 6:98. § (2) bekezdése", "2013. évi V. törvény 6:98.§-ának (2) bekezdésében"]),
        ("court", ["Fővárosi Ítélőtábla", "Fővárosi Ítélőtáblának"]),
        ("placeholder", ["cég1", "Cég1-nek"]),
    ],
)
def test_spellings_of_one_value(kind, spellings):
    found = [entities(f"ez {text} volt") for text in spellings]
    assert {(len(each), each[0].type, each[0].keys) for each in found} == {(1, kind, found[0][0].keys)}


@pytest.mark.parametrize(
    ("word", "ending", "inflected"),
    [
        ("vádlott", "nek", "vádlottnak"),
        ("felperes", "at", "felperest"),
        ("vádlott", "sel", "vádlottal"),
        ("alperes", "tal", "alperessel"),
        ("Kúria", "hez", "Kúriához"),
        ("kérelmező", "hoz", "kérelmezőhöz"),
        ("vádlott", "eket", "vádlottakat"),
        ("alperes", "aknak", "alpereseknek"),
        ("Bíróság", "et", "Bíróságot"),
        ("2019", "-ban", "2019-ben"),
        ("2020", "-ben", "2020-ban"),
        ("3", "-et", "3-at"),
        ("5", "-hoz", "5-höz"),
        ("1.000", "-zal", "1.000-rel"),
        ("cég1", "-val", "cég1-gyel"),
        ("euró", "-ot", "eurót"),
        ("alperes", "qq", None),
    ],
)
def test_endings(word, ending, inflected):
    assert inflect(word, ending) == inflected


@pytest.mark.parametrize(
    ("day", "ending", "wanted"),
    [
        (1, "-án", "-jén"),
        (6, "-jén", "-án"),
        (12, "-án", "-én"),
        (22, "-ától", "-étől"),
        (1, "-i", "-jei"),
        (3, "-jei", "-i"),
    ],
)
def test_endings_of_days(day, ending, wanted):
    assert inflect_day(day, ending) == wanted


def test_articles():
    vowel = ["alperes", "1.000.000 Ft", "50 nap", "1999. évi", "I. rendű", "V. r.", "Mt. 7. §"]
    consonant = ["felperes", "100.000 Ft", "15 nap", "2020. évi", "II. rendű", "Ptk.", "Fővárosi"]
    assert {*map(article_for, vowel)} == {"az"}
    assert {*map(article_for, consonant)} == {"a"}


@pytest.mark.parametrize(
    ("text", "source", "repaired"),
    [
        ("a felperesnek", "az I. rendű vádlott", "az I. rendű vádlottnak"),
        ("a 300 Ft-tal", "1.500 eurót", "az 1.500 euróval"),
        ("a 2019-ben", "2020. évi", "a 2020-ban"),
        ("a 8 napon", "3 hónapig", "a 3 hónapon"),
        ("a 2020. májusában", "2021. december", "a 2021. decemberében"),
        ("a Ptk. 6:98. §-ában", "Ptk. 6:519. § (1) bekezdése", "a Ptk. 6:519. §-ában"),
        ("a Győri Ítélőtáblának", "az Egri Törvényszék", "az Egri Törvényszéknek"),
    ],
)
def test_substitution_agrees(text, source, repaired):
    start, end, words = substitute("hu", text, entities(text)[0], source, entities(source)[0])
    assert text[:start] + words + text[end:] == repaired


PIECES = "2020. május 6-án 05. , - 1.000 0 13 millió Ft % I. r. XXX. rendű alperes § Kúria".split()
PIECES += "cég1 két \n $ May first / İ ſ".split(" ")


@given(
    st.lists(st.sampled_from([*PIECES, " ", " ", " "]), max_size=30).map("".join),
    st.sampled_from(["hu", "en"]),
)
def test_entities_never_overlap_and_any_can_replace_any(text, language):
    found = entities(text, language)
    edges = [edge for entity in found for edge in (entity.start, entity.end)]
    assert edges == sorted(edges)
    for old in found:
        for new in (each for each in found if each.type == old.type):
            edit = substitute(language, text, old, text, new)
            assert edit is None or edit[0] < edit[1] <= len(text)
