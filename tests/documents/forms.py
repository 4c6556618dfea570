"""A fictional decision, and writers for each form that it may arrive in."""

import html
import io
import textwrap
import zipfile

import docx

from kivonat.documents import read_bytes
from kivonat.errors import Refused
from tests.documents import as_word_saves

PARAGRAPHS = [
    "Példavárosi Törvényszék",
    "Az ügy száma: 3.Pf.20.001/2024/5.",
    "Rendelkező rész",
    "A törvényszék az elsőfokú bíróság ítéletét helybenhagyja.",
    "Indokolás",
    "[1] A felperes 2021. március 4. napján bérbe adta a műhelyét az alperesnek. Az alperes a bérleti díjat "
    "három hónapon át nem fizette meg, ezért a felperes a szerződést írásban felmondta.",
    "[2] Az alperes fellebbezésében arra hivatkozott, hogy a tető beázott, és a helyiséget egész ősszel nem "
    "tudta rendeltetésszerűen használni.",
    "[3] A fellebbezés nem alapos. A Ptk. 6:336. § (3) bekezdése szerint a bérbeadó a fizetésre szóló "
    "felhívás eredménytelensége esetén a szerződést felmondhatja. Az alperes a hibát a felmondás előtt nem "
    "közölte a felperessel, ezért a díj visszatartására nem volt jogosult.",
    "[4] A törvényszék mindezek alapján úgy ítélte meg, hogy a felmondás jogszerű volt, és az alperes a "
    "műhelyt köteles kiüríteni.",
]
TEXT = "\n".join(PARAGRAPHS)
WORD = 'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"'


def text_of(data, name="decision"):
    [item] = read_bytes(name, data)
    assert not isinstance(item.content, Refused), item.content
    return item.content.text.strip()


def refusal_of(data, name="decision"):
    [item] = read_bytes(name, data)
    assert isinstance(item.content, Refused)
    return item.content


def as_docx(paragraphs=PARAGRAPHS):
    document, file = docx.Document(), io.BytesIO()
    for paragraph in paragraphs:
        document.add_paragraph(paragraph)
    document.save(file)
    return file.getvalue()


def zipped(parts):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return file.getvalue()


def docx_of(body, **parts):
    parts = {"document": f"<w:body>{body}</w:body>", **parts}
    return zipped({f"word/{name}.xml": f"<w:{name} {WORD}>{xml}</w:{name}>" for name, xml in parts.items()})


def as_rtf(paragraphs=PARAGRAPHS):
    body = "\\par\r\n".join(paragraphs).encode("cp1250")
    escaped = b"".join(bytes([byte]) if byte < 128 else b"\\'%02x" % byte for byte in body)
    return rb"{\rtf1\ansi\ansicpg1250{\fonttbl{\f0\fcharset238 Times;}}\f0 " + escaped + b"}"


def as_word_docx(text, mean_run=30):
    """As Word saves it, with `[1]`, `[2]` as automatic numbers and runs of about so many characters."""
    return zipped(as_word_saves.docx_parts(text, mean_run))


def as_word_rtf(text, mean_run=30):
    return as_word_saves.rtf(text, mean_run)


def as_html(paragraphs=PARAGRAPHS):
    body = "".join(f"<p>{textwrap.fill(html.escape(paragraph))}</p>" for paragraph in paragraphs)
    return f"<!DOCTYPE html><title>Ítélet</title><nav>Kezdőlap</nav>{body}<script>go()</script>".encode()


def as_pdf(paragraphs=PARAGRAPHS, lines_per_page=7):
    lines = [line for paragraph in paragraphs for line in textwrap.wrap(paragraph, 70)]
    pages = []
    for start in range(0, len(lines), lines_per_page):
        body = [(700 - 14 * row, line) for row, line in enumerate(lines[start : start + lines_per_page])]
        placed = [(800, "3.Pf.20.001/2024/5."), *body, (40, f"- {len(pages) + 1} -")]
        shown = (f"BT /F 11 Tf 60 {y} Td <{line.encode('cp1250').hex()}> Tj ET" for y, line in placed)
        pages.append("\n".join(shown))
    return pdf_of(pages)


def pdf_of(pages, trailer=""):
    accents = "/Differences[213/Ohungarumlaut 219/Uhungarumlaut 245/ohungarumlaut 251/uhungarumlaut]"
    font = f"<</Type/Font/Subtype/Type1/BaseFont/Courier/Encoding<</BaseEncoding/WinAnsiEncoding{accents}>>>>"
    kids = " ".join(f"{3 + 2 * index} 0 R" for index in range(len(pages)))
    objects = ["<</Type/Catalog/Pages 2 0 R>>", f"<</Type/Pages/Count {len(pages)}/Kids[{kids}]>>"]
    for page in pages:
        resources = f"/Resources<</Font<</F {font}>>>>/Contents {len(objects) + 2} 0 R"
        objects.append(f"<</Type/Page/Parent 2 0 R/MediaBox[0 0 595 842]{resources}>>")
        objects.append(f"<</Length {len(page)}>>stream\n{page}\nendstream")
    body = "".join(f"{number} 0 obj\n{content}\nendobj\n" for number, content in enumerate(objects, 1))
    return f"%PDF-1.4\n{body}trailer<</Root 1 0 R{trailer}>>\n%%EOF".encode()
