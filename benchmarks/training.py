"""The time and the peak memory of `kivonat train`, on varied decisions that each have a headnote."""

import argparse
import json
import os
import subprocess
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

from varied import SHARED, varied

FICTIONAL = Path(__file__).resolve().parents[1] / "tests/fixtures/written.jsonl"


def corpus(count):
    """A decision's first holding stands for its headnote."""
    path = SHARED / "briefs.jsonl" if SHARED.exists() else FICTIONAL
    rows = [row for row in map(json.loads, path.read_bytes().splitlines()) if row["truth"]["holdings"]]
    for number, made in enumerate(varied([row["text"] for row in rows], count)):
        row = rows[number % len(rows)]
        yield made | {"headnote": row["text"][slice(*row["truth"]["holdings"][0])]}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--decisions", type=int, default=10_000)
    parser.add_argument("--only", help="train this part alone")
    given = parser.parse_args()
    with TemporaryDirectory() as folder:
        path = Path(folder, "corpus.jsonl")
        with path.open("w", encoding="utf-8") as file:
            file.writelines(json.dumps(row, ensure_ascii=False) + "\n" for row in corpus(given.decisions))
        command = [sys.executable, "-m", "kivonat", "train", path, "--out", Path(folder, "model")]
        started = time.perf_counter()
        child = subprocess.Popen(command + (["--only", given.only] if given.only else []))
        _, status, usage = os.wait4(child.pid, 0)
        seconds = time.perf_counter() - started
    if status:
        sys.exit("the training failed")
    peak = usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024)
    print(
        f"{given.decisions:,} decisions: {seconds:.0f} s, "
        f"{usage.ru_utime + usage.ru_stime:.0f} s of CPU, {peak / 1e6:,.0f} MB at the peak"
    )


if __name__ == "__main__":
    main()
