"""Small files that would take minutes or gigabytes, and long ordinary ones that must still be read."""

import unicodedata
import zlib

import pytest
from hypothesis import given
from hypothesis import strategies as st
from resiliparse.extract.html2text import extract_plain_text
from selectolax.lexbor import LexborHTMLParser

import kivonat
from kivonat.documents import read_bytes
from kivonat.documents.html_nesting import tamed
from kivonat.languages.entity import fold
from kivonat.languages.marks import normalised
from kivonat.languages.spelling import clean_characters
from tests.documents import forms
from tests.documents.forms import docx_of, pdf_of, refusal_of, text_of, zipped

LINE = "A bíróság a keresetet elutasítja."
MARKS = "\u0301\u0316" * 2000


def page(piece, count):
    return ("<html><body>" + "".join(piece.format(n=n, line=LINE) for n in range(count))).encode()


def pdf_that_unpacks_to(megabytes):
    packer = zlib.compressobj(1)
    packed = b"".join(packer.compress(b" " * 10**6) for _ in range(megabytes)) + packer.flush()
    content = zlib.compress(packed).hex() + ">"
    filters = b"/Filter[/ASCIIHexDecode/FlateDecode/FlateDecode]/Length"
    return pdf_of([content]).replace(b"/Length", filters)


TOO_MUCH = {
    "nested divs": (lambda: page("<div>", 100_000), "5,000 levels"),
    "nested lists": (lambda: page("<ul><li>", 50_000), "5,000 levels"),
    "nested tables": (lambda: page("<table><tr><td>", 30_000), "5,000 levels"),
    "ends in comments": (lambda: page("<div><!-- </div> -->", 30_000), "5,000 levels"),
    "ends in attributes": (lambda: page('<div title="></div>">', 30_000), "5,000 levels"),
    "ends that are fenced off": (lambda: page("<div><table></div></table>", 30_000), "5,000 levels"),
    "hiding fonts": (lambda: page("<p><font hidden size={n}>a", 3000), "5 unclosed"),
    "attributes": (lambda: b"<p " + b" ".join(b"a%d" % n for n in range(100_000)) + b">a", "500 attributes"),
    "nested docx": (lambda: docx_of("<w:sdt>" * 100_000 + "</w:sdt>" * 100_000), "100 levels"),
    "wide docx": (lambda: docx_of('<w:p a="" b="" c="" d=""/>' * 250_000), "1,000,000 elements"),
    "long docx": (lambda: docx_of("<w:p/>" * 100_001), "100,000 paragraphs"),
    "docx entities": (lambda: zipped({"word/document.xml": '<!DOCTYPE a [<!ENTITY b "c">]><a/>'}), "DOCTYPE"),
    "nested rtf": (lambda: rb"{\rtf1" + b"{" * 100_000, "1,000 levels"),
    "wide rtf": (lambda: rb"{\rtf1\v " + rb"\'e1" * 2_000_000 + b"}", "2,000,000 commands"),
    "nested json": (lambda: b'{"id":' + b"[" * 100_000 + b"]" * 100_000 + b"}", "depth"),
    "wide json": (lambda: b'{"id":[' + b"{}," * 2_000_000 + b"0]}", "3,000,000 commas"),
    "nested mhtml": (lambda: b"MIME-Version: 1.0\n" + b"Content-Type: message/rfc822\n\n" * 5000, "400 MB"),
    "packed pdf": (lambda: pdf_that_unpacks_to(450), "400 MB"),
}


@pytest.mark.parametrize("kind", TOO_MUCH)
def test_the_limit_is_named(kind):
    make, limit = TOO_MUCH[kind]
    assert limit in refusal_of(make()).message


def test_a_pdf_is_read_after_one_that_was_stopped():
    assert refusal_of(pdf_that_unpacks_to(450)).cause == "too_large"
    assert forms.PARAGRAPHS[-1] in text_of(forms.as_pdf())


@pytest.mark.parametrize(
    "piece",
    [
        '<p><font size="{n}">{line}',
        "<p class=MsoNormal><b><span lang=HU><font face=f{n}>{line}<o:p>",
        "<li><i id={n}><a name={n}>{line}",
        "<div><span>{line}</div>",
        "<table><tr><td><p><u id={n}>{line}<tr><td></table>",
    ],
)
def test_unclosed_tags_are_read_and_not_multiplied(piece):
    markup = page(piece, 6000)
    assert text_of(markup).split("\n") == [LINE] * 6000
    assert len(LexborHTMLParser(tamed(markup.decode())).css("*")) < 2 * markup.count(b"<")


PIECES = (
    "<p> </p> <div> </div> <li> <br> <b> </b> <FONT\tsize='>'> </font> <!-- --> < a &amp ; <title> </title>"
)


@given(st.lists(st.sampled_from(PIECES.split(" ")), max_size=25))
def test_taking_out_formatting_changes_no_text(pieces):
    markup = "<body>" + " ".join(pieces)
    plain, ours = (extract_plain_text(each).split() for each in (markup, tamed(markup)))
    assert ours == plain


def test_formatting_that_hides_still_does():
    assert text_of(b'<p>a<font style="display: none">b<font size=1>c</font>d</font>e') == "ae"


@pytest.fixture
def highest_pile(monkeypatch):
    """The most combining marks that were given to be sorted at once."""
    piles, normalize = [0], unicodedata.normalize

    def counting(form, text):
        kinds = "".join("m" if unicodedata.combining(each) else " " for each in text)
        piles.extend(map(len, kinds.split()))
        return normalize(form, text)

    monkeypatch.setattr(unicodedata, "normalize", counting)
    return lambda: max(piles)


@pytest.mark.parametrize(
    "use",
    [
        clean_characters,
        fold,
        lambda marks: list(read_bytes(marks, LINE.encode())),
        lambda marks: kivonat.extract(kivonat.Decision("a", f"{LINE} A{marks} {LINE}", language="hu")),
        lambda marks: kivonat.extract(kivonat.Decision("a", LINE, summary="A" + "\u0591\u0592" * 2000)),
    ],
    ids=["cleaning", "folding", "file name", "text", "summary"],
)
def test_a_pile_of_marks_is_sorted_in_parts(use, highest_pile):
    use(MARKS)
    assert 0 < highest_pile() <= 31


@given(st.text("aeő \u0301\u030b\u0316–я", max_size=30), st.sampled_from(["NFC", "NFD"]))
def test_ordinary_text_is_normalised_as_ever(text, form):
    assert normalised(form, text) == unicodedata.normalize(form, text)
