"""The files in page_faults/ are fictional."""

import math
import shutil
import subprocess
import textwrap
from pathlib import Path

import docx
import pytest

from kivonat.documents.pdf_line_ends import LineJoiner
from tests.documents import forms
from tests.documents.forms import PARAGRAPHS, TEXT, refusal_of, text_of

FAULTS = Path(__file__).parent / "page_faults"
RULE = (
    "A megrendelő az átvételt nem tagadhatja meg olyan hiba miatt, amely a rendeltetésszerű használatot nem "
    "akadályozza."
)
LINES = [line for paragraph in PARAGRAPHS for line in textwrap.wrap(paragraph, 70)]
PAGES = [LINES[:11], LINES[11:]]  # in mid-sentence
CLOSING = ["Példaváros, 2024. május 23.", "bíró1 s.k."]
STAMP = "Elektronikusan hitelesített másolat"
# How a page is stored so that each /Rotate shows it upright.
STORED = {0: "1 0 0 1 0 0", 90: "0 1 -1 0 842 0", 180: "-1 0 0 -1 595 842", 270: "0 -1 1 0 0 595"}


def shown(text, x, y, angle=0, size=10, mode=0):
    cos, sin = math.cos(math.radians(angle)), math.sin(math.radians(angle))
    placing = f"{cos:.4f} {sin:.4f} {-sin:.4f} {cos:.4f} {x} {y} Tm"
    return f"BT /F {size} Tf {mode} Tr {placing} <{text.encode('cp1250').hex()}> Tj ET\n"


def height_of(row):
    return 770 - 14 * row


def typed(lines, **options):
    return "".join(shown(line, 80, height_of(row), **options) for row, line in enumerate(lines))


def image(x=0, y=0, width=595, height=842, rows="ff"):
    """One pixel wide; `rows` are its shades of grey."""
    pixels = f"BI /W 1 /H {len(rows) // 2} /BPC 8 /CS /G /F /AHx ID {rows}> EI"
    return f"q {width} 0 0 {height} {x} {y} cm {pixels} Q\n"


def pdf_of(pages, form="", rotate=0, stored=0):
    """`/X Do` draws the form."""
    data = forms.pdf_of([f"{STORED[stored]} cm\n{page}" for page in pages]).decode()
    size = "842 595" if stored % 180 else "595 842"
    data = data.replace("/MediaBox[0 0 595 842]", f"/MediaBox[0 0 {size}]/Rotate {rotate}")
    data = data.replace("/Resources<<", "/Resources<</XObject<</X 999 0 R>>")
    form = f"<</Subtype/Form/BBox[0 0 900 900]/Length {len(form)}>>stream\n{form}\nendstream"
    return data.replace("trailer", f"999 0 obj\n{form}\nendobj\ntrailer").encode()


@pytest.mark.parametrize("name", ["line-numbers", "stamp", "turned-page"])
def test_faults_that_broke_sentences(name):
    lines = text_of((FAULTS / f"pdf-{name}.pdf").read_bytes()).split("\n")
    assert lines[0] == "Szegedi Ítélőtábla"
    assert "Indokolás" in lines
    assert lines[-2:] == [RULE, "Szeged, 2019. november 12."]


def test_faults_with_scans():
    assert text_of((FAULTS / "pdf-ocr-short-last-page.pdf").read_bytes()).endswith("tisztviselõ")
    assert (
        "page 2 of the PDF is a scan" in refusal_of((FAULTS / "pdf-scan-in-strips.pdf").read_bytes()).message
    )
    assert "page 1 of the PDF is a scan" in refusal_of((FAULTS / "pdf-stamp-only.pdf").read_bytes()).message


@pytest.mark.parametrize("x", [40, 550])
@pytest.mark.parametrize("step", [1, 2, 5, 10])
@pytest.mark.parametrize("restarts", [False, True])
@pytest.mark.parametrize("order", ["before each line", "after each line", "first", "last"])
def test_line_numbers_are_left_out(x, step, restarts, order):
    pages = []
    for lines, first in zip(PAGES, [1, 1 if restarts else 12], strict=True):
        texts = [shown(line, 80, height_of(row)) for row, line in enumerate(lines)]
        counted = enumerate(range(first, first + len(lines)))
        numbers = [shown(str(n), x, height_of(row)) if n % step == 0 else "" for row, n in counted]
        columns = (numbers, texts) if order in ("before each line", "first") else (texts, numbers)
        groups = zip(*columns, strict=True) if "each" in order else columns
        pages.append("".join(map("".join, groups)) + shown(str(len(pages) + 1), 550, 40))
    assert text_of(pdf_of(pages)) == TEXT


