"""The files in page_faults/ are fictional."""

from email.message import EmailMessage
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from kivonat.documents.document import Document
from kivonat.documents.error_page import refuse_error_page
from kivonat.documents.markup import markup_of
from tests.documents.forms import PARAGRAPHS, TEXT, refusal_of, text_of
from tests.support import shared_rows

FAULTS = Path(__file__).parent / "page_faults"
RULE = "\nA megrendelő az átvételt nem tagadhatja meg olyan hiba miatt, amely a rendeltetésszerű használatot"


def tagged(lines, tag="p"):
    return "".join(f"<{tag}>{line}</{tag}>\n" for line in lines)


BODY = tagged(PARAGRAPHS)


@pytest.mark.parametrize(
    ("name", "present", "absent"),
    [
        ("html-not-recognised.html", RULE, "var oldal"),
        ("html-wrong-part.html", RULE, "pénteken"),
        ("html-declared-western.html", "£5,000", "Ł"),
        ("html-declared-latin2.html", "Šťastný", "©"),
        ("word-web-page.mht", "\nAz Egri Törvényszék\nítélete\n", "<"),
    ],
)
def test_faults_that_are_read(name, present, absent):
    text = text_of((FAULTS / name).read_bytes())
    assert present in text
    assert absent not in text


def test_faults_that_are_refused():
    assert "robot check" in refusal_of((FAULTS / "challenge-page.html").read_bytes()).message
    assert "line 11 has a byte" in refusal_of((FAULTS / "one-bad-byte.html").read_bytes()).message


def test_words_stay_whole_and_blocks_apart():
    page = "<div>A <b>fel</b>peres&nbsp;&amp;<!-- x --><br>más<p hidden>y</p><table><td>a<td>b</table></div>"
    assert text_of(page.encode("cp1250")) == "A felperes\xa0&\nmás\na\nb"


@given(
    st.lists(st.text("aő–„§\xa0 1", min_size=1, max_size=3), max_size=8), st.sampled_from(["span", "p", "td"])
)
def test_no_short_piece_is_lost(pieces, tag):
    text = text_of(f"<table><td>Ez{tagged(pieces, tag)}</table>".encode())
    assert "".join(text.split()) == "".join(f"Ez{''.join(pieces)}".split())


def test_a_raised_figure_does_not_join_the_number_before_it():
    assert text_of("<p>9<sup>30</sup> órakor".encode()) == "9³⁰ órakor"


def test_struck_out_words_are_left_out():
    page = '<p>A <s>nem </s><strike>nem </strike><u style="text-decoration: line-through">nem </u>alapos.'
    assert text_of(page.encode()) == "A alapos."


@pytest.mark.parametrize(
    "declaration",
    [
        "<meta charset={}>",
        '<meta http-equiv="Content-Type" content="text/html; charset={}">',
        '<?xml version="1.0" encoding="{}"?>\n<html xmlns="http://www.w3.org/1999/xhtml">',
        "<script>" + "var page = 1;\n" * 3000 + "</script><meta charset={}>",
    ],
    ids=["meta", "http-equiv", "xml", "late"],
)
@pytest.mark.parametrize(
    ("charset", "text"),
    [
        ("iso-8859-2", "Šťastný"),
        ("windows-1250", "„Šťastný”"),
        ("windows-1252", "£5, Muñoz"),
        ("iso-8859-15", "€5"),
        ("windows-1251", "Иванов"),
    ],
)
def test_the_declared_charset_is_used(declaration, charset, text):
    assert text_of(f"{declaration.format(charset)}<p>{text}".encode(charset)) == text


@pytest.mark.parametrize(
    ("declared", "saved"),
    [("iso-8859-2", "utf-8-sig"), ("iso-8859-2", "utf-16"), ("iso-8859-2", "utf-8"), ("utf-8", "cp1250")],
)
def test_a_page_that_was_saved_again_keeps_its_letters(declared, saved):
    assert text_of(f"<meta charset={declared}>{BODY}".encode(saved)) == TEXT


