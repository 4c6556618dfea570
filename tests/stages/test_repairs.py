"""A text as it was really saved or typed gives what the clean one gives. The decision is fictional."""

import subprocess
import sys
import textwrap
import unicodedata
from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st

import kivonat
from kivonat.errors import Refused
from kivonat.lab.truth import Truth
from kivonat.languages.spelling import repaired_text
from kivonat.reading.mending import mended, moved_by_mending
from kivonat.stages.pipeline import sentences_of

TITLE = "Szegedi Ítélőtábla\nGf.III.39.811/2019/6. szám\n"
UPHOLDS = "Az ítélőtábla az elsőfokú bíróság ítéletét helybenhagyja."
RULE = (
    "A megrendelő az átvételt nem tagadhatja meg olyan hiba miatt, "
    "amely a rendeltetésszerű használatot nem akadályozza."
)
CLEAN = f"""{TITLE}\
A Szegedi Ítélőtábla a felperesnek az alperes ellen vállalkozói díj iránt indított perében meghozta a \
következő
ítéletet:
{UPHOLDS}
Indokolás
A felperes hűtőházat épített az alperesnek, aki a végszámlát nem fizette ki.
Az elsőfokú bíróság az alperest 4.200.000 forint vállalkozói díj megfizetésére kötelezte.
A Ptk. 6:238–6:240. §-a a „vállalkozási szerződés” szabályait adja…
A fellebbezés alaptalan.
{RULE}
Szeged, 2019. november 12.
"""


def repaired(text):
    return mended(*repaired_text(text, "hu"))


def misread(text, code_page):
    """As a browser decodes: a byte that the code page lacks becomes the control of its number."""
    return "".join(bytes([byte]).decode(code_page, "ignore") or chr(byte) for byte in text.encode())


def without_accents(text):
    return "".join(each for each in unicodedata.normalize("NFD", text) if not unicodedata.combining(each))


@pytest.mark.parametrize("times", [1, 2])
@pytest.mark.parametrize("code_page", ["latin-1", "cp1252", "cp1250", "iso8859-2", "mac-roman", "cp437"])
def test_mojibake_is_repaired(code_page, times):
    text = CLEAN
    for _ in range(times):
        text = misread(text, code_page)
    assert repaired_text(text, None) == (CLEAN, "hu")


def test_mojibake_is_repaired_in_one_line_and_in_the_particulars():
    garbled = CLEAN.replace(RULE, misread(RULE, "cp1250"))
    result = kivonat.extract(kivonat.Decision("a", garbled, court=misread("Győri Ítélőtábla", "cp1252")))
    assert (result.text, result.court) == (CLEAN, "Győri Ítélőtábla")


@pytest.mark.parametrize(
    "text",
    [
        misread(CLEAN, "cp852"),
        misread(CLEAN, "mac-latin2"),
        CLEAN.encode("cp1250").decode("utf-8", "replace"),
        CLEAN.encode("cp1250").decode("cp1251"),
        CLEAN.encode("cp1252", "replace").decode("cp1252"),
    ],
    ids=["DOS", "Mac", "lost bytes", "Cyrillic", "question marks"],
)
def test_what_cannot_be_repaired_is_refused_with_its_cause(text):
    with pytest.raises(Refused, match="wrong code page"):
        kivonat.extract(text)


@pytest.mark.parametrize(
    ("saved", "read"), [("cp1250", "cp852"), ("cp1250", "cp850"), ("cp1250", "mac-roman")]
)
def test_one_code_page_read_as_another_is_refused(saved, read):
    with pytest.raises(Refused, match="wrong code page"):
        kivonat.extract(CLEAN.encode(saved).decode(read))


@pytest.mark.parametrize("spelling", ["{}˝", "˝{}"])
def test_an_accent_that_stands_apart_joins_its_letter(spelling):
    assert repaired(CLEAN.replace("ő", spelling.format("o")).replace("ű", spelling.format("u"))) == CLEAN


def test_the_punctuation_of_windows_is_restored():
    assert repaired(CLEAN.encode("cp1250").decode("iso8859-2")) == CLEAN


