import shutil
import subprocess

import docx
import pytest

from kivonat.documents.pdf_line_ends import LineJoiner
from tests.documents import forms
from tests.documents.forms import PARAGRAPHS, TEXT, docx_of, text_of
from tests.support import shared_path, shared_rows

ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1250"]


def run(text):
    return f"<w:r><w:t>{text}</w:t></w:r>"


def paragraph(text, properties=""):
    return f"<w:p><w:pPr>{properties}</w:pPr>{run(text)}</w:p>"


@pytest.mark.parametrize("write", [forms.as_docx, forms.as_rtf, forms.as_html, forms.as_pdf])
@pytest.mark.parametrize("name", ["decision.docx", "decision.txt", "decision"])
def test_content_tells_the_format(write, name):
    assert text_of(write(), name) == TEXT


@pytest.mark.parametrize("encoding", ENCODINGS)
@pytest.mark.parametrize(
    "text",
    [
        TEXT,
        "A bíróság a keresetet elutasítja.",
        "Í t é l e t",
        "The appeal is dismissed.",
        TEXT + "\0" * 3001,
    ],
)
def test_text_in_each_encoding(text, encoding):
    assert text_of(text.encode(encoding)) == text


@pytest.mark.parametrize("encoding", ENCODINGS)
def test_real_decisions_in_each_encoding(encoding):
    for row in shared_rows("hu/decisions.jsonl") + shared_rows("hu/sentences.jsonl"):
        data = row["text"].encode(encoding, "replace")
        assert text_of(data) == data.decode(encoding).strip(), row["id"]


def test_docx_tables_boxes_and_tracked_changes():
    box = f"<w:txbxContent>{paragraph('Box.')}</w:txbxContent>"
    body = (
        f"<w:tbl><w:tr><w:tc>{paragraph('Left')}</w:tc><w:tc>{paragraph('Right')}</w:tc></w:tr></w:tbl>"
        f"<w:p>{run('It is ')}<w:del>{run('not ')}</w:del><w:ins>{run('well ')}</w:ins>{run('founded.')}"
        "<w:r><w:rPr><w:vanish/></w:rPr><w:t>Hidden.</w:t></w:r><w:r><w:instrText>PAGE</w:instrText></w:r>"
        f"<w:r><w:Choice>{box}</w:Choice><w:Fallback>{box}</w:Fallback></w:r></w:p>"
        f"{paragraph('One ', '<w:rPr><w:del/></w:rPr>')}{paragraph('paragraph.')}"
    )
    assert text_of(docx_of(body)) == "Left\nRight\nIt is well founded.\nBox.\nOne paragraph."


def test_docx_automatic_numbers():
    numbering = (
        '<w:abstractNum w:abstractNumId="0"><w:lvl w:ilvl="0"><w:start w:val="1"/><w:lvlText w:val="[%1]"/>'
        '</w:lvl><w:lvl w:ilvl="1"><w:numFmt w:val="lowerLetter"/><w:lvlText w:val="%2)"/></w:lvl>'
        '</w:abstractNum><w:num w:numId="1"><w:abstractNumId w:val="0"/></w:num>'
        '<w:num w:numId="2"><w:abstractNumId w:val="0"/>'
        '<w:lvlOverride w:ilvl="0"><w:startOverride w:val="9"/></w:lvlOverride></w:num>'
    )

    def listed(number, level=0):
        return f'<w:numPr><w:ilvl w:val="{level}"/><w:numId w:val="{number}"/></w:numPr>'

    styles = f'<w:style w:styleId="N"><w:pPr>{listed(1)}</w:pPr></w:style>'
    properties = [listed(1), listed(1, 1), "", '<w:pStyle w:val="N"/>', listed(1, 1), listed(2), listed(2)]
    data = docx_of("".join(paragraph("x", each) for each in properties), numbering=numbering, styles=styles)
    assert text_of(data).split("\n") == ["[1] x", "a) x", "x", "[2] x", "a) x", "[9] x", "[10] x"]


@pytest.mark.parametrize(
    ("body", "text"),
    [
        (rb"\ansicpg1250 b\'edr\'f3\tabDr. K\'f5", "bíró\tDr. Kő"),
        (rb"\ansicpg1252 K\'f5", "Kõ"),
        (rb"\ansicpg1252{\fonttbl{\f1\fcharset238 CE;}}\f1 K\'f5", "Kő"),
        (b"\\ansicpg1250 K\xf5", "Kő"),
        (rb"K\u337\'3fr {\uc0\u369 }z \u-10179?\u-8704?", "Kőr űz 😀"),
        (rb"{\listtext [1]\tab}a {\deleted not }b{\v c}{\header d}{\*\new e}", "[1]\ta b"),
        (rb'{\field{\*\fldinst HYPERLINK "x"}{\fldrslt Ptk.}}{\pict\bin2 }}} a\cell b', "Ptk. a\nb"),
    ],
)
def test_rtf(body, text):
    assert text_of(rb"{\rtf1\ansi " + body + b"}") == text


def test_a_published_rtf():
    text = text_of(shared_path("hu/originals/Bhar_31_2009_6.rtf").read_bytes())
    assert text.startswith("Győri Ítélőtábla")
    assert "\tDr.Kovács" in text
    assert "\\" not in text


def test_html_keeps_words_whole_and_blocks_apart():
    page = "<div>A <b>fel</b>peres&nbsp;&amp;<!-- x --><br>más<p hidden>y</p><table><td>a<td>b</table></div>"
    assert text_of(page.encode("cp1250")) == "A felperes\xa0&\nmás\na\nb"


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
