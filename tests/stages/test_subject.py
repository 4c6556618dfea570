import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from kivonat.choosing.subject import MOST_KEYWORDS, MOST_WORDS, subject_of
from kivonat.languages.hu.naming.nouns import OwnForms
from kivonat.languages.naming import NEIGHBOURS
from kivonat.messages import Decision
from kivonat.messages.internal import Source
from kivonat.models.morphology import naming_for
from tests.support import ROOT, json_lines, kivonat

WRITTEN = ROOT / "tests/fixtures/written.jsonl"


def kind_of(text):
    return naming_for("hu").kind_of_case(text, MOST_WORDS)


def phrases_at(marked, elsewhere=""):
    """Those around the word that has a star before it."""
    tokens = [""] * NEIGHBOURS + marked.split() + [""] * NEIGHBOURS
    at = next(at for at, token in enumerate(tokens) if token.startswith("*"))
    use = [token.lstrip("*") for token in tokens[at - NEIGHBOURS : at + NEIGHBOURS + 1]]
    return naming_for("hu").phrases(f" {marked.replace('*', '')} {elsewhere} ").around(use)


def subject(text, keywords, language="hu"):
    return subject_of(Source(Decision(id="a", text=text), language, []), keywords)


@pytest.mark.parametrize(
    ("text", "kind"),
    [
        ("A per tárgya: kártérítés\nA felperes: Kis Pál", "kártérítés"),
        ("A per tárgya: szerződés\nérvénytelensége A fellebbező fél: alperes", "szerződés érvénytelensége"),
        ("A per tárgya: 500.000,- Ft vételár és járulékai megfizetése\nÍtélet", "vételár megfizetése"),
        ("A per tárgya: adóügyben hozott közigazgatási határozat bírósági felülvizsgálata\nÍtélet", "adóügy"),
        ("Az ügy tárgya: lopás vétsége (Btk. 370. §)\nA vádlott: Kis Pál", "lopás vétsége"),
        ("Kis Pál alperes ellen lakás kiürítése és jár. iránt indított perében", "lakás kiürítése"),
        ("az alperes ellen indított, kártérítés iránti perében", "kártérítés"),
        ("az alperes ellen 3.790.225.-Ft és jár. megfizetése iránt indított perében", None),
        ("A hivatalos személy elleni erőszak bűntette miatt", "hivatalos személy elleni erőszak bűntette"),
        ("Kis Pál vádlott b ű n ö s\n\n- csalás bűntettében", "csalás bűntette"),
        (
            "a vádlottat bűnösnek mondja ki emberölés bűntettének kísérletében",
            "emberölés bűntettének kísérlete",
        ),
        ("Az Alkotmánybíróság tanácsa alkotmányjogi panasz tárgyában", "alkotmányjogi panasz"),
        ("meghozta a következő\nj o g e g y s é g i h a t á r o z a t o t", "jogegységi határozat"),
        ("1/2030. PK vélemény\n\na kezesség egyes kérdéseiről\n\nA Kúria", "a kezesség egyes kérdéseiről"),
        ("KIS MAGYARORSZÁG ELLENI ÜGYE\nA vallásszabadság. A vallásszabadságot", "vallásszabadság"),
        ("a Kérelmező törlési joga tárgyában", None),
        ("Végzés\nIndokolás\nA hatóság a pótlék tárgyában döntött.", None),
    ],
)
def test_the_kind_of_case_is_whole_or_unknown(text, kind):
    assert kind_of(text) == kind


@pytest.mark.parametrize(
    ("marked", "longest"),
    [
        ("a *szalagpályára nézve", "szalagpálya"),
        ("a *biztosítási jogviszonyát törölte", "biztosítási jogviszony"),
        ("kötött tartási *szerződéssel szemben", "tartási szerződés"),
        ("a *kölcsön folyósítását megtagadta", "kölcsön folyósítása"),
        ("a *sörfőző üzemben dolgozott", "sörfőző üzem"),
        ("szolgálatot teljesítő *gyermeknek a", "gyermek"),
        ("a perbeli *ingatlanokat eladta", "ingatlan"),
        ("a *járművek, és", "jármű"),
        ("a *jövedelmét nem", "jövedelem"),
        ("az *élettársával élt", "élettárs"),
        ("a forgalomba *hozatalát nem", "forgalomba hozatal"),
        ("a vételi, *zálogjogot nem", "zálogjog"),
    ],
)
def test_a_phrase_is_in_dictionary_form(marked, longest):
    assert max(phrases_at(marked), key=len) == longest


