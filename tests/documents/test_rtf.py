import pytest
from hypothesis import given
from hypothesis import strategies as st

from kivonat.documents import read_bytes
from kivonat.errors import Refused
from kivonat.messages import Decision
from tests.documents.forms import refusal_of, text_of
from tests.support import shared_path


def rtf_of(body, tables=""):
    return rf"{{\rtf1\ansi\ansicpg1250\deff0{tables}\uc1 {body}}}".encode("cp1250")


def escaped(text, codec):
    return "".join(chr(byte) if byte < 128 else rf"\'{byte:02x}" for byte in text.encode(codec))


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


@pytest.mark.parametrize(
    "text", ["150.000 Ft", "12. pont", "1 év", "-5 fok", "Dr. A", "dr. B", "A per", "név1 "]
)
@pytest.mark.parametrize(
    ("command", "shown"),
    [
        *[(command, "\n") for command in (r"\par", r"\line", r"\cell", r"\page", r"\sect")],
        *[(r"\tab", "\t"), (r"\endash", "–"), (r"\ldblquote", "“"), (r"\bullet", "•"), (r"\par\pard", "\n")],
        *[(command, "") for command in (r"\plain", r"\qj", r"\keepn", r"\ulnone", r"\ltrch", r"\intbl")],
    ],
)
def test_text_that_runs_on_from_a_command(command, shown, text):
    assert text_of(rtf_of(f"x{command}{text}.")) == f"x{shown}{text}."


@pytest.mark.parametrize(
    ("body", "text"),
    [
        (r"a\pardA b", "aA b"),
        (r"a\par\pardr. B", "a\n\ndr. B"),
        (r"a \bDr. \b02019. \i15 nap", "a Dr. 2019. 15 nap"),
        (r"\pard\pardeftab720\partightenfactor0\pararsid1\sectd\linex0\cellx50\tabsnoovrlp\pagebb a", "a"),
        (r"\keepn0 a\widctlpar1\qj b\clNoWrap\trftsWidth1 c\super0 1", "abc1"),
        ("a\\b\r\n b\\\r\nc\\\\par\\{\\'7d\\-d\\_e", "a b\nc\\par{}d-e"),
        (r"a\'zzb", "azzb"),
    ],
)
def test_where_a_command_ends(body, text):
    assert text_of(rtf_of(body)) == text


@pytest.mark.parametrize(
    ("font", "stored", "text"),
    [
        *[
            (rf"\fcharset{charset} Times", escaped(text, "cp1250"), text)
            for charset in (1, 77, 128, 129, 134, 136, 161, 162, 163, 177, 178, 186, 204, 222, 238, 255)
            for text in ["ő a „bíróság” 3. §-át – idézi", "Ítélőtábla"]
        ],
        (r"\fcharset178 Times", r"hat}{\f0 }{\f1 \'e1}{\f0 rozat", "határozat"),
        (r"\fcharset178 Times", r"}{\f0 hat}{\f1 \'e1}{\f0 rozat", "határozat"),
        (r"\fcharset178 Times", escaped("Dvořák úr", "cp1250"), "Dvořák úr"),
        (r"\fcharset128 Mincho", r"\'81\'63 3. \'81\'98 bekezd\'e9s", "… 3. § bekezdés"),
        (r"\fcharset128 Mincho", escaped("日付", "cp932"), "日付"),
        (r"\fcharset204 Times", escaped("суд и х", "cp1251") + r" b\'edr\'f3", "суд и х bíró"),
        (r"\fcharset161 Times", escaped("5 μg/ml, α", "cp1253"), "5 μg/ml, α"),
        (r"\fcharset186 Times", escaped("Šarūnas", "cp1257"), "Šarūnas"),
        (r"\fcharset186 Times", escaped("Kulbokūnas", "cp1257"), "Kulbokūnas"),
        (r"\fcharset77 Times", escaped("bíró", "mac_roman"), "bíró"),
        (r"\fcharset0 Times", r"\'bd m\'b3", "½ m³"),
        (r"\fcharset0\cpg1250 Times", r"\'f5", "ő"),
        (r"\cpg852 Courier", escaped("bűnös", "cp852"), "bűnös"),
        (r"\fcharset0{\*\fname Times;}Times CE", r"\'f5", "ő"),
        (r"\fcharset2{\*\panose 05}Symbol", r"\'b7 2-3 m \'b0 \u-4051\'2d", "• 2–3 μ ° –"),
        (r"\fcharset0 Wingdings", r"\'a7 v \u-3880\'d8", "• • •"),
        (r"\fcharset2 Pictures", r"\'a7", "•"),
        (r"\fcharset2 Times", r"b\'edr\'f3", "bíró"),
        (r"\fcharset238 Times{\*\falt Symbol}", "m", "m"),
    ],
)
def test_a_fonts_characters(font, stored, text):
    assert text_of(rtf_of(rf"{{\f1 {stored}}}", rf"{{\fonttbl{{\f0\fcharset238 A;}}{{\f1{font};}}}}")) == text