def test_numbered_paper_has_numbers_beside_blank_lines_too():
    numbers = "".join(shown(str(row + 1), 40, height_of(row)) for row in range(28))
    assert text_of(pdf_of([numbers + typed(lines) for lines in PAGES])) == TEXT


def test_paragraph_numbers_in_the_margin_stay():
    page, row = "", 0
    for number, paragraph in enumerate(PARAGRAPHS, 1):
        page += shown(str(number), 40, height_of(row))
        for line in textwrap.wrap(paragraph, 70):
            page, row = page + shown(line, 80, height_of(row)), row + 1
    numbered = " ".join(f"{number} {paragraph}" for number, paragraph in enumerate(PARAGRAPHS, 1))
    assert text_of(pdf_of([page])).split() == numbered.split()


def test_the_numbers_of_a_table_stay():
    rows = [
        (shown(str(n), 80, 400 - 14 * n), shown(f"tétel {'abcdefg'[n]}", 130, 400 - 14 * n))
        for n in range(1, 7)
    ]
    text = text_of(pdf_of([typed(LINES) + "".join(map("".join, rows))]))
    assert text.endswith("\n".join(f"{n} tétel {'abcdefg'[n]}" for n in range(1, 7)))


STAMPS = {
    "up the margin": shown(STAMP, 30, 300, 90),
    "down the margin": shown(STAMP * 3, 570, 800, 270),
    "upside down": shown(STAMP, 500, 30, 180),
    "tilted": shown(STAMP, 200, 700, 12),
    "diagonal": shown("MÁSOLAT", 120, 500, 45, size=70),
    "level and large": shown("MÁSOLAT", 120, 700, size=60),
    "in a form": "q 0.8 0.6 -0.6 0.8 200 500 cm /X Do Q\n",
}


@pytest.mark.parametrize("kind", STAMPS)
@pytest.mark.parametrize("stored", [0, 90])
def test_stamps_are_left_out(kind, stored):
    pages = [typed(PAGES[0]) + STAMPS[kind], STAMPS[kind] + typed(PAGES[1]), typed(CLOSING) + STAMPS[kind]]
    data = pdf_of(pages, shown(STAMP, 0, 0), rotate=stored, stored=stored)
    assert text_of(data) == "\n".join([TEXT, *CLOSING])


def test_a_large_title_is_no_watermark():
    assert text_of(pdf_of([shown("ÍTÉLET", 200, 795, size=30) + typed(LINES)])) == f"ÍTÉLET\n{TEXT}"


def test_a_filing_stamp_that_is_drawn_last_stays_at_the_top():
    pages = [typed(PAGES[0]) + shown("Érkezett: 2024. június 3.", 80, 815), typed(PAGES[1])]
    assert text_of(pdf_of(pages)) == f"Érkezett: 2024. június 3.\n{TEXT}"


@pytest.mark.parametrize("rotate", STORED)
@pytest.mark.parametrize("stored", STORED)
def test_a_page_is_read_whichever_way_it_is_stored_and_shown(rotate, stored):
    pages = [typed(lines) + shown(f"- {n} -", 280, 40) for n, lines in enumerate([*PAGES, CLOSING], 1)]
    assert text_of(pdf_of(pages, rotate=rotate, stored=stored)) == "\n".join([TEXT, *CLOSING])


def test_a_scan_that_lay_askew_is_read():
    assert text_of(pdf_of([image() + typed(LINES, angle=1, mode=3)])).split() == TEXT.split()


