"""A text as Word saves it after a few rounds of editing: many short runs, and big tables of styles."""

import random
import re
import textwrap
from xml.sax.saxutils import escape

NAMESPACE = "http://schemas.openxmlformats.org"
DECLARATION = '<?xml version="1.0" encoding="UTF-8" standalone="yes"?>\r\n'
NAMESPACES = " ".join(
    [
        f'xmlns:w="{NAMESPACE}/wordprocessingml/2006/main"',
        f'xmlns:r="{NAMESPACE}/officeDocument/2006/relationships"',
        *(
            f'xmlns:{prefix}="http://schemas.microsoft.com/office/word/2010/{prefix}"'
            for prefix in "w10 w14 w15 w16 w16se w16cid w16cex wp14 wpc wpg wpi wps wne cx cx1 cx2".split()
        ),
    ]
)
FONTS = '<w:rFonts w:ascii="Times New Roman" w:hAnsi="Times New Roman" w:cs="Times New Roman"/>'
BUILT_IN_STYLES = 376
BORDERS = "".join(
    f'<w:{side} w:val="single" w:sz="4" w:space="0" w:color="auto"/>'
    for side in "top left bottom right insideH insideV".split()
)


def edited(text, mean_run):
    """For each line, its automatic number if it has one, and its runs as (text, edit, is_bold)."""
    chance, expected = random.Random(0), 1
    edits = [chance.randrange(10**6, 16 * 10**6) for _ in range(40)]
    for line in text.split("\n"):
        label = f"[{expected}] "
        is_numbered = line.startswith(label) and line[len(label) :].strip()
        expected += bool(is_numbered)
        line, runs = line[len(label) :] if is_numbered else line, []
        while line:
            size = 1 + int(chance.expovariate(1 / mean_run))
            runs.append((line[:size], chance.choice(edits), chance.random() < 0.05))
            line = line[size:]
        yield label.strip() if is_numbered else "", chance.choice(edits), runs


def docx_parts(text, mean_run):
    body = "".join(docx_paragraph(*each) for each in edited(text, mean_run))
    levels = "".join(
        f'<w:lvl w:ilvl="{depth}" w:tplc="040E000F"><w:start w:val="1"/><w:numFmt w:val="decimal"/>'
        f'<w:lvlText w:val="[%{depth + 1}]"/><w:lvlJc w:val="left"/>'
        '<w:pPr><w:ind w:left="720" w:hanging="360"/></w:pPr></w:lvl>'
        for depth in range(9)
    )
    parts = {
        "document": f'<w:body>{body}<w:sectPr><w:pgSz w:w="11906" w:h="16838"/></w:sectPr></w:body>',
        "styles": docx_styles(),
        "numbering": "".join(
            f'<w:abstractNum w:abstractNumId="{n}">{levels}</w:abstractNum>' for n in range(3)
        )
        + "".join(f'<w:num w:numId="{n + 1}"><w:abstractNumId w:val="{n}"/></w:num>' for n in range(3)),
        **dict.fromkeys(["settings", "webSettings", "footnotes", "endnotes"], ""),
    }
    kind = "application/vnd.openxmlformats-officedocument.wordprocessingml"
    types = "".join(
        f'<Override PartName="/word/{name}.xml" '
        f'ContentType="{kind}.{name}{".main" * (name == "document")}+xml"/>'
        for name in parts
    )
    return {
        "[Content_Types].xml": f'{DECLARATION}<Types xmlns="{NAMESPACE}/package/2006/content-types">'
        '<Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>'
        f"{types}</Types>",
        "_rels/.rels": relations({"officeDocument": "word/document.xml"}),
        "word/_rels/document.xml.rels": relations({name: f"{name}.xml" for name in list(parts)[1:]}),
        **{
            f"word/{name}.xml": f"{DECLARATION}<w:{name} {NAMESPACES}>{xml}</w:{name}>"
            for name, xml in parts.items()
        },
    }


