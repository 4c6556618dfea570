import pytest
from hypothesis import given
from hypothesis import strategies as st

from kivonat.documents import docx
from tests.documents.as_word_saves import relations
from tests.documents.forms import WORD, docx_of, refusal_of, text_of, zipped


def run(text, properties=""):
    return f"<w:r><w:rPr>{properties}</w:rPr><w:t>{text}</w:t></w:r>"


def setting(name, value):
    return f'<w:{name} w:val="{value}"/>'


def paragraph(text, properties=""):
    return f"<w:p><w:pPr>{properties}</w:pPr>{run(text)}</w:p>"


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


def level(depth, text, style="decimal", start=1, more=""):
    begun = "" if start is None else setting("start", start)
    return (
        f'<w:lvl w:ilvl="{depth}">{begun}{setting("numFmt", style)}{more}{setting("lvlText", text)}</w:lvl>'
    )


def scheme(*levels, name=0):
    return f'<w:abstractNum w:abstractNumId="{name}">{"".join(levels)}</w:abstractNum>'


def instance(name, overrides="", of=0):
    return f'<w:num w:numId="{name}">{setting("abstractNumId", of)}{overrides}</w:num>'


def override(depth, rule):
    rule = setting("startOverride", rule) if isinstance(rule, int) else rule
    return f'<w:lvlOverride w:ilvl="{depth}">{rule}</w:lvlOverride>'


def style(name, paragraph="", runs="", base="", kind="paragraph", more=""):
    return (
        f'<w:style w:type="{kind}" w:styleId="{name}" {more}>{base and setting("basedOn", base)}'
        f"<w:pPr>{paragraph}</w:pPr><w:rPr>{runs}</w:rPr></w:style>"
    )


def in_list(name, depth=None):
    return f"<w:numPr>{'' if depth is None else setting('ilvl', depth)}{setting('numId', name)}</w:numPr>"


def labels(uses, numbering, styles=""):
    """`2:1` is a paragraph of list 2 at level 1, and a word is a style."""
    properties = (in_list(*use.split(":")) if ":" in use else setting("pStyle", use) for use in uses.split())
    data = docx_of("".join(paragraph("x", each) for each in properties), numbering=numbering, styles=styles)
    return " ".join(line.removesuffix("x").strip() or "-" for line in text_of(data).split("\n"))


THREE = (level(0, "%1."), level(1, "%1.%2."), level(2, "%1.%2.%3."))
LIST = scheme(*THREE) + instance(1)


@pytest.mark.parametrize(
    ("numbering", "uses", "expected"),
    [
        (LIST + instance(2), "1:0 2:0 0:0 9:0 1:0", "1. 2. - - 3."),
        (LIST + instance(2, override(0, 1)), "1:0 1:0 2:0 2:0 1:0 2:0", "1. 2. 1. 2. 3. 4."),
        (
            LIST + instance(2, override(0, 1) + override(1, 1)),
            "1:0 1:1 1:0 1:1 2:1 2:0",
            "1. 1.1. 2. 2.1. 2.1. 3.",
        ),
        (LIST + instance(2, override(0, 7)), "2:1 2:0", "7.1. 8."),
        (LIST + instance(2, override(0, level(0, "(%1)", "lowerRoman"))), "1:0 2:0 1:0", "1. (ii) 3."),
        (LIST, "1:1 1:0 1:2 1:1", "1.1. 2. 2.1.1. 2.2."),
        (LIST + scheme(*THREE, name=1) + instance(2, of=1), "1:0 2:0 1:0", "1. 1. 2."),
        (
            scheme(*THREE[:2], level(2, "[%3]", more=setting("lvlRestart", 0))) + instance(1),
            "1:2 1:1 1:2 1:0 1:2",
            "[1] 1.2. [2] 2. [3]",
        ),
        (
            scheme(*THREE[:2], level(2, "[%3]", more=setting("lvlRestart", 1))) + instance(1),
            "1:2 1:1 1:2 1:0 1:2",
            "[1] 1.2. [2] 2. [1]",
        ),
        (
            scheme(level(0, "%1.", "upperRoman", 4), level(1, "%1.%2", "lowerLetter", more="<w:isLgl/>"))
            + instance(1),
            "1:0 1:1",
            "IV. 4.1",
        ),
        (
            scheme(setting("styleLink", "L"), *THREE)
            + scheme(setting("numStyleLink", "L"), name=1)
            + instance(1)
            + instance(2, of=1),
            "1:0 2:0 2:1",
            "1. 2. 2.1.",
        ),
        (scheme(level(0, "%1.", start=None)) + instance(1), "1:0 1:0", "0. 1."),
        (
            scheme(level(0, "%1.", more="<w:rPr><w:vanish/></w:rPr>"), THREE[1]) + instance(1),
            "1:0 1:1",
            "- 1.1.",
        ),
    ],
)
def test_numbers_as_word_counts_them(numbering, uses, expected):
    assert labels(uses, numbering) == expected


