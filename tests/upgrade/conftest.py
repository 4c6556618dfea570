"""The release itself, from the repository's history, writes what these tests open."""

import os
import subprocess
import sys

import pytest

from tests.support import ROOT, kivonat

RELEASE = "25772af"


class Release:
    def __init__(self, folder):
        self.environment = os.environ | {"PYTHONPATH": str(folder / "workers")}

    def kivonat(self, *arguments):
        done = kivonat(*arguments, env=self.environment)
        assert done.returncode == 0, done.stderr
        return done

    def python(self, program, *arguments):
        command = [sys.executable, "-c", program, *map(str, arguments)]
        return subprocess.check_output(command, env=self.environment, encoding="utf-8")


@pytest.fixture(scope="session")
def release(tmp_path_factory):
    folder = tmp_path_factory.mktemp("release")
    if subprocess.run(["git", "cat-file", "-e", RELEASE], cwd=ROOT).returncode:
        pytest.skip("needs git's whole history")
    archive = subprocess.check_output(["git", "archive", RELEASE, "workers"], cwd=ROOT)
    subprocess.run(["tar", "-x", "-C", folder], input=archive, check=True)
    release = Release(folder)
    assert release.python("import kivonat; print(kivonat.__file__)").startswith(str(folder))
    return release
