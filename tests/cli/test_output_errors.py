import subprocess
from pathlib import Path

import pytest

from tests.support import KIVONAT, ROOT

EXAMPLE = min((ROOT / "examples").glob("*.txt"))
FULL_DISK = Path("/dev/full")

pytestmark = pytest.mark.skipif(not FULL_DISK.exists(), reason="needs /dev/full")


@pytest.mark.parametrize(
    "arguments",
    [["extract", EXAMPLE], ["extract", EXAMPLE, "--json"], ["readability", EXAMPLE], ["--version"]],
    ids=["text", "json", "another command", "no command"],
)
def test_a_full_disk_is_one_line_and_status_2(arguments):
    with FULL_DISK.open("w") as full:
        done = subprocess.run([*KIVONAT, *arguments], stdout=full, stderr=subprocess.PIPE, text=True)
    assert (done.returncode, done.stderr) == (2, "kivonat: input or output failed: No space left on device\n")


def test_the_status_holds_when_the_error_cannot_be_written_either():
    with FULL_DISK.open("w") as full:
        assert subprocess.run([*KIVONAT, "extract", EXAMPLE], stdout=full, stderr=full).returncode == 2