WRITING = image() + image(150, 100, 300, 600, "ff00ff" * 30)
LETTERS = [(80 + 7 * column, 700 - 16 * row) for row in range(8) for column in range(55)]
SCANS = {
    "whole": image(),
    "strips": "".join(image(y=y, height=21) for y in range(0, 842, 21)),
    "upright strips": "".join(image(x=x, width=119) for x in range(0, 595, 119)),
    "tiles": "".join(image(x, y, 85, 85) for x in range(0, 595, 85) for y in range(0, 842, 85)),
    "a strip for each line": "".join(image(80, 700 - 20 * row, 430, 12) for row in range(8)),
    "cropped": image(70, 500, 450, 250),
    "in a form": "q 595 0 0 842 0 0 cm /X Do Q\n",
    "shapes": "".join(f"{x} {y} 5 8 re f\n" for x, y in LETTERS),
    "one shape": "".join(f"{x} {y} 5 8 re\n" for x, y in LETTERS) + "f\n",
}
ON_A_SCAN = {
    "nothing": "",
    "a filing stamp": shown("Érkezett: 2024. június 3.", 80, 815),
    "a turned stamp": shown(STAMP * 3, 30, 100, 90),
    "a long certificate": "".join(shown(f"{STAMP}, {STAMP}", 60, y) for y in (45, 33, 21)),
}


@pytest.mark.parametrize("scan", SCANS)
@pytest.mark.parametrize("stamp", ON_A_SCAN)
def test_a_scanned_page_is_named(scan, stamp):
    page, form = SCANS[scan] + ON_A_SCAN[stamp], image(0, 0, 1, 1)
    assert "page 1 of the PDF is a scan" in refusal_of(pdf_of([page], form)).message
    assert "page 2 of the PDF is a scan" in refusal_of(pdf_of([typed(LINES), page], form)).message


@pytest.mark.parametrize("mode", [0, 3], ids=["shown", "hidden"])
@pytest.mark.parametrize("last", [CLOSING, []], ids=["short", "blank"])
def test_after_ocr_the_last_page_may_have_few_words(mode, last):
    pages = [image() + typed(lines, mode=mode) for lines in [*PAGES, last]]
    assert text_of(pdf_of(pages)) == "\n".join([TEXT, *last])


def test_a_page_that_ocr_missed_is_named():
    first, second = (image() + typed(lines, mode=3) for lines in PAGES)
    assert "page 2" in refusal_of(pdf_of([first, image(), second])).message
    assert "page 3" in refusal_of(pdf_of([first, second, WRITING])).message


def test_a_long_stamp_in_the_middle_of_a_scan_is_not_its_text():
    stamp = "".join(shown(f"{STAMP}, {STAMP}", 60, y) for y in (400, 388, 376))
    assert "page 1" in refusal_of(pdf_of([WRITING + stamp])).message


ORNAMENTS = {
    "a seal": image(350, 500, 150, 150, "80"),
    "a large seal": image(120, 300, 350, 350, "80"),
    "a letterhead": image(0, 785, 595, 57, "80"),
    "a drawn seal": "".join(f"{x} {y} 4 4 re f\n" for x in range(300, 450, 6) for y in range(500, 650, 6)),
    "a ruled table": "".join(f"80 {y} 430 0.5 re f 80 {y} 430 20 re S\n" for y in range(300, 700, 20)),
}


@pytest.mark.parametrize("kind", ORNAMENTS)
def test_a_short_page_with_an_ornament_is_read(kind):
    pages = [ORNAMENTS[kind] + typed(lines) for lines in [LINES, CLOSING]]
    assert text_of(pdf_of(pages)) == "\n".join([TEXT, *CLOSING])


@pytest.mark.skipif(not shutil.which("soffice"), reason="needs LibreOffice")
def test_a_pdf_from_libreoffice_has_the_paragraphs_of_its_docx(tmp_path):
    paragraphs = PARAGRAPHS[:5] + [f"[{n}] {PARAGRAPHS[5 + n % 4][4:]}" for n in range(1, 50)]
    document = docx.Document()
    document.sections[0].header.paragraphs[0].text = "3.Pf.20.001/2024/5."
    for text in paragraphs:
        document.add_paragraph(text).alignment = 3
    document.save(tmp_path / "a.docx")
    profile = f"-env:UserInstallation={(tmp_path / 'profile').as_uri()}"
    subprocess.run(
        ["soffice", profile, "--headless", "--convert-to", "pdf", "a.docx"], cwd=tmp_path, check=True
    )
    assert text_of((tmp_path / "a.pdf").read_bytes()).split("\n") == paragraphs


