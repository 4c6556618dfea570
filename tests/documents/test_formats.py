import shutil
import subprocess

import docx
import pytest

from kivonat.documents.pdf_line_ends import LineJoiner
from tests.documents import forms
from tests.documents.forms import PARAGRAPHS, TEXT, text_of
from tests.support import shared_rows

ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1250"]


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