def test_numbers_that_come_from_styles():
    numbering = scheme(THREE[0], level(1, "%1.%2.", more=setting("pStyle", "Sub")), THREE[2]) + instance(1)
    numbering += scheme(setting("numStyleLink", "List"), name=1) + instance(2, of=1)
    styles = [
        style("Normal", in_list(1), more='w:default="1"'),
        style("Sub", in_list(1)),
        style("Like", base="Sub"),
        style("Deep", f"<w:numPr>{setting('ilvl', 2)}</w:numPr>", base="Sub"),
        style("Off", in_list(0), base="Normal"),
        style("List", in_list(1), kind="numbering"),
    ]
    assert labels("Missing Sub Like Deep Off 2:0", numbering, "".join(styles)) == "1. 1.1. 1.2. 1.2.1. - 2."


@pytest.mark.parametrize(
    ("kind", "language", "label"),
    [
        ("decimalZero", "", "03"),
        ("upperLetter", "", "C"),
        ("lowerRoman", "", "iii"),
        ("ordinal", "hu-HU", "3."),
        ("ordinal", "en-GB", "3rd"),
        ("numberInDash", "", "- 3 -"),
        ('custom" w:format="001, 002, 003, ...', "", "003"),
        ("cardinalText", "", "3"),
        ("none", "", "-"),
        ("bullet", "", "-"),
    ],
)
def test_formats_of_numbers(kind, language, label):
    numbering = scheme(level(0, "%1", kind, 3)) + instance(1)
    assert labels("1:0", numbering, defaults(setting("lang", language))) == label


def test_which_paragraphs_use_up_a_number():
    body = [
        paragraph("", in_list(1) + "<w:rPr><w:vanish/></w:rPr>"),  # as Word skips a number
        paragraph("a", in_list(1)),
        paragraph("", in_list(1) + "<w:sectPr/>"),
        paragraph("b", in_list(1) + "<w:rPr><w:del/></w:rPr>"),
        paragraph("c", in_list(1)),
    ]
    assert text_of(docx_of("".join(body), numbering=LIST)) == "2. a\n\n3. bc"


def defaults(properties):
    return f"<w:docDefaults><w:rPrDefault><w:rPr>{properties}</w:rPr></w:rPrDefault></w:docDefaults>"


@pytest.mark.parametrize("tag", ["vanish", "strike", "dstrike"])
def test_text_that_a_style_hides(tag):
    on, off = f"<w:{tag}/>", setting(tag, 0)
    chain = "".join(style(f"C{n + 1}", base=f"C{n}", kind="character") for n in range(50))
    styles = style("C0", runs=on, kind="character", base="C50") + chain + style("T", runs=on, kind="table")
    styles += style("P", runs=on) + style("Based", base="P") + style("Shown", runs=off, base="P")
    body = [
        f"<w:p>{run('a')}{run('NAME', on)}{run('NAME', setting('rStyle', 'C49'))}</w:p>",
        paragraph("NAME", setting("pStyle", "Based")),
        f"<w:p><w:pPr>{setting('pStyle', 'P')}</w:pPr>{run('NAME')}{run('b', off)}</w:p>",
        paragraph("c", setting("pStyle", "Shown")),
        f"<w:tbl><w:tblPr>{setting('tblStyle', 'T')}</w:tblPr><w:tr>{paragraph('NAME')}</w:tr></w:tbl>",
    ]
    assert text_of(docx_of("".join(body), styles=styles)) == "a\nb\nc"
    body = paragraph("NAME") + paragraph("a", setting("pStyle", "Shown")) + f"<w:p>{run('b', off)}</w:p>"
    assert text_of(docx_of(body, styles=defaults(on) + styles)) == "a\nb"
    usual = style("Normal", runs=on, more='w:default="1"')
    assert text_of(docx_of(body, styles=usual + styles)) == "a\nb"