@pytest.mark.parametrize(
    "page",
    [
        f"<style>p {{ margin: 0 }}</style>{BODY}",
        f"<script async src=a.js></script>{BODY}",
        f'<a name="top"></a>{BODY}',
        f"<court-decision>{BODY}</court-decision>",
        f"<o:p></o:p>{BODY}",
        f"</div>{BODY}",
        f"<?xml version='1.0'?><!-- saved --><div>{BODY}</div>",
        "\n" * 5000 + f"<!--{' licence' * 5000} -->{BODY}",
        f"<pre>{TEXT}</pre>",
        "<br>".join(PARAGRAPHS),
        "<BR />\r\n".join(PARAGRAPHS),
        PARAGRAPHS[0] + tagged(PARAGRAPHS[1:]),
    ],
    ids=range(12),
)
def test_html_is_known_however_it_opens(page):
    assert text_of(page.encode()) == TEXT


@pytest.mark.parametrize(
    "text",
    [
        f"<felperes neve>\n{TEXT}",
        f"<a felperes neve> és <cég1>\n{TEXT}",
        f"{TEXT}\nA kód: <b>1</b><br>, 2 < 3.",
    ],
    ids=range(3),
)
def test_angle_brackets_in_plain_text_stay(text):
    assert text_of(text.encode()) == text


@given(st.lists(st.sampled_from(["<", ">", "</", "<név>", "<a fél>", "p", " ", "\n", "1 < 2"]), max_size=8))
def test_a_decision_with_one_stray_tag_is_not_markup(pieces):
    assert markup_of(TEXT + "".join(pieces[:4]) + TEXT + ".".join(pieces[4:])) is None


@pytest.mark.parametrize("opening", ["", "<?xml version='1.0'?>"])
def test_other_xml_is_refused(opening):
    assert "XML" in refusal_of(f"{opening}<decision><court>Kúria</court></decision>".encode()).message


