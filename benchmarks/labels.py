"""The labelled decisions behind the default Hungarian model. Run it to print rows for `kivonat train`.

`labels.jsonl` holds model-labelled spans in the shared texts: two more labellings of `hu/briefs`, and
a first one of other kinds of decision. `fictional.jsonl` holds model-written decisions.
"""

import sys
from pathlib import Path

import msgspec
from paraphrases import SHARED, rows_in

HERE = Path(__file__).resolve().parent
# The tests hold the default model to a standard on these, so it must never learn from them.
HELD_OUT = HERE.parent / "tests/fixtures/written.jsonl"
# What is learned from fictional decisions carries over to real ones only in part.
WEIGHTS = {"real": 2, "real again": 1.5, "other kinds": 0.6, "written": 0.8, "long": 0.8}


def labelled_sets():
    real = rows_in(SHARED / "hu/briefs.jsonl")
    texts = {
        row["id"]: row["text"]
        for name in ("briefs", "other", "authorities", "echr")
        for row in rows_in(SHARED / f"hu/{name}.jsonl")
    }
    ours = [row | {"language": "hu", "text": texts[row["id"]]} for row in rows_in(HERE / "labels.jsonl")]
    real_ids = {row["id"] for row in real}
    sets = {
        "real": real,
        "real again": [row for row in ours if row["id"] in real_ids],
        "other kinds": [row for row in ours if row["id"] not in real_ids],
        "written": rows_in(SHARED / "hu/written.jsonl"),
        "long": rows_in(HERE / "fictional.jsonl"),
    }
    return {name: [row | {"weight": WEIGHTS[name]} for row in rows] for name, rows in sets.items()}


def main():
    held_out = {row["id"] for row in rows_in(HELD_OUT)}
    for rows in labelled_sets().values():
        sys.stdout.buffer.write(
            msgspec.json.Encoder().encode_lines(row for row in rows if row["id"] not in held_out)
        )


if __name__ == "__main__":
    main()