def test_the_decision_gives_the_form_of_a_word_that_the_laws_lack():
    assert phrases_at("a *kombucsát nem") == []
    assert phrases_at("a *kombucsát nem", "a kombucsa és a kombucsában") == ["kombucsa"]


@pytest.mark.parametrize(
    "word",
    [
        "cég1",
        "Kovács",
        "Tbj.",
        "gyod",
        "felperesnek",
        "januárban",
        "megtagadta",
        "azonban",
        "neve",
        "ellenessé",
    ],
)
def test_names_placeholders_verbs_and_stock_words_are_no_keywords(word):
    assert phrases_at(f"a *{word} is", f"a {word} is") == []


def test_the_subject_adds_to_the_kind_only_what_it_does_not_say():
    keywords = ["helyreigazítás", "sajtótájékoztató", "lejárt hús", "hírportál", "cáfolat"]
    assert (
        subject("A per tárgya: sajtó-helyreigazítás", keywords)
        == "Sajtó-helyreigazítás – sajtótájékoztató, lejárt hús, hírportál"
    )
    assert subject("A per tárgya: kártérítés", []) == "Kártérítés"
    assert subject("Végzés", []) is None
    assert subject("The appeal is dismissed.", [], "en") is None


PIECES = st.sampled_from(
    [
        *"a az ellen iránt indított tárgyában bűntette kár megtérítése tartási szerződést és hozott".split(),
        *("A per tárgya:", "Kovács", "cég1", "500 Ft", "(", ")", ",", "-", "\n", "ák", "ással"),
    ]
)


@given(
    st.lists(PIECES, max_size=40), st.lists(st.sampled_from(["bér", "közös szülői felügyelet"]), max_size=6)
)
def test_any_subject_is_short_and_has_no_placeholder(pieces, keywords):
    line = subject(" ".join(pieces), keywords) or ""
    assert len(line.split()) <= MOST_WORDS
    assert not set(line) & set("0123456789()\n")


@given(st.lists(PIECES | st.text("aáeéktlmsn-,", max_size=9), min_size=7, max_size=7))
def test_any_phrase_is_of_up_to_three_plain_words(use):
    for phrase in naming_for("hu").phrases(" ".join(use)).around(use):
        assert 1 <= len(phrase.split()) <= 3
        assert phrase.islower()
        assert phrase.replace(" ", "").replace("-", "").isalpha()


def test_subjects_of_unseen_decisions_have_the_editors_terms():
    rows = json_lines(WRITTEN.read_text("utf-8"))
    results = json_lines(kivonat("extract", WRITTEN, "--json").stdout)
    telling = 0
    for row, result in zip(rows, results, strict=True):
        brief = result["brief"]
        assert 3 <= len(set(brief["keywords"])) == len(brief["keywords"]) <= MOST_KEYWORDS
        telling += any(term.lower() in brief["subject"].lower() for term in row["truth"]["terms"])
    assert telling >= 0.85 * len(rows)


def test_the_kind_of_case_is_found_past_colons_and_in_spite_of_one_in_brackets():
    parties = "A felperes: Kis Pál\n" * 30
    assert kind_of(f"{parties}az alperes ellen kártérítés iránt indított perben") == "kártérítés"
    aside = f"({'bér iránt indított ' * 30}: lásd)"
    assert kind_of(f"az alperes ellen {aside} kártérítés iránt indított perben") == "kártérítés"


@given(st.text("abkr ,.\n(", max_size=30), st.text("abkr", min_size=3, max_size=4))
def test_a_decision_has_the_words_that_stand_between_spaces_commas_and_stops(text, word):
    assert not OwnForms(f"{text}({word}").has(word) or word in re.split(r"[\s,.]", text)
    assert OwnForms(f"{text},{word}.{text}").has(word)
