import textwrap

import pytest
from hypothesis import given
from hypothesis import strategies as st

from kivonat.reading.splitter import split
from tests.support import shared_rows


def sentences(text, language="hu"):
    return [text[part.start : part.end] for part in split(text, language)]


# `‖` marks each boundary.
HUNGARIAN = [
    "Az I. r. alperes a Ptk. 6:519. §-a alapján kb. 2 millió Ft kárért felel. ‖Dr. Minta Éva ezt vitatta.",
    "A bérlet (2019. május 2. – 2020. június 30.) megszűnt. ‖A felperes kiköltözött.",
    "A tanú ezt mondta: „Nem láttam.” ‖A bíróság ezt elfogadta.",
    "A bíróság a keresetet\nnem találta alaposnak. ‖A fellebbezés elkésett.",
    "A kereset a Pfv.I.20.001/2020/3. számú ítélet szerint alaptalan.‖A felperes nem bizonyított.",
    "A védő fellebbezést jelentett be. ‖A Be. 579. § (1) bekezdése ezt megengedi.",
    "A meg nem fizetett díj 180.214.-Ft. ‖Kamatot nem kért.",
    "A szerződést a cég1 Kft. Felügyelő Bizottsága jóváhagyta. ‖Eladó a cég2 Zrt. ‖A vevő fizetett.",
    "A munkát elvégezte.‖2021. március 3-án számlát küldött.",
    "A kárt megtérítette. ‖név1 ezt elismerte.",
    "Ez a gyakorlat töretlen. (BH 2019.123.) ‖A kereset ezért alaptalan.",
    "Erre a Pp. 228. §. (1) bek. és a 4/2000. /II.25./ Korm. rendelet irányadó.",
    "A bíróság meghozta a következő\n\ní t é l e t e t :\n\n‖A bíróság a keresetet elutasítja.",
    "A bíróság meghozta a következő ítéletet: ‖A bíróság a keresetet elutasítja. ‖Indokolás ‖A per áll.",
    "A per tárgya: kötbér ‖Rendelkező rész ‖A Kúria a jogerős ítéletet hatályában fenntartja.",
    "A felperes a vételárat\n- 8 -\nnem fizette meg.\n‖- 9 -\n‖Az alperes elállt.",
    "A tényállás\n‖A felperes bérlő volt\n‖Az alperes felmondott.",
    "A kereset Budapest Főváros Önkormányzata ellen irányult.",
    "A vádlott\n\nb ű n ö s\n\nlopás vétségében.\n‖Ezért a bíróság\n2 év szabadságvesztésre\nítéli.",
]
ENGLISH = [
    "See Smith v. Brown, 1 Vet. App. 308, 312 (1991). ‖It cites 38 U.S.C.A. § 5107 (West Supp. 2000).",
    "Dr. J. A. Example saw him in the U.S. Army. ‖He had PTSD. ‖Records are missing.",
    "THE ISSUE\n‖Entitlement to service connection.",
]


@pytest.mark.parametrize(
    ("language", "marked"), [*(("hu", m) for m in HUNGARIAN), *(("en", m) for m in ENGLISH)]
)
def test_boundaries(language, marked):
    assert sentences(marked.replace("‖", ""), language) == [part.strip() for part in marked.split("‖")]


@pytest.mark.parametrize("gap", ["\n", " "])
def test_paragraph_numbers_are_read_and_cited_ones_are_not(gap):
    text = f"[1] A felperes bérlő. A díjat megfizette.{gap}[2] 1.1. A döntés [21] pontja ezt kimondja."
    assert [(text[s.start : s.end], s.paragraph) for s in split(text, "hu")] == [
        ("A felperes bérlő.", 1),
        ("A díjat megfizette.", 1),
        ("A döntés [21] pontja ezt kimondja.", 2),
    ]


def test_shared_cases():
    for row in shared_rows("hu/cases.jsonl"):
        assert sentences(row["text"]) == row["sentences"]


def test_boundary_f1_on_corrected_passages():
    right = found = wanted = 0
    for row in shared_rows("hu/sentences.jsonl"):
        # Counted in characters other than spaces, since the passages' sentences differ in spacing.
        ours = {len("".join(row["text"][: part.end].split())) for part in split(row["text"], "hu")[:-1]}
        theirs = {
            len("".join("".join(row["sentences"][:n]).split())) for n in range(1, len(row["sentences"]))
        }
        right, found, wanted = right + len(ours & theirs), found + len(ours), wanted + len(theirs)
    assert 2 * right / (found + wanted) >= 0.98


PIECES = [
    "A",
    "az",
    "Ptk.",
    "6:519.",
    "§",
    "(1)",
    "[2]",
    "[3]",
    "bíróság",
    "dr.",
    "I.",
    "Indokolás",
    "- 8 -",
    "Ft",
]
PIECES += [
    ".",
    "?",
    "…",
    "(",
    ")",
    "„",
    "”",
    " ",
    " ",
    " ",
    "\n",
    "\n\n",
    "\t",
    "következő ítéletet:",
    "\x1f",
]


@given(st.lists(st.sampled_from(PIECES), max_size=60).map("".join) | st.text(), st.sampled_from(["hu", "en"]))
def test_segments_are_ordered_and_trimmed_and_lose_no_word(text, language):
    at, between = 0, ""
    for part in split(text, language):
        assert at <= part.start < part.end <= len(text)
        assert text[part.start : part.end] == text[part.start : part.end].strip()
        between += text[at : part.start]
        at = part.end
    assert {letter for letter in between + text[at:] if letter.isalpha()} <= set("IVX")


WHOLE = [
    "Az I. r. alperes a Ptk. 6:519. §-a és a 2013. évi V. törvény alapján 1.200.000 Ft kárért felel.",
    "A Fővárosi Törvényszék a 12. P. 20.385/2018/5. számú ítéletével a keresetet elutasította.",
    "A felperes 2020. július 1. napján dr. Minta Éva ügyvéd útján a szerződéstől elállt.",
    "Megállapította, hogy a BH 2019.123. számú döntés a perbeli esetre nem alkalmazható.",
]


@given(st.lists(st.sampled_from(WHOLE), min_size=8, max_size=16), st.integers(60, 110))
def test_wrapping_does_not_move_boundaries(chosen, width):
    wrapped = textwrap.fill(" ".join(chosen), width, break_on_hyphens=False)
    assert [sentence.replace("\n", " ") for sentence in sentences(wrapped)] == chosen