def test_the_default_font_returns_with_plain():
    fonts = r"\deff2{\fonttbl\f1\fcharset238 A;\f2\fcharset0 B;}"
    assert text_of(rtf_of(r"\'bc\f1\'bc\plain\'bc", fonts)) == "¼Ľ¼"


@pytest.mark.parametrize(
    ("body", "text"),
    [
        (r"100\u160\~000 a\u8211\endash b\u8209\_c\u173\-d", "100\xa0000 a–b‑c\xadd"),
        (r"{\u337}r \u337{r} {\u337}\endash", "őr őr ő–"),
        (r"{\uc2\u337\'81\'63r \u337??r}\u337?r", "őr őrőr"),
        ("\\f0\\u337\r\n\\'f5r \\u337 or", "őr őr"),
        (r"\u337\u369?z \u337\par a", "őűz ő\na"),
        (r"\u55357?{\u56832?} \u-10179?a", "😀 \ufffda"),
        (r"{\upr{o}{\*\ud{\u337?}}}r", "őr"),
        (r"{\v\u337?}a\\u337", "a\\u337"),
    ],
)
def test_unicode_and_its_fallback(body, text):
    assert text_of(rtf_of(body)) == text


@pytest.mark.parametrize(
    ("body", "text"),
    [
        (r"a {\i0\*\cs7 nem} {\b\*\new1 b} \*\other c", "a nem b c"),
        ("a{\r\n\\*\r\n\\new b}{\\*\\cs7 c}", "ac"),
        (r"a{\*\new " + "{" * 12 + "b" + "}" * 13 + "c", "ac"),
        (r"a{\*\new \} b}c", "ac"),
        (r"a {\strike nem }{\striked1 nem }{\mvf nem }\strike x\strike0 b\v x\plain c", "a bc"),
        (r"a\par{\listtext 1.\tab}{\v b\par}{\listtext 2.\tab}c{\strike d\par}e", "a\n2.\tc\ne"),
        (r"{\listtext 1.\tab}{\shptxt Box.}a", "1.\ta\nBox."),
        (r"{\listtext o\tab}a", "•\ta"),
        (r"a {\deleted b\par}c", "a c"),
        (
            r"9{\super 30}, 11\up6 45\up0 , m{\super 2}, CO{\sub 2}, 10{\dn6 2}, 1{\up1 5}",
            "9³⁰, 11⁴⁵, m², CO2, 10₂, 15",
        ),
        (r"9{\super 30 perc} {\super 2019. \'e9vben}", "9³⁰ perc 2019. évben"),
        (r'2{\field{\*\fldinst SYMBOL 45 \\f "Symbol" \\s 12}{\fldrslt\f3}}3', "2–3"),
        (r'2{\field{\*\fldinst{SYMBOL 150 \\f "Arial"}}{\fldrslt \'96}}3', "2–3"),
        (r"{\field{\*\fldinst IF {\field{\*\fldinst A}{\fldrslt b}}}{\fldrslt c}}", "c"),
        (r"a {\shp{\*\shpinst{\sp{\sn x}}{\shptxt Box.\par}}{\shprslt Box.}}b\par c", "a b\nBox.\nc"),
        (r"a{\v\chftn{\footnote\pard\plain b}}{\deleted{\shptxt\plain c}}", "a"),
        (r"a{\*\footnote\ftnalt b}{\footnote c}.", "a.\n\n──────────\n¹ b\n² c"),
        (r"{\mmath{\*\moMath{\mf{\mfPr}{\mnum{\mr 1}}{\mden{\mr 2}}}}}", "1/2"),
    ],
)
def test_what_is_shown(body, text):
    assert text_of(rtf_of(body)) == text


