import json
from datetime import date
from pathlib import Path

import pytest

from kivonat.cli.main import app
from kivonat.documents import read_paths
from kivonat.errors import Refused, SetupError
from kivonat.lab.corpus import read_examples
from kivonat.messages import Decision, Withdrawal
from tests.documents.workbooks import sheet, workbook
from tests.support import ROOT, json_lines, write_rows

OF_THE_COLLECTION = {
    "EgyediAzonosito": "K-1",
    "IndexId": "5f1c",
    "Azonosito": "Pfv.20197/2017/7",
    "MeghozoBirosag": "Kúria",
    "Kollegium": "polgári",
    "JogTerulet": "polgári jog",
    "HatarozatEve": 2017,
    "Rezume": "<p>I. A k&ouml;tb&eacute;r\r\n<b>nem</b>&nbsp;jár.</p><p>II. Ha a &lt; b.</p>",
    "NemHivatkozhatoSzoveg": "Nem hivatkozható.",
    "IndexelesIdeje": "2024-05-06T10:00:00",
}


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("docs").mkdir()


def text_of(name):
    return f"A(z) {name.encode('ascii', 'ignore').decode()} ügyben a kereset alapos."


def files(*names):
    for name in names:
        Path("docs", name).parent.mkdir(parents=True, exist_ok=True)
        Path("docs", name).write_text(text_of(name), "utf-8")


def listed(content, name="docs/lista.csv", paths=("docs",), version=1):
    """The messages, the refusals and the notes."""
    Path(name).write_bytes(content.encode() if isinstance(content, str) else content)
    notes = []
    items = list(read_paths(map(Path, paths), version, Path(name), notes.append))
    refusals = [f"{origin}: {content}" for origin, content in items if isinstance(content, Refused)]
    return [content for _, content in items if not isinstance(content, Refused)], refusals, notes


def test_each_form_gives_a_file_all_its_fields():
    files("a.txt")
    fields = {"id": "7", "version": 3, "area": "polgári", "court": "Kúria", "case_number": "Pfv.1/2024/5."}
    fields |= {"decided": "2024-05-06", "url": "https://example.org/7", "headnote": "Elv.", "language": "hu"}
    fields |= {"summary": "Összegzés.", "not_citable": "Meghaladott."}
    row = {"file": "a.txt", "withdrawn": False} | fields
    forms = {
        "l.csv": ";".join(row) + "\n" + ";".join(map(str, row.values())),
        "l.xlsx": workbook(one=sheet([row, (row | {"id": 7, "decided": date(2024, 5, 6)}).values()])),
        "l.json": json.dumps([row], indent=2),
        "l.jsonl": json.dumps(row | {"id": 7}),
    }
    for name, content in forms.items():
        assert listed(content, name) == ([Decision(text=text_of("a.txt"), **fields)], [], [])


def test_a_row_with_no_id_or_version_takes_the_usual_ones():
    files("a.txt")
    assert listed("file\na.txt", version=4)[0] == [Decision("a", text_of("a.txt"), 4)]


@pytest.mark.parametrize("name", ["5f1c.docx", "K-1.rtf"])
def test_the_collections_own_reply(name):
    files(name)
    reply = {"List": [OF_THE_COLLECTION], "Count": 1, "Success": True, "Message": None}
    decision = Decision("K-1", text_of(name), 1, None, "Kúria", "Pfv.20197/2017/7", area="polgári jog")
    decision.headnote, decision.not_citable = "I. A kötbér nem jár.\nII. Ha a < b.", "Nem hivatkozható."
    note = "l.json: ignored the columns HatarozatEve, IndexelesIdeje"
    assert listed(json.dumps(reply), "l.json") == ([decision], [], [note])


@pytest.mark.parametrize(
    ("summary", "headnote"),
    [("\r\n", None), ("<p>&nbsp;</p><br/>", None), ("A <név> &sect; 5", "A <név> § 5"), (None, None)],
)
def test_the_courts_summary(summary, headnote):
    files("5f1c.rtf")
    [decision], _, _ = listed(json.dumps(OF_THE_COLLECTION | {"Rezume": summary}), "l.json")
    assert decision.headnote == headnote


@pytest.mark.parametrize(
    "written",
    ["Ítélet 1.txt", "ÍTÉLET 1.TXT", "Ítélet\xa01", r"2024\Ítélet 1.txt", r"C:\Users\x\2024\Ítélet 1.txt"],
)
def test_a_name_as_another_system_writes_it(written):
    files("2024/I\u0301te\u0301let 1.txt")
    decisions, refusals, _ = listed(f"file,id\n{written},a")
    assert ([each.id for each in decisions], refusals) == (["a"], [])


def test_files_of_one_name_are_told_apart():
    names = ["a.txt", "x/a.txt", "y/a.txt", "y/b.txt", "z/b.txt"]
    files(*names)
    decisions, refusals, _ = listed("file,id\na.txt,0\nx/a.txt,1\nD:\\old\\y\\a.txt,2\nb.txt,3\nw/b.txt,4")
    assert [each.text for each in decisions] == [text_of(name) for name in names[:3]]
    assert [each.id for each in decisions] == ["0", "1", "2"]
    assert "row 5: the row fits both docs/y/b.txt and docs/z/b.txt" in refusals[2]
    assert "row 6: no file is named w/b.txt" in refusals[3]


