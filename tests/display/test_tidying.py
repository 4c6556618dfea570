import textwrap

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from kivonat.display.glosses import Glosser
from kivonat.display.tidying import tidy

OWN = "Pfv.V.29.901/2025/6."
FURNITURE = ["- 8 -", "8", "3. oldal", "2/7", "alkotmanybirosag.hu 6", OWN, f"{OWN} szám"]
WORDS = ["felperes", "kereset", "alaptörvény-ellenes", "első- és másodfokú", "Ptk.", "bűnös,", "300 forint"]
PIECES = [*"abőŰsA1.,-/§( \n\t\xa0", " és ", "b ű n ö s", "n e m  a l a p o s", "-\n", "év", "Tbj."]


def letters(text):
    return "".join(text.split())


@pytest.mark.parametrize(
    ("verbatim", "shown"),
    [
        ("a kereset\n\n- 8 -\n\nnem   alapos", "a kereset nem alapos"),
        ("a panasz\nalkotmanybirosag.hu\n6\nnem alapos", "a panasz nem alapos"),
        ("az alaptörvény-\nalkotmanybirosag.hu 6\nellenes döntés", "az alaptörvény-ellenes döntés"),
        ("alaptörvény- ellenes, 2012-\nben", "alaptörvény-ellenes, 2012-ben"),
        ("az első-\nés másodfokú", "az első- és másodfokú"),
        ("a vádlott\nb ű n ö s\nlopásban", "a vádlott bűnös lopásban"),
        ("ítéletét h e l y b e n h a g y j a.", "ítéletét helybenhagyja."),
        ("kérelme n e m   a l a p o s.", "kérelme nem alapos."),
        ("ezért f e l m e n t i a vádlottat", "ezért felmenti a vádlottat"),
        ("Kelt: D e b r e c e n", "Kelt: Debrecen"),
    ],
)
def test_the_marks_of_the_page_go(verbatim, shown):
    assert tidy(verbatim, "hu", OWN) == shown


@pytest.mark.parametrize(
    "verbatim",
    [
        "a vádlottat\n3\név börtönre ítéli",
        "fizessen meg\n500\nforintot",
        "az ingatlan\n1/2\ntulajdoni hányadát",
        "cikke az\nindex.hu\nhírportálon jelent meg",
        "lásd még\nPfv.I.20.111/2019/4.\nindokolását",
        f"ezt a\n{OWN}\nítélet mondta ki",
        "részesítette-e a T Kft-t",
        "az a b c d pontok és K B J A tanú",
        "500.000,- Ft, ár- vagy díjemelés - ha van - nélkül",
    ],
)
def test_what_only_looks_like_them_stays(verbatim):
    assert tidy(verbatim, "hu", OWN) == verbatim.replace("\n", " ")


@given(st.lists(st.sampled_from(PIECES), max_size=40).map("".join) | st.text(), st.sampled_from(["hu", "en"]))
def test_no_character_is_lost_or_changed(text, language):
    # A letter on each side keeps a line from being furniture.
    text = "\n".join(f"x{line}x" for line in text.split("\n"))
    shown = tidy(text, language)
    assert letters(shown) == letters(text)
    assert shown == " ".join(shown.split())


@given(st.lists(st.sampled_from(WORDS), min_size=12, max_size=30), st.integers(20, 60), st.data())
def test_a_sentence_reads_the_same_wherever_its_lines_and_its_page_break(words, width, data):
    sentence = " ".join(words)
    lines = textwrap.wrap(sentence.replace(" forint", "\xa0forint"), width, break_long_words=False)
    lines.insert(data.draw(st.integers(1, max(1, len(lines) - 1))), data.draw(st.sampled_from(FURNITURE)))
    assume(not any(line.endswith("és") for line in lines))  # a number after "és" is cited
    assert tidy("\n".join([*lines, "volt."]), "hu", OWN) == f"{sentence} volt."


@given(st.lists(st.sampled_from(PIECES), max_size=40).map("".join), st.text("Tbj.(ab", min_size=1))
def test_explaining_leaves_the_sentence_whole(sentence, name):
    runs = Glosser({"Tbj.": "1997. évi LXXX. törvény", name: "Egy Név"}, "hu").runs(sentence)
    assert "".join(run.text for run in runs) == sentence


def explained(aliases, *sentences):
    glosser = Glosser(aliases, "hu")
    return [
        "".join(run.text + (f" [{run.gloss}]" if run.gloss else "") for run in glosser.runs(each))
        for each in sentences
    ]


def test_a_short_name_is_explained_briefly_and_once():
    title = "társadalombiztosítás ellátásaira és a magánnyugdíjra jogosultakról szóló 1997. évi LXXX. törvény"
    assert explained({"Tbj.": title}, "A Tbj.-ben és a Tbj. 4. §-ában.", "A Tbj. szerint.") == [
        "A Tbj.-ben [1997. évi LXXX. törvény] és a Tbj. 4. §-ában.",
        "A Tbj. szerint.",
    ]


@pytest.mark.parametrize(
    ("name", "meaning", "sentence"),
    [
        ("Bíróság", "Pest Megyei Bíróság", "A Legfelsőbb Bíróság döntött."),
        ("Ptk.", "2013. évi V. törvény", "A régi Ptk. szerint."),
        ("OVB", "Országos Választási Bizottság", "Az OVBK döntött."),
        ("kérelmező", "Holland Királyság ellen Kiss úr", "A kérelmező nyert."),
        ("érintett", "azonosítható természetes személyre", "Az érintett kérte."),
    ],
)
def test_no_wrong_or_idle_explanation(name, meaning, sentence):
    assert explained({name: meaning}, sentence) == [sentence]
