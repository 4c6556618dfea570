"""What DOCX and RTF share. The files in office_faults/ are fictional."""

import re
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import kivonat
from kivonat.documents import docx, rtf
from tests.documents import forms
from tests.documents.forms import PARAGRAPHS, TEXT, docx_of, refusal_of, text_of
from tests.support import json_lines

FAULTS = Path(__file__).parent / "office_faults"
RULE = "──────────"


def result_of(data):
    return kivonat.extract(kivonat.Decision("a", text_of(data)), explain=True)


@pytest.mark.parametrize(
    "case", json_lines((FAULTS / "cases.jsonl").read_text("utf-8")), ids=lambda case: case["file"]
)
def test_a_file_that_was_misread(case):
    data = (FAULTS / case["file"]).read_bytes()
    if case.get("or_refused"):
        assert "altChunk" in refusal_of(data).message
        return
    text = result_of(data).text
    assert [each for each in case.get("must_contain", []) if each not in text] == []
    assert [each for each in case.get("must_not_contain", []) if each in text] == []
    assert [each for each in case.get("must_match", []) if not re.search(each, text)] == []


@pytest.mark.parametrize(("write", "read"), [(forms.as_word_docx, docx.read), (forms.as_word_rtf, rtf.read)])
@settings(max_examples=50)
@given(text=st.text("aD1 \t\n\\{}<&]>'#=őŰ–”\xa0я😀", max_size=60), mean_run=st.sampled_from([1, 30]))
def test_any_text_comes_back(write, read, text, mean_run):
    text = f"[1] a\n[2] b\n{text}"
    assert read(write(text, mean_run)) == text + "\n"


@pytest.mark.parametrize("write", [forms.as_word_docx, forms.as_word_rtf])
def test_a_decision_as_word_saves_it(write):
    assert text_of(write(TEXT)) == TEXT


def docx_with_notes(lines, notes):
    def paragraphs(lines):
        return "".join(f"<w:p><w:r><w:t>{line}</w:t></w:r></w:p>" for line in lines)

    mark = '</w:t></w:r><w:r><w:footnoteReference w:id="{}"/></w:r><w:r><w:t>'
    body = paragraphs(lines).format(*map(mark.format, range(len(notes))))
    listed = (f'<w:footnote w:id="{at}">{paragraphs(note)}</w:footnote>' for at, note in enumerate(notes))
    return docx_of(body, footnotes="".join(listed))


def rtf_with_notes(lines, notes):
    note = r"{{\super\chftn{{\footnote\pard\plain{{\super\chftn}} {}}}}}"
    return forms.as_rtf(
        [line.format(*(note.format(r"\par ".join(each)) for each in notes)) for line in lines]
    )


NOTES = [
    ["Lásd a BH 2019.123. számú döntést és a 3.Pf.20.001/2024/5. számú ítéletet."],
    ["Különvélemény"],
    ["Rendelkező rész", "A Kúria a jogerős ítéletet hatályon kívül helyezi."],
    ["Budapest, 1999. január 2.", "dr. Minta Anna s.k. bíró"],
]
ENDINGS = [[], ["Példaváros, 2024. május 6."], ["Példaváros, 2024. május 6.", "dr. Példa Béla s.k. bíró"]]


@pytest.mark.parametrize("write", [docx_with_notes, rtf_with_notes])
@pytest.mark.parametrize("ending", ENDINGS)
@pytest.mark.parametrize("length", [4, len(PARAGRAPHS)])
def test_notes_are_kept_and_change_nothing_else(write, ending, length):
    lines = PARAGRAPHS[:length] + ending
    marked = [*lines[:1], lines[1][:-1] + "{0}.", lines[2], lines[3].replace(" az", "{1}{2} az") + "{3}"]
    plain, noted = result_of(write(lines, [])), result_of(write(marked + lines[4:], NOTES))
    notes = [" ".join(note) for note in NOTES]
    assert noted.text.split("\n") == [*lines, "", RULE, *map(" ".join, zip("¹²³⁴", notes, strict=True))]
    assert [(s.text, s.role, s.purpose) for s in noted.segments[:-4]] == [
        (s.text, s.role, s.purpose) for s in plain.segments
    ]
    assert [(each.text, each.role) for each in noted.segments[-4:]] == [(note, "closing") for note in notes]
    for name in ("status", "court", "case_number", "decided", "outcome"):
        assert getattr(noted, name) == getattr(plain, name), name
    assert (noted.brief.subject, noted.brief.merits) == (plain.brief.subject, plain.brief.merits)
    assert noted.citations[:-2] == plain.citations
    assert [(each.key, each.relation) for each in noted.citations[-2:]] == [
        ("BH 2019.123", None),
        ("Pf.20001/2024/5", "own"),
    ]


def test_a_typed_mark_hides_no_citation_and_no_end_of_a_sentence():
    sentences = ["Ezt mondja a BH 2019.123² és az 1/2019. PJE³ is.", "Kovács 9³⁰ órakor kapott 5 m²"]
    result = result_of(f"{TEXT}\n[5] {'⁴ '.join(sentences)}".encode())
    assert [each.text for each in result.segments[-2:]] == sentences
    assert [each.key for each in result.citations[-2:]] == ["BH 2019.123", "1/2019. PJE"]
