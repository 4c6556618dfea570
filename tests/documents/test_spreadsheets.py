import csv
import io
from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st

from kivonat.documents import read_bytes, sheets
from kivonat.messages import Decision, Withdrawal
from tests.documents.workbooks import cell, sheet, workbook

HEADER = ["id", "version", "case_number", "decided", "text"]
ROWS = [
    ["12", "2", "P.1/2024/5.", "2024-05-06", 'Az "első" ítélet; hűtlen kezelés,\nkét sorban.'],
    ["b", "", "", "", "A kereset alapos, ezért a bíróság helyt ad neki."],
]
DECISIONS = [
    Decision("12", ROWS[0][4], 2, case_number="P.1/2024/5.", decided="2024-05-06"),
    Decision("b", ROWS[1][4]),
]


def as_csv(rows, **dialect):
    text = io.StringIO()
    csv.writer(text, **dialect).writerows(rows)
    return text.getvalue()


def read(data, name="a.csv"):
    return [item.content for item in read_bytes(name, data.encode() if isinstance(data, str) else data)]


def only(column, value, in_workbook=False):
    rows = list(zip(*({"id": "a", "text": "Szöveg."} | {column: value}).items(), strict=True))
    [content] = read(workbook(one=sheet(rows)) if in_workbook else as_csv(rows))
    return content


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1250"])
@pytest.mark.parametrize("separator", ",;\t|")
@pytest.mark.parametrize("name", ["a.CSV", "a.txt"])
def test_separators_and_encodings(name, separator, encoding):
    assert read(as_csv([HEADER, *ROWS], delimiter=separator).encode(encoding), name) == DECISIONS


@pytest.mark.parametrize(
    "text",
    [
        "sep=;\r\n" + as_csv([HEADER, *ROWS], delimiter=";"),
        as_csv([["Határozatok, 2024"], [], ["File", "export.csv"], HEADER, *ROWS]),
        as_csv([HEADER, ROWS[0], [], [" "], [""] * 5, HEADER, ROWS[1], [""] * 5]),
        as_csv([[" ID ", "Version", "Case number", "DECIDED\xa0", "Text"], *ROWS]),
        as_csv([[*row, ""] for row in [HEADER, *ROWS]]),
        as_csv([HEADER, *([*row, ""] for row in ROWS)]),
        as_csv([row[::-1] for row in [HEADER, *ROWS]], quoting=csv.QUOTE_ALL).replace('","', '", "'),
        as_csv([HEADER, *ROWS]).replace("\r\n", "\n").replace("\n", "\r"),
        as_csv([HEADER, ["12.0", "2,0", " P.1/2024/5. ", "2024-05-06 00:00:00", ROWS[0][4]], ROWS[1]]),
    ],
)
def test_a_table_as_people_save_it(text):
    assert read(text) == DECISIONS


@given(st.lists(st.text('aő ,;|\t"\n', max_size=12), min_size=1, max_size=4), st.sampled_from(",;\t|"))
def test_any_text_survives(texts, separator):
    rows = [[f"n{number}", f"a{text}z"] for number, text in enumerate(texts)]
    assert read(as_csv([["id", "text"], *rows], delimiter=separator)) == [Decision(*row) for row in rows]


def test_a_workbook_with_numbers_dates_and_several_sheets():
    first = sheet([["Határozatok"], [], HEADER, [12, 2.0, ROWS[0][2], date(2024, 5, 6), ROWS[0][4]]])
    old, cover = sheet([HEADER, ["old", "", "", "", "Régi."]]), sheet([["Útmutató"]])
    data = workbook(cover=cover, first=first, old=old, second=sheet([HEADER, ROWS[1]]), hidden=["old"])
    assert read(data, "named wrongly.docx") == DECISIONS


def test_a_merged_cell_holds_for_each_of_its_rows():
    rows = [["id", "text", "not_citable"], ["a", "Egy.", "Nem hivatkozható."], ["b", "Kettő."], ["c", "Más."]]
    notices = [each.not_citable for each in read(workbook(one=sheet(rows, merged="C2:C3")))]
    assert notices == ["Nem hivatkozható.", "Nem hivatkozható.", None]


