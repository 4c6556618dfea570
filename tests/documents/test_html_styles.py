"""A page is read as its styles show it."""

import json
from email.message import EmailMessage

import pytest

from kivonat.documents.fields import message_of
from tests.documents.forms import PARAGRAPHS, TEXT, refusal_of, text_of

BODY = "".join(f"<p>{line}</p>" for line in PARAGRAPHS)


def read(sheet, inner):
    return text_of(f"<style>{sheet}</style><div id=top><p>Eleje {inner} vége.</p></div>".encode())


@pytest.mark.parametrize(
    ("sheet", "inner"),
    [
        (".a { display: none }", "<span class='b a'>NAME</span>"),
        ("<!-- /* x */ p.b, font.a {text-decoration:line-through} -->", "<font class=a>NAME</font>"),
        (
            "@import 'x'; @media screen { #top p > [data-x='1'] { visibility: hidden } }",
            "<q data-x=1>NAME</q>",
        ),
        (".a { display: none !important }", "<span class=a style='display: inline'>NAME</span>"),
        ("#top .a { display: none } .a { display: inline }", "<b class=a>NAME</b>"),
        (".a { color: #000; background-color: rgb(0, 0, 0) }", "<span class=a>NAME</span>"),
        ("", "<span style='background: black'>NAME</span>"),
        ("", "<span style='color:#FFF'><b>NAME</b></span>"),
        ("", "<FONT COLOR=White>NAME</FONT>"),
        ("", "<span style='color: transparent'>NAME</span>"),
        ("", "<span style='font-size: 0pt'>NAME</span><i style='opacity: 0'>NAME</i>"),
        ("", "<a class=msocomanchor href=#c>[N1]</a><span style='mso-element:comment-list'>NAME</span>"),
    ],
)
def test_hidden_text_is_left_out(sheet, inner):
    assert read(sheet, inner) == "Eleje vége."


@pytest.mark.parametrize(
    ("sheet", "inner"),
    [
        (".a.on { display: inline } .a { display: none }", "<span class='a on'>nem</span>"),
        (".a { display: none }", "<span class=a style='display: inline'>nem</span>"),
        ("@media print { .a { display: none } .b { display: none } }", "<span class='a b'>nem</span>"),
        (".a::before, .a:hover, ul .a, #top > .a { display: none }", "<span class=a>nem</span>"),
        ("body { display: none }", "nem"),
        ("body { background: #123; color: white }", "nem"),
        (".a { background: url(dark.png) }", "<span class=a><font color=white>nem</font></span>"),
        ("", "<span style='color: white'><font color=black>nem</font></span>"),
        ("", "<span style='font-size: 0'><span style='font: 12px serif'>nem</span></span>"),
        ("", "<span style='font-size: 0.8em; opacity: 0.5'>nem</span>"),
        ("", "<span aria-hidden=true>nem</span>"),
        ("", "<label>nem</label>"),
    ],
)
def test_text_that_shows_is_kept(sheet, inner):
    assert read(sheet, inner) == "Eleje nem vége."


def test_raised_figures_and_symbols():
    inner = "9<span class=up>30</span>, 5<sub>1</sub>, CO<sub>2</sub> <font face=Wingdings>§</font>"
    assert read(".up { vertical-align: super }", inner) == "Eleje 9³⁰, 5₁, CO2 • vége."


def test_a_style_may_keep_the_line_ends():
    assert text_of(f'<div style="white-space: pre-wrap">{TEXT}</div>'.encode()) == TEXT


def test_a_page_that_hides_its_decision_is_refused():
    page = f"<style>.tab {{ display: none }}</style><p>Adatlap</p><div class=tab>{BODY}</div>"
    assert "hides most" in refusal_of(page.encode()).message


def test_the_work_of_style_rules_has_a_limit():
    page = f"<style>{'div div { display: block }' * 1000}</style>{'<div>a' * 2000}"
    assert "style rules" in refusal_of(page.encode()).message


def test_a_single_file_page_may_state_its_charset_and_styles_in_its_parts():
    archive = EmailMessage()
    archive.set_content("<p>The fee is £20 for ¾<b class=a>NAME</b>.", subtype="html", charset="windows-1252")
    archive.add_related(".a { display: none }", subtype="css")
    assert text_of(archive.as_bytes()) == "The fee is £20 for ¾."


def test_a_rows_text_may_be_a_page():
    assert text_of(json.dumps({"id": "a", "text": BODY}).encode(), "rows.jsonl") == TEXT
    assert text_of(f'id,text\na,"{BODY}"'.encode(), "rows.csv") == TEXT


def test_a_summary_loses_its_hidden_text():
    summary = '<p>A <s>NAME</s><span style="display:none"><span>NA</span>ME</span><img hidden>díj jár.</p>'
    assert message_of({"id": "a", "Rezume": summary}, 1).headnote == "A díj jár."