def test_ordinary_text_does_not_load_ftfy():
    text = CLEAN.replace("\n", "\r\n").replace(" §", "\xa0§")
    program = f"""
import sys
from kivonat.languages.spelling import repaired_text
repaired_text({text!a}, None)
print("ftfy" in sys.modules)
"""
    assert subprocess.check_output([sys.executable, "-c", program], text=True) == "False\n"


@pytest.mark.parametrize(
    "mark", "\u200e\u200f\u202a\u202c\u2066\u2069\u061c\u2060\u180e\ufe0f\u034f\x01\x1f\x7f\xad", ids=ord
)
def test_what_is_invisible_goes(mark):
    assert repaired(CLEAN.replace("6:2", f"{mark}6:{mark}2").replace("helyben", f"helyben{mark}")) == CLEAN


@pytest.mark.parametrize(
    ("usual", "unusual"),
    [*((" ", each) for each in "\u2002\u2003\u200a\u3000"), ("\n", "\x85"), ("-", "\u2010")],
)
def test_spaces_line_ends_and_hyphens_have_one_spelling(usual, unusual):
    assert repaired(CLEAN.replace(usual, unusual)) == CLEAN


@pytest.mark.parametrize("letters", ["ôûÔÛ", "õũÕŨ"])
@pytest.mark.parametrize(
    "text",
    [CLEAN, CLEAN.upper(), "Ôt a Fôvárosi Törvényszék tôle, Pethôrôl".replace("ô", "ő").replace("Ô", "Ő")],
)
def test_miscoded_letters_are_repaired(text, letters):
    assert repaired(text.translate(str.maketrans("őűŐŰ", letters))) == text


@pytest.mark.parametrize("letter", "őô")
@pytest.mark.parametrize("name", ["Côte d'Azur", "Rhône-ban", "Jérôme", "HÔTEL", "Camões", "sûreté", "Saône"])
def test_a_foreign_word_keeps_its_letter(name, letter):
    assert repaired(f"{CLEAN.replace('ő', letter)}{name}") == f"{CLEAN}{name}"


def test_among_right_letters_only_a_hungarian_name_is_repaired():
    assert repaired(f"{CLEAN}Gyôr, Bôa, szakértõi") == f"{CLEAN}Győr, Bôa, szakértői"


def test_look_alike_letters_become_latin():
    scanned = CLEAN.translate(str.maketrans("aeP", "\u0430\u0435\u03a1"))
    assert repaired(scanned) == CLEAN
    assert repaired("A f\u043eglaló: ООО Ромашка, λόγος") == "A foglaló: ООО Ромашка, λόγος"


@pytest.mark.parametrize(
    ("ruling", "outcome"),
    [
        (UPHOLDS, "upheld"),
        (UPHOLDS.upper(), "upheld"),
        ("Az ítélőtábla az elsőfokú ítéletet a per főtárgya tekintetében helybenhagyja.", "upheld"),
        ("Az ítélőtábla az elsőfokú bíróság ítéletét m e g v á l t o z t a t j a.", "modified"),
        ("Az ítélőtábla az elsőfokú bíróság ítéletét megváltoztatja, és a keresetet elutasítja.", "modified"),
        (
            "Az ítélőtábla az ítéletet hatályon kívül helyezi, és a bíróságot új eljárásra utasítja.",
            "quashed",
        ),
    ],
)
def test_a_text_without_accents_is_read_and_quoted_as_typed(ruling, outcome):
    typed = without_accents(CLEAN.replace(UPHOLDS, ruling))
    result = kivonat.extract(typed)
    assert (result.outcome, result.court, result.decided) == (outcome, "Szegedi Ítélőtábla", "2019-11-12")
    assert result.text == typed
    quoted = [*result.sentences, *(claim.source for claim in result.check.claims)]
    assert quoted and all(each.text == typed[each.start : each.end] for each in quoted)


