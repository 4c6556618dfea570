"""Score `ask` in folds, on the labelled questions of the real and of the fictional decisions.

    python benchmarks/answers.py ["with the encoder" ...]

The arguments name the steps to score. All the questions go to one index, which has the Strasbourg digests
too. Then each set's questions go to that index without the whole set, where they should be declined.
"""

import sys
import tempfile
from pathlib import Path

import msgspec
import numpy as np
import questions
from paraphrases import SHARED, rows_in

from kivonat.lab.evaluate_asking import DECISION_STEPS, Marks, marks_of, trained_without_each
from kivonat.lab.trials import read_questions
from kivonat.search.keys import dockets_in

SETS = {"real": SHARED / "hu/briefs.jsonl", "fictional": SHARED / "hu/written.jsonl"}
REVIEWS = ("upholds", "modifies", "quashes")


def scored_ids(rows):
    """A judgment that another of the set reviews has the same facts, so its questions have two answers."""
    treated = (each for row in rows for each in row["truth"]["treats"] if each["how"] in REVIEWS)
    reviewed = {key for each in treated for key in dockets_in(each["case_number"])}
    return {row["id"] for row in rows if reviewed.isdisjoint(dockets_in(row["truth"]["case_number"] or ""))}


def refuse(origin, refusal):
    raise refusal


def report(step, docket, sets):
    """The weights are trained as `train --qa` trains them, where a question lacks only its own decision."""
    weights = trained_without_each(docket.hearings(DECISION_STEPS[step]), docket.spread, 5)
    apart = {row["id"]: [each["id"] for each in rows] for rows in sets.values() for row in rows}
    hearings = docket.hearings(DECISION_STEPS[step], apart)
    marks = list(map(marks_of, hearings, weights))
    for name, rows in sets.items():
        ids = scored_ids(rows)
        is_scored = [each.decision in ids and each.kind != questions.SHORT for each in hearings]
        shares = (100 * np.array(marks)[is_scored].mean(axis=0)).round().tolist()
        print(step, name, sum(is_scored), dict(zip(Marks._fields, shares, strict=True)), flush=True)


def main(*steps):
    sets = {name: rows_in(path) for name, path in SETS.items()}
    with tempfile.NamedTemporaryFile(suffix=".jsonl") as file:
        Path(file.name).write_bytes(msgspec.json.Encoder().encode_lines(questions.rows()))
        with read_questions([Path(file.name)], refuse) as read:
            for step in steps or ["+ legal words"]:
                report(step, read.docket, sets)


if __name__ == "__main__":
    main(*sys.argv[1:])