def test_a_second_style_that_hides_shows_the_text_again_as_in_word():
    styles = style("P", runs="<w:vanish/>") + style("C", runs="<w:vanish/>", kind="character")
    body = f"<w:p><w:pPr>{setting('pStyle', 'P')}</w:pPr>{run('a', setting('rStyle', 'C'))}</w:p>"
    assert text_of(docx_of(body, styles=styles)) == "a"


def inside(*elements):
    return f"<w:r>{''.join(elements)}</w:r>"


def field(*parts):
    kinds = {"{": "begin", "|": "separate", "}": "end"}
    return "".join(
        inside(f'<w:fldChar w:fldCharType="{kinds[each]}"/>') if each in kinds else each for each in parts
    )


def sym(font, code):
    return inside(f'<w:sym w:font="{font}" w:char="{code}"/>')


RAISED = setting("vertAlign", "superscript")
BOX = f"<w:txbxContent>{paragraph('NAME')}</w:txbxContent>"


@pytest.mark.parametrize(
    ("middle", "text"),
    [
        (sym("Symbol", "F02D"), "–"),
        (sym("Symbol", "00B0"), "°"),
        (sym("Wingdings", "F0A7"), "•"),
        (sym("Unknown", "F0A7"), "•"),
        (sym("Times New Roman", "00A7"), "§"),
        (run("m\uf0b4", '<w:rFonts w:ascii="Symbol" w:hAnsi="Symbol"/>'), "μ×"),
        (inside("<w:noBreakHyphen/><w:softHyphen/>"), "-"),
        (run("30", RAISED), "³⁰"),
        (run("30", setting("position", 6)), "³⁰"),
        (run("30", setting("position", 1)), "30"),
        (run("30", setting("rStyle", "Mark")), "³⁰"),
        (run("30", setting("vertAlign", "subscript")), "₃₀"),
        (run("a", f"<w:rPrChange><w:rPr><w:vanish/>{RAISED}</w:rPr></w:rPrChange>"), "a"),
        (run("NAME", "<w:vanish\n/>") + run("NAME", "<w:vanish></w:vanish>"), ""),
        (field("{", field("{", "|", run("NAME"), "}"), "|", run("a"), "}"), "a"),
        (field("{", inside('<w:instrText>SYMBOL 45 \\f "Symbol"</w:instrText>'), "}"), "–"),
        ('<w:fldSimple w:instr="SYMBOL 167"/>', "§"),
        (f"<m:f><m:num>{run(' 1')}</m:num><m:den>{run('4 ')}</m:den></m:f>", " 1/4 "),
        (inside(f'<wp:anchor><wp:docPr hidden="1"/>{BOX}</wp:anchor>'), ""),
        (inside(f'<w:pict><v:shape style="visibility:hidden">{BOX}</v:shape></w:pict>'), ""),
    ],
)
def test_what_stands_between_two_figures(middle, text):
    styles = style("Mark", runs=RAISED, kind="character")
    assert text_of(docx_of(f"<w:p>{run(2)}{middle}{run(3)}</w:p>", styles=styles)) == f"2{text}3"


def test_a_large_first_letter_stays_in_its_word():
    assert text_of(docx_of(paragraph("A", '<w:framePr w:dropCap="drop"/>') + paragraph("z ügy"))) == "Az ügy"