@pytest.mark.parametrize(
    ("column", "written", "meant"),
    [
        ("id", "'007", "007"),
        ("id", '="007"', "007"),
        ("headnote", "'- Az első tétel.", "- Az első tétel."),
        ("headnote", "'56-os ügy", "'56-os ügy"),
        ("court", "Ku\u0301ria\0", "Kúria"),
        ("court", "NULL", None),
        ("decided", "2024.0", "2024"),
        ("not_citable", "HAMIS", None),
        ("not_citable", "igen", "igen"),
        ("text", "x" * 200_000, "x" * 200_000),
    ],
    ids=lambda value: str(value)[:20],
)
def test_what_a_cell_means(column, written, meant):
    assert getattr(only(column, written), column) == meant


@pytest.mark.parametrize("yes", [True, 1, "TRUE", "IGAZ", "igen", "x"])
def test_a_row_withdraws(yes):
    assert only("withdrawn", yes, in_workbook=True) == Withdrawal(id="a", withdrawn=True)


@pytest.mark.parametrize(
    ("column", "value", "cause"),
    [
        ("text", "x" * 32_767, "cut it short"),
        ("text", "", "no text"),
        ("id", "", "no id"),
        ("id", 1234567890123456789, "lost digits"),
        ("id", "1,23457E+11", "lost digits"),
        ("case_number", date(2020, 12, 1), "turned into a date"),
        ("not_citable", "#N/A", "error #N/A"),
        ("court", "#HIÁNYZIK", "error"),
        ("decided", 45418, "count of days"),
        ("decided", "6/5/24", "no year of four digits"),
        ("version", 1.5, "whole number"),
        ("withdrawn", "talán", "true, false or empty"),
        ("not citeable", "igen", "name it `not_citable`"),
        ("ID", "b", "two columns"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_spoiled_cell_is_refused(column, value, cause):
    assert cause in only(column, value, in_workbook=True).message


def test_a_bad_row_is_named_and_the_rest_is_read():
    bad, good = read_bytes("a.csv", b"id,text\n\na,Egy, kett\xc5\x91\nb,Nem alapos.\n")
    assert (bad.origin, good.content.id) == ("a.csv, row 3", "b")
    assert "more cells than the header" in bad.content.message


def test_a_stray_quotation_mark_swallows_no_rows():
    [refusal] = read('id,text\na,"Egy.\nb,Kettő.\n')
    assert "row 2 is cut short or has a stray quotation mark" in refusal.message


@pytest.mark.parametrize(
    ("name", "data"),
    [
        ("lista.csv", "fájl;bíróság\na.docx;Kúria\n"),
        ("lista.txt", "file,court\na.docx,Kúria\n"),
        ("lista.txt", "fájl\tbíróság\tév\na.docx\tKúria\t2020\nb.docx\tKúria\t2021\n".encode("utf-16")),
        ("lista.xls", "<html><table><tr><td>a.docx<td>Kúria</table></html>"),
        ("lista", workbook(one=sheet([["file"], ["a.docx"]]))),
        ("lista.jsonl", '{"file": "a.docx"}\n{"file": "b.docx"}\n'),
        ("lista.json", '{"List": [{"IndexId": "a"}], "Count": 1, "Success": true}'),
    ],
    ids=lambda value: value[:10] if isinstance(value, str) else "",
)
def test_a_listing_is_never_a_decision(name, data):
    [refusal] = read(data, name)
    assert "name it with --listing" in refusal.message


def test_a_decision_with_tabs_and_semicolons_is_no_table():
    text = "[1]\tA kereset alapos; ezért helyt ad.\n[2]\tA költség; az illeték.\n[3]\tZáró rész; vége.\n"
    assert [each.text.split() for each in read(text, "a.txt")] == [text.split()]


@pytest.mark.parametrize("place", ["XFD1048576", "F1000000"])
def test_a_cell_far_out_is_refused(place):
    far = f'<row r="{place.lstrip("XFD")}">{cell(1, place)}</row>'
    [refusal] = read(workbook(one=sheet([HEADER, *ROWS], far)))
    assert (refusal.cause, "far out" in refusal.message) == ("too_large", True)


def test_the_other_limits(monkeypatch):
    assert "5,000,000 separators" in read("id,text\n" + "," * 5_000_000)[0].message
    monkeypatch.setattr(sheets, "MAX_UNPACKED_WORKBOOK_BYTES", 1_000_000)
    [refusal] = read(workbook(one=sheet([HEADER], " " * 1_000_000)))
    assert "unpacked workbook is over the limit of 1 MB" in refusal.message


def test_a_workbook_that_is_cut_short_is_refused():
    [refusal] = read(workbook(one=sheet([HEADER, *ROWS]))[:-200], "a.xlsx")
    assert "damaged" in refusal.message
