"""What tests of every part need: the benchmark data and the installed command."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
SHARED = ROOT.parent / "shared" / "data"
KIVONAT = [sys.executable, "-m", "kivonat"]


def shared_path(name):
    path = SHARED / name
    if not path.exists():
        pytest.skip(f"needs ../shared/data/{name}, which may not be redistributed")
    return path


def shared_rows(name):
    return json_lines(shared_path(name).read_text("utf-8"))


def json_lines(text):
    return [json.loads(line) for line in text.split("\n") if line]


def write_rows(path, rows):
    path.write_text("".join(json.dumps(row, ensure_ascii=False) + "\n" for row in rows), "utf-8")
    return path


def kivonat(*arguments, timeout=300, **options):
    command = [*KIVONAT, *map(str, arguments)]
    return subprocess.run(command, capture_output=True, encoding="utf-8", timeout=timeout, **options)