def test_only_notes_with_a_visible_mark_are_kept():
    def notes(kind, *texts):
        return "".join(f'<w:{kind} w:id="{at}">{paragraph(text)}</w:{kind}>' for at, text in enumerate(texts))

    marks = [
        inside('<w:endnoteReference w:id="0"/>'),
        inside('<w:footnoteReference w:customMarkFollows="1" w:id="0"/><w:t>4</w:t>'),
        inside('<w:rPr><w:vanish/></w:rPr><w:footnoteReference w:id="1"/>'),
        "<w:del>" + inside('<w:footnoteReference w:id="2"/>') + "</w:del>",
    ]
    data = docx_of(
        f"<w:p>{run('BH 2019.123')}{''.join(marks)}{run('.')}</w:p>",
        footnotes=notes("footnote", "Foot.", "NAME", "NAME", "NAME"),
        endnotes=notes("endnote", "End."),
    )
    assert text_of(data) == "BH 2019.123.\n\n──────────\n¹ Foot.\n² End."


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ('<w:tbl><w:tr><w:tc><w:altChunk r:id="a"/></w:tc></w:tr></w:tbl>', "altChunk"),
        ('<w:p><w:subDoc r:id="a"/></w:p>', "subDoc"),
        (f"<w:tbl><w:tblPr>{setting('tblStyle', 'T')}</w:tblPr>{paragraph('NAME')}</w:tbl>", "table's style"),
    ],
)
def test_what_cannot_be_read_rightly_is_refused(body, cause):
    first_row = "<w:tblStylePr><w:rPr><w:vanish/></w:rPr></w:tblStylePr>"
    styles = f'<w:style w:type="table" w:styleId="T">{first_row}</w:style>'
    assert cause in refusal_of(docx_of(paragraph("a") + body, styles=styles)).message


@pytest.mark.parametrize(("prefix", "encoding"), [("w", "utf-8-sig"), ("ns0", "utf-8"), ("w", "utf-16")])
def test_parts_under_other_names_and_in_other_spellings(prefix, encoding):
    def part(root, xml):
        return f"<w:{root} {WORD}>{xml}</w:{root}>".replace("w:", f"{prefix}:").encode(encoding)

    body = paragraph("ő") + paragraph("NAME", setting("pStyle", "P"))
    parts = {
        "_rels/.rels": relations({"officeDocument": "/word/document2.xml"}),
        "word/_rels/document2.xml.rels": relations({"styles": "../Other/styles2.xml"}),
        "word/document2.xml": part("document", f"<w:body>{body}</w:body>"),
        "other/styles2.xml": part("styles", style("P", runs="<w:vanish/>")),
    }
    assert text_of(zipped(parts)) == "ő"


RUN_SETTINGS = [
    *["<w:b/>", "<w:vanish/>", setting("strike", 0), "<w:dstrike/>", RAISED, setting("rStyle", "C")],
    *['<w:rFonts w:ascii="Symbol"/>', '<w:rFonts w:ascii="Arial"/>', "<w:rPrChange><w:rPr/></w:rPrChange>"],
]
PARAGRAPH_SETTINGS = [
    *[setting("jc", "both"), setting("pStyle", "P"), in_list(1), "<w:rPr><w:b/><w:del/></w:rPr>"],
    *["<w:rPr><w:vanish/></w:rPr>", "<w:sectPr/>", f"<w:pPrChange><w:pPr>{in_list(1)}</w:pPr></w:pPrChange>"],
]


def some(settings):
    return st.lists(st.sampled_from(settings), max_size=3, unique=True).map("".join)


RUNS = st.lists(st.builds(run, st.sampled_from(["a ", "1", "]]", ">", ""]), some(RUN_SETTINGS)), max_size=4)


