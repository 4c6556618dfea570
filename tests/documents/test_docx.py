from tests.documents.forms import docx_of, text_of


def run(text):
    return f"<w:r><w:t>{text}</w:t></w:r>"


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
