import json
import os
import subprocess

from tests.documents import forms
from tests.documents.forms import TEXT
from tests.support import KIVONAT, ROOT, json_lines, kivonat, write_rows

GERMAN = "Die Berufung wird zurückgewiesen, weil der Kläger die Frist nicht eingehalten hat. " * 5


def test_each_form_gives_the_same_sentences(tmp_path):
    files = {
        "a.docx": forms.as_docx(),
        "a.rtf": forms.as_rtf(),
        "a.pdf": forms.as_pdf(),
        "a.html": forms.as_html(),
        "a.json": json.dumps({"id": "json", "text": TEXT}).encode(),
        "windows.txt": TEXT.replace("\n", "\r\n").encode("cp1250"),
        "mac.txt": TEXT.replace("\n", "\r").encode("utf-16"),
    }
    for name, data in files.items():
        (tmp_path / name).write_bytes(data)
    done = kivonat("extract", tmp_path, "-", "--json", "--explain", input=TEXT)
    assert (done.returncode, done.stderr) == (0, "")
    results = json_lines(done.stdout)
    assert len({result["id"] for result in results}) == len(files) + 1
    assert len(results[0]["sentences"]) == 4
    for field in ("sentences", "segments"):
        assert len({tuple((s["text"], s["paragraph"]) for s in result[field]) for result in results}) == 1


def test_jobs_give_the_same_results_in_order_and_go_on_after_bad_input(tmp_path):
    rows = [
        {"id": "short", "version": 3, "text": "A bíróság a felperes keresetét elutasítja."},
        {"id": "none", "text": ""},
        {"id": "short", "withdrawn": True},
        {"id": "german", "text": GERMAN},
        *({"id": str(number), "text": TEXT} for number in range(150)),
    ]
    path = write_rows(tmp_path / "rows.jsonl", rows)
    seen = []
    for jobs in (1, 2):
        done = kivonat("extract", tmp_path / "gone.pdf", path, "--json", "--jobs", jobs)
        assert done.returncode == 1
        missing, german = done.stderr.splitlines()
        assert "gone.pdf: no such file" in missing
        assert "rows.jsonl:4: " in german
        results = json_lines(done.stdout)
        assert [result["id"] for result in results] == [row["id"] for row in rows if row["id"] != "german"]
        assert [result["status"] for result in results[:4]] == ["short", "no_text", "withdrawn", "ok"]
        assert results[2]["version"] == 3
        seen.append([result.get("sentences") for result in results])
    assert seen[0] == seen[1]


def test_a_wrong_call_exits_with_2():
    assert kivonat("extract").returncode == 2
    assert kivonat("extract", "a.txt", "--jobs", 0).returncode == 2


def test_a_terminal_without_unicode_still_gets_the_card():
    command = [*KIVONAT, "extract", ROOT / "examples/labour-review-late-dismissal.txt"]
    latin_2 = os.environ | {"PYTHONIOENCODING": "iso-8859-2"}
    done = subprocess.run(command, capture_output=True, encoding="iso-8859-2", env=latin_2)
    assert done.returncode == 0
    assert "helyt adott \\u2192 II. fok" in done.stdout
    assert "műszaki hiba" in done.stdout
