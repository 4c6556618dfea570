"""Stands in for an upload that never ends. Its body names the file in which it notes its process."""

import os
import time
from pathlib import Path


def summarise_upload(_name, data, _setup):
    (Path(data.decode()) / str(os.getpid())).touch()
    time.sleep(600)