STYLES = (
    r"{\stylesheet{Normal;}{\s1\v Hidden;}{\s2\sbasedon1 Based;}{\s3\sbasedon2\v0 Shown;}"
    r"{\s4\sbasedon4 Loop;}{\*\cs5\additive\strike Struck;}{\*\cs6\sbasedon5 Based;}"
    r"{\*\cs7\super Raised;}{\*\ts8\v Table;}}"
)


@pytest.mark.parametrize(
    ("body", "text"),
    [
        (r"a\par\s1 NAME\par\pard\s2\plain NAME\par\pard b", "a\nb"),
        (r"\s3 a\par\s4 b\par\s1 NAME{\v0 c}", "a\nb\nc"),
        (r"a{\cs5 NAME}{\b\*\cs6 NAME}\cs5 NAME\plain 9{\cs7 30}", "a9³⁰"),
        (r"\intbl\yts8 NAME\cell\pard a", "a"),
        (r"{\*\defchp\v}NAME{\v0 a}", "a"),
    ],
)
def test_a_style_that_is_only_named(body, text):
    assert text_of(rtf_of(body, STYLES)) == text


def test_a_brace_too_many_does_not_cut_the_decision_short():
    assert "damaged" in refusal_of(rtf_of(r"Indokolás\par} Nem alapos.\par")).message
    assert text_of(rtf_of("a") + b"\r\n\0\0old\\par bytes") == "a"


PIECES = (
    r"{ } \ \* \' \'e \u \u-1 \uc2 \bin3 \par \tab \v \f1 \s1 \footnote \shptxt \listtext \fonttbl # 1 a é"
)


@given(st.lists(st.sampled_from([*PIECES.split(), " ", "\n", "\0"]), max_size=20))
@pytest.mark.filterwarnings("error")
def test_any_commands_are_read_or_refused(pieces):
    [item] = read_bytes("a", rtf_of("".join(pieces), STYLES + r"{\fonttbl{\f1\fcharset128 A;}}"))
    assert isinstance(item.content, Decision | Refused)


def test_blacked_out_text_is_left_out():
    colours = r"{\colortbl;\red0\green0\blue0;\red255\green255\blue255;\red255\green255\blue0;}"
    covered = r"{\highlight1 NAME}{\cf1\chcbpat1 NAME}{\cf3\highlight3 NAME}"
    shown = r"{\highlight3 b}{\cf2\highlight1 c}{\chcbpat1 d}\highlight1 NAME\highlight0 e"
    assert text_of(rtf_of(f"a{covered}{shown}", colours)) == "abcde"


@pytest.mark.parametrize(
    ("body", "is_seen"),
    [
        (r"{\cf2 NAME}", False),
        (r"\pard\cbpat1{\cf1 NAME}", False),
        (r"\pard\cbpat1 b\par\pard{\cf2 NAME}", False),
        (r"\trowd\cellx900\pard\intbl{\cf2 NAME}\cell\row", False),
        (r"\trowd\clcbpat1\cellx900\pard\intbl b\cell\row\pard{\cf2 NAME}", False),
        (r"\pard\cbpat1{\cf2 NAME}", True),
        (r"\trowd\clcbpat1\cellx900\pard\intbl{\cf2 NAME}\cell\row", True),
        (r"{\shp{\*\shpinst{\shptxt\cf2 NAME}}}", True),
        (r"{\*\background{\shp}}{\cf2 NAME}", True),
    ],
)
def test_text_in_the_colour_behind_it_is_left_out(body, is_seen):
    colours = r"{\colortbl;\red0\green0\blue0;\red255\green255\blue255;}"
    assert ("NAME" in text_of(rtf_of(rf"a\par {body}", colours))) == is_seen


@pytest.mark.parametrize("charset", [128, 161, 177, 178, 204])
def test_a_word_of_one_letter_in_a_font_of_another_script(charset):
    fonts = rb"{\fonttbl{\f0\fcharset238 Times;}{\f1\fcharset%d Arial;}}" % charset
    assert text_of(rb"{\rtf1%b{\f1 \'d5} fizet, nem {\f1 \'f5.}}" % fonts) == "Ő fizet, nem ő."
