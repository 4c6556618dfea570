import subprocess
import sys

import pytest

from tests.ports import free_port
from tests.support import ROOT


@pytest.mark.server
def test_a_short_soak():
    """kill -9 of each stage, SIGTERM, SIGSTOP, joining and leaving, and the broker killed."""
    command = [sys.executable, ROOT / "benchmarks/soak.py", "--decisions", "1000", "--rounds", "1"]
    done = subprocess.run([*command, "--port", str(free_port())], capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    assert "1,000 of 1,000" in done.stdout