def test_a_text_that_lost_only_its_long_umlauts_is_read():
    result = kivonat.extract(CLEAN.translate(str.maketrans("őű", "ou")))
    assert (result.court, result.outcome) == ("Szegedi Ítélőtábla", "upheld")


@pytest.mark.parametrize(
    "head",
    [
        "- 2 -\nSzegedi Ítélőtábla\nGf.III.39.811/2019/6.",
        "SZEGEDI ÍTÉLŐTÁBLA\n\nGf.III.39.811/2019/6. szám\n\n—2—\n",
        "\x0cSzegedi Ítélőtábla Gf.III.39.811/2019/6. 2",
        "Gf.III.39.811/2019/6. számú ítélet\n2. oldal",
        "2. oldal, összesen: 3\nAnonimizált határozat",
        "Gf.III.39.811/2019/6.",
        "Oldal: 2 / 3",
        "2/3",
        "2",
        "2\nSzegedi Ítélőtábla",
    ],
)
def test_a_running_head_is_taken_out_of_a_sentence(head):
    assert repaired(CLEAN.replace("olyan hiba", f"olyan\n{head}\nhiba")) == CLEAN


@pytest.mark.parametrize("cut", ["alperest| 4.200.000", "épített az| alperesnek", "ítéletét| helyben"])
def test_a_page_may_end_anywhere(cut):
    assert repaired(CLEAN.replace(cut.replace("|", ""), cut.replace("| ", "\n- 2 -\n"))) == CLEAN


def test_any_line_that_heads_each_page_is_taken_out():
    head = "\n- {} -\nMinta Kiadó döntvénytára\n"
    paged = CLEAN.replace(" aki a", f"{head.format(2)}aki a").replace(" hiba", f"{head.format(3)}hiba")
    assert repaired(paged) == CLEAN


@pytest.mark.parametrize(
    "lines",
    [
        "A vádlottat\n2\név börtönre ítélte.",
        "A felperes\n17\nszámlát küldött.",
        "Az ingatlan\n1/2\ntulajdoni hányada az övé.",
        "Erről a Kúria\nPfv.IV.20.197/2017/7.\nítélete szól.",
        "Az ügy a\nGf.III.39.811/2019/6.\nszám alatt folyt.",
        "A hírt az\nindex.hu\nközölte.",
        "Ezt elismerte.\n- 2 -\nA kereset alapos.",
    ],
)
def test_a_line_that_may_be_the_courts_own_stays(lines):
    assert repaired(CLEAN + lines) == CLEAN + lines


@pytest.mark.parametrize(
    ("split", "whole"),
    [
        ("a jótál-\nlási idő", "a jótállási idő"),
        ("helyben- \r\n  hagyja", "helybenhagyja"),
        ("HELYBEN-\nHAGYJA", "HELYBENHAGYJA"),
        ("az ösz-\nszeget", "az összeget"),
        ("a hűtő\xad\nkamra", "a hűtőkamra"),
        ("a köte¬\nlezettség", "a kötelezettség"),
        ("a perben kikötött jótál-\n- 2 -\nlási idő", "a perben kikötött jótállási idő"),
        *((each, each) for each in ("első-\nés másodfok", "Szabolcs-\nSzatmár", "Ft-\not", "MÁK-\nnak")),
        *((each, each) for each in ("gazdasági-\npénzügyi", "volt-\ne", "20-\nán")),
    ],
)
def test_a_split_word_is_joined_and_a_typed_hyphen_stays(split, whole):
    assert repaired(split) == whole


def test_a_joined_word_leaves_wrapped_lines_their_length():
    wrapped = textwrap.fill(" ".join([RULE] * 6), 62)
    assert "miatt,\namely" in wrapped
    assert repaired(wrapped.replace("miatt,\namely ", "mi-\natt, amely ")) == wrapped


PIECES = [
    "jótál",
    "lási",
    "sz",
    "-",
    "-\n",
    "\xad\n",
    "¬\n",
    "\n",
    " ",
    "- 2 -",
    "2",
    TITLE,
    RULE,
    "Ã©",
    "\x85",
]


