import re
import shutil
import subprocess
import sys

import pytest
from uv import find_uv_bin

from tests.support import ROOT, json_lines


def test_the_lock_holds_only_pinned_versions():
    lines = (ROOT / "requirements.lock").read_text().splitlines()
    assert lines
    assert [line for line in lines if not re.fullmatch(r"[\w.-]+==[\w.]+( ; [^/]+)?", line)] == []


@pytest.mark.server
def test_the_wheel_runs_outside_the_checkout(tmp_path):
    def run(*command):
        done = subprocess.run(command, cwd=tmp_path, capture_output=True, encoding="utf-8", timeout=600)
        assert done.returncode == 0, done.stderr
        return done.stdout

    uv = find_uv_bin()
    run(uv, "build", "--wheel", "--out-dir", tmp_path, ROOT)
    (wheel,) = tmp_path.glob("*.whl")
    run(uv, "venv", "--python", sys.executable, "venv")
    shutil.copy(ROOT / "requirements.lock", tmp_path)
    run(uv, "pip", "install", "--python", "venv", "--constraints", "requirements.lock", wheel.name)
    examples = shutil.copytree(ROOT / "examples", tmp_path / "decisions")

    results = json_lines(run(tmp_path / "venv/bin/kivonat", "run", examples, "--json"))

    assert [len(result["sentences"]) for result in results] == [4] * len(list(examples.iterdir()))
