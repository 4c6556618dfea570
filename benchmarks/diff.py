"""Runs two commits over the same decisions, and shows what changed in their results: `make diff`."""

import argparse
import json
import os
import subprocess
import sys
import tempfile
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from textwrap import shorten

ROOT = Path(__file__).resolve().parent.parent
SHARED = ROOT.parent / "shared" / "data"
SETS = ["hu/briefs", "hu/written", "hu/other", "hu/authorities", "hu/echr", "en/bva"]
PARTICULARS = ("status", "language", "court", "case_number", "decided", "outcome", "headnote")


def results_at(commit, paths, options):
    """With no commit, the working tree's."""
    with tempfile.TemporaryDirectory() as scratch:
        if commit:
            archive = subprocess.run(["git", "archive", commit, "workers"], cwd=ROOT, stdout=subprocess.PIPE)
            if archive.returncode:
                sys.exit(2)
            subprocess.run(["tar", "-x", "-C", scratch], input=archive.stdout, check=True)
        code = Path(scratch if commit else ROOT, "workers")
        command = [sys.executable, "-P", "-m", "kivonat", "extract", "--json", "--explain", *options, *paths]
        done = subprocess.run(command, env=os.environ | {"PYTHONPATH": str(code)}, stdout=subprocess.PIPE)
    if not done.stdout:
        sys.exit(f"{commit or 'The working tree'} gave no result.")
    return {row["id"]: row for row in map(json.loads, done.stdout.splitlines())}


def facts_of(result):
    """By kind, lines that say what the result holds."""

    def line(part):
        return f"{part['start']} {part['role']}: {shorten(part['text'], 100)}"

    def citation(cited):
        details = [str(value) for name, value in cited.items() if name not in ("start", "end")]
        return f"{cited['start']}-{cited['end']} {' '.join(details)}"

    return {
        "sentences": [
            line(part) + (f" ({part['purpose']})" if part.get("purpose") else "")
            for part in result["sentences"]
        ],
        "roles": list(map(line, result["segments"])),
        "citations": list(map(citation, result["citations"])),
        "particulars": [f"{name}: {result[name]}" for name in PARTICULARS],
        "brief": [f"{name}: {value}" for name, value in (result.get("brief") or {}).items()],
        "findings": [
            f"{each['problem']}: {shorten(each['text'], 100)}" for each in result["check"]["findings"]
        ],
    }


def changes(old, new):
    """Each kind of fact that differs, with its lines."""
    if not old or not new:
        yield "refusals", ["+ refused" if old else "- refused"]
        return
    after = facts_of(new)
    for kind, before in facts_of(old).items():
        gone, come = set(before) - set(after[kind]), set(after[kind]) - set(before)
        lines = [f"- {line}" for line in before if line in gone]
        lines += [f"+ {line}" for line in after[kind] if line in come]
        if lines:
            yield kind, lines


def main():
    parser = argparse.ArgumentParser(description=__doc__, epilog="Other options go to `kivonat extract`.")
    parser.add_argument("--old", default="HEAD")
    parser.add_argument("--new", default="", help="without it, the working tree")
    parser.add_argument("--input", type=Path, action="append", help="without it, the shared decisions")
    arguments, options = parser.parse_known_args()
    shared = [SHARED / f"{name}.jsonl" for name in SETS] if SHARED.exists() else [ROOT / "examples"]
    commits = (arguments.old, arguments.new)
    with ThreadPoolExecutor() as pool:
        old, new = pool.map(lambda commit: results_at(commit, arguments.input or shared, options), commits)

    counts = Counter()
    for name in old | new:
        for kind, lines in changes(old.get(name), new.get(name)):
            counts[kind] += 1
            print(f"{name}: {kind}", *lines, sep="\n  ")
    changed = ", ".join(f"{kind} in {count}" for kind, count in counts.items()) or "nothing"
    print(f"Of {len(old | new)} decisions, changed: {changed}.")


if __name__ == "__main__":
    main()
