"""A hit shows the passages that a query found it by."""

import re

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from kivonat.search.analysis import analyser_of
from kivonat.search.backend import Term
from kivonat.search.library import Library
from kivonat.search.marks import marks_in
from kivonat.search.opening import open_index
from kivonat.web.marking import paragraphs_of
from tests.search.conftest import fill, result
from tests.search.test_backends import EXAMPLES
from tests.support import kivonat

# Fictional.
LEASE = result(
    "lease",
    """Indokolás
[1] A felperes keresetében 4.200.000 forint óvadék és elmaradt
haszon megfizetését kérte.
[2] Az alperes arra hivatkozott, hogy a bérleti díj elévülése 275 napja bekövetkezett.
[3] A haszon nem maradt el, az elmaradt szemle és az adás-
vételi ár pedig közömbös.
[4] A Kúria álláspontja szerint az elévülést az óvadék átadása megszakította.
[5] A Kúria a jogerős ítéletet a Pp. 275. § (3) bekezdése alapján hatályában fenntartotta.""",
)
# The order of passages is tested here, and not the model that names their speakers.
LEASE.voices = [replace(each, role="party" if each.paragraph < 3 else "reasoning") for each in LEASE.voices]


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("matches") / "index"
    long = result("long", f"A bíróság {'a tanút meghallgatta, ' * 60}a zsiráfot {'és a tevét ' * 60}látta.")
    old = replace(
        result("old", "Az eb ugatott. A víziló a kertben állt. Este lett."), voices=None, sentences=[]
    )
    fill(Library(open_index(str(folder), to_write=True)), LEASE, long, old).index.close()
    return folder


@pytest.fixture(scope="module")
def matches(folder):
    library = Library(open_index(str(folder)))
    yield lambda query: library.search(query, {}).hits[0].matches
    library.index.close()


@pytest.mark.parametrize(
    ("query", "marked"),
    [
        ("elevules", {"elévülése", "elévülést"}),
        ('"elmaradt haszon"', {"elmaradt\nhaszon"}),
        ("4200000", {"4.200.000"}),
        ('"4200000 forint"', {"4.200.000 forint"}),
        ("adásvételi", {"adásvételi"}),
        ("megszakítás", {"megszakította"}),
        ("óvadék AND (szemle OR zebra)", {"óvadék", "szemle"}),
        ("Pp. 275. §", {"Pp. 275. § (3) bekezdése"}),
        ('óvadék -"szemle haszon"', {"óvadék"}),
    ],
)
def test_what_is_marked(matches, query, marked):
    found = matches(query)
    assert {LEASE.text[start:end] for each in found for start, end in each.marks} == marked
    assert all(LEASE.text[each.start : each.end] == each.text for each in found)


def test_more_of_the_words_come_first_and_the_speaker_is_named(matches):
    assert matches("óvadék elévülés")[0].paragraph == 4
    assert [(each.paragraph, each.role) for each in matches("elévülés")] == [(4, "reasoning"), (2, "party")]


def test_a_long_sentence_is_cut_around_the_match(matches):
    (match,) = matches("zsiráfot")
    assert ("zsiráfot" in match.text, match.cut_before, match.cut_after) == (True, True, True)
    assert len(match.text) <= 450


def test_a_result_without_voices_has_matches_with_no_speaker(matches):
    assert [(each.text, each.role) for each in matches("víziló")] == [("A víziló a kertben állt.", None)]


def test_every_word_is_marked_under_the_stem_that_the_index_gives_it():
    for example in EXAMPLES:
        analyser = analyser_of(example.language)
        for word in {each[0]: each for each in re.finditer(r"(?<!\S)[^\W\d]+(?= )", example.text)}.values():
            marks = marks_in(example, Term("stems", analyser.stems(word[0])), None)
            assert word.span() in [mark[:2] for mark in marks]


def test_the_terminal_marks_the_words(folder):
    assert "a «zsiráfot» és" in kivonat("search", "zsiráfot", "--index", folder).stdout


PIECES = [
    "A bíróság döntött",
    " a per",
    ".",
    "\n",
    "\n\n",
    " ",
    "jog-\n",
    "és ",
    "\n- 2 -\n",
    "[3] ",
    "Indokolás",
]


@given(st.lists(st.sampled_from(PIECES), max_size=30).map("".join), st.integers(0, 80), st.integers(1, 40))
def test_reflowing_loses_no_letter_and_marks_the_right_ones(text, start, length):
    span = start, min(len(text), start + length)
    decision = replace(LEASE, text=text, sentences=[], citations=[])
    paragraphs = paragraphs_of(decision, span, [span] if span[0] < span[1] else [])
    pieces = [
        piece
        for each in paragraphs
        for run in each.stretches
        for words in run.words
        for piece in words.pieces
    ]
    assert "".join("".join(each.text for each in pieces).split()) == "".join(text.split())
    marked = "".join(each.text for each in pieces if each.is_match)
    assert "".join(marked.split()) == "".join(text[slice(*span)].split())
