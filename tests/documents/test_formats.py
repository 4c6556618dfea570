import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.documents import forms
from tests.documents.forms import TEXT, refusal_of, text_of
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


def test_code_pages_besides_windows_1250():
    for encoding in ["iso8859-2", "cp852", "mac-latin2"]:
        assert text_of(f"{TEXT} Šťastný".encode(encoding)) == f"{TEXT} Šťastný"
    english = "The claimant was entitled to £5,000, and the appeal is dismissed with costs of £250."
    assert text_of(english.encode("cp1252")) == english


@pytest.mark.parametrize("encoding", ENCODINGS)
@pytest.mark.parametrize("padding", [2, 3000, 3001])
def test_padding_does_not_change_how_a_short_text_is_decoded(encoding, padding):
    text = "A bíróság a keresetet elutasítja." + "\0" * padding
    assert text_of(text.encode(encoding)) == text


@given(
    st.integers(0, len(TEXT) - 1),
    st.integers(0x80, 0xFF),
    st.sampled_from(["", "\ufeff", "<meta charset=utf-8>"]),
)
def test_a_stray_byte_in_utf8_is_named_by_its_line(place, byte, head):
    data = (head + TEXT[:place]).encode() + bytes([byte]) + TEXT[place:].encode()
    line = TEXT.count("\n", 0, place) + 1
    assert f"UTF-8, but line {line} has" in refusal_of(data).message
