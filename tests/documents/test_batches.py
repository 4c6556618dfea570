import json
from pathlib import Path

import pytest

from kivonat.documents import read_bytes, read_paths, read_rows
from kivonat.messages import Decision, Withdrawal

ROWS = [{"id": "a", "text": "Első\u2028sor."}, {"id": "b", "text": ""}]
LINES = "\r\n\r\n".join(json.dumps(row, ensure_ascii=False) for row in ROWS)


def write(folder, *names):
    for name in names:
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_text("Nem alapos.")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"])
@pytest.mark.parametrize("text", [LINES, json.dumps(ROWS), json.dumps(ROWS, indent=2)])
@pytest.mark.parametrize("name", ["a.json", "a.jsonl", "a.txt"])
def test_json_in_each_shape(name, text, encoding):
    assert [item.content for item in read_bytes(name, text.encode(encoding))] == [Decision(**r) for r in ROWS]


def test_one_object_over_several_lines():
    [item] = read_bytes("a.json", json.dumps(ROWS[0], indent=2).encode())
    assert item.content == Decision(**ROWS[0])


def test_a_bad_line_is_named_and_the_rest_is_read():
    data = b'{"id": "cut\n\n[1]\n{"id":"a"}\n{"id":"a","text":"\xf5"}\n{"id":"a","withdrawn":true}'
    *bad, good = read_bytes("a.jsonl", data)
    assert [(item.origin, item.content.cause) for item in bad] == [
        ("a.jsonl:1", "not_json"),
        ("a.jsonl:3", "wrong_schema"),
        ("a.jsonl:4", "wrong_schema"),
        ("a.jsonl:5", "not_json"),
    ]
    assert good.content == Withdrawal(id="a", withdrawn=True)


def test_rows_keep_every_field(tmp_path):
    (tmp_path / "rows").write_text('{"references": ["x"]}\n')
    assert [row.content for row in read_rows(tmp_path / "rows")] == [{"references": ["x"]}]
    assert [row.content.message for row in read_rows(tmp_path / "none")] == ["no such file or folder"]


def test_a_folder_is_walked_in_order_without_clutter(tmp_path):
    write(tmp_path, "c.txt", "b/Pfv.20.197", "a.txt", ".git/x", "~$a.docx", "Thumbs.db")
    (tmp_path / "b/loop").symlink_to(tmp_path)
    assert [item.content.id for item in read_paths([tmp_path])] == ["a", "Pfv.20.197", "c"]


def test_different_files_never_share_an_id(tmp_path):
    write(tmp_path, "x/1.txt", "y/1.txt", "z/1.txt")
    items = read_paths([tmp_path, tmp_path / "x/1.txt"])
    assert [item.content.id for item in items] == ["1", "1.txt", "z/1.txt", "1"]


def test_a_missing_path_and_an_empty_folder_are_named(tmp_path):
    assert [(item.origin, item.content.message) for item in read_paths([Path("none"), tmp_path])] == [
        ("none", "no such file or folder"),
        (str(tmp_path), "the folder holds no files"),
    ]
