"""The rows behind the default weights of `ask`. Run it to print them for `kivonat train --qa`.

The labelled questions are long and hard. `questions.json` adds short ones, model-written from the titles.
"""

import json
import sys
from pathlib import Path

import msgspec
from paraphrases import SHARED, rows_in

SHORT = "short"


def rows():
    added = json.loads(Path(__file__).with_name("questions.json").read_bytes())
    for name in ("briefs", "written", "echr"):
        for row in rows_in(SHARED / f"hu/{name}.jsonl"):
            for text in added.get(row["id"], []):
                row["truth"]["asked"].append({"text": text, "kind": SHORT})
            yield row


if __name__ == "__main__":
    sys.stdout.buffer.write(msgspec.json.Encoder().encode_lines(rows()))
