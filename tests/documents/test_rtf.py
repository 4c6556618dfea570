import pytest

from tests.documents.forms import text_of
from tests.support import shared_path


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