def relations(targets):
    listed = "".join(
        f'<Relationship Id="rId{n}" '
        f'Type="{NAMESPACE}/officeDocument/2006/relationships/{kind}" Target="{name}"/>'
        for n, (kind, name) in enumerate(targets.items(), 1)
    )
    return (
        f'{DECLARATION}<Relationships xmlns="{NAMESPACE}/package/2006/relationships">{listed}</Relationships>'
    )


def docx_paragraph(label, edit, runs):
    def properties(is_bold):
        return f'<w:rPr>{FONTS}{"<w:b/>" * is_bold}<w:sz w:val="24"/><w:szCs w:val="24"/></w:rPr>'

    def content(text):
        plain = escape(re.sub(r"[\0-\x08\x0b-\x1f]", " ", text))
        return "<w:tab/>".join(f'<w:t xml:space="preserve">{each}</w:t>' for each in plain.split("\t"))

    listed = '<w:pStyle w:val="S1"/><w:numPr><w:ilvl w:val="0"/><w:numId w:val="1"/></w:numPr>' * bool(label)
    return (
        f'<w:p w14:paraId="{edit:08X}" w14:textId="77777777" '
        f'w:rsidR="{edit:08X}" w:rsidRDefault="{edit:08X}">'
        f'<w:pPr>{listed}<w:spacing w:after="0" w:line="240" w:lineRule="auto"/><w:jc w:val="both"/>'
        f"{properties(False)}</w:pPr>"
        + "".join(
            f'<w:r w:rsidRPr="{n:08X}">{properties(bold)}{content(text)}</w:r>' for text, n, bold in runs
        )
        + "</w:p>"
    )


def docx_styles():
    def style(kind, name, settings):
        usual = ' w:default="1"' * (name == "Normal")
        return (
            f'<w:style w:type="{kind}"{usual} w:styleId="{name}"><w:name w:val="{name}"/>{settings}</w:style>'
        )

    usual = '<w:uiPriority w:val="99"/><w:unhideWhenUsed/><w:rsid w:val="00A1B2C3"/>'
    type_face = f'<w:rPr>{FONTS}<w:sz w:val="20"/><w:szCs w:val="20"/></w:rPr>'
    spaced = f'<w:basedOn w:val="Normal"/>{usual}<w:pPr><w:spacing w:after="0"/></w:pPr>{type_face}'
    names = (
        f'<w:lsdException w:name="Built-in {n}" w:semiHidden="1" w:uiPriority="9" w:unhideWhenUsed="1"/>'
        for n in range(BUILT_IN_STYLES)
    )
    return "".join(
        [
            f'<w:docDefaults><w:rPrDefault><w:rPr>{FONTS}<w:lang w:val="hu-HU"/></w:rPr></w:rPrDefault>',
            f'</w:docDefaults><w:latentStyles w:count="{BUILT_IN_STYLES}">{"".join(names)}</w:latentStyles>',
            style("paragraph", "Normal", "<w:qFormat/>"),
            *(style("paragraph", f"S{n}", spaced) for n in range(15)),
            *(style("character", f"C{n}", usual + type_face) for n in range(15)),
            *(
                style("table", f"T{n}", f"<w:tblPr><w:tblBorders>{BORDERS}</w:tblBorders></w:tblPr>")
                for n in range(3)
            ),
            style("character", "Mark", '<w:rPr><w:vertAlign w:val="superscript"/></w:rPr>'),
        ]
    )


def rtf(text, mean_run):
    body = "".join(rtf_paragraph(*each) for each in edited(text, mean_run))
    # Word ends a line after some 255 characters, between commands or inside the text.
    lines = re.findall(r".{200,255}(?=\\[a-z'])|.{1,255}[^\\]*", body)
    data = "\r\n".join(textwrap.wrap("0123456789abcdef" * 500, 252))
    names = "".join(
        rf"\lsdsemihidden1 \lsdunhideused1 \lsdlocked0 Built-in {n};" for n in range(BUILT_IN_STYLES)
    )
    ending = rf"{{\*\themedata {data}}}{{\*\latentstyles\lsdstimax376{{\lsdlockedexcept {names}}}}}}}"
    return (rtf_tables() + "\r\n".join(lines) + ending).encode()


