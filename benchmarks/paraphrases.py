"""Model-written summary sentences about the shared decisions. Run it to print rows for `kivonat train`."""

import sys
from collections import defaultdict
from pathlib import Path

import msgspec

SHARED = Path(__file__).resolve().parents[2] / "shared/data"
SETS = ("hu/decisions.jsonl", "hu/other.jsonl")


def rows_in(path):
    return msgspec.json.Decoder().decode_lines(path.read_bytes())


def written(use):
    """By decision. `train` has right sentences; `read` and `test` give each a wrong twin."""
    rows = defaultdict(list)
    for row in rows_in(Path(__file__).with_suffix(".jsonl")):
        if row["use"] == use:
            rows[row["id"]].append(row)
    return rows


def main():
    sentences = written("train")
    for row in (row for name in SETS for row in rows_in(SHARED / name)):
        row["references"] = [*row.get("references", []), *(each["right"] for each in sentences[row["id"]])]
        sys.stdout.buffer.write(msgspec.json.encode(row) + b"\n")


if __name__ == "__main__":
    main()