@given(st.lists(st.sampled_from(PIECES), max_size=30).map("".join) | st.text())
def test_offsets_follow_any_mending(text):
    try:
        text, _ = repaired_text(text, "hu")
    except Refused:
        return
    places = moved_by_mending(range(len(text) + 1), text, "hu")
    assert (places[0], places[-1]) == (0, len(mended(text, "hu")))
    assert list(places) == sorted(places)


def test_labels_follow_the_mended_text():
    paged = CLEAN.replace(" aki a végszám", "\n- 2 -\naki a vég-\nszám")
    start = paged.index(RULE)
    ((start, end),) = Truth(holdings=[(start, start + len(RULE))]).in_clean(paged).holdings
    assert CLEAN[start:end] == RULE


def test_a_stored_result_is_read_again_with_its_own_offsets():
    stored = kivonat.extract(CLEAN)
    stored.text, stored.voices = CLEAN.replace(" aki a", "\n- 2 -\naki a"), None
    assert RULE in [each.text for each in sentences_of(stored)]


@pytest.mark.parametrize(
    ("year", "decided"),
    [(2091, None), (date.today().year + 2, None), (2009, None), (2018, None), (2021, "2021-11-12")],
)
def test_an_impossible_date_is_not_known(year, decided):
    assert kivonat.extract(CLEAN.replace("Szeged, 2019", f"Szeged, {year}")).decided == decided


def test_the_day_of_the_hearing_replaces_an_impossible_date():
    text = CLEAN.replace("Szeged, 2019", "Szeged, 2091")
    heard = text.replace(
        "perében meghozta", "perében a 2019. november 12. napján tartott tárgyaláson meghozta"
    )
    assert kivonat.extract(heard).decided == "2019-11-12"


@pytest.mark.parametrize(
    "before",
    [
        "Az elsőfokú bíróság: Gyulai Törvényszék 7.G.49.020/2018/22.",
        "Az elsőfokú bíróság neve és határozatának száma:\nGyulai Törvényszék\n7.G.49.020/2018/22.",
        "Elsőfokú bíróság: Gyulai Törvényszék\nElsőfokú ügyszám: 7.G.49.020/2018/22.",
        "A fellebbezéssel támadott ítélet: Gyulai Törvényszék, 7.G.49.020/2018/22.",
        "Előzmény: Gyulai Törvényszék 7.G.49.020/2018/22.",
        "Gyulai Törvényszék 7.G.49.020/2018/22. (első fok)",
        "Gyulai Törvényszék\n7.G.49.020/2018/22.",
        "A Gyulai Törvényszék 7.G.49.020/2018/22. számú ítélete elleni fellebbezés",
        "Fellebbezés a Gyulai Törvényszék 7.G.49.020/2018/22. számú ítéletével szemben",
    ],
)
def test_the_lower_court_may_come_first(before):
    result = kivonat.extract(f"{before}\n{CLEAN}")
    assert (result.court, result.case_number) == ("Szegedi Ítélőtábla", "Gf.III.39.811/2019/6.")


def test_the_second_instance_is_lower_only_for_a_higher_court():
    own = kivonat.extract(CLEAN.replace(TITLE, "A másodfokú bíróság: " + TITLE))
    assert (own.court, own.case_number) == ("Szegedi Ítélőtábla", "Gf.III.39.811/2019/6.")
    review = CLEAN.replace(TITLE, "Kúria\nGfv.VI.30.091/2019/4.\n").replace("A Szegedi Ítélőtábla", "A Kúria")
    higher = kivonat.extract(f"A másodfokú bíróság: {TITLE}{review}")
    assert (higher.court, higher.case_number) == ("Kúria", "Gfv.VI.30.091/2019/4.")


def test_the_court_appealed_against_may_open_the_sentence():
    opening = (
        "A Gyulai Törvényszék 7.G.49.020/2018/22. számú ítélete ellen benyújtott fellebbezésre a Szegedi"
    )
    assert kivonat.extract(CLEAN.replace(f"{TITLE}A Szegedi", opening)).court == "Szegedi Ítélőtábla"