MENU = "<ul><li><a href=/>Kezdőlap</a><li><a href=/hirek>Hírek</a></ul>"
NEWS = "<h3>Hírek</h3><p>A bíróság épülete pénteken zárva tart.</p>"
TEASER = "<article><h3><a href=/2>Másik ügy</a></h3><p>A Kúria az ítéletet hatályon kívül helyezte.</article>"
COOKIES = "<p>Weboldalunk sütiket használ. Kérjük, fogadja el őket.<button>Rendben</button>"
LAYOUTS = {
    "labels": f'<div id=cookie-bar>{COOKIES}</div><p class=menu>Hírek</p>{BODY}<div class="a sidebar">{NEWS}',
    "Hungarian labels": f"<div id=suti>{COOKIES}</div>{BODY}<div class=oldalsav><main>{NEWS}</main>",
    "elements": f"<nav>{MENU}</nav>{BODY}<aside>{NEWS}</aside><footer>©",
    "a menu with no label": f"<table><td>{MENU}<td>{BODY}</table>",
    "a wrapper that names a sidebar": f'<body class=sidebar><div class="has-sidebar">{BODY}</div>',
    "in two articles": f"<article>{tagged(PARAGRAPHS[:4])}</article><article>{tagged(PARAGRAPHS[4:])}",
    "its own header, table, list and footer": (
        f"<article><header>{PARAGRAPHS[0]}</header>"
        f"<figure><table>{tagged(PARAGRAPHS[1:3], 'td')}</table></figure>"
        f"<ul><li><a href=/>{PARAGRAPHS[3]}</a></ul>"
        f"{tagged(PARAGRAPHS[4:-1])}<footer>{PARAGRAPHS[-1]}</footer>"
    ),
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_the_decision_is_read_whole_and_without_the_site(layout):
    assert text_of(LAYOUTS[layout].encode()) == TEXT


BESIDE_OTHER_TEXT = {
    "teasers": f"{TEASER}<div>{BODY}</div>{TEASER}",
    "in main": f"<div>{MENU}</div><main>{BODY}{TEASER}</main><div>{NEWS}</div>",
    "in the second main": f"<main>{NEWS}</main><main>{BODY}</main>",
    "in an article": f"<div>{COOKIES}</div><article>{BODY}<a href=/pdf></a></article>{TEASER}",
    "news in main": f"<main>{NEWS}</main><div>{BODY}</div>",
    "news in the main role": f"<div role=main>{NEWS}</div><div>{BODY}</div>",
    "news in the only article": f"<article>{NEWS}</article><div>{BODY}</div>",
    "in a dialog": f"{NEWS}<div role=dialog>{BODY}</div>",
}


@pytest.mark.parametrize("layout", BESIDE_OTHER_TEXT)
def test_other_text_does_not_replace_the_decision(layout):
    assert TEXT in text_of(BESIDE_OTHER_TEXT[layout].encode())


NOTICES = [
    "Egy pillanat…\n<p>Ellenőrizzük, hogy a kapcsolat biztonságos-e.",
    "Rendszerünk frissítése miatt a gyűjtemény ma nem használható.",
    "Az alkalmazás futtatásához engedélyezze a JavaScriptet.",
    "Nincs a keresési feltételeknek megfelelő találat.",
    "Igazolja, hogy Ön nem robot.",
    "Böngészőjének ellenőrzése folyamatban. Ez néhány másodpercig tart.",
    "Tisztelt Látogató! A Bírósági Határozatok Gyűjteménye karbantartás miatt szünetel.",
    "Rendszerünket frissítjük. Kérjük, látogasson vissza holnap. Türelmét köszönjük!",
    "A határozat megtekintéséhez jelentkezzen be.",
    "Felhasználónév: Jelszó: Belépés",
    "A munkamenet lejárt.",
    "Hiba történt a kérés feldolgozása közben.",
    "A Pfv.20.197/2017/7. számú határozat nem található.",
    "A felperes bérbe adta a műhelyét… A teljes szöveg megtekintéséhez fizessen elő.",
    "Verify you are human by completing the action below.",
    "Checking your browser before accessing the court's judgments.",
    "We are down for maintenance and expect to be back at noon.",
    "Sign in to view this judgment.",
    "Oops! Something went wrong.",
    "The page you are looking for does not exist.",
    "Sorry, the server is busy.",
]


@pytest.mark.parametrize("notice", NOTICES)
@pytest.mark.parametrize("form", ["{}", "<title>Határozat</title><nav>A felperes teendői</nav><p>{}"])
def test_a_sites_notice_is_refused(notice, form):
    assert refusal_of(form.format(notice).encode()).cause == "not_a_decision"


@pytest.mark.parametrize(
    ("reply", "cause"),
    [
        ('{"Success":false,"Message":null}', "error page"),
        ("<form>Név <input type=password></form>", "login"),
        ("<html><script>challenge()</script>", "shows no text"),
    ],
)
def test_a_download_that_is_no_decision_is_refused(reply, cause):
    assert cause in Document("reply", "id", reply.encode()).read().content.message


@pytest.mark.parametrize(
    "text",
    [
        "A Kúria a felülvizsgálati kérelmet elutasítja.",
        "Az alperes honlapja karbantartás miatt nem volt elérhető. A bíróság a keresetet elutasítja.",
        "A vádlott a jelszót megszerezte, és a szerveren hiba történt.",
        "Access was denied to the claimant, whose password had expired. The appeal is allowed.",
    ],
)
@pytest.mark.parametrize("form", ["{}", "<title>BH 412</title><aside><input type=password></aside><p>{}"])
def test_a_short_decision_is_read_whatever_it_is_about(text, form):
    assert text_of(form.format(text).encode()) == text


def test_one_word_of_a_notice_is_not_enough():
    assert text_of("A karbantartás a bérlő dolga.".encode()) == "A karbantartás a bérlő dolga."


def test_no_opening_of_a_real_decision_is_taken_for_a_notice():
    rows = shared_rows("hu/briefs.jsonl") + shared_rows("en/bva.jsonl")
    assert [refuse_error_page(row["text"][:600]) for row in rows] == [None] * len(rows)


def single_file(charset, transfer):
    archive = EmailMessage()
    archive["From"] = "<Saved by a browser>"
    archive.set_content(BODY, subtype="html", charset=charset, cte=transfer)
    archive.add_related("<p>A running head", subtype="html")
    archive.add_related(b"\x89PNG", maintype="image", subtype="png")
    return archive.as_bytes()


@pytest.mark.parametrize("charset", ["utf-8", "windows-1250"])
@pytest.mark.parametrize("transfer", ["quoted-printable", "base64", "8bit"])
def test_a_page_in_a_single_file(charset, transfer):
    assert text_of(single_file(charset, transfer)) == TEXT


def test_a_single_file_that_is_cut_short_or_an_e_mail_is_refused():
    data = single_file("utf-8", "base64")
    assert "damaged MHTML" in refusal_of(data[:900]).message
    assert "e-mail" in refusal_of(data.replace(b"multipart/related", b"multipart/mixed")).message
