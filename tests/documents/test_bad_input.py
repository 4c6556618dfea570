import gzip
import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from kivonat.documents import read_bytes, read_paths
from kivonat.errors import Refused
from kivonat.messages import MAX_TEXT_CHARACTERS, Decision
from tests.documents import forms
from tests.documents.forms import pdf_of, refusal_of, text_of, zipped
from tests.support import shared_path

SCAN = "q 595 0 0 842 0 0 cm BI /W 1 /H 1 /BPC 8 /CS /G ID x EI Q"
TYPED = "BT /F 11 Tf 60 700 Td (The appeal is dismissed.) Tj ET"
LOCK = f"/Encrypt<</Filter/Standard/V 1/R 2/P -4/O<{'ab' * 32}>/U<{'cd' * 32}>>>/ID[<00><00>]"
BAD = {
    "empty": (lambda: b"", "empty"),
    "blank": (lambda: b" \r\n", "no text"),
    "doc": (lambda: b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(500), "legacy .doc"),
    "image": (lambda: b"\x89PNG\r\n\x1a\n" + bytes(50), "image"),
    "gzip": (lambda: gzip.compress(b"text"), "unpack"),
    "noise": (lambda: random.Random(1).randbytes(4000), "binary"),
    "other archive": (lambda: zipped({"a.txt": "text"}), "not DOCX"),
    "zip bomb": (lambda: zipped({"word/document.xml": bytes(51_000_000)}), "limit"),
    "cut docx": (lambda: forms.as_docx()[:3000], "damaged DOCX"),
    "cut rtf": (lambda: forms.as_rtf()[:-50], "cut short"),
    "rtf with no braces": (lambda: forms.as_rtf().translate(None, b"{}"), "braces"),
    "cut pdf": (lambda: forms.as_pdf()[:100], "damaged"),
    "blank pdf": (lambda: pdf_of([""]), "no text"),
    "scan": (lambda: pdf_of([SCAN]), "OCR"),
    "partial scan": (lambda: pdf_of([TYPED, SCAN]), "page 2"),
    "encrypted": (lambda: pdf_of([TYPED], LOCK), "encrypted"),
    "error page": (lambda: "<title>404 - Nincs ilyen oldal</title><p>Sajnáljuk.".encode(), "error page"),
    "error text": (lambda: b"502 Bad Gateway\nnginx", "error page"),
    "long text": (lambda: b"a" * (MAX_TEXT_CHARACTERS + 1), "5,000,000"),
    "long rtf": (lambda: forms.as_rtf(["a" * (MAX_TEXT_CHARACTERS + 1)]), "5,000,000"),
}


@pytest.mark.parametrize("kind", BAD)
def test_the_cause_is_named(kind):
    make, cause = BAD[kind]
    assert cause in refusal_of(make()).message


@pytest.mark.parametrize(
    "text", ["404. § szerint nem alapos.", "[1] Nem alapos.", "Forbidden acts are void."]
)
def test_a_short_decision_is_not_taken_for_something_else(text):
    assert text_of(text.encode()) == text


def test_of_the_damaged_files_only_the_padded_one_is_a_decision():
    contents = [item.content for item in read_paths([shared_path("hu/damaged")])]
    assert [each.id for each in contents if isinstance(each, Decision)] == ["nul_padded_Kb_85_2019_5"]
    assert sum(isinstance(each, Refused) for each in contents) == 6


SAMPLES = [forms.docx_of("<w:p/>"), forms.as_rtf(), forms.as_html(), forms.as_pdf(), b'{"id":1,"text":"a"}']


@given(st.sampled_from(SAMPLES), st.integers(0, 5000), st.binary(max_size=20))
def test_damage_never_raises(data, place, damage):
    place %= len(data)
    items = list(read_bytes("file", data[:place] + damage + data[place + len(damage) :]))
    assert items
    assert all(isinstance(item.content, Decision | Refused) for item in items)