def rtf_tables():
    scripts = {0: "", 238: " CE", 204: " Cyr", 161: " Greek", 162: " Tur", 177: " (Hebrew)", 186: " Baltic"}
    fonts = "".join(
        rf"{{\f{n}\fbidi \froman\fcharset{charset}\fprq2{{\*\panose 02020603050405020304}}Times{name};}}"
        for n, (charset, name) in enumerate([(238, ""), *list(scripts.items()) * 15])
    )
    styles = "".join(
        rf"{{\s{n}\ql \li0\ri0\sa160\sl259\slmult1\widctlpar\wrapdefault\aspalpha\faauto\adjustright\itap0 "
        rf"\rtlch\fcs1 \af0\afs22 \ltrch\fcs0 \f0\fs22\lang1038\cgrid \sbasedon0 \snext{n} \styrsid12 S{n};}}"
        for n in range(1, 31)
    )
    level = r"{\listlevel\levelnfc0\levelstartat1{\leveltext\'03[\'00];}{\levelnumbers\'02;}\fi-360\li720 }"
    return (
        rf"{{\rtf1\adeflang1025\ansi\ansicpg1250\uc1\adeff0\deff0\deflang1038{{\fonttbl{fonts}}}"
        r"{\colortbl;\red0\green0\blue0;\red0\green0\blue255;}{\*\defchp \f0\fs22\lang1038 }"
        rf"{{\stylesheet{{\ql \f0\fs22 \snext0 Normal;}}{styles}}}"
        r"{\*\listtable" + rf"{{\list\listhybrid{level * 9}{{\listname ;}}\listid1}}" * 3 + "}"
        r"{\*\listoverridetable{\listoverride\listid1\listoverridecount0\ls1}}{\info{\author A}}"
        r"\paperw11906\paperh16838\margl1417\margr1417\deftab708\widowctrl\ftnbj\aenddoc\hyphhotz425"
        r"\noxlattoyen\expshrtn\noultrlspc\dntblnsbdb\nospaceforul\formshade\horzdoc\dgmargin\viewkind1"
        r"\sectd \ltrsect\linex0\headery708\footery708\colsx708\endnhere\sectlinegrid360\sectdefaultcl "
    )


RTF_WORDS = {"\t": r"\tab ", "–": r"\endash ", "”": r"\rdblquote ", "\xa0": r"\~"}
RTF_WORDS |= {each: "\\" + each for each in "\\{}"}


def rtf_character(character):
    if character in RTF_WORDS or character.isascii():
        return RTF_WORDS.get(character, character)
    if encoded := character.encode("cp1250", "ignore"):
        return rf"\'{encoded.hex()}"
    halves = character.encode("utf-16-le")
    return "".join(
        rf"\u{int.from_bytes(halves[at : at + 2], 'little', signed=True)}\'3f"
        for at in range(0, len(halves), 2)
    )


def rtf_paragraph(label, edit, runs):
    def run(text, number, is_bold):
        bold = r"\b" * is_bold
        return rf"{{\rtlch\fcs1 \af0\afs24 \ltrch\fcs0 {bold}\f0\fs24\insrsid{number}\charrsid{edit} {text}}}"

    listed = rf"{{\listtext\pard\plain\ltrpar \s1 \rtlch\fcs1 \af0 \ltrch\fcs0 \f0\insrsid{edit} {label} }}"
    style = r"\s1\ls1" * bool(label)
    return (
        listed * bool(label) + rf"\pard\plain \ltrpar{style}\qj \li0\ri0\sl240\slmult1\widctlpar\wrapdefault"
        rf"\aspalpha\aspnum\faauto\adjustright\rin0\lin0\itap0\pararsid{edit} "
        + "".join(run("".join(map(rtf_character, text)), *rest) for text, *rest in runs)
        + run(r"\par ", edit, False)
    )