@pytest.mark.parametrize(
    ("line", "following", "elsewhere", "joined"),
    [
        ("ingatlan-", "nyilvántartás", "", "ingatlan-nyilvántartás"),
        ("felpe-", "res", "felperes", "felperes"),
        ("Komárom-", "Esztergom", "", "Komárom-Esztergom"),
        ("első-", "és", "és és és", "első- és"),
        ("27. §-", "a", "a a a a", "27. §-a"),
        ("20.197/", "2017", "", "20.197/2017"),
        ("a/", "pontja", "", "a/ pontja"),
        ("500,-", "Ft", "", "500,- Ft"),
    ],
)
def test_the_end_of_a_pdf_line(line, following, elsewhere, joined):
    assert LineJoiner([line, following, elsewhere]).continued(line, following) + following == joined


def page_of(*placed):
    return "\n".join(f"BT /F 11 Tf 60 {y} Td ({text}) Tj ET" for y, text in placed)


def test_a_browsers_head_and_foot_are_dropped_from_a_single_page():
    page = page_of((820, "1/2/24 Title"), (700, "It is dismissed."), (20, "file:///a.html 1/1"))
    assert text_of(forms.pdf_of([page])) == "It is dismissed."


def test_a_running_foot_is_dropped_from_a_full_page_too():
    pages = [
        page_of((y + 14, f"the {word} line and"), (y, f"then the {word} one"), (40, "Court"))
        for y, word in [(700, "first"), (700, "other"), (54, "third")]
    ]
    assert "Court" not in text_of(forms.pdf_of(pages))


BAR = "q 0 g 121 497 26 12 re f Q\n"  # over the third word
WITNESS = shown("A tanú NAME volt.", 80, 500)


@pytest.mark.parametrize(
    ("drawing", "read"),
    [
        (WITNESS + BAR, "A tanú volt."),
        (BAR + WITNESS, "A tanú volt."),
        (shown("A tanú volt.", 80, 500) + shown("NAME", 80, -40), "A tanú volt."),
        (shown("A tanú volt.", 80, 500) + shown("NAME", 80, 300, mode=3), "A tanú volt."),
        (shown("A tanú volt.", 80, 500) + "1 g " + shown("NAME", 80, 300), "A tanú volt."),
        (
            "q 1 g 0 0 600 600 re f Q " + shown("A tanú volt.", 80, 500) + "1 g " + shown("NAME", 80, 300),
            "volt.",
        ),
        (BAR + "1 g " + WITNESS, "A tanú NAME volt."),
        (BAR + "q 1 g 122 498 24 10 re f Q " + WITNESS, "A tanú NAME volt."),
        (BAR.replace("0 g", "1 1 0 rg") + WITNESS, "A tanú NAME volt."),
        (BAR.replace(" f ", " S ") + WITNESS, "A tanú NAME volt."),
    ],
    ids=[
        "over",
        "under",
        "off the page",
        "invisible",
        "white",
        "white on white",
        "white on black",
        "a border",
        "yellow",
        "a frame",
    ],
)
def test_only_what_the_page_shows_is_read(drawing, read):
    assert " ".join(text_of(forms.pdf_of([typed(LINES[:4]) + drawing])).split()).endswith(read)


@pytest.mark.parametrize(
    ("page", "y", "size", "aside"),
    [
        (0, 25, 7, "Érkezett: 2024. 06. 12."),
        (0, 120, 8, "1 Lásd a korábbi ítéletet."),
        (0, 707, 13, "TERVEZET"),
        (1, 820, 7, "A kiadmány hiteléül"),
    ],
)
def test_a_note_or_a_small_stamp_follows_the_paragraph_that_it_cuts(page, y, size, aside):
    pages = [typed(each) for each in PAGES]
    pages[page] += shown(aside, 200, y, size=size)
    lines = text_of(forms.pdf_of(pages)).split("\n")
    lines.remove(aside)
    assert lines == text_of(forms.pdf_of([typed(each) for each in PAGES])).split("\n")