@given(st.lists(st.tuples(some(PARAGRAPH_SETTINGS), RUNS), max_size=3))
def test_shrinking_changes_no_text(paragraphs):
    body = "".join(f"<w:p><w:pPr>{own}</w:pPr>{''.join(runs)}</w:p>" for own, runs in paragraphs)
    styles = style("P", runs="<w:strike/>") + style(
        "C", runs='<w:rFonts w:ascii="Symbol"/>', kind="character"
    )
    parts = {"styles": styles, "numbering": LIST}
    # Only Word's own prefix is shrunk.
    unshrunk = docx_of(
        body.replace("w:", "x:"), **{name: xml.replace("w:", "x:") for name, xml in parts.items()}
    )
    assert docx.read(docx_of(body, **parts)) == docx.read(unshrunk)


def test_blacked_out_text_is_left_out():
    black, dark = setting("highlight", "black"), shade("000000")
    styles = style("Covered", runs=setting("color", "000000") + dark, kind="character")
    covered = [black, setting("color", "000000") + dark, setting("rStyle", "Covered")]
    shown = [setting("highlight", "yellow"), setting("color", "FFFFFF") + black, dark]
    runs = [*(run("NAME", each) for each in covered), *(run("a", each) for each in shown)]
    assert text_of(docx_of(f"<w:p>{''.join(runs)}</w:p>", styles=styles)) == "aaa"


def shade(fill, pattern="clear"):
    return f'<w:shd w:val="{pattern}" w:color="auto" w:fill="{fill}"/>'


@pytest.mark.parametrize(
    ("ink", "around", "is_seen"),
    [
        ("FFFFFF", "<w:p>{}</w:p>", False),
        ("ffffff", f"<w:p><w:pPr>{shade('auto')}</w:pPr>{{}}</w:p>", False),
        ("FFFFFF", "<w:tbl><w:tr><w:tc><w:p>{}</w:p></w:tc></w:tr></w:tbl>", False),
        ("000000", f"<w:p><w:pPr>{shade('000000')}</w:pPr>{{}}</w:p>", False),
        ("000000", f"<w:p><w:pPr>{setting('pStyle', 'Dark')}</w:pPr>{{}}</w:p>", False),
        ("FFFFFF", f"<w:p><w:pPr>{setting('pStyle', 'Dark')}</w:pPr>{{}}</w:p>", True),
        ("FFFFFF", f"<w:p><w:pPr>{shade('auto', 'pct70')}</w:pPr>{{}}</w:p>", True),
        (
            "FFFFFF",
            f"<w:tbl><w:tr><w:tc><w:tcPr>{shade('1F3864')}</w:tcPr><w:p>{{}}</w:p></w:tc></w:tr></w:tbl>",
            True,
        ),
        ("FFFFFF", "<w:p><w:r><w:txbxContent><w:p>{}</w:p></w:txbxContent></w:r></w:p>", True),
        ("FFFFFF", '<w:p><w:r><w:anchor behindDoc="1"/></w:r>{}</w:p>', True),
    ],
)
def test_text_in_the_colour_behind_it_is_left_out(ink, around, is_seen):
    styles = f'<w:style w:styleId="Dark"><w:pPr>{shade("000000")}</w:pPr></w:style>'
    body = paragraph("a") + around.format(run("NAME", setting("color", ink)))
    assert ("NAME" in text_of(docx_of(body, styles=styles))) == is_seen


@pytest.mark.parametrize(
    "markup",
    ["<w:r><w:Choice>{}</w:Choice></w:r>", "<w:Choice><w:r>{}</w:r></w:Choice>"],
    ids=["in", "around"],
)
def test_a_character_from_a_font_of_emoji_is_kept(markup):
    mark = markup.format('<w16se:symEx w16se:font="Segoe UI Emoji" w16se:char="24C2"/>')
    assert text_of(docx_of(f"<w:p>{run('2')}{mark}{run('3')}</w:p>")) == "2Ⓜ3"


def test_a_cell_that_is_merged_into_the_one_above_shows_no_text():
    cells = [(setting("vMerge", "restart"), "a"), ("<w:vMerge/>", "NAME"), ("", "b")]
    rows = (f"<w:tr><w:tc><w:tcPr>{merge}</w:tcPr>{paragraph(text)}</w:tc></w:tr>" for merge, text in cells)
    assert text_of(docx_of(f"<w:tbl>{''.join(rows)}</w:tbl>")) == "a\nb"