def test_what_does_not_fit_is_reported_and_held_back():
    files("a.txt", "b.txt", "c.txt", "d.txt", "e.txt", "f.txt", "g.txt", "h.txt")
    rows = "a.txt,1,,x\nc.txt,3\nc.txt,33\nd.txt,4,45418\ne.txt,5\nf.txt,5\ng.txt,\nh.txt,8\nh.txt,8\nz.txt,9"
    decisions, refusals, notes = listed(f"file,id,decided,megjegyzés\n{rows}")
    assert [each.id for each in decisions] == ["1", "8"]
    causes = [
        "docs/b.txt: the file has no row in docs/lista.csv",
        "docs/c.txt: docs/lista.csv, row 3 and docs/lista.csv, row 4: two rows differ",
        "docs/d.txt: docs/lista.csv, row 5: `decided` is a spreadsheet's count of days",
        "docs/e.txt: docs/lista.csv, row 6: the id 5 is that of another row too",
        "docs/f.txt: docs/lista.csv, row 7: the id 5 is that of another row too",
        "docs/g.txt: docs/lista.csv, row 8: the row has no id",
        "docs/lista.csv, row 11: no file is named z.txt",
    ]
    assert [refusal[: len(cause)] for refusal, cause in zip(refusals, causes, strict=True)] == causes
    assert notes == [
        "docs/lista.csv: ignored the column megjegyzés",
        "docs/h.txt: the file has 2 rows; took docs/lista.csv, row 9",
    ]


def test_of_a_files_versions_the_highest_stands():
    files("a.txt")
    [decision], refusals, _ = listed("file,version,not_citable\na.txt,2,Meghaladott.\na.txt,1,")
    assert (decision.version, decision.not_citable, refusals) == (2, "Meghaladott.", [])


def test_a_withdrawal_needs_no_file_and_its_file_is_not_published():
    files("a.txt", "b.txt")
    messages, refusals, _ = listed("file,id,version,withdrawn\na.txt,1,2,igen\nz.txt,9,,1\n,8,,x\nb.txt,2,,")
    withdrawals = [
        Withdrawal(id=id, version=v, withdrawn=True) for id, v in [("9", None), ("8", None), ("1", 2)]
    ]
    assert (messages, refusals) == ([Decision("2", text_of("b.txt")), *withdrawals], [])


def test_some_of_a_listings_files_may_be_taken():
    files("a.txt", "b.txt")
    decisions, refusals, notes = listed("file\na.txt\nb.txt\nz.txt", "l.csv", ["docs/a.txt"])
    assert ([each.id for each in decisions], refusals) == (["a"], ["l.csv, row 4: no file is named z.txt"])
    assert notes == ["l.csv: left out the rows of files that were not asked for: 1"]


def test_a_file_of_rows_has_its_own_fields():
    write_rows(Path("docs/rows.jsonl"), [{"id": "r", "text": "Szöveg."}])
    assert listed("file\n")[:2] == ([Decision("r", "Szöveg.")], [])
    decisions, [refusal], _ = listed("file,not_citable\nrows.jsonl,igen")
    assert (decisions, "cannot give fields to a file of rows" in refusal) == ([], True)


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("l.csv", "", "the file is empty"),
        ("l.csv", "fájl;id\na.txt;1", "no column is named `file`"),
        ("l.csv", "file,withdrawm\na.txt,1", "name it `withdrawn`"),
        ("l.json", '[{"name": "a.txt"}]', "no column is named `file`"),
        ("l.json", '[{"file": "a.txt"', "not valid JSON"),
        ("l.json", '{"List": null, "Success": false}', "the collection's refusal"),
    ],
)
def test_a_listing_that_cannot_be_used_stops_the_call(name, content, cause):
    Path(name).write_text(content, "utf-8")
    with pytest.raises(SetupError, match=cause):
        read_paths([Path("docs")], listing=Path(name))


def test_training_takes_headnotes_from_a_listing_beside_labelled_rows():
    files("5f1c.txt")
    write_rows(Path("docs/l.jsonl"), [OF_THE_COLLECTION])
    write_rows(Path("docs/picks.jsonl"), [{"id": "r", "text": "Szöveg.", "references": ["Szöveg."]}])
    first, second = read_examples([Path("docs")], pytest.fail, Path("docs/l.jsonl"))
    assert (first.decision.headnote[:11], second.references) == ("I. A kötbér", ["Szöveg."])


def test_the_command(capfd):
    Path("docs/a.txt").write_bytes((ROOT / "examples/first-instance-dog-bite.txt").read_bytes())
    Path("docs/lista.csv").write_text("file;id;court;note\na.txt;7;Kúria;x", "utf-8")

    def run(*options):
        status = app(["extract", "docs", "--json", *options], result_action="return_value")
        out, err = capfd.readouterr()
        return status, [(each["id"], each["court"]) for each in json_lines(out)], err

    note = "docs/lista.csv: ignored the column note\n"
    assert run("--listing", "docs/lista.csv") == (0, [("7", "Kúria")], note)
    status, results, err = run()
    assert (status, results, "name it with --listing" in err) == (1, [("a", "Egri Törvényszék")], True)
